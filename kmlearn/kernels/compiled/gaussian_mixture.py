"""The E and M steps as loops over tiles of points, using the symmetry of the covariances."""

import math

import numpy as np

from kmlearn.algorithms.gaussian_mixture import Mixture
from kmlearn.core.types import Floats
from kmlearn.kernels.chunked.gaussian_mixture import pool_mixtures
from kmlearn.kernels.compiled.compiler import as_kernel_input, compile_kernel, compile_reduction
from kmlearn.kernels.compiled.tiles import TILE_SIZE
from kmlearn.kernels.threads import map_chunks

CHUNK_COST = 3_000_000  # arithmetic terms; fixed, so that sums do not depend on the core count
MIN_LOG_RATIO = -40.0  # a smaller term cannot change the sum of a point's probabilities


def e_step(X: Floats, weights: Floats, means: Floats, covariances: Floats) -> tuple[Floats, float]:
    """Return the (n, k) responsibilities for `X` under the mixture, and its log-likelihood."""
    (k, d), L = means.shape, np.linalg.cholesky(covariances)
    log_scales = np.log(weights) - np.log(L.diagonal(axis1=1, axis2=2)).sum(axis=1)
    columns, means, inverses = map(as_kernel_input, (X.T, means, np.linalg.inv(L)))
    R = np.empty((k, len(X)))
    totals = map_chunks(
        lambda start, stop: _fill_responsibilities(
            columns, means, inverses, log_scales, start, stop, _create_buffer(d), R
        ),
        len(X),
        _compute_chunk_size(k, d),
    )
    return R.T, sum(totals) - X.size * math.log(2 * math.pi) / 2


def m_step(X: Floats, responsibilities: Floats) -> Mixture:
    """Return the best mixture for `X` and `responsibilities`."""
    columns, R = as_kernel_input(X.T), as_kernel_input(responsibilities.T)
    k, d = len(R), len(columns)

    def process_chunk(start: int, stop: int) -> Mixture:
        moments = np.empty(k), np.empty((k, d)), np.zeros((k, d, d))
        _fill_moments(columns, R, start, stop, _create_buffer(d), *moments)
        return moments

    return pool_mixtures(map_chunks(process_chunk, len(X), _compute_chunk_size(k, d)))


def _compute_chunk_size(k: int, d: int) -> int:
    """Return the number of rows in a chunk, for `k` components in `d` dimensions."""
    return TILE_SIZE * max(8, CHUNK_COST // (k * (d * d + 40) * TILE_SIZE))


def _create_buffer(d: int) -> Floats:
    """Allocate a tile of `d` rows, plus three of zeros for unrolled loops and two for sums."""
    return np.zeros((d + 5, TILE_SIZE))


@compile_kernel
def _fill_responsibilities(
    columns: Floats,
    means: Floats,
    inverses: Floats,
    log_scales: Floats,
    start: int,
    stop: int,
    buffer: Floats,
    R: Floats,
) -> float:
    """Fill `R[:, start:stop]`, and return those points' log-likelihood without its constant."""
    total, largest, sums = 0.0, buffer[len(buffer) - 1], buffer[len(buffer) - 2]
    for first in range(start, stop, TILE_SIZE):
        count = min(TILE_SIZE, stop - first)
        for j in range(len(means)):
            _fill_offsets(columns, means[j], first, count, buffer)
            _fill_log_joint(buffer, inverses[j], log_scales[j], R[j, first : first + count])
        for i in range(count):
            largest[i], sums[i] = -np.inf, 0.0
        for j in range(len(means)):
            row = R[j, first : first + count]
            for i in range(count):
                largest[i] = row[i] if row[i] > largest[i] else largest[i]
        for j in range(len(means)):
            row = R[j, first : first + count]
            for i in range(count):
                log_ratio = row[i] - largest[i]
                row[i] = math.exp(log_ratio) if log_ratio > MIN_LOG_RATIO else 0.0
                sums[i] += row[i]
        for j in range(len(means)):
            row = R[j, first : first + count]
            for i in range(count):
                row[i] /= sums[i]
        for i in range(count):
            total += largest[i] + math.log(sums[i])
    return total


@compile_kernel
def _fill_offsets(columns: Floats, mean: Floats, first: int, count: int, offsets: Floats) -> None:
    """Set the columns of `offsets` to x − `mean`, for `count` points x from row `first`."""
    for feature in range(len(mean)):
        values, out, value = columns[feature, first:], offsets[feature], mean[feature]
        for i in range(count):
            out[i] = values[i] - value


@compile_kernel
def _fill_log_joint(offsets: Floats, inverse: Floats, log_scale: float, out: Floats) -> None:
    """Set `out` to `log_scale` − ‖inverse @ offset‖² / 2, for the lower triangular `inverse`."""
    whitened = offsets[len(offsets) - 1]
    for i in range(len(out)):
        out[i] = log_scale
    for a in range(len(inverse)):
        row = inverse[a]
        for i in range(len(out)):
            whitened[i] = 0.0
        for b in range(0, a + 1, 4):
            c0, c1 = row[b], row[b + 1] if b + 1 <= a else 0.0
            c2, c3 = row[b + 2] if b + 2 <= a else 0.0, row[b + 3] if b + 3 <= a else 0.0
            t0, t1, t2, t3 = offsets[b], offsets[b + 1], offsets[b + 2], offsets[b + 3]
            for i in range(len(out)):
                whitened[i] = whitened[i] + c0 * t0[i] + c1 * t1[i] + c2 * t2[i] + c3 * t3[i]
        for i in range(len(out)):
            out[i] -= 0.5 * whitened[i] * whitened[i]


@compile_reduction
def _fill_moments(
    columns: Floats,
    R: Floats,
    start: int,
    stop: int,
    offsets: Floats,
    sizes: Floats,
    means: Floats,
    covariances: Floats,
) -> None:
    """Compute each component's size, mean and covariance over the rows `start` to `stop`."""
    d = len(columns)
    for j in range(len(R)):
        r, size = R[j, start:stop], 1e-100  # as in the textbook, no size is exactly 0
        for i in range(len(r)):
            size += r[i]
        sizes[j] = size
        for feature in range(d):
            values, total = columns[feature, start:stop], 0.0
            for i in range(len(r)):
                total += r[i] * values[i]
            means[j, feature] = total / size
        for first in range(start, stop, TILE_SIZE):
            count = min(TILE_SIZE, stop - first)
            _fill_offsets(columns, means[j], first, count, offsets)
            _add_products(offsets, R[j, first : first + count], covariances[j])
        for a in range(d):
            for b in range(a + 1):
                covariances[j, a, b] = covariances[j, b, a] = covariances[j, a, b] / size


@compile_reduction
def _add_products(offsets: Floats, r: Floats, scatter: Floats) -> None:
    """Add Σ r × offset × offsetᵀ to the lower triangle of `scatter`."""
    weighted = offsets[len(offsets) - 1]
    for a in range(len(scatter)):
        values, row = offsets[a], scatter[a]
        for i in range(len(r)):
            weighted[i] = r[i] * values[i]
        for b in range(0, a + 1, 4):
            t0, t1, t2, t3 = offsets[b], offsets[b + 1], offsets[b + 2], offsets[b + 3]
            s0 = s1 = s2 = s3 = 0.0
            for i in range(len(r)):
                s0, s1 = s0 + weighted[i] * t0[i], s1 + weighted[i] * t1[i]
                s2, s3 = s2 + weighted[i] * t2[i], s3 + weighted[i] * t3[i]
            for index, total in enumerate((s0, s1, s2, s3)):
                if b + index <= a:
                    row[b + index] += total
