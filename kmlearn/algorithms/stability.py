"""Stability: whether resamples of the data give the same clusters."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from kmlearn.algorithms.adjusted_rand import adjusted_rand
from kmlearn.core.types import Floats, Ints


def compute_stability(
    X: Floats,
    fit_and_label: Callable[[Floats], Ints],
    resample_count: int,
    rng: np.random.Generator,
) -> float:
    """Return the mean agreement between fits on resamples of `X`.

    `fit_and_label(resample)` fits the resample, then labels all X.
    """
    labelings = []
    for _ in range(resample_count):
        rows = rng.integers(len(X), size=len(X))  # with replacement
        labelings.append(fit_and_label(X[rows]))
    pairs = combinations(labelings, 2)
    return float(np.mean([adjusted_rand(a, b) for a, b in pairs]))
