"""`kmlearn class` and `kmlearn gradescope`."""

import os
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress

from kmlearn.classroom.gradescope import write_autograder
from kmlearn.classroom.records import Record
from kmlearn.classroom.session import SessionResult, run_session
from kmlearn.cli.arguments import add_assignment_arguments
from kmlearn.core.formatting import format_count
from kmlearn.reports.terminal import create_console, sanitize_text
from kmlearn.workspace import UsageError
from kmlearn.workspace.assignment import resolve_assignment


def grade_class(
    download_path: Path,
    output_directory: Path,
    assignment_path: Path | None,
    only: list[str],
    seed: int | None,
    roster_path: Path | None,
    column_title: str | None,
) -> int:
    """Grade the submissions at `download_path` into `output_directory`, and print a summary."""
    # The grading processes inherit this. Each has one core, where idle BLAS threads would spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    assignment = resolve_assignment(assignment_path, only, seed)
    result = run_session(
        download_path, output_directory, assignment, roster_path, column_title, _track_progress
    )
    create_console().print(sanitize_text(_format_summary(result)))
    return 0


def _track_progress(records: Iterable[Record], record_count: int) -> Iterator[Record]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = create_console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as progress:
        yield from progress.track(records, total=record_count, description="Grading")


def _format_summary(result: SessionResult) -> str:
    graded_records = result.graded_records
    summary = f"Graded {format_count(len(graded_records), 'submission')}"
    if late_count := sum(record.is_late for record in graded_records):
        summary += f", {late_count} late"
    if kept_count := sum(bool(record.results) for record in result.records) - len(graded_records):
        summary += f", and kept {format_count(kept_count, 'earlier result')}"
    sections = [f"{summary}."]
    if notes := [f"{r.student.label}: {r.note}" for r in graded_records if r.note]:
        sections.append("\n  ".join(["Check these by hand:", *notes]))
    if missing := [record.student.label for record in result.records if not record.results]:
        sections.append("\n  ".join(["No submission:", *missing]))
    sections.append("\n  ".join(["Wrote:", *map(str, result.paths)]))
    if roster := result.roster:
        sections.append(f'The marks for {roster.system.NAME} are in "{roster.column_header}".')
    return "\n\n".join(sections + [f"Warning: {warning}" for warning in result.warnings])


def write_gradescope_autograder(
    output_path: Path, assignment_path: Path | None, only: list[str], seed: int | None
) -> int:
    """Write the autograder's zip to `output_path`, and print its total points."""
    assignment = resolve_assignment(assignment_path, only, seed)
    if output_path.suffix.lower() != ".zip" or output_path.is_dir():
        raise UsageError(f"OUT.zip must name a zip, such as autograder.zip, not {output_path}.")
    write_autograder(output_path, assignment)
    message = (
        f"Wrote {output_path}. "
        f"On Gradescope, set the autograder's points to {assignment.total_points}."
    )
    if assignment.overrides:
        message += " It has no overrides: adjust those scores on Gradescope."
    create_console().print(sanitize_text(message))
    return 0


def add_class_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn class` to `parser`."""
    parser.add_argument(
        "download_path",
        type=Path,
        metavar="DOWNLOAD",
        help="the zip from Canvas, Moodle or Blackboard, or a directory with each student's work",
    )
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        dest="output_directory",
        metavar="OUT",
        help="the directory for the results; rows of students who are not in DOWNLOAD are kept",
    )
    add_assignment_arguments(parser)
    parser.add_argument(
        "--roster",
        type=Path,
        dest="roster_path",
        metavar="FILE",
        help="the gradebook's export, from which OUT/upload.csv is made",
    )
    parser.add_argument(
        "--column",
        dest="column_title",
        metavar="TITLE",
        help="the start of the title of the roster's column for the marks",
    )
    parser.set_defaults(run=grade_class)


def add_gradescope_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn gradescope` to `parser`."""
    parser.add_argument("output_path", type=Path, metavar="OUT.zip", help="the file to write")
    add_assignment_arguments(parser)
    parser.set_defaults(run=write_gradescope_autograder)
