from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

import kmlearn as km
from tests.support.strategies import choose_distinct_rows, point_samples

SCIPY_METRICS = {"euclidean": "euclidean", "manhattan": "cityblock"}


def compute_min_swap_cost(D, medoids):
    other_distances = (
        D[np.delete(medoids, j)].min(axis=0, initial=np.inf) for j in range(len(medoids))
    )
    return min(np.minimum(D, others).sum(axis=1).min() for others in other_distances)


@given(
    point_samples(),
    st.sampled_from(list(SCIPY_METRICS)),
    st.sampled_from(["sample", "build", "given"]),
)
def test_swaps_lower_the_cost_until_a_local_minimum(sample, metric, init):
    X, rng = sample
    D, k = cdist(X, X, SCIPY_METRICS[metric]), len(choose_distinct_rows(X, 12, rng))
    init = rng.permutation(len(X))[:k] if init == "given" else init
    steps = list(km.kmedoids_steps(X, k, metric=metric, init=init, rng=rng))
    for step in steps:
        own_distances = D[step.medoids[step.labels], np.arange(len(X))]
        assert_allclose(own_distances, D[step.medoids].min(axis=0), rtol=1e-10)
        assert step.cost == pytest.approx(own_distances.sum(), rel=1e-10, abs=0)
    assert all(b.cost < a.cost for a, b in pairwise(steps) if b.phase == "swap")
    assert len(np.unique(X[steps[-1].medoids], axis=0)) == k
    assert compute_min_swap_cost(D, steps[-1].medoids) >= steps[-1].cost * (1 - 1e-9)


def test_non_metric_distances_reach_a_local_minimum():
    D = np.triu(np.random.default_rng(0).random((900, 900)) ** 3, 1)
    D += D.T
    result = km.kmedoids(D, 6, metric="precomputed", rng=0)
    assert compute_min_swap_cost(D, result.medoids) >= result.cost * (1 - 1e-9)


@pytest.mark.parametrize("metric", ["correlation", "cosine"])
def test_a_metric_and_its_matrix_agree(metric):
    X = np.random.default_rng(0).normal(size=(40, 5))
    D, direct = cdist(X, X, metric), km.kmedoids(X, 3, metric=metric, init=[0, 1, 2])
    assert_array_equal(km.pam(D, [0, 1, 2]), direct.medoids)
    for cluster, row in enumerate(direct.medoids):
        assert km.medoid(D, np.flatnonzero(direct.labels == cluster)) == row


@pytest.mark.parametrize("unit", [1e-200, 1e-12, 1e-5, 1e200])
def test_build_is_independent_of_units(unit):
    X = np.random.default_rng(0).normal(size=(41, 2))
    expected = [step.medoids.tolist() for step in km.kmedoids_steps(X, 3)]
    assert [step.medoids.tolist() for step in km.kmedoids_steps(X * unit, 3)] == expected


@pytest.mark.parametrize("members", [{2, 3, 4}, range(2, 5), np.arange(5) >= 2])
def test_medoid_accepts_a_set_a_range_and_a_mask(members):
    line = np.array([[0], [1], [5], [6], [9]])
    assert km.medoid(cdist(line, line), members) == 3
