"""Find the merges of a linkage in O(n²) time with a nearest-neighbour chain (Murtagh, 1983).

A cluster is identified by the lowest row among its points.
"""

from collections.abc import Callable, Iterator
from itertools import batched
from typing import Protocol

import numpy as np

from kmlearn.algorithms.linkage import UPDATE_RULES
from kmlearn.core.types import Floats, Ints

MERGES_PER_BATCH = 500


class Clusters(Protocol):
    """The clusters that have not yet been merged."""

    def find_neighbor(self, row: int) -> tuple[int, float]:
        """Find the nearest cluster to `row` (the lowest, on a tie) and the distance to it."""

    def merge(self, first: int, second: int) -> None:
        """Merge cluster `second` into cluster `first`."""


def follow_neighbor_chain(clusters: Clusters, rows: Ints) -> Iterator[Floats]:
    """Yield arrays of (row, row, height) until the `clusters` in `rows` have become one."""
    merges = _iterate_merges(clusters, int(rows[0]), len(rows) - 1)
    return map(np.array, batched(merges, MERGES_PER_BATCH, strict=False))


def _iterate_merges(
    clusters: Clusters, first_row: int, merge_count: int
) -> Iterator[tuple[int, int, float]]:
    """Yield `merge_count` merges of reciprocal nearest `clusters`, starting at `first_row`."""
    chain: dict[int, None] = {}  # a stack with a constant-time membership test
    for _ in range(merge_count):
        row = chain.popitem()[0] if chain else first_row
        neighbor, height = clusters.find_neighbor(row)
        while neighbor not in chain:
            chain[row], row = None, neighbor
            neighbor, height = clusters.find_neighbor(row)
        while chain.popitem()[0] != neighbor:  # it is on top, unless rounding has broken a tie
            pass
        first, second = min(row, neighbor), max(row, neighbor)
        clusters.merge(first, second)
        yield first, second, height


class ClusterMatrix:
    """Clusters of the given `sizes`, whose distances `D` are overwritten as they merge."""

    def __init__(self, D: Floats, sizes: Floats, method: str) -> None:
        np.fill_diagonal(D, np.inf)
        self.D, self.sizes = D, sizes
        self.update_rule: Callable[..., Floats] = UPDATE_RULES[method]
        self.mask = np.zeros(len(D))  # infinite for a cluster that no longer exists

    def find_neighbor(self, row: int) -> tuple[int, float]:
        distances = self.D[row] + self.mask
        neighbor = int(distances.argmin())
        return neighbor, distances[neighbor]

    def merge(self, first: int, second: int) -> None:
        self.mask[second] = np.inf
        distances = self.update_rule(self.D, self.sizes, first, second)
        self.D[first] = self.D[:, first] = distances
        self.sizes[first] += self.sizes[second]


class Centroids:
    """Clusters for Ward's linkage, which start at the points `X` with the given `sizes`.

    A centroid is stored as an anchor, which is one of its points, plus an offset. Their sum would
    round away the digits that matter for a small cluster far from the origin.
    """

    def __init__(self, X: Floats, sizes: Floats) -> None:
        self.anchors, self.offsets, self.sizes = X.copy(), np.zeros_like(X), sizes

    def find_neighbor(self, row: int) -> tuple[int, float]:
        rows = self.sizes.nonzero()[0]
        differences = self._subtract_centroids(rows, row)
        sizes, size = self.sizes[rows], self.sizes[row]
        costs = np.einsum("ij,ij->i", differences, differences) * (sizes * size) / (sizes + size)
        costs[rows.searchsorted(row)] = np.inf
        nearest = costs.argmin()
        return int(rows[nearest]), np.sqrt(2 * costs[nearest])

    def merge(self, first: int, second: int) -> None:
        self.merge_centroids(first, second)

    def merge_centroids(self, first: int | Ints, second: int | Ints) -> None:
        """Merge one cluster `second` into `first`, or each of an array of them."""
        self.sizes[first] += self.sizes[second]
        fractions = self.sizes[second] / self.sizes[first]
        self.offsets[first] += self._subtract_centroids(second, first) * fractions[..., None]
        self.sizes[second] = 0

    def _subtract_centroids(self, a: int | Ints, b: int | Ints) -> Floats:
        """Subtract the centroids in rows `b` from those in rows `a`."""
        anchors, offsets = self.anchors, self.offsets
        return (anchors.take(a, axis=0) - anchors[b]) + (offsets.take(a, axis=0) - offsets[b])
