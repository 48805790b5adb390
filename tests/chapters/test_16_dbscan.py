import numpy as np
import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/16-dbscan.md")


def test_the_worked_example_and_its_prediction(page):
    assert page.kinds[2:5].tolist() == ["core", "border", "noise"]
    extended = km.dbscan([*page.line, 6], 2, 3)
    assert extended.is_core[[3, 4, -1]].tolist() == [True, False, True]
    assert extended.labels[:5].tolist() == [0] * 5


def test_dbscan_solves_rings_and_moons(page):
    assert page.scores["rings", "DBSCAN"] == page.scores["moons", "DBSCAN"] == 1
    assert max(page.scores["rings", "k-means"], page.scores["moons", "k-means"]) < 0.3


def test_min_samples_of_one_is_single_linkage(page):
    assert km.adjusted_rand(page.by_density, page.by_linkage) == 1


def test_a_higher_min_samples_breaks_the_bridge(page):
    assert np.bincount(page.bridge_fits[1].labels).max() > 85
    assert page.bridge_fits[6].labels.max() == 1


def test_eps_controls_the_number_of_clusters(page):
    fragmented, *others = (fit.labels.max() + 1 for fit in page.sweep.values())
    assert fragmented > 5
    assert others == [2, 1]


def test_no_eps_suits_unequal_densities(page):
    for eps in np.arange(0.1, 3, 0.1):
        labels = km.dbscan(page.uneven.X, eps).labels
        assert labels[0] == labels[50] or (labels[100:] == -1).mean() > 0.1


def test_dbscan_fails_before_kmeans_in_many_dimensions(page):
    assert page.dimension_scores[2][1] > 0.95
    ratio, dbscan_score, kmeans_score = page.dimension_scores[200]
    assert ratio < 1.1
    assert dbscan_score < 0.3 < 0.9 < kmeans_score
