"""Precomputed distances: the condensed form, rounding error, and confusion with points."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist, squareform

import kmlearn as km

POINTS = np.random.default_rng(0).normal(size=(30, 8))
LABELS = np.arange(30) % 3
CALLS = {
    "linkage": lambda X, **options: km.linkage(X, **options)[:, 2],
    "ward": lambda X, **options: km.linkage(X, "ward", **options)[:, 2],
    "linkage_steps": lambda X, **options: next(km.linkage_steps(X, "single", **options)).height,
    "kmedoids": lambda X, **options: km.kmedoids(X, 3, **options).cost,
    "kmedoids_steps": lambda X, **options: next(km.kmedoids_steps(X, 3, **options)).cost,
    "silhouette": lambda X, **options: km.silhouette(X, LABELS, **options),
}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("container", [np.asarray, list, pd.Series])
def test_the_condensed_form_is_accepted_as_precomputed(name, container):
    actual = CALLS[name](container(pdist(POINTS)), metric="precomputed")
    assert_allclose(actual, CALLS[name](POINTS), atol=1e-12)


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(
    "distances",
    [
        pdist(POINTS[:4]),
        pdist(POINTS[:, :1]).astype(np.float32),
        pdist(POINTS.repeat(10, axis=0), "cityblock"),
    ],
    ids=["four points", "collinear", "duplicates and above the size limit"],
)
def test_a_condensed_metric_without_precomputed_is_ambiguous(name, distances):
    with pytest.raises(ValueError, match=r'metric="precomputed".* points on a line'):
        CALLS[name](distances)


@pytest.mark.parametrize("X", [[3, 4, 5], [0, 1, 2, 10, 11, 30], [-1, 2, 2, 2, 3, 2], [5, 6] * 4])
def test_other_vectors_are_points_on_a_line(X):
    assert len(km.linkage(X)) == len(X) - 1


def test_a_condensed_metric_is_points_where_nothing_else_is_possible():
    heights = [170, 171, 172, 180, 181, 183]
    assert len(km.linkage(np.reshape(heights, (-1, 1)))) == 5
    assert km.silhouette(heights, km.kmeans(heights, 2).labels).min() > 0.5


def test_a_vector_of_another_length_is_rejected_as_precomputed():
    with pytest.raises(ValueError, match="4 values are not the n"):
        km.linkage([1, 2, 3, 4], metric="precomputed")


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("offset", [0, 10])
@pytest.mark.parametrize("container", [np.asarray, pd.DataFrame])
def test_float32_rounding_error_is_accepted_and_not_modified(name, offset, container):
    X = (POINTS + offset).astype(np.float32)
    U = X / np.linalg.norm(X, axis=1, keepdims=True)
    matrices = {"cosine": 1 - U @ U.T, "correlation": 1 - np.corrcoef(X, dtype=np.float32)}
    for metric, D in matrices.items():
        original = D.copy()
        expected = CALLS[name](squareform(pdist(X, metric)), metric="precomputed")
        assert_allclose(CALLS[name](container(D), metric="precomputed"), expected, atol=1e-4)
        assert original.diagonal().any() and (original == D).all()
        with pytest.raises(ValueError, match="looks like a distance matrix"):
            CALLS[name](container(D))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_real_asymmetry_is_rejected(dtype):
    D = squareform(pdist(POINTS)).astype(dtype)
    D[7, 2] *= 1.02
    with pytest.raises(ValueError, match=r"not symmetric: row [27] "):
        km.linkage(D, metric="precomputed")


@pytest.mark.parametrize("create_steps", [km.linkage_steps, km.kmedoids_steps])
def test_steps_ignore_later_changes_to_the_matrix(create_steps):
    D, argument = squareform(pdist(POINTS)), "average" if create_steps is km.linkage_steps else 3
    expected = repr(list(create_steps(D, argument, metric="precomputed")))
    steps = create_steps(D, argument, metric="precomputed")
    D[:] = 0
    assert repr(list(steps)) == expected
