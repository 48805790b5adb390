"""Blackboard: "Assignment File Download" and the Grade Center's "Work Offline" file.

Blackboard is closed source, so the formats are those that public tools parse. It takes no zip of
feedback.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from kmlearn.classroom.lms.interface import (
    GradeColumn,
    RosterEntry,
    RosterLayout,
    Row,
    find_column,
    get_cells,
)
from kmlearn.classroom.spreadsheet import parse_number
from kmlearn.classroom.submissions import Student, Submission, normalize_name
from kmlearn.workspace.entries import Entry, UnreadableEntryError

NAME = "Blackboard"
QUOTES_ALL_CELLS = True

FILENAME_PATTERN = re.compile(
    r"(?P<prefix>.+?_.+?)_attempt_(?P<timestamp>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<filename>.+))"
)
TIMESTAMP_FORMAT = "%Y-%m-%d-%H-%M-%S"
# A receipt's labels are localised, so these patterns match only the layout of its lines.
RECEIPT_NAME_PATTERN = re.compile(r"[^:\n]*: *(?P<name>.*?) *\((?P<username>[^()\n]+)\) *$", re.M)
RECEIPT_FILE_PATTERN = re.compile(
    r"^\s+[^:\n]+: (?P<original>.+)\n\s+[^:\n]+: (?P<stored>.+)", re.M
)
# "Quiz 3 [Total Pts: 10 Score] |664617". A calculated column has "up to 10".
GRADE_HEADER = re.compile(r"(?P<title>.*?) *(?:\[[^\[\]:]*: *(?P<points>[^\[\]]*)\])? *\|\d+")
USERNAME_COLUMN_INDEX = 2  # after the last and first names, in every language


@dataclass
class _Attempt:
    receipt: str = ""
    files: list[tuple[str, Entry]] = field(default_factory=list)


def split_download(entries: Sequence[Entry]) -> tuple[list[Submission], list[Entry]]:
    """Return the submissions among `entries`, and the entries with other names."""
    attempts_by_prefix: dict[str, dict[str, _Attempt]] = defaultdict(lambda: defaultdict(_Attempt))
    other_entries = []
    for entry in entries:
        match = FILENAME_PATTERN.fullmatch(entry.path.parts[0])
        if not match:
            other_entries.append(entry)
            continue
        attempt = attempts_by_prefix[match["prefix"]][match["timestamp"]]
        if match["filename"]:
            attempt.files.append((match["filename"], entry))
        else:
            with suppress(UnreadableEntryError):  # The file names alone identify the student.
                attempt.receipt = (
                    entry.read_bytes().decode("utf-8-sig", "replace").replace("\r", "")
                )
    students = _identify_students(attempts_by_prefix)
    submissions = [
        _create_submission(students[prefix], attempts)
        for prefix, attempts in attempts_by_prefix.items()
    ]
    return submissions, other_entries


def _identify_students(attempts_by_prefix: dict[str, dict[str, _Attempt]]) -> dict[str, Student]:
    """Parse the keys of `attempts_by_prefix`: `{title}_{username}`, with `_` in either part."""
    students = {}
    for prefix, attempts in attempts_by_prefix.items():
        for attempt in attempts.values():
            match = RECEIPT_NAME_PATTERN.match(attempt.receipt)
            if match and prefix.endswith(f"_{match['username']}"):
                students[prefix] = Student(normalize_name(match["name"]), match["username"])
    titles = {prefix.removesuffix(student.id) for prefix, student in students.items()}
    titles = titles or {_get_common_title(list(attempts_by_prefix))}
    for prefix in attempts_by_prefix.keys() - students.keys():
        title = next((title for title in titles if title and prefix.startswith(title)), "")
        students[prefix] = Student("", prefix.removeprefix(title or _get_common_title([prefix])))
    return students


def _get_common_title(prefixes: Sequence[str]) -> str:
    """Return the longest start of all `prefixes` that ends in an underscore."""
    columns = zip(*(prefix.split("_")[:-1] for prefix in prefixes), strict=False)
    title = ""
    for fields in columns:
        if len(set(fields)) > 1:
            break
        title += f"{fields[0]}_"
    return title


def _create_submission(student: Student, attempts: dict[str, _Attempt]) -> Submission:
    timestamp = max(attempts)
    attempt = attempts[timestamp]
    original_names = {
        match["stored"].strip(): re.split(r"[/\\]", match["original"].strip())[-1]
        for match in RECEIPT_FILE_PATTERN.finditer(attempt.receipt)
    }
    entries = [
        entry.move_to(original_names.get(entry.path.parts[0]) or filename, *entry.path.parts[1:])
        for filename, entry in attempt.files
    ]
    notes = (f"Graded the latest of {len(attempts)} attempts.",) if len(attempts) > 1 else ()
    submitted_at = None
    with suppress(ValueError):
        submitted_at = datetime.strptime(timestamp, TIMESTAMP_FORMAT)
    return Submission(student, entries, notes, submitted_at=submitted_at)


def parse_roster(header: Row, rows: Sequence[Row]) -> RosterLayout | None:
    """Return the layout of a Grade Center download, or None if `header` is not one's."""
    matches = {
        index: match
        for index, cell in enumerate(header)
        if (match := GRADE_HEADER.fullmatch(cell.strip()))
    }
    id_index = find_column(header, "Username")
    if id_index is None:
        if min(matches, default=0) <= USERNAME_COLUMN_INDEX:
            return None
        id_index = USERNAME_COLUMN_INDEX
    entries = [
        RosterEntry(
            Student(" ".join(get_cells(header, row, "First Name", "Last Name")), username),
            row,
            aliases=get_cells(header, row, "Student ID"),
        )
        for row in rows
        if (username := row[id_index].strip())
    ]
    grade_columns = [
        GradeColumn(index, match["title"], parse_number(points.partition(" ")[0]))
        for index, match in matches.items()
        if not (points := match["points"] or "").lower().startswith("up to")
    ]
    return RosterLayout(entries, id_index, grade_columns)
