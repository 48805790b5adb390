"""Test whether observed counts of outcomes are consistent with given probabilities.

By the Chernoff bound, an outcome of probability p has a frequency as extreme as q in n draws with
a probability below 2·exp(−n·KL(q‖p)). The bound holds for every n, and for rare outcomes.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from math import inf, log

# For a whole exercise: the Bonferroni correction divides it among the outcomes tested.
FALSE_POSITIVE_RATE = 1e-6
# Naming a mistake requires a closer fit, because a false rejection only loses the name.
MAX_CONSISTENT_STATISTIC = log(2 * 1000 / 0.05)


def find_improbable_outcome[Outcome: Hashable](
    counts: Counter[Outcome], probabilities: Mapping[Outcome, float], test_count: int = 1000
) -> Outcome | None:
    """Return the outcome whose count deviates most from `probabilities`, if significantly.

    `test_count` is an upper bound on the number of outcomes that the whole exercise tests.
    """
    statistics = _compute_statistics(counts, probabilities)
    outcome = max(statistics, key=statistics.__getitem__)
    return outcome if statistics[outcome] > log(2 * test_count / FALSE_POSITIVE_RATE) else None


def is_consistent[Outcome: Hashable](
    counts: Counter[Outcome], probabilities: Mapping[Outcome, float]
) -> bool:
    """Return whether `counts` fit `probabilities` closely enough to name a mistake."""
    return max(_compute_statistics(counts, probabilities).values()) < MAX_CONSISTENT_STATISTIC


def _compute_statistics[Outcome: Hashable](
    counts: Counter[Outcome], probabilities: Mapping[Outcome, float]
) -> dict[Outcome, float]:
    """Compute n·KL(q‖p) for each outcome, with q from `counts` and p from `probabilities`.

    It is infinite for an observed outcome of probability 0.
    """
    n = counts.total()
    return {
        outcome: n * _compute_divergence(counts[outcome] / n, probabilities.get(outcome, 0.0))
        for outcome in dict.fromkeys([*probabilities, *counts])
    }


def _compute_divergence(q: float, p: float) -> float:
    """Compute the Kullback–Leibler divergence of Bernoulli(q) from Bernoulli(p)."""
    terms = [(q, p), (1 - q, 1 - p)]
    return sum(a * log(a / b) if b > 0 else inf for a, b in terms if a > 0)
