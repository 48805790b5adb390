from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist
from sklearn.metrics import adjusted_rand_score

import kmlearn as km
from tests.support.strategies import POINT_KINDS, generate_points, point_samples

METHODS = ["single", "complete", "average", "ward"]


def compute_linkage_by_definition(A, B, method):
    if method == "ward":
        distance = np.linalg.norm((A - A[0]).mean(axis=0) - (B - A[0]).mean(axis=0))
        return distance * np.sqrt(2 * len(A) * len(B) / (len(A) + len(B)))
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](cdist(A, B))


@given(point_samples(sizes=(5, 14)), st.sampled_from(METHODS))
def test_each_merge_joins_a_closest_pair(sample, method):
    X, _ = sample
    clusters = {i: X[[i]] for i in range(len(X))}
    for number, merge in enumerate(km.linkage_steps(X, method), start=len(X)):
        minimum = min(
            compute_linkage_by_definition(A, B, method)
            for A, B in combinations(clusters.values(), 2)
        )
        A, B = clusters.pop(merge.left), clusters.pop(merge.right)
        assert_allclose(
            [merge.height, compute_linkage_by_definition(A, B, method)], minimum, rtol=1e-9
        )
        clusters[number] = np.vstack([A, B])
        assert merge.size == len(A) + len(B)
    assert len(clusters) == 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("n", "d"), [(2, 1), (900, 2), (300, 40)])
def test_matches_scipy(method, n, d):
    X = np.random.default_rng(n).normal(size=(n, d)) + 1e5
    Z = km.linkage(X, method)
    assert_allclose(Z, hierarchy.linkage(X, method), rtol=1e-10)
    assert_allclose(km.linkage(cdist(X, X), method, metric="precomputed"), Z, rtol=1e-10)
    assert adjusted_rand_score(km.cut(Z, 2), hierarchy.fcluster(Z, 2, "maxclust")) == 1


@pytest.mark.parametrize("method", METHODS[:3])
@pytest.mark.parametrize(
    ("metric", "scipy_metric"), [("manhattan", "cityblock"), ("correlation",) * 2, ("cosine",) * 2]
)
def test_other_metrics_match_scipy(method, metric, scipy_metric):
    X = np.random.default_rng(0).normal(size=(80, 5))
    assert_allclose(
        km.linkage(X, method, metric=metric), hierarchy.linkage(pdist(X, scipy_metric), method)
    )


@given(point_samples(sizes=(5, 60)), st.sampled_from(METHODS))
def test_scipy_accepts_the_matrix_and_every_cut_has_exactly_k_clusters(sample, method):
    X, _ = sample
    Z = km.linkage(X, method)
    assert hierarchy.is_valid_linkage(Z) and hierarchy.is_monotonic(Z)
    assert len(hierarchy.dendrogram(Z, no_plot=True)["leaves"]) == len(X)
    assert all(set(km.cut(Z, k)) == set(range(k)) for k in [1, 2, 4, len(X)])


@pytest.mark.parametrize("method", METHODS)
def test_one_point_is_one_cluster(method):
    assert_array_equal(km.cut(km.linkage([[1, 2]], method), 1), [0])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "kind", [kind for kind in POINT_KINDS if kind not in ("ties", "duplicates")]
)
def test_heights_match_scipy_on_difficult_points(method, kind):
    X = generate_points(kind, 300, 3, np.random.default_rng(0))
    assert_allclose(km.linkage(X, method)[:, 2], hierarchy.linkage(X, method)[:, 2], rtol=1e-9)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_heights_follow_units_whose_squares_do_not_fit_in_a_float(method, unit):
    X = np.random.default_rng(0).normal(size=(30, 2))
    assert_allclose(km.linkage(X * unit, method) / [1, 1, unit, 1], km.linkage(X, method))


@pytest.mark.parametrize("method", METHODS)
def test_cut_by_height_matches_scipy_also_at_tied_heights(method):
    Z = km.linkage(np.random.default_rng(0).integers(5, size=(25, 2)), method)
    for height in [*np.unique(Z[:, 2]), 0.5, np.inf]:
        expected = hierarchy.fcluster(Z, height, "distance")
        assert adjusted_rand_score(km.cut(Z, height=height), expected) == 1


@pytest.mark.parametrize("method", METHODS[:3])
def test_cluster_distance_of_large_clusters_follows_the_definition(method):
    A, B = np.random.default_rng(0).normal(size=(2, 700, 3))
    expected = compute_linkage_by_definition(A, B, method)
    assert km.cluster_distance(A, B, method) == pytest.approx(expected, rel=1e-12)
