"""Provide the operations of `iterate_lloyd`, for all clusters at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kmlearn.algorithms import lloyd
from kmlearn.core.chunking import split_rows
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.nearest_centers import MarginBounds

MIN_SKIPPING_POINTS = 1_500  # with fewer, keeping margins takes more time than it saves
MAX_CLUSTERS_PER_FEATURE = 4  # with more, a membership matrix is slower than `np.bincount`
MAX_GROSS_RATIO = 1e4  # by which the terms of a sum may exceed the result: four digits may be lost


class LloydOperations(NamedTuple):
    """Replacements for the textbook's functions, which may keep state between calls."""

    assign: Callable[[Floats, Floats], Ints]
    update: Callable[[Floats, Ints, Floats, Floats], Floats]
    find_empty_clusters: Callable[[Ints, int, Floats], list[int]]
    get_measured_rows: Callable[[], Ints]


def create_lloyd_operations(X: Floats, weights: Floats, skip: bool | None) -> LloydOperations:
    """Create the operations for `X` with `weights`. By default, they `skip` on large inputs."""
    bounds = MarginBounds(X, len(X) >= MIN_SKIPPING_POINTS if skip is None else skip)
    rows_by_weight = (-weights).argsort(kind="stable")

    def update(X: Floats, labels: Ints, centers: Floats, weights: Floats) -> Floats:
        ranks = np.full(len(centers), len(X) - 1)
        np.minimum.at(ranks, labels.take(rows_by_weight), np.arange(len(X)))
        anchor_rows = rows_by_weight[ranks]  # the textbook's origins, so that both round alike
        anchors, k = X.take(anchor_rows, axis=0), len(centers)
        if k <= MAX_CLUSTERS_PER_FEATURE * X.shape[1]:
            shifts = _compute_shifts_by_product(bounds.points, labels, anchor_rows, weights)
            if shifts is not None:
                return anchors + shifts
        masses = np.bincount(labels, weights, k)[:, None]
        return anchors + _sum_offsets(X, labels, anchors, weights) / masses

    return LloydOperations(
        bounds.assign, update, lloyd.find_empty_clusters, bounds.get_measured_rows
    )


def compute_withinss(X: Floats, labels: Ints, centers: Floats, weights: Floats) -> Floats:
    """Compute each cluster's weighted sum of squared distances to its row of `centers`."""
    withinss = np.zeros(len(centers))
    for rows in split_rows(*X.shape):
        offsets = X[rows] - centers.take(labels[rows], axis=0)
        costs = weights[rows] * np.einsum("ij,ij->i", offsets, offsets)
        withinss += np.bincount(labels[rows], costs, len(centers))
    return withinss


def _compute_shifts_by_product(
    expanded_points: Floats, labels: Ints, anchor_rows: Ints, weights: Floats
) -> Floats | None:
    """Compute each cluster's mean minus its anchor, or None if that would lose digits.

    A membership matrix times the rows [x, ‖x‖², 1] of `expanded_points` gives all the totals.
    """
    totals = np.zeros((len(anchor_rows), expanded_points.shape[1]))
    for rows in split_rows(len(labels), len(anchor_rows)):
        membership = np.zeros((len(anchor_rows), rows.stop - rows.start))
        membership[labels[rows], np.arange(rows.stop - rows.start)] = weights[rows]
        totals += membership @ expanded_points[rows]
    sums, squares, masses = totals[:, :-2], totals[:, -2], totals[:, -1:]
    if (squares > MAX_GROSS_RATIO**2 * (squares - np.vecdot(sums, sums / masses))).any():
        return None
    return (sums - masses * expanded_points[anchor_rows, :-2]) / masses


def _sum_offsets(X: Floats, labels: Ints, anchors: Floats, weights: Floats) -> Floats:
    """Compute Σ w (x − anchor) for each cluster, given its row of `anchors`."""
    sums = np.zeros_like(anchors)
    for rows in split_rows(*X.shape):
        offsets = X[rows] - anchors.take(labels[rows], axis=0)
        for feature, values in enumerate(offsets.T * weights[rows]):
            sums[:, feature] += np.bincount(labels[rows], values, len(anchors))
    return sums
