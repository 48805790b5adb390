"""Exercise: the k-means objective."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_numbers, format_point, format_sum
from kmlearn.course.cases import random_data
from kmlearn.course.cases.labeled_points import (
    LABELED_POINT_EDGE_CASES,
    LABELED_POINT_SCHEMAS,
    drop_each_cluster,
    has_empty_cluster,
)
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes import source_patterns
from kmlearn.course.mistakes.causes import RETURN_IN_LOOP_CAUSE, Cause, add_causes
from kmlearn.grading.exercise import Case, Exercise, Mistake
from kmlearn.grading.schemas import FloatArray


def wcss(X: Array, labels: Array, centers: Array) -> float:
    """Return the within-cluster sum of squares: the cost that k-means minimises.

    It is also called the k-means objective, the inertia or the SSE. Square the
    Euclidean distance from each point to the centre that its label names, and
    sum the squares. Use the labels and centres as they are given: that centre
    need not be the nearest, nor its cluster's mean. An empty cluster adds nothing.

    Args:
        X: (n, d) array: n points, one to a row.
        labels: (n,) array: each point's cluster, from 0 to k - 1.
        centers: (k, d) array: row j is the centre of cluster j.

    Returns:
        A single number.

    Example:
        The points are 1, 2 and 5 from their centres, and 1 + 4 + 25 = 30.

        >>> X = np.array([[0, 0], [3, 0], [9, 9]])
        >>> wcss(X, np.array([0, 0, 1]), np.array([[1, 0], [6, 5]]))
        30.0
    """
    return km.wcss(X, labels, centers)


HINTS = (
    "Point i belongs to the centre centers[labels[i]]. Work out the squared distance between "
    "those two, and keep a running total.",
    "A squared distance needs no square root: it is the sum of the squared differences. And "
    "centers[labels] is an (n, d) array with each point's own centre in that point's row.",
    "X - centers[labels] holds every difference. Square them, and sum them all.",
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    shapes = [(5, 3, 2), (6, 2, 4), (3, 3, 3), (30, 5, 2)]
    for X, centers in random_data.generate_point_set_pairs(rng, shapes):
        labels = random_data.generate_labels(rng, len(X), len(centers))
        yield Case(X=X, labels=labels, centers=centers)
    # Uniformly random labels leave some clusters empty.
    for X, centers in random_data.generate_point_set_pairs(rng, [(5, 1, 1), (1, 3, 2), (8, 12, 3)]):
        yield Case(X=X, labels=rng.integers(len(centers), size=len(X)), centers=centers)


def compute_residuals(case: Case) -> Array:
    return case.X - case.centers[case.labels]


def compute_point_costs(case: Case) -> Array:
    """Compute the squared distance from each point of `case` to its labelled centre."""
    return (compute_residuals(case) ** 2).sum(axis=1)


def group_point_costs(case: Case) -> list[Array]:
    return [compute_point_costs(case)[case.labels == j] for j in range(len(case.centers))]


def compute_squared_distances(case: Case) -> Array:
    return km.euclidean(case.X, case.centers) ** 2


def create_cost_mistake(
    name: str, explanation: str | Callable[[Case], str], *formulas: Callable[[Case], Any]
) -> Mistake:
    """Create the mistake `name` of computing any of `formulas`, shown beside the correct sum."""

    def apply_formula(formula: Callable[[Case], Any], *arguments: Array) -> Any:
        X, labels, centers = arguments
        return formula(Case(X=X, labels=labels, centers=centers))

    def explain_mistake(case: Case) -> str:
        text = explanation if isinstance(explanation, str) else explanation(case)
        return f"{text} Here the cost is {format_sum(compute_point_costs(case))}."

    return Mistake(
        name,
        explain_mistake,
        tuple(partial(apply_formula, formula) for formula in formulas),
        applies_to=lambda case: not has_empty_cluster(case),
    )


def explain_unsquared_distances(case: Case) -> str:
    distances = format_numbers(np.sqrt(compute_point_costs(case)))
    return (
        f"Your code sums plain distances, here {distances}. Each must be squared first, so that a "
        "far point costs much more than a near one."
    )


def explain_unsquared_differences(case: Case) -> str:
    residual = compute_residuals(case)[compute_point_costs(case).argmax()]
    return (
        "Your code sums the differences between points and centres, such as "
        f"{format_point(residual)}, without squaring them."
    )


def explain_squared_total(case: Case) -> str:
    return (
        f"Your code sums the distances, {format_sum(np.sqrt(compute_point_costs(case)))}, and "
        "squares the total. Each must be squared before it is added."
    )


def explain_summed_before_squaring(case: Case) -> str:
    residuals = compute_residuals(case)
    residual = residuals[np.abs(residuals.sum(axis=1) ** 2 - compute_point_costs(case)).argmax()]
    return (
        f"Your code sums differences before it squares them, such as {format_sum(residual)}. Each "
        f"must be squared first: {format_sum(residual**2)}."
    )


def explain_nearest_center(case: Case) -> str:
    row = (compute_point_costs(case) - compute_squared_distances(case).min(axis=1)).argmax()
    return (
        f"Your code measures to each point's nearest centre. The point {format_point(case.X[row])} "
        f"has the label {case.labels[row]}, and must be measured to that centre, nearest or not."
    )


MISTAKES = (
    create_cost_mistake(
        "not-squared",
        explain_unsquared_distances,
        lambda case: np.sqrt(compute_point_costs(case)).sum(),
    ),
    create_cost_mistake(
        "not-squared",
        explain_unsquared_differences,
        lambda case: np.abs(compute_residuals(case)).sum(),
        lambda case: compute_residuals(case).sum(),
    ),
    create_cost_mistake(
        "not-squared",
        "Your code takes a square root for each cluster, as np.linalg.norm does. The cost is left "
        "as a sum of squares.",
        lambda case: sum(np.sqrt(costs.sum()) for costs in group_point_costs(case)),
    ),
    create_cost_mistake(
        "mean-not-sum",
        "Your code takes a mean, but the cost is a sum, and is not divided by anything.",
        lambda case: compute_point_costs(case).mean(),
        lambda case: compute_point_costs(case).sum() / case.X.size,
        lambda case: compute_point_costs(case).sum() / case.X.shape[1],
        lambda case: compute_point_costs(case).sum() / len(case.centers),
    ),
    create_cost_mistake(
        "sum-of-cluster-means",
        "Your code averages within each cluster, and sums the averages. But every point counts in "
        "full, in every feature: nothing is divided.",
        lambda case: sum(map(np.mean, group_point_costs(case))),
        lambda case: sum(map(np.mean, group_point_costs(case))) / case.X.shape[1],
    ),
    create_cost_mistake(
        "root-of-total",
        "Your code takes a square root of the total, but the cost is left as a sum of squares.",
        lambda case: np.sqrt(compute_point_costs(case).sum()),
    ),
    create_cost_mistake(
        "square-of-total",
        explain_squared_total,
        lambda case: np.sqrt(compute_point_costs(case)).sum() ** 2,
    ),
    create_cost_mistake(
        "summed-before-squaring",
        explain_summed_before_squaring,
        lambda case: (compute_residuals(case).sum(axis=1) ** 2).sum(),
    ),
    create_cost_mistake(
        "nearest-center",
        explain_nearest_center,
        lambda case: compute_squared_distances(case).min(axis=1).sum(),
    ),
    create_cost_mistake(
        "every-center",
        "Your code measures every point to every centre. Each counts once, to its own centre.",
        lambda case: compute_squared_distances(case).sum(),
    ),
    create_cost_mistake(
        "ignores-centers",
        "Your code measures to each cluster's mean. Use the given centres, wherever they are.",
        lambda case: wcss(case.X, case.labels, km.update(case.X, case.labels, case.centers)),
    ),
    *add_causes(
        create_cost_mistake(
            "one-term-only",
            "Your answer is only the first term of the sum.",
            lambda case: compute_point_costs(case)[0],
            lambda case: group_point_costs(case)[0].sum(),
        ),
        RETURN_IN_LOOP_CAUSE,
    ),
    *add_causes(
        create_cost_mistake(
            "one-term-only",
            "Your answer is only the last term of the sum.",
            lambda case: compute_point_costs(case)[-1],
            lambda case: group_point_costs(case)[-1].sum(),
        ),
        Cause(
            source_patterns.has_overwritten_accumulator,
            "An assignment with = inside your loop replaces the total so far.",
        ),
    ),
    create_cost_mistake(
        "not-added-up",
        "Your code returns the terms of the sum, but the cost is one number: their total.",
        compute_point_costs,
        lambda case: [costs.sum() for costs in group_point_costs(case)],
    ),
)

EXERCISE = Exercise(
    reference_solution=wcss,
    chapter=CHAPTERS[4],
    picture="number",
    hints=HINTS,
    argument_schemas=LABELED_POINT_SCHEMAS,
    result_schema=FloatArray("", power=2),
    cases=generate_cases,
    edge_cases=LABELED_POINT_EDGE_CASES,
    simplify_case=drop_each_cluster,
    mistakes=MISTAKES,
)
