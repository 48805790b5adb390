"""Exercise: the Euclidean distance matrix."""

from typing import Any

import numpy as np
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.course.cases.distances import (
    POINT_PAIR_EDGE_CASES,
    POINT_PAIR_SCHEMAS,
    generate_point_pair_cases,
)
from kmlearn.course.cases.edge_cases import SINGLE_FEATURE
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.distances import (
    FormulaMistakeFactory,
    create_axis_mistakes,
    create_matrix_mistakes,
)
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import FloatArray


def euclidean(X: Array, Y: Array) -> Array:
    """Return the Euclidean distance from every point of X to every point of Y.

    This is the straight-line distance. For two points, square the difference in
    each feature, sum the squares, and take the square root. A point is at
    distance 0 from itself.

    Args:
        X: (n, d) array: n points, one to a row.
        Y: (m, d) array: m points, one to a row.

    Returns:
        (n, m) array: entry [i, j] is the distance from X[i] to Y[j].

    Example:
        From (0, 0) to (3, 4) is the square root of 9 + 16, which is 5.

        >>> X = np.array([[0, 0], [3, 0]])
        >>> euclidean(X, np.array([[3, 4], [3, 0], [-5, 0]]))
        array([[5., 3., 5.],
               [4., 0., 8.]])
    """
    return km.euclidean(X, Y)


HINTS = (
    "Start with one point x and one point y: subtract, square, sum, take the square root. Then "
    "do that for every pair.",
    "Two loops can fill np.zeros((n, m)). Or broadcast: X[:, None, :] - Y[None, :, :] has shape "
    "(n, m, d) and holds the differences of every pair.",
    "With differences = X[:, None, :] - Y[None, :, :], square them, sum over the last axis, "
    "which holds the d features, and pass the result to np.sqrt.",
)

RESULT_SCHEMA = FloatArray("n m")
SQUARED_DISTANCE_TOLERANCE = 2e-6  # relative to the largest squared norm


def check_result(actual: Array, expected: Array, case: Case) -> None:
    """Accept `actual` if its squares are correct, as a square root amplifies errors near 0."""
    if not (
        RESULT_SCHEMA.is_close(actual, expected, case)
        or has_correct_squares(actual, expected, case)
    ):
        raise IncorrectResultError


def has_correct_squares(actual: Array, expected: Array, case: Case) -> bool:
    max_squared_norm = max((points**2).sum(axis=1).max() for points in (case.X, case.Y))
    max_error = np.abs(actual * np.abs(actual) - expected**2).max()
    return max_error <= SQUARED_DISTANCE_TOLERANCE * max_squared_norm


def is_correct_except_nan(actual: Any, case: Case) -> bool:
    expected = euclidean(case.X, case.Y)
    has_expected_shape = np.shape(actual) == expected.shape
    return has_expected_shape and has_correct_squares(np.nan_to_num(actual), expected, case)


create_formula_mistakes = FormulaMistakeFactory(euclidean)

MISTAKES = (
    *create_formula_mistakes(
        "no-root",
        "Your answers are squared distances. For {pair}, the squares come to {squared_sum}, and "
        "the distance is the square root of that, {expected}.",
        lambda x, y: np.sum((x - y) ** 2),
    ),
    *create_formula_mistakes(
        "no-root",
        "Your code halves the sum of squares, {squared_sum} for {pair}, where it should take the "
        "square root. Python reads a ** 1/2 as (a ** 1) / 2.",
        lambda x, y: np.sum((x - y) ** 2) / 2,
    ),
    *create_formula_mistakes(
        "summed-before-squaring",
        "Your code sums the differences before it squares them. For {pair} that gives "
        "{signed_sum}. Each difference must be squared first: {squared_sum}, and then the root.",
        lambda x, y: abs(np.sum(x - y)),
        lambda x, y: np.sum(x - y) ** 2,
    ),
    *create_formula_mistakes(
        "manhattan",
        "Your answers match Manhattan distance: {absolute_sum} for {pair}. Euclidean distance is "
        "shorter: it is the square root of {squared_sum}. Take one root, after summing.",
        lambda x, y: np.abs(x - y).sum(),
    ),
    *create_formula_mistakes(
        "no-square",
        "Your code sums the differences without squaring them. For {pair} they are "
        "{differences}, so the number under the square root should be {squared_sum}.",
        lambda x, y: np.sqrt(np.sum(x - y)),
        lambda x, y: np.sqrt(np.abs(x - y).sum()),
    ),
    *create_formula_mistakes(
        "mean-not-sum",
        "Your code averages the squares. For {pair}, the number under the square root should be "
        "their sum, {squared_sum}, not divided by {d}.",
        lambda x, y: np.sqrt(np.mean((x - y) ** 2)),
    ),
    *create_formula_mistakes(
        "two-columns-only",
        "Your code uses the first two features only, but {pair} have {d}. Every feature counts, "
        "however many there are.",
        lambda x, y: np.hypot(*(x - y)[:2]),
    ),
    *create_axis_mistakes(lambda differences, axis: np.sqrt(np.sum(differences**2, axis))),
    *create_matrix_mistakes(euclidean),
    Mistake(
        "negative-under-root",
        "Your distances are right, except for NaN between a point and itself. In the expanded "
        "square x² − 2xy + y², rounding error can leave a tiny negative number in place of 0, "
        "and that has no square root. Clip such values to 0 first.",
        matches_result=is_correct_except_nan,
        use_raw_result=True,
    ),
)

EXERCISE = Exercise(
    reference_solution=euclidean,
    chapter=CHAPTERS[2],
    picture="matrix",
    hints=HINTS,
    argument_schemas=POINT_PAIR_SCHEMAS,
    result_schema=RESULT_SCHEMA,
    cases=generate_point_pair_cases,
    edge_cases=POINT_PAIR_EDGE_CASES | SINGLE_FEATURE,
    check_result=check_result,
    mistakes=MISTAKES,
)
