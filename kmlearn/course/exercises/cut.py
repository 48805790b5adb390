"""Exercise: k clusters from a linkage matrix."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_count, format_number
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import EXTREME_K
from kmlearn.course.cases.linkage_methods import LINKAGE_METHODS
from kmlearn.course.chapters import CHAPTERS
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import IndexArray


def cut(Z: Array, k: int) -> Array:
    """Return the labels of the k clusters that the first n - k merges leave.

    The n points are the clusters 0 to n - 1. Row i of Z is (a, b, height, size):
    it merges the clusters a and b into a new cluster, whose index is n + i.
    Heights never decrease, but they may be equal, and there must still be exactly
    k clusters.

    Args:
        Z: (n - 1, 4) array of floats, the linkage matrix of n >= 2 points.
        k: the number of clusters, from 1 to n.

    Returns:
        (n,) array of integers, equal for points in the same cluster. Which
        integers you use is up to you.

    Example:
        Row 0 joins the points 0 and 2 as cluster 4, and row 1 adds point 3 to it.

        >>> cut(np.array([[0, 2, 1.0, 2], [3, 4, 2.5, 3], [1, 5, 7.0, 4]]), 2)
        array([0, 1, 0, 0])
    """
    return km.cut(Z, k)


HINTS = (
    "Replay the merges from the first row of the linkage matrix. Each leaves one cluster fewer, "
    "so you can tell beforehand how many to make. The heights are not needed.",
    "n is len(Z) + 1. Keep each point's current cluster index, starting from np.arange(n). A "
    "merge must move every point of both its clusters. To index with a number from Z, use int().",
    "For i in range(n - k): wherever the labels equal Z[i, 0] or Z[i, 1], set them to n + i.",
)


def create_case(X: Array, method: str, k: int) -> Case:
    return Case(Z=km.linkage(X, method), k=k, X=X, method=method)


def generate_cases(rng: Generator) -> Iterator[Case]:
    shapes = [(4, 2), (5, 1), (8, 2), (13, 3), (30, 2)]
    for index, X in enumerate(random_data.generate_point_sets(rng, shapes)):
        yield create_case(X, LINKAGE_METHODS[index % 3], int(rng.integers(1, len(X) // 2 + 2)))
    for k in range(1, 8):
        # Evenly spaced points and duplicates give equal heights on both sides of the cut.
        yield create_case(rng.permutation([[0], [0], [4], [4], [8], [12], [16]]), "single", k)
    for k in (1, 2):
        yield create_case(random_data.generate_float_points(rng, 2, 9), "single", k)
    # A chain, in which each cluster contains the previous one.
    yield create_case(rng.permutation(np.arange(12)[:, None] ** 2), "single", 2)


def simplify_case(case: Case) -> Iterator[Case]:
    """Yield `case` without one point, and with its heights replaced by their ranks."""
    n = len(case.X)
    for row in range(n) if n > 3 else ():
        yield create_case(np.delete(case.X, row, axis=0), case.method, min(case.k, n - 1))
    if (case.Z[:, 2] % 1).any():
        ranks = np.unique(case.Z[:, 2], return_inverse=True)[1] + 1
        yield case.replace(Z=np.column_stack([case.Z[:, :2], ranks, case.Z[:, 3]]))


def get_merge_count(case: Case) -> int:
    """Return n − k, the number of merges that `case` needs."""
    return len(case.Z) + 1 - case.k


def is_interior_cut(case: Case) -> bool:
    return 0 < get_merge_count(case) < len(case.Z)


def has_tie_at_cut(case: Case) -> bool:
    merge_count = get_merge_count(case)
    return is_interior_cut(case) and case.Z[merge_count - 1, 2] == case.Z[merge_count, 2]


def get_applied_merge_mask(labels: Array, Z: Array) -> Array:
    """Return, for each row of `Z`, whether all the points that it merges have equal `labels`."""
    label_sets = [{label} for label in labels.tolist()]
    for a, b in Z[:, :2].astype(int).tolist():
        label_sets.append(label_sets[a] | label_sets[b])
    return np.array([len(label_set) == 1 for label_set in label_sets[len(labels) :]])


def is_valid_cut(labels: Any, Z: Array, k: int) -> bool:
    """Return whether `labels` result from the n − k lowest merges of `Z`, ties in any order."""
    if np.shape(labels) != (len(Z) + 1,) or len(np.unique(labels)) != k:
        return False
    heights = Z[get_applied_merge_mask(np.array(labels), Z), 2]
    return np.array_equal(heights, Z[: len(Z) + 1 - k, 2])


def check_result(actual: Array, expected: Array, case: Case) -> None:
    if is_valid_cut(actual, case.Z, case.k):
        return
    if (cluster_count := len(np.unique(actual))) != case.k:
        raise IncorrectResultError(
            f"Your labels make {format_count(cluster_count, 'cluster')}, not {case.k}."
        )
    raise IncorrectResultError(
        "The numbering is free, but your labels group the wrong points together."
    )


def matches_merge_count(
    count_merges: Callable[[Case], int], labels: Any, case: Case
) -> bool | None:
    """Return whether `labels` make `count_merges(case)` merges, or None if that is impossible."""
    k = len(case.Z) + 1 - count_merges(case)
    return is_valid_cut(labels, case.Z, k) if 1 <= k <= len(case.Z) + 1 else None


def create_merge_count_mistake(
    name: str, description: str, count_merges: Callable[[Case], int]
) -> Mistake:
    def explain_mistake(case: Case) -> str:
        n = len(case.Z) + 1
        return (
            f"You make {description}. There are {n} points, one more than the rows of Z. Each "
            "merge leaves one cluster fewer, so the number of merges to make is "
            f"{n} − {case.k} = {get_merge_count(case)}."
        )

    matches_result = partial(matches_merge_count, count_merges)
    return Mistake(name, explain_mistake, matches_result=matches_result, use_raw_result=True)


def create_height_mistake(select_merges: Callable[[Array, int], Array]) -> Mistake:
    """Create the mistake of applying the merges in the mask `select_merges(heights, n - k)`."""

    def explain_mistake(case: Case) -> str:
        return (
            "Your answers match cutting at a height. Here the last merge to make and the first to "
            f"leave out are both at {format_number(case.Z[get_merge_count(case), 2])}, so no "
            "height can separate them. Count the merges instead."
        )

    def count_merges(case: Case) -> int:
        return select_merges(case.Z[:, 2], get_merge_count(case)).sum()

    return Mistake(
        "cuts-by-height",
        explain_mistake,
        matches_result=partial(matches_merge_count, count_merges),
        applies_to=is_interior_cut,
    )


def get_largest_merged_index(case: Case) -> int:
    return int(case.Z[: get_merge_count(case), :2].max(initial=0))


def relabels_direct_children_only(labels: Array, case: Case) -> bool:
    """Return whether `labels` only split correct clusters, and only at merges of earlier merges."""
    if get_largest_merged_index(case) < len(labels):
        return is_valid_cut(labels, case.Z, case.k)
    return len(set(zip(labels, cut(case.Z, case.k), strict=True))) == len(set(labels))


def lists_cluster_members(clusters: Any, case: Case) -> bool:
    labels = {row: label for label, rows in enumerate(clusters) for row in rows}
    return is_valid_cut([labels[row] for row in range(len(case.Z) + 1)], case.Z, case.k)


MISTAKES = (
    Mistake(
        "returns-groups",
        "Your clusters are right, but you return a list of the points in each. The result has one "
        "label for each point: that of the cluster that it is in.",
        matches_result=lists_cluster_members,
        use_raw_result=True,
    ),
    create_merge_count_mistake(
        "one-merge-too-many", "one merge too many", lambda case: get_merge_count(case) + 1
    ),
    create_merge_count_mistake(
        "one-merge-too-few", "one merge too few", lambda case: get_merge_count(case) - 1
    ),
    create_merge_count_mistake(
        "makes-k-merges", "k merges, but k is the number of clusters to leave", lambda case: case.k
    ),
    create_height_mistake(lambda heights, merge_count: heights <= heights[merge_count - 1]),
    create_height_mistake(lambda heights, merge_count: heights < heights[merge_count]),
    Mistake(
        "cuts-by-height",
        lambda case: (
            f"Your answers match cutting at a height of {case.k}. k is the number of clusters to "
            "leave, whatever the heights are."
        ),
        matches_result=partial(matches_merge_count, lambda case: (case.Z[:, 2] <= case.k).sum()),
        applies_to=lambda case: case.k not in case.Z[:, 2],
    ),
    Mistake(
        "direct-children-only",
        lambda case: (
            "Your code joins two single points, but when a merge names an earlier cluster, such "
            f"as {get_largest_merged_index(case)}, some points are left behind. Every point "
            "inside that cluster must move too, however many merges down it is."
        ),
        matches_result=relabels_direct_children_only,
    ),
)

EXERCISE = Exercise(
    reference_solution=cut,
    chapter=CHAPTERS[10],
    picture="labels",
    hints=HINTS,
    result_schema=IndexArray("n"),
    cases=generate_cases,
    example_context={"X": np.array([[0], [10.5], [1], [3.5]]), "method": "single"},
    edge_cases={"tied heights at the cut": has_tie_at_cut, **EXTREME_K},
    simplify_case=simplify_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
