"""Compute distance matrices, and the silhouette, a tile at a time."""

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked import distances as chunked_distances
from kmlearn.kernels.chunked.distances import MIN_ANGULAR_DISTANCE
from kmlearn.kernels.compiled.compiler import compile_allocating_kernel, compile_kernel
from kmlearn.kernels.compiled.tiles import (
    BLOCK_SIZE,
    TILE_SIZE,
    create_tiles,
    fill_manhattan_row,
    fill_squared_distances,
)
from kmlearn.kernels.threads import run_in_chunks

EUCLIDEAN, SQUARED_EUCLIDEAN, MANHATTAN, ANGULAR = range(4)
METRIC_CODES = {
    "euclidean": EUCLIDEAN,
    "sqeuclidean": SQUARED_EUCLIDEAN,
    "manhattan": MANHATTAN,
    "angular": ANGULAR,
}
MIN_MIRRORED_FEATURE_COUNT = 20  # with fewer, computing D[j, i] is faster than copying D[i, j]
MAX_TILED_FEATURE_COUNT = 100  # with more, a matrix product is faster for Euclidean distances


def compute_distances(X: Floats, Y: Floats, metric: str) -> Floats:
    """Compute the (n, m) `metric` distances from `X` to `Y`: symmetric if `Y is X`."""
    if metric != "manhattan" and X.shape[1] > MAX_TILED_FEATURE_COUNT:
        return chunked_distances.compute_distances(X, Y, metric)
    D = np.empty((len(X), len(Y)))
    is_mirrored = Y is X and X.shape[1] >= MIN_MIRRORED_FEATURE_COUNT
    points, tiles, code = X.copy(), create_tiles(Y), METRIC_CODES[metric]

    def fill_rows(start: int, stop: int) -> None:
        if is_mirrored:  # the last rows are the longest, so they go first
            start, stop = len(X) - stop, len(X) - start
        _fill_matrix(points, tiles, code, is_mirrored, start, stop, D)

    run_in_chunks(fill_rows, len(X), row_cost=len(Y) * (X.shape[1] + 10))
    return D


def compute_silhouette(X: Floats, labels: Ints, metric: str) -> Floats:
    """Compute the widths of `X` under `labels` and `metric`."""
    if metric != "manhattan" and X.shape[1] > MAX_TILED_FEATURE_COUNT:
        return chunked_distances.compute_silhouette(X, labels, metric)
    sorted_points = X[labels.argsort(kind="stable")]
    tiles, sizes, code = create_tiles(X), np.bincount(labels), METRIC_CODES[metric]
    labels, own_means, other_means = labels.copy(), np.empty(len(X)), np.full(len(X), np.inf)

    def fill_tiles(start: int, stop: int) -> None:
        for index in range(start, stop):
            rows = slice(index * TILE_SIZE, (index + 1) * TILE_SIZE)
            outputs = own_means[rows], other_means[rows]
            _fill_means(sorted_points, sizes, tiles[index], labels[rows], code, *outputs)

    run_in_chunks(fill_tiles, len(tiles), row_cost=TILE_SIZE * len(X) * (X.shape[1] + 10))
    a, b = own_means, other_means
    is_defined = (sizes[labels] > 1) & (a != b)
    return np.divide(b - a, np.maximum(a, b), out=np.zeros(len(X)), where=is_defined)


@compile_kernel
def _fill_block(points: Floats, tile: Floats, count: int, metric_code: int, out: Floats) -> None:
    """Set `out[i, j]` to the distance from `points[i]` to `tile[:, j]`: squared, if Euclidean."""
    if metric_code == MANHATTAN:
        for i in range(len(points)):
            fill_manhattan_row(points[i], tile, count, out[i])
    else:
        fill_squared_distances(points, tile, count, out)
    if metric_code == ANGULAR:
        for i in range(len(points)):
            for j in range(count):
                distance = out[i, j] / 2 if out[i, j] < 4 else 2.0
                out[i, j] = 0.0 if distance < MIN_ANGULAR_DISTANCE else distance


@compile_allocating_kernel
def _fill_matrix(
    X: Floats, tiles: Floats, metric_code: int, is_mirrored: bool, start: int, stop: int, D: Floats
) -> None:
    """Fill rows `start` to `stop` of `D`. If `is_mirrored`, copy the lower triangle upwards."""
    block = np.empty((BLOCK_SIZE, TILE_SIZE))
    for band_start in range(start, stop, 8 * BLOCK_SIZE):  # a band reuses each tile while cached
        band_stop = min(band_start + 8 * BLOCK_SIZE, stop)
        for left in range(0, band_stop if is_mirrored else D.shape[1], TILE_SIZE):
            count = min(TILE_SIZE, D.shape[1] - left)
            for top in range(band_start, band_stop, BLOCK_SIZE):
                points = X[top : min(top + BLOCK_SIZE, band_stop)]
                _fill_block(points, tiles[left // TILE_SIZE], count, metric_code, block)
                for i in range(len(points)):
                    values, row = block[i], D[top + i, left:]
                    for j in range(count):
                        row[j] = np.sqrt(values[j]) if metric_code == EUCLIDEAN else values[j]
                if is_mirrored:
                    _mirror_block(D, top, len(points), left, count)


@compile_kernel
def _mirror_block(D: Floats, top: int, height: int, left: int, width: int) -> None:
    """Copy the `height` × `width` block at `D[top, left]` to its transposed position."""
    block = D[top:, left:]
    for j in range(width):
        row = D[left + j, top:]
        for i in range(height):
            row[i] = block[i, j]


@compile_allocating_kernel
def _fill_means(
    sorted_points: Floats,
    sizes: Ints,
    tile: Floats,
    labels: Ints,
    metric_code: int,
    own_means: Floats,
    other_means: Floats,
) -> None:
    """Fill a (`own_means`) and b (`other_means`) for the points of `tile`, which have `labels`."""
    block, totals = np.empty((BLOCK_SIZE, TILE_SIZE)), np.empty(TILE_SIZE)
    count, stop = len(labels), 0
    for cluster in range(len(sizes)):
        start, stop = stop, stop + sizes[cluster]
        for j in range(count):
            totals[j] = 0.0
        for top in range(start, stop, BLOCK_SIZE):
            points = sorted_points[top : min(top + BLOCK_SIZE, stop)]
            _fill_block(points, tile, count, metric_code, block)
            for i in range(len(points)):
                for j in range(count):
                    totals[j] += np.sqrt(block[i, j]) if metric_code == EUCLIDEAN else block[i, j]
        for j in range(count):
            if labels[j] == cluster:
                own_means[j] = totals[j] / max(sizes[cluster] - 1, 1)
            else:
                other_means[j] = min(other_means[j], totals[j] / sizes[cluster])
