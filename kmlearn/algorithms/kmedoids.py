"""k-medoids by PAM (Kaufman and Rousseeuw, 1990): BUILD, then SWAP.

Each centre is one of the points, a medoid. So PAM needs only the (n, n)
matrix D of distances between points, and any distance will do.

Ties are broken as in R's `cluster::pam`. Sums run down the columns of D,
which is R's order of addition, so that rounding agrees too.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kmlearn.core.types import COST_TOLERANCE, Floats, Ints, Snapshot


@dataclass(frozen=True, eq=False)
class MedoidStep(Snapshot):
    """The state after a medoid was added or swapped.

    Attributes:
        phase: `"build"` or `"swap"`. Given medoids are one build step.
        medoids: the medoids' row indices.
        labels: (n,) each point's nearest medoid, as an index into
            `medoids`.
        cost: the total distance from points to their medoids.
    """

    phase: Literal["build", "swap"]
    medoids: Ints
    labels: Ints
    cost: float


def medoid(D: Floats, members: Ints) -> int:
    """Find the one of `members` with the least total distance to them."""
    totals = D[np.ix_(members, members)].sum(axis=1)
    return int(members[totals.argmin()])


def assign_to_medoids(D: Floats, medoids: Ints) -> tuple[Ints, float]:
    """Return each point's nearest of `medoids`, and the total distance."""
    order = medoids.argsort()  # a tie goes to the lowest row
    distances = D[medoids[order]]  # (k, n)
    labels = order[distances.argmin(axis=0)]
    labels[medoids] = np.arange(len(medoids))  # even if two coincide
    return labels, float(distances.min(axis=0).sum())


def compute_upper_bound(D: Floats) -> float:
    """Return a distance above all of D, to stand for "no medoid yet"."""
    largest = D.max()
    # R always adds 1, which would round tiny distances away.
    return 1.1 * largest + (1 if largest > 1e-6 else 0)


def find_best_addition(D: Floats, medoids: Ints) -> int:
    """Find the row whose addition to `medoids` lowers the cost most."""
    nearest = D[medoids].min(axis=0, initial=compute_upper_bound(D))
    # savings[c]: what all the points save by moving to candidate c.
    savings = np.maximum(nearest[:, None] - D, 0).sum(axis=0)
    savings[medoids] = -np.inf
    return int(np.flatnonzero(savings == savings.max())[-1])


def find_best_swap(D: Floats, medoids: Ints) -> tuple[int, int] | None:
    """Find the swap that lowers the cost most, or None if none does.

    The result (index, row) means `medoids[index] = row`.
    """
    nearest = D[medoids].min(axis=0)
    swaps = []
    for index, old_row in enumerate(medoids):
        others = np.delete(medoids, index)
        nearest_other = D[others].min(axis=0, initial=np.inf)
        # [i, c]: point i's distance if candidate c is swapped in.
        new_distances = np.minimum(nearest_other[:, None], D)
        changes = (new_distances - nearest[:, None]).sum(axis=0)
        row = int(changes.argmin())
        swaps.append((changes[row], row, old_row, index))

    change, row, _, index = min(swaps)
    if change < -COST_TOLERANCE * nearest.sum():
        return index, row
    return None


def iterate_pam(
    D: Floats,
    k: int,
    medoids: Ints | None = None,
    *,
    assign: Callable = assign_to_medoids,
    find_addition: Callable = find_best_addition,
    find_swap: Callable = find_best_swap,
) -> Iterator[MedoidStep]:
    """Yield each addition and swap. Given k `medoids`, skip BUILD."""
    if medoids is None:
        medoids = np.empty(0, dtype=np.intp)
    else:
        labels, cost = assign(D, medoids)
        yield MedoidStep("build", medoids, labels, cost)

    while len(medoids) < k:
        medoids = np.append(medoids, find_addition(D, medoids))
        labels, cost = assign(D, medoids)
        yield MedoidStep("build", medoids, labels, cost)

    while swap := find_swap(D, medoids):
        index, row = swap
        medoids = medoids.copy()
        medoids[index] = row
        labels, cost = assign(D, medoids)
        yield MedoidStep("swap", medoids, labels, cost)
