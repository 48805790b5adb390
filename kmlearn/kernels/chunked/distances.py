"""Compute distances for a chunk of rows at a time, so that no (n, m, d) array is built.

A metric is `"euclidean"`, `"sqeuclidean"`, `"manhattan"` or `"angular"`, which is ‖x − y‖² / 2:
the cosine distance, if x and y have length 1.
"""

from collections.abc import Callable

import numpy as np

from kmlearn.algorithms.silhouette import compute_widths
from kmlearn.core.chunking import MAX_CHUNK_ELEMENTS, split_range, split_rows
from kmlearn.core.types import Floats, Ints

type DistanceFunction = Callable[[slice | Ints], Floats]

MIN_EXPANDED_RATIO = 1e-4  # of ‖x‖²: above it, the expanded formula keeps about twelve digits
MIN_ANGULAR_DISTANCE = 1e-28  # rows that are closer than this are parallel to within rounding
MAX_PRODUCT_ROWS = 256


def compute_distances(X: Floats, Y: Floats, metric: str) -> Floats:
    """Compute the (n, m) `metric` distances from `X` to `Y`: symmetric if `Y is X`."""
    compute_rows = create_distance_function(X, Y, metric)
    chunks = _split_points(X, len(Y))
    if len(chunks) == 1:
        D = compute_rows(chunks[0])
        return np.minimum(D, D.T) if Y is X else D
    D = np.empty((len(X), len(Y)))
    for rows in chunks:
        D[rows] = compute_rows(rows)
        if Y is X:
            D[rows, : rows.start] = D[: rows.start, rows].T
            D[rows, rows] = np.minimum(D[rows, rows], D[rows, rows].T)
    return D


def compute_silhouette(X: Floats, labels: Ints, metric: str) -> Floats:
    """Compute the widths of `X` under `labels` and `metric`."""
    # With the columns sorted by label, the distances to each cluster are adjacent.
    compute_rows = create_distance_function(X, X[labels.argsort(kind="stable")], metric)
    sizes, widths = np.bincount(labels), np.empty(len(X))
    for rows in _split_points(X, len(X)):
        totals = np.add.reduceat(compute_rows(rows), sizes.cumsum() - sizes, axis=1)
        widths[rows] = compute_widths(totals, labels[rows], sizes)
    return widths


def create_distance_function(X: Floats, Y: Floats, metric: str) -> DistanceFunction:
    """Create a function that computes the `metric` distances from given rows of `X` to `Y`."""
    if metric == "manhattan":
        features = np.ascontiguousarray(Y.T)
        return lambda rows: _compute_manhattan(X[rows], features)

    origin = estimate_median(X)
    left, right = expand_points(X, origin), expand_centers(Y, origin).T.copy()

    def compute_rows(rows: slice | Ints) -> Floats:
        squares = left[rows] @ right
        is_imprecise = squares < MIN_EXPANDED_RATIO * left[rows, -2:-1]
        _recompute_squares(X[rows], Y, is_imprecise.ravel().nonzero()[0], squares)
        if metric == "angular":
            return clip_angular_distances(np.divide(squares, 2, out=squares))
        return np.sqrt(squares, out=squares) if metric == "euclidean" else squares

    return compute_rows


def clip_angular_distances(D: Floats) -> Floats:
    """Remove, in place, the rounding error of cosine or correlation distances `D` near 0 and 2."""
    for rows in split_rows(len(D), max(1, D[:1].size)):
        chunk = D[rows]
        chunk[chunk < MIN_ANGULAR_DISTANCE] = 0
        np.minimum(chunk, 2, out=chunk)
    return D


def estimate_median(X: Floats) -> Floats:
    """Estimate the median of each feature of `X` from a sample: an origin robust to outliers."""
    sample = np.sort(X[:: len(X) // 32 + 1], axis=0)
    return sample[len(sample) // 2]


def expand_points(X: Floats, origin: Floats) -> Floats:
    """Build the rows [x, ‖x‖², 1] of `X`, measured from `origin`.

    Their products with the rows of `expand_centers` are ‖x‖² − 2 x·c + ‖c‖² = ‖x − c‖². That
    formula loses digits when x is much nearer to c than to the origin, so callers must check.
    """
    expanded = np.ones((len(X), X.shape[1] + 2))
    expanded[:, :-2] = centered = X - origin
    expanded[:, -2] = np.einsum("ij,ij->i", centered, centered)
    return expanded


def expand_centers(centers: Floats, origin: Floats) -> Floats:
    """Build the rows [−2c, 1, ‖c‖²] of `centers`, measured from `origin`."""
    expanded, centered = np.empty((len(centers), centers.shape[1] + 2)), centers - origin
    expanded[:, :-2], expanded[:, -2] = -2 * centered, 1
    expanded[:, -1] = np.vecdot(centered, centered)
    return expanded


def _split_points(X: Floats, column_count: int) -> list[slice]:
    """Split `X` for `column_count` distances a row. A wide matrix product needs more rows."""
    min_row_count = min(X.shape[1], MAX_PRODUCT_ROWS)  # no more memory than the other points take
    return split_range(len(X), max(MAX_CHUNK_ELEMENTS // column_count, min_row_count))


def _recompute_squares(X: Floats, Y: Floats, flat_indices: Ints, squares: Floats) -> None:
    """Overwrite the `flat_indices` of `squares` with ‖x − y‖² computed from differences."""
    for chunk in split_rows(len(flat_indices), X.shape[1]):
        i, j = np.divmod(flat_indices[chunk], len(Y))
        differences = X.take(i, axis=0) - Y.take(j, axis=0)
        squares[i, j] = np.vecdot(differences, differences)


def _compute_manhattan(X: Floats, features: Floats) -> Floats:
    """Compute Σ |x − y| from the rows of `X` to the columns of `features`, a feature at a time."""
    totals = np.zeros((len(X), features.shape[1]))
    differences = np.empty_like(totals)
    for x, y in zip(X.T, features, strict=True):
        totals += np.abs(np.subtract(x[:, None], y, out=differences), out=differences)
    return totals
