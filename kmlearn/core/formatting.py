"""Format numbers and lists for grader messages, player frames and chapters."""

from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

SIGNIFICANT_DIGITS = 3
MAX_SIGNIFICANT_DIGITS = 7  # values that agree to this many digits differ by rounding error
MAX_DECIMALS = 12  # format_number treats anything smaller as rounding error
MAX_FIXED_POINT_MAGNITUDE = 1e15
MIN_GROUPED_MAGNITUDE = 10_000
MAX_LISTED_INDICES = 5


def format_number(value: float, digits: int = SIGNIFICANT_DIGITS) -> str:
    """Format `value` in Python syntax, to `digits` significant digits or the nearest integer.

    >>> format_number(2.828), format_number(-12500.4), format_number(1e-17)
    ('2.83', '-12500', '0')
    """
    rounded = round(float(value), MAX_DECIMALS) + 0.0  # adding 0.0 turns -0.0 into 0.0
    return format(rounded, _select_format_spec(rounded, digits))


def format_prose(value: Any, spec: str = "", digits: int = SIGNIFICANT_DIGITS) -> str:
    """Format a number, a string or a list of them with minus signs and thousands separators.

    Args:
        value: the number, string or one-dimensional sequence.
        spec: a format specification, as in an f-string. It takes precedence over `digits`.
        digits: the minimum number of significant digits.

    >>> format_prose([-0.12345, 2.0, 123456.7])
    '−0.123, 2 and 123,457'
    """
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 1):
        return join_items(format_prose(item, spec, digits) for item in value)
    if isinstance(value, bool) or not isinstance(value, Real):
        return format(value, spec)
    if not spec:
        spec = "d" if isinstance(value, Integral) else _select_format_spec(float(value), digits)
        spec = f",{spec}" if abs(float(value)) >= MIN_GROUPED_MAGNITUDE else spec
    text = format(value, spec)
    if not text.startswith("-"):
        return text
    is_zero = not any(character in text for character in "123456789n")  # "n" as in "inf"
    return text[1:] if is_zero else "−" + text[1:]


def _select_format_spec(value: float, digits: int) -> str:
    is_fixed_point = 10 ** (digits - 1) <= abs(value) < MAX_FIXED_POINT_MAGNITUDE
    return ".0f" if is_fixed_point else f".{digits}g"


def join_items(items: Iterable[str]) -> str:
    """Join `items` as an English list: "a, b and c"."""
    *leading, last = list(items) or [""]
    return f"{', '.join(leading)} and {last}" if leading else last


def format_distinct(values: ArrayLike, *, is_prose: bool = False) -> list[str]:
    """Format `values` with the fewest digits that distinguish unequal ones: 17.03, 16.97.

    The style is that of `format_prose` if `is_prose`, and otherwise that of `format_number`.
    """
    formatter = format_prose if is_prose else format_number
    candidates = [
        [formatter(value, digits=digits) for value in np.ravel(values)]
        for digits in range(SIGNIFICANT_DIGITS, MAX_SIGNIFICANT_DIGITS + 1)
    ]
    return next(texts for texts in candidates if len(set(texts)) >= len(set(candidates[-1])))


def format_numbers(values: ArrayLike) -> str:
    """Format `values` as an English list: "1, 2 and 3"."""
    return join_items(format_distinct(values))


def format_vector(values: ArrayLike) -> str:
    """Format `values` as a Python list: "[1, 2, 3]"."""
    return f"[{', '.join(_format_elements(values))}]"


def format_point(coordinates: ArrayLike) -> str:
    """Format `coordinates` as "(3, 0)", or as "3" in one dimension."""
    texts = _format_elements(coordinates)
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def format_points(points: ArrayLike) -> str:
    """Format the rows of `points` as an English list: "(3, 0), (1, 2) and (4, 4)"."""
    return join_items(format_point(point) for point in np.asarray(points))


def format_percentages(weights: ArrayLike) -> str:
    """Format `weights` as percentages of their sum: "25% and 75%" for 1 and 3."""
    percentages = 100 * np.divide(weights, np.ravel(weights).sum())
    return join_items(f"{text}%" for text in format_distinct(percentages))


def format_terms(terms: ArrayLike) -> str:
    """Format `terms` as an addition: "9 + 16 − 4"."""
    return " + ".join(_format_elements(terms)).replace("+ -", "− ")


def format_sum(terms: ArrayLike) -> str:
    """Format `terms` and their sum as "9 + 16 = 25", or a single term as "25"."""
    total = format_number(np.ravel(terms).sum())
    return f"{format_terms(terms)} = {total}" if np.size(terms) > 1 else total


def format_count(count: int | np.integer, noun: str) -> str:
    """Format `count` with `noun`, which must have a regular plural: "1 point", "2 points"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_indices(noun: str, indices: Sequence[int]) -> str:
    """Format `indices` as "row 4" or "rows 1, 4 and 7", or as a count past MAX_LISTED_INDICES."""
    if not 0 < len(indices) <= MAX_LISTED_INDICES:
        return format_count(len(indices), noun)
    return f"{noun}{'' if len(indices) == 1 else 's'} {join_items(map(str, indices))}"


def _format_elements(values: ArrayLike) -> list[str]:
    return [format_number(value) for value in np.ravel(values)]
