"""Define the blocks of a problem's statement and solution, and format their numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.core.formatting import format_prose, join_items

POINT_NAMES = "ABCDEFGHIJ"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
DECIMALS = 2


class Formula(str):
    """Mark plain text that is displayed on its own line."""


@dataclass(frozen=True)
class Table:
    """Hold `rows` of text or numbers, each beginning with its own header, below `header`."""

    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]


class Figure(NamedTuple):
    """Hold the markup of one or more SVG images, and their alternative text."""

    svg: str
    alt: str


type Block = str | Formula | Table | Figure  # A plain string is a paragraph.


def is_exact(value: float, decimals: int = DECIMALS + 1) -> bool:
    """Return whether `value` has at most `decimals` decimal places, apart from rounding error."""
    return abs(round(float(value), decimals) - value) < 1e-8


def format_value(value: Any, decimals: int = DECIMALS) -> str:
    """Round `value` to `decimals` places, unless one more makes it exact. Text is unchanged."""
    if isinstance(value, str):
        return value
    decimals += is_exact(value, decimals + 1)
    return format_prose(round(float(value), decimals), "g")


def format_result(value: float, decimals: int = DECIMALS) -> str:
    """Format `value` as the end of an equation: "= 2.5" or "≈ 0.67"."""
    return f"{'=' if is_exact(value, decimals + 1) else '≈'} {format_value(value, decimals)}"


def format_operand(value: float) -> str:
    """Format `value`, in parentheses if it is negative."""
    return f"({format_value(value)})" if value < 0 else format_value(value)


def format_tuple(values: ArrayLike) -> str:
    """Format `values` as "(3, −1)"."""
    return f"({', '.join(map(format_value, np.ravel(values)))})"


def format_list(values: ArrayLike) -> str:
    """Format `values` as "1, 2 and 3"."""
    return join_items(map(format_value, np.ravel(values)))


def format_addition(terms: ArrayLike) -> str:
    """Format `terms` as "9 + 16 − 4"."""
    return " + ".join(map(format_value, np.ravel(terms))).replace("+ −", "− ")


def format_total(terms: ArrayLike) -> str:
    """Format `terms` and their sum as "9 + 16 = 25"."""
    return f"{format_addition(terms)} {format_result(np.ravel(terms).sum())}"


def format_mean(terms: ArrayLike) -> str:
    """Format the calculation of the mean of `terms` as "(1 + 4) / 2 = 2.5"."""
    values = np.ravel(terms)
    return f"({format_addition(values)}) / {len(values)} {format_result(values.mean())}"


def format_squares(terms: ArrayLike) -> str:
    """Format the sum of the squares of `terms` as "3² + 4² = 25", without their signs."""
    values = np.abs(np.ravel(terms))
    squares = " + ".join(f"{format_value(value)}²" for value in values)
    return f"{squares} {format_result((values**2).sum())}"


def format_names(mask: Iterable[Any], names: Iterable[str] = POINT_NAMES) -> str:
    """Format those of `names` for which `mask` is true as "A, C and D"."""
    return join_items(name for name, is_selected in zip(names, mask, strict=False) if is_selected)


def create_point_table(X: np.ndarray, *extra_rows: Sequence[Any]) -> Table:
    """Return a table with a column for each row of the (n, 1) or (n, 2) `X`, and `extra_rows`."""
    rows = [[name, *column] for name, column in zip("xy", X.T, strict=False)]
    return Table(["Point", *POINT_NAMES[: len(X)]], [*rows, *extra_rows])


def create_matrix_table(D: np.ndarray, names: Sequence[str] = POINT_NAMES) -> Table:
    """Return the square matrix `D` as a table, with `names` on both axes."""
    rows = [[name, *row] for name, row in zip(names, D, strict=False)]
    return Table(["", *names[: len(D)]], rows)
