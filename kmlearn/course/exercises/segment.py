"""Exercise: customer segmentation, from raw features to labels."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_numbers, format_points
from kmlearn.course.cases import random_data
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes import source_patterns
from kmlearn.course.mistakes.causes import Cause, add_causes
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import IndexArray

CANDIDATE_KS = range(2, 9)


def segment(X: Array, rng: Generator) -> Array:
    """Return labels that sort a shop's customers into their hidden groups.

    There are from 2 to 8 groups, and you are not told how many. The features are
    in different units, such as pounds and visits. Once they are standardised, the
    groups are well separated, and the mean silhouette is highest at the true k.

    You may call km.kmeans. If you run Lloyd's algorithm yourself, initialise it
    with k-means++, or keep the best of at least 20 random initialisations: a
    single one often misses a group.

    Args:
        X: (n, d) array with a row for each customer. No column is constant.
        rng: a NumPy random Generator, for everything that is random.

    Returns:
        (n,) array of integers, equal for customers in the same group. Which
        integers you use is up to you.

    Example:
        By pounds alone these nine would split into low and high spenders. As
        z-scores the visits count too, and part the first three from the next three.

        >>> pounds = [1000, 1001, 1003, 1001, 1002, 1004, 9000, 9002, 9003]
        >>> visits = [1, 1, 1, 5, 5, 5, 1, 1, 1]
        >>> labels = segment(np.column_stack([pounds, visits]), np.random.default_rng(0))
        >>> sorted(np.flatnonzero(labels == j).tolist() for j in set(labels))
        [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
    """
    scaled = km.zscore(X)
    labelings = [km.lloyd(scaled, km.kmeanspp(scaled, k, rng)).labels for k in CANDIDATE_KS]
    return max(labelings, key=lambda labels: km.silhouette(scaled, labels).mean())


HINTS = (
    "There are three steps, and you have written them all: standardise the features, cluster "
    "with every k that is possible, and keep the clustering that scores best.",
    "km.zscore, km.kmeans(…, rng=rng).labels and km.silhouette do the work. Cluster and score the "
    "same standardised data. The cost is no use as a score, since it falls with every k.",
    "With scaled = km.zscore(X), for k in range(2, 9): get the labels from "
    "km.kmeans(scaled, k, rng=rng), and score them by km.silhouette(scaled, labels).mean(). "
    "Return the labels with the highest score.",
)


def create_case(rng: Generator, sizes: list[int], centers: Array) -> Case:
    """Create groups of `sizes` around `centers`, so tight that k-means++ finds them all."""
    groups, d = rng.permutation(np.repeat(np.arange(len(sizes)), sizes)), centers.shape[1]
    X = 1 + centers[groups] + rng.uniform(-3e-4, 3e-4, (len(groups), d))
    X *= [40_000, *rng.uniform(0.5, 4, d - 2), 0.01]
    X = rng.permutation(X, axis=1)
    return Case(X=X, rng=random_data.create_rng_argument(rng), groups=groups)


def generate_cases(rng: Generator) -> Iterator[Case]:
    """Draw from `rng` one case for each k but 3, which the contract's example covers."""
    groups = rng.permutation(np.arange(12) % 2)
    X = np.array([[10_000, 5], [90_000, 1]], np.int64)[groups]
    X[:, 0] += 10 * rng.permutation(12)
    yield Case(X=X, rng=random_data.create_rng_argument(rng), groups=groups)
    # Each group but the last differs in one feature, so every feature is needed.
    yield create_case(rng, [3, 2, 3, 2, 8], np.eye(5, 4))
    # For large k the groups are equal and equidistant, which random initialisation finds best.
    for k in (6, 7, 8):
        yield create_case(rng, [2] * k, np.eye(k))
    # Three groups lie far from a fourth, so the silhouette has a local maximum at k = 2.
    yield create_case(rng, [2, 2, 2, 3], np.vstack([np.eye(3) / 3, np.ones(3)]))


def count_clusters(labels: Array) -> int:
    return len(np.unique(labels))


def count_intersections(labels: Array, groups: Array) -> int:
    """Count the non-zero cells in the contingency table of `labels` and `groups`."""
    return len(set(zip(labels, groups, strict=True)))


def check_result(actual: Array, expected: Array, case: Case) -> None:
    actual_k, expected_k = count_clusters(actual), count_clusters(case.groups)
    if actual_k != expected_k:
        raise IncorrectResultError(f"There are {expected_k} groups here, and you find {actual_k}.")
    is_wrongly_joined = (actual[:, None] == actual) & (case.groups[:, None] != case.groups)
    for rows in np.argwhere(is_wrongly_joined):
        raise IncorrectResultError(
            f"You put {format_points(case.X[rows])} together, but they are in different groups."
        )


def is_unscaled_fixed_point(labels: Array, case: Case) -> bool:
    """Return whether an iteration of k-means on the unscaled `case.X` would keep `labels`."""
    distinct_labels, labels = np.unique(labels, return_inverse=True)
    centers = [case.X[labels == j].mean(axis=0) for j in range(len(distinct_labels))]
    return len(centers) > 1 and np.array_equal(km.assign(case.X, centers), labels)


def follows_narrowest_feature(labels: Array, case: Case) -> bool | None:
    feature = case.X[:, case.X.std(axis=0).argmin()]
    k = count_clusters(labels)
    return k == count_intersections(labels, feature > feature.mean()) and (k == 2 or None)


def explain_no_scaling(case: Case) -> str:
    return (
        "Your answers depend on the features' units. Their standard deviations are "
        f"{format_numbers(case.X.std(axis=0))}, and a wide feature outweighs a narrow one. "
        "Standardise them first, and use the result both to cluster and to score."
    )


def create_constant_k_mistake(name: str, k: int, explanation: str) -> Mistake:
    """Create the mistake `name` of finding `k` clusters in every case."""

    def matches_result(labels: Array, case: Case) -> bool | None:
        # A clustering merges or splits whole groups, whereas random labels scatter them.
        is_nested = count_intersections(labels, case.groups) < k + count_clusters(case.groups)
        return count_clusters(labels) == k and (is_nested or None)

    explanation = f"You find {k} in every data set. {explanation}"
    return Mistake(name, explanation, matches_result=matches_result)


MISTAKES = (
    Mistake(
        "no-scaling",
        explain_no_scaling,
        matches_result=is_unscaled_fixed_point,
        chapter=CHAPTERS[3],
    ),
    Mistake(
        "divides-by-variance",
        "Your answers match features that are divided by their variance, which lets the narrowest "
        "decide everything. A z-score divides by the standard deviation.",
        matches_result=follows_narrowest_feature,
        chapter=CHAPTERS[3],
    ),
    *(
        create_constant_k_mistake(
            "fixed-k",
            k,
            "The number differs from shop to shop: try each k from 2 to 8, and let the mean "
            "silhouette choose.",
        )
        for k in CANDIDATE_KS[:-1]
    ),
    *add_causes(
        create_constant_k_mistake(
            "largest-k",
            CANDIDATE_KS[-1],
            "That is the last k to try. Keep the labels with the highest mean silhouette.",
        ),
        Cause(
            source_patterns.has_cost_comparison,
            "The cost cannot choose k, since it falls whenever k rises.",
        ),
    ),
    Mistake(
        "no-scaling",
        explain_no_scaling,
        corrective_transform=lambda case: case.replace(X=km.zscore(case.X)),
        chapter=CHAPTERS[3],
    ),
)

EXERCISE = Exercise(
    reference_solution=segment,
    chapter=CHAPTERS[13],
    picture="labels",
    hints=HINTS,
    result_schema=IndexArray("n"),
    cases=generate_cases,
    example_context={"groups": np.arange(9) // 3},
    check_result=check_result,
    mistakes=MISTAKES,
    advice="Print the labels and the mean silhouette for each k from 2 to 8, and see which one "
    "your code keeps.",
    allowed_functions=("kmeans",),
)
