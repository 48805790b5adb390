"""Exercise: the Manhattan distance matrix."""

import math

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
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.schemas import FloatArray


def manhattan(X: Array, Y: Array) -> Array:
    """Return the Manhattan distance from every point of X to every point of Y.

    For two points, take the absolute difference in each feature, and sum those:
    it is the length of a walk along a grid of streets.

    Args:
        X: (n, d) array: n points, one to a row.
        Y: (m, d) array: m points, one to a row.

    Returns:
        (n, m) array: entry [i, j] is the distance from X[i] to Y[j].

    Example:
        From (0, 0) to (3, -4) is 3 across and 4 down, which makes 7.

        >>> X = np.array([[0, 0], [3, 1]])
        >>> manhattan(X, np.array([[3, -4], [3, 1], [1, 2]]))
        array([[7., 4., 3.],
               [5., 0., 3.]])
    """
    return km.manhattan(X, Y)


HINTS = (
    "The matrix is built just as in `euclidean`. Only the formula for one pair of points changes.",
    "np.abs takes the absolute value of every entry in an array. That must come before the sum, "
    "or a positive difference would cancel a negative one.",
    "With differences = X[:, None, :] - Y[None, :, :], take np.abs of them, and then sum over "
    "the last axis. There is no square and no square root.",
)

create_formula_mistakes = FormulaMistakeFactory(
    manhattan, "Manhattan distance sums the absolute differences: {absolute_sum}."
)

MISTAKES = (
    *create_formula_mistakes(
        "absolute-value-of-sum",
        "Your code takes the absolute value only after summing. For {pair}, positive and negative "
        "differences have cancelled by then: {signed_sum}.",
        lambda x, y: abs(np.sum(x - y)),
    ),
    *create_formula_mistakes(
        "no-absolute-value",
        "Your code keeps the signs of the differences. For {pair} that gives {signed_sum}.",
        lambda x, y: np.sum(x - y),
    ),
    *create_formula_mistakes(
        "no-absolute-value",
        "Your code keeps the signs of the differences. For {pair} that gives {negated_sum}.",
        lambda x, y: np.sum(y - x),
    ),
    *create_formula_mistakes(
        "euclidean", "Your answers match Euclidean distance: {actual} for {pair}.", math.dist
    ),
    *create_formula_mistakes(
        "largest-only",
        "Your code keeps only the largest difference: {actual} for {pair}.",
        lambda x, y: np.abs(x - y).max(),
    ),
    *create_formula_mistakes(
        "mean-not-sum",
        "Your code averages the differences: {actual} for {pair}.",
        lambda x, y: np.abs(x - y).mean(),
    ),
    *create_formula_mistakes(
        "squared",
        "Your code squares the differences: {squared_sum} for {pair}.",
        lambda x, y: np.sum((x - y) ** 2),
    ),
    *create_formula_mistakes(
        "extra-root",
        "Your code takes a square root, which {pair} do not need, since nothing was squared.",
        lambda x, y: np.abs(x - y).sum() ** 0.5,
    ),
    *create_axis_mistakes(lambda differences, axis: np.abs(differences).sum(axis)),
    *create_matrix_mistakes(manhattan),
)

EXERCISE = Exercise(
    reference_solution=manhattan,
    chapter=CHAPTERS[2],
    picture="matrix",
    hints=HINTS,
    argument_schemas=POINT_PAIR_SCHEMAS,
    result_schema=FloatArray("n m"),
    cases=generate_point_pair_cases,
    edge_cases=POINT_PAIR_EDGE_CASES | SINGLE_FEATURE,
    mistakes=MISTAKES,
)
