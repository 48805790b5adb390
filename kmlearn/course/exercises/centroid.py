"""Exercise: the mean of a set of points."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_number, format_point, format_vector
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import SINGLE_FEATURE, SINGLE_POINT
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.common import create_truncation_mistakes
from kmlearn.grading.exercise import Case, Exercise, Mistake
from kmlearn.grading.schemas import FloatArray


def centroid(X: Array) -> Array:
    """Return the mean point of X.

    Its first coordinate is the mean of the points' first coordinates, its
    second the mean of their second, and so on.

    Args:
        X: (n, d) array: n points, one to a row, each with d coordinates.
            A column is also called a feature.

    Returns:
        (d,) array: one mean for each column. It may hold fractions even
        when X holds integers.

    Example:
        Here (0 + 2 + 7) / 3 = 3 and (1 + 1 + 4) / 3 = 2.

        >>> centroid(np.array([[0, 1], [2, 1], [7, 4]]))
        array([3., 2.])
    """
    return km.centroid(X)


HINTS = (
    "Each column of X holds one feature of every point. You need the mean of each column.",
    "An array's .mean() takes an `axis`: the one that is averaged away. X has shape (n, d), "
    "and you want to be left with (d,).",
    "Axis 0 runs down the rows and axis 1 along them. Return X.mean(axis=...), with the axis "
    "that runs down through the n points.",
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    shapes = [(3, 2), (4, 4), (1, 3), (6, 1), (5, 9), (150, 2)]
    for X in random_data.generate_point_sets(rng, shapes):
        yield Case(X=X)


def get_largest_error_column(case: Case, actual: Array) -> Array:
    return case.X[:, np.abs(actual - centroid(case.X)).argmax()]


def explain_no_axis(case: Case) -> str:
    return (
        f"Your code adds all {case.X.size} numbers in X together, which mixes the features. "
        f"Each column, such as {format_vector(case.X[:, 0])}, needs a mean of its own: say which "
        "axis to work along."
    )


def explain_wrong_axis(case: Case) -> str:
    return (
        f"Your code works along each row, such as the point {format_point(case.X[0])}, and mixes "
        f"its features. Average down each column instead, such as {format_vector(case.X[:, 0])}."
    )


def create_statistic_mistake(
    name: str, compute_statistic: Callable[[Array], Array], description: str
) -> Mistake:
    """Create the mistake `name` of applying `compute_statistic` to each column."""

    def explain_mistake(case: Case) -> str:
        column = get_largest_error_column(case, compute_statistic(case.X))
        return (
            f"Your answers match {description}. For the column {format_vector(column)} that is "
            f"{format_number(compute_statistic(column).item())}, but the mean, the sum divided by "
            f"the count, is {format_number(column.mean())}."
        )

    return Mistake(name, explain_mistake, compute_statistic)


def explain_sum(case: Case) -> str:
    return (
        "Your answers are the column sums. A mean is the sum divided by the number of points, "
        f"here {len(case.X)}."
    )


def explain_wrong_count(case: Case) -> str:
    return (
        "Your column sums are right, but they are divided by the wrong number. A mean divides by "
        f"the number of points, which is the number of rows: {len(case.X)} here."
    )


def explain_truncation(case: Case) -> str:
    column = get_largest_error_column(case, centroid(case.X).round())
    return (
        f"Your means are truncated to integers: that of {format_vector(column)} is "
        f"{format_number(column.mean())}."
    )


def explain_extra_axis(case: Case) -> str:
    d = case.X.shape[1]
    return (
        f"Your means are right, but they are in a matrix of one row, of shape (1, {d}). A single "
        f"point has shape ({d},), with one pair of brackets."
    )


MISTAKES = (
    Mistake(
        "no-axis",
        explain_no_axis,
        (
            np.mean,
            lambda X: [X.mean()],
            lambda X: [X.mean()] * X.shape[1],
            lambda X: X.sum() / len(X),
        ),
    ),
    Mistake(
        "wrong-axis",
        explain_wrong_axis,
        (
            lambda X: X.mean(axis=1),
            lambda X: X.mean(axis=1, keepdims=True),
            lambda X: X.sum(axis=1) / len(X),
        ),
    ),
    create_statistic_mistake(
        "median", lambda X: np.median(X, axis=0), "the median, the middle value"
    ),
    create_statistic_mistake(
        "median", lambda X: np.sort(X, axis=0)[len(X) // 2], "a median, a middle value"
    ),
    create_statistic_mistake(
        "midrange", lambda X: (X.min(0) + X.max(0)) / 2, "the value halfway between the extremes"
    ),
    Mistake("sum-not-mean", explain_sum, lambda X: X.sum(axis=0)),
    Mistake(
        "wrong-count",
        explain_wrong_count,
        (
            lambda X: X.sum(axis=0) / X.shape[1],
            lambda X: X.sum(axis=0) / X.size,
            lambda X: X.sum(axis=0) / (len(X) - 1),
        ),
    ),
    *create_truncation_mistakes(explain_truncation, lambda case: centroid(case.X)),
    Mistake("extra-axis", explain_extra_axis, lambda X: X.mean(axis=0, keepdims=True)),
)

EXERCISE = Exercise(
    reference_solution=centroid,
    chapter=CHAPTERS[1],
    picture="point",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d")},
    result_schema=FloatArray("d"),
    cases=generate_cases,
    edge_cases=SINGLE_POINT | SINGLE_FEATURE,
    mistakes=MISTAKES,
)
