"""The classic initialisations: Forgy's, and a random partition."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.lloyd import update
from kmlearn.core.types import Floats, Ints, Weights


def choose_random_points(
    X: Floats, k: int, rng: Generator, weights: Weights = None
) -> Floats:
    """Draw k different rows of X, in proportion to `weights` (Forgy)."""
    weights = np.ones(len(X)) if weights is None else weights
    probabilities = weights / weights.sum()
    return X[rng.choice(len(X), k, replace=False, p=probabilities)]


def random_partition(X: Floats, k: int, rng: Generator) -> Ints:
    """Draw a label for each row of X, using each of 0 to k − 1."""
    one_of_each = np.arange(k)
    remaining = rng.integers(k, size=len(X) - k, dtype=np.intp)
    return rng.permutation(np.concatenate([one_of_each, remaining]))


def compute_partition_means(
    X: Floats, k: int, rng: Generator, weights: Weights = None
) -> Floats:
    """Compute the k means of a random partition of X."""
    return update(X, random_partition(X, k, rng), X[:k], weights)
