"""Test that `kmlearn.algorithms` is short, correct on its own, and used by public functions."""

import ast
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_samples

import kmlearn as km
from kmlearn import algorithms
from kmlearn.algorithms import distances, kmedoids, linkage, lloyd
from kmlearn.algorithms.silhouette import silhouette

DIRECTORY = Path(algorithms.__file__).parent
MODULES = {path.name: ast.parse(path.read_bytes()) for path in DIRECTORY.glob("*.py")}
DEFINITIONS = [
    node
    for module in MODULES.values()
    for node in module.body
    if isinstance(node, ast.FunctionDef | ast.ClassDef)
]
POINTS = np.random.default_rng(0).normal(size=(150, 4))
LABELS = np.arange(150) % 10
D = cdist(POINTS, POINTS)


def test_function_bodies_are_under_30_lines():
    lengths = {node.name: node.end_lineno - node.body[0].end_lineno for node in DEFINITIONS}
    assert {name: length for name, length in lengths.items() if length >= 30} == {}


def test_names_are_unique_so_that_listings_can_be_concatenated():
    assert Counter(node.name for node in DEFINITIONS).most_common(1)[0][1] == 1


def test_only_numpy_and_other_textbook_modules_are_imported():
    imported = {
        node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
        for module in MODULES.values()
        for node in ast.walk(module)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    allowed = ("numpy", "kmlearn.algorithms", "kmlearn.core.types", "kmlearn.core.iteration")
    external = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert {name for name in external if not name.startswith(allowed)} == set()


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: km.centroid(POINTS), "centroid"),
        (lambda: km.euclidean(POINTS[:50], POINTS[:10]), "euclidean"),
        (lambda: km.manhattan(POINTS[:50], POINTS[:10]), "manhattan"),
        (lambda: km.cosine(POINTS[:50], POINTS[:10]), "cosine"),
        (lambda: km.correlation(POINTS[:50], POINTS[:10]), "correlation"),
        (lambda: km.zscore(POINTS), "zscore"),
        (lambda: km.minmax(POINTS), "minmax"),
        (lambda: km.assign(POINTS, POINTS[:10]), "assign"),
        (lambda: km.wcss(POINTS, LABELS, POINTS[:10]), "wcss"),
        (lambda: km.lloyd(POINTS, POINTS[:10]), "iterate_lloyd assign update"),
        (lambda: km.kmeans(POINTS, 10, n_init=1), "restarts iterate_kmeanspp choose_candidate"),
        (lambda: km.kmedians(POINTS, POINTS[:10]), "iterate_kmedians assign_manhattan"),
        (lambda: km.kmedoids(POINTS, 3), "iterate_pam find_best_addition find_best_swap"),
        (lambda: km.linkage(POINTS, "ward"), "iterate_linkage find_closest_pair update_ward"),
        (lambda: km.silhouette(POINTS, LABELS), "silhouette"),
        (lambda: km.elbow([1, 2, 3], [9, 2, 1]), "elbow"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_public_functions_run_the_textbook_on_course_sized_data(call, expected):
    entered = set()

    def record_call(frame, event, argument):
        if frame.f_code.co_filename.startswith(str(DIRECTORY)):
            entered.add(frame.f_code.co_name)

    sys.setprofile(record_call)
    try:
        call()
    finally:
        sys.setprofile(None)
    assert entered >= set(expected.split())


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "correlation"])
def test_distances_match_scipy(metric):
    expected = cdist(POINTS, POINTS[:9], metric)
    assert_allclose(getattr(distances, metric)(POINTS, POINTS[:9]), expected, atol=1e-14)


def test_lloyd_matches_scikit_learn_and_leaves_its_arguments_writeable():
    centers = POINTS[:5].copy()
    actual = lloyd.run_lloyd(POINTS, centers)
    assert_array_equal(actual.labels, KMeans(5, init=centers, tol=0).fit(POINTS).labels_)
    assert centers.flags.writeable and (centers == POINTS[:5]).all()


def test_find_best_swap_matches_brute_force():
    medoids = np.array([7, 3, 90])
    costs = {
        (index, row): D[[*np.delete(medoids, index), row]].min(axis=0).sum()
        for index in range(3)
        for row in range(len(D))
    }
    assert kmedoids.find_best_swap(D, medoids) == min(costs, key=costs.get)


@pytest.mark.parametrize("method", linkage.UPDATE_RULES)
def test_linkage_matches_scipy(method):
    assert_allclose(list(linkage.iterate_linkage(D, method)), hierarchy.linkage(POINTS, method))


def test_silhouette_matches_scikit_learn():
    assert_allclose(silhouette(D, LABELS), silhouette_samples(D, LABELS, metric="precomputed"))
