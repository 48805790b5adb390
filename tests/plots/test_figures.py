import itertools
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.path import Path
from scipy.stats import gaussian_kde
from sklearn.cluster import DBSCAN

import kmlearn as km
from kmlearn import plots
from kmlearn.plots.layers import compute_voronoi_cell
from tests.support.runs import RUNS, X

pytestmark = pytest.mark.filterwarnings("error")

FIT = km.kmeans(X, 3, rng=0)
DATA_FRAME = pd.DataFrame(X, columns=["from $1 to $^", "b"])
SPECIES = np.array(["cat", "dog", "eel"])[FIT.labels]

FIGURES = {
    "clusters": lambda ax: plots.clusters(
        DATA_FRAME, FIT.labels, FIT.centers, boundaries=True, spokes=True, numbered=True, ax=ax
    ),
    "one column": lambda ax: plots.densities(DATA_FRAME, SPECIES, columns="b", ax=ax),
    "costs": lambda ax: plots.costs(RUNS["lloyd"](X), label="run", ax=ax),
    "elbow": lambda ax: plots.elbow(range(1, 5), [9, 4, 1, 0.8], ax=ax),
    "mean_silhouette": lambda ax: plots.mean_silhouette([2, 3], [0.4, 0.6], ax=ax),
    "silhouette": lambda ax: plots.silhouette(km.silhouette(X, SPECIES), SPECIES, ax=ax),
    "heatmap": lambda ax: plots.heatmap(DATA_FRAME, SPECIES, ax=ax),
    "dendrogram": lambda ax: plots.dendrogram(km.linkage(X), 3, ax=ax),
    "crosstab": lambda ax: plots.crosstab(FIT.labels, SPECIES, ax=ax),
    "mixture": lambda ax: plots.mixture(DATA_FRAME, km.gaussian_mixture(X, 3, rng=0), ax=ax),
    "k_distances": lambda ax: plots.k_distances(X, 3, eps=1, ax=ax),
    "gap": lambda ax: plots.gap(km.gap_statistic(X, [1, 2, 3], rng=0), ax=ax),
    "stability": lambda ax: plots.stability([2, 3], [0.7, 1], ax=ax),
    "spread": lambda ax: plots.spread({"a": [1, 1, 30], "b": [1]}, log=True, ax=ax),
}


@pytest.fixture
def ax():
    yield Figure().subplots()
    plt.close("all")


@pytest.mark.parametrize("name", FIGURES)
def test_each_figure_draws_on_the_given_axes_and_labels_them(name, ax):
    assert FIGURES[name](ax) is ax
    ax.figure.draw_without_rendering()
    assert ax.get_xlabel()
    assert ax.get_ylabel()


def test_points_have_the_color_of_their_cluster(ax):
    plots.clusters(X, centers=FIT.centers, ax=ax)
    for j, markers in enumerate(ax.collections[:3]):
        assert to_hex(markers.get_facecolor()[0]) == plots.color(j)
        np.testing.assert_allclose(markers.get_offsets(), X[FIT.labels == j])


def test_text_labels_get_a_legend(ax):
    legend = plots.clusters(X, pd.Categorical(SPECIES), ax=ax).get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["cat", "dog", "eel"]


def test_chosen_columns_ignore_other_text_columns(ax):
    data_frame = pd.DataFrame({"kind": SPECIES, "a": X[:, 0], "b": X[:, 1]})
    plots.clusters(
        data_frame, data_frame["kind"], FIT.centers, columns=[2, "a"], boundaries=True, ax=ax
    )
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("b", "a")


def test_the_foreground_color_follows_a_dark_style(ax):
    with plt.style.context("dark_background"):
        plots.dendrogram(km.linkage(X), ax=ax)
    assert to_hex(ax.collections[0].get_color()[0]) == "#ffffff"


@given(st.integers(0, 1000), st.integers(1, 8))
def test_a_voronoi_cell_contains_exactly_the_points_assigned_to_its_center(seed, k):
    rng = np.random.default_rng(seed)
    centers, points = rng.random((k, 2)), rng.random((50, 2))
    bounds = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    is_inside = Path(compute_voronoi_cell(bounds, centers[0], centers)).contains_points(points)
    assert is_inside.tolist() == (km.assign(points, centers) == 0).tolist()


@pytest.mark.parametrize(
    "run", ["lloyd", "kmeanspp", "swap", "single", "relocate", "mixture", "dbscan"]
)
def test_steps_fills_the_given_axes(run):
    axes = Figure().subplots(1, 2)
    panels = plots.steps(X, RUNS[run](X), ax=list(axes))
    assert list(panels) == list(axes)
    assert panels[1].get_title().startswith(f"{len(list(RUNS[run](X)))}. ")
    assert panels[0].get_xlim() == panels[1].get_xlim()


def test_one_axes_is_divided_among_the_panels(ax):
    figure = ax.figure
    assert list(plots.densities(X, ax=ax)) == figure.axes


def test_the_area_under_a_density_is_its_fraction_of_the_points(ax):
    plots.densities(X[:, 0], FIT.labels, ax=ax)
    areas = [np.trapezoid(line.get_ydata(), line.get_xdata()) for line in ax.lines]
    np.testing.assert_allclose(areas, [1, *FIT.sizes / len(X)], atol=0.08)


def test_the_clusters_densities_add_up_to_that_of_all_the_points(ax):
    plots.densities(X[:, 0], FIT.labels, ax=ax)
    total, *parts = (line.get_ydata() for line in ax.lines)
    np.testing.assert_allclose(sum(parts), total)


def test_passing_a_result_as_labels_raises_a_type_error():
    with pytest.raises(TypeError, match=r"KMeansResult: pass its \.labels"):
        plots.clusters(X, FIT)


def test_a_density_equals_scipys_estimate_at_the_same_bandwidth(ax):
    grid, heights = plots.densities(X[:, 0], ax=ax).lines[0].get_data()
    factor = 0.75 * len(X) ** -0.2 * X[:, 0].std() / X[:, 0].std(ddof=1)
    np.testing.assert_allclose(heights, gaussian_kde(X[:, 0], factor)(grid))


def test_a_constant_feature_is_a_vertical_line(ax):
    plots.densities([9, 9, 9, 9], [0, 0, 0, 1], ax=ax)
    assert list(ax.lines[-1].get_xdata()) == [9, 9]


def test_the_cut_of_a_dendrogram_crosses_k_branches(ax):
    Z = km.linkage(X)
    height = plots.dendrogram(Z, 4, ax=ax).lines[0].get_ydata()[0]
    assert np.sum(Z[:, 2] > height) == 3


def test_the_crosstab_counts_as_pandas_does(ax):
    truth = np.arange(len(X)) % 2
    counts = [int(text.get_text()) for text in plots.crosstab(SPECIES, truth, ax=ax).texts]
    assert counts == pd.crosstab(SPECIES, truth).to_numpy().ravel().tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.clusters(X, [0, 1]), "one value for each of 20 points"),
        (lambda: plots.clusters([1, 2], ["a", None]), "missing value in row 1"),
        (lambda: plots.clusters(X, FIT.labels, X[:2]), "only 2 centers"),
        (lambda: plots.clusters(X, boundaries=True), "need centers"),
        (lambda: plots.clusters(np.eye(3), None, np.eye(3), boundaries=True), "in a projection"),
        (lambda: plots.clusters(DATA_FRAME, columns=["b", "z"]), "no column 'z'"),
        (lambda: plots.clusters(X, highlight=[20]), "highlight must be row indices"),
        (lambda: plots.clusters(X, FIT.labels, names=["a"]), "names must name"),
        (lambda: plots.clusters(DATA_FRAME.assign(kind=SPECIES)), "kind"),
        (lambda: plots.clusters(range(501), range(501)), "501 different values"),
        (lambda: plots.silhouette([0.5, 3], [0, 1]), "between -1 and 1"),
        (lambda: plots.elbow([1, 2, 3], [5, 4]), "costs has 2 values"),
        (lambda: plots.dendrogram(X), "linkage matrix"),
        (lambda: plots.dendrogram(km.linkage(X), 2, height=1), "either k or height"),
        (lambda: plots.mixture(X, FIT), "not a KMeansResult"),
        (lambda: plots.mixture(X[:5], km.gaussian_mixture(X, 2, rng=0)), "X has 5"),
        (lambda: plots.gap([1, 2]), "result of gap_statistic"),
        (lambda: plots.k_distances(X, 21), "only 20 points"),
        (lambda: plots.costs(itertools.count()), "more than 2,000"),
        (lambda: plots.steps(X, RUNS["lloyd"](X), at=[99]), "at must be a step index"),
    ],
)
def test_invalid_input_raises_before_a_figure_is_created(call, message):
    figures = plt.get_fignums()
    with pytest.raises((ValueError, TypeError), match=message):
        call()
    assert plt.get_fignums() == figures


def test_labeled_arguments_are_aligned_with_the_data_frame(ax):
    labels = pd.Series(FIT.labels, name="cluster")[::-1]
    centers = pd.DataFrame(FIT.centers, columns=DATA_FRAME.columns).iloc[:, ::-1]
    plots.clusters(DATA_FRAME, labels, centers, ax=ax)
    np.testing.assert_allclose(ax.collections[0].get_offsets(), X[FIT.labels == 0])
    np.testing.assert_allclose(ax.collections[3].get_offsets(), FIT.centers[:1])


def test_noise_core_and_border_points_have_separate_markers(ax):
    labels, is_core = [0, 0, 0, -1], np.array([False, True, False, False])
    plots.clusters(X[:4], labels, is_core=is_core, ax=ax)
    noise, core, border = ax.collections[:3]
    np.testing.assert_array_equal(noise.get_offsets(), X[[3]])
    np.testing.assert_array_equal(core.get_offsets(), X[[1]])
    np.testing.assert_array_equal(border.get_offsets(), X[[0, 2]])
    assert to_hex(noise.get_facecolor()[0]) == plots.GREY
    assert len(border.get_facecolor()) == 0
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["core", "border", "noise"]


def test_k_distances_counts_the_core_points_of_scikit_learn(ax):
    core_count = len(DBSCAN(1.3, min_samples=4).fit(X).core_sample_indices_)
    assert f": {core_count} of 20" in plots.k_distances(X, 4, 1.3, ax=ax).texts[0].get_text()


def test_mixture_ellipses_lie_at_mahalanobis_distances_one_and_two(ax):
    fit = km.gaussian_mixture(X, 2, rng=0)
    plots.mixture(X, fit, ax=ax)
    for ellipses, mean, covariance in zip(ax.collections, fit.means, fit.covariances, strict=False):
        for distance, path in zip([1, 2], ellipses.get_paths(), strict=True):
            offsets = path.vertices - mean
            squared = np.sum(offsets @ np.linalg.inv(covariance) * offsets, axis=1)
            np.testing.assert_allclose(squared, distance**2)


def test_gap_draws_one_standard_error_and_names_the_chosen_k(ax):
    result = SimpleNamespace(ks=[2, 1], gaps=[0.9, 0.2], standard_errors=[0.1, 0.05], k=2)
    bars = plots.gap(result, ax=ax).collections[0].get_segments()
    np.testing.assert_allclose(bars, [[[1, 0.15], [1, 0.25]], [[2, 0.8], [2, 1]]])
    assert ax.texts[0].get_text() == "chosen: k = 2"


def test_a_dendrogram_is_cut_at_the_given_height(ax):
    plots.dendrogram(km.linkage([0, 1, 5, 20], "single"), height=2, ax=ax)
    assert ax.lines[0].get_ydata()[0] == 2
    assert ax.texts[0].get_text() == "height 2: k = 3"
