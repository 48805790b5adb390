import numpy as np
import pytest

import kmlearn as km
from tests.support.pages import get_page_values


@pytest.fixture(scope="module")
def page():
    return get_page_values("chapters/15-mixtures.md")


def test_the_new_customer_has_responsibility_in_two_components(page):
    assert 0.05 < page.newcomer_probabilities[page.corporate] < 0.95
    assert page.newcomer_probabilities[page.leisure] < 0.005


def test_the_worked_e_step_is_the_librarys(page):
    assert page.densities / page.densities.sum(axis=1, keepdims=True) == pytest.approx(page.R)
    assert page.log_likelihoods[1] > page.log_likelihoods[0]


def test_em_separates_the_crossing_groups_without_lowering_the_likelihood(page):
    labels = page.em_steps[-1].responsibilities.argmax(axis=1)
    assert km.adjusted_rand(labels, page.crossing.labels) > 0.7
    assert km.adjusted_rand(page.kmeans_labels, page.crossing.labels) < 0.5
    assert np.diff(page.history).min() > 0
    assert 6 < len(page.history) < 30


def test_a_small_variance_gives_the_assignment_of_kmeans(page):
    assert 1 - page.limit[0.25] == pytest.approx(km.assign(page.line, [2, 7]), abs=1e-9)


def test_the_mixture_solves_what_kmeans_cannot(page):
    assert all(hard < 0.5 and soft > 0.95 for hard, soft in page.agreement.values())


def test_the_collapsed_fit_has_the_higher_likelihood(page):
    assert page.collapsed.log_likelihood > page.sensible.log_likelihood
    assert page.collapsed.weights.min() == pytest.approx(1 / 81)


def test_bic_finds_the_three_customer_segments(page):
    assert page.best_k == 3
    assert page.shop_agreement > 0.95
