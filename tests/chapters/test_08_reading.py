import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.signal import find_peaks

from kmlearn import plots
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/08-reading.md")


def count_modes(values):
    """Count the peaks of the plotted density of `values`."""
    (curve,) = plots.densities(values, ax=Figure().subplots()).lines
    return len(find_peaks(curve.get_ydata())[0])


def test_the_clusters_have_small_medium_and_large_petals(page):
    assert (np.diff(page.means[:, 2:], axis=0) > 0).all()


def test_sepal_width_is_least_explained_and_the_other_features_are_correlated(page):
    assert page.explained_fractions.argmin() == 1
    assert page.explained_fractions[2:].min() > 0.8
    assert np.corrcoef(page.scaled[:, [0, 2, 3]].T).min() > 0.8


def test_petal_length_is_bimodal_and_cluster_0_is_the_lower_mode(page):
    lengths = page.iris.X[:, 2]
    assert count_modes(lengths) == 2
    assert lengths[page.labels == 0].max() + 1 < lengths[page.labels > 0].min()


def test_cluster_0_is_low_in_everything_but_sepal_width(page):
    assert (page.fit.centers[0] < 0).tolist() == [True, False, True, True]


def test_setosa_is_a_cluster_and_the_other_species_are_mixed(page):
    assert page.counts[0].tolist() == page.counts[:, 0].tolist() == [50, 0, 0]
    assert page.counts.argmax(axis=1).tolist() == [0, 1, 2]
    assert page.counts[1:, 1:].min() > 5


def test_the_species_cost_more_than_the_clusters(page):
    assert page.cost_of_species > page.fit.tot_withinss


def test_the_sums_add_up_though_single_rows_do_not(page):
    total, within, between = page.squares.values()
    assert (total.sum(), within.sum(), between.sum()) == (34, 4, 30)
    assert (total != within + between).any()


def test_the_formulas_give_the_fields_of_the_result(page):
    fields = page.result.totss, page.result.tot_withinss, page.result.betweenss
    assert (page.total, page.within, page.between) == pytest.approx(fields)
    assert page.within == pytest.approx(page.fit.tot_withinss, abs=0.5)


def test_unimodal_data_is_explained_about_as_well_as_iris(page):
    assert count_modes(page.gaussian["B"]) == 1
    assert page.gaussian_explained_fraction == pytest.approx(page.between / page.total, abs=0.07)


def test_the_petals_alone_match_the_species_better(page):
    assert page.petal_misclustered_count < page.misclustered_count / 2


def test_more_clusters_explain_more(page):
    assert page.explained_fraction_at_ten > page.between / page.total
