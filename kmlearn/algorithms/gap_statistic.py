"""The gap statistic: the cost of the data against that of noise.

Gap(k) = E[log W*ₖ] − log Wₖ, where W is the k-means cost of the
data, and W* that of uniform points in the same region (Tibshirani,
Walther and Hastie, 2001).
"""

from collections.abc import Callable

import numpy as np

from kmlearn.core.types import Floats


def draw_uniform_reference(
    X: Floats,
    rng: np.random.Generator,
) -> Floats:
    """Draw uniform points in the box around `X`, along its axes."""
    centered = X - X.mean(axis=0)
    axes = np.linalg.svd(centered, full_matrices=False).Vh
    rotated = centered @ axes.T  # the principal components
    low, high = rotated.min(axis=0), rotated.max(axis=0)
    return rng.uniform(low, high, rotated.shape)


def compute_gaps(
    X: Floats,
    compute_costs: Callable[[Floats], Floats],
    reference_count: int,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """Return the gaps of `X`, and their standard errors."""
    log_costs = []
    for _ in range(reference_count):
        reference = draw_uniform_reference(X, rng)
        log_costs.append(np.log(compute_costs(reference)))
    gaps = np.mean(log_costs, axis=0) - np.log(compute_costs(X))
    correction = np.sqrt(1 + 1 / reference_count)
    return gaps, np.std(log_costs, axis=0) * correction


def find_first_plateau(gaps: Floats, errors: Floats) -> int:
    """Return the first i with gaps[i] ≥ gaps[i+1] − errors[i+1]."""
    for i in range(len(gaps) - 1):
        if gaps[i] >= gaps[i + 1] - errors[i + 1]:
            return i
    return len(gaps) - 1
