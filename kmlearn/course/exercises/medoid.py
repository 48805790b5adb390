"""Exercise: the medoid of a cluster."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_number, format_numbers
from kmlearn.course.cases import distance_matrices, random_data
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes import source_patterns
from kmlearn.course.mistakes.causes import ZERO_MINIMUM_CAUSE, Cause, add_causes
from kmlearn.course.mistakes.common import (
    create_always_last_mistake,
    create_finite_sentinel_mistake,
    create_zero_sentinel_mistake,
)
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import IndexArray


def medoid(D: Array, members: Array) -> int:
    """Return the member with the smallest total distance to the members.

    Rows that are not members play no part. On a tie, either member will do.

    Args:
        D: (n, n) distance matrix: D[i, j] is the distance between points i and j.
        members: (m,) array of one or more row indices of D, in any order.

    Returns:
        A row index of D: one of the values in `members`.

    Example:
        Among the members, row 1 has a total of 3 + 4 = 7, row 2 has 3 + 1 = 4
        and row 3 has 4 + 1 = 5.

        >>> D = np.array([[0, 2, 5, 6], [2, 0, 3, 4], [5, 3, 0, 1], [6, 4, 1, 0]])
        >>> medoid(D, np.array([1, 2, 3]))
        2
    """
    return km.medoid(D, members)


HINTS = (
    "Give each member a score: the sum of its distances to the members. The lowest score wins.",
    "D[members] keeps the members' rows, and indexing that with [:, members] keeps their columns "
    "too. Indices into this submatrix are no longer row indices of D.",
    "Sum the submatrix along axis 1 and take the argmin. That is an index into `members`, so "
    "look it up there.",
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    for n, m in [(3, 1), (4, 2), (5, 5), (6, 4), (9, 5), (12, 6), (16, 9), (25, 16)]:
        for case in distance_matrices.generate_cases(rng, [n]):
            yield case.replace(members=rng.permutation(n)[:m])
    for _ in range(4):
        # With an outlier among the members, squared distances select a different one.
        X = np.vstack([random_data.generate_integer_points(rng, 7, 2), [[40, 30]]])
        yield distance_matrices.create_case(X).replace(members=rng.permutation(8)[:6])
    for distance in rng.integers(2, 9, 3):
        # The point with the smallest total distance is not a member.
        X = np.array([[0, 0], [distance, 0], [-2, 0], [0, 3]])
        yield distance_matrices.create_case(X).replace(members=rng.permutation([1, 2, 3]))
    # Duplicate members are at distance 0, and each of them counts.
    X = np.array([[0], [2], [0], [1], [0]])
    yield distance_matrices.create_case(X).replace(members=np.arange(5))


def get_submatrix(case: Case) -> Array:
    return case.D[np.ix_(case.members, case.members)]


def compute_totals(case: Case) -> Array:
    return get_submatrix(case).sum(axis=1)


def find_minimum_indices(scores: Array) -> Array:
    """Return the indices of the `scores` that equal the minimum within rounding error."""
    tolerance = distance_matrices.compute_tie_tolerance(np.abs(scores)) / 4
    return np.flatnonzero(scores <= scores.min() + tolerance)


def check_result(actual: Array, expected: int, case: Case) -> None:
    if actual == expected:
        return
    if actual not in case.members:
        raise IncorrectResultError(f"Row {actual} is not one of the members.")
    if actual not in case.members[find_minimum_indices(compute_totals(case))]:
        raise IncorrectResultError(
            f"The members' totals, in their order, are {format_numbers(compute_totals(case))}."
        )


def create_member_matcher(compute_scores: Callable[[Case], Array]) -> Callable[[Any, Case], bool]:
    """Match the member that minimises `compute_scores`, which scores each member."""
    return lambda row, case: row in case.members[find_minimum_indices(compute_scores(case))]


def create_index_matcher(compute_scores: Callable[[Case], Array]) -> Callable[[Any, Case], bool]:
    """Match the index at which `compute_scores` has its minimum."""
    return lambda row, case: row in find_minimum_indices(compute_scores(case))


def explain_member_index(case: Case) -> str:
    index = compute_totals(case).argmin()
    return (
        "Your answers match an index into `members`, not a row of D. Here "
        f"members[{index}] is row {case.members[index]}."
    )


def explain_squared_distances(case: Case) -> str:
    totals = format_numbers((get_submatrix(case) ** 2).sum(axis=1))
    return (
        f"Your answers match totals of squared distances: {totals}. Squaring lets one outlier "
        "decide, which a medoid is meant to avoid. Use D as it is."
    )


def explain_all_columns(case: Case) -> str:
    return (
        f"Your answers match summing the distances to all {len(case.D)} points, members or not. "
        "Only the members' columns of D count."
    )


def explain_non_member(case: Case) -> str:
    totals = case.D[:, case.members].sum(axis=1)
    return (
        f"Your answers match the best of all the rows. Row {totals.argmin()} does have a total of "
        f"{format_number(totals.min())}, but only a member can be the medoid."
    )


MISTAKES = (
    Mistake("position", explain_member_index, matches_result=create_index_matcher(compute_totals)),
    Mistake(
        "position",
        "Your answers match an index into the submatrix that is left when only the members are "
        "kept. Return the row that this member has in D itself.",
        matches_result=create_index_matcher(
            lambda case: compute_totals(case.replace(members=np.sort(case.members)))
        ),
    ),
    Mistake(
        "returns-total",
        "Your answers match the smallest total itself. Return the row that has this total.",
        lambda D, members: compute_totals(Case(D=D, members=members)).min(),
    ),
    Mistake(
        "squared-distances",
        explain_squared_distances,
        matches_result=create_member_matcher(lambda case: (get_submatrix(case) ** 2).sum(axis=1)),
    ),
    Mistake(
        "sums-all-rows",
        explain_all_columns,
        matches_result=create_member_matcher(lambda case: case.D[case.members].sum(axis=1)),
    ),
    Mistake(
        "sums-all-rows",
        explain_all_columns,
        matches_result=create_index_matcher(lambda case: case.D.sum(axis=1)),
    ),
    Mistake(
        "not-a-member",
        explain_non_member,
        matches_result=create_index_matcher(lambda case: case.D[case.members].sum(axis=0)),
    ),
    Mistake(
        "greatest-total",
        "Your answers match the largest total: the member at the edge, not the one in the middle.",
        matches_result=create_member_matcher(lambda case: -compute_totals(case)),
    ),
    Mistake(
        "farthest-member-only",
        "Your answers match scoring each member by its one largest distance. Sum them all.",
        matches_result=create_member_matcher(lambda case: get_submatrix(case).max(axis=1)),
    ),
    *add_causes(
        Mistake(
            "always-first",
            "You always return the first member, as if no other had a lower score.",
            lambda D, members: members[0],
        ),
        Cause(
            source_patterns.has_repeated_index,
            "D[members, members] pairs each member with itself, and so gives only zeros.",
        ),
        ZERO_MINIMUM_CAUSE,
        Cause(
            source_patterns.has_argmin_of_scalar,
            "A sum with no axis makes one number of all the members' distances.",
        ),
    ),
    create_always_last_mistake("member", "total", lambda D, members: members[-1]),
    create_zero_sentinel_mistake("the smallest total", faulty_implementation=lambda D, members: -1),
    create_finite_sentinel_mistake("D"),
)

EXERCISE = Exercise(
    reference_solution=medoid,
    chapter=CHAPTERS[9],
    picture="medoids",
    hints=HINTS,
    argument_schemas=distance_matrices.ARGUMENT_SCHEMAS
    | {"members": IndexArray("m", target_axis="n")},
    result_schema=IndexArray("", target_axis="n"),
    cases=generate_cases,
    example_context={"X": np.array([[0], [2], [5], [6]])},
    edge_cases={
        "a single member": lambda case: len(case.members) == 1,
        "a tie between members": lambda case: len(find_minimum_indices(compute_totals(case))) > 1,
    },
    simplify_case=distance_matrices.round_distances,
    check_result=check_result,
    mistakes=MISTAKES,
)
