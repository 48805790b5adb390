import pytest
from sklearn.metrics import adjusted_rand_score, rand_score

from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/14-validation.md")


def test_the_worked_example_matches_scikit_learn(page):
    assert (page.A, page.B, page.T) == (12, 7, 5)
    assert page.ari_by_hand == pytest.approx(adjusted_rand_score(page.species, page.clusters))


def test_only_the_unadjusted_index_is_high_for_random_labels(page):
    assert page.chance_scores["Rand index"] == pytest.approx(
        [rand_score(*pair) for pair in page.random_pairs]
    )
    assert page.chance_scores["Rand index"][-1] > 0.9
    assert max(map(abs, page.chance_scores["adjusted Rand index"])) < 0.03


def test_the_gap_statistic_finds_three_clusters_and_none_in_noise(page):
    assert (page.real_gap.k, page.noise_gap.k) == (3, 1)
    assert page.real_gap.gaps.argmax() == 2
    assert page.real_gap.gaps.max() < 1.7  # the limit of the figure's axis


def test_only_the_true_k_is_fully_stable(page):
    assert [score > 0.97 for score in page.real_stability] == [False, True, False, False, False]
    assert page.noise_stability.max() < 0.9
    assert page.strip_stability > 0.8


def test_the_measures_disagree_on_nested_clusters(page):
    assert page.choices["Highest mean silhouette"] == 2
    assert page.choices["Highest gap"] == 5
    assert page.stable_ks == [2, 5]
