"""Convert arrays, nested lists and DataFrames to float64, or name the cell that prevents it."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmlearn.core.precision import get_column_dtypes, measure_magnitude
from kmlearn.core.types import Floats

MAX_EXACT_INTEGER = 2**53


def convert_to_floats(values: Any, name: str) -> Floats:
    """Convert `values` to a C-contiguous 1-D or 2-D array of finite floats.

    The result may share memory with `values`, so it must not be written to. Errors refer to the
    argument as `name`.
    """
    return convert_and_measure(values, name)[0]


def convert_and_measure(values: Any, name: str) -> tuple[Floats, float]:
    """Return `convert_to_floats(values, name)` and its `measure_magnitude`, in one pass."""
    cells = _convert_to_array(values, name)
    if cells.dtype.kind in "OUS":
        cells = _convert_objects(np.asarray(values, dtype=object), values, name)
    if cells.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {cells.dtype}")
    floats = np.ascontiguousarray(cells, dtype=np.float64).view()
    if hasattr(values, "mask") and np.ma.is_masked(values):  # np.ma is slow to import
        floats = np.where(values.mask, np.nan, floats)
    magnitude = measure_magnitude(floats)
    if not math.isfinite(magnitude):
        index = tuple(np.argwhere(~np.isfinite(floats))[0])
        problem = "a missing value (NaN)" if np.isnan(floats[index]) else "an infinite value (inf)"
        raise ValueError(
            f"{name} has {problem} in {_format_cell_index(index, values)}: drop or fill that row"
        )
    if magnitude >= MAX_EXACT_INTEGER:
        _reject_rounded_integers(values, floats, name)
    return floats, magnitude


def _convert_to_array(values: Any, name: str) -> NDArray[Any]:
    if hasattr(values, "toarray"):
        raise TypeError(f"{name} is a sparse matrix, which is not supported: pass {name}.toarray()")
    try:
        cells = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} are not all of the same length") from None
    if cells.ndim == 0:
        type_name = type(values).__name__
        raise TypeError(f"{name} must be an array or a list of numbers, not {type_name}")
    if cells.ndim > 2:
        raise ValueError(f"{name} must have one row for each point, but has shape {cells.shape}")
    if cells.size == 0:
        raise ValueError(f"{name} is empty: it has no {'columns' if len(cells) else 'rows'}")
    return cells


def _convert_objects(cells: NDArray[Any], values: Any, name: str) -> Floats:
    """Convert the object array `cells`, which a DataFrame with several dtypes gives."""
    invalid_types = {
        cell_type
        for cell_type in set(map(type, cells.flat))
        if issubclass(cell_type, str | bytes | complex) or not hasattr(cell_type, "__float__")
    }
    if not invalid_types:
        try:
            return cells.astype(np.float64)
        except OverflowError:
            raise ValueError(f"{name} has an integer beyond the range of float64") from None
    # One "?" in a CSV file turns its whole column into text, so prefer a cell that is no number.
    invalid = [item for item in np.ndenumerate(cells) if type(item[1]) in invalid_types]
    index, cell = next((item for item in invalid if not _can_parse_float(item[1])), invalid[0])
    location = _format_cell_index(index, values)
    if cell is None or repr(cell) == "<NA>":
        raise ValueError(
            f"{name} has a missing value ({cell}) in {location}: drop or fill that row"
        )
    problem = "text" if isinstance(cell, str | bytes) else "a value that is not a real number"
    raise ValueError(
        f"{name} has {problem} in {location}: {cell!r:.40}. "
        "Drop that column, or convert it to numbers"
    )


def _can_parse_float(cell: Any) -> bool:
    try:
        float(cell)
    except TypeError, ValueError:
        return False
    return True


def _reject_rounded_integers(values: Any, floats: Floats, name: str) -> None:
    """Raise if rounding `values` beyond 2⁵³ to `floats` changed the differences in a column."""
    floats = floats.reshape(len(floats), -1)
    columns = [
        column
        for column, dtype in enumerate(get_column_dtypes(values, floats.shape[1]))
        if (dtype.kind != "f" or dtype.itemsize > 8 or isinstance(values, list | tuple))
        and np.abs(floats[:, column]).max() >= MAX_EXACT_INTEGER
    ]
    if not columns:
        return
    exact = values.astype(object) if hasattr(values, "iloc") else values
    cells = np.asarray(exact, dtype=object).reshape(floats.shape)
    for column in columns:
        if _has_lost_digits(sorted({int(cell) for cell in cells[:, column]})):
            raise ValueError(
                f"column {column} of {name} has integers beyond 2**53 whose differences float64 "
                "would round: subtract their common offset first, or convert them to float"
            )


def _has_lost_digits(integers: list[int]) -> bool:
    """Return whether rounding to float64 is significant for the sorted, distinct `integers`."""
    errors = [int(float(integer)) - integer for integer in integers]
    if integers[-1] - integers[0] < 10**9 * max(map(abs, errors)):
        return True
    return any(
        high - low < 1000 * abs(high_error - low_error)
        for (low, low_error), (high, high_error) in pairwise(zip(integers, errors, strict=True))
    )


def _format_cell_index(index: tuple[int, ...], values: Any) -> str:
    if len(index) == 1:
        return f"row {index[0]}"
    heading = f" ({list(values.columns)[index[1]]!r})" if hasattr(values, "columns") else ""
    return f"row {index[0]}, column {index[1]}{heading}"
