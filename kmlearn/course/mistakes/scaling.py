"""Create the mistakes of the exercises that shift each column of `X` and then divide it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.core.formatting import format_number, format_point, format_vector
from kmlearn.course.cases.scaling import get_constant_column_mask
from kmlearn.course.mistakes.causes import TRUNCATION_CAUSES, add_causes
from kmlearn.course.mistakes.common import (
    MIN_UNAMBIGUOUS_RANGE,
    create_flat_list_mistake,
    create_repeated_row_mistakes,
    has_wide_columns,
    is_correct_or_truncated,
)
from kmlearn.grading.exercise import Case, Mistake

type Scaler = Callable[[Array], Array]


def has_wide_rows_and_columns(case: Case) -> bool:
    return has_wide_columns(case) and np.ptp(case.X, axis=1).min() > MIN_UNAMBIGUOUS_RANGE


def create_column_formula_mistake(
    name: str,
    correct_scaler: Scaler,
    faulty_scalers: tuple[Scaler, ...],
    explain_column: Callable[[Array], str],
) -> Mistake:
    """Create the mistake `name`. `explain_column` receives the column with the largest error."""

    def explain_mistake(case: Case) -> str:
        errors = np.abs(faulty_scalers[0](case.X) - correct_scaler(case.X))
        return explain_column(case.X[:, errors.max(axis=0).argmax()])

    return Mistake(
        name,
        explain_mistake,
        faulty_scalers,
        applies_to=has_wide_columns,
        expected=lambda case: correct_scaler(case.X),
    )


def create_by_row_mistake(statistics: str, faulty_scalers: tuple[Scaler, ...]) -> Mistake:
    """Create the mistake of computing `statistics` along rows, as `faulty_scalers` do."""

    def explain_mistake(case: Case) -> str:
        return (
            f"Your code takes the {statistics} along each row, such as {format_point(case.X[0])}, "
            "which mixes different features. Take them down each column, such as "
            f"{format_vector(case.X[:, 0])}."
        )

    return Mistake("by-row", explain_mistake, faulty_scalers, applies_to=has_wide_rows_and_columns)


def create_scaling_mistakes(*correct_scalers: Scaler) -> tuple[Mistake, ...]:
    """Create the mistakes of answers that use the formula of one of `correct_scalers`."""

    def is_truncated(actual: Array, case: Case) -> bool:
        return any(is_correct_or_truncated(actual, scale(case.X)) for scale in correct_scalers)

    return (
        *(mistake for scale in correct_scalers for mistake in _create_fill_mistakes(scale)),
        *add_causes(
            Mistake(
                "integer-truncation",
                "Your values are truncated to integers.",
                matches_result=is_truncated,
                applies_to=has_wide_columns,
            ),
            *TRUNCATION_CAUSES,
        ),
        Mistake(
            "constant-column-crashes",
            partial(
                _explain_constant_column,
                ", so it has no spread to divide by, and must become zeros.",
            ),
            matches_result=_raises_on_constant_columns,
            use_raw_result=True,
        ),
        *(mistake for scale in correct_scalers for mistake in _create_layout_mistakes(scale)),
    )


def _create_fill_mistakes(scale: Scaler) -> Iterator[Mistake]:
    """Create the mistakes that agree with `scale`, shown as expected, but in constant columns."""
    yield Mistake(
        "nan-for-constant-column",
        partial(
            _explain_constant_column,
            ', so your code divides 0 by 0. That gives NaN, "not a number". A constant column '
            "must become zeros; your formula is right for any other.",
        ),
        matches_result=partial(_fills_constant_columns, scale, lambda values: ~np.isfinite(values)),
        use_raw_result=True,
        expected=lambda case: scale(case.X),
    )
    yield Mistake(
        "constant-column-not-zero",
        partial(_explain_constant_column, ". A constant column must become zeros."),
        matches_result=partial(_fills_constant_columns, scale, lambda values: values != 0),
        expected=lambda case: scale(case.X),
    )


def _create_layout_mistakes(scale: Scaler) -> Iterator[Mistake]:
    """Create the mistakes that rearrange the values from `scale`, which are shown as expected."""
    for mistake in (create_flat_list_mistake("point", scale), *create_repeated_row_mistakes(scale)):
        yield replace(mistake, expected=lambda case: scale(case.X))


def _fills_constant_columns(
    scale: Scaler,
    is_fill_value: Callable[[Array], Array],
    actual: Any,
    case: Case,
) -> bool:
    """Return whether `actual` is correct, except that constant columns satisfy `is_fill_value`."""
    actual, is_constant = np.asarray(actual, dtype=float), get_constant_column_mask(case.X)
    are_others_correct = actual.shape == case.X.shape and np.allclose(
        actual[:, ~is_constant], scale(case.X)[:, ~is_constant], atol=1e-4
    )
    # A column of zeros is correct even if it is returned unchanged.
    is_informative = is_constant & case.X.any(axis=0)
    return are_others_correct and bool(is_fill_value(actual[:, is_informative]).all())


def _raises_on_constant_columns(actual: Any, case: Case) -> bool:
    return (actual is None) == get_constant_column_mask(case.X).any()


def _explain_constant_column(consequence: str, case: Case) -> str:
    column = get_constant_column_mask(case.X).argmax()
    return f"Every value in column {column} is {format_number(case.X[0, column])}{consequence}"
