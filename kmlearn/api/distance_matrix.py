"""Validate precomputed distances, and recognise them where points were expected."""

import math
from collections.abc import Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.core.alignment import align_columns, get_feature_names
from kmlearn.core.chunking import split_range
from kmlearn.core.conversion import convert_to_floats
from kmlearn.core.precision import get_column_epsilons
from kmlearn.core.types import Floats

MAX_MATRIX_POINTS = 20_000
TILE_SIZE = 248  # a power of two would cause cache conflicts
MAX_TRIANGLE_POINTS = 100  # the triangle inequality is checked among this many points


def validate_distance_matrix(D: ArrayLike, name: str) -> Floats:
    """Convert D, square or in SciPy's condensed form, to an exactly symmetric (n, n) matrix.

    Rounding error at the precision of D's dtype is removed. The result may share memory with D.
    """
    matrix = convert_to_floats(_align_columns_to_index(D, name), name)
    if matrix.ndim == 1:
        matrix = _expand_condensed(matrix, name)
    try:
        error = _measure_rounding_error(matrix, D)
    except ValueError as cause:
        raise ValueError(f"{name} must be a precomputed distance matrix, but {cause}") from None
    return _symmetrize_matrix(matrix) if error else matrix


def reject_distance_matrix(X: Floats, original: ArrayLike, advice: str) -> None:
    """Raise with `advice` if X, converted from `original`, is a distance matrix of 3+ points."""
    if not 3 <= len(X) == X.shape[1] or not X.any():
        return
    try:
        _measure_rounding_error(X, original)
    except ValueError:
        return
    raise ValueError(
        "X looks like a distance matrix (square and symmetric, with a zero diagonal), "
        f"not like points: {advice}"
    )


def reject_condensed_distances(values: Floats) -> None:
    """Raise if the 1-D `values` could be the condensed form of a metric on 4 or more points."""
    n = _count_condensed_points(len(values))
    if n is None or n < 4 or values.min() < 0 or not values.any():
        return
    rows = np.linspace(0, n - 1, min(n, MAX_TRIANGLE_POINTS)).astype(np.int64)
    low, high = np.minimum.outer(rows, rows), np.maximum.outer(rows, rows)
    D = np.where(low == high, 0, values[low * n - low * (low + 1) // 2 + high - low - 1])
    if all(((row[:, None] + row) * (1 + 1e-6) >= D).all() for row in D):
        raise ValueError(
            f"X is ambiguous: its {len(values):,} values could be the condensed distances among "
            f'{n:,} points, as pdist gives them (pass metric="precomputed"), or '
            f"{len(values):,} points on a line (pass a column, np.reshape(X, (-1, 1)))"
        )


def count_points(X: ArrayLike, is_precomputed: bool) -> int:
    """Count the points that the unvalidated X describes, without converting it."""
    if not isinstance(X, Sized) or hasattr(X, "toarray") or getattr(X, "ndim", 1) == 0:
        return 0
    if is_precomputed and len(X) and not isinstance(next(iter(X)), Sized) and np.ndim(X) == 1:
        return _count_condensed_points(len(X)) or 0
    return len(X)


def reject_oversized_matrix(n: int, alternative: str) -> None:
    """Raise, recommending `alternative`, if an n × n matrix is above the size limit."""
    if n > MAX_MATRIX_POINTS:
        raise ValueError(
            f"{n:,} points would need a {n:,} × {n:,} matrix of distances "
            f"({8 * n * n / 1e9:,.1f} GB), and the limit is {MAX_MATRIX_POINTS:,} points. "
            f"Use {alternative} instead, or a random sample of the rows"
        )


def _align_columns_to_index(D: Any, name: str) -> Any:
    """Reorder the columns of the DataFrame D to its index, if they have the same labels."""
    names = get_feature_names(D)
    if names is None or not hasattr(D, "iloc") or set(names) != set(D.index):
        return D
    return align_columns(D, tuple(D.index), name, "its index")


def _count_condensed_points(length: int) -> int | None:
    """Return the n for which `length` is n(n − 1)/2, if there is one."""
    n = (1 + math.isqrt(1 + 8 * length)) // 2
    return n if n * (n - 1) // 2 == length else None


def _expand_condensed(values: Floats, name: str) -> Floats:
    n = _count_condensed_points(len(values))
    if n is None:
        raise ValueError(
            f"{name} must be a precomputed distance matrix, but it is not square, and its "
            f"{len(values):,} values are not the n(n − 1)/2 of a condensed one"
        )
    D, start = np.zeros((n, n)), 0
    for row in range(n - 1):
        stop = start + n - row - 1
        D[row, row + 1 :] = D[row + 1 :, row] = values[start:stop]
        start = stop
    return D


def _measure_rounding_error(D: Floats, original: ArrayLike) -> float:
    """Return how far D is from a distance matrix, or raise if that is more than rounding.

    The dtype of `original`, which D was converted from, sets the tolerance.
    """
    if D.shape[0] != D.shape[1]:
        raise ValueError(f"it is not square: its shape is {D.shape}")
    diagonal, negativity = np.abs(D.diagonal()), -D.min()
    asymmetry, asymmetric_row = _measure_asymmetry(D)
    error = max(diagonal.max(), negativity, asymmetry)
    if error == 0:
        return 0
    # 1 − similarity errs in proportion to 1, and √(x² − 2xy + y²) to √epsilon. A float64 matrix
    # may have been computed in float32.
    epsilon, largest = get_column_epsilons(original, len(D)).max(), D.max()
    tolerance = min(max(1e-5 * largest, 4 * epsilon**0.5 * largest, 32 * epsilon), 0.1 * largest)
    if diagonal.max() > tolerance:
        raise ValueError(f"its diagonal is not zero in row {diagonal.argmax()}")
    if negativity > tolerance:
        raise ValueError(f"row {D.argmin() // len(D)} has a negative distance")
    if asymmetry > tolerance:
        raise ValueError(f"it is not symmetric: row {asymmetric_row} differs from its column")
    return error


def _list_lower_tiles(n: int) -> list[tuple[slice, slice]]:
    """List the (rows, columns) of the tiles on and below the diagonal of an n × n matrix."""
    ranges = split_range(n, TILE_SIZE)
    return [(rows, columns) for index, rows in enumerate(ranges) for columns in ranges[: index + 1]]


def _measure_asymmetry(D: Floats) -> tuple[float, int]:
    """Return the largest |D[i, j] − D[j, i]|, and its row i."""
    largest, row = 0.0, 0
    for rows, columns in _list_lower_tiles(len(D)):
        if not np.array_equal(D[rows, columns], D[columns, rows].T):
            differences = np.abs(D[rows, columns] - D[columns, rows].T).max(axis=1)
            if differences.max() > largest:
                largest, row = differences.max(), rows.start + int(differences.argmax())
    return largest, row


def _symmetrize_matrix(D: Floats) -> Floats:
    """Return the mean of D and its transpose, with a zero diagonal and no negative entry."""
    result = np.empty_like(D)
    for rows, columns in _list_lower_tiles(len(D)):
        tile = np.maximum(D[rows, columns] / 2 + D[columns, rows].T / 2, 0)
        result[rows, columns], result[columns, rows] = tile, tile.T
    np.fill_diagonal(result, 0)
    return result
