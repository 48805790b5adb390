from itertools import pairwise

import numpy as np
import pytest

from tests.support.pages import get_page_values

# The least cost in 2,000 starts of R's kmeans() on scale(iris), for k = 1 to 10.
BEST_KNOWN_COSTS = [596, 220.879, 138.888, 113.332, 90.202, 79.465, 70.188, 61.799, 53.672, 46.817]


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/07-how-many.md")


def test_the_best_fit_splits_the_right_group_and_the_local_minimum_the_left(page):
    assert (page.three_cluster_fit.centers[:, 0] > 0).sum() == 2
    assert (page.local_minimum.centers[:, 0] < 0).sum() == 2
    assert (
        page.three_cluster_fit.tot_withinss
        < page.local_minimum.tot_withinss
        < page.two_cluster_fit.tot_withinss
    )


def test_the_sample_costs_match_r(page):
    assert page.two_cluster_fit.tot_withinss == pytest.approx(160.92458091566618)
    assert page.local_minimum.tot_withinss == pytest.approx(136.65970987675996)


def test_the_worked_elbow_comes_after_the_largest_decrease(page):
    assert page.small_elbow == page.small_ks[(page.small_line - page.small_costs).argmax()] == 3
    assert np.diff(page.small_costs).argmin() == 0


def test_the_iris_curve_falls_and_is_near_the_best_known(page):
    assert all(after < before for before, after in pairwise(page.costs))
    assert page.costs == pytest.approx(BEST_KNOWN_COSTS, rel=0.05)


def test_the_iris_elbow_depends_on_the_range_of_k(page):
    assert (page.iris_elbow, page.truncated_elbow) == (3, 2)


def test_the_worked_coefficient_matches_the_library(page):
    assert page.a < page.b < page.far_distances.mean()
    assert page.line_widths[2] == pytest.approx((page.b - page.a) / page.b)
    assert page.line_widths[-1] == 0


def test_the_silhouette_peaks_at_two_because_setosa_is_separated(page):
    labels = page.fits[2].labels
    assert page.iris_peak == 2
    assert np.array_equal(labels == labels[0], page.iris.labels == 0)
    assert page.low_width_counts[3] > 4 * page.low_width_counts[2]


def test_both_methods_name_a_k_for_random_points(page):
    assert page.noise_elbow > 1
    assert np.ptp(page.noise_scores) < 0.12
    assert page.noise_scores.max() < 0.5


def test_real_groups_give_a_corner_and_a_peak_at_six(page):
    cost_ratios = page.island_costs[1:] / page.island_costs[:-1]
    assert page.ks[1:][cost_ratios.argmin()] == page.ks[1:][page.island_scores.argmax()] == 6
    assert page.island_scores.max() > 0.7


def test_the_elbow_underestimates_k_on_the_islands(page):
    assert page.island_elbow < 6
