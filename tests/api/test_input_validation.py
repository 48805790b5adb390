"""Each kind of unusual or invalid input, through every public function that it can reach."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_array_equal

import kmlearn as km

POINTS = np.array([[0, 10, 3], [30, 40, 0], [31, 44, 2], [120, 90, 7], [125, 99, 1], [1, 9, 5]])
LABELS, CENTERS = [0, 0, 0, 1, 1, 0], POINTS[[0, 3]]
D = km.euclidean([0, 1, 5], [0, 1, 5])

CALLS_WITH_K = {
    "kmeans": lambda X, k=2: km.kmeans(X, k, rng=0).centers,
    "kmeanspp": lambda X, k=2: km.kmeanspp(X, k, rng=0),
    "kmeanspp_steps": lambda X, k=2: km.kmeanspp_steps(X, k, rng=0),
    "random_points": lambda X, k=2: km.random_points(X, k, rng=0),
    "kmedians_with_k": lambda X, k=2: km.kmedians(X, k=k, rng=0).centers,
    "kmedoids": lambda X, k=2: km.kmedoids(X, k).cost,
    "kmedoids_steps": lambda X, k=2: km.kmedoids_steps(X, k),
}
CALLS_WITH_CENTERS = {
    "lloyd": lambda X, centers=CENTERS: km.lloyd(X, centers).centers,
    "lloyd_steps": lambda X, centers=CENTERS: km.lloyd_steps(X, centers),
    "restarts": lambda X, centers=CENTERS: km.restarts(X, [centers]).centers,
    "relocate_steps": lambda X, centers=CENTERS: km.relocate_steps(X, centers, rng=0),
    "warehouses": lambda X, centers=CENTERS: km.warehouses(X, None, centers).centers,
    "kmedians": lambda X, centers=CENTERS: km.kmedians(X, centers).centers,
    "kmedians_steps": lambda X, centers=CENTERS: km.kmedians_steps(X, centers),
}
CALLS = {
    **CALLS_WITH_K,
    **CALLS_WITH_CENTERS,
    "euclidean": lambda X: km.euclidean(X, X),
    "manhattan": lambda X: km.manhattan(POINTS, X),
    "correlation": lambda X: km.correlation(X, POINTS),
    "cosine": lambda X: km.cosine(X, POINTS),
    "predict": lambda X: km.lloyd(POINTS, CENTERS).predict(X),
    "label_new_rows": lambda X: km.label_new_rows(POINTS, np.eye(3), X),
    "agglomerate_steps": km.agglomerate,
    "zscore": km.zscore,
    "minmax": km.minmax,
    "centroid": km.centroid,
    "assign": lambda X: km.assign(X, CENTERS),
    "update": lambda X: km.update(X, LABELS, CENTERS),
    "wcss": lambda X: km.wcss(X, LABELS, CENTERS),
    "random_partition": lambda X: km.random_partition(X, 2, rng=0),
    "linkage": km.linkage,
    "linkage_steps": lambda X: km.linkage_steps(X, "single"),
    "cluster_distance": lambda X: km.cluster_distance(X, CENTERS, "average"),
    "silhouette": lambda X: km.silhouette(X, LABELS),
}


def call_function(name, X):
    result = CALLS[name](X)
    return repr(list(result)) if name.endswith("_steps") else result


def corrupt_cell(value, dtype=float):
    X = POINTS.astype(dtype)
    X[4, 1] = value
    return X


@pytest.mark.parametrize("name", CALLS)
def test_result_is_independent_of_container_and_dtype(name):
    dtypes = [np.uint8, np.int8, np.uint64, np.float16, np.float32, np.longdouble, object]
    mixed = pd.DataFrame(POINTS, index=list("abcdef")).astype({0: "Int64", 1: "float32"})
    variants = [
        *(POINTS.astype(t) for t in dtypes),
        POINTS.tolist(),
        np.asfortranarray(POINTS),
        mixed,
    ]
    for variant in variants:
        assert_array_equal(call_function(name, variant), call_function(name, POINTS.astype(float)))


@pytest.mark.parametrize("name", CALLS)
def test_neither_the_input_nor_the_global_random_state_changes(name):
    X, state = POINTS.astype(float), repr(np.random.get_state())  # noqa: NPY002
    result = call_function(name, X)
    assert_array_equal(X, POINTS)
    assert X.flags.writeable and not np.shares_memory(X, result)
    assert repr(np.random.get_state()) == state  # noqa: NPY002


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (corrupt_cell(np.nan), r"NaN\) in row 4, column 1"),
        (corrupt_cell(-np.inf), "infinite .* row 4, column 1"),
        (corrupt_cell(None, object).tolist(), "missing .* row 4, column 1"),
        (corrupt_cell("7", object).tolist(), "text in row 4, column 1"),
        (np.where(POINTS == 99, "?", POINTS.astype(str)), r"text in row 4, column 1: '\?'"),
        (np.ma.masked_equal(POINTS, 99), "missing .* row 4, column 1"),
        (pd.DataFrame(POINTS).assign(town="Ely"), r"text in row 0, column 3 \('town'\)"),
        (pd.DataFrame(corrupt_cell(np.nan)).astype("Int64"), "missing .* row 4, column 1"),
        (pd.DataFrame(POINTS).assign(day=pd.Timestamp(0)), r"not a real number .* \('day'\)"),
        (np.empty((0, 3)), "no rows"),
        ([[1, 2, 3], [4]], "same length"),
        (np.zeros((2, 2, 2)), "shape"),
        (POINTS + 1j, "real numbers"),
        (POINTS + 2**60, "offset"),
        ([[2**60 + row, 0.5, row] for row in range(1, 7)], "column 0 .* offset"),
        ([[2**70 + row, 1, row] for row in range(1, 7)], "column 0 .* offset"),
        (pd.DataFrame(POINTS / 2).assign(id=2**60 + np.arange(6)), "column 3 .* offset"),
        (pd.DataFrame(POINTS / 2).assign(id=pd.array(2**60 + np.arange(6))), "column 3 .* offset"),
        (np.array([[0, 1, 2], [2**60 + 1, 1, 2], [2**60 + 2, 1, 2]]), "column 0 .* offset"),
        ([[10**400, 1, 2]], "range of float64"),
        (scipy.sparse.csr_array(POINTS), "sparse"),
        (None, "array or a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_points_are_rejected_eagerly_with_their_location(X, message):
    for call in CALLS.values():
        with pytest.raises((ValueError, TypeError), match=message):
            call(X)


@pytest.mark.parametrize("name", CALLS_WITH_K)
@pytest.mark.parametrize("k", [0, -1, 2.5, True, "2", None, np.nan, np.inf])
def test_invalid_k_is_rejected(name, k):
    with pytest.raises((ValueError, TypeError), match=r"k must be a whole number|centers or k"):
        CALLS_WITH_K[name](POINTS, k)


@pytest.mark.parametrize("X", [[2, 2, 7, 7], [0.0, -0.0, 1] * 300])
def test_more_clusters_than_distinct_points_are_rejected(X):
    for calls, argument in [(CALLS_WITH_K, 3), (CALLS_WITH_CENTERS, [1, 2, 3])]:
        for call in calls.values():
            with pytest.raises(ValueError, match=r"3 clusters asked for.* 2 distinct points"):
                call(X, argument)


def test_distances_are_exact_at_a_large_offset_and_in_uint8():
    assert km.euclidean([[1e9]], [[1e9 + 1]]) == 1
    assert km.euclidean(np.uint8([[0, 0]]), np.uint8([[30, 40]])) == 50


def test_distance_matrix_requires_precomputed_metric():
    assert_array_equal(km.linkage(D, "single", metric="precomputed")[:, 2], [1, 4])
    for call in [
        km.linkage,
        CALLS_WITH_K["kmedoids"],
        CALLS_WITH_K["kmeans"],
        lambda X: km.silhouette(X, [0, 0, 1]),
    ]:
        with pytest.raises(ValueError, match='metric="precomputed"'):
            call(D)


@pytest.mark.parametrize("call", [km.linkage, km.linkage_steps, CALLS_WITH_K["kmedoids"]])
def test_oversized_matrix_is_rejected_before_allocation(call):
    X = np.zeros((20_001, 2))
    tracemalloc.start()
    with pytest.raises(ValueError, match=r"20,001 points .*3\.2 GB.* instead"):
        call(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1e6


CONSTANT_ROW = [[1, 2, 4], [4, 4, 4], [3, 1, 2], [0, 5, 1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: km.correlation(POINTS, CONSTANT_ROW), "row 1 of Y is constant"),
        (lambda: km.correlation([[0.1] * 3], POINTS), "row 0 of X is constant"),
        (lambda: km.kmedoids(CONSTANT_ROW, 2, metric="correlation"), "row 1 of X"),
        (lambda: km.linkage_steps(CONSTANT_ROW, "single", metric="correlation"), "row 1 of X"),
        (lambda: km.silhouette(CONSTANT_ROW, [1, 0, 1, 1], metric="correlation"), "row 1 of X"),
        (lambda: km.kmedoids([[1, 2, 4], [3, 6, 12]], 2, metric="correlation"), "1 distinct"),
        (lambda: km.correlation([[0.1 + 0.2, 0.3, 0.3]], POINTS), "row 0 of X is constant"),
        (lambda: km.cosine(POINTS, [[1, 1, 1], [0, 0, 0]]), "row 1 of Y is all zeros"),
        (lambda: km.linkage([[1, 1], [0, 0]], metric="cosine"), "row 1 of X is all zeros"),
        (lambda: km.lloyd(POINTS, CENTERS).predict([1, 2, 3]), "fitted data has 3 columns"),
        (lambda: km.lloyd(POINTS, CENTERS, tol=-1), "tol must be"),
        (lambda: km.lloyd_steps(POINTS, CENTERS, backend="numba"), "backend must be one of"),
        (lambda: km.kmedians(POINTS, 2.5), "k must be a whole number"),
        (lambda: km.kmedians(POINTS, CENTERS, k=2), "not both"),
        (lambda: km.cut(km.linkage(POINTS)), "either k or height"),
        (lambda: km.cut(km.linkage(POINTS), height=np.nan), "height must be"),
        (lambda: km.cut([[0, 1, 3, 2], [2, 3, 1, 3]], height=2), "not in increasing order"),
        (lambda: km.quantize(POINTS, 2), "uint8 array of shape"),
        (lambda: km.assign(POINTS, [1, 2, 3]), r"centers has 1.*\[\[x, y"),
        (lambda: km.update(POINTS, [0, 0, 0, 1, 1, 2], CENTERS), r"labels\[5\] is 2"),
        (lambda: km.wcss(POINTS, [0, 1], CENTERS), "labels has 2 values"),
        (lambda: km.lloyd(POINTS, CENTERS, weights=[1, 1, -1, 1, 1, 1]), "negative.* row 2"),
        (lambda: km.lloyd(POINTS, CENTERS, weights=[0] * 6), "all zero"),
        (lambda: km.lloyd(POINTS, CENTERS, max_iter=0), "max_iter"),
        (lambda: km.kmeans(POINTS, 2, weights=[1, 0, 0, 0, 0, 0]), "1 distinct"),
        (lambda: km.kmeans(POINTS * 1e200, 2), "change the units"),
        (lambda: km.kmeans(POINTS, 2, init="kmeans++"), "init must be one of"),
        (lambda: km.kmeans(POINTS, 2, n_init=0), "n_init"),
        (lambda: km.kmeans(POINTS, 2, rng="seed"), "rng must be"),
        (lambda: km.restarts(POINTS, []), "starts is empty"),
        (lambda: km.kmedoids(POINTS, 2, init=[1, 1]), "row 1 more than once"),
        (lambda: km.kmedoids(POINTS, 2, metric="chebyshev"), "metric must be one of"),
        (lambda: km.kmedoids(POINTS, 2, metric="precomputed"), "not square"),
        (lambda: km.linkage(np.triu(D), metric="precomputed"), "not symmetric"),
        (lambda: km.linkage(D + 1, metric="precomputed"), "diagonal"),
        (lambda: km.linkage(-D, metric="precomputed"), "negative"),
        (lambda: km.linkage(POINTS, "ward", metric="manhattan"), "needs Euclidean"),
        (lambda: km.cut(km.linkage(POINTS), 7), "only 6 points"),
        (lambda: km.cut([[0, 5, 1, 2]], 1), "row 0 of Z"),
        (lambda: km.cut([[0, 1, 1, 2], [0, 2, 1, 2]], 1), "cluster 0 twice"),
        (lambda: km.silhouette(POINTS, [0] * 6), "only one cluster"),
        (lambda: km.silhouette(POINTS, ["a", None, "b", "a", "a", "b"]), "missing value in row 1"),
        (lambda: km.silhouette(POINTS, km.kmeans(POINTS, 2)), r"pass its \.labels"),
        (lambda: km.elbow([1, 3, 2], [3, 2, 1]), "in order"),
        (lambda: km.zscore(POINTS, ddof=6), "ddof"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_arguments_are_rejected_with_the_cause(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: km.lloyd(POINTS, CENTERS, progress=True), "Lloyd step"),
        (lambda: km.kmeans(POINTS, 2, progress=True), "Relocation step"),
        (lambda: km.kmedoids(POINTS, 2, progress=True), "k-medoids step"),
        (lambda: km.linkage(POINTS, "single", progress=True), "5 of 5"),
        (lambda: km.linkage(POINTS, progress=True), "5 of 5"),
    ],
)
def test_progress_goes_to_standard_error(call, line, capsys):
    call()
    stdout, stderr = capsys.readouterr()
    assert line in stderr and not stdout


def test_large_integers_are_accepted_where_rounding_is_negligible():
    nanoseconds = 1_700_000_000_000_000_001 + 86_400 * 10**9 * np.arange(3)
    data_frame = pd.DataFrame({"time": nanoseconds, "value": [0.5, 1.5, 2.5]})
    assert km.minmax(data_frame) == pytest.approx(np.array([[0, 0], [0.5, 0.5], [1, 1]]))
    assert km.euclidean([[2**60, 0.5]], [[2**60 + 1024, 0.5]]) == 1024
