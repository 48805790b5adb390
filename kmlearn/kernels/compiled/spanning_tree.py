"""Find the merges of single linkage: the edges of the minimum spanning tree, by Prim's method."""

from collections.abc import Iterator

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.compiled.compiler import compile_allocating_kernel
from kmlearn.kernels.compiled.tiles import (
    TILE_SIZE,
    create_tiles,
    fill_manhattan_row,
    fill_squared_row,
)
from kmlearn.kernels.threads import MAX_CHUNK_COST


def find_spanning_edges(X: Floats, metric: str) -> Iterator[Floats]:
    """Yield the edges of the tree over `X` under `metric`, as arrays of (row, row, height)."""
    tiles, rows = create_tiles(X), np.arange(len(X))
    lengths, parents = np.full(len(X), np.inf), np.zeros_like(rows)
    batch_size = MAX_CHUNK_COST // X.size + 1
    for outside_count in range(len(X) - 1, 0, -batch_size):
        edges = np.empty((min(batch_size, outside_count), 3))
        _grow_tree(tiles, rows, lengths, parents, outside_count, metric == "manhattan", edges)
        if metric == "euclidean":  # squared distances give the same tree
            np.sqrt(edges[:, 2], out=edges[:, 2])
        yield edges


@compile_allocating_kernel
def _grow_tree(
    tiles: Floats,
    rows: Ints,
    lengths: Floats,
    parents: Ints,
    outside_count: int,
    is_manhattan: bool,
    edges: Floats,
) -> None:
    """Add one point to the tree for each row of `edges`, and record its edge there.

    The points outside the tree are the first `outside_count` columns of `tiles`, and the next
    column is the point that was added last. For each column, `rows` is its row of X, `parents`
    is its nearest row in the tree, and `lengths` is the distance to that row.
    """
    point, distances = np.empty(tiles.shape[1]), np.empty(TILE_SIZE)
    length_bits = lengths.view(np.int64)  # ordered as the lengths are, with a SIMD minimum
    for edge in range(len(edges)):
        last = outside_count - edge - 1
        newest = rows[last + 1]
        for feature in range(len(point)):
            point[feature] = tiles[(last + 1) // TILE_SIZE, feature, (last + 1) % TILE_SIZE]

        nearest, least_bits = 0, np.iinfo(np.int64).max
        for left in range(0, last + 1, TILE_SIZE):
            count = min(TILE_SIZE, last + 1 - left)
            if is_manhattan:
                fill_manhattan_row(point, tiles[left // TILE_SIZE], count, distances)
            else:
                fill_squared_row(point, tiles[left // TILE_SIZE], count, distances)
            tile_lengths, tile_parents = lengths[left:], parents[left:]
            for j in range(count):
                length, parent = tile_lengths[j], tile_parents[j]
                tile_parents[j] = newest if distances[j] < length else parent
                tile_lengths[j] = distances[j] if distances[j] < length else length
            tile_bits, tile_least = length_bits[left:], least_bits
            for j in range(count):
                tile_least = min(tile_least, tile_bits[j])
            if tile_least < least_bits:
                nearest, least_bits = left, tile_least
        while length_bits[nearest] != least_bits:
            nearest += 1

        edges[edge, 0], edges[edge, 1] = parents[nearest], rows[nearest]
        edges[edge, 2] = lengths[nearest]
        rows[nearest], rows[last] = rows[last], rows[nearest]
        lengths[nearest], parents[nearest] = lengths[last], parents[last]
        source, i = tiles[nearest // TILE_SIZE], nearest % TILE_SIZE
        target, j = tiles[last // TILE_SIZE], last % TILE_SIZE
        for feature in range(len(point)):
            source[feature, i], target[feature, j] = target[feature, j], source[feature, i]
