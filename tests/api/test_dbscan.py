import tracemalloc

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN

import kmlearn as km
from kmlearn import datasets

BACKENDS = ["reference", "chunked", "compiled"]


def assert_matches_scikit_learn(result, X, eps, min_samples):
    model = DBSCAN(eps, min_samples=min_samples, metric="precomputed").fit(cdist(X, X))
    assert result.labels.tolist() == model.labels_.tolist()
    assert np.flatnonzero(result.is_core).tolist() == model.core_sample_indices_.tolist()


@pytest.mark.parametrize("backend", BACKENDS)
@given(
    seed=st.integers(0, 10_000),
    n=st.integers(4, 300),
    d=st.sampled_from([1, 2, 3, 9]),
    is_grid=st.booleans(),
    offset=st.sampled_from([0, 2.0**40]),
    min_samples=st.integers(1, 8),
)
def test_every_backend_matches_scikit_learn(backend, seed, n, d, is_grid, offset, min_samples):
    rng = np.random.default_rng(seed)
    X = offset + (rng.integers(12, size=(n, d)) if is_grid else rng.normal(size=(n, d)))
    eps = np.sort(cdist(X[:1], X)[0])[3] or 1.0  # some pairs are exactly eps apart
    result = km.dbscan(X, eps, min_samples=min_samples, backend=backend)
    assert_matches_scikit_learn(result, X, eps, min_samples)


@pytest.mark.parametrize("eps", [0.3, 0.4, 0.5, 0.6, 0.8, 1.0])
def test_iris_matches_scikit_learns_default_search(eps):
    X = datasets.iris().X
    assert km.dbscan(X, eps).labels.tolist() == DBSCAN(eps).fit_predict(X).tolist()


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("unit", [1e-200, 1e-6, 1e200])
def test_labels_do_not_depend_on_units(backend, unit):
    X = datasets.moons().X
    actual = km.dbscan(X * unit, 0.8 * unit, backend=backend).labels
    assert actual.tolist() == km.dbscan(X, 0.8).labels.tolist()


@pytest.mark.parametrize("backend", BACKENDS)
def test_extreme_eps_and_min_samples_give_valid_labels(backend):
    X = np.repeat([0, 1, 5], 40)
    assert (km.dbscan(X, 1e308, backend=backend).labels == 0).all()
    assert km.dbscan(X, 5e-324, backend=backend).labels[::40].tolist() == [0, 1, 2]
    assert (km.dbscan(X, 1, min_samples=10**20, backend=backend).labels == -1).all()
    assert km.dbscan([7], 1, min_samples=1, backend=backend).labels.tolist() == [0]


def test_steps_are_a_history_that_ends_in_the_result():
    steps = list(km.dbscan_steps([0, 1, 2, 4, 8], 2, min_samples=3))
    assert [(step.phase, step.labels.tolist()) for step in steps] == [
        ("core", [-1, -1, -1, -1, -1]),
        ("start", [0, -1, -1, -1, -1]),
        ("expand", [0, 0, 0, -1, -1]),
        ("expand", [0, 0, 0, 0, -1]),
    ]
    assert km.find_core_points([0, 1, 2, 4, 8], 2, 3).tolist() == steps[-1].is_core.tolist()


@pytest.mark.parametrize("backend", ["chunked", "compiled"])
def test_memory_is_linear_when_all_points_are_neighbors(backend):
    X = np.random.default_rng(0).random((4_000, 2))
    km.dbscan(X[:50], 2, backend=backend)
    tracemalloc.start()
    labels = km.dbscan(X, 2, backend=backend).labels
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert not labels.any()
    assert peak < len(X) ** 2 / 4


@pytest.mark.parametrize("eps", [0, -1, np.nan, np.inf, "1", None, True])
def test_an_invalid_eps_is_named(eps):
    with pytest.raises((ValueError, TypeError), match="eps must be"):
        km.dbscan([0, 1], eps)
