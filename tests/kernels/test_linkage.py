"""Both fast backends merge a closest pair of clusters at every step, as the textbook does."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

import kmlearn as km
from kmlearn.algorithms.distances import euclidean
from kmlearn.algorithms.linkage import UPDATE_RULES
from kmlearn.kernels.chunked import linkage as chunked_linkage
from tests.support.strategies import POINT_KINDS, generate_points, point_samples

for_each_backend = pytest.mark.parametrize("backend", ["chunked", "compiled"])
for_each_method = pytest.mark.parametrize("method", UPDATE_RULES)
FEW_RECIPROCAL_PAIRS = {  # so the compiled batches give way to the nearest-neighbour chain
    "geometric": 1.05 ** np.arange(330.0)[:, None],
    "lattice": np.indices((18, 18)).reshape(2, -1).T + 0.0,
    "equidistant": np.eye(150, 151),
    "identical": np.ones((300, 2)),
    "random, then geometric": np.append(np.sin(np.arange(300.0)), 2 * 1.1 ** np.arange(200))[
        :, None
    ],
}


def assert_merges_closest_pairs(D, Z, method):
    """Replay Z on the distances D with the textbook's rule. Of tied pairs, any may merge."""
    n = len(D)
    D, rows, sizes = D + np.diag(np.full(n, np.inf)), list(range(n)), np.ones(n)
    assert len(Z) == n - 1
    for left, right, height, size in Z:
        a, b = rows[int(left)], rows[int(right)]
        assert max(abs(D[a, b] - height), abs(D.min() - height)) <= 1e-9 * height
        D[a] = D[:, a] = UPDATE_RULES[method](D, sizes, a, b)
        D[b] = D[:, b] = D[a, a] = np.inf
        sizes[a] += sizes[b]
        rows.append(a)
        assert left < right
        assert size == sizes[a]


@for_each_backend
@for_each_method
@settings(max_examples=25)
@given(point_samples(sizes=(2, 5, 12, 100)))
def test_each_merge_joins_a_closest_pair(backend, method, sample):
    X, D = sample[0], euclidean(sample[0], sample[0])
    assert_merges_closest_pairs(D, km.linkage(X, method, backend=backend), method)
    Z = km.linkage(D, method, metric="precomputed", backend=backend)
    assert_merges_closest_pairs(D, Z, method)


@for_each_backend
@for_each_method
@pytest.mark.parametrize("name", FEW_RECIPROCAL_PAIRS)
def test_degenerate_layouts_merge_closest_pairs(backend, method, name):
    X = FEW_RECIPROCAL_PAIRS[name]
    assert_merges_closest_pairs(euclidean(X, X), km.linkage(X, method, backend=backend), method)


@for_each_backend
@pytest.mark.parametrize("seed", range(5))
def test_complete_linkage_breaks_ties_as_the_textbook_does(backend, seed):
    X = np.random.default_rng(seed).integers(9, size=(120, 2))
    assert_array_equal(*(km.linkage(X, "complete", backend=b) for b in (backend, "reference")))


@for_each_backend
@pytest.mark.parametrize(
    ("method", "metric"),
    [
        *[(method, "euclidean") for method in UPDATE_RULES],
        *[("single", "manhattan"), ("single", "cosine"), ("average", "correlation")],
    ],
)
def test_linkage_across_chunks_equals_that_of_scipy(backend, method, metric):
    X = generate_points("clustered", 1100, 22, np.random.default_rng(0))
    expected = hierarchy.linkage(pdist(X, metric.replace("manhattan", "cityblock")), method)
    assert_allclose(km.linkage(X, method, metric=metric, backend=backend), expected, rtol=1e-9)


@for_each_backend
@for_each_method
def test_one_point_has_no_merges(backend, method):
    assert km.linkage([[1, 2]], method, backend=backend).shape == (0, 4)


@pytest.mark.parametrize("kind", POINT_KINDS)
def test_ward_without_numba_or_a_matrix_merges_closest_pairs(kind, monkeypatch):
    monkeypatch.setattr(chunked_linkage, "MAX_WARD_MATRIX_POINTS", 0)
    X = generate_points(kind, 80, 3, np.random.default_rng(0))
    assert_merges_closest_pairs(euclidean(X, X), km.linkage(X, "ward", backend="chunked"), "ward")


@pytest.mark.parametrize("method", ["single", "ward"])
def test_21_000_points_need_no_matrix(method):
    X = np.random.default_rng(0).normal(size=(21_000, 2))
    km.linkage(X[:9], method, backend="compiled")  # loads the kernels
    tracemalloc.start()
    try:
        Z = km.linkage(X, method)
        peak_bytes = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert hierarchy.is_valid_linkage(Z)
    assert Z[-1, 3] == len(X)
    assert peak_bytes < 20e6
