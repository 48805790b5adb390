"""Create the mistakes of the exercises that compute a distance matrix between `X` and `Y`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.core.formatting import (
    format_distinct,
    format_number,
    format_numbers,
    format_point,
    format_sum,
)
from kmlearn.course.checks.ties import Metric
from kmlearn.course.mistakes.common import (
    create_flat_list_mistake,
    create_repeated_row_mistakes,
    create_truncation_mistakes,
)
from kmlearn.grading.exercise import Case, Mistake

type PairFormula = Callable[[Array, Array], Any]


def get_pair_fields(x: Array, y: Array) -> dict[str, Any]:
    """Return the template fields that an explanation can quote about the rows `x` and `y`."""
    return {
        "pair": f"{format_point(x)} and {format_point(y)}",
        "d": len(x),
        "differences": format_numbers(x - y),
        "signed_sum": format_sum(x - y),
        "negated_sum": format_sum(y - x),
        "absolute_sum": format_sum(np.abs(x - y)),
        "squared_sum": format_sum((x - y) ** 2),
    }


@dataclass(frozen=True)
class FormulaMistakeFactory:
    """Creates mistakes in the formula that `metric` applies to one pair of rows.

    A template can quote the fields from `get_pair_fields` for the pair with the largest error, and
    its {actual} and {expected} distances. `template_suffix` is appended to every template.
    """

    metric: Metric
    template_suffix: str = ""
    get_pair_fields: Callable[[Array, Array], dict[str, Any]] = get_pair_fields

    def __call__(self, name: str, template: str, *formulas: PairFormula) -> Iterator[Mistake]:
        for formula in formulas:
            faulty_metric = partial(_apply_to_all_pairs, formula)
            yield Mistake(
                name, partial(self._explain_mistake, template, faulty_metric), faulty_metric
            )

    def _explain_mistake(self, template: str, faulty_metric: Metric, case: Case) -> str:
        actual, expected = faulty_metric(case.X, case.Y), self.metric(case.X, case.Y)
        i, j = _find_largest_error(actual, expected)
        actual_text, expected_text = format_distinct([actual.item(i, j), expected.item(i, j)])
        fields = self.get_pair_fields(case.X[i], case.Y[j])
        template = f"{template} {self.template_suffix}".rstrip()
        return template.format(actual=actual_text, expected=expected_text, **fields)


def create_axis_mistakes(compute_norm: Callable[..., Any]) -> tuple[Mistake, ...]:
    """Create the mistakes in the `axis` passed to `compute_norm(differences, axis)`."""

    def reduce_along(axis: int | tuple[int, int] | None, X: Array, Y: Array) -> Array:
        return compute_norm(X[:, None] - Y, axis)

    def reduce_and_broadcast(axis: tuple[int, int], X: Array, Y: Array) -> Array:
        return np.expand_dims(reduce_along(axis, X, Y), axis[0]) + np.zeros((len(X), len(Y)))

    return (
        Mistake(
            "no-axis",
            "Your code reduces several distances to one number. With no axis, a sum or a norm "
            "covers the whole array. Each point of X needs its own distance to each point of Y, "
            "so sum over the features only.",
            (
                lambda X, Y: compute_norm(X - Y, None),
                partial(reduce_along, None),
                *(
                    partial(reduce, (axis, 2))
                    for reduce in (reduce_along, reduce_and_broadcast)
                    for axis in (0, 1)
                ),
            ),
        ),
        Mistake(
            "wrong-axis",
            "Your code sums along the wrong axis, across different points. One distance comes "
            "from the features of one pair, and those lie along the last axis.",
            (partial(reduce_along, 0), partial(reduce_along, 1)),
        ),
    )


def create_matrix_mistakes(metric: Metric) -> tuple[Mistake, ...]:
    """Create the mistakes that compute each distance of `metric` correctly, but not the matrix."""
    return (
        Mistake("transposed", _explain_transposed, lambda X, Y: metric(Y, X)),
        Mistake(
            "row-by-row",
            _explain_row_by_row,
            lambda X, Y: np.diagonal(metric(*np.broadcast_arrays(X, Y))),
        ),
        create_flat_list_mistake("point of X", metric),
        *create_repeated_row_mistakes(metric),
        *create_truncation_mistakes(
            partial(_explain_truncation, metric), lambda case: metric(case.X, case.Y)
        ),
    )


def _apply_to_all_pairs(formula: PairFormula, X: Array, Y: Array) -> Array:
    return np.array([[formula(x, y) for y in Y] for x in X])


def _find_largest_error(actual: Array, expected: Array) -> tuple[np.intp, ...]:
    return np.unravel_index(np.abs(actual - expected).argmax(), expected.shape)


def _explain_transposed(case: Case) -> str:
    return (
        "Your distances are right, but the matrix is transposed. The entry in row i and column j "
        f"belongs to X[i] and Y[j], so X's {len(case.X)} points go down the matrix and Y's "
        f"{len(case.Y)} go across."
    )


def _explain_row_by_row(case: Case) -> str:
    return (
        "Your code pairs the rows off, as X - Y does: the first with the first, the second with "
        "the second. Every row of X must be compared with every row of Y, which makes a "
        f"{len(case.X)} × {len(case.Y)} matrix here."
    )


def _explain_truncation(metric: Metric, case: Case) -> str:
    expected = metric(case.X, case.Y)
    i, j = _find_largest_error(expected.round(), expected)
    return (
        f"Your distances are truncated to integers: {format_point(case.X[i])} and "
        f"{format_point(case.Y[j])} are {format_number(expected[i, j], digits=5)} apart."
    )
