import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/06-kmeanspp.md")


def test_the_worked_probabilities_match_the_library(page):
    for step in page.seeding_steps[1:]:
        assert page.compute_probabilities(page.X, step.chosen[:-1]) == pytest.approx(
            step.probabilities
        )


def test_the_farthest_points_are_most_probable_and_then_the_point_at_3(page):
    assert page.second_probabilities[3:].sum() > 0.9
    assert page.line[page.third_probabilities.argmax()] == 3


def test_farthest_first_always_picks_both_outliers_and_sampling_seldom(page):
    assert page.mean_outliers_farthest == 2
    assert 0 < page.mean_outliers_sampled < 1
    assert page.outlier_probability < 0.1


def test_the_mean_initial_cost_is_far_below_the_bound(page):
    assert 1 < page.initial_cost_ratios["k-means++"].mean() < page.compute_bound_factor(page.k) / 4


def test_each_initializer_succeeds_more_often_than_the_previous(page):
    forgy, kmeanspp, greedy = page.success_rates.values()
    assert forgy < kmeanspp < greedy
    assert greedy > 0.9


def test_the_greedy_example_uses_the_customary_trials_and_finds_the_islands(page):
    assert page.trials == 3
    assert km.lloyd(page.X, page.initial_centers).sizes.tolist() == [20] * 6


@pytest.mark.parametrize(("name", "k", "expected_cost"), [("Norm-10", 10, 5), ("Norm-25", 25, 15)])
def test_with_the_true_k_kmeanspp_costs_far_less_than_forgy(page, name, k, expected_cost):
    _, kmeanspp = page.rerun[name, k]
    assert kmeanspp.mean() == pytest.approx(expected_cost, rel=0.1)
    assert page.cost_ratios[name, k] > 500


def test_at_full_size_kmeanspp_costs_about_five_a_point(page):
    assert page.costs.min() == pytest.approx(5, rel=0.05)
    assert page.success_count >= 18


def test_with_too_few_centers_the_initialization_matters_little(page):
    assert page.cost_ratios["Norm-25", 10] == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize("key", [("Norm-10", 25), ("Norm-10", 50), ("Norm-25", 50)])
def test_with_extra_centers_the_minimum_costs_agree_and_are_below_the_published(page, key):
    forgy, kmeanspp = page.rerun[key]
    assert forgy.min() == pytest.approx(kmeanspp.min(), rel=0.1)
    assert max(forgy.min(), kmeanspp.min()) < min(page.published[key][1])


def test_plain_kmeanspp_seldom_finds_all_of_a_grid(page):
    assert page.grid_success_rate < 0.3
    assert page.is_misplaced.sum() >= 2
