"""Exercise: the core points of DBSCAN."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_count, format_point
from kmlearn.course.cases.density import (
    DENSITY_EDGE_CASES,
    DENSITY_SCHEMAS,
    generate_density_cases,
    is_valid_density_case,
    round_density_case,
)
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.checks.density import CORRECT_RULE
from kmlearn.course.mistakes.density import FAULTY_RULES
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import ArraySchema


def find_core_points(X: Array, eps: float, min_samples: int) -> Array:
    """Return a mask of the core points: those with at least min_samples neighbours.

    A point's neighbours are the points at a Euclidean distance of at most eps. The
    point itself is one of them, as in scikit-learn, and so is each duplicate of it.

    Args:
        X: (n, d) array: n points, one to a row.
        eps: the radius of a neighbourhood, above 0.
        min_samples: the number of neighbours that makes a core point, 1 or more.

    Returns:
        (n,) array of booleans: True for each core point.

    Example:
        The point 2 has the neighbours 0, 2 and 3. The points 0 and 3 have two
        each, and 9 has only itself.

        >>> find_core_points(np.array([[0], [2], [3], [9]]), 2.0, 3)
        array([False,  True, False, False])
    """
    return km.find_core_points(X, eps, min_samples)


HINTS = (
    "For each point, count the points whose distance from it is at most eps. Then compare that "
    "count with min_samples.",
    "km.euclidean(X, X) <= eps is an (n, n) array of booleans, with True on its diagonal. A sum "
    "counts each True as 1.",
    "With is_neighbor = km.euclidean(X, X) <= eps, sum it along axis 1, and return whether each "
    "count is at least min_samples.",
)


class MaskSchema(ArraySchema):
    """An array of booleans, which may also be given as 0 and 1."""

    def parse(self, value: Any, *arguments: Any, **options: Any) -> Any:
        array = super().parse(value, *arguments, **options)
        if not ((array == 0) | (array == 1)).all():
            raise IncorrectResultError("The result should hold True and False only.")
        return array.astype(bool)


def check_result(actual: Array, expected: Array, case: Case) -> None:
    for row in np.flatnonzero(actual != expected):
        neighbor_count = CORRECT_RULE.count_neighbors(case.X, case.eps)[row]
        raise IncorrectResultError(
            f"{format_point(case.X[row])} has {format_count(neighbor_count, 'point')} within eps, "
            "including itself."
        )


def create_output_mistake(
    name: str, explanation: str, convert: Callable[[Array, Array, int], Array]
) -> Mistake:
    """Create the mistake `name` of returning `convert(X, neighbor_counts, min_samples)`."""
    return Mistake(
        name,
        explanation,
        lambda X, eps, min_samples: convert(X, CORRECT_RULE.count_neighbors(X, eps), min_samples),
    )


MISTAKES = (
    *(
        Mistake(name, explanation, rule.find_core_points, matches_source=matches_source)
        for name, rule, explanation, matches_source in FAULTY_RULES
    ),
    create_output_mistake(
        "returns-indices",
        "Your answers are the row indices of the core points. Return a mask: one boolean for "
        "every row of X.",
        lambda X, counts, min_samples: np.flatnonzero(counts >= min_samples),
    ),
    replace(
        create_output_mistake(
            "returns-points",
            "Your answers are the core points themselves. Return a mask: one boolean for every "
            "row of X.",
            lambda X, counts, min_samples: X[counts >= min_samples],
        ),
        applies_to=lambda case: find_core_points(case.X, case.eps, case.min_samples).any(),
    ),
    create_output_mistake(
        "returns-counts",
        "Your answers are the numbers of neighbours. Compare each with min_samples.",
        lambda X, counts, min_samples: counts,
    ),
    create_output_mistake(
        "exact-count",
        "Your answers match needing exactly min_samples neighbours. More will do as well.",
        lambda X, counts, min_samples: counts == min_samples,
    ),
    create_output_mistake(
        "inverted",
        "Your mask is True for the points that are not core points.",
        lambda X, counts, min_samples: counts < min_samples,
    ),
)

EXERCISE = Exercise(
    reference_solution=find_core_points,
    chapter=CHAPTERS[16],
    picture="core_points",
    hints=HINTS,
    argument_schemas=DENSITY_SCHEMAS,
    result_schema=MaskSchema("n"),
    cases=generate_density_cases,
    edge_cases=DENSITY_EDGE_CASES,
    is_valid_case=is_valid_density_case,
    simplify_case=round_density_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
