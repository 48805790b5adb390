"""Both fast backends give the textbook's distances and silhouette widths."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

from kmlearn.algorithms.distances import cosine, normalize_rows
from kmlearn.algorithms.silhouette import silhouette
from kmlearn.api.metrics import BASE_METRICS
from kmlearn.kernels.selection import load_operations
from tests.support.strategies import POINT_KINDS, generate_points, point_samples

for_each_backend = pytest.mark.parametrize("backend", ["chunked", "compiled"])
for_each_metric = pytest.mark.parametrize("metric", BASE_METRICS)


@for_each_backend
@for_each_metric
@given(point_samples(sizes=(5, 61, 301), widths=(1, 4, 7, 23)))
def test_distances_between_two_sets_are_the_textbook_ones(backend, metric, sample):
    X, rng = sample
    Y = X[rng.integers(len(X), size=rng.integers(1, 20))]
    for left, right in [(X, Y), (Y, X)]:
        actual = load_operations(backend).compute_distances(left, right, metric)
        assert_allclose(actual, BASE_METRICS[metric](left, right), rtol=1e-10)


@for_each_backend
@for_each_metric
@pytest.mark.parametrize("feature_count", [3, 23, 110])
def test_distances_within_a_set_are_exactly_symmetric(backend, metric, feature_count):
    X = generate_points("duplicates", 611, feature_count, np.random.default_rng(0))
    D = load_operations(backend).compute_distances(X, X, metric)
    assert_array_equal(D, D.T)
    assert_allclose(D[::20], BASE_METRICS[metric](X[::20], X), rtol=1e-10)


@for_each_backend
@for_each_metric
@pytest.mark.parametrize("kind", POINT_KINDS)
def test_silhouette_widths_are_the_textbook_ones(backend, metric, kind):
    rng = np.random.default_rng(0)
    X, labels = generate_points(kind, 480, 3, rng), np.append(rng.integers(4, size=479), 4)
    actual = load_operations(backend).compute_silhouette(X, labels, metric)
    assert_allclose(actual, silhouette(BASE_METRICS[metric](X, X), labels), atol=1e-10)


@for_each_backend
def test_angular_distances_are_the_cosine_distances_without_rounding_noise(backend):
    X = np.random.default_rng(0).normal(size=(100, 5))
    X = np.vstack([X, 3 * X, -7 * X])
    D = load_operations(backend).compute_distances(normalize_rows(X), normalize_rows(X), "angular")
    assert_allclose(D, cosine(X, X), atol=1e-14)
    assert_array_equal(D.diagonal(100)[:100], 0)
    assert D.max() <= 2
