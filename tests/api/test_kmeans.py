from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.stats import chisquare

import kmlearn as km
from tests.support.strategies import choose_distinct_rows, point_samples

INITS = ["k-means++", "random", "random-partition"]


@given(point_samples(sizes=(5, 12, 200)), st.sampled_from(INITS), st.booleans())
def test_there_are_always_k_clusters_of_nearest_points(sample, init, relocate):
    X, rng = sample
    k = len(choose_distinct_rows(X, 9, rng))
    result = km.kmeans(X, k, init=init, n_init=1, relocate=relocate, rng=rng)
    assert result.converged and len(result.sizes) == k and result.sizes.all()
    assert_array_equal(result.labels, km.assign(X, result.centers))


@pytest.mark.parametrize("seed", range(5))
def test_finds_the_optimum_that_brute_force_finds(seed):
    X = np.random.default_rng(seed).normal(size=(7, 2))
    minimum = min(
        sum(X[labels == j].var(axis=0).sum() * (labels == j).sum() for j in set(labels))
        for labels in (np.array([0, *rest]) for rest in product(range(3), repeat=6))
    )
    assert km.kmeans(X, 3, n_init=5, rng=seed).tot_withinss == pytest.approx(minimum)


@pytest.mark.parametrize("init", INITS)
@pytest.mark.parametrize("seed", range(3))
def test_finds_every_true_cluster(init, seed):
    rng = np.random.default_rng(seed)
    true_centers = 7.0 * np.array(list(product(range(6), range(5))))
    X = true_centers.repeat(rng.integers(20, 80, len(true_centers)), axis=0)
    centers = km.kmeans(X + rng.normal(size=X.shape), len(true_centers), init=init, rng=rng).centers
    assert cdist(true_centers, centers).min(axis=1).max() < 1


def test_seeded_result_is_independent_of_units_and_offset():
    X = np.random.default_rng(0).normal(size=(300, 3))
    labels = km.kmeans(X, 5, rng=7).labels
    for equivalent_points in [X, X * 1e-30, X * 1e30, X + 1e6]:
        assert_array_equal(
            km.kmeans(equivalent_points, 5, rng=np.random.default_rng(7)).labels, labels
        )


def test_a_weight_is_a_repeated_point():
    X, weights = np.array([0, 1, 5, 6, 20, 40]), [3, 1, 2, 5, 1, 0]
    weighted = km.kmeans(X, 3, weights=weights, rng=0)
    repeated = km.kmeans(X.repeat(weights), 3, rng=0)
    assert_allclose(np.sort(weighted.centers, axis=0), np.sort(repeated.centers, axis=0))
    assert (weighted.totss, weighted.betweenss) == pytest.approx(
        (repeated.totss, repeated.betweenss)
    )


def test_restarts_keeps_the_lowest_cost():
    X = np.random.default_rng(0).random((60, 2))
    starts = X[:30].reshape(6, 5, 2)
    costs = [km.lloyd(X, initial_centers).tot_withinss for initial_centers in starts]
    assert km.restarts(X, starts).tot_withinss == min(costs) < max(costs)


@given(point_samples(sizes=(12, 200)))
def test_relocation_keeps_only_lower_costs(sample):
    X, rng = sample
    initial_centers = X[choose_distinct_rows(X, 8, rng)]
    steps = list(km.relocate_steps(X, initial_centers, rng=rng))
    best_steps = [step for step in steps if step.phase in ("start", "keep", "undo")]
    assert best_steps[-1] is steps[-1] and {len(step.centers) for step in best_steps} == {
        len(initial_centers)
    }
    for before, after in pairwise(best_steps):
        assert after.cost < before.cost if after.phase == "keep" else after.cost == before.cost


@given(point_samples(), st.sampled_from([1, 3]))
def test_kmeanspp_probabilities_are_d_squared(sample, trials):
    X, rng = sample
    steps = list(km.kmeanspp_steps(X, len(choose_distinct_rows(X, 8, rng)), trials=trials, rng=rng))
    assert_allclose(steps[0].probabilities, 1 / len(X))
    for before, step in pairwise(steps):
        d_squared = cdist(X, X[before.chosen], "sqeuclidean").min(axis=1)
        assert_allclose(step.probabilities, d_squared / d_squared.sum(), rtol=1e-10)
        assert step.probabilities[step.chosen[-1]] > 0


def test_kmeanspp_draws_with_those_probabilities():
    rng, draw_count = np.random.default_rng(0), 1500
    counts = Counter(tuple(km.kmeanspp([0, 1, 3], 2, rng).ravel()) for _ in range(draw_count))
    probabilities = {
        (0, 1): 1 / 10,
        (0, 3): 9 / 10,
        (1, 0): 1 / 5,
        (1, 3): 4 / 5,
        (3, 0): 9 / 13,
        (3, 1): 4 / 13,
    }
    expected = [draw_count * probability / 3 for probability in probabilities.values()]
    assert chisquare([counts[pair] for pair in probabilities], expected).pvalue > 1e-3


def test_greedy_kmeanspp_costs_less_on_average():
    X = np.random.default_rng(0).random((200, 2))

    def compute_cost(trials, seed):
        return cdist(X, km.kmeanspp(X, 8, seed, trials=trials), "sqeuclidean").min(axis=1).sum()

    assert sum(compute_cost(5, seed) for seed in range(20)) < 0.9 * sum(
        compute_cost(1, seed) for seed in range(20)
    )


def test_a_random_partition_uses_every_label_uniformly():
    rng = np.random.default_rng(0)
    partitions = np.array([km.random_partition(range(4), 3, rng) for _ in range(600)])
    assert all(set(labels) == {0, 1, 2} for labels in partitions)
    assert all(chisquare(np.bincount(point)).pvalue > 1e-3 for point in partitions.T)


@pytest.mark.filterwarnings("error")
@pytest.mark.release
@pytest.mark.parametrize("seed", range(3))
def test_defaults_converge_on_large_data_without_clusters(seed):
    X = np.random.default_rng(seed).normal(size=(50_000, 10))
    assert km.kmeans(X, 10, rng=seed).converged


def test_stopping_at_max_iter_warns_at_the_callers_line():
    X = np.random.default_rng(0).normal(size=(600, 8))
    with pytest.warns(km.ConvergenceWarning, match="max_iter=1") as warnings:
        assert not km.kmeans(X, 9, max_iter=1, relocate=False, rng=0).converged
    assert [warning.filename for warning in warnings] == [__file__]
