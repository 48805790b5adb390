"""k-means++ (Arthur and Vassilvitskii, 2007): spread-out first centres.

The first centre is a random point. Each later one is drawn with
probability proportional to D(x)², where D(x) is the distance from x to
the nearest centre chosen so far.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.distances import squared_euclidean
from kmlearn.core.types import Floats, Ints, Snapshot, Weights


@dataclass(frozen=True, eq=False)
class SeedStep(Snapshot):
    """The state after one pick of k-means++.

    Attributes:
        chosen: the indices of the rows picked so far, in order.
        probabilities: (n,) those with which the latest was drawn.
    """

    chosen: Ints
    probabilities: Floats


def compute_probabilities(costs: Floats) -> Floats:
    """Scale `costs` to add up to 1."""
    total = costs.sum()
    if total == 0:
        raise ValueError(
            "X has fewer than k distinct rows at float64 precision"
        )
    return costs / total


def choose_candidate(
    X: Floats, candidates: Ints, d_squared: Floats, weights: Floats
) -> tuple[int, Floats]:
    """Return the lowest-cost of `candidates`, and the new `d_squared`."""
    distances = squared_euclidean(X[candidates], X)  # (trials, n)
    trial_distances = np.minimum(d_squared, distances)
    best = (trial_distances @ weights).argmin()
    return candidates[best], trial_distances[best]


def iterate_kmeanspp(
    X: Floats,
    k: int,
    rng: Generator,
    weights: Weights = None,
    trials: int = 1,
    *,
    choose: Callable = choose_candidate,
) -> Iterator[SeedStep]:
    """Yield each of k picks from X, as the best of `trials` draws.

    One trial is the paper's rule. More give the greedy variant.
    """
    n = len(X)
    weights = np.ones(n) if weights is None else weights
    chosen, d_squared, costs = [], np.full(n, np.inf), weights
    for pick in range(k):
        probabilities = compute_probabilities(costs)
        draw_count = trials if pick > 0 else 1
        candidates = rng.choice(n, draw_count, p=probabilities)
        row, d_squared = choose(X, candidates, d_squared, weights)
        chosen.append(row)
        costs = weights * d_squared
        yield SeedStep(np.array(chosen), probabilities)
