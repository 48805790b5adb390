"""Run the textbook's E and M steps on chunks of rows that fit the cache, on all cores."""

import numpy as np

from kmlearn.algorithms import gaussian_mixture as textbook
from kmlearn.core.types import Floats
from kmlearn.kernels.threads import map_chunks

CHUNK_ELEMENTS = 60_000  # of a (k, d, rows) temporary
MIN_CHUNK_ROWS_PER_FEATURE = 16  # so that inverting the covariances is a minor cost of a chunk


def e_step(X: Floats, weights: Floats, means: Floats, covariances: Floats) -> tuple[Floats, float]:
    """Return the (n, k) responsibilities for `X` under the mixture, and its log-likelihood."""
    responsibilities = np.empty((len(weights), len(X))).T

    def process_chunk(start: int, stop: int) -> float:
        rows = np.asfortranarray(X[start:stop])
        responsibilities[start:stop], total = textbook.e_step(rows, weights, means, covariances)
        return total

    totals = map_chunks(process_chunk, len(X), _compute_chunk_size(*means.shape))
    return responsibilities, sum(totals)


def m_step(X: Floats, responsibilities: Floats) -> textbook.Mixture:
    """Return the best mixture for `X` and `responsibilities`, by pooling those of the chunks."""

    def process_chunk(start: int, stop: int) -> textbook.Mixture:
        chunk = responsibilities[start:stop]
        weights, means, covariances = textbook.m_step(np.asfortranarray(X[start:stop]), chunk)
        return weights * (chunk.sum() + 1e-100), means, covariances

    chunk_size = _compute_chunk_size(responsibilities.shape[1], X.shape[1])
    return pool_mixtures(map_chunks(process_chunk, len(X), chunk_size))


def pool_mixtures(chunks: list[textbook.Mixture]) -> textbook.Mixture:
    """Combine the sizes, means and covariances of several `chunks` of rows into one mixture."""
    sizes, means, covariances = map(np.array, zip(*chunks, strict=True))
    fractions = sizes / sizes.sum(axis=0)  # (chunks, k)
    pooled_means = np.einsum("ck,ckd->kd", fractions, means)
    offsets = (means - pooled_means).transpose(1, 2, 0)  # (k, d, chunks)
    within = np.einsum("ck,ckde->kde", fractions, covariances)
    between = (fractions.T[:, None] * offsets) @ offsets.mT
    return sizes.sum(axis=0) / sizes.sum(), pooled_means, within + between


def _compute_chunk_size(k: int, d: int) -> int:
    """Return the number of rows in a chunk, for `k` components in `d` dimensions."""
    return max(CHUNK_ELEMENTS // (k * d), MIN_CHUNK_ROWS_PER_FEATURE * d)
