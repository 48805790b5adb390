"""Exercise: random-partition initialisation."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import EXTREME_K
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.checks import goodness_of_fit
from kmlearn.course.mistakes import source_patterns
from kmlearn.course.mistakes.causes import Cause, add_causes
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import DrawSequence, FloatArray, IndexArray


def random_partition(X: Array, k: int, rng: Generator) -> Array:
    """Return a random label for each point, with every one of the k labels used.

    Each point should be about as likely to get one label as another, and which
    points share a label should be random too. The cluster sizes may be equal or
    not. Draw from `rng` alone, in any way you like, so that the same seed gives
    the same labels.

    Args:
        X: (n, d) array. Only the number of points matters.
        k: the number of labels, from 1 to n.
        rng: a NumPy random Generator.

    Returns:
        (n,) array of labels: integers from 0 to k - 1, each at least once.

    Example:
        For five points and k = 3, [2, 0, 2, 1, 0] will do.
        [2, 0, 2, 2, 0] will not, since it lacks the label 1.

        >>> labels = random_partition(np.zeros((5, 2)), 3, np.random.default_rng(0))
        >>> len(labels), np.unique(labels)
        (5, array([0, 1, 2]))
    """
    return km.random_partition(X, k, rng)


HINTS = (
    "Drawing n labels at random is nearly right, but by chance one of them may never come up. "
    "Either draw again when that happens, or include each label once from the start.",
    "rng.integers(k, size=m) draws m labels from 0 to k - 1, and rng.permutation(a) returns a "
    "shuffled copy of a.",
    "Join np.arange(k), which is one of each, to n - k random labels with np.concatenate. Then "
    "shuffle them all, so that the first k points are not special.",
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    # With n close to k, an answer that can leave a label unused soon does.
    for n, k in [(3, 3), (4, 3), (4, 4), (5, 4), (5, 5), (7, 5), (3, 2), (6, 1), (1, 1), (40, 12)]:
        X = random_data.generate_integer_points(rng, n, 2)
        yield Case(X=X, k=k, rng=random_data.create_rng_argument(rng, 20))
    X = random_data.generate_float_points(rng, 48, 2)
    yield Case(X=X, k=3, rng=random_data.create_rng_argument(rng, 6))
    # With n a large multiple of k, every unbiased method gives each label a probability of 1 / k.
    for n, k in [(12, 2), (18, 3), (21, 3), (24, 3)]:
        X = random_data.generate_float_points(rng, n, 4)
        yield Case(X=X, k=k, rng=random_data.create_rng_argument(rng, 500))


def is_sample(case: Case) -> bool:
    return case.rng.is_sample


def count_labels(draws: list[Array], k: int) -> Array:
    """Return the (call count, k) sizes of the clusters in each of `draws`."""
    return (np.array(draws)[:, :, None] == np.arange(k)).sum(axis=1)


def describe_biased_point(draws: list[Array], k: int) -> str | None:
    """Describe the first point whose `k` labels in `draws` are significantly non-uniform."""
    probabilities = dict.fromkeys(range(k), 1 / k)
    for row, labels in enumerate(np.transpose(draws).tolist()):
        counts = Counter(labels)
        if (label := goodness_of_fit.find_improbable_outcome(counts, probabilities)) is not None:
            return (
                f"Point {row} got the label {label} in {counts[label]} of {len(draws)} calls, "
                f"where about {len(draws) // k} are expected."
            )
    return None


def describe_dependent_points(draws: list[Array]) -> str | None:
    """Describe two points that share a label in all of `draws` or in none."""
    labels = np.array(draws)
    shared_counts = (labels[:, :, None] == labels[:, None, :]).sum(axis=0)
    for i, j in np.argwhere(np.triu(shared_counts % len(draws) == 0, 1)):
        frequency = "always" if shared_counts[i, j] else "never"
        return f"In {len(draws)} calls, points {i} and {j} {frequency} shared a label."
    return None


def describe_dominant_label(draws: list[Array], k: int) -> str | None:
    """Describe `draws` if each has k − 1 singleton clusters."""
    max_size = len(draws[0]) - (k - 1)
    if (count_labels(draws, k).max(axis=1) == max_size).all():
        return f"In each of {len(draws)} calls, {max_size} of the points shared one label."
    return None


def check_result(actual: list[Array], expected: list[Array], case: Case) -> None:
    for call_index, label in np.argwhere(count_labels(actual, case.k) == 0).tolist():
        raise IncorrectResultError(f"No point has the label {label}.", call_index)
    if is_sample(case) and (
        message := describe_biased_point(actual, case.k)
        or describe_dependent_points(actual)
        or describe_dominant_label(actual, case.k)
    ):
        raise IncorrectResultError(message)


def explain_unused_label(case: Case) -> str:
    return (
        f"Every label from 0 to {case.k - 1} must come up on every call, since an empty cluster "
        "has no mean. No sequence of draws may leave one out."
    )


def includes_label_k(actual: Any, case: Case) -> bool | None:
    return None if np.max(actual) < case.k else np.max(actual) == case.k


def explain_label_k(case: Case) -> str:
    return (
        f"Your labels go up to {case.k}. They count from 0, so with k = {case.k} the highest is "
        f"{case.k - 1}."
    )


MISTAKES = (
    Mistake(
        "label-too-high", explain_label_k, matches_result=includes_label_k, use_raw_result=True
    ),
    Mistake(
        "label-unused",
        explain_unused_label,
        matches_result=lambda draws, case: not count_labels(draws, case.k).all() or None,
        applies_to=lambda case: case.k > 1,
    ),
    Mistake(
        "not-random",
        "That point's label is the same on every call. Every label must be random, including any "
        "that is there to keep a cluster from being empty.",
        matches_result=lambda draws, case: (np.ptp(draws, axis=0) == 0).any(),
        applies_to=is_sample,
    ),
    *add_causes(
        Mistake(
            "uneven-labels",
            "Your way of drawing favours some labels.",
            matches_result=lambda draws, case: bool(describe_biased_point(draws, case.k)) or None,
            applies_to=is_sample,
        ),
        Cause(
            source_patterns.has_rounding,
            "Rounding a random float halves the probability of the first and last values: draw "
            "integers directly.",
        ),
    ),
    Mistake(
        "same-groups",
        "The labels change from call to call, but which points go together must be random too. "
        "Shuffle the n points' labels, not just the k label values.",
        matches_result=lambda draws, case: bool(describe_dependent_points(draws)),
        applies_to=is_sample,
    ),
    Mistake(
        "one-draw-for-all",
        "Your code draws one label and uses it many times. Each point needs a draw of its own.",
        matches_result=lambda draws, case: bool(describe_dominant_label(draws, case.k)),
        applies_to=is_sample,
    ),
)

EXERCISE = Exercise(
    reference_solution=random_partition,
    chapter=CHAPTERS[5],
    picture="partitions",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d")},
    result_schema=DrawSequence(IndexArray("n", target_axis="k")),
    cases=generate_cases,
    edge_cases=EXTREME_K,
    check_result=check_result,
    mistakes=MISTAKES,
)
