"""Find the merges of Ward's linkage from centroids and sizes, with no distance matrix."""

from collections.abc import Iterator

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.distances import estimate_median
from kmlearn.kernels.chunked.nearest_centers import MIN_DISTANCE
from kmlearn.kernels.chunked.neighbor_chain import Centroids, follow_neighbor_chain
from kmlearn.kernels.compiled.compiler import compile_allocating_kernel, compile_kernel
from kmlearn.kernels.compiled.tiles import (
    BLOCK_SIZE,
    FLOAT32_EPSILON,
    FLOAT32_MAX_COORDINATE,
    FLOAT32_MIN_DISTANCE,
    TILE_SIZE,
    Values,
    create_tiles,
    fill_squared_distances,
)
from kmlearn.kernels.threads import run_in_chunks

MAX_CLUSTERS_PER_MERGE = 100  # after a less productive batch, the chain bounds the time by O(n²)


def find_ward_merges(X: Floats, sizes: Floats) -> Iterator[Floats]:
    """Yield arrays of (row, row, height) for clusters that start at `X` with the given `sizes`.

    Two clusters that are each other's nearest neighbours will merge, whatever merges first. So
    all such pairs merge at once, and only the clusters that lost their neighbour search again.
    """
    clusters = TiledCentroids(X, sizes)
    neighbors, heights = clusters.find_neighbors(clusters.rows)
    while len(rows := clusters.rows) > 1:
        first = rows[(neighbors[neighbors[rows]] == rows) & (rows < neighbors[rows])]
        if len(first) * MAX_CLUSTERS_PER_MERGE < len(rows):
            yield from follow_neighbor_chain(clusters, rows)
            return
        second = neighbors[first]
        yield np.column_stack([first, second, heights[first]])
        clusters.merge_centroids(first, second)
        clusters.rebuild_tiles()

        has_changed = np.zeros(len(X), dtype=bool)
        has_changed[first] = has_changed[second] = True
        outdated = clusters.rows[has_changed[neighbors[clusters.rows]]]
        neighbors[outdated], heights[outdated] = clusters.find_neighbors(outdated)


class TiledCentroids(Centroids):
    """Centroids with a float32 copy in tiles, which narrows each search to a few candidates."""

    def __init__(self, X: Floats, sizes: Floats) -> None:
        super().__init__(X, sizes)
        origin = estimate_median(X)
        self.scale = FLOAT32_MAX_COORDINATE / max(np.abs(X - origin).max(), MIN_DISTANCE)
        self.origin, self.points = origin, ((X - origin) * self.scale).astype(np.float32)
        self.rebuild_tiles()

    def rebuild_tiles(self) -> None:
        """Copy the centroids of the remaining clusters into new tiles."""
        self.rows = self.sizes.nonzero()[0]
        self.tiles = create_tiles(self.points[self.rows])
        self.inverse_sizes = (1 / self.sizes[self.rows]).astype(np.float32)
        self.removed_count = 0

    def find_neighbors(self, queries: Ints) -> tuple[Ints, Floats]:
        """Find the nearest cluster of each row in `queries`, and the height of that merge."""
        neighbors, costs = np.zeros_like(queries), np.full(len(queries), np.inf)
        exact = self.anchors, self.offsets, self.sizes
        state = *exact, self.points, self.rows, self.tiles, self.inverse_sizes

        def search_chunk(start: int, stop: int) -> None:
            _find_neighbors(*state, queries[start:stop], neighbors[start:stop], costs[start:stop])

        run_in_chunks(
            search_chunk, len(queries), row_cost=len(self.rows) * (self.tiles.shape[1] + 4) / 2
        )
        return neighbors, np.sqrt(2 * costs)

    def find_neighbor(self, row: int) -> tuple[int, float]:
        neighbors, heights = self.find_neighbors(np.array([row]))
        return neighbors.item(), heights.item()

    def merge_centroids(self, first: int | Ints, second: int | Ints) -> None:
        super().merge_centroids(first, second)
        self.points[first] = (self.anchors[first] - self.origin + self.offsets[first]) * self.scale

    def merge(self, first: int, second: int) -> None:
        self.merge_centroids(first, second)
        self.removed_count += 1
        if 8 * self.removed_count > len(self.rows):
            self.rebuild_tiles()
            return
        kept, removed = self.rows.searchsorted([first, second]).tolist()
        self.tiles[kept // TILE_SIZE, :, kept % TILE_SIZE] = self.points[first]
        self.inverse_sizes[kept] = 1 / self.sizes[first]
        self.inverse_sizes[removed] = np.nan  # fails every comparison


@compile_allocating_kernel
def _find_neighbors(
    anchors: Floats,
    offsets: Floats,
    sizes: Floats,
    points: Values,
    rows: Ints,
    tiles: Values,
    inverse_sizes: Values,
    queries: Ints,
    neighbors: Ints,
    costs: Floats,
) -> None:
    """Fill `neighbors` and `costs` with the cheapest merge of each cluster in `queries`.

    A merge costs ‖a − b‖² / (1 / size of a + 1 / size of b). Only the clusters whose float32 cost
    is within rounding error of the least so far have their cost computed exactly.
    """
    feature_count = points.shape[1]
    query_points = np.empty((BLOCK_SIZE, feature_count), np.float32)
    block = np.empty((BLOCK_SIZE, TILE_SIZE), np.float32)
    bounds = np.empty((2, BLOCK_SIZE), np.float32)
    errors, limits, tolerance = bounds[0], bounds[1], (feature_count + 32) * FLOAT32_EPSILON
    for top in range(0, len(queries), BLOCK_SIZE):
        height = min(BLOCK_SIZE, len(queries) - top)
        for i in range(height):
            query, square = queries[top + i], 0.0
            for f in range(feature_count):
                query_points[i, f] = value = points[query, f]
                square += value * value
            error = 2 * FLOAT32_EPSILON * np.sqrt(square) + FLOAT32_MIN_DISTANCE
            errors[i], limits[i] = error * np.sqrt(sizes[query]), np.inf

        for left in range(0, len(rows), TILE_SIZE):
            count = min(TILE_SIZE, len(rows) - left)
            fill_squared_distances(query_points[:height], tiles[left // TILE_SIZE], count, block)
            tile_rows, inverses = rows[left:], inverse_sizes[left:]
            for i in range(height):
                query, squares, limit = queries[top + i], block[i], limits[i]
                inverse, has_candidate = np.float32(1 / sizes[query]), False
                for j in range(count):
                    has_candidate |= squares[j] <= limit * (inverse + inverses[j])
                if not has_candidate:  # true of most tiles
                    continue
                least = limit
                for j in range(count):
                    if squares[j] < least * (inverse + inverses[j]) and tile_rows[j] != query:
                        least = squares[j] / (inverse + inverses[j])
                root = np.sqrt(least) * (1 + tolerance) + 2 * errors[i]
                limits[i] = limit = min(limit, np.float32(root * root))
                for j in range(count):
                    if squares[j] <= limit * (inverse + inverses[j]) and tile_rows[j] != query:
                        cost = _compute_merge_cost(anchors, offsets, sizes, query, tile_rows[j])
                        if cost < costs[top + i]:
                            neighbors[top + i], costs[top + i] = tile_rows[j], cost


@compile_kernel
def _compute_merge_cost(anchors: Floats, offsets: Floats, sizes: Floats, a: int, b: int) -> float:
    """Compute by how much merging the clusters in rows `a` and `b` raises the sum of squares."""
    squared_distance = 0.0
    for f in range(anchors.shape[1]):
        difference = (anchors[a, f] - anchors[b, f]) + (offsets[a, f] - offsets[b, f])
        squared_distance += difference * difference
    return squared_distance * (sizes[a] * sizes[b]) / (sizes[a] + sizes[b])
