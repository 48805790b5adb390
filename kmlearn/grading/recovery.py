"""Grade a function although top-level code around it fails."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from kmlearn.grading.execution.client import FUNCTION_MISSING, LoadFailure
from kmlearn.grading.extraction import (
    extract_function,
    find_dependencies,
    is_redefined_as_stub,
    trim_imports,
)
from kmlearn.grading.feedback.formatting import format_paragraph
from kmlearn.grading.source import format_line_label
from kmlearn.grading.verdict import Verdict

MAX_RETRY_COUNT = 3


class Attempt(NamedTuple):
    """The `verdict` on one version of a source, and its `load_failure` if it did not load."""

    verdict: Verdict
    load_failure: LoadFailure | None


def grade_with_recovery(name: str, source: str, grade: Callable[[str, bool], Attempt]) -> Verdict:
    """Grade the function `name` in `source`. If loading fails, retry with less top-level code.

    `grade(source, is_final)` makes one attempt. Without `is_final`, only a pass is used, because
    the omitted code may be the cause of a failure.
    """
    if is_redefined_as_stub(source, name):
        source = extract_function(source, name)
    first = latest = reported = grade(source, True)
    excluded_lines: list[int] = []
    is_final = True
    for _ in range(MAX_RETRY_COUNT):
        if not (failure := latest.load_failure):
            break
        line = failure.line or 0
        dependencies = find_dependencies(source, name)
        is_trimmed = latest is first and line in trim_imports(dependencies, name)
        if is_needed := not is_trimmed and any(line in each.lines for each in dependencies):
            excluded_lines.append(line)
        if is_final and (is_needed or failure.is_syntax_error):
            reported, is_final = latest, False
        statements = find_dependencies(source, name, tuple(excluded_lines))
        is_defined = any(name in statement.bound_names for statement in statements)
        if not is_defined or (latest is not first and not is_needed):
            break
        latest = grade(extract_function(source, name, excluded_lines), is_final)
        if not latest.load_failure and (is_final or latest.verdict.status == "passed"):
            return _add_load_failure(latest.verdict, first, source)
    return reported.verdict


def _add_load_failure(verdict: Verdict, failed_attempt: Attempt, source: str) -> Verdict:
    """Return `verdict` with a report of the top-level code that failed in `failed_attempt`."""
    failure = failed_attempt.load_failure
    assert failure is not None
    if failure.cause == FUNCTION_MISSING:
        note = f"Top-level code assigns another value to `{verdict.name}`, and was skipped."
        return add_note(verdict, note, note)
    position = f" at {format_line_label(source, failure.line)}" if failure.line else ""
    return add_note(
        verdict,
        f"Top-level code failed{position} ({failure.cause}) and was skipped.",
        f"`{verdict.name}` was graded without the top-level code that failed.",
        failed_attempt.verdict.body,
    )


def add_note(verdict: Verdict, note: str, explanation: str = "", details: str = "") -> Verdict:
    """Return `verdict` with a `note` for the instructor, and an `explanation` for the student.

    The preformatted `details` follow the explanation.
    """
    parts = (verdict.body, explanation and format_paragraph(explanation), details)
    body = "\n\n".join(filter(None, parts))
    return replace(verdict, body=body, note=f"{verdict.note} {note}".strip())
