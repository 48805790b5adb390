"""Exercise: single, complete and average linkage between two clusters."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_numbers, format_points
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import has_duplicate_rows
from kmlearn.course.cases.linkage_methods import (
    LINKAGE_METHODS,
    LINKAGE_REDUCTIONS,
    SWAPPED_METHODS,
)
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.common import (
    create_finite_sentinel_mistake,
    create_zero_sentinel_mistake,
)
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import FloatArray

type ClusterMetric = Callable[[Array, Array, str], Any]


def cluster_distance(A: Array, B: Array, method: str) -> float:
    """Return the distance between two clusters, by the given linkage method.

    Take the Euclidean distance from every point of A to every point of B.
    "single" is the minimum of those, "complete" the maximum, "average" the mean.

    Args:
        A: (n, d) array of one or more points.
        B: (m, d) array of one or more points.
        method: "single", "complete" or "average".

    Returns:
        One number.

    Example:
        The distances are 5, 9, 4 and 8.

        >>> A, B = np.array([[0], [1]]), np.array([[5], [9]])
        >>> [cluster_distance(A, B, m) for m in ("single", "complete", "average")]
        [4.0, 9.0, 6.5]
    """
    return km.cluster_distance(A, B, method)


HINTS = (
    "All three methods start from the same n × m distances. They differ only in how they reduce "
    "those to one number.",
    "km.euclidean(A, B) gives the whole distance matrix. With no axis, NumPy's min, max and mean "
    "each cover all of it.",
    "With D = km.euclidean(A, B), return D.min(), D.max() or D.mean(), according to `method`.",
)

RESULT_SCHEMA = FloatArray("")
REDUCTION_NOUNS = {"single": "minimum", "complete": "maximum", "average": "mean"}
FAULTY_DIVISORS = (lambda n, m: 1, lambda n, m: n, lambda n, m: m, lambda n, m: n + m)


def generate_cases(rng: Generator) -> Iterator[Case]:
    shapes = [(1, 1, 2), (1, 3, 1), (3, 2, 4), (4, 4, 2), (5, 9, 3), (2, 6, 2)]
    for index, (A, B) in enumerate(random_data.generate_point_set_pairs(rng, shapes)):
        A, B = (B, A) if index % 2 else (A, B)
        yield Case(A=A, B=B, method=LINKAGE_METHODS[index % 3])
    # A duplicate point within A, and a point in both clusters.
    X = random_data.generate_integer_points(rng, 5, 2, limit=9)
    for method in LINKAGE_METHODS:
        yield Case(A=X[[0, 0, 1, 2]], B=X[2:], method=method)


def simplify_case(case: Case) -> Iterator[Case]:
    """Yield `case` with distances of 5 and 15, which are easier to check than rounded ones."""
    if case.A.any():
        yield case.replace(A=np.array([[0, 0]]), B=np.array([[3, 4], [-9, 12]]))


def check_result(actual: Array, expected: float, case: Case) -> None:
    if not RESULT_SCHEMA.is_close(actual, expected, case):
        raise IncorrectResultError(
            f'"{case.method}" is the {REDUCTION_NOUNS[case.method]} of the distances between the '
            f"clusters' points: {format_numbers(km.euclidean(case.A, case.B))}."
        )


def replace_average(compute_average: Callable[[Array, Array], Any]) -> ClusterMetric:
    """Return the correct function, except that it calls `compute_average` for "average"."""
    return lambda A, B, method: (
        compute_average(A, B) if method == "average" else cluster_distance(A, B, method)
    )


def compute_centroid_distance(A: Array, B: Array) -> float:
    return float(np.linalg.norm(A.mean(axis=0) - B.mean(axis=0)))


def explain_centroid_distance(case: Case) -> str:
    centroids = format_points([case.A.mean(axis=0), case.B.mean(axis=0)])
    return (
        f"Your answers match the distance between the centroids, {centroids}. Linkage measures "
        "between the points themselves."
    )


def reduce_squared_distances(A: Array, B: Array, method: str) -> float:
    return LINKAGE_REDUCTIONS[method](km.euclidean(A, B) ** 2)


def explain_squared_distances(case: Case) -> str:
    return (
        "Your answers match squared distances: "
        f"{format_numbers(km.euclidean(case.A, case.B) ** 2)}. Take the square root of each, "
        "before anything else is done with them."
    )


def replace_divisor(compute_divisor: Callable[[int, int], int]) -> ClusterMetric:
    return replace_average(lambda A, B: km.euclidean(A, B).sum() / compute_divisor(len(A), len(B)))


def explain_divisor(case: Case) -> str:
    n, m = len(case.A), len(case.B)
    return f"You sum them, but do not divide by how many there are: {n} × {m} = {n * m}."


def reduce_matrix_norms(A: Array, B: Array, method: str) -> float:
    return LINKAGE_REDUCTIONS[method]([np.linalg.norm(a - B) for a in A])


def bind_method(fixed_method: str) -> ClusterMetric:
    return lambda A, B, method: cluster_distance(A, B, fixed_method)


MISTAKES = (
    Mistake(
        "min-max-swapped",
        'You have "single" and "complete" the wrong way round. One close pair is enough for '
        "single linkage, while complete linkage uses the farthest.",
        lambda A, B, method: cluster_distance(A, B, SWAPPED_METHODS[method]),
    ),
    Mistake(
        "centroid-distance",
        explain_centroid_distance,
        (
            replace_average(compute_centroid_distance),
            lambda A, B, method: compute_centroid_distance(A, B),
        ),
    ),
    Mistake(
        "squared-distances",
        explain_squared_distances,
        (
            reduce_squared_distances,
            lambda A, B, method: np.sqrt(reduce_squared_distances(A, B, method)),
        ),
    ),
    Mistake(
        "manhattan",
        lambda case: (
            "Your answers match Manhattan distances, "
            f"{format_numbers(km.manhattan(case.A, case.B))}. Use Euclidean distance."
        ),
        lambda A, B, method: LINKAGE_REDUCTIONS[method](km.manhattan(A, B)),
        chapter=CHAPTERS[2],
    ),
    Mistake(
        "not-divided-by-pairs",
        explain_divisor,
        tuple(replace_divisor(compute_divisor) for compute_divisor in FAULTY_DIVISORS),
        applies_to=lambda case: len(case.A) * len(case.B) > 1,
    ),
    Mistake(
        "ignores-method",
        "Your answer is the same whatever `method` is, so only one of your branches ever runs.",
        tuple(map(bind_method, LINKAGE_METHODS)),
    ),
    Mistake(
        "no-axis",
        "Your code reduces several distances to one number. With no axis, a norm or a sum covers "
        "the whole array: say which axis holds the features.",
        (
            reduce_matrix_norms,
            lambda A, B, method: reduce_matrix_norms(B, A, method),
            lambda A, B, method: np.linalg.norm(A[:, None] - B),
        ),
    ),
    create_zero_sentinel_mistake(
        "the smallest distance",
        faulty_implementation=lambda A, B, method: (
            0 if method == "single" else cluster_distance(A, B, method)
        ),
    ),
    create_finite_sentinel_mistake("A", "B"),
)

EXERCISE = Exercise(
    reference_solution=cluster_distance,
    chapter=CHAPTERS[10],
    picture="number",
    hints=HINTS,
    argument_schemas={"A": FloatArray("n d"), "B": FloatArray("m d")},
    result_schema=RESULT_SCHEMA,
    cases=generate_cases,
    edge_cases={
        "a cluster of one point": lambda case: min(len(case.A), len(case.B)) == 1,
        "duplicate points": lambda case: has_duplicate_rows(np.vstack([case.A, case.B])),
    },
    simplify_case=simplify_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
