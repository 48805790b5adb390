from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

import kmlearn as km
from tests.support.strategies import choose_distinct_rows, point_samples


@given(point_samples(), st.booleans())
def test_kmedians_ends_on_medians_and_nearest_centers(sample, are_centers_remote):
    X, rng = sample
    initial_centers = X[choose_distinct_rows(X, 6, rng)] * (1e6 if are_centers_remote else 1)
    result = km.kmedians(X, initial_centers)
    distances = np.abs(X[:, None] - result.centers).sum(axis=2)
    assert_allclose(distances[np.arange(len(X)), result.labels], distances.min(axis=1), rtol=1e-12)
    assert result.cost == pytest.approx(distances.min(axis=1).sum(), rel=1e-9, abs=0)
    medians = [
        np.median(X[result.labels == cluster], axis=0) for cluster in range(len(initial_centers))
    ]
    assert_array_equal(result.centers, medians)
    assert all(
        b.cost <= a.cost * (1 + 1e-12) for a, b in pairwise(km.kmedians_steps(X, initial_centers))
    )


@given(point_samples(sizes=(5, 60)))
def test_an_integer_gives_k_non_empty_clusters(sample):
    X, rng = sample
    k = len(choose_distinct_rows(X, 6, rng))
    assert set(km.kmedians(X, k, n_init=2, rng=rng).labels) == set(range(k))


@pytest.mark.parametrize("seed", range(3))
def test_an_integer_finds_every_cluster_despite_outliers(seed):
    rng = np.random.default_rng(seed)
    true_centers = 10.0 * np.array(list(product(range(4), range(4))))
    X = true_centers.repeat(40, axis=0) + rng.normal(size=(640, 2))
    X[:3] = rng.normal(70, 5, size=(3, 2))
    result = km.kmedians(X, 16, rng=seed)
    assert cdist(true_centers, result.centers).min(axis=1).max() < 1
    assert_array_equal(km.kmedians(X, k=16, rng=seed).labels, result.labels)
