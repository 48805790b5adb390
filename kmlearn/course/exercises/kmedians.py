"""Exercise: Lloyd's algorithm with Manhattan distance and medians."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.algorithms.distances import euclidean, manhattan
from kmlearn.core.formatting import format_distinct, format_point, format_points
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


def kmedians(X: Array, centers: Array) -> Clustering:
    """Return the final (labels, centers) of k-medians, from the given initial centres.

    This is Lloyd's algorithm with two changes. Each point goes to the centre that
    is nearest by Manhattan distance (on a tie, either will do). Each centre then
    moves to the median of its points, feature by feature, as np.median gives it.
    Repeat until no label changes, which can take up to 100 iterations. No cluster
    ever becomes empty.

    Args:
        X: (n, d) array of points.
        centers: (k, d) array of initial centres.

    Returns:
        labels: (n,) array of the index of each point's centre.
        centers: (k, d) array of the final centres, in their initial order.

    Example:
        The median of 0 and 1 is 0.5. That of 8, 9 and 13 is 9.

        >>> X = np.array([[0], [1], [8], [9], [13]])
        >>> labels, centers = kmedians(X, np.array([[0], [8]]))
        >>> labels.tolist(), centers.tolist()
        ([0, 0, 1, 1, 1], [[0.5], [9.0]])
    """
    result = km.kmedians(X, centers)
    return result.labels, result.centers


HINTS = (
    "Start from your loop for Lloyd's algorithm. Both of its steps change, but the convergence "
    "test does not, and this time only the final state is returned.",
    "km.assign and km.update are for k-means, so they will not do. km.manhattan(X, centers) gives "
    "the distance matrix, and np.median takes an axis, as np.mean does.",
    "In a loop: the labels are the argmin of km.manhattan along axis 1; if they equal the previous "
    "iteration's, return; otherwise build new centres from np.median(X[labels == j], axis=0).",
)


def compute_median(case: Case, member_mask: Array) -> Array:
    """Compute `np.median` of the rows in `member_mask`, without its overhead on small arrays."""
    values = np.sort(case.X[member_mask], axis=0)
    return (values[(len(values) - 1) // 2] + values[len(values) // 2]) / 2


KMEDIANS_VARIANT = LloydVariant(manhattan, compute_median)
MEAN_VARIANT = LloydVariant(manhattan, KMEANS_VARIANT.compute_center)
EUCLIDEAN_VARIANT = LloydVariant(euclidean, compute_median)


def generate_cases(rng: Generator) -> Iterator[Case]:
    for n, d, k in [(4, 3, 1), (7, 2, 2), (9, 4, 3), (22, 2, 4)]:
        for X in random_data.generate_point_sets(rng, [(n, d)]):
            candidates = (
                Case(X=X, centers=random_data.sample_extreme_centers(rng, X, k)) for _ in range(5)
            )
            yield from select_convergent_case(candidates, MEAN_VARIANT, EUCLIDEAN_VARIANT)
    for _ in range(3):
        X = random_data.generate_integer_points(rng, 12, 2, limit=9)
        yield Case(X=X, centers=random_data.generate_float_points(rng, 2, 2, scale=3))
    yield from slow_convergence.generate_convergence_cases(rng)
    yield slow_convergence.create_longest_case(rng, slow_convergence.SLOW_KMEDIANS_PROBLEM)


def create_center_mistake(
    name: str, variant: LloydVariant, description: str, correction: str
) -> Mistake:
    """Create the mistake `name`. The correct centre is quoted at the end of `correction`."""

    def explain_mistake(case: Case) -> str:
        member_mask, actual, expected = find_differing_center(KMEDIANS_VARIANT, variant, case)
        return (
            f"Your answers match {description}: for {format_points(case.X[member_mask])} that "
            f"gives {actual}. {correction} {expected}."
        )

    return create_variant_mistake(name, variant, explain_mistake)


def create_middle_value_mistake(method: Literal["higher", "lower"]) -> Mistake:
    return create_center_mistake(
        "one-middle-value",
        LloydVariant(
            manhattan, lambda case, mask: np.quantile(case.X[mask], 0.5, axis=0, method=method)
        ),
        f"taking the {method} of the two middle values",
        "The median of an even number of values is halfway between them:",
    )


def explain_euclidean_assignment(case: Case) -> str:
    summary = "Your answers match Euclidean distance, but k-medians assigns by Manhattan distance."
    states = EUCLIDEAN_VARIANT.enumerate_states(case)
    for centers in [case.centers, *(state.centers for state in states)]:
        for x, distances, label in zip(
            case.X, km.manhattan(case.X, centers), km.assign(case.X, centers), strict=True
        ):
            if distances[label] > distances.min():
                expected, actual = format_distinct([distances.min(), distances[label]])
                return (
                    f"{summary} By that, {format_point(x)} is {expected} from the centre at "
                    f"{format_point(centers[distances.argmin()])}, and {actual} from that at "
                    f"{format_point(centers[label])}."
                )
    return summary


MISTAKES = (
    create_variant_mistake("euclidean-assignment", EUCLIDEAN_VARIANT, explain_euclidean_assignment),
    create_center_mistake(
        "mean-update",
        MEAN_VARIANT,
        "moving each centre to the mean",
        "k-medians moves it to the median of each feature,",
    ),
    create_center_mistake(
        "plain-kmeans",
        KMEANS_VARIANT,
        "plain k-means, with Euclidean distance and means",
        "Both steps must change: to Manhattan distance, and to the median, here",
    ),
    create_center_mistake(
        "no-axis",
        LloydVariant(
            manhattan, lambda case, mask: np.full(case.X.shape[1], np.median(case.X[mask]))
        ),
        "one median of all the features together",
        "Each feature has a median of its own:",
    ),
    create_middle_value_mistake("higher"),
    create_middle_value_mistake("lower"),
    *create_loop_mistakes(KMEDIANS_VARIANT),
)

EXERCISE = Exercise(
    reference_solution=kmedians,
    chapter=CHAPTERS[9],
    picture="clustering",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d"), "centers": CENTERS_SCHEMA},
    result_schema=CLUSTERING_SCHEMA,
    cases=generate_cases,
    edge_cases={"a tie between centres": KMEDIANS_VARIANT.has_tie, **SINGLE_CLUSTER},
    is_valid_case=KMEDIANS_VARIANT.can_converge,
    check_result=KMEDIANS_VARIANT.check_result,
    mistakes=MISTAKES,
)
