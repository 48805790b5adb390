"""The silhouette (Rousseeuw, 1987): how well a point fits its cluster.

a is a point's mean distance to the others in its cluster, and b is its
mean distance to the points of the nearest other cluster.
"""

import numpy as np

from kmlearn.core.types import Floats, Ints


def silhouette(D: Floats, labels: Ints) -> Floats:
    """Compute each point's width from the (n, n) distances D."""
    sizes = np.bincount(labels)
    return compute_widths(sum_by_cluster(D, labels), labels, sizes)


def sum_by_cluster(D: Floats, labels: Ints) -> Floats:
    """Add up each row of D by the `labels` of its columns: (n, k)."""
    return np.array([np.bincount(labels, weights=row) for row in D])


def compute_widths(totals: Floats, labels: Ints, sizes: Ints) -> Floats:
    """Compute (b − a) / max(a, b), or 0 for a point that is alone.

    `totals[i, j]` is the total distance from point i to cluster j,
    which has `sizes[j]` points.
    """
    rows = np.arange(len(labels))
    other_counts = sizes[labels] - 1  # leave out the point itself
    a = totals[rows, labels] / np.maximum(other_counts, 1)

    means = totals / sizes
    means[rows, labels] = np.inf  # leave out its own cluster
    b = means.min(axis=1)

    widths = (b - a) / np.where(a == b, 1, np.maximum(a, b))
    return np.where(other_counts > 0, widths, 0)
