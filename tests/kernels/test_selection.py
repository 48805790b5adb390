"""`"auto"` selects a backend by size, and everything works where Numba cannot be imported."""

import subprocess
import sys

import pytest

from kmlearn.kernels.selection import THRESHOLDS, select_backend

WITHOUT_NUMBA_SCRIPT = """
import sys, tracemalloc
sys.modules["numba"] = None
import numpy as np, kmlearn as km

X = np.random.default_rng(0).normal(size=(20_000, 20)) + 9 * (np.arange(20_000) % 40)[:, None]
tracemalloc.start()
fit = km.kmeans(X, 40, rng=0)
assert fit.sizes.tolist() == [500] * 40
assert (km.assign(X, fit.centers) == fit.labels).all()
assert km.silhouette(X[:3000], fit.labels[:3000]).mean() > 0.8
assert km.linkage(X[:2500], "single")[-1, 3] == 2500
assert len(set(km.kmedoids(X[:1000], 40, rng=0).medoids % 40)) == 40
assert tracemalloc.get_traced_memory()[1] < 30e6  # an (n, k, d) array would take 128 MB
try:
    km.lloyd(X, X[:2], backend="compiled")
except ValueError as error:
    print(error)
"""
SMALL_INPUT_SCRIPT = """
import sys
import numpy as np, kmlearn as km

X = np.random.default_rng(0).normal(size=(900, 4))
km.silhouette(X, km.kmeans(X, 3).predict(X)), km.kmedoids(X, 3), km.linkage(X), km.euclidean(X, X)
print("numba" in sys.modules)
"""


def run_script(script):
    process = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert process.stderr == ""
    return process.stdout


@pytest.mark.parametrize("operation", ["kmeans", "kmedoids", "linkage", "assign", "distances"])
def test_auto_changes_backend_at_each_threshold(operation):
    chunked, compiled = THRESHOLDS[operation]
    sizes = [chunked - 1, chunked, compiled - 1, compiled]
    actual = [select_backend("auto", operation, size) for size in sizes]
    assert actual == ["reference", "chunked", "chunked", "compiled"]


@pytest.mark.parametrize("backend", ["reference", "chunked", "compiled"])
@pytest.mark.parametrize("size", [1, 10**9])
def test_a_named_backend_is_used_at_any_size(backend, size):
    assert select_backend(backend, "kmeans", size) == backend


@pytest.mark.parametrize("backend", ["numba", None, 1])
def test_an_unknown_backend_is_rejected_with_the_options(backend):
    with pytest.raises(ValueError, match="'auto', 'reference', 'chunked', 'compiled'"):
        select_backend(backend, "kmeans", 1)


def test_large_inputs_work_in_bounded_memory_without_numba():
    assert "needs Numba" in run_script(WITHOUT_NUMBA_SCRIPT)


def test_small_inputs_do_not_import_numba():
    assert run_script(SMALL_INPUT_SCRIPT) == "False\n"
