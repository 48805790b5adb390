"""Attach a cause to a mistake only for answers whose source shows that cause."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kmlearn.course.mistakes import source_patterns
from kmlearn.course.mistakes.source_patterns import SourcePredicate
from kmlearn.grading.exercise import Case, Mistake


class Cause(NamedTuple):
    matches_source: SourcePredicate
    explanation: str


def add_causes(mistake: Mistake, *causes: Cause) -> Iterator[Mistake]:
    """Yield a copy of `mistake` that explains each of `causes`, then `mistake` as the fallback."""
    for cause in causes:
        yield replace(
            mistake,
            explanation=partial(_explain_with_cause, mistake, cause),
            matches_source=cause.matches_source,
        )
    yield mistake


def _explain_with_cause(mistake: Mistake, cause: Cause, case: Case) -> str:
    return f"{mistake.explain(case)} {cause.explanation}"


TRUNCATION_CAUSES = (
    Cause(source_patterns.has_floor_division, "The operator // rounds down, and / does not."),
    Cause(
        source_patterns.has_integer_storage,
        "An integer array, or a copy of one, truncates whatever is stored in it: use floats.",
    ),
)
ALIASING_CAUSE = Cause(
    source_patterns.has_mutated_alias,
    "After `old = new`, both names refer to one array, so changing it in place changes both.",
)
ITERATION_LIMIT_CAUSE = Cause(
    source_patterns.has_low_iteration_limit,
    "Your loop has a fixed limit, but convergence can take up to 100 iterations.",
)
TOLERANCE_CAUSE = Cause(
    source_patterns.has_loose_tolerance,
    "Your code has a tolerance, but even a tiny move of a centre can change a label.",
)
ZERO_MINIMUM_CAUSE = Cause(
    source_patterns.has_zero_initial_minimum,
    "Your running minimum starts at 0, and nothing is below that. Start it at np.inf.",
)
RETURN_IN_LOOP_CAUSE = Cause(
    source_patterns.has_return_in_loop,
    "Your `return` is inside the loop, so the loop ends in its first iteration.",
)
