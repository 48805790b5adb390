import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_samples

import kmlearn as km
from tests.support.strategies import point_samples


@given(point_samples())
def test_silhouette_matches_scikit_learn_on_exact_distances(sample):
    X, rng = sample
    labels = np.append(rng.choice([-1, 3, 7], len(X) - 1), 99)  # the last point is alone
    D = cdist(X, X)
    expected = silhouette_samples(D, labels, metric="precomputed")
    assert_allclose(km.silhouette(X, labels), expected, atol=1e-10)
    assert_allclose(km.silhouette(D, labels, metric="precomputed"), expected, atol=1e-10)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "correlation", "cosine"])
def test_silhouette_of_many_points_with_string_labels_matches_scikit_learn(metric):
    rng = np.random.default_rng(0)
    X, labels = rng.normal(size=(1700, 4)), rng.choice(["red", "green", "blue"], 1700)
    expected = silhouette_samples(X, labels, metric=metric)
    assert_allclose(km.silhouette(X, labels, metric=metric), expected, atol=1e-10)


@pytest.mark.parametrize(
    ("ks", "costs", "k"),
    [
        ([2, 4, 8, 16], [100, 50, 20, 10], 8),
        ([1, 2, 3, 4], [10, 9.9, 1, 0], 3),  # 2 is as far from the line, but above it
        ([1, 2, 3, 4], [0.4, 0.3, 0.2, 0.1], 1),
        ([4, 3, 2, 1], [1, 2, 3, 50], 2),
    ],
)
@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
def test_elbow_is_farthest_below_the_chord_in_any_unit(ks, costs, k, unit):
    assert km.elbow(ks, np.array(costs) * unit) == k


VALUES = np.array([0.0, 1, 2, 10, 11, 13])
CODES = np.array([0, 0, 0, 1, 1, 1])


@pytest.mark.parametrize(
    "labels",
    [
        pd.cut(VALUES, 2),
        pd.Series(pd.cut(VALUES, 2)),
        pd.period_range("2020", periods=2, freq="Y")[CODES],
        pd.Series(pd.to_datetime(["2020-01-01", "2021-01-01"], utc=True)[CODES]),
        np.array(["2020", "2021"], dtype="datetime64[Y]")[CODES],
        pd.array(CODES == 1),
        [("a", 1)] * 3 + [("a", 2)] * 3,
        [1, 1, 1.0, "1", "1", "1"],
        ["nan"] * 3 + ["None"] * 3,
        [2**60 + 1] * 3 + [2**60 + 2] * 3,
    ],
)
def test_labels_of_any_hashable_type_are_accepted(labels):
    assert_allclose(km.silhouette(VALUES, labels), km.silhouette(VALUES, CODES))


@pytest.mark.parametrize(
    "labels",
    [
        ["a", "a", np.nan, "b", "b", "b"],
        ("a", "a", pd.NA, "b", "b", "b"),
        pd.Series(["a", "a", None, "b", "b", "b"]),
        pd.Categorical(["a", "a", None, "b", "b", "b"]),
        pd.cut([0, 0, 99, 2, 2, 2], [-1, 1, 3]),
        pd.PeriodIndex(["2020", "2020", None, "2021", "2021", "2021"], freq="Y"),
        np.array(["2020", "2020", "NaT", "2021", "2021", "2021"], dtype="datetime64[Y]"),
        np.array([0, 0, np.nan, 1, 1, 1]),
        np.ma.masked_equal([0, 0, 9, 1, 1, 1], 9),
    ],
)
def test_a_missing_label_of_any_type_is_rejected(labels):
    with pytest.raises(ValueError, match="missing value in row 2"):
        km.silhouette(VALUES, labels)
