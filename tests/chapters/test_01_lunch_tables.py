import numpy as np
import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/01-lunch-tables.md")


def test_the_overall_mean_is_far_from_every_point(page):
    assert page.nearest_distance > 1.5


def test_the_mean_minimizes_the_cost_over_a_grid(page):
    positions = [[east, north] for east in np.arange(0, 11, 0.5) for north in np.arange(0, 5, 0.5)]
    costs = (km.euclidean(page.four_points, positions) ** 2).sum(axis=0)
    assert positions[costs.argmin()] == page.mean_center.tolist()
    assert page.costs_at_mean.sum() < page.costs_at_guess.sum()


def test_two_centers_converge_to_a_local_minimum(page):
    assert page.best_two_center_fit.tot_withinss < 0.9 * page.two_center_fit.tot_withinss


def test_labels_change_after_the_first_update(page):
    assert page.reassigned_count > 1


def test_three_centers_recover_the_true_groups(page):
    assert len(set(zip(page.three_center_fit.labels, page.room.labels, strict=True))) == 3


def test_the_clusters_are_the_three_kinds_of_customer(page):
    assert sorted(page.majority_classes) == [0, 1, 2]
    assert page.correct_count >= 0.98 * len(page.visits)


def test_corporate_buyers_come_mostly_on_weekdays(page):
    weekdays, weekends = page.visit_fit.centers[page.majority_classes.index(0)]
    assert weekdays > 4 * weekends


def test_kmeans_returns_k_clusters_for_a_wrong_k(page):
    assert {k: len(set(fit.labels)) for k, fit in page.fits_by_k.items()} == {2: 2, 5: 5}
