"""Check the iterations that a generator of Lloyd's algorithm yields, one at a time."""

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.algorithms.lloyd import assign, update
from kmlearn.core.formatting import format_point
from kmlearn.course.checks.lloyd_variants import CENTERS_SCHEMA, CLUSTERING_SCHEMA, Clustering
from kmlearn.course.checks.ties import find_misassigned_rows
from kmlearn.grading.exercise import Case, IncorrectResultError


def run_iteration(X: Array, centers: Array) -> Clustering:
    """Return the labels and the updated centres after one iteration on `X` from `centers`."""
    labels = assign(X, centers)
    return labels, update(X, labels, centers)


def check_iterations(actual: list[Clustering], expected: list[Clustering], case: Case) -> None:
    """Raise IncorrectResultError unless `actual` is a whole run, however it breaks ties."""
    if not actual:
        raise IncorrectResultError(
            "Your generator yields nothing, but there is always a first iteration.", 0
        )
    if _equals_reference_run(actual, expected, case):
        return
    _check_each_iteration(actual, case)
    if (step := find_redundant_iteration(actual)) is not None:
        raise IncorrectResultError("The labels had already stopped changing.", step, ...)
    labels, centers = actual[-1]
    if (rows := find_misassigned_rows(case.X, labels, centers)).size:
        raise IncorrectResultError(
            f"Your loop stops after iteration {len(actual)}, with "
            f"{format_point(case.X[rows[0]])} yet to change cluster.",
            len(actual),
            run_iteration(case.X, centers),
        )


def has_correct_iterations(iterations: list[Clustering], case: Case) -> bool:
    """Return whether each of `iterations` follows from the one before, wherever they stop."""
    try:
        _check_each_iteration(iterations, case)
    except IncorrectResultError:
        return False
    return True


def has_converged(iterations: list[Clustering], case: Case) -> bool:
    return bool(iterations) and not find_misassigned_rows(case.X, *iterations[-1]).size


def find_redundant_iteration(iterations: list[Clustering]) -> int | None:
    """Return the index of the first of `iterations` that follows two with equal labels."""
    labels = [step_labels.tolist() for step_labels, _ in iterations]
    return next((i for i in range(2, len(labels)) if labels[i - 2] == labels[i - 1]), None)


def _equals_reference_run(actual: list[Clustering], expected: list[Clustering], case: Case) -> bool:
    """Compare all iterations at once. `actual` may repeat the final state of `expected`."""
    if len(actual) == len(expected) + 1:
        expected = [*expected, expected[-1]]
    return CLUSTERING_SCHEMA.is_close(_stack_iterations(actual), _stack_iterations(expected), case)


def _stack_iterations(iterations: list[Clustering]) -> tuple[Array, ...]:
    return tuple(map(np.array, zip(*iterations, strict=True)))


def _check_each_iteration(iterations: list[Clustering], case: Case) -> None:
    centers = case.centers
    for step, (labels, actual_centers) in enumerate(
        iterations[: find_redundant_iteration(iterations)]
    ):
        if (rows := find_misassigned_rows(case.X, labels, centers)).size:
            raise IncorrectResultError(
                f"The iteration starts from the centres {', '.join(map(format_point, centers))}, "
                f"so the point {format_point(case.X[rows[0]])} does not belong to centre "
                f"{labels[rows[0]]}.",
                step,
                run_iteration(case.X, centers),
            )
        centers = update(case.X, labels, centers)
        if not CENTERS_SCHEMA.is_close(actual_centers, centers, case):
            raise IncorrectResultError(
                "These centres are not the means of their points.", step, (labels, centers)
            )
