"""Exercise: standardisation of each feature."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_number, format_numbers, format_vector
from kmlearn.course.cases.scaling import (
    SCALING_EDGE_CASES,
    generate_scaling_cases,
    has_well_conditioned_columns,
)
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.common import has_wide_columns
from kmlearn.course.mistakes.scaling import (
    Scaler,
    create_by_row_mistake,
    create_column_formula_mistake,
    create_scaling_mistakes,
)
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import FloatArray


def zscore(X: Array) -> Array:
    """Return X standardised: each column converted to z-scores.

    From each value subtract its column's mean, then divide by that column's
    standard deviation. The standard deviation may use n or n - 1: both pass.
    A constant column has no spread to divide by, and becomes zeros.

    Args:
        X: (n, d) array of at least two points. The standard deviation of a
            constant column will come out as exactly 0, with no rounding error.

    Returns:
        (n, d) array of z-scores.

    Example:
        Column 0 has mean 20 and, using n - 1, standard deviation 10.

        >>> zscore(np.array([[10, 7], [20, 7], [30, 7]]))
        array([[-1.,  0.],
               [ 0.,  0.],
               [ 1.,  0.]])
    """
    return km.zscore(X)


HINTS = (
    "Every feature has a mean and a standard deviation of its own, so you need d of each. Get "
    "the formula working first, and then think about a constant column.",
    "X.mean(axis=0) and X.std(axis=0) have shape (d,), and broadcast against X. After its mean "
    "is subtracted, a constant column is all zeros already: only the division spoils it.",
    "With sd = X.std(axis=0), np.where(sd == 0, 1, sd) is safe to divide by. Subtract the "
    "column means from X, and divide by that.",
)

RESULT_SCHEMA = FloatArray("n d", power=0)


def is_valid_case(case: Case) -> bool:
    return len(case.X) > 1 and has_well_conditioned_columns(case)


def bind_each_ddof(scale: Callable[..., Array]) -> tuple[Scaler, Scaler]:
    """Return `scale(X, ddof)` bound to ddof=1 (dividing by n − 1) and to ddof=0 (by n)."""
    return partial(scale, ddof=1), partial(scale, ddof=0)


SAMPLE_SCALER, POPULATION_SCALER = bind_each_ddof(km.zscore)


def check_result(actual: Array, expected: Array, case: Case) -> None:
    candidates = expected, expected * np.sqrt(len(case.X) / (len(case.X) - 1))
    closest = min(candidates, key=lambda candidate: np.abs(candidate - actual).sum())
    if not RESULT_SCHEMA.is_close(actual, closest, case):
        raise IncorrectResultError(expected=closest)


def divide_by_variance(X: Array, ddof: int) -> Array:
    return (X - X.mean(axis=0)) / X.var(axis=0, ddof=ddof)


def explain_variance(ddof: int, column: Array) -> str:
    return (
        f"Your code divides by the variance: using {'n - 1' if ddof else 'n'}, that is "
        f"{format_number(column.var(ddof=ddof))} for the column {format_vector(column)}. The "
        f"standard deviation is its square root, {format_number(column.std(ddof=ddof))}, which is "
        "in the column's own units."
    )


def scale_rows(X: Array, ddof: int, keepdims: Any = True) -> Array:
    return (X - X.mean(axis=1, keepdims=keepdims)) / X.std(axis=1, ddof=ddof, keepdims=keepdims)


def create_axis_scalers(mean_axis: int | None, std_axis: int | None) -> tuple[Scaler, Scaler]:
    return bind_each_ddof(lambda X, ddof: (X - X.mean(mean_axis)) / X.std(std_axis, ddof=ddof))


def divide_by_pooled_std(X: Array, ddof: int) -> Array:
    deviations = X - X.mean(axis=0)
    return deviations / deviations.std(ddof=ddof)


def scale_about_overall_mean(X: Array, ddof: int) -> Array:
    deviations = X - X.mean()
    return deviations / np.sqrt((deviations**2).sum(axis=0) / (len(X) - ddof))


def explain_overall_mean(case: Case) -> str:
    return (
        f"Your code subtracts one mean, {format_number(case.X.mean())}, taken over the whole "
        f"array. Each column needs its own, here {format_numbers(case.X.mean(axis=0))}, and its "
        "own standard deviation too."
    )


def explain_overall_std(case: Case) -> str:
    return (
        "Your code divides by one standard deviation, taken over the whole array, so a wide "
        "column stays wider than a narrow one. Each column needs its own: here, using n, "
        f"{format_numbers(case.X.std(axis=0))}."
    )


def explain_not_centered(column: Array) -> str:
    return (
        f"Your code divides without subtracting the mean. The column {format_vector(column)} has "
        f"the mean {format_number(column.mean())}, so it should first become "
        f"{format_vector(column - column.mean())}."
    )


def explain_not_divided(column: Array) -> str:
    return (
        f"Your code subtracts the mean and stops there, so the column {format_vector(column)} "
        "keeps its units. It must also be divided by its standard deviation: using n, that is "
        f"{format_number(column.std())}."
    )


def explain_missing_parentheses(column: Array) -> str:
    return (
        "Python divides before it subtracts, so your code divides only the mean, "
        f"{format_number(column.mean())} for the column {format_vector(column)}. The whole "
        "difference must be divided, so it needs parentheses."
    )


MISTAKES = (
    *create_scaling_mistakes(SAMPLE_SCALER, POPULATION_SCALER),
    *(
        create_column_formula_mistake(
            "divides-by-variance",
            partial(km.zscore, ddof=ddof),
            (partial(divide_by_variance, ddof=ddof),),
            partial(explain_variance, ddof),
        )
        for ddof in (0, 1)
    ),
    create_by_row_mistake(
        "mean and standard deviation",
        bind_each_ddof(scale_rows) + bind_each_ddof(partial(scale_rows, keepdims=False)),
    ),
    Mistake(
        "one-mean-for-all",
        explain_overall_mean,
        (
            *create_axis_scalers(None, None),
            *create_axis_scalers(None, 0),
            *bind_each_ddof(scale_about_overall_mean),
        ),
        applies_to=has_wide_columns,
    ),
    Mistake(
        "one-spread-for-all",
        explain_overall_std,
        create_axis_scalers(0, None) + bind_each_ddof(divide_by_pooled_std),
        applies_to=has_wide_columns,
        expected=lambda case: POPULATION_SCALER(case.X),
    ),
    create_column_formula_mistake(
        "not-centered",
        zscore,
        bind_each_ddof(lambda X, ddof: X / X.std(axis=0, ddof=ddof)),
        explain_not_centered,
    ),
    create_column_formula_mistake(
        "not-divided", POPULATION_SCALER, (lambda X: X - X.mean(axis=0),), explain_not_divided
    ),
    create_column_formula_mistake(
        "missing-brackets",
        zscore,
        bind_each_ddof(lambda X, ddof: X - X.mean(axis=0) / X.std(axis=0, ddof=ddof)),
        explain_missing_parentheses,
    ),
)

EXERCISE = Exercise(
    reference_solution=zscore,
    chapter=CHAPTERS[3],
    picture="scaled",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d")},
    result_schema=RESULT_SCHEMA,
    cases=generate_scaling_cases,
    edge_cases=SCALING_EDGE_CASES,
    is_valid_case=is_valid_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
