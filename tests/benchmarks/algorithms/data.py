"""Generate the data that the benchmarks cluster."""

import numpy as np
from scipy.spatial.distance import cdist


def generate_mixture(n, d, k, rng, separation=4.0):
    """Draw n points from k Gaussian clusters, typically `separation` standard deviations apart."""
    centers = rng.random((k, d)) * separation * k ** (1 / d) * np.sqrt(6 / d)
    return _sample_clusters(centers, n, rng)


def generate_separated_mixture(n, d, k, rng):
    """Draw n points from k Gaussian clusters that are at least six standard deviations apart."""
    centers, side = np.empty((0, d)), 8 * k ** (1 / d) * min(1.2, np.sqrt(6 / d))
    while len(centers) < k:
        center = rng.random((1, d)) * side
        if not len(centers) or cdist(center, centers).min() > 6:
            centers = np.vstack([centers, center])
    return _sample_clusters(centers, n, rng)


def _sample_clusters(centers, n, rng):
    """Return n points with unit variance around `centers`, in unequal numbers, and their labels."""
    labels = rng.choice(len(centers), n, p=rng.dirichlet(np.full(len(centers), 8.0)))
    return centers[labels] + rng.normal(size=(n, centers.shape[1])), labels
