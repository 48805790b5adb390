"""Canvas: "Download Submissions", the gradebook's CSV, and "Re-Upload Submissions".

The formats are those of `lib/content_zipper.rb` and `lib/gradebook_importer.rb` in canvas-lms.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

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
from kmlearn.course import EXERCISE_NAMES
from kmlearn.workspace.archives import format_paths
from kmlearn.workspace.entries import Entry
from kmlearn.workspace.files import parse_exercise_name

NAME = "Canvas"
QUOTES_ALL_CELLS = False

ANONYMOUS_ID_PREFIX = "anon_"
FILENAME_PATTERN = re.compile(
    r"""
    (?P<prefix>
        (?: (?P<name> .*? ) _ )??
        (?P<late> (?: LATE | late ) _ )?
        (?P<id> anon_[A-Za-z0-9]+ | [1-9]\d* )
    )
    _ (?: (?P<attachment> [1-9]\d* ) _ (?P<filename> .+ ) | (?P<kind> text | link ) \.html )
    """,
    re.VERBOSE,
)
RESUBMISSION_SUFFIX = re.compile(r"-\d+(?=\.\w+$)")
ASSIGNMENT_HEADER = re.compile(r"(?P<title>.*) \(\d+\)", re.DOTALL)


class _Upload(NamedTuple):
    match: re.Match[str]
    entry: Entry

    @property
    def attachment_id(self) -> int:
        return int(self.match["attachment"] or 0)


def split_download(entries: Sequence[Entry]) -> tuple[list[Submission], list[Entry]]:
    """Return the submissions among `entries`, and the entries with other names."""
    uploads_by_id, other_entries = defaultdict(list), []
    for entry in entries:
        is_top_level_file = len(entry.path.parts) == 1 and not entry.is_directory
        if is_top_level_file and (match := FILENAME_PATTERN.fullmatch(entry.path.name)):
            uploads_by_id[match["id"]].append(_Upload(match, entry))
        else:
            other_entries.append(entry)
    if any(map(_are_different_students, uploads_by_id.values())):
        return [], list(entries)
    return [_create_submission(uploads) for uploads in uploads_by_id.values()], other_entries


def _are_different_students(uploads: Sequence[_Upload]) -> bool:
    """Return whether `uploads` are zips like `ana_2027_3_1.zip`, whose numbers are not IDs."""
    return all(upload.entry.is_archive for upload in uploads) and (
        len({upload.match["name"] for upload in uploads}) > 1
        or len({upload.attachment_id for upload in uploads}) < len(uploads)
    )


def _create_submission(uploads: list[_Upload]) -> Submission:
    uploads.sort(key=lambda upload: upload.attachment_id)  # IDs increase with the upload time.
    latest = uploads[-1].match
    files = [u.entry.move_to(u.match["filename"]) for u in uploads if u.match["filename"]]
    entries, superseded = _select_latest_versions(files)
    notes = [f"Left out a {u.match['kind']} entry." for u in uploads if u.match["kind"]]
    if superseded:
        notes.append(f"Left out {format_paths(superseded)}: a later upload replaces it.")
    attachment_id = latest["attachment"]
    return Submission(
        Student(normalize_name(latest["name"] or ""), latest["id"]),
        entries,
        tuple(notes),
        is_late=bool(latest["late"]),
        feedback_member=f"{latest['prefix']}_{attachment_id}_feedback.txt" if attachment_id else "",
    )


def _select_latest_versions(files: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
    """Return the latest version of each of `files`, given oldest first, and the other names.

    Canvas renames a resubmitted `a.py` to `a-1.py`. A student may also choose `part-1.py` and
    `part-2.py`, so names are versions of one file only if their base name is an exercise's or
    was uploaded too. A module gets its base name back, so that the other files can import it.
    """
    base_names = [RESUBMISSION_SUFFIX.sub("", file.path.name) for file in files]
    base_name_counts, names = Counter(base_names), {file.path.name for file in files}
    latest: dict[str, Entry] = {}
    superseded = []
    for file, base_name in zip(files, base_names, strict=True):
        is_version = base_name in names or parse_exercise_name(base_name) in EXERCISE_NAMES
        name = base_name if is_version or base_name_counts[base_name] == 1 else file.path.name
        if name in latest:
            superseded.append(latest[name].path.name)
        latest[name] = file
    entries = [
        file.move_to(name) if name.endswith(".py") else file for name, file in latest.items()
    ]
    return entries, superseded


def parse_roster(header: Row, rows: Sequence[Row]) -> RosterLayout | None:
    """Return the layout of a gradebook export, or None if `header` is not Canvas's."""
    id_index = find_column(header, "ID")
    if id_index is None or not get_cells(header, header, "Student", "LastName"):
        return None
    entries = [
        RosterEntry(
            Student(", ".join(get_cells(header, row, "Student", "LastName", "FirstName")), user_id),
            row,
            aliases=get_cells(header, row, "SIS User ID", "SIS Login ID"),
        )
        for row in rows
        if (user_id := row[id_index].strip().removesuffix(".0"))  # pandas saves 101 as 101.0
    ]
    points_row = next(
        (row for row in rows if "points possible" in (cell.strip().lower() for cell in row)),
        [""] * len(header),
    )
    grade_columns = [
        GradeColumn(index, match["title"], parse_number(points_row[index]))
        for index, cell in enumerate(header)
        if (match := ASSIGNMENT_HEADER.fullmatch(cell.strip()))
        and "read only" not in points_row[index]
    ]
    return RosterLayout(entries, id_index, grade_columns)
