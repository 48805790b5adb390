"""Exercise: agglomerative clustering, as a generator of merges."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import DUPLICATE_POINTS
from kmlearn.course.cases.linkage_methods import (
    LINKAGE_METHODS,
    LINKAGE_REDUCTIONS,
    SWAPPED_METHODS,
)
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.checks.merges import (
    HEIGHT_SCHEMA,
    Linkage,
    MergeTuple,
    are_same_merges,
    check_merges,
    count_valid_merges,
)
from kmlearn.course.mistakes.common import create_finite_sentinel_mistake
from kmlearn.grading.exercise import Case, Exercise, Mistake
from kmlearn.grading.schemas import FloatArray, IndexSet, StepSequence, TupleSchema


def agglomerate(X: Array, method: str) -> Iterator[MergeTuple]:
    """Yield the n - 1 merges that join all the points into one cluster.

    Every point starts as a cluster of its own. Each step merges the two clusters
    that are closest, as in the exercise cluster_distance. On a tie, any of the
    closest pairs will do.

    Args:
        X: (n, d) array of at least two points. Some may be duplicates.
        method: "single", "complete" or "average".

    Yields:
        (a, b, height) for each merge. a and b are the two clusters just before
        it, in either order, each as a list, tuple or set of row indices of X.
        height is the distance between them. Do not change a list or set after
        you have yielded it.

    Example:
        Rows 0 and 1 are 1 apart. They are 5 and 4 from row 2, which averages 4.5.

        >>> list(agglomerate(np.array([[0], [1], [5]]), "average"))
        [([0], [1], 1.0), ([2], [0, 1], 4.5)]
    """
    clusters = [[row] for row in range(len(X))]
    for merge in km.linkage_steps(X, method):
        yield clusters[merge.left], clusters[merge.right], merge.height
        clusters.append(clusters[merge.left] + clusters[merge.right])


HINTS = (
    "Keep a list of the clusters, each a list of row indices. Every step takes two out and puts "
    "one in. It is fine to recompute the distance of every pair each time.",
    "km.cluster_distance(X[a], X[b], method) measures between the clusters a and b, and "
    "itertools.combinations(clusters, 2) gives every pair of different clusters once.",
    "While there is more than one cluster: find the pair a, b with the smallest distance; yield "
    "a, b and that distance; remove both from the list; append the new list a + b.",
)

MERGE_SCHEMA = TupleSchema(
    a=IndexSet(target_axis="n"), b=IndexSet(target_axis="n"), height=HEIGHT_SCHEMA
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    shapes = [(2, 3), (4, 1), (5, 5), (6, 2), (7, 3)]
    for index, X in enumerate(random_data.generate_point_sets(rng, shapes)):
        yield Case(X=X, method=LINKAGE_METHODS[index % 3])
    for method in LINKAGE_METHODS:
        X = random_data.generate_integer_points(rng, 4, 2)
        yield Case(X=X[[0, 1, 0, 2, 3, 0, 1]], method=method)
        yield Case(X=random_data.generate_float_points(rng, 11, 2), method=method)


def has_tied_distances(case: Case) -> bool:
    distances = km.euclidean(case.X, case.X)[np.triu_indices(len(case.X), 1)]
    return len(np.unique(distances)) < len(distances)


def create_linkage(case: Case, method: str | None = None, power: int = 1) -> Linkage:
    """Create the linkage `method` (by default `case.method`) on distances raised to `power`."""
    D, reduce = km.euclidean(case.X, case.X) ** power, LINKAGE_REDUCTIONS[method or case.method]
    return lambda a, b: reduce(D[a > 0][:, b > 0])


def create_unweighted_linkage(case: Case) -> Linkage:
    """Create the average on `case.X` that weights both halves of a merge equally (WPGMA)."""
    D = km.euclidean(case.X, case.X)
    return lambda a, b: a @ D @ b


def create_centroid_linkage(case: Case) -> Linkage:
    return lambda a, b: math.dist(case.X[a > 0].mean(axis=0), case.X[b > 0].mean(axis=0))


def check_result(actual: list[MergeTuple], expected: list[MergeTuple], case: Case) -> None:
    if not are_same_merges(actual, expected, case):
        check_merges(actual, case, create_linkage(case))


def follows_linkage(
    create_faulty_linkage: Callable[[Case], Linkage], merges: list[MergeTuple], case: Case
) -> bool:
    return count_valid_merges(merges, case, create_faulty_linkage(case)) == len(case.X) - 1


def follows_faulty_average(
    create_average: Callable[[Case], Linkage], merges: list[MergeTuple], case: Case
) -> bool:
    """Return whether `merges` are correct, except for using `create_average` for "average"."""
    is_average = case.method == "average"
    return follows_linkage(create_average if is_average else create_linkage, merges, case)


def is_correct_prefix(merges: list[MergeTuple], case: Case) -> bool | None:
    return count_valid_merges(merges, case, create_linkage(case)) == len(merges) if merges else None


def has_squared_heights(merges: list[MergeTuple], case: Case) -> bool:
    rooted_merges = [(a, b, height**0.5) for a, b, height in merges]
    squared_linkage = create_linkage(case, power=2)
    linkages = [create_linkage(case), lambda a, b: squared_linkage(a, b) ** 0.5]
    return any(
        count_valid_merges(rooted_merges, case, linkage) == len(case.X) - 1 for linkage in linkages
    )


def has_self_merge(merges: Any, case: Case) -> bool | None:
    """Return None if `merges` has no self-merge, since some answers need more points to fail."""
    return any(set(a) == set(b) and min(a) >= 0 for a, b, _ in merges or ()) or None


def has_nested_clusters(merges: list[MergeTuple], case: Case) -> bool:
    return bool(merges) and all(set(a) < set(b) or set(b) < set(a) for a, b, _ in merges)


MISTAKES = (
    # This comes first, since a finite value on the diagonal also causes a self-merge.
    create_finite_sentinel_mistake("X"),
    Mistake(
        "merges-with-itself",
        "Your code merges a cluster with itself. Measured against itself, a cluster is usually "
        "the closest of all, so the search must only cover pairs of different clusters.",
        matches_result=has_self_merge,
        use_raw_result=True,
    ),
    Mistake(
        "yields-after-merging",
        "One of your two clusters already contains the other. Yield them first, and then join "
        "them in a new list.",
        matches_result=has_nested_clusters,
    ),
    Mistake(
        "stops-early",
        lambda case: (
            f"Your merges are right, but they end too soon. Joining {len(case.X)} points into one "
            f"cluster takes {len(case.X) - 1} of them."
        ),
        matches_result=is_correct_prefix,
    ),
    Mistake(
        "squared-heights",
        "Your heights match squared distances. Take the square root of every distance between "
        "two points, before any are compared or averaged.",
        matches_result=has_squared_heights,
    ),
    Mistake(
        "average-ignores-sizes",
        "Your answers match giving a merged cluster the plain mean of its two parts' distances. "
        "Average linkage counts every pair of points once, so a part with two points weighs "
        "twice as much as a part with one.",
        matches_result=partial(follows_faulty_average, create_unweighted_linkage),
    ),
    Mistake(
        "centroid-distance",
        "Your answers match the distance between the clusters' centroids. Average linkage is the "
        "mean of the distances between their points, which is usually more.",
        matches_result=partial(follows_faulty_average, create_centroid_linkage),
    ),
    Mistake(
        "min-max-swapped",
        'You have "single" and "complete" the wrong way round. Single linkage takes the minimum '
        "distance between two clusters' points, and complete linkage the maximum.",
        matches_result=partial(
            follows_linkage, lambda case: create_linkage(case, SWAPPED_METHODS[case.method])
        ),
    ),
    *(
        Mistake(
            "ignores-method",
            f'Your merges match "{method}" linkage, whatever `method` asks for.',
            matches_result=partial(follows_linkage, partial(create_linkage, method=method)),
        )
        for method in LINKAGE_METHODS
    ),
)

EXERCISE = Exercise(
    reference_solution=agglomerate,
    chapter=CHAPTERS[10],
    picture="merges",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d")},
    result_schema=StepSequence(MERGE_SCHEMA, max_steps=lambda case: len(case.X)),
    cases=generate_cases,
    edge_cases={
        **DUPLICATE_POINTS,
        "tied distances": has_tied_distances,
        "only two points": lambda case: len(case.X) == 2,
    },
    is_valid_case=lambda case: len(case.X) > 1,
    check_result=check_result,
    mistakes=MISTAKES,
)
