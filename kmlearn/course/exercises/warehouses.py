"""Exercise: weighted k-means, for towns of unequal demand."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.algorithms.distances import euclidean, manhattan
from kmlearn.core.formatting import format_number, format_points, format_sum
from kmlearn.course.cases import random_data, slow_convergence
from kmlearn.course.cases.edge_cases import SINGLE_CLUSTER
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.checks.lloyd_variants import (
    CENTERS_SCHEMA,
    CLUSTERING_SCHEMA,
    KMEANS_VARIANT,
    Clustering,
    LloydVariant,
    select_convergent_case,
)
from kmlearn.course.mistakes.lloyd_variants import (
    create_loop_mistakes,
    create_variant_mistake,
    find_differing_center,
)
from kmlearn.grading.exercise import Case, Exercise, Mistake
from kmlearn.grading.schemas import FloatArray


def warehouses(X: Array, demand: Array, centers: Array) -> Clustering:
    """Return the final (labels, centers) of Lloyd's algorithm, weighted by demand.

    Each town goes to the warehouse that is nearest by Euclidean distance (on a
    tie, either will do). Each warehouse then moves to the weighted mean of its
    towns: the sum of demand * position, divided by the sum of their demand.
    Repeat until no label changes, which can take up to 100 iterations. No
    warehouse is ever left without a town.

    Write the weighting yourself: km.lloyd with `weights=` would do the whole job.

    Args:
        X: (n, d) array of the towns' positions.
        demand: (n,) array of each town's demand: positive, not always an integer.
        centers: (k, d) array of the warehouses' initial positions.

    Returns:
        labels: (n,) array of the index of each town's warehouse.
        centers: (k, d) array of the warehouses' final positions, in the same order.

    Example:
        The first warehouse ends at (3 * 0 + 1 * 2) / (3 + 1) = 0.5.

        >>> X, demand = np.array([[0], [2], [9]]), np.array([3, 1, 1])
        >>> labels, centers = warehouses(X, demand, np.array([[2], [9]]))
        >>> labels.tolist(), centers.tolist()
        ([0, 0, 1], [[0.5], [9.0]])
    """
    result = km.lloyd(X, centers, weights=demand)
    return result.labels, result.centers


HINTS = (
    "A town with a demand of 3 counts as three towns at one position. That changes where a "
    "warehouse moves to, but not which warehouse is nearest.",
    "km.assign still does the assignment step. For the update, np.average takes `weights` as well "
    "as an axis. It needs the demand of that warehouse's towns only.",
    "In a loop: assign; if the labels equal the previous iteration's, return; otherwise, with "
    "mask = labels == j, move warehouse j to np.average(X[mask], axis=0, weights=demand[mask]).",
)


def create_weighted_variant(compute_divisor: Callable[[Case, Array], float]) -> LloydVariant:
    """Create the variant that divides each weighted sum by `compute_divisor(case, mask)`."""
    return LloydVariant(
        euclidean,
        lambda case, mask: case.demand[mask] @ case.X[mask] / compute_divisor(case, mask),
    )


WEIGHTED_VARIANT = create_weighted_variant(lambda case, mask: case.demand[mask].sum())
COUNT_DIVISOR_VARIANT = create_weighted_variant(lambda case, mask: mask.sum())
TOTAL_DEMAND_DIVISOR_VARIANT = create_weighted_variant(lambda case, mask: case.demand.sum())


def generate_demand(rng: Generator, n: int) -> Array:
    if rng.random() < 0.5:
        return rng.integers(1, 6, n)
    return rng.uniform(0.1, 1, n) ** 2 * rng.choice([0.1, 3, 3, 1000])


def generate_cases(rng: Generator) -> Iterator[Case]:
    for n, d, k in [(3, 3, 1), (5, 1, 2), (7, 2, 2), (12, 4, 3), (22, 2, 4)]:
        for X in random_data.generate_point_sets(rng, [(n, d)]):
            candidates = (
                Case(
                    X=X,
                    demand=generate_demand(rng, n),
                    centers=random_data.sample_extreme_centers(rng, X, k),
                )
                for _ in range(5)
            )
            yield from select_convergent_case(candidates, COUNT_DIVISOR_VARIANT)
    for case in slow_convergence.generate_convergence_cases(rng):
        candidates = (case.replace(demand=rng.uniform(0.8, 1.1, len(case.X))) for _ in range(3))
        yield from select_convergent_case(candidates, COUNT_DIVISOR_VARIANT)
    # The town at 2 is equidistant from both warehouses.
    X = np.array([[0], [2], [4], [5]]) + rng.integers(-9, 9)
    yield Case(X=X, demand=np.ones(4), centers=X[[0, 2]])
    longest_case = slow_convergence.create_longest_case(rng)
    yield longest_case.replace(demand=np.ones(len(longest_case.X)))


def is_valid_case(case: Case) -> bool:
    return case.demand.min() > 0 and WEIGHTED_VARIANT.can_converge(case)


def explain_ignored_demand(case: Case) -> str:
    member_mask, actual, expected = find_differing_center(WEIGHTED_VARIANT, KMEANS_VARIANT, case)
    return (
        "Your answers match unweighted means, in which every town counts the same: for "
        f"{format_points(case.X[member_mask])} that gives {actual}. A town counts in proportion to "
        f"its demand, which takes this warehouse to {expected}."
    )


def create_divisor_mistake(name: str, variant: LloydVariant, divisor_template: str) -> Mistake:
    """Create the mistake `name`. `divisor_template` can quote {town_count} and {total_demand}."""

    def explain_mistake(case: Case) -> str:
        member_mask, actual, expected = find_differing_center(WEIGHTED_VARIANT, variant, case)
        divisor = divisor_template.format(
            town_count=member_mask.sum(), total_demand=format_number(case.demand.sum())
        )
        return (
            f"Your answers match dividing the weighted sum by {divisor}: for "
            f"{format_points(case.X[member_mask])} that gives {actual}. Divide by these towns' own "
            f"demand, {format_sum(case.demand[member_mask])}, to get {expected}."
        )

    return create_variant_mistake(name, variant, explain_mistake)


def weights_last_update_only(actual: Clustering, case: Case) -> bool | None:
    labels, centers = actual
    is_weighted = np.allclose(centers, WEIGHTED_VARIANT.compute_centers(case, labels), rtol=1e-4)
    unweighted_result = labels, KMEANS_VARIANT.compute_centers(case, labels)
    return is_weighted and KMEANS_VARIANT.matches_final_state(unweighted_result, case)


MISTAKES = (
    create_variant_mistake("ignores-demand", KMEANS_VARIANT, explain_ignored_demand),
    create_divisor_mistake(
        "divides-by-count", COUNT_DIVISOR_VARIANT, "the number of towns, {town_count}"
    ),
    create_divisor_mistake(
        "divides-by-all-demand",
        TOTAL_DEMAND_DIVISOR_VARIANT,
        "the demand of all the towns there are, {total_demand}",
    ),
    create_variant_mistake(
        "manhattan-assignment",
        LloydVariant(manhattan, WEIGHTED_VARIANT.compute_center),
        "Your answers match assigning the towns by Manhattan distance. Each goes to the warehouse "
        "that is nearest by Euclidean distance.",
    ),
    Mistake(
        "demand-only-at-the-end",
        "Your labels match plain k-means, with the demand used only after it has converged. Moving "
        "a warehouse can change which towns are nearest to it, so every update must be weighted.",
        matches_result=weights_last_update_only,
    ),
    *create_loop_mistakes(WEIGHTED_VARIANT),
)

EXERCISE = Exercise(
    reference_solution=warehouses,
    chapter=CHAPTERS[13],
    picture="clustering",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d"), "demand": FloatArray("n"), "centers": CENTERS_SCHEMA},
    result_schema=CLUSTERING_SCHEMA,
    cases=generate_cases,
    edge_cases={"a tie between centres": WEIGHTED_VARIANT.has_tie, **SINGLE_CLUSTER},
    is_valid_case=is_valid_case,
    check_result=WEIGHTED_VARIANT.check_result,
    mistakes=MISTAKES,
    forbidden_arguments=("weights",),
)
