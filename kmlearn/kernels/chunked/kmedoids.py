"""Find the swaps of k-medoids from a table of costs that is updated as the medoids change.

A point's distances to its nearest two medoids are enough to evaluate every swap in one pass over
D, as in FastPAM (Schubert and Rousseeuw, 2019). A swap changes those distances for few points,
so only their terms are replaced.
"""

import numpy as np

from kmlearn.algorithms.kmedoids import compute_upper_bound
from kmlearn.core.chunking import split_rows
from kmlearn.core.types import COST_TOLERANCE, Floats, Ints

MAX_REMOVED_RATIO = 1e5  # of the cost: subtracting more from the table would lose too many digits
TIE_TOLERANCE = 1e-10  # of the cost: swaps that are this close are compared by the textbook's sum
MAX_TIED_SWAPS = 64


class SwapTable:
    """The operations of `iterate_pam` on the symmetric distance matrix `D`.

    Swapping medoid p for row c leaves the cost `addition_costs[c] + removal_costs[p, c]`.

    Attributes:
        first: each point's distance to its nearest medoid, whose position is in `labels`.
        second: each point's distance to its second-nearest medoid.
    """

    def __init__(self, D: Floats) -> None:
        self.D, self.medoids = D, np.empty(0, dtype=np.intp)
        self.labels = np.zeros(len(D), dtype=np.intp)
        self.first, self.second = np.full((2, len(D)), np.inf)
        self.tabulated: tuple[Ints, Floats, Floats] | None = None
        self.queue: list[int] = []

    def find_addition(self, D: Floats, medoids: Ints) -> int:
        """Find the row of `D` that the textbook's `find_best_addition` adds to `medoids`."""
        nearest = (
            D[medoids].min(axis=0) if len(medoids) else np.full(len(D), compute_upper_bound(D))
        )
        savings = self.sum_savings(D, nearest)
        savings[medoids] = -np.inf
        return len(D) - 1 - int(savings[::-1].argmax())

    def assign(self, D: Floats, medoids: Ints) -> tuple[Ints, float]:
        """Return what the textbook's `assign_to_medoids` returns for `D` and `medoids`."""
        previous, self.medoids = self.medoids, medoids.copy()
        self.labels, self.first = self.labels.copy(), self.first.copy()
        self.second = self.second.copy()
        self.update_nearest(previous)
        self.labels[medoids] = np.arange(len(medoids))
        self.cost = float(self.first.sum())
        return self.labels, self.cost

    def find_eager_swap(self, D: Floats, medoids: Ints) -> tuple[int, int] | None:
        """Find any improving swap, as FasterPAM does, after `assign(D, medoids)`.

        Each update of the table queues the best candidate of every cluster, so that several
        swaps share the cost of the next update.
        """
        if swap := self._pop_improving_swap():
            return swap
        costs = self._update_table()
        rows = (costs < self.cost * (1 - COST_TOLERANCE)).nonzero()[0]
        rows = rows[costs[rows].argsort(kind="stable")]
        best_ranks = np.unique(self.labels[rows], return_index=True)[1]
        self.queue = rows[np.sort(best_ranks)[::-1]].tolist()
        return self._pop_improving_swap() or self.find_best_swap(D, medoids)

    def find_best_swap(self, D: Floats, medoids: Ints) -> tuple[int, int] | None:
        """Find the swap that the textbook's `find_best_swap` finds, after `assign(D, medoids)`."""
        costs = self._update_table()
        costs[medoids] = np.inf
        limit = costs.min() + TIE_TOLERANCE * self.cost
        if not limit < (1 + 2 * TIE_TOLERANCE) * self.cost:
            return None
        swaps = []
        for row in (costs <= limit).nonzero()[0].tolist():
            row_costs = self.addition_costs[row] + self.removal_costs[:, row]
            for position in (row_costs <= limit).nonzero()[0].tolist():
                swaps.append((self._sum_changes(position, row), row, medoids[position], position))
            if len(swaps) > MAX_TIED_SWAPS:
                break
        change, row, _, position = min(swaps)
        return (position, row) if change < -COST_TOLERANCE * self.cost else None

    def sum_savings(self, D: Floats, nearest: Floats) -> Floats:
        """Add up what points at distances `nearest` save by moving to each column of `D`."""
        savings = np.zeros(len(D))
        for rows in split_rows(len(D), len(D)):
            terms = np.maximum(nearest[rows, None] - D[rows], 0)
            terms[0] += savings  # keeps the textbook's order of addition
            savings = terms.sum(axis=0)
        return savings

    def evaluate_candidate(self, row: int) -> tuple[int, float]:
        """Return the position of the best medoid to swap for `row`, and the change in cost."""
        if_kept = np.minimum(self.D[row], self.first)
        losses = np.bincount(self.labels, np.minimum(self.D[row], self.second) - if_kept)
        return int(losses.argmin()), (if_kept - self.first).sum() + losses.min()

    def update_nearest(self, previous: Ints) -> None:
        """Update `labels`, `first` and `second`, which are those of the `previous` medoids."""
        changed = set(enumerate(self.medoids.tolist())) ^ set(enumerate(previous.tolist()))
        order, changed_rows = self.medoids.argsort(), [row for _, row in changed]
        affected = (self.D[changed_rows] <= self.second).any(axis=0).nonzero()[0]
        for chunk in split_rows(len(affected), len(order)):
            rows = affected[chunk]
            distances = self.D[rows[:, None], self.medoids[order]]
            nearest = np.arange(len(rows)), distances.argmin(axis=1)
            self.labels[rows], self.first[rows] = order[nearest[1]], distances[nearest]
            distances[nearest] = np.inf
            self.second[rows] = distances.min(axis=1)

    def replace_terms(self, removed: Ints, old: tuple[Ints, Floats, Floats], added: Ints) -> Floats:
        """Subtract the `old` terms of the points `removed`, and add the new terms of `added`.

        Returns:
            For each row, the least cost of a swap that makes it a medoid.
        """
        new = self.labels, self.first, self.second
        for sign, points, (labels, first, second) in [(-1.0, removed, old), (1.0, added, new)]:
            points = points[labels[points].argsort()]
            for chunk in split_rows(len(points), 4 * len(self.D)):
                rows = points[chunk]
                clusters = np.unique(labels[rows])
                membership = sign * (clusters[:, None] == labels[rows])
                if_removed = np.minimum(self.D.take(rows, axis=0), second[rows, None])
                if_kept = np.minimum(if_removed, first[rows, None])
                self.addition_costs += np.full(len(rows), sign) @ if_kept
                if_removed -= if_kept
                self.removal_costs[clusters] += membership @ if_removed
        return self.addition_costs + self.removal_costs.min(axis=0)

    def _pop_improving_swap(self) -> tuple[int, int] | None:
        """Take candidates from `queue` until one still improves on the current medoids."""
        while self.queue:
            row = self.queue.pop()
            position, change = self.evaluate_candidate(row)
            if change < -COST_TOLERANCE * self.cost:
                return position, row
        return None

    def _update_table(self) -> Floats:
        """Bring the table up to date, and return the result of `replace_terms`."""
        old, self.tabulated = self.tabulated, (self.labels, self.first, self.second)
        if old is not None:
            labels, first, second = old
            is_changed = (labels != self.labels) | (first != self.first) | (second != self.second)
            rows = is_changed.nonzero()[0]
            self.removed_total += second[rows].sum()
            if 2 * len(rows) < len(self.D) and self.removed_total < MAX_REMOVED_RATIO * self.cost:
                return self.replace_terms(rows, old, rows)
        self.removed_total: float = 0.0
        self.addition_costs = np.zeros(len(self.D))
        self.removal_costs = np.zeros((len(self.medoids), len(self.D)))
        rows = np.arange(len(self.D))
        return self.replace_terms(rows[:0], self.tabulated, rows)

    def _sum_changes(self, position: int, row: int) -> float:
        """Compute the change in cost if `row` replaces the medoid at `position`, in row order."""
        nearest_other = np.where(self.labels == position, self.second, self.first)
        return (np.minimum(nearest_other, self.D[row]) - self.first).cumsum()[-1]
