"""Update the centres from running sums, which change only for points that changed cluster."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.lloyd import MAX_GROSS_RATIO
from kmlearn.kernels.compiled.compiler import as_kernel_input, compile_exact, compile_reduction
from kmlearn.kernels.compiled.nearest_centers import get_label_type
from kmlearn.kernels.threads import MIN_CHUNK_COST, map_chunks

# The columns of a cluster's totals. SQUARES is Σ w ‖x − origin‖², and Σ w (x − origin) starts at
# SUMS. A gross total counts every point that was ever added or removed, and bounds the error.
MASS, SQUARES, GROSS_MASS, GROSS_SQUARES, SUMS = range(5)
MAX_CHUNK_COUNT = 32


class RunningSums:
    """The update step for the points `X` with `weights`.

    Each cluster is summed relative to an origin among its points, so an offset costs no digits.
    A cluster that an outlier has passed through is summed again from the start.
    """

    def __init__(self, X: Floats, weights: Floats) -> None:
        self.X, self.weights = as_kernel_input(X), as_kernel_input(weights)
        self.max_weight = weights.max()
        self.labels = self.given_labels = np.empty(0, dtype=np.intp)
        self.totals = np.empty((0, 0))

    def find_empty_clusters(self, labels: Ints, k: int, weights: Floats) -> list[int]:
        """List the clusters among `k` that `labels` gives no point of positive weight."""
        self._synchronize_totals(labels, k)
        return (self.anchors < 0).nonzero()[0].tolist()

    def update(self, X: Floats, labels: Ints, centers: Floats, weights: Floats) -> Floats:
        """Return each cluster's weighted mean. An empty cluster keeps its row of `centers`."""
        self._synchronize_totals(labels, len(centers))
        means = centers.copy()
        _fill_means(self.X, self.anchors, self.origins, self.totals, means)
        return means

    def _synchronize_totals(self, labels: Ints, k: int) -> None:
        """Bring the totals of `k` clusters up to date with `labels`."""
        if labels is self.given_labels and k == len(self.totals):
            return
        self.given_labels, previous = labels, self.labels
        self.labels = labels = as_kernel_input(labels.astype(get_label_type(k), copy=False))
        self.anchors = np.empty(k, dtype=np.intp)
        _find_anchors(labels, self.weights, self.max_weight, self.anchors)
        changed = (labels != previous).nonzero()[0] if k == len(self.totals) else None
        if changed is None or 2 * len(changed) > len(labels):
            self.origins = self.X[self.anchors]
            self.totals = np.zeros((k, SUMS + self.X.shape[1]))
            self._accumulate_rows(np.arange(len(labels)), labels, labels[:0])
            return
        self._accumulate_rows(changed, labels, previous)
        is_imprecise = np.empty(k, dtype=bool)
        if _flag_imprecise_clusters(self.totals, is_imprecise):
            self.origins[is_imprecise] = self.X[self.anchors[is_imprecise]]
            self.totals[is_imprecise] = 0
            self._accumulate_rows(is_imprecise[labels].nonzero()[0], labels, labels[:0])

    def _accumulate_rows(self, rows: Ints, labels: Ints, previous: Ints) -> None:
        """Move the points in `rows` to `labels`, from `previous` unless that array is empty."""
        arguments = self.X, self.weights, labels, previous
        sum_in_chunks(
            lambda start, stop, out: _move_points(*arguments, rows[start:stop], self.origins, out),
            row_count=len(rows),
            row_cost=4 * self.X.shape[1] + 30,
            totals=self.totals,
        )


def sum_in_chunks(
    add_rows: Callable[[int, int, Floats], None], row_count: int, row_cost: int, totals: Floats
) -> None:
    """Add to `totals` what `add_rows(start, stop, out)` adds to `out` for all `row_count` rows.

    The chunks do not depend on the number of cores, so neither does the rounding.
    """
    chunk_size = max(MIN_CHUNK_COST // row_cost, 20 * len(totals), row_count // MAX_CHUNK_COUNT)
    if row_count < 2 * chunk_size:
        add_rows(0, row_count, totals)
        return

    def sum_chunk(start: int, stop: int) -> Floats:
        subtotals = np.zeros_like(totals)
        add_rows(start, stop, subtotals)
        return subtotals

    totals += sum(map_chunks(sum_chunk, row_count, chunk_size))


@compile_reduction
def _move_points(
    X: Floats,
    weights: Floats,
    labels: Ints,
    previous: Ints,
    rows: Ints,
    origins: Floats,
    totals: Floats,
) -> None:
    """Add the points in `rows` to the `totals` of `labels`, and remove them from `previous`."""
    for side in range(2 if len(previous) else 1):
        clusters, sign = (previous, -1.0) if side else (labels, 1.0)
        for index in range(len(rows)):
            row = np.uintp(rows[index])
            cluster, weight, square = np.uintp(clusters[row]), sign * weights[row], 0.0
            for f in range(X.shape[1]):
                offset = X[row, f] - origins[cluster, f]
                totals[cluster, np.uintp(SUMS + f)] += weight * offset
                square += offset * offset
            totals[cluster, MASS] += weight
            totals[cluster, SQUARES] += weight * square
            totals[cluster, GROSS_MASS] += abs(weight)
            totals[cluster, GROSS_SQUARES] += abs(weight) * square


@compile_reduction
def _flag_imprecise_clusters(totals: Floats, is_imprecise: NDArray[np.bool]) -> int:
    """Fill and count `is_imprecise`: whether gross `totals` exceed net ones by MAX_GROSS_RATIO."""
    count = 0
    for cluster in range(len(totals)):
        total = totals[cluster]
        scatter = total[SQUARES]  # becomes the sum of squares about the mean
        if total[MASS] > 0:
            for f in range(SUMS, len(total)):
                scatter -= total[f] * (total[f] / total[MASS])
        is_imprecise[cluster] = (
            total[GROSS_MASS] > MAX_GROSS_RATIO * total[MASS]
            or total[GROSS_SQUARES] > MAX_GROSS_RATIO * MAX_GROSS_RATIO * scatter
        )
        count += is_imprecise[cluster]
    return count


@compile_exact
def _find_anchors(labels: Ints, weights: Floats, max_weight: float, anchors: Ints) -> None:
    """Fill `anchors` with each cluster's first row of the greatest weight, or −1 if empty."""
    for cluster in range(len(anchors)):
        anchors[cluster] = -1
    unfinished_count = len(anchors)
    for row in range(len(labels)):
        anchor = anchors[labels[row]]
        if weights[row] > (weights[anchor] if anchor >= 0 else 0.0):
            anchors[labels[row]] = row
            unfinished_count -= weights[row] == max_weight
            if unfinished_count == 0:
                return


@compile_exact
def _fill_means(X: Floats, anchors: Ints, origins: Floats, totals: Floats, means: Floats) -> None:
    """Fill `means` relative to the `anchors`, as the textbook does, so that both round alike."""
    for cluster in range(len(anchors)):
        if anchors[cluster] >= 0:
            anchor, mass = X[anchors[cluster]], totals[cluster, MASS]
            for f in range(len(anchor)):
                offset_sum = totals[cluster, SUMS + f] - mass * (anchor[f] - origins[cluster, f])
                means[cluster, f] = anchor[f] + offset_sum / mass
