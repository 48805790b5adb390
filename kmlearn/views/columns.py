"""Resolve the `columns` argument of the player and the figures."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.core.types import Floats
from kmlearn.core.validation import validate_points

Columns = Sequence[str | int] | str | int | None

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
MAX_SUGGESTED_NAMES = 20


def select_columns(X: ArrayLike, columns: Columns = None) -> tuple[Floats, list[str], list[int]]:
    """Return `X` as floats, its column names, and the indices of `columns` (all, if None)."""
    table, columns = drop_unselected_text_columns(X, columns)
    points = validate_points(table)
    names = _get_column_names(table, points.shape[1])
    return points, names, _resolve_columns(columns, names)


def drop_unselected_text_columns(X: Any, columns: Columns) -> tuple[Any, Columns]:
    """Drop a DataFrame's non-numeric columns outside `columns`, and renumber `columns`."""
    if columns is None or not hasattr(X, "select_dtypes"):
        return X, columns
    selected = _resolve_columns(columns, _get_column_names(X, len(X.dtypes)))
    retained = [j for j, dtype in enumerate(X.dtypes) if dtype.kind in "biuf" or j in selected]
    return X.iloc[:, retained], [retained.index(j) for j in selected]


def _get_column_names(X: ArrayLike, column_count: int) -> list[str]:
    """Return the names in a DataFrame or Series `X`, and otherwise x₁, x₂, …"""
    if hasattr(X, "columns"):
        return [str(name) for name in X.columns]
    if column_count == 1:
        return [str(getattr(X, "name", None) or "x")]
    return [f"x{j + 1}".translate(SUBSCRIPTS) for j in range(column_count)]


def _resolve_columns(columns: Columns, names: list[str]) -> list[int]:
    """Convert `columns`, each an index or an element of `names`, to indices."""
    if columns is None:
        return list(range(len(names)))
    indices = []
    for column in [columns] if isinstance(columns, str | int | np.integer) else columns:
        if isinstance(column, int | np.integer) and 0 <= column < len(names):
            indices.append(int(column))
        elif str(column) in names:
            indices.append(names.index(str(column)))
        else:
            raise ValueError(
                f"columns: X has no column {column!r}. Pass an index from 0 to {len(names) - 1}, "
                f"or one of: {', '.join(names[:MAX_SUGGESTED_NAMES])}"
            )
    if not indices:
        raise ValueError("columns is empty: pass at least one column")
    return indices
