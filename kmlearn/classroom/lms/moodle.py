"""Moodle: "Download all submissions", the grading worksheet, and the zip of feedback files.

The formats are those of `classes/downloader.php`, `gradingtable.php` and `feedback/` in Moodle's
`mod/assign`. The worksheet's headers are localised, so its columns are also found by content.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from kmlearn.classroom.lms.interface import GradeColumn, RosterEntry, RosterLayout, Row, find_column
from kmlearn.classroom.spreadsheet import parse_number
from kmlearn.classroom.submissions import Student, Submission, normalize_name
from kmlearn.workspace.entries import Entry

NAME = "Moodle"
QUOTES_ALL_CELLS = False

# A directory, which ends in "_" before Moodle 4.1, or the prefix of a file in a flat download.
ENTRY_NAME_PATTERN = re.compile(
    r"(?P<prefix>(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+))"
    r"(?:_(?P<filename>.*))?"
)
IDENTIFIER_PATTERN = re.compile(r"(?P<word>\D+)(?P<id>\d+)")  # "Participant 7001"
LATE_STATUS_PATTERN = re.compile(r"\d+ \w+ late\b")  # "Submitted for grading - 2 hours late"
MIN_COLUMN_COUNT = 5
NAME_COLUMN_INDEX = 1


def split_download(entries: Sequence[Entry]) -> tuple[list[Submission], list[Entry]]:
    """Return the submissions among `entries`, and the entries with other names."""
    matches_by_id, other_entries = defaultdict(list), []
    for entry in entries:
        if match := ENTRY_NAME_PATTERN.fullmatch(entry.path.parts[0]):
            matches_by_id[match["id"]].append((match, entry))
        else:
            other_entries.append(entry)
    return [_create_submission(matches) for matches in matches_by_id.values()], other_entries


def _create_submission(matches: Sequence[tuple[re.Match[str], Entry]]) -> Submission:
    entries = [
        entry.move_to(match["filename"] or "", *entry.path.parts[1:])
        for match, entry in matches
        if match["plugin"] == "file" and not entry.is_directory
    ]
    has_text = any(match["plugin"] == "onlinetext" for match, _ in matches)
    first = next((match for match, _ in matches if match["plugin"] == "file"), matches[0][0])
    is_flat = bool(first["filename"])
    return Submission(
        Student(normalize_name(first["name"]), first["id"]),
        entries,
        notes=("Left out the online text.",) if has_text else (),
        feedback_member=f"{first['prefix']}_feedback.txt"
        if is_flat
        else f"{first[0]}/feedback.txt",
    )


def parse_roster(header: Row, rows: Sequence[Row]) -> RosterLayout | None:
    """Return the layout of a grading worksheet, or None if `header` is not one's."""
    id_index = find_column(header, "Identifier")
    if id_index is None:
        if not _is_localized_worksheet(header, rows):
            return None
        id_index = 0
    name_index = find_column(header, "Full name")
    # With blind marking there are neither names nor email addresses.
    if name_index is None and any("@" in cell for row in rows for cell in row):
        name_index = NAME_COLUMN_INDEX
    entries = []
    for row in rows:
        if match := IDENTIFIER_PATTERN.fullmatch(row[id_index].strip()):
            name = "" if name_index is None else row[name_index].strip()
            entries.append(
                RosterEntry(
                    Student(name, match["id"]),
                    row,
                    aliases=[match[0], *(cell for cell in row if "@" in cell)],
                    group_names=row[NAME_COLUMN_INDEX + 1 :],
                    is_late=any(LATE_STATUS_PATTERN.search(cell) for cell in row if " - " in cell),
                )
            )
    return RosterLayout(entries, id_index, _find_grade_columns(header, entries))


def _is_localized_worksheet(header: Row, rows: Sequence[Row]) -> bool:
    """Return whether all `rows` start with one word and a number, as `Teilnehmer/in7001`."""
    is_canvas = find_column(header[1:], "ID") is not None  # Its names can be "Student 1".
    if not rows or is_canvas or sum(map(bool, header)) < MIN_COLUMN_COUNT:
        return False
    matches = [IDENTIFIER_PATTERN.fullmatch(row[0].strip()) for row in rows]
    words = {match and match["word"] for match in matches}
    return len(words) == 1 and None not in words and not IDENTIFIER_PATTERN.fullmatch(header[0])


def _find_grade_columns(header: Row, entries: Sequence[RosterEntry]) -> list[GradeColumn]:
    """Find "Grade" in `header`, or else the column before the constant "Maximum grade"."""
    constants = {}
    for index in range(len(header)):
        values = {parse_number(entry.row[index]) for entry in entries}
        constants[index] = values.pop() if len(values) == 1 else None
    grade_index = find_column(header, "Grade")
    if grade_index is not None:
        max_index = find_column(header, "Maximum grade")
        return [GradeColumn(grade_index, "Grade", constants[max_index] if max_index else None)]
    return [
        GradeColumn(index - 1, header[index - 1], value)
        for index, value in constants.items()
        if value and index > 1 and not constants.get(index + 1)
    ]
