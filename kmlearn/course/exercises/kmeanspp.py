"""Exercise: k-means++ initialisation, checked by the frequency of each set of centres."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_numbers, format_percentages, format_points
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import EXTREME_K
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.checks import goodness_of_fit
from kmlearn.course.checks.lloyd_variants import CENTERS_SCHEMA
from kmlearn.grading.exercise import (
    Case,
    Exercise,
    IncorrectResultError,
    Mistake,
    RngArgument,
    cache_by_case,
)
from kmlearn.grading.schemas import DrawSequence, FloatArray

# Maps the (n, chosen count) distances to the chosen centres to a sampling weight for each point.
type WeightRule = Callable[[Array], Array]
type RowIndices = tuple[int, ...]


def kmeanspp(X: Array, k: int, rng: Generator) -> Array:
    """Return k of the points as initial centres, chosen by k-means++.

    The first centre is a row of X, each row equally likely. For every later one,
    let D be a point's Euclidean distance to the nearest centre chosen so far:
    draw one row, with probability proportional to D².

    Draw only from `rng`, in any way you like. The grader calls your function
    many times, and counts which centres come up, in whatever order.

    Args:
        X: (n, d) array of points, at least k of them distinct.
        k: the number of centres, 1 or more.
        rng: a NumPy random Generator.

    Returns:
        (k, d) array of centres: the points themselves, not their row indices.

    Example:
        If 0 comes first, D² is 0, 1 and 9, so the next centre is 1 with
        probability 1/10 and 3 with probability 9/10.

        >>> kmeanspp(np.array([[0], [1], [3]]), 2, np.random.default_rng(0)).shape
        (2, 1)
    """
    return km.kmeanspp(X, k, rng)


HINTS = (
    "Choose the centres one at a time. Before each draw, every point needs one number: its "
    "squared distance to the nearest of all the centres so far.",
    "rng.integers(n) draws a row index uniformly, and rng.choice(n, p=probabilities) with the "
    "probabilities that you give it. They must sum to 1.",
    "Keep a list of row indices, starting with one from rng.integers. While it is shorter than k: "
    "take km.euclidean(X, X[rows]), its minimum along axis 1, and square that; divide by the sum; "
    "append a row drawn with those probabilities. Return X[rows].",
)

SAMPLE_CALL_COUNT = 255
# The number of possible sets of centres, summed over the cases whose frequencies are tested.
MAX_OUTCOME_COUNT = 44

# Points and k for which the faulty rules give probabilities far from the correct ones.
DISCRIMINATING_PROBLEMS = [
    ([[0, 0]] + [[4, 1]] * 4 + [[9, 8]], 1),
    ([[0, 0]] * 4 + [[1, 0]] * 4 + [[4, 0]], 2),
    ([[0.001, 0, 0]] * 10 + [[0.002, 0, 0]] * 10 + [[0.0015, 0, 0.003]], 2),
    ([[0] * 6] * 4 + [[10_000] * 6] * 4 + [[0, 0, 0, 0, 0, 100_000]], 2),
    ([[0]] * 3 + [[1]] * 3 + [[5000]], 2),
    ([[0, 0], [1, 0], [10, 0], [14, 0]], 3),
    ([[0, 0], [0, 0], [0, 1], [0, 1], [0, -15], [0, -19]], 3),
    ([[0], [1], [5], [30], [60]], 4),
]

# These distinguish a sum over the centres from a maximum: the first for answers that can repeat a
# point, the second for those that cannot.
PROBE_CASES = (
    Case(X=np.eye(3), k=3, rng=RngArgument(1, 600)),
    Case(X=np.array(DISCRIMINATING_PROBLEMS[-1][0]), k=4, rng=RngArgument(2, 800)),
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    for X, k in DISCRIMINATING_PROBLEMS:
        yield Case(X=np.array(X), k=k, rng=random_data.create_rng_argument(rng, SAMPLE_CALL_COUNT))
    # Every set is equally likely here, unless one random number is reused for several draws.
    rng_argument = random_data.create_rng_argument(rng, SAMPLE_CALL_COUNT)
    yield Case(X=np.eye(5), k=3, rng=rng_argument, is_equidistant=True)
    for n, d, k in [(3, 3, 1), (4, 1, 4), (9, 4, 3), (30, 2, 7)]:
        for X in random_data.generate_point_sets(rng, [(n, d)]):
            yield Case(X=X, k=k, rng=random_data.create_rng_argument(rng, 2))


def is_sample(case: Case) -> bool:
    return case.rng.is_sample


def is_discriminating(case: Case) -> bool:
    """Return whether `case` is sampled and not equidistant, where faulty answers would vary."""
    return is_sample(case) and not hasattr(case, "is_equidistant")


def compute_d_squared(D: Array) -> Array:
    return D.min(axis=1) ** 2


@cache_by_case
def compute_outcome_probabilities(
    case: Case, compute_weights: WeightRule, with_replacement: bool = True
) -> dict[RowIndices, float]:
    """Compute the probability of each set of centres, when sampling by `compute_weights`.

    Duplicate points are identified by their first row. Unless `with_replacement`, each row is
    chosen at most once.
    """
    D = km.euclidean(case.X, case.X)
    sequences: dict[RowIndices, float] = {(row,): 1 / len(D) for row in range(len(D))}
    for _ in range(case.k - 1):
        extended_sequences: dict[RowIndices, float] = {}
        for chosen_rows, probability in sequences.items():
            weights = compute_weights(D[:, chosen_rows]).astype(float)
            weights[list(chosen_rows)] *= with_replacement
            total_weight = float(weights.sum())
            for row, weight in enumerate(weights.tolist()):
                if weight:
                    extended_sequences[*chosen_rows, row] = probability * weight / total_weight
        sequences = extended_sequences
    first_rows = D.argmin(axis=1).tolist()
    probabilities: dict[RowIndices, float] = defaultdict(float)
    for chosen_rows, probability in sequences.items():
        probabilities[tuple(sorted(first_rows[row] for row in chosen_rows))] += probability
    return probabilities


def find_center_rows(draws: list[Array], case: Case) -> Array:
    """Return, sorted for each of `draws`, the first row of X that equals each centre, or −1."""
    errors = np.abs(np.array(draws)[:, :, None] - case.X).max(axis=3)
    is_point = errors.min(axis=2) <= CENTERS_SCHEMA.compute_tolerance(case)
    return np.sort(np.where(is_point, errors.argmin(axis=2), -1))


def count_outcomes(center_rows: Array) -> Counter[RowIndices]:
    return Counter(map(tuple, center_rows.tolist()))


def check_result(actual: list[Array], expected: list[Array], case: Case) -> None:
    center_rows = find_center_rows(actual, case)
    for call_index, rows in enumerate(center_rows.tolist()):
        if -1 in rows:
            raise IncorrectResultError("Every centre must be one of the points in X.", call_index)
        if len(set(rows)) < case.k:
            raise IncorrectResultError(
                "No point can come up twice: once it is chosen, its D² is 0.", call_index
            )
    if not is_sample(case):
        return
    counts = count_outcomes(center_rows)
    probabilities = compute_outcome_probabilities(case, compute_d_squared)
    if outcome := goodness_of_fit.find_improbable_outcome(counts, probabilities, MAX_OUTCOME_COUNT):
        raise IncorrectResultError(
            f"In {counts[outcome]} of {len(actual)} calls you chose "
            f"{format_points(case.X[[*outcome]])}. k-means++ does that about "
            f"{probabilities[outcome] * len(actual):.0f} times, and chance cannot explain the "
            "difference."
        )


def create_rule_mistake(name: str, description: str, compute_weights: WeightRule) -> Mistake:
    """Create the mistake `name` of sampling by `compute_weights`, as `description` puts it."""

    def generate_distributions(case: Case) -> Iterator[dict[RowIndices, float]]:
        """Yield the distributions of `case`: with repeats, without repeated rows or points."""
        yield compute_outcome_probabilities(case, compute_weights)
        yield compute_outcome_probabilities(case, compute_weights, with_replacement=False)
        yield compute_outcome_probabilities(case, lambda D: compute_weights(D) * D.all(axis=1))

    def matches_result(draws: list[Array], case: Case) -> bool:
        counts = count_outcomes(find_center_rows(draws, case))
        return any(
            goodness_of_fit.is_consistent(counts, probabilities)
            for probabilities in generate_distributions(case)
        )

    def explain_mistake(case: Case) -> str:
        centers = find_most_divergent_centers(case, compute_weights)
        D = km.euclidean(case.X, centers)
        is_remaining = D.all(axis=1)
        d_squared = compute_d_squared(D)[is_remaining]
        return (
            f"Your draws match {description}. After {format_points(centers)}, that splits the "
            "probability among the other points as "
            f"{format_percentages(compute_weights(D)[is_remaining])}. Their squared distances to "
            f"the nearest centre are {format_numbers(d_squared)}, so the split should be "
            f"{format_percentages(d_squared)}."
        )

    return Mistake(
        name, explain_mistake, matches_result=matches_result, applies_to=is_discriminating
    )


def find_most_divergent_centers(case: Case, compute_weights: WeightRule) -> Array:
    """Find the k − 1 centres after which `compute_weights` differs most from D² sampling."""

    def compute_total_variation(centers: Array) -> float:
        D = km.euclidean(case.X, centers)
        actual, expected = compute_weights(D) * D.all(axis=1), compute_d_squared(D)
        return np.abs(actual / actual.sum() - expected / expected.sum()).sum() / 2

    candidates = map(np.array, permutations(np.unique(case.X, axis=0), case.k - 1))
    return max(candidates, key=compute_total_variation)


def has_constant_center(draws: list[Array], case: Case) -> bool:
    """Return whether one point is among the centres in all of `draws`, at any index."""
    return bool(set.intersection(*({*map(tuple, centers)} for centers in draws)))


def are_row_indices(draws: Any, case: Case) -> bool:
    rows = np.array(draws)
    return rows.shape[1:] == (case.k,) and set(rows.flat) <= set(range(len(case.X)))


MISTAKES = (
    Mistake(
        "row-numbers",
        lambda case: (
            "Your function returns row indices. The centres are the points in those rows: for "
            f"row 0 that is {format_points(case.X[:1])}, and together they have shape (k, d)."
        ),
        matches_result=are_row_indices,
        use_raw_result=True,
    ),
    Mistake(
        "fixed-first-center",
        lambda case: (
            "Your first centre is the same on every call. It must be drawn too, with a "
            f"probability of 1/{len(case.X)} for each row."
        ),
        matches_result=has_constant_center,
        applies_to=is_sample,
    ),
    create_rule_mistake(
        "not-squared", "probabilities proportional to D, not D²", lambda D: D.min(axis=1)
    ),
    create_rule_mistake(
        "squared-twice", "D⁴, a square that is squared again", lambda D: compute_d_squared(D) ** 2
    ),
    create_rule_mistake(
        "always-farthest",
        "always taking the farthest point, which should only be the likeliest",
        lambda D: 1.0 * (compute_d_squared(D) == compute_d_squared(D).max()),
    ),
    create_rule_mistake(
        "uniform", "equal probabilities, whatever the distance", lambda D: np.ones(len(D))
    ),
    create_rule_mistake(
        "newest-center-only",
        "distances to the newest centre only, as if the earlier ones were gone",
        lambda D: D[:, -1] ** 2,
    ),
    create_rule_mistake(
        "first-center-only",
        "distances to the first centre only, never updated",
        lambda D: D[:, 0] ** 2,
    ),
    create_rule_mistake(
        "sum-over-centers",
        "weights that count far centres too, such as the sum of the squared distances to all",
        lambda D: (D**2).sum(axis=1),
    ),
    create_rule_mistake(
        "sum-over-centers",
        "weights that count far centres too, such as the squared sum of the distances to all",
        lambda D: D.sum(axis=1) ** 2,
    ),
    create_rule_mistake(
        "farthest-center", "distances to the farthest centre", lambda D: D.max(axis=1) ** 2
    ),
)

EXERCISE = Exercise(
    reference_solution=kmeanspp,
    chapter=CHAPTERS[6],
    picture="draws",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d")},
    result_schema=DrawSequence(CENTERS_SCHEMA),
    cases=generate_cases,
    # The sampled case with k = 1 is the main test of the first draw, so it is no edge case.
    edge_cases={
        description: lambda case, is_edge_case=predicate: is_edge_case(case) and not is_sample(case)
        for description, predicate in EXTREME_K.items()
    },
    check_result=check_result,
    mistakes=MISTAKES,
    probe_cases=PROBE_CASES,
    advice="Print the probability of every row before each draw, and compare them with those that "
    "you work out by hand.",
)
