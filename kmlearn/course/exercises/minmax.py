"""Exercise: min–max scaling of each feature."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_number, format_numbers, format_vector
from kmlearn.course.cases import random_data
from kmlearn.course.cases.scaling import (
    SCALING_EDGE_CASES,
    generate_scaling_cases,
    has_well_conditioned_columns,
)
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.common import create_finite_sentinel_mistake, has_wide_columns
from kmlearn.course.mistakes.scaling import (
    create_by_row_mistake,
    create_column_formula_mistake,
    create_scaling_mistakes,
)
from kmlearn.grading.exercise import Case, Exercise, Mistake
from kmlearn.grading.schemas import FloatArray


def minmax(X: Array) -> Array:
    """Return X with each column rescaled to run from 0 to 1.

    From each value subtract its column's minimum, then divide by that column's
    range: its maximum minus its minimum. A constant column has no range to
    divide by, and becomes zeros.

    Args:
        X: (n, d) array: n points, one to a row.

    Returns:
        (n, d) array of values from 0 to 1.

    Example:
        Column 0 runs from 10 to 50, so 20 becomes (20 - 10) / 40.

        >>> minmax(np.array([[10, 7], [20, 7], [50, 7]]))
        array([[0.  , 0.  ],
               [0.25, 0.  ],
               [1.  , 0.  ]])
    """
    return km.minmax(X)


HINTS = (
    "This is `zscore` with other statistics: the minimum in place of the mean, and the range "
    "in place of the standard deviation.",
    "X.min(axis=0) and X.max(axis=0) have one entry for each feature. After its minimum is "
    "subtracted, a constant column is all zeros already: only the division spoils it.",
    "With minima = X.min(axis=0) and ranges = X.max(axis=0) - minima, "
    "np.where(ranges == 0, 1, ranges) is safe to divide by. Subtract minima from X, and divide "
    "by that.",
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    yield from generate_scaling_cases(rng)
    yield Case(X=random_data.generate_float_points(rng, 1, 3))


def divide_by_maximum(X: Array) -> Array:
    return (X - X.min(axis=0)) / X.max(axis=0)


def has_positive_maxima(case: Case) -> bool:
    return has_wide_columns(case) and case.X.max(axis=0).min() > 0


def explain_maximum(case: Case) -> str:
    column = case.X[:, np.abs(case.X.min(axis=0)).argmax()]
    minimum, maximum = format_number(column.min()), format_number(column.max())
    return (
        f"Your code divides by the maximum. The column {format_vector(column)} runs from "
        f"{minimum} to {maximum}: after {minimum} is subtracted, its largest value is "
        f"{format_number(np.ptp(column))}, and this range is what must become 1."
    )


def scale_along_axes(minimum_axis: int | None, range_axis: int | None, X: Array) -> Array:
    return (X - X.min(minimum_axis)) / np.ptp(X, range_axis)


def divide_by_largest_range(X: Array) -> Array:
    shifted = X - X.min(axis=0)
    return shifted / shifted.max()


def explain_overall_range(case: Case) -> str:
    X = case.X
    return (
        "Your code takes a minimum or a maximum over the whole array, which runs from "
        f"{format_number(X.min())} to {format_number(X.max())}. Each column needs its own: here "
        f"the minima are {format_numbers(X.min(axis=0))}, and the maxima "
        f"{format_numbers(X.max(axis=0))}."
    )


def scale_rows(X: Array, keepdims: Any = True) -> Array:
    return (X - X.min(axis=1, keepdims=keepdims)) / np.ptp(X, axis=1, keepdims=keepdims)


def explain_not_shifted(column: Array) -> str:
    return (
        "Your code divides by the range without subtracting the minimum. The column "
        f"{format_vector(column)} should first become {format_vector(column - column.min())}, so "
        "that it starts at 0."
    )


def explain_subtracted_mean(column: Array) -> str:
    return (
        f"Your code subtracts the mean, {format_number(column.mean())} for the column "
        f"{format_vector(column)}, as a z-score does. Here it is the minimum, "
        f"{format_number(column.min())}, that must become 0."
    )


def explain_missing_parentheses(case: Case) -> str:
    column = case.X[:, 0]
    return (
        "Python divides before it subtracts, and your code lacks a pair of parentheses. The column "
        f"{format_vector(column)} should first become {format_vector(column - column.min())}, and "
        f"then be divided by its range, {format_number(np.ptp(column))}."
    )


def scale_with_initial_bounds(initial_minimum: float, initial_maximum: float, X: Array) -> Array:
    """Scale `X` by running extremes that start at `initial_minimum` and `initial_maximum`."""
    minima = X.astype(float).min(axis=0, initial=initial_minimum)
    return (X - minima) / (X.astype(float).max(axis=0, initial=initial_maximum) - minima)


MISTAKES = (
    *create_scaling_mistakes(minmax),
    Mistake(
        "divides-by-maximum",
        explain_maximum,
        (
            divide_by_maximum,
            lambda X: X / X.max(0),
            lambda X: X / np.abs(X).max(0),
            lambda X: X / X.max(),
        ),
        applies_to=has_positive_maxima,
    ),
    Mistake(
        "one-range-for-all",
        explain_overall_range,
        (
            partial(scale_along_axes, None, None),
            partial(scale_along_axes, 0, None),
            partial(scale_along_axes, None, 0),
            divide_by_largest_range,
            lambda X: (X - X.min(axis=0)) / (X.max() - X.min(axis=0)),
        ),
        applies_to=has_wide_columns,
    ),
    create_by_row_mistake("minimum and maximum", (scale_rows, partial(scale_rows, keepdims=False))),
    create_column_formula_mistake(
        "not-shifted", minmax, (lambda X: X / np.ptp(X, axis=0),), explain_not_shifted
    ),
    create_column_formula_mistake(
        "subtracts-mean",
        minmax,
        (lambda X: (X - X.mean(axis=0)) / np.ptp(X, axis=0),),
        explain_subtracted_mean,
    ),
    Mistake(
        "missing-brackets",
        explain_missing_parentheses,
        (
            lambda X: X - X.min(axis=0) / np.ptp(X, axis=0),
            lambda X: divide_by_maximum(X) - X.min(axis=0),
        ),
        applies_to=has_positive_maxima,
    ),
    Mistake(
        "fixed-starting-value",
        "Your answers match a minimum or a maximum that starts from 0. That is wrong for a column "
        "that lies all above 0, or all below it. Start from the column's first value.",
        tuple(
            partial(scale_with_initial_bounds, *bounds)
            for bounds in [(0, 0), (0, -np.inf), (np.inf, 0)]
        ),
        applies_to=has_wide_columns,
        min_matching_failures=1,
    ),
    create_finite_sentinel_mistake("X"),
)

EXERCISE = Exercise(
    reference_solution=minmax,
    chapter=CHAPTERS[3],
    picture="scaled",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d")},
    result_schema=FloatArray("n d", power=0),
    cases=generate_cases,
    edge_cases=SCALING_EDGE_CASES,
    is_valid_case=has_well_conditioned_columns,
    mistakes=MISTAKES,
)
