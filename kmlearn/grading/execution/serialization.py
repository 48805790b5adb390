"""Convert values to and from JSON data. Nothing that an answer returns is ever unpickled."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral, Number
from typing import Any

import numpy as np

from kmlearn.grading.case import RngArgument

MAX_ELEMENTS = 200_000
MAX_DEPTH = 8
MAX_TEXT_LENGTH = 60
NUMERIC_KINDS = "biuf"


@dataclass(frozen=True)
class OpaqueValue:
    """A value that no schema accepts, represented by a description such as "a dict"."""

    description: str


class _ValueTooLargeError(Exception):
    """A value that exceeds MAX_ELEMENTS, MAX_DEPTH or the range of int64."""


def serialize(value: Any) -> Any:
    """Return a JSON snapshot of `value`, in which every kind of collection is a list."""
    if _is_small_numeric_array(value):  # most results, and each of thousands of draws
        return _serialize_array(value)
    remaining_count = MAX_ELEMENTS

    def convert(item: Any, depth: int) -> Any:
        nonlocal remaining_count
        remaining_count -= 1
        if type(item) is float or (type(item) is int and item.bit_length() < 64):
            return item
        if hasattr(item, "__array__") and not isinstance(item, type):
            item = np.asarray(item)
            remaining_count -= item.size
        if remaining_count < 0 or depth > MAX_DEPTH:
            raise _ValueTooLargeError
        if isinstance(item, np.ndarray):
            if item.dtype.kind in NUMERIC_KINDS:
                return _serialize_array(item)
            return convert(item.tolist(), depth + 1)
        if isinstance(item, RngArgument):
            return {"rng": list(item)}
        if isinstance(item, Collection) and not isinstance(item, str | bytes | Mapping):
            if len(item) > remaining_count:
                raise _ValueTooLargeError
            return [convert(element, depth + 1) for element in item]
        return _serialize_scalar(item)

    try:
        return convert(value, 0)
    except _ValueTooLargeError:
        return {"opaque": "something far too large"}


def _is_small_numeric_array(value: Any) -> bool:
    is_array = type(value) is np.ndarray
    return is_array and value.dtype.kind in NUMERIC_KINDS and value.size < MAX_ELEMENTS


def _serialize_array(array: np.ndarray) -> Any:
    if array.dtype.itemsize > 8:
        array = array.astype(np.float64)
    if array.ndim == 0:
        return array.item()
    data = b2a_base64(array.tobytes(), newline=False).decode()
    return {"data": data, "dtype": array.dtype.str, "shape": list(array.shape)}


def _serialize_scalar(value: Any) -> Any:
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, str):
        return value[:MAX_TEXT_LENGTH]
    if isinstance(value, Integral):
        if abs(int(value)) >= 2**63:
            raise _ValueTooLargeError
        return int(value)
    if isinstance(value, Number) and hasattr(value, "__float__"):
        return float(value)
    type_name = "generator" if isinstance(value, Iterator) else type(value).__name__[:40]
    return {"opaque": f"{'an' if type_name[:1].lower() in 'aeiou' else 'a'} {type_name}"}


def deserialize(data: Any) -> Any:
    """Invert `serialize`. Malformed `data` raises ValueError, TypeError or KeyError."""
    if isinstance(data, list):
        return [deserialize(element) for element in data]
    if not isinstance(data, dict):
        return data
    if "rng" in data:
        return RngArgument(*data["rng"])
    if "opaque" in data:
        return OpaqueValue(str(data["opaque"])[:MAX_TEXT_LENGTH])
    dtype = np.dtype(data["dtype"])
    if dtype.kind not in NUMERIC_KINDS:
        raise TypeError(f"dtype {dtype} is not numeric")
    return np.frombuffer(a2b_base64(data["data"]), dtype).reshape(data["shape"]).copy()


def convert_to_array(value: Any) -> np.ndarray | None:
    """Return `value` as an array, or None if it is ragged or not numeric."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array if array.dtype.kind in NUMERIC_KINDS else None
