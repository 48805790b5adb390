"""Distances from every row of X to every row of Y."""

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms import distances as textbook
from kmlearn.api.metrics import (
    BASE_METRICS,
    compute_restored_distances,
    convert_to_unit_vectors,
    rescale_pair,
    validate_directions,
)
from kmlearn.core.types import Floats
from kmlearn.core.validation import validate_point_pair
from kmlearn.kernels.chunked.distances import clip_angular_distances
from kmlearn.kernels.selection import select_backend


def euclidean(X: ArrayLike, Y: ArrayLike) -> Floats:
    """Compute Euclidean distances: ‖x − y‖ = √Σ (xᵢ − yᵢ)².

    Args:
        X: (n, d) points.
        Y: (m, d) points.

    Returns:
        (n, m) distances. A point is at distance exactly 0 from itself.

    Examples:
        >>> euclidean([[0, 0]], [[3, 4], [0, 1]])
        array([[5., 1.]])
    """
    return compute_pairwise_distances(X, Y, "euclidean")


def manhattan(X: ArrayLike, Y: ArrayLike) -> Floats:
    """Compute Manhattan distances: Σ |xᵢ − yᵢ|.

    Args:
        X: (n, d) points.
        Y: (m, d) points.

    Returns:
        (n, m) distances. On binary data, the number of features that differ.

    Examples:
        >>> manhattan([[0, 0]], [[3, 4], [0, 1]])
        array([[7., 1.]])
    """
    return compute_pairwise_distances(X, Y, "manhattan")


def correlation(X: ArrayLike, Y: ArrayLike) -> Floats:
    """Compute correlation distances: 1 − r, where r is Pearson's correlation between two rows.

    Args:
        X: (n, d) points. No row may be constant.
        Y: (m, d) points. No row may be constant.

    Returns:
        (n, m) distances: 0 for rows that rise and fall together, 2 for opposites.

    Examples:
        >>> correlation([[1, 2, 3]], [[10, 20, 30], [3, 2, 1]]).round(9)
        array([[0., 2.]])
    """
    return compute_pairwise_distances(X, Y, "correlation")


def cosine(X: ArrayLike, Y: ArrayLike) -> Floats:
    """Compute cosine distances: 1 − cos θ, where θ is the angle between two rows.

    Args:
        X: (n, d) points. No row may be all zeros.
        Y: (m, d) points. No row may be all zeros.

    Returns:
        (n, m) distances: 0 for the same direction, 1 for a right angle, 2 for opposites.

    Examples:
        >>> cosine([[1, 0]], [[5, 0], [0, 3], [-2, 0]])
        array([[0., 1., 2.]])
    """
    return compute_pairwise_distances(X, Y, "cosine")


def compute_pairwise_distances(X: ArrayLike, Y: ArrayLike, metric: str) -> Floats:
    """Validate X and Y, and compute their (n, m) distances under `metric`."""
    left, right = validate_point_pair(X, Y, "Y")
    if metric in BASE_METRICS:
        left, right, unit = rescale_pair(left, right)
        return _compute_scaled_distances(left, right, metric, unit)
    left = validate_directions(left, metric, X, "X")
    right = validate_directions(right, metric, Y, "Y")
    if select_backend("auto", "distances", len(left) * right.size) == "reference":
        compute = textbook.cosine if metric == "cosine" else textbook.correlation
        return clip_angular_distances(compute(left, right))
    left, right = convert_to_unit_vectors(left, metric), convert_to_unit_vectors(right, metric)
    return _compute_scaled_distances(left, right, "sqeuclidean", 0.5)


def _compute_scaled_distances(X: Floats, Y: Floats, metric: str, scale: float) -> Floats:
    if np.array_equal(X, Y):
        Y = X  # so that the result is exactly symmetric on every backend
    return compute_restored_distances(X, Y, metric, scale)
