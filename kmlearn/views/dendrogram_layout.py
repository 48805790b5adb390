"""Compute the geometry of a dendrogram. As in SciPy, merge i creates cluster n + i."""

import numpy as np

from kmlearn.core.types import Floats


def compute_leaf_order(Z: Floats) -> list[int]:
    """Order the points of the linkage matrix `Z` from left to right, so that no branches cross."""
    n = len(Z) + 1
    children = Z[:, :2].astype(int)
    order, stack = [], [2 * n - 2]
    while stack:
        cluster = stack.pop()
        if cluster < n:
            order.append(cluster)
        else:
            stack.extend(children[cluster - n, ::-1].tolist())
    return order


def compute_branch_vertices(Z: Floats) -> Floats:
    """Compute the (n − 1, 4, 2) vertices of each merge's ⊓ in `Z`, with leaves at x = 0, 1, …"""
    x = np.argsort(compute_leaf_order(Z)).tolist()
    y = [0.0] * len(x)
    vertices = []
    for (a, b), height in zip(Z[:, :2].astype(int), Z[:, 2], strict=True):
        vertices.append([(x[a], y[a]), (x[a], height), (x[b], height), (x[b], y[b])])
        x.append((x[a] + x[b]) / 2)
        y.append(height)
    return np.array(vertices).reshape(-1, 4, 2)
