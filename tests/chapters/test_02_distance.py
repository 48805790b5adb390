import numpy as np
import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/02-distance.md")


def is_same_partition(labels, truth):
    return km.adjusted_rand(labels, truth) == 1


def test_three_distances_give_three_nearest_neighbors(page):
    assert page.nearest == {"Euclidean": "Ben", "Manhattan": "Cleo", "Correlation": "Dev"}


def test_the_friends_are_as_described(page):
    assert (abs(page.ben - page.ada) == 2).all()
    assert [page.genres[j] for j in np.flatnonzero(page.cleo != page.ada)] == ["jazz"]
    assert (page.dev == 2 * page.ada).all()


def test_euclidean_and_manhattan_both_put_dev_last(page):
    assert page.euclidean.argmax() == page.manhattan.argmax() == 2


def test_the_worked_correlation_matches_kmlearn_and_numpy(page):
    assert page.r_ben == pytest.approx(1 - page.correlation[0])
    assert page.r_ben == pytest.approx(np.corrcoef(page.ada, page.ben)[0, 1])


def test_manhattan_counts_disagreements(page):
    disagreements = np.not_equal(page.ada_answers, page.ben_answers).sum()
    assert km.manhattan([page.ada_answers], [page.ben_answers]) == disagreements


def test_euclidean_clusters_by_total_and_correlation_by_profile(page):
    totals = page.audience.X.sum(axis=1)
    assert is_same_partition(page.labels_by_metric["euclidean"], totals > np.median(totals))
    assert is_same_partition(page.labels_by_metric["correlation"], page.audience.labels)
    assert not is_same_partition(page.labels_by_metric["euclidean"], page.audience.labels)


def test_nearly_constant_rows_can_have_the_maximum_distance(page):
    assert km.correlation(page.nearly_constant, page.nearly_constant)[0, 1] == pytest.approx(2)
