"""Choose initial centres for a small input as the best of many short runs, made all at once.

On a few hundred points a NumPy call takes the same time for one run as for a dozen. The arrays
here have one leading axis for the runs. The centres only initialise the exact loops, so
rounding and ties need no guards.
"""

import math

import numpy as np
from numpy.random import Generator

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.distances import compute_distances, estimate_median

MAX_MULTISTART_POINTS = 550
RUN_COUNT = 16
ITERATION_COUNT = 5


def choose_multistart_centers(X: Floats, k: int, rng: Generator, weights: Floats) -> Floats:
    """Return the lowest-cost k centres of `RUN_COUNT` short runs on `X` with `weights`."""
    origin = estimate_median(X)
    points = X - origin
    centers = points[_draw_seeds(X, k, rng, weights)]  # (runs, k, d)
    for _ in range(ITERATION_COUNT):
        scores = np.vecdot(centers, centers)[:, None, :] - 2 * (points @ centers.mT)
        labels = scores.argmin(axis=2)  # (runs, n)
        membership = (labels[:, None, :] == np.arange(k)[:, None]) * weights
        masses = membership.sum(axis=2, keepdims=True)
        np.divide(membership @ points, masses, out=centers, where=masses > 0)
    offsets = points - centers[np.arange(RUN_COUNT)[:, None], labels]
    costs = np.einsum("rij,rij->ri", offsets, offsets) @ weights
    return origin + centers[costs.argmin()]


def _draw_seeds(X: Floats, k: int, rng: Generator, weights: Floats) -> Ints:
    """Draw (runs, k) rows of `X` by greedy k-means++."""
    squares, runs = compute_distances(X, X, "sqeuclidean"), np.arange(RUN_COUNT)
    chosen, d_squared = np.empty((RUN_COUNT, k), dtype=np.intp), np.full((RUN_COUNT, 1), np.inf)
    costs = np.broadcast_to(weights, (RUN_COUNT, len(X)))
    for pick in range(k):
        cumulative = costs.cumsum(axis=1)
        trial_count = 2 + int(math.log(k)) if pick > 0 else 1
        targets = rng.random((RUN_COUNT, trial_count)) * cumulative[:, -1:]
        candidates = (cumulative[:, None, :] > targets[:, :, None]).argmax(axis=2)
        trial_distances = np.minimum(
            d_squared[:, None, :], squares[candidates]
        )  # (runs, trials, n)
        best = (trial_distances @ weights).argmin(axis=1)
        chosen[:, pick], d_squared = candidates[runs, best], trial_distances[runs, best]
        costs = weights * d_squared
    return chosen
