"""Check the final result of Lloyd's algorithm with another metric or another kind of centre."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.algorithms.distances import euclidean
from kmlearn.algorithms.lloyd import centroid
from kmlearn.core.formatting import format_point
from kmlearn.course.checks.ties import (
    Metric,
    find_misassigned_rows,
    get_nearest_center_mask,
    has_tied_centers,
)
from kmlearn.grading.exercise import Case, IncorrectResultError, cache_by_case
from kmlearn.grading.schemas import FloatArray, IndexArray, TupleSchema

type Clustering = tuple[Array, Array]

CENTERS_SCHEMA = FloatArray("k d")
CLUSTERING_SCHEMA = TupleSchema(labels=IndexArray("n", target_axis="k"), centers=CENTERS_SCHEMA)

MAX_STATE_COUNT = 100
MAX_TIED_POINT_COUNT = 3


class IterationState(NamedTuple):
    labels: Array
    centers: Array
    is_converged: bool


@dataclass(frozen=True)
class LloydVariant:
    """Assigns points by `metric`, and moves each centre to `compute_center(case, member_mask)`."""

    metric: Metric
    compute_center: Callable[[Case, Array], Array]

    def compute_centers(self, case: Case, labels: Array) -> Array:
        return np.array([self.compute_center(case, labels == j) for j in range(len(case.centers))])

    @cache_by_case
    def enumerate_states(self, case: Case) -> list[IterationState]:
        """Return every state that is reachable from `case.centers` by some way of breaking ties.

        The list is empty if a cluster can become empty, or if there are too many states or ties.
        """
        states: list[IterationState] = []
        pending_centers, visited_labels = [case.centers], set()
        while pending_centers:
            centers = pending_centers.pop()
            mask = get_nearest_center_mask(case.X, centers, self.metric)
            if mask.sum() - len(mask) > MAX_TIED_POINT_COUNT or len(states) > MAX_STATE_COUNT:
                return []
            for labels in _enumerate_labelings(mask):
                if not np.bincount(labels, minlength=len(centers)).all():
                    return []
                new_centers = self.compute_centers(case, labels)
                states.append(IterationState(labels, new_centers, (new_centers == centers).all()))
                if labels.tobytes() not in visited_labels:
                    visited_labels.add(labels.tobytes())
                    pending_centers.append(new_centers)
        return states

    def enumerate_final_states(self, case: Case) -> list[IterationState]:
        return [state for state in self.enumerate_states(case) if state.is_converged]

    def can_converge(self, case: Case) -> bool:
        """Return whether `case` converges with no empty cluster, however ties are broken."""
        return bool(self.enumerate_final_states(case))

    def has_tie(self, case: Case) -> bool:
        """Return whether any iteration on `case` has a point with two nearest centres."""
        all_centers = [case.centers, *(state.centers for state in self.enumerate_states(case))]
        return any(has_tied_centers(case.X, centers, self.metric) for centers in all_centers)

    def matches_final_state(self, result: Any, case: Case) -> bool | None:
        """Return whether the unparsed `result` is a final state. Return None if there are none."""
        states = self.enumerate_final_states(case)
        return any(_is_same_clustering(result, state, case) for state in states) if states else None

    def matches_intermediate_state(self, result: Clustering, case: Case) -> bool:
        """Return whether `result` is the state after some iteration, reassigned or not."""
        labels, centers = result
        is_reassigned = not find_misassigned_rows(case.X, labels, centers, self.metric).size
        return any(
            are_centers_close(centers, state.centers, case)
            and (is_reassigned or np.array_equal(labels, state.labels))
            for state in self.enumerate_states(case)
        )

    def check_result(self, actual: Clustering, expected: Clustering, case: Case) -> None:
        if _is_same_clustering(actual, expected, case) or self.matches_final_state(actual, case):
            return
        labels, centers = actual
        if (rows := find_misassigned_rows(case.X, labels, centers, self.metric)).size:
            raise IncorrectResultError(
                f"You label {format_point(case.X[rows[0]])} with centre {labels[rows[0]]}, which "
                "is not the nearest of your final centres."
            )
        for label in np.unique(labels):
            expected_center = self.compute_center(case, labels == label)
            if not are_centers_close(centers[label], expected_center, case):
                raise IncorrectResultError(
                    f"For your labels, centre {label} would be at {format_point(expected_center)}."
                )
        raise IncorrectResultError(
            "Another iteration would not change your result, but these initial centres should "
            "lead to a different one, so an earlier iteration went wrong."
        )


KMEANS_VARIANT = LloydVariant(euclidean, lambda case, mask: centroid(case.X[mask]))


def are_centers_close(actual: Any, expected: Array, case: Case) -> bool:
    """Compare centres at the scale of `case.X` alone, since weights can have any magnitude."""
    return CENTERS_SCHEMA.is_close(actual, expected, Case(X=case.X))


def select_convergent_case(cases: Iterable[Case], *variants: LloydVariant) -> Iterator[Case]:
    """Yield the first of `cases` on which the faulty `variants` converge instead of timing out."""
    convergent_cases = (
        case for case in cases if all(variant.can_converge(case) for variant in variants)
    )
    return islice(convergent_cases, 1)


def _enumerate_labelings(nearest_center_mask: Array) -> Iterator[Array]:
    tied_rows = np.flatnonzero(nearest_center_mask.sum(axis=1) > 1)
    for tied_labels in product(*(np.flatnonzero(nearest_center_mask[row]) for row in tied_rows)):
        labels = nearest_center_mask.argmax(axis=1)
        labels[tied_rows] = tied_labels
        yield labels


def _is_same_clustering(actual: Any, expected: Clustering | IterationState, case: Case) -> bool:
    labels, centers = actual
    return np.array_equal(labels, expected[0]) and are_centers_close(centers, expected[1], case)
