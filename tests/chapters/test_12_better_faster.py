import numpy as np
import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/12-better-faster.md")


def count_centers_per_island(page, centers):
    means = km.update(page.islands.X, page.islands.labels, page.islands.start)
    return sorted(np.bincount(km.assign(centers, means), minlength=len(means)))


def test_the_opening_figure_has_one_redundant_center(page):
    assert count_centers_per_island(page, page.stuck.centers) == [0, 1, 1, 1, 1, 2]


def test_split_then_merge_by_hand(page):
    assert [fit.tot_withinss for fit in page.stages.values()] == pytest.approx([101, 1, 1.5])
    assert page.split_savings == [0, 0, page.before.tot_withinss - page.split.tot_withinss]
    assert np.argmin(page.merge_costs) == 0
    assert page.merged.tot_withinss == pytest.approx(page.split.tot_withinss + page.merge_costs[0])


def test_the_first_trial_finds_every_island_and_the_loop_ends(page):
    (first,) = page.decisions
    assert count_centers_per_island(page, first.centers) == [1] * 6


def test_relocation_finds_the_forty_clusters_and_restarts_do_not(page):
    counts = page.success_counts
    assert counts["best of ten random starts"] < page.run_count / 2
    assert counts["one random start, relocated"] > page.run_count * 3 / 4
    assert counts["one k-means++ start, relocated"] > counts["one k-means++ start"]


def test_the_worked_bounds_do_not_overlap(page):
    assert page.own + page.own_shift < page.other - page.other_shift


def test_the_last_iterations_measure_mostly_points_near_a_voronoi_boundary(page):
    distances = np.sort(km.euclidean(page.uniform_points, page.skipping_steps[-1].centers), axis=1)
    margins = distances[:, 1] - distances[:, 0]
    rows = np.concatenate([step.measured for step in page.skipping_steps[-5:]])
    assert np.median(margins[rows]) < np.median(margins) / 2


def test_the_bounds_change_no_label(page):
    expected_steps = km.lloyd_steps(page.uniform_points, page.initial_centers, backend="reference")
    for actual, expected in zip(page.skipping_steps, expected_steps, strict=True):
        assert np.array_equal(actual.labels, expected.labels)


def test_most_distances_are_skipped_in_2_dimensions_and_fewer_in_50(page):
    assert page.fractions_2d[0] == page.fractions_50d[0] == 1
    assert np.mean(page.fractions_2d) < 0.4
    assert np.mean(page.fractions_50d) > np.mean(page.fractions_2d) + 0.1


def test_float32_alone_mislabels_a_near_tie_and_the_kernel_does_not(page):
    assert page.distances.dtype == np.float32
    assert page.distances.argmin() == 0
    assert km.assign([page.x], page.near_tie, backend="compiled") == [1]


def test_the_default_backend_agrees_with_the_reference(page):
    assert np.array_equal(page.fast.labels, page.reference.labels)
    assert page.fast.n_iter == page.reference.n_iter


def test_relocation_finds_a_lower_cost_that_merges_the_small_clusters(page):
    def count_labels_of_small_clusters(fit):
        return len(set(fit.labels[page.unequal.labels > 0]))

    assert page.relocated.tot_withinss < page.from_truth.tot_withinss
    assert count_labels_of_small_clusters(page.relocated) == 1
    assert count_labels_of_small_clusters(page.from_truth) > 1


def test_an_initialization_inside_one_cluster_is_repaired(page):
    X = page.islands.X
    assert set(page.islands.labels[:6]) == {0}
    *_, last = km.relocate_steps(X, X[:6], rng=0)
    assert count_centers_per_island(page, last.centers) == [1] * 6
