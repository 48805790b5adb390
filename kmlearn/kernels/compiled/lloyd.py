"""Provide the operations of `iterate_lloyd`: Hamerly's bounds, running sums, and the cost."""

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.lloyd import LloydOperations
from kmlearn.kernels.compiled.compiler import as_kernel_input, compile_reduction
from kmlearn.kernels.compiled.hamerly import HamerlyBounds
from kmlearn.kernels.compiled.running_sums import RunningSums, sum_in_chunks


def create_lloyd_operations(X: Floats, weights: Floats, skip: bool | None) -> LloydOperations:
    """Create the operations for `X` with `weights`. Unless `skip` is False, they skip points."""
    bounds, sums = HamerlyBounds(X, skip), RunningSums(X, weights)
    return LloydOperations(
        bounds.assign, sums.update, sums.find_empty_clusters, bounds.get_measured_rows
    )


def compute_withinss(X: Floats, labels: Ints, centers: Floats, weights: Floats) -> Floats:
    """Compute each cluster's weighted sum of squared distances to its row of `centers`."""
    labels = labels.astype(np.intp, copy=False)
    X, labels, centers, weights = map(as_kernel_input, (X, labels, centers, weights))
    withinss = np.zeros(len(centers))
    sum_in_chunks(
        lambda start, stop, out: _add_costs(X, labels, centers, weights, start, stop, out),
        row_count=len(X),
        row_cost=2 * X.shape[1] + 10,
        totals=withinss,
    )
    return withinss


@compile_reduction
def _add_costs(
    X: Floats, labels: Ints, centers: Floats, weights: Floats, start: int, stop: int, out: Floats
) -> None:
    """Add w ‖x − c‖² for rows `start` to `stop` to their cluster's element of `out`."""
    for row in range(np.uintp(start), np.uintp(stop)):
        label, square = np.uintp(labels[row]), 0.0
        for f in range(X.shape[1]):
            difference = X[row, f] - centers[label, f]
            square += difference * difference
        out[label] += weights[row] * square
