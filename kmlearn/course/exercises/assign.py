"""Exercise: the assignment step of Lloyd's algorithm."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_distinct, format_number, format_point
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import SINGLE_CLUSTER, SINGLE_FEATURE, SINGLE_POINT
from kmlearn.course.chapters import CHAPTERS, Chapter
from kmlearn.course.checks.ties import find_misassigned_rows, has_tied_centers
from kmlearn.course.mistakes import source_patterns
from kmlearn.course.mistakes.causes import ZERO_MINIMUM_CAUSE, Cause, add_causes
from kmlearn.course.mistakes.common import (
    create_always_last_mistake,
    create_finite_sentinel_mistake,
    create_zero_sentinel_mistake,
)
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import FloatArray, IndexArray


def assign(X: Array, centers: Array) -> Array:
    """Return, for each point, the index of its nearest centre.

    Distance is Euclidean. A centre's index is its row in `centers`, counting
    from 0. If several centres are equally near, any of them will do.

    Args:
        X: (n, d) array: n points, one to a row.
        centers: (k, d) array: k centres, one to a row.

    Returns:
        (n,) array of labels: integers from 0 to k - 1.

    Example:
        The point (0, 0) is 8 from centre 0 and 5 from centre 1, so its label is 1.

        >>> assign(np.array([[0, 0], [9, 1], [3, 5]]), np.array([[8, 0], [3, 4]]))
        array([1, 0, 1])
    """
    return km.assign(X, centers)


HINTS = (
    "For each point, compute the distance to every centre. What you want is not the smallest "
    "distance, but which centre it belongs to.",
    "km.euclidean(X, centers) has a row for each point and a column for each centre. Where min "
    "gives the smallest value, argmin gives its index.",
    "With distances = km.euclidean(X, centers), return distances.argmin(axis=...). The axis to "
    "name is the one that disappears, and n labels must be left.",
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    shapes = [(6, 3, 2), (4, 4, 4), (1, 5, 3), (3, 1, 2), (7, 2, 1), (40, 5, 2), (20, 12, 6)]
    for X, centers in random_data.generate_point_set_pairs(rng, shapes):
        yield Case(X=X, centers=centers)
    # Small enough to check by hand, and Manhattan distance gives different labels.
    offset = rng.integers(3, size=2)
    yield Case(X=offset + np.array([[0, 0], [4, 0]]), centers=offset + np.array([[3, 0], [2, 2]]))
    # Two points are equally far from different nearest centres.
    yield Case(X=offset + np.array([[0, 0], [9, 1]]), centers=offset + np.array([[1, 0], [8, 1]]))
    # Points just on either side of the Voronoi boundary between two centres.
    for scale in random_data.SCALES:
        noise = random_data.generate_float_points(rng, 2, 2, scale / 9)
        a, b = scale * np.array([[1, 0], [-1, 0]]) + noise
        fractions = 0.5 + rng.choice([-1, 1], (12, 1)) * rng.uniform(1e-4, 1e-3, (12, 1))
        yield Case(X=a + fractions * (b - a), centers=np.array([a, b]))
    # Points that coincide with centres, and a duplicate centre.
    for X in random_data.generate_point_sets(rng, [(8, 2)]):
        yield Case(X=X, centers=X[[4, 1, 4, 6]])


def has_tie(case: Case) -> bool:
    return has_tied_centers(case.X, case.centers)


def has_no_tie(case: Case) -> bool:
    return not has_tie(case)


def check_result(actual: Array, expected: Array, case: Case) -> None:
    if (actual != expected).any() and find_misassigned_rows(case.X, actual, case.centers).size:
        raise IncorrectResultError


def create_score_mistake(
    name: str,
    compute_score: Callable[[Array], Array],
    template: str,
    chapter: Chapter | None = None,
) -> Mistake:
    """Create the mistake `name` of choosing the centre c that minimises `compute_score(x - c)`.

    `template` can quote a misassigned point {x}, its {actual} and {expected} labels, and the
    {scores} and {distances} of those two centres.
    """

    def compute_scores(X: Array, centers: Array) -> Array:
        return compute_score(X[:, None, :] - centers[None, :, :])

    def assign_by_score(X: Array, centers: Array) -> Array:
        return compute_scores(X, centers).argmin(axis=1)

    def explain_mistake(case: Case) -> str:
        labels = assign_by_score(case.X, case.centers)
        row = find_misassigned_rows(case.X, labels, case.centers)[0]
        x, actual, expected = case.X[row], labels[row], assign(case.X, case.centers)[row]
        centers = case.centers[[actual, expected]]
        return template.format(
            x=format_point(x),
            actual=actual,
            expected=expected,
            scores=format_distinct(compute_score(x - centers)),
            distances=format_distinct([math.dist(x, center) for center in centers]),
        )

    return Mistake(
        name,
        explain_mistake,
        assign_by_score,
        applies_to=lambda case: not has_tied_centers(case.X, case.centers, compute_scores),
        chapter=chapter,
    )


EUCLIDEAN_TEMPLATE = (
    " k-means uses Euclidean distance, and that makes centre {expected} nearer: {distances[1]} "
    "against {distances[0]}."
)
SIGNED_SUM_TEMPLATE = (
    "Your code sums the signed differences, unsquared. From the point {x}, that puts centre "
    "{actual} at {scores[0]} and centre {expected} at {scores[1]}." + EUCLIDEAN_TEMPLATE
)


def assigns_centers_to_points(actual: Array, case: Case) -> bool:
    rows = np.asarray(actual, dtype=np.intp)
    has_label_per_center = rows.shape == (len(case.centers),)
    return has_label_per_center and not find_misassigned_rows(case.centers, rows, case.X).size


def explain_wrong_axis(case: Case) -> str:
    return (
        "Your code finds each centre's nearest point, not each point's nearest centre: it searches "
        f"along the wrong axis of the distance matrix. The point {format_point(case.X[0])} must be "
        "compared with all the centres, and so must every other."
    )


def explain_returned_distances(case: Case) -> str:
    x, label = case.X[0], assign(case.X, case.centers)[0]
    return (
        f"Your answers say how far, not which. The point {format_point(x)} is "
        f"{format_number(math.dist(x, case.centers[label]))} from its nearest centre, but its "
        f"label is {label}: the index of the smallest distance, not its value."
    )


def explain_returned_centers(case: Case) -> str:
    label = assign(case.X, case.centers)[0]
    return (
        "Your code returns the nearest centres themselves, such as "
        f"{format_point(case.centers[label])}. A label is the index of that centre's row: {label}."
    )


MISTAKES = (
    create_score_mistake(
        "farthest-center",
        lambda differences: -np.linalg.norm(differences, axis=-1),
        "Your code picks the farthest centre. The point {x} is {distances[0]} from centre "
        "{actual}, but only {distances[1]} from centre {expected}, and the smallest distance "
        "should win.",
    ),
    Mistake(
        "wrong-axis",
        explain_wrong_axis,
        matches_result=assigns_centers_to_points,
        use_raw_result=True,
    ),
    create_score_mistake(
        "manhattan",
        lambda differences: np.abs(differences).sum(axis=-1),
        "Your answers match Manhattan distance, by which the point {x} is nearer to centre "
        "{actual}: {scores[0]} against {scores[1]}." + EUCLIDEAN_TEMPLATE,
        CHAPTERS[2],
    ),
    Mistake(
        "returns-distances",
        explain_returned_distances,
        (
            lambda X, centers: km.euclidean(X, centers).min(axis=1),
            lambda X, centers: km.euclidean(X, centers).min(axis=1) ** 2,
            lambda X, centers: km.euclidean(X, centers).min(axis=1).round(9).astype(int),
            km.euclidean,
            lambda X, centers: km.euclidean(X, centers) ** 2,
        ),
    ),
    Mistake(
        "returns-centers",
        explain_returned_centers,
        lambda X, centers: centers[assign(X, centers)],
        applies_to=has_no_tie,
    ),
    Mistake(
        "counts-from-one",
        "Your labels are all one too high. Centres count from 0, as the rows of an array do.",
        lambda X, centers: assign(X, centers) + 1,
        applies_to=has_no_tie,
    ),
    Mistake(
        "no-axis",
        "Your code finds the smallest distance in the whole matrix, and so gives one number. Each "
        "point needs a label of its own: say which axis to search along.",
        lambda X, centers: km.euclidean(X, centers).argmin(),
        applies_to=lambda case: len(np.unique(case.X)) == case.X.size and has_no_tie(case),
    ),
    create_score_mistake(
        "summed-before-squaring",
        lambda differences: np.abs(differences.sum(axis=-1)),
        "Your code sums the differences before it squares them. From the point {x}, that puts "
        "centre {actual} at {scores[0]} and centre {expected} at {scores[1]}." + EUCLIDEAN_TEMPLATE,
        CHAPTERS[2],
    ),
    create_score_mistake(
        "no-square", lambda differences: differences.sum(axis=-1), SIGNED_SUM_TEMPLATE, CHAPTERS[2]
    ),
    create_score_mistake(
        "no-square", lambda differences: -differences.sum(axis=-1), SIGNED_SUM_TEMPLATE, CHAPTERS[2]
    ),
    create_score_mistake(
        "two-columns-only",
        lambda differences: np.linalg.norm(differences[..., :2], axis=-1),
        "Your code leaves out the later features, so it assigns the point {x} to centre {actual}. "
        "When all of them count, centre {expected} is nearer: {distances[1]} against "
        "{distances[0]}.",
    ),
    *add_causes(
        Mistake(
            "always-first",
            "You give every point the label 0, as if no centre were ever nearer than the first.",
            lambda X, centers: np.zeros(len(X)),
        ),
        ZERO_MINIMUM_CAUSE,
        Cause(
            source_patterns.has_argmin_of_scalar,
            "A norm or a sum with no axis makes one number of the distances to all the centres.",
        ),
    ),
    create_always_last_mistake(
        "centre", "distance", lambda X, centers: np.full(len(X), len(centers) - 1)
    ),
    create_zero_sentinel_mistake(
        "the smallest distance",
        matches_result=lambda labels, case: set(labels) in ({-1}, {None}),
        use_raw_result=True,
    ),
    create_finite_sentinel_mistake("X", "centers"),
)

EXERCISE = Exercise(
    reference_solution=assign,
    chapter=CHAPTERS[4],
    picture="labels",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d"), "centers": FloatArray("k d")},
    result_schema=IndexArray("n", target_axis="k"),
    cases=generate_cases,
    edge_cases={"a tie between centres": has_tie} | SINGLE_POINT | SINGLE_CLUSTER | SINGLE_FEATURE,
    check_result=check_result,
    mistakes=MISTAKES,
)
