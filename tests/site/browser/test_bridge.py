"""Test the browser's Python in a native process, in which the missing packages are hidden."""

import json
import subprocess
import sys

import pytest

from kmlearn.site.sources import PACKAGE_DIRECTORY

CHECK_ANSWERS = """
import json, sys
from kmlearn.site.browser import bridge
sys.meta_path.insert(0, bridge.PlaceholderImporter())
bridge.FIRST_ATTEMPT_TIMEOUT_SECONDS = 0.1
bridge.compute_in_process_timeout = lambda: 0.6
results = {}
for label, source in json.load(sys.stdin).items():
    messages = results[label] = []
    bridge.check_answer("centroid", source, messages.append, lambda: None)
print(json.dumps(results))
"""
ANSWERS = {
    "unused import": "import matplotlib.pyplot as plt, scipy\n    return X.mean(axis=0)",
    "matplotlib": "from matplotlib import pyplot\n    pyplot.plot(X)",
    "not_installed": "import not_installed",
    "SciPy": "from scipy.stats import tmean\n    return tmean(X, axis=0)",
    "scikit-learn": "import sklearn\n    return sklearn.cluster.KMeans(1).fit(X)",
    "endless": "while True:\n        X = X + 0",
    "slow": "import time\n    end = time.process_time() + 0.3 * (len(CALLS) == 0)\n"
    "    while time.process_time() < end:\n        pass\n"
    "    CALLS.append(X)\n    return X.mean(axis=0)\nCALLS = []",
}


@pytest.fixture(scope="module")
def messages():
    """Return the messages for each of ANSWERS, merged into one dict."""
    sources = {label: f"def centroid(X):\n    {body}\n" for label, body in ANSWERS.items()}
    output = subprocess.check_output(
        [sys.executable, "-c", CHECK_ANSWERS],
        input=json.dumps(sources).encode(),
        cwd=PACKAGE_DIRECTORY.parent,
    )
    return {
        label: {key: value for text in texts for key, value in json.loads(text).items()}
        for label, texts in json.loads(output).items()
    }


def test_an_unused_import_of_a_missing_package_passes(messages):
    assert messages["unused import"]["verdict"]["status"] == "passed"


@pytest.mark.parametrize("package", ["matplotlib", "not_installed"])
def test_using_a_missing_package_is_explained(messages, package):
    assert f"{package} cannot be used here" in messages[package]["verdict"]["advice"]


@pytest.mark.parametrize("package", ["SciPy", "scikit-learn"])
def test_a_call_of_a_forbidden_package_is_reported_as_in_the_terminal(messages, package):
    assert f"hands the work to {package}" in messages[package]["verdict"]["body"]


def test_a_slow_call_is_shown_and_then_passes_without_a_preliminary_failure(messages):
    assert list(messages["slow"]) == ["started", "slowCall", "verdict"]
    assert "while time.process_time() < end" in messages["slow"]["slowCall"]
    assert messages["slow"]["verdict"]["status"] == "passed"


def test_an_endless_loop_fails_at_the_time_limit_of_the_device(messages):
    assert list(messages["endless"]) == ["started", "slowCall", "preliminaryVerdict", "verdict"]
    assert "while True:" in messages["endless"]["verdict"]["body"]
    assert "time limit" in messages["endless"]["verdict"]["body"]
