# Lets pytest grade this directory.
from kmlearn.reports.pytest_plugin import *  # noqa: F403
