from itertools import combinations

import numpy as np
import pytest

import kmlearn as km
from kmlearn.views.recording import create_recording
from tests.support.pages import get_page_values
from tests.support.runs import replay_labels


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/10-bottom-up.md")


def test_the_five_points_merge_as_the_prose_says(page):
    merges = {
        method: [names for names, _ in page.get_merges(Z)] for method, Z in page.line_trees.items()
    }
    assert merges["single"] == ["A + B", "AB + C", "ABC + D", "ABCD + E"]
    assert merges["complete"] == merges["average"] == ["A + B", "AB + C", "D + E", "ABC + DE"]


def test_the_worked_example_has_no_tied_merges(page):
    for method in page.line_methods:
        for k in range(3, 6):
            labels = km.cut(page.line_trees[method], k)
            pairs = combinations([page.line[labels == j] for j in range(k)], 2)
            minimum, second_minimum, *_ = sorted(
                km.cluster_distance(*pair, method) for pair in pairs
            )
            assert minimum < second_minimum


def test_the_player_colors_the_three_groups_as_the_opening_figure_does(page):
    three_cluster_labels = list(replay_labels(create_recording(page.peng, page.peng_tree)))[-3]
    assert np.array_equal(three_cluster_labels, km.cut(page.peng_tree, 3))


def test_average_linkage_counts_points(page):
    distance = km.cluster_distance(page.line[:3], page.line[3:4], "average")
    assert distance == pytest.approx(page.distances_to_d.mean())
    assert distance != pytest.approx((page.distances_to_d[:2].mean() + page.distances_to_d[2]) / 2)


def test_the_displayed_linkage_matrix_is_the_worked_example(page):
    assert np.array_equal(page.Z, page.line_trees["complete"])
    assert page.names[5:7] == ["AB", "ABC"]


def test_pengs_merge_heights_increase_and_the_largest_increase_leaves_three_clusters(page):
    height_differences = np.diff(page.peng_tree[:, 2])
    assert height_differences.min() > 0
    assert height_differences.argmax() == len(height_differences) - 2


def test_the_four_linkages_agree_on_separated_groups(page):
    for method in page.methods:
        assert km.cut(km.linkage(page.peng, method), 3).tolist() == [0] * 4 + [1] * 4 + [2] * 4


def test_evenly_spaced_points_merge_at_one_height(page):
    assert page.even_tree[:, 2] == pytest.approx([1, 1, 1])


def test_ward_cost_increases_sum_to_the_total_and_lloyd_lowers_the_cost(page):
    assert page.cost_increases.sum() == pytest.approx(page.line_total)
    assert page.refined_fit.tot_withinss < page.ward_cost - 1


def test_only_single_linkage_crosses_the_bridge(page):
    for method in ("complete", "average", "ward"):
        assert page.bridge_cuts[method][:80].tolist() == [0] * 40 + [1] * 40
    nearest_distances = np.sort(km.euclidean(page.bridge, page.bridge), axis=1)[:, 1]
    assert np.flatnonzero(page.bridge_cuts["single"]).tolist() == [nearest_distances.argmax()]


def test_single_linkage_gives_unbalanced_clusters_on_uniform_points(page):
    sizes = {method: np.bincount(labels) for method, labels in page.scatter_cuts.items()}
    single = sizes.pop("single")
    assert single.max() > len(page.scatter) / 2 > max(size.max() for size in sizes.values())
    assert single.min() < 3 < min(size.min() for size in sizes.values())


def test_average_linkage_lies_between_single_and_complete(page):
    single, average, complete = page.linkage_statistics.values()
    assert (single > average).all()
    assert (average > complete).all()


def test_the_naive_count_is_what_the_definition_measures(page):
    Z = km.linkage(page.peng)
    cuts = (km.cut(Z, k) for k in range(2, len(page.peng) + 1))
    assert page.count_naive_distances(Z) == sum(
        a != b for cut in cuts for a, b in combinations(cut, 2)
    )


def test_ten_times_the_points_take_a_thousand_times_the_naive_work(page):
    assert page.distance_counts[1000][0] / page.distance_counts[100][0] == pytest.approx(
        1000, rel=0.1
    )


def test_a_hundred_thousand_points_are_rejected():
    with pytest.raises(ValueError, match="single"):
        km.linkage(np.arange(100_000))


def test_a_complete_linkage_cut_by_height_bounds_the_diameter(page):
    labels = km.cut(page.Z, height=5)
    assert labels.tolist() == [0, 0, 0, 1, 2]
    assert page.compute_diameter_and_separation(page.line, labels)[0] <= 5
