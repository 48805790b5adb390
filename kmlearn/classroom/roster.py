"""Match submissions to an LMS's gradebook export, and fill in its column of marks."""

import codecs
import csv
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kmlearn.classroom.lms import SYSTEMS
from kmlearn.classroom.lms.interface import GradeColumn, RosterEntry, RosterLayout, Row, System
from kmlearn.classroom.records import Cell
from kmlearn.classroom.spreadsheet import format_csv, read_tables
from kmlearn.classroom.submissions import Student, Submission, normalize_name
from kmlearn.workspace import UsageError

MAX_TITLE_ROW_COUNT = 10  # rows that a user may have typed above the header


class Roster:
    """A gradebook export, and the column that receives the marks."""

    def __init__(self, path: Path, column_title: str | None) -> None:
        """Read `path`, and select the column whose title begins with `column_title`."""
        self.system, self._rows, self._layout = _parse_roster(path)
        self.column = _select_column(path, self._rows[0], self._layout.grade_columns, column_title)
        with path.open("rb") as file:
            self._has_bom = file.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE))
        self._entries_by_id = defaultdict(list)
        self._entries_by_alias = defaultdict(list)
        for entry in self._layout.entries:
            self._entries_by_id[entry.student.id].append(entry)
            aliases = {entry.student.id, entry.student.name, entry.student.label, *entry.aliases}
            for alias in set(map(_normalize_alias, aliases)):
                self._entries_by_alias[alias].append(entry)

    @property
    def column_header(self) -> str:
        return self._rows[0][self.column.column_index].strip()

    @property
    def students(self) -> list[Student]:
        return [entries[0].student for entries in self._entries_by_id.values()]

    def find_entries(self, student: Student) -> list[RosterEntry]:
        """Return the rows of `student`: by ID, or else by an alias that only one student has.

        A student with an ID is never matched by name, since two students can share one.
        """
        if student.id in self._entries_by_id:
            return self._entries_by_id[student.id]
        alias = _normalize_alias(student.key)
        entries = self._entries_by_alias.get(alias, [])
        if student.id:  # Excel removes the leading zeros of a numeric username.
            entries = [entry for entry in entries if _normalize_alias(entry.student.id) == alias]
        return entries if len({entry.student.id for entry in entries}) == 1 else []

    def identify_students(self, submission: Submission) -> list[Submission]:
        """Return `submission` under the roster's name: once, or once per member of its group."""
        student, entries = submission.student, self.find_entries(submission.student)
        # Moodle names a group's submission by the group's ID, which can equal a participant's.
        if not any(entry.student.name == student.name for entry in entries):
            members = [e for e in self._layout.entries if student.name in e.group_names]
            if student.name and members:
                return [
                    replace(submission, student=member.student, is_late=member.is_late)
                    for member in members
                ]
        if not entries:
            return [submission]
        roster_student = entries[0].student
        student = Student(roster_student.name or student.name, student.id or roster_student.id)
        is_late = submission.is_late or entries[0].is_late
        return [replace(submission, student=student, is_late=is_late)]

    def render_upload(self, totals: Mapping[Student, Cell]) -> bytes:
        """Return the export with `totals` in the selected column, as the LMS imports it."""
        for student, total in totals.items():
            for entry in self.find_entries(student) if total is not None else []:
                entry.row[self.column.column_index] = str(total)
                if student.id.startswith("0"):  # The LMS needs the zeros that Excel removed.
                    entry.row[self._layout.id_column_index] = student.id
        quoting = csv.QUOTE_ALL if self.system.QUOTES_ALL_CELLS else csv.QUOTE_MINIMAL
        return format_csv(self._rows, quoting).encode("utf-8-sig" if self._has_bom else "utf-8")


def _normalize_alias(alias: str) -> str:
    alias = normalize_name(alias).strip().casefold()
    return alias.lstrip("0") if alias.isdecimal() else alias


def _parse_roster(path: Path) -> tuple[System, list[Row], RosterLayout]:
    """Return the system that exported `path`, its rows from the header on, and their layout."""
    for table in read_tables(path):
        for header_index, header in enumerate(table[:MAX_TITLE_ROW_COUNT]):
            rows = table[header_index + 1 :]
            for system in SYSTEMS:
                if layout := system.parse_roster(header, rows):
                    if not layout.entries:
                        raise UsageError(f"{path} has a {system.NAME} header, but no students.")
                    return system, [header, *rows], layout
    raise UsageError(
        f"{path} is not a gradebook export. Expected the columns Student and ID (Canvas), "
        "Identifier (Moodle's grading worksheet) or Username (Blackboard)."
    )


def _select_column(
    path: Path, header: Row, columns: Sequence[GradeColumn], title: str | None
) -> GradeColumn:
    """Return the one of `columns` whose header begins with `title`. An exact title comes first."""
    if not columns:
        raise UsageError(
            f"{path} has no column for marks. Create the assignment, graded in points, "
            "and export the gradebook again."
        )
    prefix = (title or "").strip().casefold()
    matches = [c for c in columns if header[c.column_index].strip().casefold().startswith(prefix)]
    matches = [column for column in matches if column.title.casefold() == prefix] or matches
    if len(matches) == 1:
        return matches[0]
    if not title:
        problem = f"{path} has {len(columns)} columns for marks"
    elif matches:
        problem = f"{len(matches)} columns of {path} begin with {title!r}"
    else:
        problem = f"No column for marks in {path} begins with {title!r}"
    choices = "".join(f"\n  {header[column.column_index]}" for column in matches or columns)
    raise UsageError(f"{problem}. Choose one with --column:{choices}")
