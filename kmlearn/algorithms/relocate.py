"""Relocate redundant centres (after Fritzke's breathing k-means, 2020).

Lloyd's algorithm moves centres only a little, so it can end with two
centres in one cluster and one centre between two others. To escape,
split the clusters that save most by it, refine the centres, merge the
pairs that cost least, and refine again. Keep the outcome if it costs
less. Otherwise undo it, and try fewer splits at a time.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from numpy.random import Generator

from kmlearn.algorithms.lloyd import LloydStep, run_lloyd
from kmlearn.algorithms.split_merge import (
    apply_splits,
    find_splits,
    merge_centers,
)
from kmlearn.core.types import COST_TOLERANCE, Floats, Ints, Snapshot

MIN_GAIN_RATIO = 0.08  # of the splits' savings; below it, split fewer


@dataclass(frozen=True, eq=False)
class RelocateStep(Snapshot):
    """The state after one move of relocation and a few Lloyd iterations.

    Attributes:
        phase: `"start"`, `"split"`, `"merge"`, then `"keep"` or `"undo"`.
        labels: (n,) each point's cluster.
        centers: (k, d) the centres. After a split there are more than k.
        cost: the within-cluster sum of squares.
    """

    phase: Literal["start", "split", "merge", "keep", "undo"]
    labels: Ints
    centers: Floats
    cost: float


def get_step_fields(step: LloydStep) -> tuple[Ints, Floats, float]:
    """Return the labels, centres and cost of `step`."""
    return step.labels, step.centers, step.cost


def iterate_relocation(
    X: Floats,
    centers: Floats,
    rng: Generator,
    weights: Floats,
    *,
    refine: Callable = run_lloyd,
    find_splits: Callable = find_splits,
    merge: Callable = merge_centers,
) -> Iterator[RelocateStep]:
    """Yield each move from `centers`. The last is the best found."""
    k = len(centers)
    best = refine(X, centers, weights, max_iter=6)
    yield RelocateStep("start", *get_step_fields(best))

    limit = 4 + k // 10
    while splits := find_splits(X, best, weights, limit, rng):
        centers = apply_splits(best.centers, splits)
        trial = refine(X, centers, weights, max_iter=3)
        yield RelocateStep("split", *get_step_fields(trial))

        centers = merge(trial, weights, k)
        trial = refine(X, centers, weights, max_iter=6)
        yield RelocateStep("merge", *get_step_fields(trial))

        gain = best.cost - trial.cost
        if gain < MIN_GAIN_RATIO * sum(split.saving for split in splits):
            limit //= 3
        if gain > COST_TOLERANCE * best.cost:
            best = trial
            yield RelocateStep("keep", *get_step_fields(best))
        else:
            yield RelocateStep("undo", *get_step_fields(best))
