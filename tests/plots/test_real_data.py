"""Figures stay readable on wine (13 features in mixed units) and digits (64 features, k = 10)."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.feature_selection import f_classif

import kmlearn as km
from kmlearn import plots

DIGITS, DIGIT_LABELS = load_digits(return_X_y=True)
WINE = load_wine().data


@pytest.fixture
def ax():
    yield Figure(layout="constrained").subplots()
    plt.close("all")


@pytest.mark.parametrize("X", [DIGITS, km.zscore(DIGITS), WINE, km.zscore(WINE)])
def test_a_typical_heatmap_column_spans_much_of_the_color_scale(X, ax):
    image = plots.heatmap(X, ax=ax).images[0]
    fractions = np.clip(image.norm(image.get_array()).data, 0, 1)
    assert np.median(np.ptp(fractions, axis=0)) > 0.4


def test_a_heatmap_marks_clipping_and_standardization_on_its_colorbar(ax):
    assert plots.heatmap(km.zscore(DIGITS), ax=ax).images[0].colorbar.extend in ("max", "both")
    assert "z-score" in plots.heatmap(WINE).images[0].colorbar.ax.get_ylabel()
    np.testing.assert_array_equal(
        plots.heatmap(WINE, standardize=False).images[0].get_array(), WINE
    )


def test_a_heatmap_of_comparable_features_is_unscaled_and_unclipped(ax):
    X = load_iris().data
    image = plots.heatmap(X, ax=ax).images[0]
    np.testing.assert_array_equal(image.get_array(), X)
    assert image.get_clim() == (X.min(), X.max())


def test_ten_clusters_have_distinct_colors_and_a_legend_outside_the_axes(ax):
    legend = plots.clusters(DIGITS, DIGIT_LABELS, ax=ax).get_legend()
    ax.figure.draw_without_rendering()
    assert len({to_hex(handle.get_color()) for handle in legend.legend_handles}) == 10
    assert ax.bbox.x1 <= legend.get_window_extent().x0 < legend.get_window_extent().x1
    assert legend.get_window_extent().x1 <= ax.figure.bbox.x1


def test_densities_of_many_features_shows_those_with_the_highest_f_statistic(ax):
    X = DIGITS[:, DIGITS.std(axis=0) > 0]
    expected = np.argsort(-f_classif(X, DIGIT_LABELS)[0])[:12]
    titles = [panel.get_xlabel() for panel in plots.densities(X, DIGIT_LABELS, ax=ax)]
    assert [
        int(title[1:].translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789"))) - 1 for title in titles
    ] == list(expected)
