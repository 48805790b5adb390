"""Exercise: the elbow of a cost curve."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_distinct, format_numbers
from kmlearn.course.cases import random_data
from kmlearn.course.chapters import CHAPTERS
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import TOLERANCE, ArraySchema, FloatArray

type Scorer = Callable[[Case], Array]


def elbow(ks: Array, costs: Array) -> int:
    """Return the k at the elbow of a cost curve.

    Plot each cost against its k, and draw a straight line from the first point
    to the last. The elbow is the point that lies farthest below that line. At
    least one lies below it; others may lie above. On a tie, either will do.

    Args:
        ks: (m,) array of increasing integers, at least three. They need not
            start at 1, or be evenly spaced.
        costs: (m,) array of the cost for each k, decreasing as k increases.

    Returns:
        One of the values in `ks`.

    Example:
        The line passes through 100, 80, 60 and 20, so the costs lie 0, 30, 35
        and 0 below it.

        >>> elbow(np.array([2, 3, 4, 6]), np.array([100, 50, 25, 20]))
        4
    """
    return km.elbow(ks, costs)


HINTS = (
    "Work out how high the line is at each k. The difference between that and the cost says how "
    "far below the line the point lies.",
    "The line's slope is its change in cost divided by its change in k, from the first point to "
    "the last. np.argmax gives the index of the largest difference, which is not yet a k.",
    "The line is costs[0] + slope * (ks - ks[0]). Subtract the costs from it, and use the argmax "
    "of that to index ks.",
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    yield Case(ks=np.array([2, 3, 4, 5]), costs=np.array([90, 50, 25, 15]))  # a tie
    for m in (3, 4, 5, 6, 8, 12):
        for max_step, scale in zip((1, 6, 3), rng.permutation(random_data.SCALES), strict=True):
            ks = rng.integers(0, 4) + np.cumsum(rng.integers(1, max_step + 1, m))
            for drops in (rng.random(m) ** 3, rng.random(m) * 0.7 ** np.arange(m)):
                costs = np.cumsum((drops + 0.01)[::-1])[::-1]
                yield Case(ks=ks, costs=scale * costs / costs[0])
            yield Case(ks=ks, costs=np.cumsum(rng.integers(1, 4, m) ** 2)[::-1])


def compute_line(case: Case) -> Array:
    return np.interp(case.ks, case.ks[[0, -1]], case.costs[[0, -1]])


def compute_depths(case: Case) -> Array:
    """Compute how far each of `case.costs` lies below the line."""
    return compute_line(case) - case.costs


def compute_drops(case: Case) -> Array:
    return -np.diff(case.costs)


def is_valid_case(case: Case) -> bool:
    is_decreasing = (np.diff(case.costs) < 0).all() and case.costs[-1] >= 0
    return is_decreasing and compute_depths(case).max() > 0.01 * case.costs[0]


def find_maximum_indices(scores: Array) -> Array:
    """Return the indices of the `scores` that equal the maximum within rounding error."""
    return np.flatnonzero(scores >= scores.max() - 5 * TOLERANCE * np.abs(scores).max())


def find_elbow_indices(case: Case) -> Array:
    return find_maximum_indices(compute_depths(case))


def check_result(actual: Array, expected: int, case: Case) -> None:
    if actual != expected and actual not in case.ks[find_elbow_indices(case)]:
        raise IncorrectResultError(
            f"The line passes through {format_numbers(compute_line(case))}, so the costs lie "
            f"{format_numbers(compute_depths(case))} below it."
        )


def create_maximum_matcher(compute_scores: Scorer, offset: int = 0) -> Callable[[Any, Case], bool]:
    """Match the k that maximises `compute_scores`, whose first score is that of `ks[offset]`."""
    return lambda k, case: k in case.ks[find_maximum_indices(compute_scores(case)) + offset]


def create_index_mistake(get_offset: Callable[[Case], int]) -> Mistake:
    """Create the mistake of returning the elbow's index in `ks` plus `get_offset(case)`."""

    def explain_mistake(case: Case) -> str:
        index, offset = compute_depths(case).argmax(), get_offset(case)
        operation = f"{'plus' if offset > 0 else 'minus'} {abs(offset)}"
        offset_text = f" {operation}, which here makes {index + offset}" if offset else ""
        return (
            f"Your answers match the elbow's index in `ks`{offset_text}. Return the k at that "
            f"index: ks[{index}] is {case.ks[index]}."
        )

    return Mistake(
        "position",
        explain_mistake,
        matches_result=lambda k, case: k - get_offset(case) in find_elbow_indices(case),
    )


def create_drop_mistake(description: str, compute_scores: Scorer, offset: int) -> Mistake:
    """Create the mistake of returning the k before (`offset` 0) or after (1) the largest drop."""

    def explain_mistake(case: Case) -> str:
        before, after = format_distinct(case.costs[compute_scores(case).argmax() :][:2])
        return (
            f"Your answers match the biggest {description} between neighbours, here from "
            f"{before} to {after}. One drop says nothing about the rest of the curve: the elbow "
            "is measured from the line."
        )

    def has_interior_maximum(case: Case) -> bool:
        """Return whether the best k of `case` is interior: some answers skip both ends."""
        return 0 < int(compute_scores(case).argmax()) + offset < len(case.ks) - 1

    return Mistake(
        "biggest-drop",
        explain_mistake,
        matches_result=create_maximum_matcher(compute_scores, offset),
        applies_to=has_interior_maximum,
    )


def explain_even_spacing(case: Case) -> str:
    return (
        "Your answers match a line that falls by the same amount at each index. The steps between "
        f"these ks are {format_numbers(np.diff(case.ks))}, and the line falls in proportion."
    )


MISTAKES = (
    create_index_mistake(lambda case: 0),
    create_index_mistake(lambda case: 1),
    create_index_mistake(lambda case: 2),
    create_index_mistake(lambda case: -1),
    create_index_mistake(lambda case: case.ks[0]),
    Mistake(
        "returns-cost",
        "Your answers match the cost at the elbow. Return the k that has this cost.",
        matches_result=lambda cost, case: np.isclose(
            cost, case.costs[find_elbow_indices(case)]
        ).any(),
    ),
    Mistake(
        "lowest-cost",
        "Your answers match the lowest cost. More clusters always cost less, so that is always "
        "the last k. The elbow is where more clusters stop helping much.",
        matches_result=lambda k, case: k == case.ks[-1],
    ),
    *(
        create_drop_mistake(description, compute_scores, offset)
        for description, compute_scores in [
            ("drop", compute_drops),
            ("drop in per cent", lambda case: compute_drops(case) / case.costs[:-1]),
            ("drop for each step of k", lambda case: compute_drops(case) / np.diff(case.ks)),
        ]
        for offset in (0, 1)
    ),
    Mistake(
        "sharpest-bend",
        "Your answers match the largest second difference: the sharpest bend between a point and "
        "its two neighbours. Here the elbow is measured from the line, which spans the curve.",
        matches_result=create_maximum_matcher(lambda case: np.diff(case.costs, 2), offset=1),
    ),
    Mistake(
        "above-the-line",
        "Your answers match the point that is highest against the line, not the lowest. The sign "
        "of your differences must agree with your choice of maximum or minimum.",
        matches_result=create_maximum_matcher(lambda case: -compute_depths(case)),
    ),
    Mistake(
        "either-side",
        "Your answers match the point farthest from the line on either side. Yours lies above it, "
        "and is no elbow: keep the sign of each difference.",
        matches_result=create_maximum_matcher(lambda case: np.abs(compute_depths(case))),
    ),
    Mistake(
        "even-spacing",
        explain_even_spacing,
        matches_result=create_maximum_matcher(
            lambda case: compute_depths(case.replace(ks=np.arange(len(case.ks))))
        ),
    ),
)

EXERCISE = Exercise(
    reference_solution=elbow,
    chapter=CHAPTERS[7],
    picture="elbow",
    hints=HINTS,
    argument_schemas={"ks": ArraySchema("m"), "costs": FloatArray("m")},
    result_schema=FloatArray("", keep_dtype=True),
    cases=generate_cases,
    edge_cases={
        "a tie between two elbows": lambda case: len(find_elbow_indices(case)) > 1,
        "only three values of k": lambda case: len(case.ks) == 3,
    },
    is_valid_case=is_valid_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
