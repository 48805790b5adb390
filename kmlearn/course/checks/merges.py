"""Check a sequence of merges against a linkage, allowing any order among tied pairs."""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.core.formatting import format_distinct, format_vector
from kmlearn.grading.exercise import Case, IncorrectResultError
from kmlearn.grading.schemas import FloatArray

type MergeTuple = tuple[Any, Any, float]
type Cluster = tuple[int, ...]
type PairDistances = dict[tuple[Cluster, Cluster], float]
# The distance between two clusters, each given as a weight for every row of X. The weight is 0
# outside the cluster and is halved by each merge, as in an average that ignores cluster sizes.
type Linkage = Callable[[Array, Array], float]

HEIGHT_SCHEMA = FloatArray("")


def are_same_merges(actual: list[MergeTuple], expected: list[MergeTuple], case: Case) -> bool:
    """Return whether `actual` has the pairs of `expected`, in order and at equal heights."""
    actual_pairs, expected_pairs = (
        [_sort_pair(a, b) for a, b, _ in merges] for merges in (actual, expected)
    )
    return actual_pairs == expected_pairs and HEIGHT_SCHEMA.is_close(
        [height for *_, height in actual], [height for *_, height in expected], case
    )


def check_merges(merges: list[MergeTuple], case: Case, linkage: Linkage) -> None:
    """Raise IncorrectResultError at the first of `merges` that is no closest pair by `linkage`."""
    weights: dict[Cluster, Array] = {(row,): unit for row, unit in enumerate(np.eye(len(case.X)))}
    distances = {(a, b): linkage(weights[a], weights[b]) for a, b in combinations(weights, 2)}
    for step, (left, right, height) in enumerate(merges):
        a, b = _sort_pair(left, right)
        _check_merge(step, (a, b, height), distances, case)
        merged, merged_weights = tuple(sorted(a + b)), (weights.pop(a) + weights.pop(b)) / 2
        distances = {pair: value for pair, value in distances.items() if not {a, b} & {*pair}}
        for other, other_weights in weights.items():
            distances[_sort_pair(merged, other)] = linkage(merged_weights, other_weights)
        weights[merged] = merged_weights
    if distances:
        message = f"{len(weights)} clusters are left."
        raise IncorrectResultError(message, len(merges), _find_closest_merge(distances))


def count_valid_merges(merges: list[MergeTuple], case: Case, linkage: Linkage) -> int:
    """Count the leading `merges` that follow `linkage`."""
    try:
        check_merges(merges, case, linkage)
    except IncorrectResultError as error:
        return error.step or 0
    return len(merges)


def _sort_pair(left: Iterable[int], right: Iterable[int]) -> tuple[Cluster, Cluster]:
    a, b = sorted(tuple(sorted(map(int, rows))) for rows in (left, right))
    return a, b


def _find_closest_merge(distances: PairDistances) -> MergeTuple:
    a, b = min(distances, key=distances.__getitem__)
    return list(a), list(b), distances[a, b]


def _check_merge(step: int, merge: MergeTuple, distances: PairDistances, case: Case) -> None:
    a, b, height = merge
    if not distances:
        raise IncorrectResultError("All the points were in one cluster already.", step)
    closest_merge = _find_closest_merge(distances)
    if (a, b) not in distances:
        clusters = ", ".join(map(format_vector, sorted(set().union(*distances))))
        message = f"a and b should be two of the clusters so far: {clusters}."
        raise IncorrectResultError(message, step, closest_merge)
    distance, min_distance = distances[a, b], closest_merge[2]
    if not HEIGHT_SCHEMA.is_close(distance, min_distance, case):
        actual, expected = format_distinct([distance, min_distance])
        message = f"Your two clusters are {actual} apart, but the closest are {expected} apart."
        raise IncorrectResultError(message, step, closest_merge)
    if not HEIGHT_SCHEMA.is_close(height, distance, case):
        message = "The pair is right, but not its height."
        raise IncorrectResultError(message, step, (list(a), list(b), distance))
