import os

from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.chromium"]

os.environ["MPLBACKEND"] = "Agg"  # no test opens a window
os.environ.pop("PYTEST_ADDOPTS", None)  # they are for this run, not for those that tests start

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
