"""Results label new rows, and can be used as the course's exercises describe them."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.preprocessing import StandardScaler

import kmlearn as km

POINTS, NEW_POINTS = np.random.default_rng(0).normal(size=(2, 80, 3))
CENTERS = POINTS[:4]


@pytest.mark.parametrize(("fit", "metric"), [(km.kmeans, "euclidean"), (km.kmedians, "cityblock")])
def test_predict_gives_the_nearest_center_also_after_pickling(fit, metric):
    result = pickle.loads(pickle.dumps(fit(POINTS, 4, rng=0)))
    assert_array_equal(result.predict(POINTS), result.labels)
    expected = cdist(NEW_POINTS, result.centers, metric).argmin(axis=1)
    assert_array_equal(result.predict(NEW_POINTS), expected)


@pytest.mark.parametrize(
    "fit",
    [
        lambda: km.kmeans(POINTS, 4),
        lambda: km.restarts(X=POINTS, starts=CENTERS[None]),
        lambda: km.kmedians(X=POINTS, centers=CENTERS),
        lambda: km.warehouses(X=POINTS, demand=np.ones(80), centers=CENTERS),
    ],
)
def test_result_unpacks_and_indexes_as_labels_and_centers(fit):
    labels, centers = result = fit()
    assert labels is result.labels is result[0]
    assert centers is result.centers is result[-1]


def test_lloyd_result_iterates_as_the_exercises_generator():
    expected = [([0, 1, 1], [0, 6]), ([0, 0, 1], [1, 10])]
    result = km.lloyd([0, 2, 10], [0, 3])
    assert [(labels.tolist(), centers.ravel().tolist()) for labels, centers in result] == expected
    assert [next(result)[0].tolist() for _ in range(2)] == [[0, 1, 1], [0, 0, 1]]
    assert next(result, None) is None
    assert result.labels.tolist() == [0, 0, 1]


def test_a_large_lloyd_result_refers_to_lloyd_steps():
    result = km.lloyd(np.arange(10_001), [0], backend="reference")
    with pytest.raises(ValueError, match="lloyd_steps"):
        list(result)


def test_agglomerate_accepts_points_that_resemble_a_distance_matrix():
    X = np.array([[0, 1, 5], [1, 0, 4], [5, 4, 0]])
    assert next(km.agglomerate(X, "single")) == ([0], [1], pytest.approx(3**0.5))


def test_label_new_rows_scales_by_the_training_statistics():
    X, X_new = POINTS * [1, 100, 0] + 7, NEW_POINTS * [1, 100, 5] + 8
    scaled = StandardScaler().fit(X).transform(X_new) * np.sqrt(79 / 80) * [1, 1, 0]
    assert_allclose(km.label_new_rows(X, CENTERS, X_new), cdist(scaled, CENTERS).argmin(axis=1))
