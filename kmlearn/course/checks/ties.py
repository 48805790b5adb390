"""Find nearest centres, allowing for a correct answer that breaks a tie either way."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.algorithms.distances import euclidean
from kmlearn.grading.schemas import TOLERANCE

type Metric = Callable[[Array, Array], Array]


def get_nearest_center_mask(X: Array, centers: Array, metric: Metric = euclidean) -> Array:
    """Return an (n, k) mask of the `centers` nearest to each row of `X`, within rounding error."""
    distances = metric(X, centers)
    scale = max(np.abs(X).max(), np.abs(centers).max())
    return distances <= distances.min(axis=1, keepdims=True) + TOLERANCE * scale


def has_tied_centers(X: Array, centers: Array, metric: Metric = euclidean) -> bool:
    """Return whether any row of `X` has more than one nearest row of `centers`."""
    return bool(get_nearest_center_mask(X, centers, metric).sum() > len(X))


def find_misassigned_rows(
    X: Array, labels: Array, centers: Array, metric: Metric = euclidean
) -> Array:
    """Return the indices of the rows of `X` whose label is not that of a nearest centre."""
    return np.flatnonzero(~get_nearest_center_mask(X, centers, metric)[np.arange(len(X)), labels])


def has_unique_trajectory(X: Array, centers: Array) -> bool:
    """Return whether Lloyd's algorithm on `X` from `centers` meets no tie and no empty cluster."""
    previous_mask = np.empty(0)
    while True:
        mask = get_nearest_center_mask(X, centers)
        if mask.sum() > len(X) or not mask.any(axis=0).all():
            return False
        if np.array_equal(mask, previous_mask):
            return True
        previous_mask, centers = mask, mask.T @ X / mask.sum(axis=0)[:, None]
