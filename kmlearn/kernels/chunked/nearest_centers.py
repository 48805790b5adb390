"""Find each point's nearest centre with matrix products, skipping points that cannot change."""

import numpy as np

from kmlearn.algorithms import lloyd
from kmlearn.core.chunking import split_rows
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.distances import estimate_median, expand_centers, expand_points

BOUND_TOLERANCE = 1e-9  # bounds are loosened by this fraction, which exceeds any rounding error
MIN_DISTANCE = 1e-150  # and by this distance, whose square is near underflow
EPSILON = np.finfo(float).eps


def assign(X: Floats, centers: Floats) -> Ints:
    """Return the labels that the textbook `assign` gives to `X` and `centers`."""
    chunks = (X[rows] for rows in split_rows(len(X), X.shape[1] + len(centers)))
    return np.concatenate([MarginBounds(chunk, False).assign(chunk, centers) for chunk in chunks])


def resolve_ties(X: Floats, rows: Ints, centers: Floats, labels: Ints) -> None:
    """Fill `labels` for the given `rows` with the textbook, whose rounding decides near ties."""
    for chunk in split_rows(len(rows), centers.size):
        labels[rows[chunk]] = lloyd.assign(X[rows[chunk]], centers)


class MarginBounds:
    """The assignment step for the points `X`, which may `skip` those with a positive margin.

    A point's margin is a lower bound on how much nearer its own centre is than any other.
    """

    def __init__(self, X: Floats, skip: bool) -> None:
        self.skip, self.origin = skip, estimate_median(X)
        self.points = expand_points(X, self.origin)
        # The product's error in a squared distance s is at most error_ratio × (4 ‖x‖² + s).
        error_ratio = 4 * (X.shape[1] + 4) * EPSILON
        self.errors = 8 * error_ratio * self.points[:, -2] + MIN_DISTANCE**2
        self.labels, self.margins = np.zeros(len(X), dtype=np.intp), np.zeros(len(X))
        self.centers, self.rows = X[:0], np.arange(len(X))

    def assign(self, X: Floats, centers: Floats) -> Ints:
        """Return the labels that the textbook `assign` gives to `X` and `centers`."""
        if self.skip and len(centers) == len(self.centers):
            self._reduce_margins(np.linalg.norm(centers - self.centers, axis=1))
            self.rows = (self.margins <= 0).nonzero()[0]
        elif len(self.rows) < len(X):
            self.rows = np.arange(len(X))
        self.centers, self.labels = centers, self.labels.copy()
        expanded_centers = expand_centers(centers, self.origin)
        for chunk in split_rows(len(self.rows), max(centers.shape)):
            rows = chunk if len(self.rows) == len(X) else self.rows[chunk]
            squares = expanded_centers @ self.points[rows].T
            self.labels[rows], margins = _find_two_nearest(squares, self.errors[rows])
            self.margins[rows] = margins
            if not margins.min() > 0:
                resolve_ties(X, self.rows[chunk][~(margins > 0)], centers, self.labels)
        return self.labels

    def get_measured_rows(self) -> Ints:
        """Return the rows whose distances the latest `assign` computed."""
        return self.rows

    def _reduce_margins(self, shifts: Floats) -> None:
        """Subtract the `shifts` of each point's own centre and of the farthest-moving other one."""
        farthest = shifts.argmax()
        reductions = shifts + shifts[farthest]
        reductions[farthest] = shifts[farthest] + np.delete(shifts, farthest).max(initial=0)
        self.margins -= (reductions * (1 + BOUND_TOLERANCE) + MIN_DISTANCE).take(self.labels)


def _find_two_nearest(squares: Floats, errors: Floats) -> tuple[Ints, Floats]:
    """Return labels and margins from the (k, n) `squares`. A tie has no positive margin."""
    center_count, point_count = squares.shape
    least = squares.min(axis=0)
    index_sums = np.arange(float(center_count)) @ (squares == least)  # faster than argmin
    labels = np.minimum(index_sums, center_count - 1).astype(np.intp)
    squares.ravel()[labels * point_count + np.arange(point_count)] = np.inf
    upper = np.sqrt(least + errors)
    lower = np.sqrt(np.maximum(squares.min(axis=0) - errors, 0))
    return labels, lower * (1 - BOUND_TOLERANCE) - upper
