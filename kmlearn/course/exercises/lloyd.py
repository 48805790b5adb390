"""Exercise: Lloyd's algorithm, as a generator."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.course.cases import random_data, slow_convergence
from kmlearn.course.cases.edge_cases import SINGLE_CLUSTER
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.checks.lloyd_iterations import (
    check_iterations,
    find_redundant_iteration,
    has_converged,
    has_correct_iterations,
    run_iteration,
)
from kmlearn.course.checks.lloyd_variants import (
    CENTERS_SCHEMA,
    CLUSTERING_SCHEMA,
    KMEANS_VARIANT,
    Clustering,
)
from kmlearn.course.checks.ties import has_unique_trajectory
from kmlearn.course.mistakes import source_patterns
from kmlearn.course.mistakes.causes import (
    ALIASING_CAUSE,
    ITERATION_LIMIT_CAUSE,
    TOLERANCE_CAUSE,
    TRUNCATION_CAUSES,
    add_causes,
)
from kmlearn.course.mistakes.common import create_finite_sentinel_mistake, is_correct_or_truncated
from kmlearn.grading.exercise import Case, Exercise, Mistake
from kmlearn.grading.schemas import FloatArray, StepSequence


def lloyd(X: Array, centers: Array) -> Iterator[Clustering]:
    """Run Lloyd's algorithm, yielding (labels, centers) after each iteration.

    An iteration assigns each point to a nearest centre, moves each centre to the
    mean of its points, and then yields those labels with the updated centres.
    There is always a first iteration. Continue until the labels stop changing,
    which can take up to 100 iterations; it is fine to yield the last state twice.
    Do not change an array after you have yielded it.

    Args:
        X: (n, d) array: n points, one to a row.
        centers: (k, d) array: the initial centres. No cluster will become empty.

    Yields:
        (labels, centers): an (n,) and a (k, d) array.

    Example:
        Once the centres have moved to 0 and 6, the point 2 changes cluster.

        >>> X = np.array([[0], [2], [10]])
        >>> for labels, centers in lloyd(X, np.array([[0], [3]])):
        ...     print(labels, centers.tolist())
        [0 1 1] [[0.0], [6.0]]
        [0 0 1] [[1.0], [10.0]]
    """
    for step in km.lloyd_steps(X, centers):
        if step.phase == "update":
            yield step.labels, step.centers


HINTS = (
    "You have both steps of an iteration already: km.assign and km.update. Put them in a loop, "
    "and keep the labels of the previous iteration.",
    "`yield` produces a value and then carries on, and a bare `return` ends a generator. "
    "np.array_equal(a, b) tells whether two arrays are the same, and is False if b is None.",
    "Set previous = None. Then, in `while True`: assign; if the labels equal previous, return; "
    "update the centres; yield both; and set previous = labels.",
)

MIN_SHIFT = 1e-9  # below which the faulty convergence tests treat a centre as stationary


def generate_cases(rng: Generator) -> Iterator[Case]:
    for X in random_data.generate_point_sets(rng, [(7, 2), (14, 4), (24, 2)]):
        yield Case(X=X, centers=random_data.sample_extreme_centers(rng, X, 2 + len(X) // 12))
    for X in random_data.generate_point_sets(rng, [(3, 3)]):
        yield Case(X=X, centers=X[:1])
        yield Case(X=X, centers=X[::-1])
    for n in (6, 9, 12):
        yield from slow_convergence.generate_monotonic_shift_cases(rng, n)
        yield slow_convergence.create_symmetric_case(rng, n)
    # One point is equidistant from both centres.
    X = np.array([[0], [2], [4], [5], [9]]) + rng.integers(-9, 9)
    yield Case(X=X, centers=X[[0, 2]])
    # Many iterations, with centre shifts below a loose tolerance.
    for n, k, scale in [(24, 4, 0.0015), (28, 5, 0.0015), (32, 5, 0.002)]:
        X = slow_convergence.generate_evenly_spaced_points(rng, n) * scale
        yield Case(X=X, centers=X[:k])
    yield slow_convergence.create_longest_case(rng)


def continues_after_convergence(actual: list[Clustering], case: Case) -> bool | None:
    has_redundant_iteration = find_redundant_iteration(actual) is not None
    return has_correct_iterations(actual, case) and (has_redundant_iteration or None)


def stops_immediately(actual: list[Clustering], case: Case) -> bool:
    return len(actual) <= 2 and has_correct_iterations(actual, case)


def is_correct_prefix(actual: list[Clustering], case: Case) -> bool:
    return has_correct_iterations(actual, case) and find_redundant_iteration(actual) is None


def stops_on_equal_label_sums(actual: list[Clustering], case: Case) -> bool:
    """Return whether `actual` converged, or that its last or next iteration kept the label sum."""
    iterations = [*actual[-2:], run_iteration(case.X, actual[-1][1])]
    has_equal_sums = not np.diff([labels.sum() for labels, _ in iterations]).all()
    return is_correct_prefix(actual, case) and (has_converged(actual, case) or has_equal_sums)


def omits_first_iteration(actual: list[Clustering], case: Case) -> bool:
    return not actual or (has_correct_iterations(actual, case) and has_converged(actual, case))


def iterate_until(
    should_stop: Callable[[Array], Any], include_last: bool, X: Array, centers: Array
) -> list[Clustering]:
    """Return the iterations up to the first whose centre shifts satisfy `should_stop`."""
    iterations = []
    while True:
        labels, new_centers = run_iteration(X, centers)
        iterations.append((labels, new_centers))
        if should_stop(new_centers - centers):
            return iterations if include_last else iterations[:-1]
        centers = new_centers


def create_convergence_mistake(explanation: str, *conditions: Callable[[Array], Any]) -> Mistake:
    """Create the mistake of stopping when the centre shifts satisfy one of `conditions`."""
    implementations = tuple(
        partial(iterate_until, should_stop, include_last)
        for should_stop in conditions
        for include_last in (True, False)
    )
    return Mistake("stops-early", explanation, implementations, applies_to=is_unambiguous)


def is_unambiguous(case: Case) -> bool:
    """Return whether `case` has no tie, and a range that exceeds any answer's tolerance."""
    return np.ptp(case.X) > 1 and has_unique_trajectory(case.X, case.centers)


def has_truncated_centers(actual: list[Clustering], case: Case) -> bool | None:
    labels, centers = actual[0]
    means = km.update(case.X, labels, case.centers)
    if CENTERS_SCHEMA.is_close(centers, means, case):
        return None
    return is_correct_or_truncated(centers, means)


def repeats_first_iteration(actual: list[Clustering], case: Case) -> bool:
    return len(actual) > 1 and all(has_correct_iterations([step], case) for step in actual)


MISTAKES = (
    Mistake(
        "keeps-going",
        "Your generator goes on yielding after it has converged. Stop as soon as an iteration "
        "changes no label.",
        matches_result=continues_after_convergence,
    ),
    create_convergence_mistake(
        "It stops as if it tested the centres' shifts with their signs, so that a shift in one "
        "direction counts as none, or cancels another. Compare the labels instead.",
        lambda shifts: shifts.max() < MIN_SHIFT,
        lambda shifts: shifts.min() > -MIN_SHIFT,
        lambda shifts: shifts.sum() < MIN_SHIFT,
        lambda shifts: shifts.sum() > -MIN_SHIFT,
        lambda shifts: abs(shifts.sum()) < MIN_SHIFT,
    ),
    create_convergence_mistake(
        "It stops as soon as one centre is stationary, even if another is moving. Does your test "
        "cover all of them? Comparing the labels covers every cluster at once.",
        lambda shifts: np.abs(shifts[-1]).max() < MIN_SHIFT,
        lambda shifts: np.abs(shifts[0]).max() < MIN_SHIFT,
        lambda shifts: np.abs(shifts).max(axis=1).min() < MIN_SHIFT,
    ),
    *add_causes(
        Mistake(
            "stops-early",
            "It stops within two iterations on every input.",
            matches_result=stops_immediately,
        ),
        ALIASING_CAUSE,
        ITERATION_LIMIT_CAUSE._replace(
            matches_source=partial(source_patterns.has_low_iteration_limit, required_count=3)
        ),
    ),
    Mistake(
        "stops-early",
        "What does it compare the first iteration with? An iteration can leave the centres where "
        "they are, or make every label 0, and must still be yielded.",
        matches_result=omits_first_iteration,
    ),
    Mistake(
        "stops-early",
        "It stops when points exchange clusters. That changes labels, but not their sum or the "
        "cluster sizes, so compare the labels themselves, one by one.",
        matches_result=stops_on_equal_label_sums,
        min_matching_failures=1,
    ),
    *add_causes(
        Mistake(
            "stops-early",
            "Only an iteration that changes no label may end it.",
            matches_result=is_correct_prefix,
            min_matching_failures=1,
        ),
        ITERATION_LIMIT_CAUSE,
        TOLERANCE_CAUSE,
    ),
    Mistake(
        "centers-not-carried",
        "Every iteration of yours starts from the initial centres again. Each must start from "
        "the centres that the previous one updated.",
        matches_result=repeats_first_iteration,
    ),
    Mistake(
        "yields-before-update",
        "They are still the initial centres: update them first, and yield after that.",
        matches_result=lambda actual, case: CENTERS_SCHEMA.is_close(
            actual[0][1], case.centers, case
        ),
    ),
    *add_causes(
        Mistake(
            "integer-truncation",
            "They are truncated to integers.",
            matches_result=has_truncated_centers,
        ),
        *TRUNCATION_CAUSES,
    ),
    Mistake(
        "yields-last-only",
        "Your generator yields only the final state. The `yield` belongs inside the loop.",
        lambda X, centers: list(lloyd(X, centers))[-1:],
        applies_to=is_unambiguous,
    ),
    Mistake(
        "swapped-pair",
        "Your generator yields (centers, labels). The labels come first.",
        matches_result=lambda actual, case: CLUSTERING_SCHEMA.is_close(
            actual[0][::-1], run_iteration(case.X, case.centers), case
        ),
        use_raw_result=True,
        applies_to=is_unambiguous,
    ),
    create_finite_sentinel_mistake("X", "centers"),
)

EXERCISE = Exercise(
    reference_solution=lloyd,
    chapter=CHAPTERS[4],
    picture="iterations",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d"), "centers": CENTERS_SCHEMA},
    result_schema=StepSequence(CLUSTERING_SCHEMA),
    cases=generate_cases,
    edge_cases={
        "a tie between centres": KMEANS_VARIANT.has_tie,
        **SINGLE_CLUSTER,
        "a centre for every point": lambda case: len(case.centers) == len(case.X),
    },
    is_valid_case=KMEANS_VARIANT.can_converge,
    check_result=check_iterations,
    mistakes=MISTAKES,
)
