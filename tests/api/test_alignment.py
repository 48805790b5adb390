"""Labelled arguments are matched by label in every function, or rejected with the mismatch."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

import kmlearn as km

VALUES = np.random.default_rng(0).random((12, 3)) * [50, 9000, 4]
DATA_FRAME = pd.DataFrame(VALUES, columns=["age", "income", "visits"])
CENTERS = DATA_FRAME.iloc[:3]
LABELS = pd.Series(np.arange(12) % 3, name="cluster")
WEIGHTS = pd.Series(np.arange(12.0) ** 2 + 1, name="demand")
SORTED_DATA_FRAME = DATA_FRAME.sort_values("age")

CALLS_WITH_POINTS = {
    "assign": km.assign,
    "euclidean": km.euclidean,
    "manhattan": km.manhattan,
    "correlation": km.correlation,
    "cosine": km.cosine,
    "update": lambda X, Y: km.update(X, [0] * 12, Y),
    "wcss": lambda X, Y: km.wcss(X, LABELS, Y),
    "lloyd": lambda X, Y: km.lloyd(X, Y).centers,
    "lloyd_steps": lambda X, Y: next(km.lloyd_steps(X, Y)).centers,
    "restarts": lambda X, Y: km.restarts(X, [Y]).centers,
    "relocate_steps": lambda X, Y: next(km.relocate_steps(X, Y)).centers,
    "kmedians": lambda X, Y: km.kmedians(X, Y).centers,
    "kmedians_steps": lambda X, Y: next(km.kmedians_steps(X, Y)).centers,
    "cluster_distance": lambda X, Y: km.cluster_distance(X, Y, "average"),
    "warehouses": lambda X, Y: km.warehouses(X, WEIGHTS, Y).centers,
    "label_new_rows": lambda X, Y: km.label_new_rows(X, np.eye(3), Y),
    "kmeans.predict": lambda X, Y: km.kmeans(X, 3, rng=0).predict(Y),
    "kmedians.predict": lambda X, Y: km.kmedians(X, 3, rng=0).predict(Y),
}
CALLS_WITH_SERIES = {
    "update": (LABELS, lambda X, labels: km.update(X, labels, CENTERS)),
    "wcss": (LABELS, lambda X, labels: km.wcss(X, labels, CENTERS)),
    "silhouette": (LABELS, km.silhouette),
    "lloyd": (WEIGHTS, lambda X, weights: km.lloyd(X, CENTERS, weights=weights).centers),
    "lloyd_steps": (WEIGHTS, lambda X, w: next(km.lloyd_steps(X, CENTERS, weights=w)).cost),
    "kmeans": (WEIGHTS, lambda X, weights: km.kmeans(X, 3, weights=weights, rng=0).centers),
    "warehouses": (WEIGHTS, lambda X, demand: km.warehouses(X, demand, CENTERS).centers),
}


@pytest.mark.parametrize("name", CALLS_WITH_POINTS)
def test_columns_are_matched_by_label(name):
    call, reordered = CALLS_WITH_POINTS[name], CENTERS[["income", "visits", "age"]]
    expected = call(VALUES, VALUES[:3])
    assert_allclose(call(DATA_FRAME, reordered), expected)
    assert_allclose(call(DATA_FRAME, [row for _, row in reordered.iterrows()]), expected)
    assert_allclose(call(DATA_FRAME, pd.DataFrame(VALUES[:3])), expected)


@pytest.mark.parametrize("name", CALLS_WITH_POINTS)
def test_different_columns_are_rejected_by_name(name):
    with pytest.raises(ValueError, match=r"'age', 'salary', 'visits', but .* 'age', 'income'"):
        CALLS_WITH_POINTS[name](DATA_FRAME, CENTERS.rename(columns={"income": "salary"}))


@pytest.mark.parametrize("name", CALLS_WITH_SERIES)
def test_rows_are_matched_by_label(name):
    series, call = CALLS_WITH_SERIES[name]
    expected = call(SORTED_DATA_FRAME.to_numpy(), series[SORTED_DATA_FRAME.index].to_numpy())
    assert_allclose(call(SORTED_DATA_FRAME, series), expected)


@pytest.mark.parametrize("name", CALLS_WITH_SERIES)
def test_a_different_or_ambiguous_index_is_rejected(name):
    series, call = CALLS_WITH_SERIES[name]
    for mismatched in [series.set_axis(range(1, 13)), pd.Series(series.to_numpy())]:
        with pytest.raises(ValueError, match=r"index of .* does not match that of X"):
            call(SORTED_DATA_FRAME, mismatched)


def test_columns_of_a_precomputed_matrix_are_matched_to_its_rows():
    names = list("abcdefghijkl")
    D = pd.DataFrame(cdist(VALUES, VALUES), index=names, columns=names)
    assert_allclose(km.linkage(D[names[::-1]], metric="precomputed"), km.linkage(VALUES))
    labels = LABELS.set_axis(names)[::-1]
    assert_allclose(km.silhouette(D, labels, metric="precomputed"), km.silhouette(VALUES, LABELS))
