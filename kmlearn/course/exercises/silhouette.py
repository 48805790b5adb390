"""Exercise: the silhouette coefficient of each point."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_number, format_point
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import DUPLICATE_POINTS, has_duplicate_rows
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.common import (
    create_finite_sentinel_mistake,
    create_zero_sentinel_mistake,
)
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake, cache_by_case
from kmlearn.grading.schemas import FloatArray, IndexArray

# Maps X and a cluster's row indices to the (n, cluster size) distances to its members.
type MemberDistances = Callable[[Array, Array], Array]


def silhouette(X: Array, labels: Array) -> Array:
    """Return each point's silhouette coefficient, or width: (b - a) / max(a, b).

    a is the point's mean Euclidean distance to the other points of its own
    cluster. For b, take its mean distance to the points of each other cluster in
    turn: b is the smallest of those means. A point that is alone in its cluster
    has a width of 0.

    Args:
        X: (n, d) array of points. Some may be duplicates, but a and b are never
            both 0.
        labels: (n,) array of clusters 0 to k - 1, all in use. k is at least 2.

    Returns:
        (n,) array of widths, each from -1 to 1.

    Example:
        The point 0 has a = 2 and b = 10, and 2 has a = 2 and b = 8. 10 is alone.

        >>> silhouette(np.array([[0], [2], [10]]), np.array([0, 0, 1]))
        array([0.8 , 0.75, 0.  ])
    """
    return km.silhouette(X, labels)


HINTS = (
    "Compute the distance matrix of all the points once, and then take one point at a time. Deal "
    "first with the point that is alone.",
    "With D = km.euclidean(X, X), D[i, labels == j] holds the distances from point i to cluster "
    "j. In its own cluster, one of those is the 0 to itself, which must not count.",
    "For point i, a is the sum of its distances to its own cluster, divided by that cluster's "
    "size minus one. b is the min, over every other j, of D[i, labels == j].mean().",
)

RESULT_SCHEMA = FloatArray("n", power=0)


def generate_cases(rng: Generator) -> Iterator[Case]:
    for n, d, k in [(3, 1, 2), (6, 2, 3), (8, 3, 5), (11, 4, 2), (24, 2, 4)]:
        for X in random_data.generate_point_sets(rng, [(n, d)]):
            yield Case(X=X, labels=random_data.generate_labels(rng, n, k))
    # Duplicate points, within one cluster and across two.
    for d in (1, 2, 3, 4):
        X = random_data.generate_integer_points(rng, 6, d, limit=9)
        labels, rows = random_data.generate_labels(rng, 6, 3), [0, 1, 2, 3, 4, 5, 0, 1, 1]
        yield Case(X=X[rows], labels=np.append(labels[rows[:-1]], (labels[1] + 1) % 3))
    # Three or more clusters with no edge case, so that a wrong b never earns partial credit.
    for X in random_data.generate_point_sets(rng, [(7, 2)]):
        yield Case(X=X, labels=rng.permutation(7) % 3)


def compute_member_distances(X: Array, members: Array) -> Array:
    return km.euclidean(X, X[members])


@dataclass(frozen=True)
class SilhouetteFormula:
    """The correct formula, in parts that a mistake can replace.

    `compute_a` receives a point's distances to the rest of its cluster, and `compute_b` its
    distances to each other cluster.
    """

    compute_a: Callable[[Array], Any] = np.mean
    compute_b: Callable[[list[Array]], Any] = lambda clusters: min(map(np.mean, clusters))
    compute_width: Callable[[Any, Any], Any] = lambda a, b: (b - a) / np.maximum(a, b)
    compute_within_distances: MemberDistances = compute_member_distances
    compute_between_distances: MemberDistances = compute_member_distances

    @cache_by_case
    def compute_terms(self, case: Case) -> tuple[Array, Array]:
        """Compute a and b for every point of `case`."""
        clusters = [np.flatnonzero(case.labels == j) for j in range(case.labels.max() + 1)]
        within = [self.compute_within_distances(case.X, members) for members in clusters]
        between = [self.compute_between_distances(case.X, members) for members in clusters]
        a, b = np.zeros((2, len(case.X)))
        for i, label in enumerate(case.labels):
            own_distances = within[label][i, clusters[label] != i]
            a[i] = self.compute_a(own_distances) if own_distances.size else 0
            b[i] = self.compute_b([matrix[i] for j, matrix in enumerate(between) if j != label])
        return a, b

    def compute_widths(self, case: Case) -> Array:
        return np.where(get_singleton_mask(case), 0, self.compute_width(*self.compute_terms(case)))


CORRECT_FORMULA = SilhouetteFormula()


def get_singleton_mask(case: Case) -> Array:
    return np.bincount(case.labels)[case.labels] == 1


def is_valid_case(case: Case) -> bool:
    sizes = np.bincount(case.labels)
    if not (sizes.all() and 1 < len(sizes) < len(case.X)):
        return False
    # Only duplicate points can make both a and b zero.
    return not has_duplicate_rows(case.X) or all(np.maximum(*CORRECT_FORMULA.compute_terms(case)))


def check_result(actual: Array, expected: Array, case: Case) -> None:
    if RESULT_SCHEMA.is_close(actual, expected, case):
        return
    without_singletons = np.where(get_singleton_mask(case), expected, actual)
    if RESULT_SCHEMA.is_close(without_singletons, expected, case):
        row = np.abs(actual - expected).argmax()
        raise IncorrectResultError(f"Row {row} is alone in its cluster.")
    row = np.abs(without_singletons - expected).argmax()
    a, b = (format_number(terms[row]) for terms in CORRECT_FORMULA.compute_terms(case))
    raise IncorrectResultError(
        f"Row {row}, the point {format_point(case.X[row])}, has a = {a} and b = {b}."
    )


def create_formula_mistake(name: str, template: str, formula: SilhouetteFormula) -> Mistake:
    """Create the mistake `name`. `template` can quote {a} and {b} at the largest error."""

    def matches_result(actual: Any, case: Case) -> bool:
        # Implementations of one faulty formula differ on singleton clusters.
        mask = ~get_singleton_mask(case)
        widths = formula.compute_widths(case)
        return RESULT_SCHEMA.is_close(np.array(actual)[mask], widths[mask], case)

    def explain_mistake(case: Case) -> str:
        row = np.abs(formula.compute_widths(case) - silhouette(case.X, case.labels)).argmax()
        a, b = (format_number(terms[row]) for terms in formula.compute_terms(case))
        return template.format(a=a, b=b)

    def changes_result(case: Case) -> bool:
        widths, expected = formula.compute_widths(case), silhouette(case.X, case.labels)
        return all(np.isfinite(widths)) and not RESULT_SCHEMA.is_close(widths, expected, case)

    return Mistake(
        name,
        explain_mistake,
        matches_result=matches_result,
        use_raw_result=True,
        applies_to=changes_result,
    )


def create_formula_mistakes(
    name: str, template: str, *formulas: SilhouetteFormula
) -> Iterator[Mistake]:
    return (create_formula_mistake(name, template, formula) for formula in formulas)


def has_singleton_width(width: float, actual: Any, case: Case) -> bool:
    """Return whether `actual` is correct, except that singleton clusters get `width`."""
    is_singleton = get_singleton_mask(case)
    widths = np.where(is_singleton, width, silhouette(case.X, case.labels))
    mask = ~is_singleton | (CORRECT_FORMULA.compute_terms(case)[1] > 0)
    return np.allclose(np.array(actual)[mask], widths[mask], atol=1e-4, equal_nan=True)


def has_zero_b(actual: Any, case: Case) -> bool:
    return np.allclose(np.array(actual)[CORRECT_FORMULA.compute_terms(case)[0] > 0], -1)


def compute_centroid_distances(X: Array, members: Array) -> Array:
    return km.euclidean(X, [X[members].mean(axis=0)] * len(members))


def compute_leave_one_out_distances(X: Array, members: Array) -> Array:
    """Compute the distances from X to the centroid of `members`, leaving each point out."""
    return compute_centroid_distances(X, members) * len(members) / max(len(members) - 1, 1)


def compute_squared_distances(X: Array, members: Array) -> Array:
    return compute_member_distances(X, members) ** 2


def create_reduction_formula(reduce: Callable[[Array], Any]) -> SilhouetteFormula:
    """Create the formula that applies `reduce` to a cluster's distances in place of the mean."""
    return SilhouetteFormula(reduce, lambda clusters: min(map(reduce, clusters)))


MISTAKES = (
    Mistake(
        "returns-mean",
        "Your answers match the mean of the widths. Return them all, one for each point.",
        lambda X, labels: silhouette(X, labels).mean(),
    ),
    Mistake(
        "one-when-alone",
        "You give such a point a width of 1, as if its a were 0. But it has no neighbours to "
        "measure, and its width is 0: otherwise a cluster for every point would look perfect.",
        matches_result=partial(has_singleton_width, 1),
        use_raw_result=True,
    ),
    Mistake(
        "nan-when-alone",
        "A point that is alone in its cluster gets NaN from you: its a is the mean of no "
        "distances, 0 / 0. Test for that case first, and give it a width of 0.",
        matches_result=partial(has_singleton_width, np.nan),
        use_raw_result=True,
    ),
    create_formula_mistake(
        "counts-itself",
        "Your answers match a = {a}, which counts the point's distance of 0 to itself as one of "
        "the distances. a is the mean over the other points of its cluster.",
        SilhouetteFormula(compute_a=lambda distances: distances.sum() / (len(distances) + 1)),
    ),
    create_formula_mistake(
        "drops-duplicates",
        "Your answers match a = {a}, which leaves out every distance of 0. A duplicate of the "
        "point still counts: leave out only the point's own row.",
        SilhouetteFormula(compute_a=lambda distances: distances[distances > 0].mean()),
    ),
    *create_formula_mistakes(
        "centroid-distances",
        "Your answers match a = {a} and b = {b}, from measuring to a cluster's centroid. The "
        "silhouette measures to each of the cluster's points, and then takes the mean.",
        SilhouetteFormula(
            compute_within_distances=compute_centroid_distances,
            compute_between_distances=compute_centroid_distances,
        ),
        SilhouetteFormula(
            compute_within_distances=compute_leave_one_out_distances,
            compute_between_distances=compute_centroid_distances,
        ),
        SilhouetteFormula(compute_within_distances=compute_centroid_distances),
        SilhouetteFormula(compute_between_distances=compute_centroid_distances),
    ),
    create_formula_mistake(
        "divides-by-b",
        "Your answers match dividing by b. Here a, {a}, is the larger, and dividing by the larger "
        "of the two is what keeps a width from going below −1.",
        SilhouetteFormula(compute_width=lambda a, b: (b - a) / b),
    ),
    create_formula_mistake(
        "divides-by-a",
        "Your answers match dividing by a. Here b, {b}, is the larger, and dividing by the larger "
        "of the two is what keeps a width from going above 1.",
        SilhouetteFormula(compute_width=lambda a, b: (b - a) / a),
    ),
    create_formula_mistake(
        "reversed-sign",
        "Your answers match a − b, not b − a. A width is positive when the point is nearer to its "
        "own cluster.",
        SilhouetteFormula(compute_width=lambda a, b: CORRECT_FORMULA.compute_width(b, a)),
    ),
    *create_formula_mistakes(
        "pools-others",
        "Your answers match b = {b}, a mean over all the other clusters together. Take the mean "
        "for each of them separately: b is the smallest.",
        SilhouetteFormula(compute_b=lambda clusters: np.concatenate(clusters).mean()),
        SilhouetteFormula(compute_b=lambda clusters: np.mean([*map(np.mean, clusters)])),
    ),
    create_formula_mistake(
        "farthest-cluster",
        "Your answers match b = {b}, from the farthest other cluster. b is from the nearest.",
        SilhouetteFormula(compute_b=lambda clusters: max(map(np.mean, clusters))),
    ),
    create_formula_mistake(
        "nearest-point",
        "Your answers match b = {b}, the distance to the nearest single point of another cluster. "
        "b is a mean over a whole cluster.",
        SilhouetteFormula(compute_b=lambda clusters: min(map(np.min, clusters))),
    ),
    create_formula_mistake(
        "squared-distances",
        "Your answers match a = {a} and b = {b}, the means of squared distances. The silhouette "
        "uses the distances themselves.",
        SilhouetteFormula(
            compute_within_distances=compute_squared_distances,
            compute_between_distances=compute_squared_distances,
        ),
    ),
    *create_formula_mistakes(
        "no-axis",
        "Your answers match a = {a} and b = {b}, from one norm for a whole cluster. Each of its "
        "points has a distance of its own: say which axis holds the features.",
        create_reduction_formula(lambda distances: np.linalg.norm(distances) / len(distances)),
        create_reduction_formula(np.linalg.norm),
    ),
    create_zero_sentinel_mistake("b", matches_result=has_zero_b, use_raw_result=True),
    create_finite_sentinel_mistake("X"),
)

EXERCISE = Exercise(
    reference_solution=silhouette,
    chapter=CHAPTERS[7],
    picture="widths",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d"), "labels": IndexArray("n")},
    result_schema=RESULT_SCHEMA,
    cases=generate_cases,
    edge_cases={
        "a point alone in its cluster": lambda case: get_singleton_mask(case).any(),
        **DUPLICATE_POINTS,
    },
    is_valid_case=is_valid_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
