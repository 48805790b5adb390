"""Exercise: label new rows with centres that were fitted on standardised data."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.algorithms.lloyd import assign
from kmlearn.core.formatting import format_point
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import SINGLE_FEATURE, has_duplicate_rows
from kmlearn.course.chapters import CHAPTERS, Chapter
from kmlearn.course.checks.ties import (
    find_misassigned_rows,
    get_nearest_center_mask,
    has_tied_centers,
)
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import ArraySchema, FloatArray, IndexArray

# Maps (X, centers, X_new, ddof) to the points and the centres that are then compared.
type Transform = Callable[[Array, Array, Array, int], tuple[Array, Array]]


def label_new_rows(X: Array, centers: Array, X_new: Array) -> Array:
    """Return the label of each new row, for centres that were fitted on z-scores.

    X was standardised and then clustered, so `centers` holds z-scores, while X_new
    is in the original units. Standardise X_new with the column means and standard
    deviations of X, and give each row the index of its nearest centre, by
    Euclidean distance. A row's label must not depend on the other new rows.

    The standard deviation may use n or n - 1: both give the same labels here.

    Args:
        X: (n, d) array of the training data, in its original units. No column
            is constant.
        centers: (k, d) array of centres that were fitted on the z-scores of X.
        X_new: (m, d) array of one or more new rows, in the units of X.

    Returns:
        (m,) array of labels: integers from 0 to k - 1.

    Example:
        X has the means (20, 2) and the standard deviations (10, 1), so the new
        rows become (-0.8, -1) and (-0.7, 0). Both are nearest to centre 0.

        >>> X = np.array([[10, 1], [20, 3], [30, 2]])
        >>> centers = np.array([[-1, -1], [0.5, 0.5]])
        >>> label_new_rows(X, centers, np.array([[12, 1], [13, 2]]))
        array([0, 0])
    """
    return km.label_new_rows(X, centers, X_new)


HINTS = (
    "The centres are z-scores, so a new row must become z-scores too before it can be compared "
    "with them. It must go through exactly the transformation that X went through.",
    "km.zscore(X_new) would use the new rows' own means and standard deviations. You need those "
    "of X: X.mean(axis=0) and X.std(axis=0, ddof=1) broadcast against X_new as well.",
    "Subtract the column means of X from X_new, divide by the column standard deviations of X, "
    "and pass the result to km.assign with the centres.",
)


def standardize_points(points: Array, training_points: Array, ddof: int = 1) -> Array:
    """Convert `points` to z-scores with the column statistics of `training_points`."""
    return (points - training_points.mean(axis=0)) / training_points.std(axis=0, ddof=ddof)


def get_unambiguous_row_mask(X: Array, centers: Array, X_new: Array) -> Array:
    """Return a mask of the rows of `X_new` that have one nearest centre, whatever the ddof."""
    masks = [
        get_nearest_center_mask(standardize_points(X_new, X, ddof), centers) for ddof in (0, 1)
    ]
    return (masks[0] | masks[1]).sum(axis=1) == 1


def generate_cases(rng: Generator) -> Iterator[Case]:
    for n, d, k, m in [
        (4, 2, 2, 3),
        (3, 3, 3, 3),
        (6, 1, 3, 4),
        (8, 2, 3, 1),
        (30, 2, 5, 16),
        (12, 4, 4, 20),
    ]:
        for points in random_data.generate_point_sets(rng, [(n + 4 * m, d)]):
            # Each feature has its own unit and offset.
            units = rng.permutation([1, 2, 5, 20])[:d]
            points = points + np.abs(points).max() * rng.integers(-1, 2, d)
            points = (
                points * units if points.dtype.kind == "i" else points / (2 * units.max() / units)
            )
            X, candidates = points[:n], points[n:]
            if np.ptp(X, axis=0).all() and not has_duplicate_rows(X[:k]):
                scaled = standardize_points(X, X)
                centers = km.lloyd(scaled, scaled[:k]).centers
                candidates = candidates[get_unambiguous_row_mask(X, centers, candidates)]
                if rng.random() < 0.5:  # new rows whose own statistics are far from those of X
                    candidates = candidates[candidates[:, 0].argsort()]
                yield Case(X=X, centers=centers, X_new=candidates[:m])
    yield create_boundary_case(rng)


def create_boundary_case(rng: Generator) -> Case:
    """Draw from `rng` new rows close to a Voronoi boundary, some far outside the range of X.

    X is symmetric, so the boundary passes through the origin and does not depend on the ddof.
    """
    half = np.array([9, 2]) + random_data.generate_float_points(rng, 4, 2, scale=3)
    X = np.vstack([half, -half])
    center = standardize_points(half, X).mean(axis=0)
    tangent_offsets = np.linspace(-8, 8, 8).repeat(2)[:, None] * center[::-1] * [1, -1]
    normal_offsets = np.tile([-0.005, 0.005], 8)[:, None] * center
    X_new = (tangent_offsets + normal_offsets) * X.std(axis=0, ddof=1)
    return Case(X=X + 20, centers=np.array([center, -center]), X_new=X_new + 20)


def is_valid_case(case: Case) -> bool:
    has_spread = np.ptp(case.X, axis=0) > np.abs(case.X).max(axis=0) / 100
    if not (len(case.X_new) and has_spread.all()):
        return False
    return bool(get_unambiguous_row_mask(case.X, case.centers, case.X_new).all())


def simplify_case(case: Case) -> Iterator[Case]:
    if (case.centers != case.centers.round(1)).any():
        yield case.replace(centers=case.centers.round(1) + 0.0)


def check_result(actual: Array, expected: Array, case: Case) -> None:
    for row in np.flatnonzero(actual != expected):
        x = case.X_new[row]
        raise IncorrectResultError(
            f"With the statistics of X, the new row {format_point(x)} becomes "
            f"{format_point(standardize_points(x, case.X))}, nearest to centre {expected[row]}."
        )


def create_transform_mistakes(
    name: str, template: str, *transforms: Transform, chapter: Chapter | None = None
) -> Iterator[Mistake]:
    """Create the mistake `name` for each of `transforms` and each ddof.

    `template` can quote the {point} that the first mislabelled row is transformed to.
    """

    def label_rows(
        transform: Transform, ddof: int, X: Array, centers: Array, X_new: Array
    ) -> Array:
        return assign(*transform(X, centers, X_new, ddof))

    def has_unique_labels(transform: Transform, ddof: int, case: Case) -> bool:
        points, centers = transform(case.X, case.centers, case.X_new, ddof)
        return bool(np.isfinite(points).all()) and not has_tied_centers(points, centers)

    def explain_mistake(transform: Transform, ddof: int, case: Case) -> str:
        points, centers = transform(case.X, case.centers, case.X_new, ddof)
        row = (assign(points, centers) != label_new_rows(case.X, case.centers, case.X_new)).argmax()
        return template.format(point=format_point(points[row]))

    for variant in product(transforms, (1, 0)):
        yield Mistake(
            name,
            partial(explain_mistake, *variant),
            partial(label_rows, *variant),
            applies_to=partial(has_unique_labels, *variant),
            chapter=chapter,
        )


def create_row_transform(formula: Callable[[Array, Array, int], Array]) -> Transform:
    """Create the transform that applies `formula(X, X_new, ddof)` and keeps the centres."""
    return lambda X, centers, X_new, ddof: (formula(X, X_new, ddof), centers)


def labels_training_rows(actual: Any, case: Case) -> bool:
    labels = np.asarray(actual)
    return labels.shape == (len(case.X),) and any(
        not find_misassigned_rows(
            standardize_points(case.X, case.X, ddof), labels, case.centers
        ).size
        for ddof in (0, 1)
    )


MISTAKES = (
    Mistake(
        "labels-training-rows",
        "Your answers are the labels of the rows of X. X supplies only the means and standard "
        "deviations: the rows to label are those of X_new.",
        matches_result=labels_training_rows,
        use_raw_result=True,
    ),
    *create_transform_mistakes(
        "own-statistics",
        "Your answers match standardising X_new by its own statistics, which gives {point}. That "
        "spreads any batch around 0, even one that lies wholly in a single cluster.",
        create_row_transform(lambda X, X_new, ddof: standardize_points(X_new, X_new, ddof)),
        create_row_transform(lambda X, X_new, ddof: (X_new - X_new.mean(0)) / X.std(0, ddof=ddof)),
    ),
    *create_transform_mistakes(
        "own-statistics",
        "Your answers match dividing by the standard deviations of X_new, which gives {point}. "
        "The centres were fitted with those of X.",
        create_row_transform(lambda X, X_new, ddof: (X_new - X.mean(0)) / X_new.std(0, ddof=ddof)),
    ),
    *create_transform_mistakes(
        "no-scaling",
        "Your answers match comparing the unscaled row with the centres, but the row is in the "
        "original units and the centres are z-scores.",
        create_row_transform(lambda X, X_new, ddof: X_new),
    ),
    *create_transform_mistakes(
        "pooled-statistics",
        "Your answers match standardising X and X_new together, which gives {point}. The new "
        "rows must not change the statistics that the centres were fitted with.",
        create_row_transform(
            lambda X, X_new, ddof: standardize_points(X_new, np.vstack([X, X_new]), ddof)
        ),
    ),
    *create_transform_mistakes(
        "original-units",
        "Your answers match converting the centres to the original units and measuring there. "
        "That lets the widest feature decide: the distances must be between z-scores.",
        lambda X, centers, X_new, ddof: (X_new, centers * X.std(0, ddof=ddof) + X.mean(0)),
        chapter=CHAPTERS[3],
    ),
    *create_transform_mistakes(
        "centers-scaled-again",
        "Your answers match standardising the centres too, but they are z-scores already.",
        lambda X, centers, X_new, ddof: (
            standardize_points(X_new, X, ddof),
            standardize_points(centers, X, ddof),
        ),
    ),
    *create_transform_mistakes(
        "not-centered",
        "Your answers match dividing without subtracting the means of X, which gives {point}.",
        create_row_transform(lambda X, X_new, ddof: X_new / X.std(0, ddof=ddof)),
        chapter=CHAPTERS[3],
    ),
    *create_transform_mistakes(
        "not-divided",
        "Your answers match subtracting the means without dividing by the standard deviations, "
        "which gives {point}.",
        create_row_transform(lambda X, X_new, ddof: X_new - X.mean(0)),
        chapter=CHAPTERS[3],
    ),
    *create_transform_mistakes(
        "divides-by-variance",
        "Your answers match dividing by the variance, which gives {point}. A z-score divides by "
        "its square root, the standard deviation.",
        create_row_transform(lambda X, X_new, ddof: (X_new - X.mean(0)) / X.var(0, ddof=ddof)),
        chapter=CHAPTERS[3],
    ),
    *create_transform_mistakes(
        "no-axis",
        "Your answers match one mean or standard deviation for the whole of X, which gives "
        "{point}. Each feature has its own: say which axis to work along.",
        create_row_transform(lambda X, X_new, ddof: (X_new - X.mean()) / X.std(ddof=ddof)),
        create_row_transform(lambda X, X_new, ddof: (X_new - X.mean(0)) / X.std(ddof=ddof)),
        create_row_transform(lambda X, X_new, ddof: (X_new - X.mean()) / X.std(0, ddof=ddof)),
        chapter=CHAPTERS[3],
    ),
)

EXERCISE = Exercise(
    reference_solution=label_new_rows,
    chapter=CHAPTERS[11],
    picture="new_rows",
    hints=HINTS,
    # The centres are not a FloatArray, because shrinking would rescale them along with X.
    argument_schemas={
        "X": FloatArray("n d"),
        "centers": ArraySchema("k d"),
        "X_new": FloatArray("m d"),
    },
    result_schema=IndexArray("m", target_axis="k"),
    cases=generate_cases,
    edge_cases={"a single new row": lambda case: len(case.X_new) == 1, **SINGLE_FEATURE},
    is_valid_case=is_valid_case,
    simplify_case=simplify_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
