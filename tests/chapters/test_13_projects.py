import numpy as np
import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/13-projects.md")


def test_a_weight_is_a_repeated_point(page):
    assert page.weighted_center == pytest.approx(page.road.repeat(page.loads).mean())


def test_squares_favour_the_mean_and_kilometres_the_bigger_town(page):
    assert page.candidate_sites[np.argmin(page.two_town_costs)] == page.weighted_center
    assert page.candidate_sites[np.argmin(page.two_town_km)] == page.road[page.loads.argmax()]


def test_weights_move_each_warehouse_over_halfway_to_its_city(page):
    cities = page.positions[page.cities]
    before = km.euclidean(cities, page.unweighted.centers).min(axis=1)
    after = km.euclidean(cities, page.weighted.centers).min(axis=1)
    assert (after < before / 2).all()


def test_the_mean_distance_falls_with_weights_and_again_at_the_cities(page):
    assert (
        page.mean_distances["plain"]
        > page.mean_distances["weighted"]
        > page.mean_distances["cities"]
    )


def test_more_colors_lower_the_error(page):
    assert (np.diff(list(page.errors.values())) < 0).all()


def test_the_rare_red_misses_a_palette_of_four_and_is_in_one_of_sixteen(page):
    assert page.red_fraction < 0.1
    assert page.compute_redness(page.palettes[4]).max() < 25
    assert page.compute_redness(page.palettes[16]).max() > 50


def test_a_sample_finds_nearly_as_good_a_palette(page):
    from_sample = km.wcss(page.pixels, page.pixel_labels[8], page.palettes[8])
    assert from_sample < 1.05 * km.kmeans(page.pixels, 8, rng=0).tot_withinss


def test_unscaled_customers_score_higher_at_the_wrong_k(page):
    assert page.best_k == {"Raw features": 2, "Standardised": 3}
    assert max(page.widths["Raw features"]) > max(page.widths["Standardised"])


def test_the_segments_fit_their_names(page):
    corporate, leisure, student = range(3)
    weekday, weekend, age, spend = page.profiles.T
    assert page.shop.names == ("corporate", "leisure", "student")
    assert weekday.argmax() == spend.argmax() == corporate
    assert age.argmax() == leisure
    assert weekend[leisure] > weekday[leisure]
    assert age.argmin() == student
    assert page.correct_count > 0.95 * len(page.segments)
