"""Write grades.csv, and read it back with the instructor's edits."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path

from kmlearn.classroom.records import TOTAL_COLUMN, Cell, ExerciseResult, Record
from kmlearn.classroom.spreadsheet import (
    escape_text,
    format_csv,
    parse_number,
    read_tables,
    unescape_text,
)
from kmlearn.classroom.submissions import Student
from kmlearn.course import EXERCISE_NAMES
from kmlearn.workspace.assignment import Assignment

IDENTITY_COLUMNS = ("student", "id")


def render_gradebook(records: Sequence[Record], assignment: Assignment) -> bytes:
    """Return grades.csv for `records`. `id` and `late` follow `note` if students have LMS IDs."""
    has_ids = any(record.student.id for record in records)
    header = ["student", *assignment.names, TOTAL_COLUMN, "note", *(["id", "late"] * has_ids)]
    header = list(dict.fromkeys(header + [column for record in records for column in record.edits]))
    rows = [_create_row(record, assignment) for record in records]
    table: list[Sequence[Cell]] = [header]
    table += [[_escape_cell(row.get(column)) for column in header] for row in rows]
    # Text is quoted so that it stays in one cell where Excel splits at semicolons, and without the
    # byte-order mark Excel misreads accents.
    return format_csv(table, csv.QUOTE_NONNUMERIC).encode("utf-8-sig", errors="replace")


def _create_row(record: Record, assignment: Assignment) -> dict[str, Cell]:
    return {
        "student": record.student.label,
        "id": record.student.id,
        "late": "late" if record.is_late else "",
        **record.edits,
        **record.compute_scores(assignment),
        TOTAL_COLUMN: record.compute_total(assignment),
        "note": record.note,
    }


def _escape_cell(cell: Cell) -> Cell:
    return escape_text(cell) if isinstance(cell, str) else cell


def read_gradebook(path: Path) -> tuple[list[str], list[dict[str, str]]] | None:
    """Return the exercises and rows of the grades.csv at `path`, or None if it is another file."""
    for header, *rows in filter(None, read_tables(path)):
        names = [column for column in header if column in EXERCISE_NAMES]
        if names and {"student", TOTAL_COLUMN, "note"} <= set(header):
            titles = [title or f"column {number}" for number, title in enumerate(header, start=1)]
            return names, [dict(zip(titles, map(unescape_text, row), strict=True)) for row in rows]
    return None


def restore_records(
    rows: Sequence[Mapping[str, str]], stored_records: Sequence[Record], assignment: Assignment
) -> list[Record]:
    """Return a record for each of `rows`, which were written under `assignment`.

    A cell that differs from its record in `stored_records` becomes an edit. A row without a stored
    record, from an earlier version or typed by hand, gets a record of its scores alone.
    """
    records_by_label = {record.student.label: record for record in stored_records}
    records = []
    for row in rows:
        record = records_by_label.pop(row["student"], None) or _create_record(row, assignment)
        written_row = _create_row(record, assignment)
        for column, text in row.items():
            is_score = column in assignment.points or column == TOTAL_COLUMN
            number = parse_number(text) if is_score else None
            cell = text if number is None else number
            written_cell = "" if written_row.get(column) is None else written_row[column]
            if column not in IDENTITY_COLUMNS and cell != written_cell:
                record.edits[column] = None if cell == "" else cell
        if TOTAL_COLUMN in record.edits:  # A total that is the sum of edited cells is no edit.
            total = record.edits.pop(TOTAL_COLUMN)
            if total != record.compute_total(assignment):
                record.edits[TOTAL_COLUMN] = total
        records.append(record)
    return records


def _create_record(row: Mapping[str, str], assignment: Assignment) -> Record:
    student_id = row.get("id", "")
    name = row["student"].removesuffix(f" ({student_id})")
    results = {
        exercise: ExerciseResult("passed" if parse_number(row[exercise]) == points else "unknown")
        for exercise, points in assignment.points.items()
        if row.get(exercise)
    }
    return Record(
        Student("" if name == student_id else name, student_id),
        results,
        private_notes=[row["note"]] if row["note"] else [],
        is_late=bool(row.get("late")),
    )
