import numpy as np
import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/05-bad-starts.md")


def test_one_island_is_split_and_two_share_a_center(page):
    sizes = sorted(page.local_minimum.sizes)
    assert page.local_minimum.converged
    assert sizes[0] + sizes[1] == 20
    assert sizes[2:] == [20, 20, 20, 40]
    assert page.global_minimum.sizes.tolist() == [20] * 6


def test_the_rectangle_has_a_local_minimum(page):
    assert page.top_bottom_fit.centers.tolist() == [[3, 0], [3, 2]]
    assert (
        page.top_bottom_fit.tot_withinss
        == 4 * page.own_distance**2
        > page.left_right_fit.tot_withinss
    )


@pytest.mark.parametrize("cluster", range(6))
@pytest.mark.parametrize("offset", [[1, 0], [-1, 0], [0, 1], [0, -1]])
def test_a_small_offset_returns_to_the_local_minimum(page, cluster, offset):
    initial_centers = page.local_minimum.centers.copy()
    initial_centers[cluster] += offset
    assert km.lloyd(page.X, initial_centers).sizes.max() == 40


def test_relocating_a_redundant_center_reaches_the_global_minimum(page):
    initial_centers = page.local_minimum.centers.copy()
    initial_centers[page.local_minimum.sizes.argmin()] = initial_centers[
        page.local_minimum.sizes.argmax()
    ] + np.array([0, 1])
    assert km.lloyd(page.X, initial_centers).tot_withinss == pytest.approx(
        page.global_minimum.tot_withinss
    )


def test_partition_centers_are_near_the_mean_and_forgy_misses_an_island(page):
    assert page.partition_centers.std(axis=0).sum() < page.X.std(axis=0).sum() / 3
    assert len(set(km.assign(page.forgy_centers, page.global_minimum.centers))) < 6


def test_lloyd_corrects_some_bad_initializations_but_not_all(page):
    assert all(
        5 * page.one_per_island_probability < rate < 0.8 for rate in page.success_rates.values()
    )


def test_the_other_runs_cost_several_times_as_much(page):
    ratios = np.concatenate(list(page.costs.values())) / page.global_minimum.tot_withinss
    assert (np.isclose(ratios, 1) | (ratios > 3)).all()


def test_twenty_restarts_find_the_islands(page):
    assert page.best_fit.tot_withinss == pytest.approx(page.global_minimum.tot_withinss)


def test_the_empty_cluster_is_refilled(page):
    first, second, *_, last = page.refill_steps
    assert first.labels.tolist() == [2, 2, 0]
    assert second.phase == "refill"
    assert second.cost < first.cost
    assert sorted(last.labels) == [0, 1, 2]


def test_only_random_partitions_start_with_empty_clusters(page):
    assert page.empty_cluster_rates["points"] == 0
    assert page.empty_cluster_rates["partition"] > 0.2


def test_the_success_rate_falls_as_islands_are_added(page):
    rates = list(page.success_by_island_count.values())
    assert rates == sorted(rates, reverse=True)
    assert rates[-1] < 0.05


def test_the_two_histories_end_in_a_local_and_the_global_minimum(page):
    final_costs = [history[-1].cost for history in page.histories.values()]
    assert final_costs == pytest.approx(
        [page.local_minimum.tot_withinss, page.global_minimum.tot_withinss]
    )
