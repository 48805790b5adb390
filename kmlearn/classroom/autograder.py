"""Grade one submission on Gradescope: python -m kmlearn.classroom.autograder SOURCE INPUT RESULTS.

Gradescope gives 0 to a run that exceeds 768 MB or ten minutes, so this stays below both, and
rewrites results.json after each exercise. It runs only on Linux.
"""

import json
import os
import signal
import stat
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kmlearn.classroom.atomic import write_atomically
from kmlearn.classroom.grading import collect_notes, grade_exercise
from kmlearn.course import get_exercise_number
from kmlearn.course.grader import Grader
from kmlearn.grading.verdict import Verdict
from kmlearn.workspace.archives import unpack_entries
from kmlearn.workspace.assignment import Assignment, sum_scores
from kmlearn.workspace.discovery import Discovery, discover_answers
from kmlearn.workspace.entries import list_directory

SETTINGS_FILENAME = "assignment.json"
TIMEOUT_SECONDS = 510
KILL_TIMEOUT_SECONDS = 555
MAX_WORKER_MEMORY_BYTES = 550 * 2**20
STUDENT_USER = "nobody"
UNFINISHED_MESSAGE = (
    "Not graded: the autograder stopped before this exercise finished. Look for code that is slow, "
    "sleeps or waits, and submit again. If there is none, tell your instructor."
)


class _TimeSliceExpired(BaseException):
    """An exercise used up its time slice. No handler for students' exceptions may catch this."""


def run_autograder(assignment: Assignment, submission_directory: Path, results_path: Path) -> None:
    """Grade the files in `submission_directory`, keeping `results_path` up to date."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    verdicts: dict[str, Verdict] = {}

    def write_results(notes: Sequence[str]) -> None:
        results = create_results(assignment, verdicts, notes)
        write_atomically({results_path: json.dumps(results, indent=1).encode()})

    write_results([])
    with TemporaryDirectory(prefix="kmlearn-", ignore_cleanup_errors=True) as temporary_directory:
        directory = Path(temporary_directory)
        unpacking_notes = unpack_entries(list_directory(submission_directory), directory)
        discovery = discover_answers(directory, assignment.names, is_submission=True)
        _share_with_student(discovery)
        try:
            for verdict in _grade_before_deadline(discovery, assignment, deadline):
                verdicts[verdict.name] = verdict
                write_results(collect_notes(discovery, verdicts.values()) + unpacking_notes)
        except OSError as error:
            write_results([f"The autograder failed, through no fault of the submission: {error}"])
            raise


def _share_with_student(discovery: Discovery) -> None:
    """Let the student's user add files to the copy in `discovery`, but replace none."""
    # Resolving imports can copy files, which root must not do once the student can add links.
    for name in discovery.names:
        for file in discovery.find_candidates(name):
            discovery.resolve_imports(file)
    for directory, _, _ in discovery.directory.walk():
        directory.chmod(stat.S_ISVTX | 0o777)


def _grade_before_deadline(
    discovery: Discovery, assignment: Assignment, deadline: float
) -> Iterator[Verdict]:
    """Yield a verdict on each exercise of `assignment`, then one with each fault's line.

    The time until `deadline` is divided among the remaining exercises, so slow answers cannot
    exclude later ones. An answer that exceeds its time slice is retried after the others.
    """
    verdicts: dict[str, Verdict] = {}
    user = STUDENT_USER if os.geteuid() == 0 else None

    def grade_exercises(names: Sequence[str], *, locate_faults: bool) -> Iterator[Verdict]:
        for index, name in enumerate(names):
            seconds = (deadline - time.monotonic()) / (len(names) - index)
            if seconds <= 0:
                return
            try:
                with _limit_time(seconds):
                    verdict = grade_exercise(
                        grader, discovery, name, assignment.seed, locate_faults=locate_faults
                    )
            except _TimeSliceExpired:
                continue
            if verdicts.setdefault(name, verdict).status == verdict.status:
                yield verdict

    with Grader(spare_count=0, user=user, max_memory_bytes=MAX_WORKER_MEMORY_BYTES) as grader:
        yield from grade_exercises(assignment.names, locate_faults=False)
        unfinished_names = [name for name in assignment.names if name not in verdicts]
        yield from grade_exercises(unfinished_names, locate_faults=False)
        failed_names = [name for name, v in verdicts.items() if v.status == "failed" and v.example]
        yield from grade_exercises(failed_names, locate_faults=True)


@contextmanager
def _limit_time(seconds: float) -> Iterator[None]:
    """Raise _TimeSliceExpired in the block after `seconds` of wall time."""

    def raise_expired(*_: object) -> None:
        raise _TimeSliceExpired

    previous_handler = signal.signal(signal.SIGALRM, raise_expired)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous_handler)


def create_results(
    assignment: Assignment, verdicts: Mapping[str, Verdict], notes: Sequence[str]
) -> dict[str, Any]:
    """Return Gradescope's results.json for the `verdicts` so far."""
    tests: list[dict[str, Any]] = []
    for name, points in assignment.points.items():
        verdict = verdicts.get(name)
        tests.append(
            {
                "name": name,
                "number": f"{get_exercise_number(name):02}",
                "score": assignment.compute_score(verdict) if verdict else 0,
                "max_score": points,
                # Gradescope has no status for an exercise that was not attempted.
                "status": "passed" if verdict and verdict.status == "passed" else "failed",
                "output": verdict.message if verdict else UNFINISHED_MESSAGE,
            }
        )
    passed_count = sum(test["status"] == "passed" for test in tests)
    lines = [f"{passed_count} of {len(tests)} passed.", *notes]
    if unfinished_names := [name for name in assignment.names if name not in verdicts]:
        lines.append(f"The autograder stopped before it graded {', '.join(unfinished_names)}.")
    if assignment.seed:
        lines.append(
            f"To reproduce these results, run kmlearn grade with --seed {assignment.seed}."
        )
    return {
        "score": sum_scores(test["score"] for test in tests),
        "output": "\n".join(lines),
        # Messages quote students' code and output, which must not be rendered as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
    }


if __name__ == "__main__":
    source_directory, *paths = map(Path, sys.argv[1:])
    settings = json.loads((source_directory / SETTINGS_FILENAME).read_bytes())
    # Workers run this executable, and a link to it may pass through root's private directory.
    sys.executable = os.path.realpath(sys.executable)
    run_autograder(Assignment(**settings), *paths)
