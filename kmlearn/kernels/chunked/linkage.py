"""Find the merges of a linkage in O(n²) time, and arrange them as a linkage matrix."""

from collections.abc import Iterable, Iterator
from itertools import batched

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.distances import compute_distances, create_distance_function
from kmlearn.kernels.chunked.neighbor_chain import (
    MERGES_PER_BATCH,
    Centroids,
    ClusterMatrix,
    follow_neighbor_chain,
)

MAX_WARD_MATRIX_POINTS = 4_000  # the matrix is faster than centroids, but takes 8 n² bytes


def find_merges(X: Floats, method: str, metric: str) -> Iterator[Floats]:
    """Yield the merges of `X` under `method` and `metric`, as arrays of (row, row, height)."""
    rows, sizes = np.arange(len(X)), np.ones(len(X))
    if method == "single":
        return map(np.array, batched(_iterate_prim(X, metric), MERGES_PER_BATCH, strict=False))
    if method == "ward" and metric == "euclidean" and len(X) > MAX_WARD_MATRIX_POINTS:
        return follow_neighbor_chain(Centroids(X, sizes), rows)
    D = X.copy() if metric == "precomputed" else compute_distances(X, X, metric)
    return follow_neighbor_chain(ClusterMatrix(D, sizes, method), rows)


def build_linkage_matrix(merges: Iterable[Floats]) -> Floats:
    """Sort the arrays of `merges` by height, and number the clusters as SciPy does."""
    Z = sort_merges(merges)
    number_clusters(Z, list(range(2 * len(Z) + 1)))
    return Z


def sort_merges(merges: Iterable[Floats]) -> Floats:
    """Stack `merges` by height, then by row, with a fourth column for the sizes."""
    matrix = np.concatenate([np.empty((0, 3)), *merges])
    return np.column_stack([matrix[np.lexsort(matrix.T[[1, 0, 2]])], np.zeros(len(matrix))])


def number_clusters(Z: Floats, parents: Ints | list[int]) -> None:
    """Replace each row number in `Z` with its cluster's number, and fill in the sizes.

    `parents` is a union-find forest over the 2n − 1 clusters, in which each starts as a root.
    """
    point_count = len(Z) + 1
    for index in range(len(Z)):
        size = 0.0
        for side in range(2):
            cluster = int(Z[index, side])
            while parents[cluster] != cluster:
                parents[cluster] = parents[parents[cluster]]  # path halving
                cluster = parents[cluster]
            parents[cluster], Z[index, side] = point_count + index, cluster
            size += 1 if cluster < point_count else Z[cluster - point_count, 3]
        if Z[index, 0] > Z[index, 1]:
            Z[index, 0], Z[index, 1] = Z[index, 1], Z[index, 0]
        Z[index, 3] = size


def _iterate_prim(X: Floats, metric: str) -> Iterator[tuple[int, int, float]]:
    """Yield the edges of the minimum spanning tree of `X`: the merges of single linkage."""
    newest, outside = 0, np.arange(1, len(X))
    lengths = np.full(len(outside), np.inf)  # from each outside point to the tree
    parents = np.zeros_like(outside)  # the nearest point of the tree
    while len(outside):
        is_outside = np.ones(len(outside), dtype=bool)
        if metric != "precomputed":
            compute_rows = create_distance_function(X, X[outside], metric)
        for _ in range(min(len(outside) // 4 + 64, len(outside))):  # then shrink the arrays
            if metric == "precomputed":
                distances = X[newest].take(outside)
            else:
                distances = compute_rows(slice(newest, newest + 1))[0]
            nearer = ((distances < lengths) & is_outside).nonzero()[0]
            lengths[nearer], parents[nearer] = distances[nearer], newest
            nearest = lengths.argmin()
            newest = int(outside[nearest])
            yield int(parents[nearest]), newest, lengths[nearest]
            lengths[nearest], is_outside[nearest] = np.inf, False
        outside, lengths, parents = outside[is_outside], lengths[is_outside], parents[is_outside]
