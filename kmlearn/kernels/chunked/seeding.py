"""Evaluate the candidates of k-means++ with matrix products."""

from collections.abc import Callable

import numpy as np

from kmlearn.algorithms.kmeanspp import iterate_kmeanspp
from kmlearn.core.iteration import get_last_step
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.distances import create_distance_function


def choose_seeds(X: Floats, k: int, rng: np.random.Generator, weights: Floats, trials: int) -> Ints:
    """Return the `k` rows of `X` that `iterate_kmeanspp` picks with the same arguments."""
    steps = iterate_kmeanspp(X, k, rng, weights, trials, choose=create_candidate_chooser(X))
    return get_last_step(steps).chosen


def create_candidate_chooser(X: Floats) -> Callable[..., tuple[int, Floats]]:
    """Create a replacement for the textbook's `choose_candidate` on the points `X`."""
    compute_squares = create_distance_function(X, X, "sqeuclidean")

    def choose_candidate(
        X: Floats, candidates: Ints, d_squared: Floats, weights: Floats
    ) -> tuple[int, Floats]:
        trial_distances = np.minimum(d_squared, compute_squares(candidates))
        best = (trial_distances @ weights).argmin()
        return candidates[best], trial_distances[best]

    return choose_candidate
