"""k-means with restarts: run Lloyd's algorithm often, keep the best."""

from collections.abc import Callable, Iterable

from kmlearn.algorithms.lloyd import LloydStep, run_lloyd
from kmlearn.core.types import COST_TOLERANCE, Floats


def restarts(
    X: Floats, starts: Iterable[Floats], *, run: Callable = run_lloyd
) -> LloydStep:
    """Run from each of `starts`, and return the lowest-cost outcome.

    Costs that differ only by rounding are tied, and the first wins.
    """
    outcomes = (run(X, centers) for centers in starts)
    best = next(outcomes)
    for outcome in outcomes:
        if outcome.cost < best.cost * (1 - COST_TOLERANCE):
            best = outcome
    return best
