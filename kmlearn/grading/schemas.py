"""Define the schemas of arguments and results, and parse an answer's value against them.

Parsing is lenient about types (lists, tuples, int32, whole floats) and strict about shape.
Axes have names, as in `FloatArray("n d")`, which messages quote and shrinking follows.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from kmlearn.grading.case import Case, IncorrectResultError, cache_by_case
from kmlearn.grading.execution.protocol import CallMode
from kmlearn.grading.execution.serialization import OpaqueValue, convert_to_array

# Relative to the scale of the data. Correct answers may differ by about 1e-6 of it.
TOLERANCE = 2e-5
DEFAULT_SUBJECT = "The result"

type AxisSizes = Mapping[str, int]


class Schema(ABC):
    """The type and shape of a value."""

    call_mode = CallMode.VALUE

    @abstractmethod
    def parse(
        self, value: Any, expected: Any, sizes: AxisSizes, subject: str = DEFAULT_SUBJECT
    ) -> Any:
        """Return `value` in this schema's standard type, or raise IncorrectResultError.

        Args:
            value: The answer's result.
            expected: The reference solution's result, which determines the shape.
            sizes: The length of each named axis.
            subject: The words for `value` at the start of an error message.
        """

    def is_close(self, actual: Any, expected: Any, case: Case) -> bool:
        """Return whether the parsed `actual` equals `expected`, within the rounding of `case`."""
        return np.array_equal(actual, expected)

    def get_max_steps(self, case: Case) -> int | None:
        """Return the number of steps to take from a generator on `case`, or None for all."""
        return None


@dataclass(frozen=True)
class ArraySchema(Schema):
    """An array whose `shape` has a name for each axis."""

    shape: str

    @property
    def axes(self) -> list[str]:
        return self.shape.split()

    def convert_argument(self, array: np.ndarray) -> np.ndarray:
        """Return `array` in the dtype that an answer receives."""
        return array.astype(np.int64) if array.dtype.kind == "i" else array

    def parse(
        self, value: Any, expected: Any, sizes: AxisSizes, subject: str = DEFAULT_SUBJECT
    ) -> Any:
        expected_shape = np.shape(expected)
        if (array := convert_to_array(value)) is not None:
            value = array
        if array is None and not _find_non_numbers(value):
            problem = "holds lists of different lengths"
        elif (array := _parse_finite_array(value, subject)).shape == expected_shape:
            return array
        else:
            problem = f"has shape {array.shape}" if array.ndim else "is a single number"
        if not expected_shape:
            raise IncorrectResultError(f"{subject} {problem}, but should be a single number.")
        axes = ", ".join(self.axes) + "," * (len(self.axes) == 1)
        raise IncorrectResultError(
            f"{subject} {problem}, but should have shape ({axes}), here {expected_shape}."
        )


@dataclass(frozen=True)
class FloatArray(ArraySchema):
    """Real numbers in the data's units to some `power`: 0 for a ratio, 2 for a squared distance."""

    power: int = 1
    keep_dtype: bool = False

    def parse(
        self, value: Any, expected: Any, sizes: AxisSizes, subject: str = DEFAULT_SUBJECT
    ) -> Any:
        array = super().parse(value, expected, sizes, subject)
        return array if self.keep_dtype else array.astype(float)

    def compute_tolerance(self, case: Case) -> float:
        """Return the absolute error that rounding may cause in a result for `case`."""
        return TOLERANCE * _measure_scale(case) ** self.power

    def is_close(self, actual: Any, expected: Any, case: Case) -> bool:
        if np.shape(actual) != np.shape(expected):
            return False
        errors = np.abs(np.subtract(actual, expected, dtype=float))
        if not errors.any():
            return True
        return bool(
            (errors <= self.compute_tolerance(case) + TOLERANCE / 10 * np.abs(expected)).all()
        )


@dataclass(frozen=True)
class IndexArray(ArraySchema):
    """Integers, which are indices into `target_axis` if that is given."""

    target_axis: str | None = None

    def convert_argument(self, array: np.ndarray) -> np.ndarray:
        return array.astype(np.intp)

    def parse(
        self, value: Any, expected: Any, sizes: AxisSizes, subject: str = DEFAULT_SUBJECT
    ) -> Any:
        array = super().parse(value, expected, sizes, subject)
        return _parse_indices(array, sizes.get(self.target_axis or ""), subject)


@dataclass(frozen=True)
class IndexSet(Schema):
    """Any collection of indices into `target_axis`, in any order."""

    target_axis: str

    def parse(
        self, value: Any, expected: Any, sizes: AxisSizes, subject: str = DEFAULT_SUBJECT
    ) -> Any:
        array = _parse_finite_array(value, subject)
        if array.ndim != 1 or not array.size:
            raise IncorrectResultError(
                f"{subject} should be a list, tuple or set of one or more row numbers."
            )
        return np.sort(_parse_indices(array, sizes.get(self.target_axis), subject))


class TupleSchema(Schema):
    """A tuple with a name and a schema for each of its `parts`."""

    def __init__(self, **parts: Schema) -> None:
        self.parts = parts

    def parse(
        self, value: Any, expected: Any, sizes: AxisSizes, subject: str = DEFAULT_SUBJECT
    ) -> Any:
        if not isinstance(value, list | tuple) or len(value) != len(self.parts):
            names = ", ".join(self.parts)
            raise IncorrectResultError(
                f"{subject} should be a tuple of {len(self.parts)} values: ({names})."
            )
        return tuple(
            schema.parse(part, expected_part, sizes, f"`{name}`")
            for (name, schema), part, expected_part in zip(
                self.parts.items(), value, expected, strict=True
            )
        )

    def is_close(self, actual: Any, expected: Any, case: Case) -> bool:
        triples = zip(self.parts.values(), actual, expected, strict=True)
        return all(schema.is_close(first, second, case) for schema, first, second in triples)


@dataclass(frozen=True)
class SequenceSchema(Schema):
    """A list of values that share `item_schema`."""

    item_schema: Schema

    item_subject = "The item"

    def parse(
        self, value: Any, expected: Any, sizes: AxisSizes, subject: str = DEFAULT_SUBJECT
    ) -> Any:
        if not isinstance(value, list):
            raise IncorrectResultError(f"{subject} is {_describe_value(value)}.")
        return list(self._parse_items(value, expected[0], sizes))

    def _parse_items(self, items: list[Any], expected: Any, sizes: AxisSizes) -> Iterator[Any]:
        for index, item in enumerate(items):
            try:
                yield self.item_schema.parse(item, expected, sizes, self.item_subject)
            except IncorrectResultError as error:
                raise IncorrectResultError(error.message, index) from None

    def is_close(self, actual: Any, expected: Any, case: Case) -> bool:
        return len(actual) == len(expected) and all(
            self.item_schema.is_close(first, second, case)
            for first, second in zip(actual, expected, strict=True)
        )


@dataclass(frozen=True)
class StepSequence(SequenceSchema):
    """Everything that a generator yields, or its first `max_steps(case)` steps."""

    max_steps: Callable[[Case], int] | None = None

    call_mode = CallMode.STEPS
    item_subject = "The step"

    def get_max_steps(self, case: Case) -> int | None:
        return self.max_steps(case) if self.max_steps else None


class DrawSequence(SequenceSchema):
    """The results of repeated calls of a random function with one `rng`."""

    call_mode = CallMode.DRAWS
    item_subject = DEFAULT_SUBJECT

    def _parse_items(self, items: list[Any], expected: Any, sizes: AxisSizes) -> Iterator[Any]:
        # Hundreds of draws parse faster as one array. Only a rejection needs the draw's index.
        if isinstance(self.item_schema, ArraySchema):
            stacked_expected = np.broadcast_to(expected, (len(items), *np.shape(expected)))
            with suppress(IncorrectResultError, ValueError):
                return iter(self.item_schema.parse(items, stacked_expected, sizes))
        return super()._parse_items(items, expected, sizes)


@cache_by_case
def _measure_scale(case: Case) -> float:
    """Return the largest absolute value of the data in `case`, or 1 if that is 0."""
    arrays = [value for value in vars(case).values() if isinstance(value, np.ndarray)]
    # Beside float data, integer arrays are labels or row indices, which have no units.
    data = [array for array in arrays if array.dtype.kind == "f"] or arrays
    return max((float(np.abs(array).max(initial=0)) for array in data), default=0) or 1.0


def _find_non_numbers(value: Any) -> list[Any]:
    """Return the elements of `value`, at any depth of lists, that are not numeric."""
    if isinstance(value, list):
        return [found for element in value for found in _find_non_numbers(element)]
    return [value] if convert_to_array(value) is None else []


def _describe_value(value: Any) -> str:
    if isinstance(value, OpaqueValue):
        return value.description
    if isinstance(value, list):
        non_numbers = _find_non_numbers(value)
        content = _describe_value(non_numbers[0]) if non_numbers else "other lists"
        return f"a list that holds {content}"
    return "text" if isinstance(value, str) else "None"


def _parse_finite_array(value: Any, subject: str) -> np.ndarray:
    array = convert_to_array(value)
    if array is None:
        raise IncorrectResultError(
            f"{subject} should be made of numbers, but is {_describe_value(value)}."
        )
    if array.dtype.kind != "f" or np.isfinite(array).all():
        return array
    if np.isnan(array).any():
        raise IncorrectResultError(
            f'{subject} holds NaN, "not a number". That comes from 0 / 0, the mean of '
            "no points, or the root of a negative number."
        )
    raise IncorrectResultError(f"{subject} holds infinity. Look for a division by zero.")


def _parse_indices(array: np.ndarray, axis_size: int | None, subject: str) -> np.ndarray:
    if array.dtype.kind == "f" and (array != array.round()).any():
        raise IncorrectResultError(f"{subject} should hold whole numbers only.")
    if axis_size is not None and (array.min() < 0 or array.max() >= axis_size):
        raise IncorrectResultError(f"{subject} should hold numbers from 0 to {axis_size - 1} only.")
    return array.astype(np.intp)
