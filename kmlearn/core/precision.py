"""Reason about floating-point range and rounding, so that results do not depend on units."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmlearn.core.types import Floats

MAX_UNSCALED_MAGNITUDE = 1e50  # its reciprocal is the minimum
MAX_ROUNDING_EPSILONS = 4  # a smaller relative range is rounding error


def measure_magnitude(array: Floats) -> float:
    """Return an upper bound on the absolute values in `array`, or NaN or inf if it has one.

    The bound is the Euclidean norm, which takes one pass, or the exact maximum at extreme scales.
    """
    flat = array.ravel()
    norm = math.sqrt(np.einsum("i,i->", flat, flat))  # np.dot would start BLAS threads
    return norm if 1e-40 < norm < 1e40 else float(np.maximum(flat.max(), -flat.min()))


def choose_unit(magnitude: float) -> float:
    """Return a divisor that lets values of this `magnitude` be squared in float64.

    It is 1 at ordinary scales, and otherwise a power of two, which changes no significant digit.
    """
    if magnitude == 0 or 1 / MAX_UNSCALED_MAGNITUDE < magnitude < MAX_UNSCALED_MAGNITUDE:
        return 1.0
    return math.ldexp(0.5, math.frexp(magnitude)[1])


def divide_by_unit(array: Floats, unit: float) -> Floats:
    """Return `array / unit`, without a copy if `unit` is 1."""
    return array if unit == 1 else array / unit


def choose_units(magnitudes: Floats) -> Floats:
    """Return, for each of `magnitudes`, the power of two that scales it to between 1 and 2."""
    return np.ldexp(0.5, np.frexp(magnitudes)[1])


def get_column_dtypes(values: Any, column_count: int) -> list[np.dtype[Any]]:
    """Return the NumPy dtype of each column of `values`, before any conversion."""
    if not hasattr(values, "iloc"):
        return [np.asarray(values).dtype] * column_count
    dtypes = list(values.dtypes) if values.ndim == 2 else [values.dtype]
    dtypes = [getattr(dtype, "numpy_dtype", dtype) for dtype in dtypes]  # pandas' nullable types
    return [dtype if isinstance(dtype, np.dtype) else np.dtype(object) for dtype in dtypes]


def get_column_epsilons(values: Any, column_count: int) -> Floats:
    """Return the relative rounding error of each column of `values`, as its dtype implies."""
    return np.array([_get_epsilon(dtype) for dtype in get_column_dtypes(values, column_count)])


@cache
def _get_epsilon(dtype: np.dtype[Any]) -> float:
    if dtype.kind in "biu":
        return 0.0
    return float(np.finfo(dtype if dtype.kind == "f" and dtype.itemsize < 8 else np.float64).eps)


def find_constant_columns(X: Floats, epsilons: Floats | float) -> NDArray[np.bool_]:
    """Mark the columns of X that are constant but for rounding at a precision of `epsilons`."""
    low, high = X.min(axis=0), X.max(axis=0)
    resolution = epsilons * np.maximum(high, -low)
    is_constant = high / 2 - low / 2 <= MAX_ROUNDING_EPSILONS / 2 * resolution
    # Whole numbers are exact for as long as their dtype has room for a fraction.
    for column in np.flatnonzero(is_constant & (high > low) & (resolution < 1)):
        is_constant[column] = (X[:, column] % 1).any()
    return is_constant


def remove_rounding_noise(X: Floats, original: Any) -> Floats:
    """Make exactly constant each column of X that varies only by rounding error.

    Args:
        X: (n, d) validated points.
        original: the argument that X was converted from, whose dtypes set the precision.
    """
    is_constant = find_constant_columns(X, get_column_epsilons(original, X.shape[1]))
    return np.where(is_constant, X[0], X) if is_constant.any() else X
