"""Read the earlier results in an output directory, and replace them with merged ones."""

import json
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from zlib import crc32

from kmlearn.classroom.atomic import check_writable, write_atomically
from kmlearn.classroom.feedback import is_feedback_file, render_feedback, render_feedback_zip
from kmlearn.classroom.gradebook import read_gradebook, render_gradebook, restore_records
from kmlearn.classroom.overview import is_overview_file, render_overview
from kmlearn.classroom.records import Record
from kmlearn.classroom.roster import Roster
from kmlearn.workspace import UsageError
from kmlearn.workspace.archives import sanitize_filename
from kmlearn.workspace.assignment import Assignment

GRADEBOOK_FILENAME = "grades.csv"
OVERVIEW_FILENAME = "index.html"
UPLOAD_FILENAME = "upload.csv"
FEEDBACK_DIRECTORY_NAME = "feedback"
FEEDBACK_ZIP_FILENAME = "feedback.zip"
DETAILS_FILENAME = ".kmlearn-class.json"


@dataclass
class EarlierResults:
    """What earlier runs left in an output directory.

    Attributes:
        assignment: the points and overrides that grades.csv was written with.
        column_header: the column of upload.csv that holds the marks, if that file was written.
        has_feedback_zip: whether feedback.zip was written.
    """

    assignment: Assignment | None = None
    records: list[Record] = field(default_factory=list)
    column_header: str | None = None
    has_feedback_zip: bool = False


def read_earlier_results(directory: Path) -> EarlierResults:
    """Return the results in `directory`. grades.csv decides the rows, and the rest is detail."""
    earlier = _read_details(directory / DETAILS_FILENAME)
    path = directory / GRADEBOOK_FILENAME
    if not path.exists():
        earlier.assignment, earlier.records = None, []
        return earlier
    gradebook = read_gradebook(path)
    if gradebook is None:
        raise _create_unrelated_file_error(path)
    names, rows = gradebook
    if earlier.assignment is None or set(earlier.assignment.names) != set(names):
        earlier.assignment, earlier.records = Assignment(dict.fromkeys(names, 1)), []
    earlier.records = restore_records(rows, earlier.records, earlier.assignment)
    for record in earlier.records:
        filename = sanitize_filename(f"{record.student.label}.txt")
        if not record.feedback_filename and is_feedback_file(
            _get_feedback_path(directory, filename)
        ):
            record.feedback_filename = filename
    return earlier


def _read_details(path: Path) -> EarlierResults:
    if not path.exists():
        return EarlierResults()
    try:
        details = json.loads(path.read_bytes())
        records = [Record.from_json(fields) for fields in details["records"]]
        assignment = Assignment(**details["assignment"])
        return EarlierResults(**details | {"assignment": assignment, "records": records})
    except ValueError, TypeError, KeyError:
        raise UsageError(f"{path} is damaged. Choose another --out directory.") from None


def check_replaceable(
    directory: Path, earlier: EarlierResults, *, writes_upload: bool, writes_feedback_zip: bool
) -> None:
    """Raise an error if a run would replace a file in `directory` that kmlearn did not write."""
    is_replaceable = {
        GRADEBOOK_FILENAME: True,  # read_earlier_results has checked it.
        OVERVIEW_FILENAME: is_overview_file(directory / OVERVIEW_FILENAME),
    }
    if writes_upload:
        is_replaceable[UPLOAD_FILENAME] = earlier.column_header is not None
    if writes_feedback_zip:
        is_replaceable[FEEDBACK_ZIP_FILENAME] = earlier.has_feedback_zip
    for filename in is_replaceable:
        if (directory / filename).exists() and not is_replaceable[filename]:
            raise _create_unrelated_file_error(directory / filename)
        check_writable(directory / filename)
    if (directory / FEEDBACK_DIRECTORY_NAME).is_file():
        raise _create_unrelated_file_error(directory / FEEDBACK_DIRECTORY_NAME)


def _create_unrelated_file_error(path: Path) -> UsageError:
    return UsageError(
        f"{path} was not written by kmlearn class, and would be overwritten. "
        "Move it, or choose another --out directory."
    )


def write_results(
    directory: Path,
    records: Sequence[Record],
    assignment: Assignment,
    roster: Roster | None,
    earlier: EarlierResults,
    warnings: Sequence[str],
) -> list[Path]:
    """Write every output file for `records` into `directory`, or none, and return their paths."""
    feedback = _render_changed_feedback(directory, records, assignment)
    files = {GRADEBOOK_FILENAME: render_gradebook(records, assignment)}
    if roster:
        totals = {record.student: record.compute_total(assignment) for record in records}
        files[UPLOAD_FILENAME] = roster.render_upload(totals)
    members = {
        record.feedback_member: feedback.get(path) or path.read_bytes()
        for record in records
        for path in [_get_feedback_path(directory, record.feedback_filename)]
        if record.feedback_member and (path in feedback or path.is_file())
    }
    if members:
        files[FEEDBACK_ZIP_FILENAME] = render_feedback_zip(members)
    files[OVERVIEW_FILENAME] = render_overview(
        records, assignment, warnings, list(files), FEEDBACK_DIRECTORY_NAME
    )
    details = EarlierResults(
        replace(assignment, due=None),
        list(records),
        roster.column_header if roster else earlier.column_header,
        bool(members) or earlier.has_feedback_zip,
    )
    contents = {directory / filename: content for filename, content in files.items()}
    write_atomically(
        feedback | contents | {directory / DETAILS_FILENAME: json.dumps(asdict(details)).encode()}
    )
    return [*contents, directory / FEEDBACK_DIRECTORY_NAME]


def _render_changed_feedback(
    directory: Path, records: Sequence[Record], assignment: Assignment
) -> dict[Path, bytes]:
    """Return the feedback that differs from what was last written for each of `records`.

    The instructor may have added comments to a file. It stays if its feedback is unchanged, and
    otherwise gets a backup.
    """
    used_filenames = {record.feedback_filename.casefold() for record in records}
    contents = {}
    for record in records:
        if not any(result.heading for result in record.results.values()):
            continue
        if not record.feedback_filename:
            record.feedback_filename = _allocate_filename(directory, record, used_filenames)
            used_filenames.add(record.feedback_filename.casefold())
        path = _get_feedback_path(directory, record.feedback_filename)
        content, earlier_checksum = render_feedback(record, assignment), record.feedback_checksum
        record.feedback_checksum = crc32(content)
        if path.exists() and earlier_checksum is not None:
            if record.feedback_checksum == earlier_checksum:
                continue
            if crc32(edited_content := path.read_bytes()) != earlier_checksum:
                backup_paths = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
                contents[next(backup for backup in backup_paths if not backup.exists())] = (
                    edited_content
                )
        contents[path] = content
    return contents


def _allocate_filename(directory: Path, record: Record, used_filenames: Collection[str]) -> str:
    """Return a name that differs, even in case, from `used_filenames` and from unrelated files."""
    stem = sanitize_filename(f"{record.student.label}.txt").removesuffix(".txt")
    while True:
        path = _get_feedback_path(directory, f"{stem}.txt")
        is_unrelated = path.exists() and not is_feedback_file(path)
        if path.name.casefold() not in used_filenames and not is_unrelated:
            return path.name
        stem += "_"


def _get_feedback_path(directory: Path, filename: str) -> Path:
    return directory / FEEDBACK_DIRECTORY_NAME / filename
