"""Validate the arguments of public functions and convert them to arrays.

Every function takes the argument's `name` for its error messages, unless that is fixed.
"""

import math
from collections.abc import Collection
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.core.alignment import FeatureNames, align_columns, get_feature_names
from kmlearn.core.conversion import convert_and_measure, convert_to_floats
from kmlearn.core.formatting import format_count
from kmlearn.core.types import Floats, Ints, RNGLike

# Outside these bounds a weighted sum of squares overflows or underflows in float64.
MIN_MAGNITUDE, MAX_MAGNITUDE = 1e-130, 1e130
MIN_WEIGHT, MAX_WEIGHT = 1e-25, 1e25


def validate_points(X: ArrayLike, name: str = "X") -> Floats:
    """Convert X to an (n, d) array of finite floats. A 1-D input is n points on a line."""
    return validate_and_measure_points(X, name)[0]


def validate_and_measure_points(X: ArrayLike, name: str = "X") -> tuple[Floats, float]:
    """Return `validate_points(X, name)` and its `measure_magnitude`, in one pass over X."""
    array, magnitude = convert_and_measure(X, name)
    return array.reshape(len(array), -1), magnitude


def validate_matching_points(
    X: Floats, Y: ArrayLike, name: str, other_name: str = "X", feature_names: FeatureNames = None
) -> Floats:
    """Convert Y to a new array of points with the same columns as the validated X.

    If X had `feature_names` and Y has column labels, Y is reordered to them.
    """
    array = validate_points(align_columns(Y, feature_names, name, other_name), name)
    require_same_width(X, array, Y, name, other_name)
    return array.copy()


def require_same_width(
    X: Floats, Y: Floats, original: ArrayLike, name: str, other_name: str
) -> None:
    """Raise unless X has as many columns as Y, which was converted from `original`."""
    if Y.shape[1] != X.shape[1]:
        advice = ". Write a single point as [[x, y, …]]" if np.ndim(original) == 1 else ""
        raise ValueError(
            f"{other_name} has {format_count(X.shape[1], 'column')} but {name} has "
            f"{Y.shape[1]}: they must match{advice}"
        )


def validate_point_pair(
    X: ArrayLike, Y: ArrayLike, name: str, other_name: str = "X"
) -> tuple[Floats, Floats]:
    """Validate X, called `other_name`, and Y, called `name`, as points with the same columns."""
    points = validate_points(X, other_name)
    return points, validate_matching_points(points, Y, name, other_name, get_feature_names(X))


def validate_magnitude(magnitude: float, name: str = "X") -> None:
    """Raise if the squares of values of this `magnitude` do not fit in float64."""
    if magnitude > MAX_MAGNITUDE or 0 < magnitude < MIN_MAGNITUDE:
        raise ValueError(
            f"{name} has values of magnitude {magnitude:.0e}, whose squares do not fit in "
            "float64: change the units first, for example with zscore"
        )


def validate_vector(values: ArrayLike, name: str, length: int | None = None) -> Floats:
    """Convert `values` to a 1-D array of finite floats, of `length` if that is given."""
    array = convert_to_floats(values, name)
    if array.ndim != 1:
        raise ValueError(f"{name} must be a flat list of numbers, not of shape {array.shape}")
    if length is not None and len(array) != length:
        raise ValueError(f"{name} has {len(array)} values, but {length} are needed")
    return array


def validate_indices(values: ArrayLike, name: str, limit: int, length: int | None = None) -> Ints:
    """Convert `values` to integers from 0 to `limit` − 1, such as labels or row indices."""
    array = validate_vector(values, name, length)
    is_invalid = (array < 0) | (array >= limit) | (array != np.floor(array))
    if is_invalid.any():
        index = is_invalid.argmax()
        raise ValueError(
            f"{name} must hold whole numbers from 0 to {limit - 1}, "
            f"but {name}[{index}] is {array[index]:g}"
        )
    return array.astype(np.intp)


def validate_unique_indices(
    values: ArrayLike, name: str, limit: int, length: int | None = None
) -> Ints:
    """Apply `validate_indices` to `values`, and reject repeated ones."""
    indices = validate_indices(values, name, limit, length)
    if (counts := np.bincount(indices)).max() > 1:
        raise ValueError(f"{name} names row {counts.argmax()} more than once")
    return indices


def encode_labels(labels: ArrayLike, n: int, name: str = "labels") -> Ints:
    """Renumber n `labels` of any hashable type from 0, in sorted order if they have one."""
    if hasattr(type(labels), "__dataclass_fields__") and hasattr(labels, "labels"):
        raise TypeError(f"{name} is a whole {type(labels).__name__}: pass its .labels")
    if isinstance(labels, list | tuple):  # np.asarray would turn NaN among strings into "nan"
        array = np.fromiter(labels, dtype=object, count=len(labels))
    else:
        array = np.asarray(labels)
    if array.shape != (n,):
        raise ValueError(f"{name} must have one value for each of {n} points, not {array.shape}")
    if array.dtype.kind in "OT":
        is_missing = np.array([_is_missing(label) for label in array])
    else:
        is_missing = np.isinf(array) if array.dtype.kind == "f" else np.zeros(n, dtype=bool)
        is_missing |= array != array
    if hasattr(labels, "mask") and np.ma.is_masked(labels):
        is_missing |= labels.mask
    if is_missing.any():
        raise ValueError(f"{name} has a missing value in row {is_missing.argmax()}")
    if array.dtype.kind != "O":
        return np.unique(array, return_inverse=True)[1]
    try:
        distinct = list(dict.fromkeys(array))
    except TypeError:
        raise TypeError(f"{name} must be a flat list of hashable values") from None
    with suppress(TypeError):
        distinct = sorted(distinct)
    codes = {label: code for code, label in enumerate(distinct)}
    return np.array([codes[label] for label in array], dtype=np.intp)


def _is_missing(label: Any) -> bool:
    """Return whether `label` is None, infinite, or unequal to itself, as NaN, NaT and NA are."""
    if isinstance(label, float | np.floating):
        return not math.isfinite(label)
    is_equal = label == label
    return label is None or is_equal is False or is_equal is np.False_ or repr(is_equal) == "<NA>"


def validate_weights(weights: ArrayLike | None, n: int, name: str = "weights") -> Floats:
    """Convert `weights` to a new array of n non-negative floats. None gives ones."""
    if weights is None:
        return np.ones(n)
    array = validate_vector(weights, name, n)
    if array.min() < 0:
        raise ValueError(f"{name} cannot be negative, but row {array.argmin()} is {array.min():g}")
    if not array.any():
        raise ValueError(f"{name} are all zero: at least one weight must be positive")
    if not MIN_WEIGHT < array[array > 0].min() <= array.max() < MAX_WEIGHT:
        raise ValueError(
            f"{name} must be 0, or between {MIN_WEIGHT:g} and {MAX_WEIGHT:g}: change their units"
        )
    return array.copy()


def validate_integer(value: Any, name: str, minimum: int = 1) -> int:
    """Convert `value` to an int of at least `minimum`."""
    message = f"{name} must be a whole number of at least {minimum}, not {value!r}"
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(message)
    if not float(value).is_integer() or value < minimum:
        raise ValueError(message)
    return int(float(value))


def validate_non_negative(value: Any, name: str) -> float:
    """Convert `value` to a float of at least 0, which may be infinite."""
    message = f"{name} must be a number of at least 0, not {value!r}"
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(message)
    if not float(value) >= 0:
        raise ValueError(message)
    return float(value)


def validate_choice(value: Any, name: str, options: Collection[str]) -> str:
    """Return `value` if it is one of `options`."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")
    return value


def validate_rng(rng: RNGLike) -> np.random.Generator:
    """Convert `rng`, a seed, a generator or None, to a generator."""
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"rng must be a seed of 0 or more, a numpy Generator or None, not {rng!r}"
        ) from None


def validate_cluster_count(k: Any, X: Floats, weights: Floats | None = None) -> int:
    """Convert k to an int, if X has that many distinct rows with positive `weights`."""
    k = validate_integer(k, "k")
    if weights is not None and not weights.all():
        X = X[weights > 0]
    sample = X[:: max(1, len(X) // (4 * k))]  # nearly always has k distinct rows
    if len(set(sample[:, 0].tolist())) < k and count_distinct_rows(sample, k) < k:
        require_distinct_points(k, count_distinct_rows(X, k))
    return k


def require_distinct_points(k: int, distinct_count: int) -> None:
    """Raise if k clusters cannot be formed from `distinct_count` distinct points."""
    if distinct_count < k:
        raise ValueError(
            f"k is too large: {k} clusters asked for, but X has only "
            f"{format_count(distinct_count, 'distinct point')}"
        )


def count_distinct_rows(X: Floats, limit: int) -> int:
    """Count the distinct rows of X, up to `limit`."""
    distinct = set()
    for row in X:
        distinct.add((row + 0.0).tobytes())  # adding 0.0 turns −0.0 into 0.0
        if len(distinct) == limit:
            break
    return len(distinct)
