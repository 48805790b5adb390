"""Exercise: density-based clustering with DBSCAN."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.algorithms.dbscan import NOISE
from kmlearn.course.cases.density import (
    DENSITY_EDGE_CASES,
    DENSITY_SCHEMAS,
    generate_density_cases,
    is_valid_density_case,
    round_density_case,
)
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.checks.density import DensityGraph, DensityRule, compute_closure
from kmlearn.course.mistakes.density import FAULTY_RULES
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import IndexArray


def dbscan(X: Array, eps: float, min_samples: int) -> Array:
    """Return the DBSCAN label of each point, with -1 for noise.

    Core points are as in find_core_points: at least min_samples points, including
    the point itself, lie at a Euclidean distance of at most eps. Core points that
    are within eps of each other share a cluster, and so do chains of them.

    Any other point within eps of a core point is a border point. It joins that
    point's cluster (any one, if there are several), but does not extend it. The
    remaining points are noise.

    Args:
        X: (n, d) array: n points, one to a row.
        eps: the radius of a neighbourhood, above 0.
        min_samples: the number of neighbours that makes a core point, 1 or more.

    Returns:
        (n,) array of integers: -1 for noise, and otherwise equal for points in the
        same cluster. Which integers you use for the clusters is up to you.

    Example:
        1 and 2 are core points, 0 and 3 are their border points, and 9 is noise.

        >>> dbscan(np.array([[0], [1], [2], [3], [9]]), 1.5, 3)
        array([ 0,  0,  0,  0, -1])
    """
    return km.dbscan(X, eps, min_samples).labels


HINTS = (
    "Start with every point labelled -1. Then grow one cluster at a time, from a core point that "
    "has no cluster yet, until it can grow no further.",
    "km.find_core_points gives the core points, and km.euclidean(X, X) <= eps the neighbours. Keep "
    "a list of the core points whose neighbours you have still to visit.",
    "For each core point still labelled -1: give it a new label and put it in the list. While the "
    "list is not empty, pop a point and give the label to each of its neighbours that is still "
    "-1, appending those that are core points.",
)

# With eps = 2.5 and min_samples = 4, each group is a cluster of core points and (4, 0) is a border
# point. It reaches (6, 0), which is noise unless the right group is there.
LEFT_GROUP = [[0, 0], [0, 1], [1, 0], [2, 0]]
RIGHT_GROUP = [[6, 0], [7, 0], [8, 0], [8, 1]]
SPARSE_GROUP = [[6, 0], [6, 2], [6, -2]]  # (6, 0) is a core point only by counting (4, 0)
CHAIN_LENGTH = 40


def generate_cases(rng: Generator) -> Iterator[Case]:
    yield from generate_density_cases(rng)
    for others in (RIGHT_GROUP, RIGHT_GROUP[:1], SPARSE_GROUP):
        X = np.array([*LEFT_GROUP, [4, 0], *others])
        for rows in (X, X[::-1], np.roll(X, -len(LEFT_GROUP), axis=0), rng.permutation(X)):
            yield Case(X=rows, eps=2.5, min_samples=4)
    # The border point 16 is nearer to another cluster's border point than to its own core point.
    X = np.array([[0], [2], [4], [9], [16], [20], [27], [32], [34], [36]])
    yield Case(X=np.hstack([X, X % 2]), eps=7.5, min_samples=4)
    # The border point 10 is nearer to the other cluster's centroid than to its own.
    X = np.array([[0], [2], [4], [6], [8], [10], [13], [14], [15]])
    yield Case(X=np.hstack([X, X % 2]), eps=2.5, min_samples=3)
    # Chains of core points, which only repeated expansion can follow.
    for n in (7, CHAIN_LENGTH):
        angles = np.arange(n) * 5 / CHAIN_LENGTH
        X = np.round(10 * CHAIN_LENGTH / 5 * np.column_stack([np.cos(angles), np.sin(angles)]))
        for rows in (X, rng.permutation(X)):
            yield Case(X=rows, eps=14.5, min_samples=3)


def has_shared_border_point(case: Case) -> bool:
    graph = DensityGraph(case)
    return any(
        not graph.is_core_connected[np.ix_(is_reaching, is_reaching)].all()
        for is_reaching in graph.is_reached_by[graph.is_border]
    )


def check_result(actual: Array, expected: Array, case: Case) -> None:
    if (actual != expected).any() and (message := DensityGraph(case).describe_violation(actual)):
        raise IncorrectResultError(message)


def follows_rule(rule: DensityRule, labels: Array, case: Case) -> bool:
    return not DensityGraph(case, rule).describe_violation(labels)


def get_cluster_masks(labels: Array) -> list[Array]:
    return [labels == label for label in np.unique(labels) if label != NOISE]


def labels_noise_as_clusters(labels: Array, case: Case) -> bool:
    """Return whether `labels` are correct, except that no noise point has the label −1."""
    graph = DensityGraph(case)
    corrected_labels = np.where(graph.is_noise, NOISE, labels)
    return NOISE not in labels and not graph.describe_violation(corrected_labels)


def uses_one_label(labels: Array, case: Case) -> bool:
    is_noise = DensityGraph(case).is_noise
    return np.array_equal(labels == NOISE, is_noise) and len(get_cluster_masks(labels)) <= 1


def expands_from_border_points(labels: Array, case: Case) -> bool:
    """Return whether each cluster in `labels` is a correct one, extended along neighbours."""
    graph = DensityGraph(case)
    is_split = graph.is_core_connected & (labels[:, None] != labels)
    if is_split.any() or (labels[~graph.is_noise] == NOISE).any():
        return False
    return all(
        graph.is_core[mask].any() and compute_closure(graph.is_neighbor[np.ix_(mask, mask)]).all()
        for mask in get_cluster_masks(labels)
    )


def drops_border_points(may_drop: Callable[[int, Array], bool], labels: Array, case: Case) -> bool:
    """Return whether `labels` are correct, except for border points that are labelled as noise.

    Each must satisfy `may_drop(row, core_rows)`, for the core rows of the clusters that reach it.
    """
    graph, corrected_labels = DensityGraph(case), labels.copy()
    for row in np.flatnonzero(graph.is_border & (labels == NOISE)).tolist():
        is_reaching = graph.is_reached_by[row]
        core_rows = np.flatnonzero(graph.is_core_connected[is_reaching].any(axis=0))
        if not may_drop(row, core_rows):
            return False
        corrected_labels[row] = labels[is_reaching][0]
    return not graph.describe_violation(corrected_labels)


def labels_core_points_only(labels: Array, case: Case) -> bool:
    is_border_noise = (labels[DensityGraph(case).is_border] == NOISE).all()
    return is_border_noise and drops_border_points(lambda row, core_rows: True, labels, case)


def covers_direct_neighbors_only(labels: Array, case: Case) -> bool:
    """Return whether each cluster in `labels` lies within eps of a single core point."""
    graph = DensityGraph(case)
    return (labels[graph.is_core] != NOISE).all() and all(
        graph.is_reached_by[mask].all(axis=0).any() for mask in get_cluster_masks(labels)
    )


def splits_clusters(labels: Array, case: Case) -> bool | None:
    """Return whether `labels` split a cluster's core points, and add no point to a cluster."""
    graph = DensityGraph(case)
    shares_label = labels[:, None] == labels
    is_joined = shares_label & graph.is_core & graph.is_core[:, None] & ~graph.is_core_connected
    has_correct_noise = (labels[graph.is_noise] == NOISE).all() and NOISE not in labels[
        graph.is_core
    ]
    if is_joined.any() or not has_correct_noise:
        return False
    return (graph.is_core_connected & ~shares_label).any() or None


MISTAKES = (
    *(
        Mistake(
            name,
            explanation,
            matches_result=partial(follows_rule, rule),
            matches_source=matches_source,
        )
        for name, rule, explanation, matches_source in FAULTY_RULES
    ),
    Mistake(
        "ignores-min-samples",
        "Your answers match treating every point as a core point, which is single linkage cut at "
        "eps. A cluster starts and grows only from points with at least min_samples neighbours.",
        matches_result=partial(follows_rule, DensityRule(count_offset=np.inf)),
    ),
    Mistake(
        "noise-not-marked",
        "Your clusters are right, but your noise points have other labels than -1.",
        matches_result=labels_noise_as_clusters,
    ),
    Mistake(
        "one-label-for-all",
        "Your noise is right, but all the other points get the same label. Each new cluster needs "
        "a new one.",
        matches_result=uses_one_label,
    ),
    Mistake(
        "expands-from-border",
        "Your clusters go on growing from border points. A border point joins a cluster, but only "
        "a core point brings its own neighbours in.",
        matches_result=expands_from_border_points,
    ),
    Mistake(
        "border-as-noise",
        "Your core points are clustered correctly, but every other point is noise. A point within "
        "eps of a core point joins its cluster.",
        matches_result=labels_core_points_only,
    ),
    Mistake(
        "early-noise",
        "You lose only the border points that come before their cluster's core points in X. A "
        "point that looked like noise at first must be relabelled when a cluster reaches it.",
        matches_result=partial(drops_border_points, lambda row, core_rows: row < core_rows.min()),
    ),
    Mistake(
        "overwrites-border",
        "You lose only the border points that come after a core point of their cluster in X. A "
        "point that already has a cluster must not be marked as noise later.",
        matches_result=partial(drops_border_points, lambda row, core_rows: row > core_rows.min()),
    ),
    Mistake(
        "direct-neighbors-only",
        "Each of your clusters holds only the direct neighbours of one core point. Every core "
        "point that joins must bring its own neighbours in too, until no more are found.",
        matches_result=covers_direct_neighbors_only,
    ),
    Mistake(
        "incomplete-expansion",
        "Some of your clusters come out in pieces. A cluster must follow every chain of core "
        "points to its end, in whatever order the rows come.",
        matches_result=splits_clusters,
        min_matching_failures=1,
    ),
)

EXERCISE = Exercise(
    reference_solution=dbscan,
    chapter=CHAPTERS[16],
    picture="density",
    hints=HINTS,
    argument_schemas=DENSITY_SCHEMAS,
    result_schema=IndexArray("n"),
    cases=generate_cases,
    edge_cases=DENSITY_EDGE_CASES
    | {"a border point between two clusters": has_shared_border_point},
    is_valid_case=is_valid_density_case,
    simplify_case=round_density_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
