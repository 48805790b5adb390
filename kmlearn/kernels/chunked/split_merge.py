"""Find the cluster splits and merges of relocation, for all clusters at once."""

import numpy as np

from kmlearn.algorithms import split_merge
from kmlearn.core.chunking import split_rows
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.distances import create_distance_function

BIN_COUNT = 64  # cuts are tried between equal intervals of the axis, so that no sort is needed
POWER_ITERATION_COUNT = 3
TINY = np.finfo(float).tiny  # a divisor that turns 0 / 0 into 0


def bisect_clusters(
    X: Floats, labels: Ints, centers: Floats, weights: Floats, axes: Floats
) -> tuple[Floats, Floats]:
    """Cut each cluster across its principal axis, estimated from its row of the random `axes`.

    Returns:
        The (k,) savings, and the (k, 2, d) centres of the halves.
    """
    rows = weights.nonzero()[0]
    rows = rows[labels[rows].argsort(kind="stable")]
    labels, weights, k = labels[rows], weights[rows], len(centers)
    starts = labels.searchsorted(np.arange(k))
    offsets = (X.take(rows, axis=0) - centers.take(labels, axis=0)).T.copy()  # (d, n)
    axes = axes.T
    for _ in range(POWER_ITERATION_COUNT):
        positions = np.einsum("ij,ij->j", offsets, axes.take(labels, axis=1))
        axes = np.add.reduceat(offsets * (weights * positions), starts, axis=1)
        axes /= np.maximum(np.abs(axes).max(axis=0), TINY)  # so that the norm cannot overflow
        axes /= np.maximum(np.linalg.norm(axes, axis=0), TINY)
    positions = np.einsum("ij,ij->j", offsets, axes.take(labels, axis=1))

    low, high = np.minimum.reduceat(positions, starts), np.maximum.reduceat(positions, starts)
    fractions = (positions - low[labels]) / np.maximum(high - low, TINY)[labels]
    bins = labels * BIN_COUNT + (fractions * (BIN_COUNT - 1)).astype(np.intp)
    histograms = np.reshape(
        [np.bincount(bins, values, k * BIN_COUNT) for values in (weights, weights * positions)],
        (2, k, BIN_COUNT),
    )
    a, moments_below = histograms.cumsum(axis=2)[..., :-1]
    b, moments_above = histograms[..., ::-1].cumsum(axis=2)[..., -2::-1]
    means = np.array([moments_below / a, moments_above / np.maximum(b, TINY)])
    savings = (means[1] - means[0]) ** 2 * (a * b / (a + b))
    best_means = means[:, np.arange(k), savings.argmax(axis=1)].T
    return savings.max(axis=1), centers[:, None] + best_means[..., None] * axes.T[:, None]


def compute_least_merge_costs(centers: Floats, masses: Floats) -> Floats:
    """Compute, for each of `centers` with `masses`, the cost of its cheapest merge."""
    compute_squares = create_distance_function(centers, centers, "sqeuclidean")
    least_costs, inverses = np.empty(len(centers)), 1 / masses
    for rows in split_rows(len(centers), len(centers)):
        costs = compute_squares(rows) / (inverses[rows, None] + inverses)
        np.fill_diagonal(costs[:, rows], np.inf)
        least_costs[rows] = costs.min(axis=1)
    return least_costs


def merge_cheapest_pairs(centers: Floats, masses: Floats, k: int) -> Floats:
    """Merge the cheapest pair of `centers` with `masses` until k centres are left."""
    return split_merge.merge_cheapest_pairs(
        centers, masses, k, compute_least_merge_costs(centers, masses)
    )
