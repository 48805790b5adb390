"""Generic simulated data sets. The same `rng` gives the same points."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.core.types import RNGLike
from kmlearn.datasets.dataset import Dataset


def blobs(
    centers: ArrayLike, sizes: ArrayLike = 50, spread: ArrayLike = 1.0, rng: RNGLike = 0
) -> Dataset:
    """Draw a Gaussian cluster of points around each of `centers`.

    Args:
        centers: (k, d) the mean of each cluster.
        sizes: The number of points: one for all clusters, or (k,).
        spread: The standard deviation: one for all, (k, 1) by cluster, or (k, d).
        rng: A seed or a generator.

    >>> blobs([[0, 0], [9, 9]], sizes=[2, 3]).labels.tolist()
    [0, 0, 1, 1, 1]
    """
    means = np.asarray(centers, dtype=float)
    if means.ndim != 2:
        raise ValueError(f"centers must have one row for each cluster, not shape {means.shape}")
    labels = np.repeat(np.arange(len(means)), np.asarray(sizes))
    deviations = np.broadcast_to(np.asarray(spread), means.shape)
    X = np.random.default_rng(rng).normal(means[labels], deviations[labels])
    return Dataset(X, _create_column_names(X.shape[1]), labels)


def islands() -> Dataset:
    """Return six clusters of 20 points, with initial centres that lead to a local minimum."""
    means = np.array([[2, 2], [2.5, 8], [8, 2.5], [9, 8], [14, 1.5], [15, 7]])
    clusters = blobs(means, sizes=20, spread=0.55, rng=1)
    initial_centers = np.array([[1, 4], [3.5, 1], [4, 9], [8, 4.5], [10, 9], [13, 4.5]])
    return replace(clusters, start=initial_centers)


def uniform(n: int = 150, d: int = 2, rng: RNGLike = 0) -> Dataset:
    """Draw `n` uniform points from the unit cube in `d` dimensions: no clusters at all."""
    return Dataset(np.random.default_rng(rng).random((n, d)), _create_column_names(d))


def norm10(n: int = 10_000, rng: RNGLike = 0) -> Dataset:
    """Draw Norm-10: `n` points of unit variance around 10 centres in 5 dimensions.

    Follows the recipe in Arthur and Vassilvitskii, "k-means++: The Advantages of Careful
    Seeding" (2006), with the centres uniform in a cube of side 500. It is not their sample.
    """
    return _draw_norm(k=10, d=5, n=n, rng=rng)


def norm25(n: int = 10_000, rng: RNGLike = 0) -> Dataset:
    """Draw Norm-25: `n` points as in `norm10`, around 25 centres in 15 dimensions."""
    return _draw_norm(k=25, d=15, n=n, rng=rng)


def _draw_norm(k: int, d: int, n: int, rng: RNGLike) -> Dataset:
    """Draw `n` points around `k` uniform centres in `d` dimensions."""
    generator = np.random.default_rng(rng)
    sizes = np.bincount(np.arange(n) % k, minlength=k)
    return blobs(generator.uniform(0, 500, (k, d)), sizes, rng=generator)


def _create_column_names(d: int) -> tuple[str, ...]:
    """Return generic names for `d` columns."""
    return ("x", "y") if d == 2 else tuple(f"x{column}" for column in range(d))
