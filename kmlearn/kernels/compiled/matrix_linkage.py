"""Find the merges of complete, average and Ward's linkage in a distance matrix, in batches."""

from collections.abc import Iterator

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.neighbor_chain import ClusterMatrix, follow_neighbor_chain
from kmlearn.kernels.compiled.compiler import compile_exact
from kmlearn.kernels.threads import run_in_chunks

COMPLETE, AVERAGE, WARD = range(3)
METHOD_CODES = {"complete": COMPLETE, "average": AVERAGE, "ward": WARD}
MAX_CLUSTERS_PER_MERGE = 40  # after a less productive batch, the chain bounds the time by O(n²)


def find_matrix_merges(D: Floats, sizes: Floats, method: str) -> Iterator[Floats]:
    """Yield arrays of (row, row, height) for clusters of `sizes`, overwriting the distances `D`.

    All pairs of reciprocal nearest neighbours merge at once. One pass over the matrix then
    updates each remaining row, removes the merged columns from it, and finds its minimum.
    """
    np.fill_diagonal(D, np.inf)
    rows = np.arange(len(D))  # cluster i has column i of D, and row rows[i]
    chunks = run_in_chunks(lambda start, stop: D[start:stop].argmin(axis=1), len(D), 4 * len(D))
    neighbors = np.concatenate(chunks)
    while len(rows) > 1:
        clusters = np.arange(len(rows))
        is_reciprocal = neighbors[neighbors] == clusters
        first = clusters[is_reciprocal & (clusters < neighbors)]
        if len(first) * MAX_CLUSTERS_PER_MERGE < len(rows):
            yield from _follow_chain(D, rows, sizes, method)
            return
        second = neighbors[first]
        heights = D[rows[first], second]
        yield np.column_stack([rows[first], rows[second], heights])

        kept = np.delete(clusters, second)
        neighbors = _merge_pairs(D, rows, sizes, method, first, second, heights, kept)
        sizes[first] += sizes[second]
        rows, sizes = rows[kept], sizes[kept]


def _follow_chain(D: Floats, rows: Ints, sizes: Floats, method: str) -> Iterator[Floats]:
    """Yield the remaining merges of the clusters in `rows` of `D`, found one at a time."""
    count = len(rows)
    for cluster in (rows != np.arange(count)).nonzero()[0]:
        D[cluster, :count] = D[rows[cluster], :count]
    matrix = ClusterMatrix(D[:count, :count], sizes, method)
    for merges in follow_neighbor_chain(matrix, np.arange(count)):
        merges[:, :2] = rows[merges[:, :2].astype(np.intp)]
        yield merges


def _merge_pairs(
    D: Floats,
    rows: Ints,
    sizes: Floats,
    method: str,
    first: Ints,
    second: Ints,
    heights: Floats,
    kept: Ints,
) -> Ints:
    """Merge clusters `second` into `first`, and return the neighbours of the `kept` clusters."""
    pair_indices, neighbors = np.full(len(rows), -1), np.empty_like(kept)
    pair_indices[first] = np.arange(len(first))
    arguments = D, rows, sizes, METHOD_CODES[method], first, second, heights, pair_indices, kept
    run_in_chunks(
        lambda start, stop: _update_rows(*arguments, start, stop, neighbors),
        row_count=len(kept),
        row_cost=10 * len(rows),
    )
    return neighbors


@compile_exact
def _update_rows(
    D: Floats,
    rows: Ints,
    sizes: Floats,
    method_code: int,
    first: Ints,
    second: Ints,
    heights: Floats,
    pair_indices: Ints,
    kept: Ints,
    start: int,
    stop: int,
    neighbors: Ints,
) -> None:
    """Update, in place, the rows of the clusters `kept[start:stop]`, and fill `neighbors`."""
    for index in range(start, stop):
        cluster = kept[index]
        row, size, pair = D[rows[cluster]], sizes[cluster], pair_indices[cluster]
        if pair >= 0:
            other_row, other_size = D[rows[second[pair]]], sizes[second[pair]]
            height = heights[pair]
            for j in range(len(rows)):
                row[j] = _combine_distances(
                    method_code, row[j], other_row[j], height, size, other_size, sizes[j]
                )
            size += other_size
        for pair in range(len(first)):
            a, b = np.uintp(first[pair]), np.uintp(second[pair])  # unsigned: no wrap-around check
            row[a] = _combine_distances(
                method_code, row[a], row[b], heights[pair], sizes[a], sizes[b], size
            )
        nearest, least = 0, np.inf
        for j in range(len(kept)):
            row[j] = distance = row[np.uintp(kept[j])]
            if distance < least:
                nearest, least = j, distance
        neighbors[index] = nearest


@compile_exact
def _combine_distances(
    method_code: int,
    to_a: float,
    to_b: float,
    height: float,
    size_a: float,
    size_b: float,
    size: float,
) -> float:
    """Compute the distance from a cluster of `size` to the union of a and b (Lance–Williams)."""
    if method_code == COMPLETE:
        return max(to_a, to_b)
    if method_code == AVERAGE:
        return size_a / (size_a + size_b) * to_a + size_b / (size_a + size_b) * to_b
    total = (size + size_a) * (to_a * to_a) + (size + size_b) * (to_b * to_b)
    return np.sqrt((total - size * (height * height)) / (size_a + size_b + size))
