"""Simulated clusters whose shapes some methods cannot find. `rng` is a seed or a generator."""

from dataclasses import replace

import numpy as np

from kmlearn.core.types import RNGLike
from kmlearn.datasets.dataset import Dataset
from kmlearn.datasets.simulated import blobs


def rings(rng: RNGLike = 0) -> Dataset:
    """Return two simulated rings, one inside the other, so that both have the same mean."""
    sizes = [50, 100]
    labels = np.repeat([0, 1], sizes)
    angles = np.concatenate([np.linspace(0, 2 * np.pi, size, endpoint=False) for size in sizes])
    radii = np.random.default_rng(rng).normal(np.array([2.0, 5.0])[labels], 0.2)
    return Dataset(radii[:, None] * np.c_[np.cos(angles), np.sin(angles)], labels=labels)


def stretched(rng: RNGLike = 0) -> Dataset:
    """Return three simulated groups side by side, each far longer than the distance to the next."""
    labels = np.repeat([0, 1, 2], 50)
    along = np.tile(np.linspace(-5, 5, 50), 3)
    across = np.random.default_rng(rng).normal(2.0 * (labels - 1), 0.17)
    return Dataset(np.c_[along - across, along + across] / np.sqrt(2), labels=labels)


def unequal(rng: RNGLike = 0) -> Dataset:
    """Return one wide simulated cluster of 130 points beside two tight ones of 10."""
    return blobs([[0.0, 0], [6.5, 2], [6.5, -2]], [130, 10, 10], [[1.5], [0.3], [0.3]], rng)


def strays(rng: RNGLike = 0) -> Dataset:
    """Return three simulated clusters of 30 points, and two far outliers in the last two rows.

    Each outlier is labelled with the cluster that is nearest to it.
    """
    clusters = blobs([[0.0, 0], [4.0, 0], [2, 3.5]], sizes=30, spread=0.5, rng=rng)
    outliers = [[17, 16], [20, 14]]
    return replace(
        clusters, X=np.vstack([clusters.X, outliers]), labels=np.repeat([0, 1, 2], [30, 30, 32])
    )


def bridge(rng: RNGLike = 0) -> Dataset:
    """Return two simulated clusters of 40 points, joined by a thin line of 12 in the last rows."""
    clusters = blobs([[0, 0], [8, 0]], sizes=40, spread=0.9, rng=rng)
    line = np.c_[np.linspace(1.5, 6.5, 12), np.zeros(12)]
    return Dataset(np.vstack([clusters.X, line]))


def moons(rng: RNGLike = 0) -> Dataset:
    """Return two interlocking simulated arcs of 70 points, and 10 outliers labelled −1."""
    generator = np.random.default_rng(rng)
    angles = np.linspace(0, np.pi, 70)
    arc = np.c_[np.cos(angles), np.sin(angles)] * 4
    arcs = generator.normal(np.vstack([arc, [4, 1.6] - arc]), 0.2)
    candidates = generator.uniform([-5, -3.5], [9, 5], (200, 2))
    distances = np.linalg.norm(candidates[:, None] - arcs, axis=2).min(axis=1)
    outliers = candidates[distances > 1.2][:10]
    return Dataset(np.vstack([arcs, outliers]), labels=np.repeat([0, 1, -1], [70, 70, 10]))


def uneven_density(rng: RNGLike = 0) -> Dataset:
    """Return two dense simulated clusters that nearly touch, beside a sparse one."""
    return blobs([[0, 0.9], [0, -0.9], [7.5, 0]], 50, [[0.22], [0.22], [1.7]], rng)
