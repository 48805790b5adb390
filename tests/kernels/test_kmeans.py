"""Both fast backends give the textbook's k-means, also on numerically difficult points."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

import kmlearn as km
from kmlearn.algorithms import lloyd, split_merge
from kmlearn.algorithms.kmeanspp import iterate_kmeanspp
from kmlearn.core.iteration import get_last_step
from kmlearn.kernels.selection import load_operations
from tests.support.strategies import (
    POINT_KINDS,
    choose_distinct_rows,
    generate_points,
    point_samples,
)

pytestmark = pytest.mark.parametrize("backend", ["chunked", "compiled"])
SAMPLES = point_samples(sizes=(5, 60, 700), widths=(1, 2, 5, 19))


def draw_weights(n, rng):
    """Draw n weights: all ones, small integers with zeros, or spread over many magnitudes."""
    options = [np.ones(n), rng.integers(3, size=n) + 0.0, 10.0 ** rng.uniform(-20, 20, size=n)]
    return options[rng.integers(3)]


def assert_means_agree(X, labels, actual, weights):
    """Compare each centre with the textbook's, relative to its own cluster's radius."""
    expected = lloyd.update(X, labels, actual, weights)
    masses = np.bincount(labels, weights)
    radii = np.sqrt(
        np.bincount(labels, lloyd.compute_point_costs(X, labels, expected, weights)) / masses
    )
    assert (np.abs(actual - expected) <= 1e-9 * radii[:, None] + 4e-16 * np.abs(expected)).all()


@given(SAMPLES)
def test_assign_gives_the_textbook_labels(backend, sample):
    X, rng = sample
    centers = X[rng.integers(len(X), size=rng.integers(1, 12))]  # duplicates are tied
    assert_array_equal(km.assign(X, centers, backend=backend), lloyd.assign(X, centers))


@pytest.mark.parametrize("kind", POINT_KINDS)
def test_assign_gives_the_textbook_labels_across_chunks(backend, kind):
    X = generate_points(kind, 30_000, 10, np.random.default_rng(2))
    assert_array_equal(km.assign(X, X[-7:], backend=backend), lloyd.assign(X, X[-7:]))


@pytest.mark.parametrize("feature_count", [2, 300])
@pytest.mark.parametrize("displacement", [0, 1e-15, 1e-11, 1e-8, 1e-7, 1e-6])
def test_assign_resolves_points_beside_a_voronoi_boundary(backend, feature_count, displacement):
    rng = np.random.default_rng(0)
    centers, X = rng.normal(size=(2, feature_count)), rng.normal(size=(500, feature_count))
    normal = (centers[1] - centers[0]) / np.linalg.norm(centers[1] - centers[0])
    X -= np.outer((X - centers.mean(axis=0)) @ normal + displacement * rng.normal(size=500), normal)
    assert_array_equal(km.assign(X, centers, backend=backend), lloyd.assign(X, centers))


@pytest.mark.parametrize("unit", [1e-300, 1e-160, 1e160, 1e300])
def test_assign_does_not_depend_on_the_unit(backend, unit):
    X = np.random.default_rng(0).normal(size=(300, 3))
    assert_array_equal(km.assign(X * unit, X[:5] * unit, backend=backend), lloyd.assign(X, X[:5]))


def test_assign_reads_float32_strided_and_read_only_arrays(backend):
    X = np.random.default_rng(0).normal(100, size=(300, 6)).astype(np.float32)
    expected = lloyd.assign(X.astype(float), X[:5].astype(float))
    read_only = np.broadcast_to(X.astype(float), X.shape)
    for variant in [X, np.asfortranarray(X, float), X.repeat(2, axis=1)[:, ::2], read_only]:
        assert_array_equal(km.assign(variant, X[:5], backend=backend), expected)


@pytest.mark.parametrize("k", [1, 5])
@pytest.mark.parametrize("row", [0, 150, 299])
@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_assign_names_a_row_that_is_not_finite(backend, k, row, value):
    X = np.random.default_rng(0).normal(size=(300, 3))
    centers, X[row, 1] = X[1 : k + 1].copy(), value
    with pytest.raises(ValueError, match=f"row {row}"):
        km.assign(X, centers, backend=backend)


@pytest.mark.parametrize("skip", [True, None])
@given(SAMPLES)
def test_every_half_step_of_lloyd_is_the_textbook_one(backend, skip, sample):
    X, rng = sample
    weights, rows = draw_weights(len(X), rng), choose_distinct_rows(X, 12, rng)
    weights[rows] = np.maximum(weights[rows], weights.max() or 1)
    centers = X[rows] * rng.choice([1, 1, -3], size=(len(rows), 1))  # some clusters start empty
    for step in km.lloyd_steps(
        X, centers, weights=weights, max_iter=25, skip=skip, backend=backend
    ):
        if step.phase == "update":
            assert_means_agree(X, step.labels, step.centers, weights)
        else:
            assert_array_equal(step.labels, lloyd.assign(X, step.centers))
        assert_allclose(step.cost, lloyd.wcss(X, step.labels, step.centers, weights), rtol=1e-10)


@pytest.mark.parametrize("offset", [0, 10**9])
@pytest.mark.parametrize("seed", range(10))
def test_lloyd_on_integers_is_identical_to_the_textbook(backend, seed, offset):
    rng = np.random.default_rng(seed)
    X = rng.integers(7, size=(300, 1 + seed % 3)) + offset
    centers = X[choose_distinct_rows(X, 7, rng)]
    actual, expected = (km.lloyd(X, centers, backend=name) for name in (backend, "reference"))
    assert_array_equal(actual.centers, expected.centers)
    assert_array_equal(actual.labels, expected.labels)
    assert actual.n_iter == expected.n_iter


def test_lloyd_agrees_with_the_textbook_across_chunks(backend):
    X = generate_points("clustered", 60_000, 3, np.random.default_rng(0))
    for step in km.lloyd_steps(X, X[:4], max_iter=4, backend=backend):
        if step.phase == "update":
            assert_means_agree(X, step.labels, step.centers, np.ones(len(X)))
        else:
            assert_array_equal(step.labels, lloyd.assign(X, step.centers))


@pytest.mark.parametrize(("outlier", "weight"), [(1e30, 1), (0.5, 1e20)])
def test_a_mean_is_exact_after_an_outlier_has_left_its_cluster(backend, outlier, weight):
    X, weights = np.random.default_rng(0).random((100, 1)), np.ones(100)
    X[-1], weights[-1] = outlier, weight
    operations = load_operations(backend).create_lloyd_operations(X, weights, None)
    for outlier_label in [0, 1, 2]:
        labels = np.append(np.arange(99) % 3, outlier_label)
        assert_means_agree(X, labels, operations.update(X, labels, X[:3], weights), weights)


def test_only_skipping_leaves_points_unmeasured(backend):
    X = np.random.default_rng(0).random((600, 2))
    skipping, full = (
        get_last_step(km.lloyd_steps(X, X[:4], skip=skip, backend=backend))
        for skip in (True, False)
    )
    assert len(skipping.measured) < len(X) / 4
    assert_array_equal(full.measured, np.arange(len(X)))


@pytest.mark.parametrize("kind", POINT_KINDS)
def test_seeding_picks_the_textbook_rows(backend, kind):
    rng = np.random.default_rng(1)
    X, weights = generate_points(kind, 700, 5, rng), rng.integers(3, size=700) + 0.0
    steps = iterate_kmeanspp(X, 8, np.random.default_rng(0), weights, 3)
    actual = load_operations(backend).choose_seeds(X, 8, np.random.default_rng(0), weights, 3)
    assert_array_equal(actual, get_last_step(steps).chosen)


def test_seeding_rejects_rows_whose_distances_underflow(backend):
    with pytest.raises(ValueError, match="distinct rows"):
        km.kmeans([0, 1e-200, 1], 3, rng=0, backend=backend)


@given(SAMPLES)
def test_each_split_saves_at_least_what_it_claims(backend, sample):
    X, rng = sample
    fit, weights = km.lloyd(X, X[choose_distinct_rows(X, 5, rng)]), np.ones(len(X))
    axes = rng.standard_normal(fit.centers.shape)
    splits = load_operations(backend).bisect_clusters(X, fit.labels, fit.centers, weights, axes)
    for cluster, (saving, halves) in enumerate(zip(*splits, strict=True)):
        members, cost = X[fit.labels == cluster], fit.withinss[cluster]
        split_cost = lloyd.wcss(members, lloyd.assign(members, halves), halves)
        assert split_cost <= cost - saving + 1e-4 * cost
        assert saving >= 0.1 * cost / X.shape[1]


@pytest.mark.parametrize("kind", ["normal", "huge offset", "mixed rows", "tight and far apart"])
def test_merging_gives_the_textbook_centers(backend, kind):
    rng = np.random.default_rng(0)
    centers, masses = generate_points(kind, 60, 3, rng), rng.uniform(1, 50, size=60)
    actual = load_operations(backend).merge_cheapest_pairs(centers, masses, 35)
    expected = split_merge.merge_cheapest_pairs(centers, masses, 35, np.zeros(60))
    assert_allclose(np.sort(actual, axis=0), np.sort(expected, axis=0), rtol=1e-12)


@given(SAMPLES)
def test_kmeans_ends_at_a_fixed_point_with_no_empty_cluster(backend, sample):
    X, rng = sample
    weights, rows = draw_weights(len(X), rng), choose_distinct_rows(X, 12, rng)
    weights[rows] = np.maximum(weights[rows], weights.max() or 1)
    fit = km.kmeans(X, len(rows), n_init=1, weights=weights, rng=rng, backend=backend)
    assert fit.converged
    assert fit.sizes.all()
    assert_array_equal(fit.labels, lloyd.assign(X, fit.centers))
    assert_means_agree(X, fit.labels, fit.centers, weights)


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_kmeans_finds_every_one_of_400_clusters(backend, init):
    true_centers = 10.0 * np.indices((20, 20)).reshape(2, -1).T
    X = true_centers.repeat(10, axis=0) + np.random.default_rng(0).normal(size=(4000, 2))
    fit = km.kmeans(X, 400, init=init, rng=0, backend=backend)
    assert len(set(lloyd.assign(fit.centers, true_centers))) == 400
