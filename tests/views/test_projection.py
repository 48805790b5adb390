import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy
from sklearn.decomposition import PCA

from kmlearn.views.dendrogram_layout import compute_branch_vertices, compute_leaf_order
from kmlearn.views.palette import blend_colors, color, marker
from kmlearn.views.projection import create_projection
from tests.support.runs import X


def test_many_columns_are_projected_as_scikit_learn_does_with_a_note():
    points = np.random.default_rng(1).normal(size=(90, 60)) * [9, 6, *[1] * 58] + 1e6
    projection, pca = create_projection(points), PCA(2, svd_solver="full").fit(points)
    np.testing.assert_allclose(projection.points, pca.transform(points), atol=1e-6)
    assert f"{pca.explained_variance_ratio_.sum():.0%}" in projection.note
    assert not projection.is_lossless


@pytest.mark.parametrize("points", [np.ones((1, 4)), np.ones((5, 3)), np.eye(2, 500)])
def test_rank_deficient_points_get_finite_coordinates(points):
    coordinates = create_projection(points).points
    assert coordinates.shape == (len(points), 2)
    assert np.isfinite(coordinates).all()


def test_columns_are_chosen_by_name_or_index():
    projection = create_projection(pd.DataFrame({"a": [1, 2], "b": [3, 4], "c": [5, 7]}), ["c", 0])
    assert projection.titles == ("c", "a")
    assert projection.points.tolist() == [[5, 1], [7, 2]]
    assert "2 of the 3 features" in projection.note


def test_equal_values_of_one_column_form_a_dot_plot():
    projection = create_projection(pd.Series([5, 9, 5, 5], name="age"))
    assert projection.points.tolist() == [[5, 1], [9, 1], [5, 2], [5, 3]]
    assert projection.titles[0] == "age"


def test_only_columns_of_similar_range_share_a_scale():
    assert (create_projection(X).kind, create_projection(X * [1, 1000]).kind) == (
        "equal",
        "independent",
    )


def test_the_dendrogram_is_laid_out_as_scipy_does():
    Z = hierarchy.linkage(X, "ward")
    expected = hierarchy.dendrogram(Z, no_plot=True)
    vertices = np.stack([(np.array(expected["icoord"]) - 5) / 10, expected["dcoord"]], axis=-1)
    assert compute_leaf_order(Z) == expected["leaves"]
    np.testing.assert_allclose(compute_branch_vertices(Z), vertices[vertices[:, 1, 1].argsort()])


def test_clusters_have_distinct_colors_and_then_distinct_color_marker_pairs():
    assert len({color(j) for j in range(20)}) == 20
    assert len({(color(j), marker(j)) for j in range(140)}) == 140


def test_pca_axes_of_very_different_variance_have_independent_scales():
    points = np.random.default_rng(0).normal(size=(200, 3)) * [20, 1, 0.1]
    projection = create_projection(points)
    assert projection.kind == "independent"
    assert "(99.8%)" in projection.titles[0]


@pytest.mark.parametrize("columns", [None, [2, 0]])
def test_ellipse_axes_factor_the_covariance_of_the_projected_points(columns):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(50, 4)) @ rng.normal(size=(4, 4))
    projection = create_projection(points, columns)
    (axes,) = projection.compute_ellipse_axes(np.cov(points.T)[None])
    np.testing.assert_allclose(axes.T @ axes, np.cov(projection.points.T), atol=1e-9)


def test_colors_are_blended_by_responsibility():
    assert (color(0), color(1)) == ("#1f83c9", "#e69f00")
    blended = blend_colors(np.array([[1, 0], [0.01, 0.99], [0.5, 0.5]]))
    assert blended.tolist() == [color(0), color(1), "#829164"]
    assert blend_colors(np.full((1, 40), 1 / 40)).tolist() == [color(0)]
