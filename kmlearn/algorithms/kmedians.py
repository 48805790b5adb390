"""k-medians: Lloyd's loop with Manhattan distance and medians.

The median minimises the total Manhattan distance, as the mean minimises
the sum of squares. It hardly moves when one value is an outlier.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kmlearn.algorithms.distances import manhattan
from kmlearn.core.types import Floats, Ints, Snapshot


@dataclass(frozen=True, eq=False)
class MedianStep(Snapshot):
    """The state after one half-step of k-medians.

    Attributes:
        phase: `"assign"` or `"update"`.
        labels: (n,) each point's cluster.
        centers: (k, d) the centres.
        cost: the total Manhattan distance from points to their centres.
    """

    phase: Literal["assign", "update"]
    labels: Ints
    centers: Floats
    cost: float


def assign_manhattan(X: Floats, centers: Floats) -> Ints:
    """Label each row of X with its nearest centre in Manhattan distance."""
    return manhattan(X, centers).argmin(axis=1)


def update_medians(X: Floats, labels: Ints, centers: Floats) -> Floats:
    """Move each of `centers` to the median of its rows of X.

    An empty cluster's centre moves to the row that is farthest from
    its own centre and from those moved before.
    """
    medians = centers.astype(float)  # a copy
    sizes = np.bincount(labels, minlength=len(centers))
    for cluster in np.flatnonzero(sizes):
        medians[cluster] = np.median(X[labels == cluster], axis=0)
    if not sizes.all():
        distances = np.abs(X - medians[labels]).sum(axis=1)
        for cluster in np.flatnonzero(sizes == 0):
            medians[cluster] = X[distances.argmax()]
            new_distances = np.abs(X - medians[cluster]).sum(axis=1)
            distances = np.minimum(distances, new_distances)
    return medians


def sum_deviations(X: Floats, labels: Ints, centers: Floats) -> float:
    """Add up the Manhattan distances from X to its labelled `centers`."""
    return float(np.abs(X - centers[labels]).sum())


def iterate_kmedians(
    X: Floats,
    centers: Floats,
    *,
    assign: Callable = assign_manhattan,
) -> Iterator[MedianStep]:
    """Yield each half-step from `centers`, until no label changes."""
    previous = np.full(len(X), -1)
    while True:
        labels = assign(X, centers)
        cost = sum_deviations(X, labels, centers)
        yield MedianStep("assign", labels, centers, cost)

        if (labels == previous).all():
            return
        previous = labels

        centers = update_medians(X, labels, centers)
        cost = sum_deviations(X, labels, centers)
        yield MedianStep("update", labels, centers, cost)
