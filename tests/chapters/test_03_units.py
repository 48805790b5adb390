import numpy as np
import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/03-units.md")


def are_intervals(column, labels):
    """Return whether each cluster in `labels` occupies its own interval of `column`."""
    sorted_labels = labels[np.lexsort((labels, column))]
    return np.count_nonzero(np.diff(sorted_labels)) == len(set(labels)) - 1


def test_spend_decides_in_pounds_and_age_in_thousands(page):
    assert are_intervals(page.spend, page.pounds_fit.labels)
    assert are_intervals(page.age, page.thousands_fit.labels)


def test_students_share_a_cluster_with_people_three_times_as_old(page):
    ages = page.age[page.pounds_fit.labels == page.pounds_fit.labels[page.age.argmin()]]
    assert ages.max() >= 3 * ages.min()


def test_the_unit_changes_the_nearest_neighbor(page):
    assert page.distances_in_pounds[2] < page.distances_in_pounds[1]
    assert page.distances_in_thousands[1] < page.distances_in_thousands[2]


def test_the_worked_z_scores_match_the_library(page):
    assert page.ages_z == pytest.approx(page.deviations / page.ages.std(ddof=1))


def test_either_scaling_finds_the_three_kinds(page):
    assert page.error_counts["raw"] > 50
    assert page.error_counts["z-scores"] < 10
    assert page.error_counts["min–max"] < 10


def test_dividing_by_n_gives_the_same_clusters(page):
    by_n, by_n_minus_1 = km.zscore(page.X, ddof=0), km.zscore(page.X)
    assert np.array_equal(km.assign(by_n, by_n[:3]), km.assign(by_n_minus_1, by_n_minus_1[:3]))


def test_the_outlier_compresses_minmax_more_than_z_scores(page):
    assert min(page.clean_spread_ratios.values()) > 0.7
    assert page.outlier_spread_ratios["min–max"] < 0.1
    assert 3 * page.outlier_spread_ratios["min–max"] < page.outlier_spread_ratios["z-scores"] < 0.5


def test_with_z_scores_the_outlier_takes_a_cluster(page):
    fit = page.outlier_fits["z-scores"]
    assert fit.sizes[fit.labels[page.outlier_index]] == 1


def test_with_minmax_the_clusters_are_age_intervals(page):
    fit = page.outlier_fits["min–max"]
    assert fit.sizes.min() > 1
    assert are_intervals(page.age[page.is_inlier], fit.labels[page.is_inlier])


def test_a_fourth_cluster_takes_the_outlier_and_age_alone_would_find_the_kinds(page):
    for labels in page.four_cluster_labels.values():
        assert np.sum(labels == labels[page.outlier_index]) == 1
        assert page.count_misclustered(labels) < 10
    assert page.count_misclustered(page.thousands_fit.labels) < 10


def test_the_deviation_of_a_constant_column_can_be_nonzero(page):
    assert page.constant.std() > 0
