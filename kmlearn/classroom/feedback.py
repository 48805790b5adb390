"""Render each student's feedback file, and the zip of them that an LMS imports."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from kmlearn.classroom.records import Record
from kmlearn.workspace.assignment import Assignment

FIRST_LINE_PATTERN = re.compile(rb".*: \d+ of \d+ passed(, .* points?)?\r?\n")
MAX_FIRST_LINE_BYTES = 2_000


def render_feedback(record: Record, assignment: Assignment) -> bytes:
    """Return the mark of `record` under `assignment`, and the messages of `kmlearn grade`.

    The byte-order mark makes a browser read UTF-8 when a web server declares no charset.
    """
    results = record.results
    sections = [
        _format_summary(record, assignment),
        "\n".join(record.notes),
        "\n".join(result.heading for result in results.values()),
        "\n".join(_format_adjustments(record, assignment)),
        *(result.message for result in results.values() if result.body),
    ]
    if record.seed:
        sections.append(
            f"The test cases were generated with seed {record.seed}. To reproduce these results:\n"
            f"  kmlearn grade {' '.join(results)} --seed {record.seed}"
        )
    return ("\n\n".join(filter(None, sections)) + "\n").encode("utf-8-sig", errors="replace")


def _format_summary(record: Record, assignment: Assignment) -> str:
    passed_count = sum(result.status == "passed" for result in record.results.values())
    summary = f"{record.student.label}: {passed_count} of {len(record.results)} passed"
    total = record.compute_total(assignment)
    if (total, assignment.total_points) == (passed_count, len(record.results)):
        return summary
    return f"{summary}, {total} of {assignment.total_points} points"


def _format_adjustments(record: Record, assignment: Assignment) -> list[str]:
    """Explain each score in `record` that is neither full points for a pass nor 0 for a failure."""
    lines = []
    manual_names = record.get_overrides(assignment).keys() | record.edits.keys()
    for name, score in record.compute_scores(assignment).items():
        prefix = f"{name}: {score} of {assignment.points[name]} points"
        if name in manual_names:
            lines.append(f"{prefix}, set by your instructor.")
        elif score and record.results[name].status == "failed":
            lines.append(f"{prefix}, since only edge cases fail.")
    return lines


def is_feedback_file(path: Path) -> bool:
    """Return whether any version of `render_feedback` wrote the file at `path`."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(FIRST_LINE_PATTERN.match(file.readline(MAX_FIRST_LINE_BYTES)))


def render_feedback_zip(contents: Mapping[str, bytes]) -> bytes:
    """Return a zip of `contents`, which maps the paths that the LMS expects to feedback."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for member, content in contents.items():
            archive.writestr(member, content)
    return buffer.getvalue()
