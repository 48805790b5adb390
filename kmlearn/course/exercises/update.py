"""Exercise: the update step of Lloyd's algorithm."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_point
from kmlearn.course.cases import random_data
from kmlearn.course.cases.labeled_points import (
    LABELED_POINT_EDGE_CASES,
    LABELED_POINT_SCHEMAS,
    drop_each_cluster,
    get_empty_cluster_mask,
    has_empty_cluster,
)
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.common import create_flat_list_mistake, create_truncation_mistakes
from kmlearn.grading.exercise import Case, Exercise, Mistake
from kmlearn.grading.schemas import FloatArray


def update(X: Array, labels: Array, centers: Array) -> Array:
    """Return new centres: each the mean of the points that have its label.

    Go by the labels, even where another centre is nearer. An empty cluster has
    no mean, and keeps the centre that it had.

    Args:
        X: (n, d) array: n points, one to a row.
        labels: (n,) array: each point's cluster, from 0 to k - 1.
        centers: (k, d) array: the current centres.

    Returns:
        (k, d) new array: row j is the centre of cluster j. It may hold
        fractions even when X and `centers` hold integers.

    Example:
        Cluster 0 has (0, 0) and (3, 4), cluster 1 is empty, and cluster 2 has (8, 1).

        >>> X = np.array([[0, 0], [8, 1], [3, 4]])
        >>> update(X, np.array([0, 2, 0]), np.array([[1, 1], [5, 5], [9, 0]]))
        array([[1.5, 2. ],
               [5. , 5. ],
               [8. , 1. ]])
    """
    return km.update(X, labels, centers)


HINTS = (
    "Take the k clusters one at a time: select the cluster's points, and find their centroid. "
    "If there are none, leave its centre as it was.",
    "X[labels == j] holds the points of cluster j. centers.astype(float) is a copy that can "
    "hold fractions, and it starts with the right row for every empty cluster.",
    "Start from new_centers = centers.astype(float). For j in range(len(centers)), take members = "
    "X[labels == j] and, if len(members) > 0, set new_centers[j] to their mean along axis 0.",
)

RESULT_SCHEMA = FloatArray("k d")


def generate_cases(rng: Generator) -> Iterator[Case]:
    for X, centers in random_data.generate_point_set_pairs(rng, [(7, 2, 4), (3, 3, 3), (30, 5, 2)]):
        labels = random_data.generate_labels(rng, len(X), len(centers))
        yield Case(X=X, labels=labels, centers=centers)
    for X, centers in random_data.generate_point_set_pairs(rng, [(5, 1, 1), (1, 3, 2), (9, 12, 3)]):
        yield Case(X=X, labels=rng.integers(len(centers), size=len(X)), centers=centers)
    # A cluster whose points are all zeros is not empty.
    X = np.vstack([np.zeros((2, 2)), random_data.generate_float_points(rng, 4, 2)])
    centers = random_data.generate_float_points(rng, 3, 2)
    yield Case(X=X, labels=np.array([1, 1, 0, 2, 0, 0]), centers=centers)
    # Each of four clusters is empty in turn.
    for index, (X, centers) in enumerate(random_data.generate_point_set_pairs(rng, [(7, 4, 2)])):
        used_labels = np.delete(np.arange(4), index % 4)
        yield Case(X=X, labels=used_labels[random_data.generate_labels(rng, 7, 3)], centers=centers)


def compute_means(case: Case) -> Array:
    return update(case.X, case.labels, case.centers)


def has_nonempty_float_clusters(case: Case) -> bool:
    """Return whether `case` has only floats and no empty cluster, so shows one mistake alone."""
    return case.X.dtype.kind == case.centers.dtype.kind == "f" and not has_empty_cluster(case)


def explain_truncation(case: Case) -> str:
    means = compute_means(case)
    label = np.abs(means - means.round()).max(axis=1).argmax()
    return (
        f"Your centres are truncated to integers: cluster {label} has the mean "
        f"{format_point(means[label])}."
    )


def fills_empty_clusters(is_fill_value: Callable[[Array], Array], actual: Any, case: Case) -> bool:
    """Return whether `actual` is correct, except that empty clusters satisfy `is_fill_value`."""
    # The mean of an empty list is a scalar NaN, not a row.
    rows = [row if np.ndim(row) else np.full(case.X.shape[1], row) for row in actual]
    centers, is_empty = np.asarray(rows, dtype=float), get_empty_cluster_mask(case)
    expected = compute_means(case)
    are_others_correct = RESULT_SCHEMA.is_close(centers[~is_empty], expected[~is_empty], case)
    return are_others_correct and bool(is_fill_value(centers[is_empty]).all())


def explain_empty_cluster(consequence: str, case: Case) -> str:
    label = get_empty_cluster_mask(case).argmax()
    return (
        f"No point has the label {label}, and {consequence}. An empty cluster must keep the centre "
        f"that it had, {format_point(case.centers[label])}."
    )


def drops_empty_clusters(actual: Any, case: Case) -> bool | None:
    """Return whether `actual` lacks the rows of empty clusters, or ends before row k."""
    actual, used_labels, expected = np.asarray(actual), np.unique(case.labels), compute_means(case)
    if len(actual) == len(expected):
        return None if has_empty_cluster(case) else RESULT_SCHEMA.is_close(actual, expected, case)
    present_labels = used_labels[used_labels < len(actual)]
    return RESULT_SCHEMA.is_close(actual, expected[used_labels], case) or (
        len(actual) >= len(used_labels)
        and RESULT_SCHEMA.is_close(actual[present_labels], expected[present_labels], case)
    )


def create_center_mistake(
    name: str, compute_center: Callable[[Array, Array], Any], template: str
) -> Mistake:
    """Create the mistake `name` of moving each centre to `compute_center(members, X)`.

    That may be a scalar. `template` can quote the {label} of the cluster with the largest error,
    its {size}, and its {actual} and {expected} centres.
    """

    def compute_centers(X: Array, labels: Array, centers: Array) -> Array:
        return np.array([compute_center(X[labels == j], X) for j in range(len(centers))])

    def broadcast_centers(X: Array, labels: Array, centers: Array) -> Array:
        rows = compute_centers(X, labels, centers).reshape(len(centers), -1)
        return np.broadcast_to(rows, centers.shape)

    def explain_mistake(case: Case) -> str:
        expected = compute_means(case)
        errors = np.abs(broadcast_centers(case.X, case.labels, case.centers) - expected)
        label = errors.max(axis=1).argmax()
        members = case.X[case.labels == label]
        return template.format(
            label=label,
            size=len(members),
            actual=format_point(compute_center(members, case.X)),
            expected=format_point(expected[label]),
        )

    return Mistake(
        name,
        explain_mistake,
        (compute_centers, broadcast_centers),
        applies_to=has_nonempty_float_clusters,
    )


MISTAKES = (
    *create_truncation_mistakes(
        explain_truncation, compute_means, applies_to=lambda case: not has_empty_cluster(case)
    ),
    Mistake(
        "empty-gives-nan",
        partial(
            explain_empty_cluster, 'the mean of no points is 0 / 0, which is NaN, "not a number"'
        ),
        matches_result=partial(fills_empty_clusters, np.isnan),
        use_raw_result=True,
    ),
    Mistake(
        "empty-dropped",
        partial(
            explain_empty_cluster,
            "your result has no row for it: the number of clusters comes from `centers`, not "
            "from the labels in use",
        ),
        matches_result=drops_empty_clusters,
        use_raw_result=True,
    ),
    Mistake(
        "empty-gives-zeros",
        partial(explain_empty_cluster, "your code puts that centre at zero"),
        matches_result=partial(fills_empty_clusters, lambda values: values == 0),
    ),
    Mistake(
        "empty-crashes",
        partial(explain_empty_cluster, "your code cannot take the mean of no points"),
        matches_result=lambda actual, case: (actual is None) == has_empty_cluster(case),
        use_raw_result=True,
    ),
    create_center_mistake(
        "no-axis",
        lambda members, X: members.mean(),
        "Your code averages all the values of cluster {label} into one number, {actual}. Each "
        "feature needs a mean of its own, which gives {expected}: say which axis to average along.",
    ),
    create_center_mistake(
        "no-axis",
        lambda members, X: members.sum() / len(members),
        "Your code sums all the values of cluster {label} together, and so gets {actual}. Each "
        "feature needs a mean of its own, which gives {expected}: say which axis to sum along.",
    ),
    create_center_mistake(
        "median",
        lambda members, X: np.median(members, axis=0),
        "Your answers match the median of each feature: {actual} for cluster {label}. k-means "
        "moves a centre to the mean, the sum divided by the count, which is {expected}.",
    ),
    create_center_mistake(
        "sum-not-mean",
        lambda members, X: members.sum(axis=0),
        "Your answers are sums: {actual} for cluster {label}. A mean is the sum divided by the "
        "number of points in the cluster, here {size}.",
    ),
    create_center_mistake(
        "wrong-count",
        lambda members, X: members.sum(axis=0) / len(X),
        "Your code divides each cluster's sum by the number of points in all of X. It should "
        "divide by the cluster's size: {size} for cluster {label}, which gives {expected}.",
    ),
    create_center_mistake(
        "ignores-labels",
        lambda members, X: X.mean(axis=0),
        "Your code moves every centre to {actual}, the mean of all the points. Centre {label} "
        "should go to the mean of only those with the label {label}, which is {expected}.",
    ),
    Mistake(
        "centers-unmoved",
        "Your code returns the centres just as they came in: no mean reaches the array that it "
        "returns.",
        lambda X, labels, centers: centers,
    ),
    create_flat_list_mistake("centre", update),
)

EXERCISE = Exercise(
    reference_solution=update,
    chapter=CHAPTERS[4],
    picture="centers",
    hints=HINTS,
    argument_schemas=LABELED_POINT_SCHEMAS,
    result_schema=RESULT_SCHEMA,
    cases=generate_cases,
    edge_cases=LABELED_POINT_EDGE_CASES,
    simplify_case=drop_each_cluster,
    mistakes=MISTAKES,
)
