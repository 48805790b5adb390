"""Create the mistakes that occur in several exercises."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.course.mistakes import source_patterns
from kmlearn.course.mistakes.causes import TRUNCATION_CAUSES, Cause, add_causes
from kmlearn.grading.diagnosis.mistakes import are_close
from kmlearn.grading.exercise import Case, Mistake

MIN_UNAMBIGUOUS_RANGE = 0.5


def is_correct_or_truncated(actual: Array, expected: Array) -> bool:
    """Return whether `actual` is `expected`, or `expected` truncated to integers.

    Truncation may occur on integer input only, and can turn an exact 5 into 4 by way of 4.999….
    """
    if are_close(actual, expected):
        return True
    truncations = [
        truncate(expected + error) for truncate in (np.trunc, np.floor) for error in (-1e-9, 1e-9)
    ]
    is_unfilled = not actual.any() and np.abs(expected).max() >= 1
    return bool(np.equal(truncations, actual).any(axis=0).all()) and not is_unfilled


def has_wide_columns(case: Case) -> bool:
    """Return whether no column of `case.X` is so narrow that a guard against 0 matters."""
    return np.ptp(case.X, axis=0).min() > MIN_UNAMBIGUOUS_RANGE


def create_truncation_mistakes(
    explanation: str | Callable[[Case], str],
    compute_expected: Callable[[Case], Array],
    **fields: Any,
) -> Iterator[Mistake]:
    """Create the mistake of truncating `compute_expected(case)`, with further Mistake `fields`."""
    mistake = Mistake(
        "integer-truncation",
        explanation,
        matches_result=lambda actual, case: is_correct_or_truncated(actual, compute_expected(case)),
        **fields,
    )
    return add_causes(mistake, *TRUNCATION_CAUSES)


def create_flat_list_mistake(row_noun: str, solve: Callable[..., Array]) -> Mistake:
    """Create the mistake of flattening the matrix from `solve`, which has a row per `row_noun`."""

    def solve_and_flatten(order: Any, *arguments: Array) -> Array:
        return solve(*arguments).ravel(order)

    return Mistake(
        "flat-list",
        "Your numbers are right, but they come in one flat list. The result is a matrix, with a "
        f"row for each {row_noun}: build a list for each row, or fill in a two-dimensional array.",
        tuple(partial(solve_and_flatten, order) for order in "CF"),
        applies_to=has_wide_columns,
    )


def create_repeated_row_mistakes(solve: Callable[..., Array]) -> Iterator[Mistake]:
    """Create the mistake of filling the matrix from `solve` with its last row."""

    def repeat_last_row(*arguments: Array) -> Array:
        matrix = solve(*arguments)
        return np.broadcast_to(matrix[-1], matrix.shape)

    return add_causes(
        Mistake(
            "last-row-repeated",
            "Every row of your matrix holds the values of the last row.",
            repeat_last_row,
        ),
        Cause(
            source_patterns.has_repeated_row_list,
            "[[0] * m] * n makes n references to one list, so filling in a row fills in them "
            "all. Make a new list for each row, or start from np.zeros.",
        ),
    )


def create_swapped_pair_mistake(is_correct: Callable[[Any, Case], Any]) -> Mistake:
    """Create the mistake of returning a pair that `is_correct` accepts once it is reversed."""
    return Mistake(
        "swapped-pair",
        "Your code returns (centers, labels). The labels come first.",
        matches_result=lambda actual, case: is_correct(actual[::-1], case),
        use_raw_result=True,
    )


def create_finite_sentinel_mistake(*argument_names: str) -> Mistake:
    """Create the mistake of using a number such as 999 for infinity.

    It is recognised by scaling down the arguments in `argument_names`. Scaling floats by a power
    of two changes no rounding, so it corrects little else.
    """

    def scale_down(case: Case) -> Case:
        arrays = {name: getattr(case, name) for name in argument_names}
        magnitude = max(1.0, *(np.abs(array).max() for array in arrays.values()))
        factor = 2.0 ** -np.ceil(np.log2(4 * magnitude))
        return case.replace(**{name: array * factor for name, array in arrays.items()})

    def has_float_arguments(case: Case) -> bool:
        return all(getattr(case, name).dtype.kind == "f" for name in argument_names)

    return Mistake(
        "fixed-starting-value",
        "Your code passes when the same numbers are scaled down. That happens if a number such "
        "as 999 stands in for infinity in a search for the minimum: it is not always large "
        "enough. Use np.inf, or -np.inf in a search for the maximum.",
        corrective_transform=scale_down,
        applies_to=has_float_arguments,
        min_matching_failures=1,
        matches_source=source_patterns.has_large_constant,
    )


def create_zero_sentinel_mistake(quantity: str, **fields: Any) -> Mistake:
    """Create the mistake of starting the search for `quantity` at 0, recognised by `fields`."""
    return Mistake(
        "fixed-starting-value",
        f"Your answers match a search for {quantity} that starts from 0. Nothing is below that, "
        "so it is never replaced. Start from np.inf, which is above every value.",
        **fields,
    )


def create_always_last_mistake(
    candidate_noun: str, score_noun: str, faulty_implementation: Callable[..., Any]
) -> Mistake:
    """Create the mistake of choosing the last `candidate_noun`, whatever its `score_noun`."""
    return Mistake(
        "always-last",
        f"You always choose the last {candidate_noun}, as if each one beat those before it. Each "
        f"{candidate_noun} must be compared with the smallest {score_noun} so far.",
        faulty_implementation,
    )


def create_small_constant_mistake(rescale: Callable[[Case], Case]) -> Mistake:
    """Create the mistake of adding a tiny number, which has no effect after `rescale`."""
    return Mistake(
        "adds-small-number",
        "Your code passes when the same data is rescaled to values near 1, and it holds a tiny "
        "constant. A number that is negligible in one unit is not in another, so add none.",
        corrective_transform=rescale,
        applies_to=lambda case: case.X.dtype.kind == "f",
        min_matching_failures=1,
        matches_source=source_patterns.has_small_constant,
    )
