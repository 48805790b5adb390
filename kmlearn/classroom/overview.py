"""Render index.html: notes to review, students with low marks, and the commonest mistakes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import quote

from kmlearn.classroom.records import Cell, ExerciseResult, Record
from kmlearn.classroom.templating import create_html_environment
from kmlearn.core.formatting import format_count
from kmlearn.course import get_exercise_number
from kmlearn.grading.verdict import MESSAGE_WIDTH, STATUS_SYMBOLS
from kmlearn.workspace.assignment import Assignment, round_score

TITLE = "The class at a glance"
TOP_MISTAKE_COUNT = 4
NEEDS_HELP_FRACTION = 0.5  # of the points
STATUS_LABELS = {"passed": "passed", "failed": "failed", "todo": "not attempted"}
PROSE_LINE_PATTERN = re.compile(r"  (?!line \d|cell \d)(?:\S+ )*\S+")
SHORT_ARRAY_ROW_PATTERN = re.compile(r"\[[^\[\]]{1,28}\]")
WRAP_TOLERANCE_CHARACTERS = 4


class StudentRow(NamedTuple):
    """A record with the values that the page derives from it."""

    record: Record
    scores: dict[str, Cell]
    total: Cell
    feedback_url: str

    def get_exercise_names(self, *statuses: str) -> list[str]:
        """Return the exercises whose status is one of `statuses`."""
        return [name for name, result in self.record.results.items() if result.status in statuses]


@dataclass
class FailureGroup:
    """The students who failed an exercise in one way, with the first one's result."""

    exercise_name: str
    example: ExerciseResult
    rows: list[StudentRow] = field(default_factory=list)


@dataclass
class ExerciseSummary:
    """The counts of each status of an exercise, and its failures with named mistakes first."""

    name: str
    number: int
    status_counts: Counter[str]
    failure_groups: list[FailureGroup]


def render_overview(
    records: Sequence[Record],
    assignment: Assignment,
    warnings: Sequence[str],
    filenames: Sequence[str],
    feedback_directory_name: str,
) -> bytes:
    """Return the page for `records`, with `warnings` and links to the sibling `filenames`."""
    rows = [
        StudentRow(
            record,
            record.compute_scores(assignment),
            record.compute_total(assignment),
            record.feedback_filename
            and quote(f"{feedback_directory_name}/{record.feedback_filename}"),
        )
        for record in records
    ]
    marked_rows = [(row.total, row) for row in rows if isinstance(row.total, int | float)]
    marked_rows.sort(key=lambda pair: pair[0])
    help_threshold = NEEDS_HELP_FRACTION * assignment.total_points
    summaries = [_summarize_exercise(name, rows) for name in assignment.names]
    environment = create_html_environment(
        format_count=format_count, format_percentage=format_percentage, unwrap_lines=unwrap_lines
    )
    page = environment.get_template("overview.html").render(
        title=TITLE,
        assignment=assignment,
        rows=rows,
        submitted_rows=[row for row in rows if row.record.results],
        missing_rows=[row for row in rows if not row.record.results],
        low_score_rows=[row for total, row in marked_rows if total < help_threshold],
        median_total=round_score(median([total for total, _ in marked_rows] or [0])),
        seeds=sorted({record.seed for record in records} - {0}),
        summaries=summaries,
        top_mistakes=get_top_mistakes(summaries),
        warnings=warnings,
        filenames=filenames,
        status_labels=STATUS_LABELS,
        status_symbols=STATUS_SYMBOLS,
    )
    return page.encode(errors="replace")


def is_overview_file(path: Path) -> bool:
    """Return whether any version of `render_overview` wrote the file at `path`."""
    return path.is_file() and f"<title>{TITLE}</title>".encode() in path.read_bytes()


def _summarize_exercise(name: str, rows: Sequence[StudentRow]) -> ExerciseSummary:
    status_counts: Counter[str] = Counter()
    groups: dict[str, FailureGroup] = {}
    for row in rows:
        if result := row.record.results.get(name):
            status_counts["failed" if result.status == "unknown" else result.status] += 1
            if result.status == "failed":
                key = result.mistake or result.cause
                groups.setdefault(key, FailureGroup(name, result)).rows.append(row)
    ordered = sorted(groups.values(), key=lambda g: (not g.example.mistake, -len(g.rows)))
    return ExerciseSummary(name, get_exercise_number(name), status_counts, ordered)


def get_top_mistakes(summaries: Sequence[ExerciseSummary]) -> list[FailureGroup]:
    """Return the named mistakes in `summaries` that the most students made."""
    named = [g for summary in summaries for g in summary.failure_groups if g.example.mistake]
    return sorted(named, key=lambda group: -len(group.rows))[:TOP_MISTAKE_COUNT]


def format_percentage(count: int, total_count: int) -> str:
    """Format `count` / `total_count`, keeping 0% for none and 100% for all."""
    percentage = round(100 * count / max(total_count, 1))
    return f"{min(max(percentage, 1), 99) if 0 < count < total_count else percentage}%"


def unwrap_lines(body: str) -> list[tuple[int, str]]:
    """Return the indentation and text of each line of `body`, with wrapped prose joined again.

    The browser can then wrap a message to any width. A short row of an array stays on one line.
    """
    lines: list[str] = []
    previous = ""
    for line in body.splitlines():
        is_prose = PROSE_LINE_PATTERN.fullmatch(previous) and PROSE_LINE_PATTERN.fullmatch(line)
        min_wrapped_length = MESSAGE_WIDTH - WRAP_TOLERANCE_CHARACTERS
        if is_prose and len(previous) + len(line.split()[0]) >= min_wrapped_length:
            lines[-1] += line[1:]
        else:
            lines.append(line)
        previous = line
    lines = [SHORT_ARRAY_ROW_PATTERN.sub(_use_nonbreaking_spaces, line) for line in lines]
    return [(len(line) - len(line.lstrip()), line.strip()) for line in lines]


def _use_nonbreaking_spaces(match: re.Match[str]) -> str:
    return match[0].replace(" ", "\N{NO-BREAK SPACE}")
