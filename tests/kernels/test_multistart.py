"""The batched short runs give a good start, and never cost `kmeans` a valid result."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import kmlearn as km
from kmlearn.algorithms import lloyd
from kmlearn.kernels.chunked.multistart import choose_multistart_centers
from tests.support.strategies import POINT_KINDS, generate_points


@pytest.mark.parametrize("seed", range(5))
def test_the_start_is_the_weighted_means_of_separated_clusters(seed):
    rng, labels = np.random.default_rng(seed), np.arange(120) % 6
    X, weights = rng.normal(size=(120, 2)) + 50 * labels[:, None], rng.integers(3, size=120) + 0.0
    X[weights == 0] = 1e4  # a row of weight 0 must attract no centre
    actual = np.sort(choose_multistart_centers(X, 6, rng, weights), axis=0)
    assert actual == pytest.approx(lloyd.update(X, labels, X[:6], weights))


@pytest.mark.parametrize("kind", POINT_KINDS)
def test_the_default_is_as_good_as_ten_restarts(kind):
    X = generate_points(kind, 90, 3, np.random.default_rng(0))
    fit = km.kmeans(X, 6, rng=0)
    assert_array_equal(fit.labels, lloyd.assign(X, fit.centers))
    assert fit.tot_withinss <= 1.03 * km.kmeans(X, 6, relocate=False, rng=0).tot_withinss
