"""Create the mistakes that are common to variants of Lloyd's algorithm."""

from collections.abc import Callable

from numpy.typing import NDArray as Array

from kmlearn.core.formatting import format_point
from kmlearn.course.checks.lloyd_variants import Clustering, LloydVariant, are_centers_close
from kmlearn.course.mistakes.causes import (
    ALIASING_CAUSE,
    ITERATION_LIMIT_CAUSE,
    TOLERANCE_CAUSE,
    add_causes,
)
from kmlearn.course.mistakes.common import (
    create_finite_sentinel_mistake,
    create_swapped_pair_mistake,
)
from kmlearn.grading.exercise import Case, Mistake

# On longer runs, an iteration limit as a second mistake would hide the first.
MAX_SHORT_RUN_STATE_COUNT = 10


def create_variant_mistake(
    name: str, variant: LloydVariant, explanation: str | Callable[[Case], str]
) -> Mistake:
    """Create the mistake `name` of running the faulty `variant`."""
    return Mistake(
        name,
        explanation,
        matches_result=variant.matches_final_state,
        use_raw_result=True,
        applies_to=lambda case: len(variant.enumerate_states(case)) <= MAX_SHORT_RUN_STATE_COUNT,
    )


def find_differing_center(
    correct: LloydVariant, faulty: LloydVariant, case: Case
) -> tuple[Array, str, str]:
    """Return a cluster's member mask, and its formatted `faulty` and `correct` centres."""
    member_masks = [
        state.labels == label
        for state in reversed(correct.enumerate_states(case))
        for label in range(len(case.centers))
    ]
    for member_mask in member_masks:
        actual = format_point(faulty.compute_center(case, member_mask))
        expected = format_point(correct.compute_center(case, member_mask))
        if actual != expected:
            break
    return member_mask, actual, expected


def create_loop_mistakes(correct: LloydVariant) -> tuple[Mistake, ...]:
    """Create the mistakes in the loop around `correct`, which do not depend on its centres."""
    truncating = LloydVariant(
        correct.metric,
        lambda case, mask: correct.compute_center(case, mask).astype(case.centers.dtype),
    )

    def explain_truncation(case: Case) -> str:
        _, actual, expected = find_differing_center(correct, truncating, case)
        return (
            f"Your centres are truncated to integers: {expected} becomes {actual}. The initial "
            "centres are integers here, and an integer array, or a copy of one, cannot hold "
            "anything else. Keep your centres as floats."
        )

    def skips_first_update(actual: Clustering, case: Case) -> bool | None:
        labels, centers = actual
        is_unmoved = not labels.any() and are_centers_close(centers, case.centers, case)
        return is_unmoved or correct.matches_final_state(actual, case)

    return (
        create_variant_mistake("integer-truncation", truncating, explain_truncation),
        Mistake(
            "stops-early",
            "When the first iteration makes every label 0, your code stops before it moves the "
            "centre. What does it compare that iteration with? Previous labels that start as "
            "zeros look unchanged: start them as None.",
            matches_result=skips_first_update,
            min_matching_failures=1,
        ),
        *add_causes(
            Mistake(
                "stops-early",
                "Your run starts out right, but stops before it converges. Continue until an "
                "iteration changes no label.",
                matches_result=correct.matches_intermediate_state,
                min_matching_failures=1,
            ),
            ALIASING_CAUSE,
            ITERATION_LIMIT_CAUSE,
            TOLERANCE_CAUSE,
        ),
        create_swapped_pair_mistake(correct.matches_final_state),
        create_finite_sentinel_mistake("X", "centers"),
    )
