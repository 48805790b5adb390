"""Run `kmlearn class`: identify the students, grade them, and merge with the earlier results."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from kmlearn.classroom.download import Download, read_download
from kmlearn.classroom.lms.canvas import ANONYMOUS_ID_PREFIX
from kmlearn.classroom.output_directory import (
    FEEDBACK_DIRECTORY_NAME,
    UPLOAD_FILENAME,
    EarlierResults,
    check_replaceable,
    read_earlier_results,
    write_results,
)
from kmlearn.classroom.pool import grade_submissions
from kmlearn.classroom.records import TOTAL_COLUMN, Record
from kmlearn.classroom.roster import Roster
from kmlearn.classroom.submissions import Student, Submission
from kmlearn.core.formatting import format_count, join_items
from kmlearn.workspace import UsageError
from kmlearn.workspace.assignment import Assignment

NO_SUBMISSION_NOTE = "No submission."
NOT_ON_ROSTER_NOTE = f"Matches nobody on the roster, so the mark is not in {UPLOAD_FILENAME}."

type ProgressTracker = Callable[[Iterable[Record], int], Iterable[Record]]


@dataclass
class SessionResult:
    """Every student's record, those that this run graded, and the files written."""

    records: list[Record]
    graded_records: list[Record]
    warnings: list[str]
    paths: list[Path]
    roster: Roster | None


def run_session(
    download_path: Path,
    output_directory: Path,
    assignment: Assignment,
    roster_path: Path | None = None,
    column_title: str | None = None,
    track_progress: ProgressTracker = lambda records, count: records,
) -> SessionResult:
    """Grade the submissions at `download_path`, and update the results in `output_directory`.

    Everything is validated before grading starts, and nothing is written until it ends.
    """
    feedback_directory = (output_directory / FEEDBACK_DIRECTORY_NAME).resolve()
    if feedback_directory.is_relative_to(download_path.resolve()):
        raise UsageError("--out must be outside the submissions, which are never changed.")
    earlier = read_earlier_results(output_directory)
    roster = _open_roster(roster_path, column_title, output_directory, earlier)
    known_students = [record.student for record in earlier.records]
    known_students += roster.students if roster else []
    known_names = {name for s in known_students for name in (s.key, s.label, s.name)}
    with ExitStack() as exit_stack:
        download = read_download(download_path, known_names, exit_stack)
        submissions = _identify_students(download, roster, earlier.records)
        _check_mergeable(output_directory, earlier, assignment, submissions)
        check_replaceable(
            output_directory,
            earlier,
            writes_upload=roster is not None,
            writes_feedback_zip=any(submission.feedback_member for submission in submissions),
        )
        with closing(grade_submissions(submissions, assignment)) as pending_records:
            graded_records = list(track_progress(pending_records, len(submissions)))
    # Read again, since the instructor or another run may have changed grades.csv meanwhile.
    earlier = read_earlier_results(output_directory)
    _check_mergeable(output_directory, earlier, assignment, submissions)
    records = _merge_records(earlier.records, graded_records, assignment)
    warnings = download.warnings + (_apply_roster(roster, records, assignment) if roster else [])
    warnings += _find_override_warnings(assignment, records)
    records.sort(key=lambda record: record.student.sort_key)
    graded_records.sort(key=lambda record: record.student.sort_key)
    paths = write_results(output_directory, records, assignment, roster, earlier, warnings)
    return SessionResult(records, graded_records, warnings, paths, roster)


def _open_roster(
    path: Path | None, column_title: str | None, output_directory: Path, earlier: EarlierResults
) -> Roster | None:
    """Open `path`, or else the earlier upload.csv, which must not keep outdated marks."""
    if path is None and earlier.column_header and (output_directory / UPLOAD_FILENAME).exists():
        path = output_directory / UPLOAD_FILENAME
    if path is None and column_title is not None:
        raise UsageError("--column needs --roster, the gradebook's export.")
    return Roster(path, column_title or earlier.column_header) if path else None


def _identify_students(
    download: Download, roster: Roster | None, earlier_records: Sequence[Record]
) -> list[Submission]:
    """Return one submission for each student, named as on `roster` or in `earlier_records`."""
    submissions = download.submissions
    if roster:
        if download.system not in (None, roster.system):
            raise UsageError(
                f"The download is from {download.system and download.system.NAME}, "
                f"but the roster is from {roster.system.NAME}."
            )
        submissions = [
            s for submission in submissions for s in roster.identify_students(submission)
        ]
    earlier_students: dict[str, set[Student]] = defaultdict(set)
    for record in earlier_records:
        for name in (record.student.key, record.student.label, record.student.name):
            earlier_students[name].add(record.student)
    submissions_by_key: dict[str, Submission] = {}
    for submission in submissions:
        if not submission.student.id and len(earlier_students[submission.student.name]) == 1:
            (student,) = earlier_students[submission.student.name]
            submission = replace(submission, student=student)
        key = submission.student.key
        if first := submissions_by_key.get(key):
            added = [entry.move_to("second submission", entry.path) for entry in submission.entries]
            notes = (*first.notes, *submission.notes, "Two submissions were graded together.")
            submission = replace(first, entries=[*first.entries, *added], notes=notes)
        submissions_by_key[key] = submission
    return list(submissions_by_key.values())


def _check_mergeable(
    directory: Path,
    earlier: EarlierResults,
    assignment: Assignment,
    submissions: Sequence[Submission],
) -> None:
    """Raise UsageError if grading under `assignment` would drop or distort earlier marks."""
    if earlier.assignment is None:
        return
    earlier_names, names = set(earlier.assignment.names), set(assignment.names)
    keys = {submission.student.key for submission in submissions}
    regrades_all = all(record.student.key in keys for record in earlier.records if record.results)
    if names != earlier_names and not (names > earlier_names and regrades_all):
        raise UsageError(
            f"{directory} holds marks for other exercises: {join_items(earlier.assignment.names)}. "
            "Grade the same ones to update it, or choose another --out directory."
        )
    if earlier.assignment.is_from_file and not assignment.is_from_file:
        raise UsageError(
            f"{directory} was graded with an assignment file. Pass it with --assignment, "
            "or its points and overrides would be lost."
        )


def _merge_records(
    earlier_records: Sequence[Record], graded_records: Sequence[Record], assignment: Assignment
) -> list[Record]:
    """Return `graded_records` and those of `earlier_records` that they do not replace."""
    graded_by_key = {record.student.key: record for record in graded_records}
    kept_records = []
    for earlier in earlier_records:
        record = graded_by_key.pop(earlier.student.key, None)
        if record is None:
            kept_records.append(earlier)
            continue
        record.feedback_filename = earlier.feedback_filename
        record.feedback_checksum = earlier.feedback_checksum
        record.feedback_member = record.feedback_member or earlier.feedback_member
        replaced_edits = []
        for column, cell in earlier.edits.items():
            if column == "note" and cell:
                record.private_notes.append(f"Earlier note: {cell}")
            elif column in assignment.points or column == TOTAL_COLUMN:
                replaced_edits.append(f"{column} = {cell}")
            elif column != "note":
                record.edits[column] = cell
        if replaced_edits:
            record.private_notes.append(
                f"The regrade replaced your edit of grades.csv ({', '.join(replaced_edits)}). "
                "To keep a score, put it under [overrides] in the assignment file."
            )
    return [*graded_records, *kept_records]


def _apply_roster(roster: Roster, records: list[Record], assignment: Assignment) -> list[str]:
    """Add the students who submitted nothing to `records`, note unmatched ones, and warn."""
    matched_ids = set()
    for record in records:
        entries = roster.find_entries(record.student)
        matched_ids |= {entry.student.id for entry in entries}
        notes = [note for note in record.private_notes if note != NOT_ON_ROSTER_NOTE]
        record.private_notes = notes + [NOT_ON_ROSTER_NOTE] * (bool(record.results) and not entries)
    warnings = []
    if any(record.student.id.startswith(ANONYMOUS_ID_PREFIX) for record in records):
        warnings.append(
            "Canvas's gradebook has no anonymous IDs and imports no anonymous marks. "
            "Enter the totals of grades.csv in SpeedGrader."
        )
    else:
        records += [
            Record(student, private_notes=[NO_SUBMISSION_NOTE])
            for student in roster.students
            if student.id not in matched_ids
        ]
    if roster.column.max_points not in (None, assignment.total_points):
        warnings.append(
            f'"{roster.column.title}" is out of {roster.column.max_points} in '
            f"{roster.system.NAME}, but these marks are out of {assignment.total_points}. "
            "Before you import them, change its maximum there, or [points] in an assignment file."
        )
    return warnings


def _find_override_warnings(assignment: Assignment, records: Sequence[Record]) -> list[str]:
    """Return a warning if an override in `assignment` applies to none of `records`."""
    keys = {key for record in records for key in (record.student.key, record.student.label)}
    unmatched = [repr(key) for key in assignment.overrides if key not in keys]
    if not unmatched:
        return []
    return [
        f"Nobody matches {format_count(len(unmatched), 'override')}: {join_items(unmatched)}. "
        "Use the `id` or `student` cell of grades.csv."
    ]
