from itertools import combinations

import numpy as np
import pytest

import kmlearn as km
from kmlearn import datasets
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/09-outliers.md")


def get_sorted_sizes(labels):
    return sorted(np.bincount(labels))


def test_mean_median_and_medoid_differ(page):
    assert page.letters[page.medoid] == "S"
    assert page.mean[0] > page.five_points[:-1, 0].max()
    assert page.median.tolist() not in [*page.five_points.tolist(), page.mean.tolist()]


def test_only_the_mean_follows_the_outlier(page):
    assert (page.far_mean > 50 * page.mean).all()
    assert page.far_median.tolist() == page.median.tolist()
    assert page.far_medoid == page.medoid


def test_kmeans_gives_the_outliers_a_cluster_and_kmedians_does_not(page):
    assert get_sorted_sizes(page.kmeans_fit.labels) == [2, 30, 60]
    assert get_sorted_sizes(page.kmedians_fit.labels[:-2]) == [30, 30, 30]


def test_one_swap_replaces_the_first_medoid_and_is_optimal(page):
    assert [step.phase for step in page.house_steps] == ["build", "build", "swap"]
    assert page.medoid_positions[0][0] not in page.medoid_positions[2]
    assert page.medoid_positions[2][0] not in page.medoid_positions[1]
    costs = [
        abs(page.houses[:, None] - medoids).min(axis=1).sum()
        for medoids in combinations(page.houses, 2)
    ]
    assert page.house_steps[-1].cost == pytest.approx(min(costs))


def test_the_player_swaps_its_first_medoid_away(page):
    assert page.swap_count > 1
    assert page.pam_steps[0].medoids[0] not in page.pam_steps[-1].medoids


def test_a_swap_improves_a_fixed_point_of_the_alternating_method(page):
    assert page.updated_medoids == page.initial_medoids.tolist()
    assert page.swap_steps[1].cost < page.initial_cost


def test_with_z_scores_only_k_means_isolates_the_spike_as_in_r(page):
    means, medoids = page.kmeans_fits["z-scores"], page.medoid_fits["z-scores"]
    assert page.is_outlier_singleton(means.labels)
    assert get_sorted_sizes(means.labels) == [1, 49, 100]
    assert get_sorted_sizes(medoids.labels) == [47, 49, 54]
    assert set(page.iris.labels[medoids.labels == medoids.labels[0]]) == {0}


def test_the_tabulated_costs_match_r(page):
    assert page.squares["alone"].sum() == pytest.approx(149.97242, abs=1e-3)
    assert page.distances["joins"].sum() == pytest.approx(116.88388, abs=1e-3)
    assert (page.difference**2).sum() == pytest.approx(page.squares["joins"][0])


def test_each_cost_prefers_its_own_clustering(page):
    assert page.squares["alone"].sum() < page.squares["joins"].sum()
    assert page.distances["joins"].sum() < page.distances["alone"].sum()


def test_with_min_max_neither_method_isolates_the_spike(page):
    for fits in (page.kmeans_fits, page.medoid_fits):
        assert min(get_sorted_sizes(fits["min–max"].labels)) > 40
    assert page.minmax_squares["joins"].sum() < page.minmax_squares["alone"].sum()
    assert page.minmax_scaled[1:, 0].max() < 0.05


def test_medoids_isolate_the_spike_in_one_species_and_in_centimetres(page):
    assert set(page.iris.labels[:50]) == {0}
    assert page.is_outlier_singleton(page.setosa_fit.labels)
    assert page.is_outlier_singleton(page.unscaled_fit.labels)


def test_correlation_recovers_the_cafe_types_and_euclidean_groups_by_size(page):
    true_labels, customers = datasets.cafes().labels, page.cafes.sum(axis=1)
    assert len(set(zip(page.correlation_fit.labels, true_labels, strict=True))) == 3
    in_largest_cluster = (
        page.euclidean_fit.labels == np.bincount(page.euclidean_fit.labels).argmax()
    )
    assert set(true_labels[in_largest_cluster]) == {0, 1, 2}
    assert customers[in_largest_cluster].max() < customers[~in_largest_cluster].min()


def test_the_kmedians_cost_is_the_minimum_over_ten_initializations(page):
    X = page.outlier_data.X
    costs = [km.kmedians(X, km.random_points(X, 3, seed)).cost for seed in range(10)]
    assert page.kmedians_fit.cost == pytest.approx(min(costs))
