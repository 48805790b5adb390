from itertools import pairwise

import numpy as np
import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/04-lloyd.md")


def test_the_first_assignment_takes_each_row_minimum(page):
    assert np.array_equal(page.first_assignment.labels, page.squared_distances.argmin(axis=1))
    assert page.first_assignment.cost == pytest.approx(page.squared_distances.min(axis=1).sum())


def test_two_points_are_assigned_to_center_0(page):
    assert len(page.cluster_0_rows) == 2
    assert page.first_update.centers[0] == pytest.approx(page.X[page.cluster_0_rows].mean(axis=0))


def test_the_third_iteration_still_changes_labels(page):
    assert [step.phase for step in page.history] == ["assign", "update"] * 3 + ["assign"]
    assert page.second_update.labels[page.reassigned_rows].tolist() == [2, 2]
    assert page.result.labels[page.reassigned_rows].tolist() == [0, 0]


@pytest.mark.parametrize(
    "field", ["centers", "sizes", "withinss", "tot_withinss", "totss", "betweenss", "n_iter"]
)
def test_the_result_matches_r(page, field):
    assert page.kmlearn_fields[field] == page.r_fields[field][1]


def test_the_labels_match_r_with_zero_based_indexing(page):
    assert (page.result.labels + 1).tolist() == [int(n) for n in page.r_fields["labels"][1].split()]
    assert page.result.converged


def test_two_gaussians_are_recovered_from_initial_centers_in_one(page):
    assert page.gaussians.labels[:2].tolist() == [0, 0]
    assert page.recovered_count == 50


def test_the_three_checks_hold(page):
    assert page.cost_at_position == pytest.approx(page.cost_at_mean + page.penalty)
    assert all(after.cost <= before.cost for before, after in pairwise(page.history))
    assert len(set(page.labelings)) == len(page.labelings)


def test_the_wrong_partition_of_unequal_groups_costs_less_than_the_truth(page):
    assert page.misassigned_count > 15
    assert page.unequal_fit.tot_withinss < page.true_cost
    assert page.unequal_fit.centers[1, 0] < page.true_centers[1, 0] - 1


def test_the_example_generator_finds_the_root(page):
    assert list(page.square_root_steps(10))[-1] == pytest.approx(10**0.5, abs=1e-3)


def test_a_tie_goes_to_the_lower_index():
    assert km.assign([5], [0, 10]).tolist() == [0]


def test_the_short_kmeans_agrees_with_the_library(page):
    labels, centers = page.kmeans(page.X, 3, seed=1)
    expected = km.lloyd(page.X, page.X[np.random.default_rng(1).choice(12, 3, replace=False)])
    assert np.array_equal(labels, expected.labels)
    assert centers == pytest.approx(expected.centers)
