import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

import kmlearn as km
from tests.support.strategies import point_samples


@given(point_samples())
def test_distances_match_scipy_to_eleven_digits(sample):
    X, rng = sample
    Y = X[rng.integers(len(X), size=len(X) // 2)]
    assert_allclose(km.euclidean(X, Y), cdist(X, Y), rtol=1e-11)
    assert_allclose(km.manhattan(X, Y), cdist(X, Y, "cityblock"), rtol=1e-12)


@pytest.mark.parametrize("n", [4, 600])
def test_correlation_matches_scipy_for_any_row_offset_and_scale(n):
    X, Y = np.random.default_rng(0).integers(-99, 99, size=(2, n, 6))
    assert_allclose(km.correlation(X * 1e-200, Y + 1e12), cdist(X, Y, "correlation"), atol=1e-12)


@pytest.mark.parametrize("distance", [km.euclidean, km.manhattan, km.correlation, km.cosine])
@pytest.mark.parametrize("n", [5, 1600])
def test_distances_among_points_are_symmetric_with_a_zero_diagonal(distance, n):
    X = np.random.default_rng(0).normal(size=(n, 7)) + 1e6
    D = distance(X, X)
    assert_array_equal(D, D.T)
    assert not D.diagonal().any()
    assert not distance(X, X[1:]).diagonal(-1).any()


@pytest.mark.parametrize("unit", [1e-300, 1e-170, 1e170, 1e300])
@pytest.mark.parametrize("n", [5, 100])
def test_results_scale_with_units_whose_squares_do_not_fit_in_a_float(unit, n):
    X, Y = np.random.default_rng(0).normal(size=(2, n, 3))
    assert_allclose(km.euclidean(X * unit, Y * unit), cdist(X, Y) * unit, rtol=1e-11)
    assert_array_equal(km.assign(X * unit, Y * unit), cdist(X, Y).argmin(axis=1))
    assert_allclose(km.zscore(X * unit), km.zscore(X), atol=1e-12)


@pytest.mark.parametrize("n", [4, 600])
def test_cosine_matches_scipy_for_any_row_scale(n):
    X, Y = np.random.default_rng(0).normal(size=(2, n, 6))
    assert_allclose(km.cosine(X * 1e-200, Y * 1e200), cdist(X, Y, "cosine"), atol=1e-12)


def test_parallel_rows_are_at_cosine_distance_zero():
    assert not km.cosine([[1, 2, 7]], np.outer([0.1, 3, 1e9], [1, 2, 7])).any()
