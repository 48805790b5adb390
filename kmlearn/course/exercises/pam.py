"""Exercise: the SWAP phase of PAM."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_distinct, format_number, format_vector
from kmlearn.course.cases import distance_matrices, slow_convergence
from kmlearn.course.cases.distance_matrices import compute_tie_tolerance
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.common import create_finite_sentinel_mistake
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import IndexArray, IndexSet


def pam(D: Array, medoids: Array) -> Array:
    """Return medoids that no single swap improves, starting from the given ones.

    The cost of some medoids is the sum, over all the points, of the distance to
    the nearest medoid. A swap replaces one medoid with any point that is not a
    medoid. Make swaps that lower the cost until there are none: that can take
    dozens of swaps. Classic PAM makes the best swap each time, but any order will
    do here. Your result must cost no more than the initial medoids.

    Args:
        D: (n, n) distance matrix: D[i, j] is the distance between points i and j.
        medoids: (k,) array of distinct row indices of D, with 1 <= k < n.

    Returns:
        k distinct row indices of D, in any order.

    Example:
        Row 0 costs 0 + 1 + 5 = 6. Swapping it for row 1 gives 1 + 0 + 4 = 5, and
        no swap improves on that.

        >>> pam(np.array([[0, 1, 5], [1, 0, 4], [5, 4, 0]]), np.array([0]))
        array([1])
    """
    return km.pam(D, medoids)


HINTS = (
    "First write a helper that gives the cost of any medoids. Then try every medoid against every "
    "other point, and make another pass whenever something has changed.",
    "D[:, medoids] has a row for each point and a column for each medoid. Try each swap on a copy "
    "of the medoids, so that there is nothing to undo when it does not help.",
    "The cost is D[:, medoids].min(axis=1).sum(). Loop: for each index i and each row that is "
    "not a medoid, copy the medoids and put that row at i; keep the copy if it costs strictly "
    "less. Return after a whole pass that keeps nothing.",
)


class Swap(NamedTuple):
    removed_row: int
    added_row: int
    cost: float


def create_line_case(coordinates: list[float], medoids: list[int]) -> Case:
    """Create a case of one-dimensional points at `coordinates`, with initial `medoids`."""
    case = distance_matrices.create_case(np.array(coordinates)[:, None])
    return case.replace(medoids=np.array(medoids))


# The middle point is optimal for any cost function, so only a kept worse swap can move it.
OPTIMAL_CASE = create_line_case([0, 2, 4, 1, 3], medoids=[1])
# No swap ties at the only local minimum of these cases. They run first, so that a timeout on a
# later case that has a tie is evidence that the tie caused it.
TIE_FREE_CASES = (
    OPTIMAL_CASE,
    create_line_case([0, 1, 3, 20, 22, 25], medoids=[0, 2]),
    create_line_case([0.5, 0.1, 0.8, 4.1, 4.3, 4.9, 9.6, 9.2, 9.9], medoids=[1, 0, 2]),
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    yield from TIE_FREE_CASES
    for n, k in [(5, 1), (4, 3), (6, 2), (11, 4), (17, 6)]:
        for case in distance_matrices.generate_cases(rng, [n]):
            yield case.replace(medoids=rng.permutation(sort_distinct_rows(case.X)[:k]))
    for k, case in zip([1, 2] * 5, distance_matrices.generate_cases(rng, [5, 11]), strict=True):
        yield case.replace(medoids=pam(case.D, sort_distinct_rows(case.X)[:k]))
    # Starting from BUILD, or from the first two rows, reaches a local minimum of higher cost.
    X = np.array([[2, 3], [0, 0], [3, 5], [2, 5], [5, 3], [4, 1]])
    yield distance_matrices.create_case(X).replace(medoids=np.array([5, 3]))
    # Only the first or the last row improves on these, and only in place of one medoid.
    yield create_line_case([1, 0, 2, 9], medoids=[3, 1])
    yield create_line_case([9, 0, 2, 1], medoids=[1, 0])
    yield create_line_case([1, 0, 2, 9], medoids=[1, 3])
    # A swap that leaves the cost unchanged can enable one that lowers it.
    yield create_line_case([0, 7, 4, 5, 3], medoids=[1, 4])
    # Best-swap PAM needs more than k swaps here.
    yield create_line_case([32, 16, 18, 9, 11, 24, 14, 20, 2], medoids=[0, 1])
    # A relative improvement of 1 / 9,000, and an absolute one of 0.00005.
    yield create_line_case([0, 5000, 5001, 5002, 9000], medoids=[1])
    yield create_line_case([0.001, 0.005, 0.00505, 0.0051, 0.009], medoids=[1])
    for offset in rng.integers(5, 10, 3):
        # Each medoid is optimal within its cluster, but one of the first two is redundant.
        yield create_line_case([0, 1, offset, offset + 2, offset + 5], medoids=[0, 1, 3])
    yield from slow_convergence.generate_many_swap_cases()


def sort_distinct_rows(X: Array) -> Array:
    """Return the indices of the distinct rows of `X`, sorted. The first k need many swaps."""
    return np.unique(X, axis=0, return_index=True)[1]


def is_valid_case(case: Case) -> bool:
    k = len(case.medoids)
    return k < len(case.D) and (case.D[np.ix_(case.medoids, case.medoids)] == 0).sum() == k


def compute_cost(D: Array, medoids: Array) -> float:
    return D[medoids].min(axis=0).sum()


def compute_swap_costs(D: Array, medoids: Array) -> Array:
    """Compute the (k, n) costs after replacing each of `medoids` with each row of `D`."""
    remaining_distances = [
        D[np.delete(medoids, index)].min(axis=0, initial=D.max()) for index in range(len(medoids))
    ]
    return np.minimum(np.array(remaining_distances)[:, None], D).sum(axis=2)


def find_improving_swap(D: Array, medoids: Array) -> Swap | None:
    """Return the best swap for `medoids`, if it lowers the cost by more than rounding error."""
    costs = compute_swap_costs(D, medoids)
    index, row = divmod(int(costs.argmin()), len(D))
    is_improvement = costs[index, row] < compute_cost(D, medoids) - compute_tie_tolerance(D)
    return Swap(medoids[index], row, costs[index, row]) if is_improvement else None


def costs_more_than_initial(medoids: Array, case: Case) -> bool:
    initial_cost = compute_cost(case.D, case.medoids)
    return compute_cost(case.D, medoids) > initial_cost + compute_tie_tolerance(case.D)


def check_result(actual: Array, expected: Array, case: Case) -> None:
    if sorted(actual) == sorted(expected):
        return
    k, cost = len(case.medoids), compute_cost(case.D, actual)
    if not len(actual) == len(set(actual)) == k:
        raise IncorrectResultError(
            f"The result should hold as many distinct rows as `medoids` does: {k}."
        )
    if costs_more_than_initial(actual, case):
        actual_cost, initial_cost = format_distinct([cost, compute_cost(case.D, case.medoids)])
        raise IncorrectResultError(
            f"Your medoids cost {actual_cost}, but the initial ones cost only {initial_cost}."
        )
    if swap := find_improving_swap(case.D, actual):
        actual_cost, swapped_cost = format_distinct([cost, swap.cost])
        raise IncorrectResultError(
            f"Your medoids cost {actual_cost}, but swapping row {swap.removed_row} for row "
            f"{swap.added_row} gives {swapped_cost}."
        )


def explain_tied_swap(case: Case) -> str:
    """Describe a swap that ties with the reference result for `case`, or return ""."""
    medoids = pam(case.D, case.medoids)
    cost = compute_cost(case.D, medoids)
    is_tied = np.isclose(compute_swap_costs(case.D, medoids), cost, rtol=1e-12, atol=0)
    is_tied[:, medoids] = False
    for index, row in np.argwhere(is_tied):
        return (
            "It did finish on inputs without ties, and this one has a tie: with the medoids "
            f"{format_vector(medoids)}, swapping row {medoids[index]} for row {row} leaves the "
            f"cost at {format_number(cost)}. Such a swap can be made and undone for ever, so keep "
            "a swap only if the cost is strictly lower."
        )
    return ""


def is_unchanged(medoids: Array, case: Case) -> bool:
    return set(medoids) == set(case.medoids)


def swaps_once(medoids: Array, case: Case) -> bool:
    if not find_improving_swap(case.D, case.medoids):
        return not costs_more_than_initial(medoids, case)
    is_improved = compute_cost(case.D, medoids) < compute_cost(case.D, case.medoids)
    return is_improved and len(set(case.medoids) - set(medoids)) == 1


def find_cluster_medoids(D: Array, medoids: Array) -> set[int] | None:
    """Return the optimal rows within the clusters of `medoids`, or None if a point is tied."""
    tolerance = compute_tie_tolerance(D)
    member_masks = D[medoids] <= D[medoids].min(axis=0) + tolerance
    if member_masks.sum() > len(D):
        return None
    totals = np.where(member_masks, member_masks @ D, np.inf)
    return set(np.nonzero(totals <= totals.min(axis=1, keepdims=True) + tolerance)[1])


def alternates_to_convergence(medoids: Array, case: Case) -> bool | None:
    if find_cluster_medoids(case.D, case.medoids) == set(case.medoids):
        return is_unchanged(medoids, case)
    if (cluster_medoids := find_cluster_medoids(case.D, medoids)) is None:
        return None
    return cluster_medoids >= set(medoids) and not costs_more_than_initial(medoids, case)


def alternates_once(medoids: Array, case: Case) -> bool | None:
    cluster_medoids = find_cluster_medoids(case.D, case.medoids)
    return None if cluster_medoids is None else cluster_medoids >= set(medoids)


def keeps_worse_swap(medoids: Array, case: Case) -> bool | None:
    is_worse = costs_more_than_initial(medoids, case) and len(set(medoids)) == len(case.medoids)
    return is_worse if is_worse or case is OPTIMAL_CASE else None


def minimizes_row_sums(medoids: Array, case: Case) -> bool:
    totals = case.D.sum(axis=1)
    kth_smallest_total = np.sort(totals)[len(medoids) - 1]
    return totals[medoids].max() <= kth_smallest_total + compute_tie_tolerance(case.D)


ALTERNATION_EXPLANATION = (
    "Your answers match assigning the points and then taking each cluster's medoid, as in "
    "Lloyd's algorithm. That only moves a medoid within its own cluster, and gets stuck. PAM "
    "tries every point in place of every medoid, and compares the total costs."
)

MISTAKES = (
    Mistake(
        "never-swaps",
        "You always return the initial medoids. Print the cost of each swap that you try, and "
        "the medoids after a swap that lowers it.",
        matches_result=is_unchanged,
    ),
    Mistake(
        "one-swap",
        "Your result is never more than one swap from the initial medoids. One swap can enable "
        "another, so search again from the new medoids, until a whole pass finds nothing.",
        matches_result=swaps_once,
    ),
    Mistake("alternates", ALTERNATION_EXPLANATION, matches_result=alternates_to_convergence),
    Mistake("alternates", ALTERNATION_EXPLANATION, matches_result=alternates_once),
    Mistake(
        "squared-distances",
        "Your answers match a cost made of squared distances. PAM sums D as it is, so that one "
        "outlier cannot outweigh the rest.",
        matches_result=lambda medoids, case: not find_improving_swap(case.D**2, medoids),
    ),
    Mistake(
        "sums-all-medoids",
        "Your answers match a cost that sums each point's distances to all the medoids, which "
        "pulls them all into the middle. Only the nearest medoid counts for each point.",
        matches_result=minimizes_row_sums,
    ),
    Mistake(
        "keeps-worse-swap",
        "So your code keeps a swap that raises the cost. After a swap that does not help, the "
        "medoids must be as they were before it.",
        matches_result=keeps_worse_swap,
    ),
    create_finite_sentinel_mistake("D"),
)

EXERCISE = Exercise(
    reference_solution=pam,
    chapter=CHAPTERS[9],
    picture="medoids",
    hints=HINTS,
    argument_schemas=distance_matrices.ARGUMENT_SCHEMAS
    | {"medoids": IndexArray("k", target_axis="n")},
    result_schema=IndexSet(target_axis="n"),
    cases=generate_cases,
    example_context={"X": np.array([[0], [1], [5]])},
    edge_cases={
        "initial medoids that no swap improves": lambda case: (
            not find_improving_swap(case.D, case.medoids)
        ),
        "a single medoid": lambda case: len(case.medoids) == 1,
    },
    is_valid_case=is_valid_case,
    simplify_case=distance_matrices.round_distances,
    check_result=check_result,
    mistakes=MISTAKES,
    advice="Print each swap that your code tries, with its cost, and see what happens to this one.",
    timeout_advice=explain_tied_swap,
)
