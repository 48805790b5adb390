import dataclasses
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import KMeans

import kmlearn as km
from tests.support.strategies import (
    POINT_KINDS,
    choose_distinct_rows,
    generate_points,
    point_samples,
)


def compute_squared_distances(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2)


def assert_are_means(X, labels, centers, weights):
    for cluster, center in enumerate(centers):
        members = (labels == cluster) & (weights > 0)
        offsets = X[members] - center
        tolerance = 1e-9 * np.abs(offsets).max() + 4 * np.spacing(np.abs(center))
        assert (np.abs(np.average(offsets, axis=0, weights=weights[members])) <= tolerance).all()


def assert_every_step_follows_the_formulas(X, initial_centers, weights):
    steps = list(km.lloyd_steps(X, initial_centers, weights=weights, max_iter=12))
    for step in steps:
        if step.phase == "update":
            assert_are_means(X, step.labels, step.centers, weights)
        else:
            assert_array_equal(
                step.labels, compute_squared_distances(X, step.centers).argmin(axis=1)
            )
        cost = weights @ ((X - step.centers[step.labels]) ** 2).sum(axis=1)
        assert step.cost == pytest.approx(cost, rel=1e-12, abs=0)
    assert all(b.cost <= a.cost * (1 + 1e-9) for a, b in pairwise(steps))
    assert np.bincount(steps[-1].labels, weights, len(initial_centers)).all()


@settings(max_examples=150)
@given(
    point_samples(sizes=(5, 40, 900)),
    st.sampled_from(["equal", "some zero", "mixed"]),
    st.booleans(),
)
def test_every_step_follows_the_formulas(sample, weighting, are_centers_remote):
    X, rng = sample
    choices = {"equal": [1.0], "some zero": [0.0, 1, 2.5], "mixed": [1e-9, 1, 1e12]}[weighting]
    weights = np.append(rng.choice(choices, len(X) - 1), 1)
    initial_centers = X[weights > 0][choose_distinct_rows(X[weights > 0], 20, rng)]
    assert_every_step_follows_the_formulas(
        X, initial_centers * (1e25 if are_centers_remote else 1), weights
    )


@pytest.mark.parametrize("kind", POINT_KINDS)
def test_large_inputs_follow_the_formulas(kind):
    rng = np.random.default_rng(1)
    X = generate_points(kind, 45_000, 2, rng)
    initial_centers = np.unique(X[:60], axis=0)[::2]
    *_, update, assign = km.lloyd_steps(X, initial_centers, max_iter=3)
    assert_array_equal(assign.labels, compute_squared_distances(X, assign.centers).argmin(axis=1))
    if update.phase == "update":
        assert_are_means(X, update.labels, update.centers, np.ones(len(X)))


@given(point_samples())
def test_the_result_is_consistent(sample):
    X, rng = sample
    result = km.lloyd(X, X[choose_distinct_rows(X, 8, rng)])
    assert_array_equal(result.labels, km.assign(X, result.centers))
    assert_array_equal(result.sizes, np.bincount(result.labels))
    assert result.tot_withinss == pytest.approx(
        km.wcss(X, result.labels, result.centers), rel=1e-9, abs=0
    )
    assert result.totss == pytest.approx((X - X[0]).var(axis=0).sum() * len(X), rel=1e-6, abs=0)
    assert result.totss == pytest.approx(result.withinss.sum() + result.betweenss, rel=1e-9, abs=0)
    assert_are_means(
        X, result.labels, km.update(X, result.labels, X[: len(result.sizes)]), np.ones(len(X))
    )


@pytest.mark.parametrize(("n", "d", "k"), [(40, 2, 3), (3000, 2, 25), (2000, 30, 6)])
def test_matches_scikit_learn_from_the_same_initial_centers(n, d, k):
    rng = np.random.default_rng(n)
    X, weights = rng.normal(size=(n, d)), rng.uniform(0.5, 3, n)
    actual = km.lloyd(X, X[:k], weights=weights)
    expected = KMeans(k, init=X[:k], n_init=1, tol=0).fit(X, sample_weight=weights)
    assert_array_equal(actual.labels, expected.labels_)
    assert_allclose(actual.centers, expected.cluster_centers_, atol=1e-12)
    assert (actual.n_iter, actual.tot_withinss) == (
        expected.n_iter_,
        pytest.approx(expected.inertia_),
    )


@pytest.mark.filterwarnings("error")
def test_remote_initial_centers_raise_no_overflow_warning():
    X = np.random.default_rng(0).normal(size=(3000, 2))
    assert km.lloyd(X * 1e-100, X[:5] * 1e100).converged


def test_an_empty_cluster_is_refilled():
    phases = [step.phase for step in km.lloyd_steps([10, 20, 30], [40, 0, 10])]
    assert phases[:2] == ["assign", "refill"]
    assert_array_equal(km.lloyd([10, 20, 30], [40, 0, 10]).sizes, [1, 1, 1])


def test_stopping_at_max_iter_warns_and_ends_on_an_assignment():
    with pytest.warns(km.ConvergenceWarning, match="max_iter=1") as warnings:
        result = km.lloyd([0, 2, 3, 10], [0, 2], max_iter=1)
    assert_array_equal(result.centers.ravel(), [0, 5])
    assert_array_equal(result.labels, [0, 0, 1, 1])
    assert (result.converged, result.n_iter, result.totss) == (False, 1, 56.75)
    assert warnings[0].filename == __file__


def test_steps_are_immutable_and_ignore_later_changes_to_the_data():
    X = np.array([[0.0], [2], [10]])
    step = next(km.lloyd_steps(X, X[:2]))
    X[2] = 99
    assert step.cost == 64
    with pytest.raises(dataclasses.FrozenInstanceError):
        step.phase = "update"
    with pytest.raises(ValueError, match="read-only"):
        step.centers[0] = 1


def test_skipping_measures_fewer_points_and_changes_nothing():
    X = np.random.default_rng(0).random((200, 2))
    plain, skipping = (list(km.lloyd_steps(X, X[:3], skip=skip)) for skip in [False, True])
    assert [step.labels.tolist() for step in plain] == [step.labels.tolist() for step in skipping]
    assert len(plain[-1].measured) == 200 > 4 * len(skipping[-1].measured)


@pytest.mark.parametrize("tol", [1e-4, 1e-2, 1])
def test_tol_stops_where_scikit_learn_does(tol):
    X = np.random.default_rng(0).normal(size=(1500, 3)) * [1, 2, 3]
    actual = km.lloyd(X, X[:6], tol=tol)
    expected = KMeans(6, init=X[:6], n_init=1, tol=tol).fit(X)
    assert_array_equal(actual.labels, expected.labels_)
    assert_allclose(actual.centers, expected.cluster_centers_, atol=1e-12)
    assert (actual.n_iter, actual.converged) == (expected.n_iter_, True)
    assert actual.totss == pytest.approx(X.var(axis=0).sum() * len(X))
