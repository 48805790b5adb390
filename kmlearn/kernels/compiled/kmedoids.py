"""Compile the passes over the distance matrix that `SwapTable` makes."""

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked import kmedoids as chunked_kmedoids
from kmlearn.kernels.compiled.compiler import as_kernel_input, compile_exact
from kmlearn.kernels.threads import run_in_chunks

MIN_LAZY_MEDOIDS = 12  # earlier additions lower too many savings


class SwapTable(chunked_kmedoids.SwapTable):
    """The operations of `iterate_pam`. Each thread takes a range of candidates (columns of D)."""

    def __init__(self, D: Floats) -> None:
        super().__init__(as_kernel_input(D))

    def find_addition(self, D: Floats, medoids: Ints) -> int:
        """Find the textbook's addition. Consecutive calls must be on the same `D`."""
        if len(medoids) < MIN_LAZY_MEDOIDS:
            return super().find_addition(D, medoids)
        return _find_addition_lazily(as_kernel_input(D), medoids[-1], self.nearest, self.savings)

    def sum_savings(self, D: Floats, nearest: Floats) -> Floats:
        D, savings = as_kernel_input(D), np.zeros(len(D))
        run_in_chunks(
            lambda start, stop: _sum_savings(D, nearest, start, savings[start:stop]),
            row_count=len(D),
            row_cost=2 * len(D),
            chunks_per_thread=1,
        )
        self.nearest, self.savings = nearest, savings
        return savings

    def evaluate_candidate(self, row: int) -> tuple[int, float]:
        losses = np.zeros(len(self.medoids))
        return _evaluate_candidate(self.D[row], self.labels, self.first, self.second, losses)

    def update_nearest(self, previous: Ints) -> None:
        _update_nearest(self.D, previous, self.medoids, self.labels, self.first, self.second)

    def replace_terms(self, removed: Ints, old: tuple[Ints, Floats, Floats], added: Ints) -> Floats:
        new, table = (
            (self.labels, self.first, self.second),
            (self.addition_costs, self.removal_costs),
        )
        least_costs = np.empty(len(self.D))

        def update_columns(start: int, stop: int) -> None:
            _replace_terms(self.D, added, len(removed) > 0, old, new, start, stop, *table)
            _find_least_costs(*table, start, least_costs[start:stop])

        column_cost = 2 * (len(removed) + len(added) + len(self.medoids))
        run_in_chunks(update_columns, len(self.D), column_cost, chunks_per_thread=1)
        return least_costs


@compile_exact
def _sum_savings(D: Floats, nearest: Floats, start: int, savings: Floats) -> None:
    """Add to `savings` what each point saves by moving to the columns of `D` from `start`."""
    for row in range(len(D)):
        distances, current = D[row, start:], nearest[row]
        for j in range(len(savings)):
            savings[j] += current - distances[j] if distances[j] < current else 0.0


@compile_exact
def _find_addition_lazily(D: Floats, newest: int, nearest: Floats, savings: Floats) -> int:
    """Record the `newest` medoid in `nearest`, and find the last row with the greatest saving.

    Savings only fall as medoids are added, so only the greatest of the old `savings` is recomputed.
    """
    savings[newest] = -np.inf
    for row in range(len(D)):
        nearest[row] = min(nearest[row], D[newest, row])
    while True:
        best, bound, saving = 0, -np.inf, 0.0
        for row in range(len(D)):
            if savings[row] >= bound:
                best, bound = row, savings[row]
        for row in range(len(D)):
            if D[best, row] < nearest[row]:
                saving += nearest[row] - D[best, row]
        if saving >= bound:
            return best
        savings[best] = saving


@compile_exact
def _evaluate_candidate(
    distances: Floats, labels: Ints, first: Floats, second: Floats, losses: Floats
) -> tuple[int, float]:
    """Return the best medoid to swap for a candidate at `distances`, and the change in cost."""
    change = 0.0
    for row in range(len(distances)):
        if_kept = min(distances[row], first[row])
        change += if_kept - first[row]
        losses[np.uintp(labels[row])] += min(distances[row], second[row]) - if_kept
    best = 0
    for position in range(len(losses)):
        if losses[position] < losses[best]:
            best = position
    return best, change + losses[best]


@compile_exact
def _update_nearest(
    D: Floats, previous: Ints, medoids: Ints, labels: Ints, first: Floats, second: Floats
) -> None:
    """Update the nearest two medoids after one swap in `previous`, or additions to it."""
    for changed in range(len(medoids)):
        is_swap = changed < len(previous)
        if is_swap and previous[changed] == medoids[changed]:
            continue
        for row in range(len(D)):
            start, stop = changed, changed + 1
            if is_swap and D[previous[changed], row] <= second[row]:  # it lost one of the two
                start, stop, first[row], second[row] = 0, len(medoids), np.inf, np.inf
            elif D[medoids[changed], row] > second[row]:
                continue
            label, least, next_least = labels[row], first[row], second[row]
            for position in range(start, stop):
                distance = D[medoids[position], row]
                next_least = min(next_least, max(least, distance))
                if distance < least or (distance == least and medoids[position] < medoids[label]):
                    label, least = position, distance
            labels[row], first[row], second[row] = label, least, next_least


@compile_exact
def _replace_terms(
    D: Floats,
    rows: Ints,
    has_old_terms: bool,
    old: tuple[Ints, Floats, Floats],
    new: tuple[Ints, Floats, Floats],
    start: int,
    stop: int,
    addition_costs: Floats,
    removal_costs: Floats,
) -> None:
    """Replace the `old` terms of `rows` with `new` ones, in columns `start` to `stop`."""
    additions = addition_costs[start:stop]
    for row in rows:
        distances = D[row, start:stop]
        for side in range(2 if has_old_terms else 1):
            labels, firsts, seconds = old if side else new
            sign, first, second = -1.0 if side else 1.0, firsts[row], seconds[row]
            removals = removal_costs[labels[row], start:stop]
            for j in range(len(distances)):
                distance = distances[j]
                if_kept = distance if distance < first else first
                if_removed = distance if distance < second else second
                additions[j] += sign * if_kept
                removals[j] += sign * (if_removed - if_kept)


@compile_exact
def _find_least_costs(
    addition_costs: Floats, removal_costs: Floats, start: int, least_costs: Floats
) -> None:
    """Fill `least_costs` with the cost of the best swap for each column from `start`."""
    additions = addition_costs[start:]
    for j in range(len(least_costs)):
        least_costs[j] = np.inf
    for position in range(len(removal_costs)):
        removals = removal_costs[position, start:]
        for j in range(len(least_costs)):
            cost, least = additions[j] + removals[j], least_costs[j]
            least_costs[j] = cost if cost < least else least
