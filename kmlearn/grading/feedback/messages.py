"""Format the message for an answer that did not load or did not finish, and its faulty lines."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from kmlearn.grading.diagnosis.localization.fault import Localization
from kmlearn.grading.execution.client import ExecutionTerminated
from kmlearn.grading.execution.protocol import TerminationReason
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.feedback.formatting import (
    format_block,
    format_call,
    format_output,
    format_paragraph,
    join_sections,
    quote_line,
)
from kmlearn.grading.source import format_line_label, format_stack_excerpt

TERMINATION_MESSAGES = {
    TerminationReason.CALL_TIMEOUT: "Your code was still running at the time limit, so it was "
    "stopped. It may be in an endless loop: does something change in every iteration, so that "
    "the loop must end? Or it may only be slow, and need to do less work.",
    TerminationReason.CRASH: "Python itself stopped while it ran your code, with no error to "
    "show. That comes from a call such as os._exit(), from very deep recursion, or from running "
    "out of memory.",
    TerminationReason.TOTAL_TIMEOUT: "Your code reached the time limit for all of the test inputs "
    "together, so it was stopped. It may be right but slow: look for heavy work or printing in "
    "a loop.",
    TerminationReason.IDLE_TIMEOUT: "Your code was waiting and not computing, so it was stopped. "
    "Look for sleep(), or for a call that waits for a window, a lock or the network.",
}
TERMINATION_NOTES = {
    TerminationReason.CALL_TIMEOUT: "Timeout: the code is endless, or only slow.",
    TerminationReason.CRASH: "The Python process crashed or exited.",
    TerminationReason.TOTAL_TIMEOUT: "Timeout: all cases together took too long.",
    TerminationReason.IDLE_TIMEOUT: "Timeout: the code was sleeping or blocked.",
}


def get_error_advice(exercise: Exercise, error: dict[str, Any]) -> str:
    """Return the exercise's advice for the text of `error`, or else the general advice."""
    for pattern, advice in exercise.error_advice.items():
        if re.search(pattern, error["text"]):
            return advice
    undefined = re.match(r"name '(\w+)' is not defined", error["text"])
    if undefined and undefined[1] in exercise.allowed_functions:
        return (
            "Each file stands alone. To use an earlier exercise's function, add "
            f"`import kmlearn as km` and call `km.{undefined[1]}`."
        )
    return error["advice"]


def format_load_error(exercise: Exercise, error: dict[str, Any]) -> str:
    return join_sections(
        format_paragraph("Python could not get to the end of your file:"),
        format_block(error["listing"]),
        format_paragraph(get_error_advice(exercise, error)),
    )


def find_similar_name(exercise: Exercise, function_names: Iterable[str]) -> str | None:
    """Return the one of `function_names` that looks like a misspelling of the exercise's name."""
    names = {str(name).lower(): name for name in function_names}
    matches = get_close_matches(exercise.name, names, n=1, cutoff=0.7)
    return names[matches[0]] if matches else None


def format_missing_function(exercise: Exercise, similar_name: str | None) -> str:
    problem = f"Your file has no function called `{exercise.name}`."
    if similar_name:
        problem = (
            f"Your file defines `{similar_name}`, but not `{exercise.name}`: check the spelling."
        )
    return format_paragraph(
        f"{problem} The grader looks for `def {exercise.signature}:`, at the left margin."
    )


def format_termination_context(
    exercise: Exercise, termination: ExecutionTerminated, source: str
) -> str:
    """Format the call and the lines of `source` that were running at `termination`."""
    # The case on which the total time runs out varies between runs.
    is_repeatable = termination.reason != TerminationReason.TOTAL_TIMEOUT
    call = format_call(exercise, termination.case) if termination.case and is_repeatable else ""
    return join_sections(call, format_block(format_stack_excerpt(source, termination.lines)))


def format_termination(
    exercise: Exercise, termination: ExecutionTerminated, localization: Localization, source: str
) -> str:
    """Format the reason for `termination`, the faulty lines and the answer's output."""
    text = TERMINATION_MESSAGES[termination.reason]
    if localization.faults:
        text = "Your code was still running at the time limit, so it was stopped."
    if termination.case and termination.reason == TerminationReason.CALL_TIMEOUT:
        text += f" {exercise.get_timeout_advice(termination.case)}"
    is_repeatable = termination.reason != TerminationReason.TOTAL_TIMEOUT
    output = format_output("Your code printed:", termination.printed) if is_repeatable else ""
    return join_sections(format_paragraph(text), format_faults(localization, source), output)


def format_faults(localization: Localization, source: str, quoted_line: int | None = None) -> str:
    """Quote each faulty line of `source` with its evidence.

    `quoted_line` is in the traceback already, and is repeated only with further evidence.
    """
    sections = []
    for fault in localization.faults:
        evidence = fault.evidence
        if fault.line == quoted_line and not evidence:
            continue
        if fault.related_line and localization.is_only_fault:
            evidence += (
                f" It can be corrected here or on {format_line_label(source, fault.related_line)}."
            )
        elif localization.is_only_fault and not evidence:
            evidence = "A change to this line alone corrects the result above."
        paragraphs = (quote_line(source, fault.line), evidence.strip())
        sections.append("\n".join(map(format_paragraph, filter(None, paragraphs))))
    return join_sections(*sections)
