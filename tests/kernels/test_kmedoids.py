"""Both fast backends take the textbook's steps of PAM, or end where it finds no swap."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

import kmlearn as km
from kmlearn.algorithms.distances import euclidean, manhattan
from kmlearn.algorithms.kmedoids import assign_to_medoids, find_best_swap
from tests.support.strategies import (
    POINT_KINDS,
    choose_distinct_rows,
    generate_points,
    point_samples,
)

pytestmark = pytest.mark.parametrize("backend", ["chunked", "compiled"])


def assert_local_minimum(D, fit):
    labels, cost = assign_to_medoids(D, fit.medoids)
    assert_array_equal(fit.labels, labels)
    assert_allclose(fit.cost, cost, rtol=1e-10)
    assert find_best_swap(D, fit.medoids) is None


@pytest.mark.parametrize("has_given_start", [False, True])
@given(point_samples(sizes=(5, 12, 90)))
def test_every_step_is_the_textbook_one(backend, has_given_start, sample):
    X, rng = sample
    D, rows = (euclidean, manhattan)[rng.integers(2)](X, X), choose_distinct_rows(X, 20, rng)
    options = {"metric": "precomputed", "init": rows if has_given_start else "build"}
    runs = [
        km.kmedoids_steps(D, len(rows), backend=name, **options) for name in (backend, "reference")
    ]
    for actual, expected in zip(*runs, strict=True):
        assert_array_equal(actual.medoids, expected.medoids)
        assert_array_equal(actual.labels, expected.labels)
        assert_allclose(actual.cost, expected.cost, rtol=1e-12)


def test_coinciding_initial_medoids_are_swapped_as_in_the_textbook(backend):
    X = np.repeat([0, 3, 4, 9, 20], 3)
    actual, expected = (
        km.kmedoids(X, 3, init=[2, 0, 1], backend=b) for b in (backend, "reference")
    )
    assert_array_equal(actual.medoids, expected.medoids)
    assert_array_equal(actual.labels, expected.labels)


@pytest.mark.parametrize("k", [1, 2, 15])
@pytest.mark.parametrize("kind", POINT_KINDS)
def test_no_swap_improves_the_result_of_a_sampled_start(backend, kind, k):
    X = generate_points(kind, 400, 2, np.random.default_rng(k))
    D = euclidean(X, X)
    assert_local_minimum(D, km.kmedoids(D, k, metric="precomputed", rng=0, backend=backend))


def test_no_swap_improves_the_result_across_chunks(backend):
    X = generate_points("clustered", 1200, 2, np.random.default_rng(0))
    assert_local_minimum(euclidean(X, X), km.kmedoids(X, 4, rng=0, backend=backend))
