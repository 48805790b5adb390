"""Compute distances to a tile of points at a time. Every other kernel is built on these loops.

A tile is a few hundred points stored transposed, as a (d, TILE_SIZE) array. It fits in the CPU
cache, and a loop over its points reads consecutive memory, which the compiler turns into SIMD
instructions. Distances come from differences, so a large offset causes no cancellation.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmlearn.core.types import Floats
from kmlearn.kernels.compiled.compiler import as_kernel_input, compile_kernel

type Values = NDArray[np.floating[Any]]  # float64 or float32

TILE_SIZE = 288  # a multiple of the SIMD width, but no power of two: that causes cache conflicts
BLOCK_SIZE = 8  # points compared with a tile in one call, so that the distances stay in the cache

# In float32 a SIMD instruction handles twice as many values. A search that uses it must scale its
# coordinates, and check in float64 whatever these error bounds leave undecided.
FLOAT32_EPSILON = 2.0**-23
FLOAT32_MAX_COORDINATE = 1e9
FLOAT32_MIN_DISTANCE = 1e-15  # the squares of smaller differences may underflow


def create_tiles[Scalar: np.floating[Any]](X: NDArray[Scalar]) -> NDArray[Scalar]:
    """Copy the (n, d) points `X` into (tile count, d, TILE_SIZE) tiles, padded with zeros."""
    tiles = np.zeros((-(-len(X) // TILE_SIZE), X.shape[1], TILE_SIZE), dtype=X.dtype)
    _fill_tiles(as_kernel_input(X), tiles)
    return tiles


@compile_kernel
def _fill_tiles(X: Values, tiles: Values) -> None:
    for row in range(len(X)):
        point, tile, column = X[row], tiles[row // TILE_SIZE], row % TILE_SIZE
        for feature in range(len(point)):
            tile[feature, column] = point[feature]


@compile_kernel
def fill_squared_distances(points: Values, tile: Values, count: int, out: Values) -> None:
    """Set `out[i, j]` to ‖points[i] − tile[:, j]‖², for the first `count` columns j of `tile`.

    Each pass over the tile handles two points and four features, so that every value loaded from
    memory is used more than once.
    """
    feature_count, zero = len(tile), out.dtype.type(0)
    for i in range(0, len(points) - 1, 2):
        p, q, p_out, q_out = points[i], points[i + 1], out[i], out[i + 1]
        # Without this first term, the compiler may fuse either of the first two products, and a
        # distance would depend on whether its point is one of a pair.
        for j in range(count if feature_count >= 4 else 0):
            p_out[j] = q_out[j] = zero
        for f in range(0, feature_count - 3, 4):
            p0, p1, p2, p3 = p[f], p[f + 1], p[f + 2], p[f + 3]
            q0, q1, q2, q3 = q[f], q[f + 1], q[f + 2], q[f + 3]
            t0, t1, t2, t3 = tile[f], tile[f + 1], tile[f + 2], tile[f + 3]
            for j in range(count):
                a, b, c, d = t0[j] - p0, t1[j] - p1, t2[j] - p2, t3[j] - p3
                w, x, y, z = t0[j] - q0, t1[j] - q1, t2[j] - q2, t3[j] - q3
                p_out[j] = p_out[j] + a * a + b * b + c * c + d * d
                q_out[j] = q_out[j] + w * w + x * x + y * y + z * z
        for f in range(feature_count - feature_count % 4, feature_count):
            p0, q0, t0 = p[f], q[f], tile[f]
            for j in range(count):
                a, w = t0[j] - p0, t0[j] - q0
                p_out[j] = (p_out[j] if f else zero) + a * a
                q_out[j] = (q_out[j] if f else zero) + w * w
    if len(points) % 2:
        fill_squared_row(points[len(points) - 1], tile, count, out[len(points) - 1])


@compile_kernel
def fill_squared_row(point: Values, tile: Values, count: int, out: Values) -> None:
    """Set `out[j]` to ‖point − tile[:, j]‖², for the first `count` columns j of `tile`."""
    for j in range(count):
        out[j] = 0.0
    for f in range(0, len(tile) - 3, 4):
        p0, p1, p2, p3 = point[f], point[f + 1], point[f + 2], point[f + 3]
        t0, t1, t2, t3 = tile[f], tile[f + 1], tile[f + 2], tile[f + 3]
        for j in range(count):
            a, b, c, d = t0[j] - p0, t1[j] - p1, t2[j] - p2, t3[j] - p3
            out[j] = out[j] + a * a + b * b + c * c + d * d
    for f in range(len(tile) - len(tile) % 4, len(tile)):
        p0, t0 = point[f], tile[f]
        for j in range(count):
            a = t0[j] - p0
            out[j] += a * a


@compile_kernel
def fill_manhattan_row(point: Floats, tile: Floats, count: int, out: Floats) -> None:
    """Set `out[j]` to Σ |point − tile[:, j]|, for the first `count` columns j of `tile`."""
    for j in range(count):
        out[j] = 0.0
    for f in range(0, len(tile) - 3, 4):
        p0, p1, p2, p3 = point[f], point[f + 1], point[f + 2], point[f + 3]
        t0, t1, t2, t3 = tile[f], tile[f + 1], tile[f + 2], tile[f + 3]
        for j in range(count):
            out[j] = out[j] + abs(t0[j] - p0) + abs(t1[j] - p1) + abs(t2[j] - p2) + abs(t3[j] - p3)
    for f in range(len(tile) - len(tile) % 4, len(tile)):
        p0, t0 = point[f], tile[f]
        for j in range(count):
            out[j] += abs(t0[j] - p0)
