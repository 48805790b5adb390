"""Exercise: the correlation distance matrix."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_number, format_point
from kmlearn.course.cases import random_data
from kmlearn.course.cases.distances import POINT_PAIR_EDGE_CASES, POINT_PAIR_SCHEMAS
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.distances import (
    FormulaMistakeFactory,
    PairFormula,
    create_matrix_mistakes,
    get_pair_fields,
)
from kmlearn.grading.exercise import Case, Exercise, Mistake
from kmlearn.grading.schemas import FloatArray


def correlation(X: Array, Y: Array) -> Array:
    """Return the correlation distance, 1 - r, from every row of X to every row of Y.

    To get Pearson's r for two rows, first centre each row: subtract its own mean.
    With a and b for the centred rows,

        r = sum(a * b) / sqrt(sum(a * a) * sum(b * b))

    So rows that rise and fall together are at distance 0, and opposites at 2.

    Args:
        X: (n, d) array. No row is constant.
        Y: (m, d) array. No row is constant.

    Returns:
        (n, m) array: entry [i, j] is 1 - r for X[i] and Y[j].

    Example:
        (1, 2, 3) and (4, 8, 6) become (-1, 0, 1) and (-2, 2, 0), so
        r = 2 / sqrt(2 * 8) = 0.5.

        >>> correlation(np.array([[1, 2, 3]]), np.array([[4, 8, 6], [9, 5, 1]]))
        array([[0.5, 2. ]])
    """
    return km.correlation(X, Y)


HINTS = (
    "Work out r for one row x and one row y first, just as the example does. The distance is "
    "1 - r, and the matrix is built as in `euclidean`.",
    "X.mean(axis=1, keepdims=True) holds each row's mean, in a shape that can be subtracted "
    "from X. If you then divide each row by its norm (its length), r is the sum of the products.",
    "Write a helper that subtracts each row's mean and divides each row by "
    "np.linalg.norm(..., axis=1, keepdims=True). If it turns X into A and Y into B, then "
    "A @ B.T holds every r.",
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    shapes = [(2, 4, 3), (3, 3, 3), (4, 4, 4), (1, 3, 5), (5, 1, 4)]
    for X, Y in random_data.generate_point_set_pairs(rng, shapes):
        yield Case(X=X, Y=Y)
    for X in random_data.generate_point_sets(rng, [(4, 12)]):
        yield Case(X=X, Y=np.concatenate([X[:2], -X[1:]]))


def is_valid_case(case: Case) -> bool:
    """Return whether `case` has no nearly constant row, and enough columns for |r| < 1."""
    return case.X.shape[1] > 2 and all(
        np.ptp(points, axis=1).min() > np.abs(points).max() / 10 for points in (case.X, case.Y)
    )


def compute_cosine(a: Array, b: Array) -> float:
    return a @ b / np.sqrt(a @ a) / np.sqrt(b @ b)


def compute_r(x: Array, y: Array) -> float:
    return compute_cosine(subtract_mean(x), subtract_mean(y))


def subtract_mean(values: Array, axis: int | None = -1) -> Array:
    return values - values.mean(axis, keepdims=True)


def explain_centering(row: Array) -> str:
    return (
        f"Each row must be centred on its own mean: {format_point(row)} has the mean "
        f"{format_number(row.mean())}, and becomes {format_point(subtract_mean(row))}."
    )


def get_correlation_fields(x: Array, y: Array) -> dict[str, Any]:
    sums_of_squares = (format_number(np.sum(subtract_mean(row) ** 2)) for row in (x, y))
    return get_pair_fields(x, y) | {
        "r": format_number(compute_r(x, y)),
        "centering": explain_centering(x if x.mean() else y),
        "d_minus_one": len(x) - 1,
        "sums_of_squares": " × ".join(sums_of_squares),
    }


def create_distance_formula(r_formula: Callable[[Array, Array, Array, Array], Any]) -> PairFormula:
    """Create 1 − r from `r_formula(x, y, a, b)`, where a and b are the centred x and y."""
    return lambda x, y: 1 - r_formula(x, y, subtract_mean(x), subtract_mean(y))


def create_centering_mistake(name: str, scope: str, axis: int | None) -> Mistake:
    """Create the mistake `name` of subtracting the mean along `axis`, which `scope` describes."""
    return Mistake(
        name,
        lambda case: f"Your code subtracts the mean of {scope}. {explain_centering(case.X[0])}",
        lambda X, Y: [
            [1 - compute_cosine(a, b) for b in subtract_mean(Y, axis)]
            for a in subtract_mean(X, axis)
        ],
    )


def divide_by_matrix_norms(X: Array, Y: Array) -> Array:
    A, B = subtract_mean(X), subtract_mean(Y)
    return 1 - A @ B.T / norm(A) / norm(B)


def explain_whole_corrcoef(case: Case) -> str:
    n, m = len(case.X), len(case.Y)
    return (
        f"np.corrcoef stacks X on Y and compares all {n + m} rows with each other. You need only "
        f"the {n} × {m} block of its matrix that compares a row of X with a row of Y."
    )


create_formula_mistakes = FormulaMistakeFactory(correlation, get_pair_fields=get_correlation_fields)

MISTAKES = (
    *create_formula_mistakes(
        "r-itself",
        "Your answers are r itself: {r} for {pair}. But r is large when rows are alike, and a "
        "distance must then be small. That is why it is 1 − r, here {expected}.",
        compute_r,
    ),
    *create_formula_mistakes(
        "not-centered",
        "Your answers match cosine distance, which uses the rows as they are, so that their level "
        "counts as well as their pattern. {centering}",
        lambda x, y: 1 - compute_cosine(x, y),
    ),
    *create_formula_mistakes(
        "not-centered",
        "Part of your formula uses a row without subtracting its mean. {centering}",
        create_distance_formula(lambda x, y, a, b: compute_cosine(a, y)),
        create_distance_formula(lambda x, y, a, b: compute_cosine(x, b)),
        create_distance_formula(lambda x, y, a, b: x @ y / norm(a) / norm(b)),
        create_distance_formula(lambda x, y, a, b: a @ b / norm(x) / norm(y)),
    ),
    create_centering_mistake("centered-by-column", "each column", 0),
    create_centering_mistake("one-mean-for-all", "the whole array", None),
    *create_formula_mistakes(
        "sign-lost",
        "Your code squares r, or drops its sign. For {pair}, r is {r}, so the distance is "
        "{expected}. Negatively correlated rows are far apart.",
        lambda x, y: 1 - abs(compute_r(x, y)),
        lambda x, y: 1 - compute_r(x, y) ** 2,
    ),
    *create_formula_mistakes(
        "mixed-counts",
        "Your r is out by the ratio of {d} to {d_minus_one}: for {pair} it should be {r}. One part "
        "of your fraction divides by d and the other by d − 1, as np.std and np.cov do. Use the "
        "same for both.",
        lambda x, y: 1 - compute_r(x, y) * len(x) / (len(x) - 1),
        lambda x, y: 1 - compute_r(x, y) * (len(x) - 1) / len(x),
    ),
    *create_formula_mistakes(
        "sum-not-mean",
        "Your r is {d} times too large: for {pair} it should be {r}. A standard deviation has a "
        "mean inside it, so if you divide by those, the products must be averaged too, not only "
        "summed.",
        lambda x, y: 1 - len(x) * compute_r(x, y),
    ),
    *create_formula_mistakes(
        "no-root",
        "Your code divides by the sums of squares themselves: {sums_of_squares} for {pair}. It "
        "should divide by the square root of that product.",
        create_distance_formula(lambda x, y, a, b: a @ b / (a @ a) / (b @ b)),
    ),
    Mistake(
        "no-axis",
        "Your code divides by one norm for the whole array: with no axis, a norm or a sum covers "
        "every row. Each row must be divided by its own norm.",
        divide_by_matrix_norms,
    ),
    Mistake("whole-corrcoef", explain_whole_corrcoef, lambda X, Y: 1 - np.corrcoef(X, Y)),
    *create_matrix_mistakes(correlation),
)

EXERCISE = Exercise(
    reference_solution=correlation,
    chapter=CHAPTERS[2],
    picture="matrix",
    hints=HINTS,
    argument_schemas=POINT_PAIR_SCHEMAS,
    result_schema=FloatArray("n m", power=0),
    cases=generate_cases,
    edge_cases=POINT_PAIR_EDGE_CASES,
    is_valid_case=is_valid_case,
    mistakes=MISTAKES,
)
