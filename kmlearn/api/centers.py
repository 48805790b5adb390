"""The two steps of k-means, and the objective that both of them lower."""

from typing import TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms import kmedians, lloyd
from kmlearn.api.metrics import compute_distances
from kmlearn.core import validation
from kmlearn.core.alignment import FeatureNames, align_columns, align_rows, get_feature_names
from kmlearn.core.chunking import split_rows
from kmlearn.core.precision import choose_unit, divide_by_unit, measure_magnitude
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.selection import load_operations, select_backend

KERNEL_DTYPES = (np.dtype(np.float64), np.dtype(np.float32))


def centroid(X: ArrayLike) -> Floats:
    """Compute the mean point: (x₁ + … + xₙ) / n.

    Args:
        X: (n, d) points.

    Returns:
        (d,) the mean of each column.

    Examples:
        >>> centroid([[0, 0], [2, 0], [4, 6]])
        array([2., 2.])
    """
    return lloyd.centroid(validation.validate_points(X))


def assign(X: ArrayLike, centers: ArrayLike, *, backend: str = "auto") -> Ints:
    """Label each point with its nearest centre: the j with the least ‖x − cⱼ‖.

    Args:
        X: (n, d) points.
        centers: (k, d) centres.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.

    Returns:
        (n,) labels from 0 to k − 1. A tie goes to the lower-numbered centre.

    Examples:
        >>> assign([0, 4, 5, 9], centers=[0, 10])
        array([0, 0, 0, 1])
    """
    if _is_float_matrix(X):
        centers = validation.validate_matching_points(X, centers, "centers")
        return _assign_float_matrix(X, centers, backend)
    points, magnitude = validation.validate_and_measure_points(X)
    centers = validation.validate_matching_points(
        points, centers, "centers", feature_names=get_feature_names(X)
    )
    return _assign_in_safe_unit(points, magnitude, centers, "euclidean", backend)


def update(X: ArrayLike, labels: ArrayLike, centers: ArrayLike) -> Floats:
    """Compute each cluster's mean: cⱼ = (Σ of the points labelled j) / (their number).

    Args:
        X: (n, d) points.
        labels: (n,) labels from 0 to k − 1.
        centers: (k, d) the centres so far.

    Returns:
        (k, d) new centres. A cluster with no points keeps its centre.

    Examples:
        >>> update([0, 4, 5], labels=[0, 0, 1], centers=[0, 6, 99]).ravel()
        array([ 2.,  5., 99.])
    """
    return lloyd.update(*_validate_clustering(X, labels, centers))


def wcss(X: ArrayLike, labels: ArrayLike, centers: ArrayLike) -> float:
    """Compute the within-cluster sum of squares: Σ ‖x − c‖², with c the centre labelled for x.

    Args:
        X: (n, d) points.
        labels: (n,) labels from 0 to k − 1. They need not be the nearest centres.
        centers: (k, d) centres.

    Examples:
        >>> wcss([0, 4, 5], labels=[0, 0, 1], centers=[2, 5])
        8.0
    """
    X, labels, centers = _validate_clustering(X, labels, centers)
    validation.validate_magnitude(measure_magnitude(X - centers[labels]), "X − centers")
    return lloyd.wcss(X, labels, centers)


def predict_labels(X: ArrayLike, centers: Floats, feature_names: FeatureNames, metric: str) -> Ints:
    """Label new rows X with the nearest of `centers`, which were fitted on `feature_names`."""
    X = align_columns(X, feature_names, "X", "the fitted data")
    if metric == "euclidean" and _is_float_matrix(X):
        validation.require_same_width(centers, X, X, "X", "the fitted data")
        return _assign_float_matrix(X, centers, "auto")
    points, magnitude = validation.validate_and_measure_points(X)
    validation.require_same_width(centers, points, X, "X", "the fitted data")
    return _assign_in_safe_unit(points, magnitude, centers, metric)


def find_nearest_centers(
    X: Floats, centers: Floats, metric: str = "euclidean", backend: str = "auto"
) -> Ints:
    """Label the validated X with the nearest of `centers` under `metric`, on `backend`."""
    if metric == "euclidean":
        backend = select_backend(backend, "assign", len(X) * centers.size)
        assign_rows = lloyd.assign if backend == "reference" else load_operations(backend).assign
        return assign_rows(X, centers)
    if select_backend(backend, "distances", len(X) * centers.size) == "reference":
        return kmedians.assign_manhattan(X, centers)
    chunks = (X[rows] for rows in split_rows(len(X), len(centers)))
    return np.concatenate(
        [compute_distances(centers, chunk, metric).argmin(axis=0) for chunk in chunks]
    )


def _is_float_matrix(X: ArrayLike) -> TypeGuard[Floats]:
    """Return whether X is a non-empty 2-D array that the kernels can read without conversion."""
    return type(X) is np.ndarray and X.ndim == 2 and X.size > 0 and X.dtype in KERNEL_DTYPES


def _assign_float_matrix(X: Floats, centers: Floats, backend: str) -> Ints:
    """Label X with the nearest of `centers` on `backend`. X has not been checked for NaN.

    That check takes a third of the time on large inputs. The compiled kernel leaves any invalid
    row unlabelled, so it is made only if some row is.
    """
    if select_backend(backend, "assign", len(X) * centers.size) != "compiled":
        points, magnitude = validation.validate_and_measure_points(X)
        return _assign_in_safe_unit(points, magnitude, centers, "euclidean", backend)
    labels = load_operations("compiled").assign_untied(X, centers)
    if labels.min() < 0:
        (points, magnitude), rows = validation.validate_and_measure_points(X), labels < 0
        labels[rows] = _assign_in_safe_unit(points[rows], magnitude, centers, "euclidean", backend)
    return labels


def _assign_in_safe_unit(
    X: Floats, magnitude: float, centers: Floats, metric: str, backend: str = "auto"
) -> Ints:
    unit = choose_unit(max(magnitude, measure_magnitude(centers)))
    X, centers = divide_by_unit(X, unit), divide_by_unit(centers, unit)
    return find_nearest_centers(X, centers, metric, backend)


def _validate_clustering(
    X: ArrayLike, labels: ArrayLike, centers: ArrayLike
) -> tuple[Floats, Ints, Floats]:
    points, centers = validation.validate_point_pair(X, centers, "centers")
    labels = align_rows(labels, X, "labels")
    return points, validation.validate_indices(labels, "labels", len(centers), len(points)), centers
