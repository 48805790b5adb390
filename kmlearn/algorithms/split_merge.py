"""Add centres where they save most, and remove those that save least.

Both rest on one identity. Merging two clusters of masses a and b, whose
means are δ apart, raises the sum of squares by δ² · ab / (a + b).
Splitting them lowers it by as much. A mass is a cluster's total weight.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.lloyd import LloydStep, compute_weighted_mean
from kmlearn.core.types import Floats

MIN_SPLIT_GAIN_RATIO = 0.2  # of the lowest merge cost


class Split(NamedTuple):
    """A cluster, the cost that splitting it saves, and its two centres."""

    cluster: int
    saving: float
    halves: Floats  # (2, d)


def find_splits(
    X: Floats, state: LloydStep, weights: Floats, limit: int, rng: Generator
) -> list[Split]:
    """Find up to `limit` splits of `state`'s clusters, best first."""
    k = len(state.centers)
    if limit == 0 or k == 1:
        return []
    masses = np.bincount(state.labels, weights, k)
    splits, lowest_cost = [], np.inf
    for cluster in range(k):
        costs = compute_merge_costs(state.centers, masses, cluster)
        lowest_cost = min(lowest_cost, costs.min())
        rows = np.flatnonzero((state.labels == cluster) & (weights > 0))
        if (X[rows] != X[rows[0]]).any():
            saving, halves = bisect_cluster(X[rows], weights[rows], rng)
            splits.append(Split(cluster, saving, halves))
    splits.sort(key=lambda split: -split.saving)
    min_saving = MIN_SPLIT_GAIN_RATIO * lowest_cost
    return [split for split in splits[:limit] if split.saving > min_saving]


def bisect_cluster(
    X: Floats, weights: Floats, rng: Generator
) -> tuple[float, Floats]:
    """Cut X across its principal axis: return the saving and centres."""
    center = compute_weighted_mean(X, weights)
    axis = estimate_principal_axis(X - center, weights, rng)
    positions = (X - center) @ axis
    order = positions.argsort()
    weights, positions = weights[order], positions[order]

    # For each cut: the masses a below it and b above it. The halves'
    # means are then at moment / a and −moment / b along the axis.
    a, b = weights.cumsum()[:-1], weights[::-1].cumsum()[-2::-1]
    moments = (weights * positions).cumsum()[:-1]
    savings = moments * (moments / a + moments / b)
    best = savings.argmax()
    means = [moments[best] / a[best], -moments[best] / b[best]]
    return savings[best], center + np.outer(means, axis)


def estimate_principal_axis(
    offsets: Floats, weights: Floats, rng: Generator
) -> Floats:
    """Estimate the principal axis of `offsets` by power iteration."""
    offsets = offsets / np.abs(offsets).max()  # products cannot overflow
    axis = rng.standard_normal(offsets.shape[1:])
    for _ in range(3):
        axis = (weights * (offsets @ axis)) @ offsets
        axis /= np.sqrt(axis @ axis)
    return axis


def apply_splits(centers: Floats, splits: list[Split]) -> Floats:
    """Replace the centre of each of `splits` with its two halves."""
    centers = centers.copy()
    for split in splits:
        centers[split.cluster] = split.halves[0]
    return np.vstack([centers, *(split.halves[1] for split in splits)])


def compute_merge_costs(centers: Floats, masses: Floats, a: int) -> Floats:
    """Compute the cost of merging cluster a with each other cluster."""
    squared_distances = ((centers - centers[a]) ** 2).sum(axis=1)
    costs = squared_distances / (1 / masses + 1 / masses[a])
    costs[a] = np.inf
    return costs


def merge_centers(state: LloydStep, weights: Floats, k: int) -> Floats:
    """Merge the lowest-cost pairs in `state` until k centres are left."""
    masses = np.bincount(state.labels, weights, len(state.centers))
    return merge_cheapest_pairs(
        state.centers, masses, k, np.zeros(len(masses))
    )


def merge_cheapest_pairs(
    centers: Floats, masses: Floats, k: int, bounds: Floats
) -> Floats:
    """Merge down to k, given lower `bounds` on each cluster's merge cost.

    No merge lowers the cheapest cost of any cluster, so only the least
    of the bounds has to be computed again.
    """
    centers, masses, bounds = centers.copy(), masses.copy(), bounds.copy()
    while len(centers) > k:
        a = int(bounds.argmin())
        costs = compute_merge_costs(centers, masses, a)
        if costs.min() > bounds[a]:
            bounds[a] = costs.min()
            continue
        a, b = sorted([a, int(costs.argmin())])
        masses[a] += masses[b]
        centers[a] += (centers[b] - centers[a]) * masses[b] / masses[a]
        centers = np.delete(centers, b, axis=0)
        masses, bounds = np.delete(masses, b), np.delete(bounds, b)
    return centers
