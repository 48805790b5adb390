from itertools import count

import pytest

from kmlearn.classroom import session
from kmlearn.classroom.records import ExerciseResult, Record
from kmlearn.workspace.assignment import resolve_assignment
from kmlearn.workspace.files import parse_exercise_name
from tests.support.submissions import write_zip

FAKE_RESULTS = {
    b"correct": ExerciseResult("passed", heading="✓"),
    b"wrong": ExerciseResult("failed", "farthest-center", heading="✗", body="  é", message="✗ é"),
    b"edge": ExerciseResult("failed", fails_only_edge_cases=True, heading="✗"),
}


def grade_by_file_content(submissions, assignment):
    """Grade `submissions` by looking up each file in FAKE_RESULTS. `interrupt` is Ctrl-C."""
    for submission in submissions:
        results = dict.fromkeys(assignment.names, ExerciseResult("todo", heading="·"))
        for entry in submission.entries:
            if (name := parse_exercise_name(entry.path)) in results:
                if entry.read_bytes() == b"interrupt":
                    raise KeyboardInterrupt
                results[name] = FAKE_RESULTS[entry.read_bytes()]
        yield Record(
            submission.student,
            results,
            list(submission.notes),
            is_late=submission.is_late,
            feedback_member=submission.feedback_member,
        )


@pytest.fixture
def output_directory(tmp_path):
    return tmp_path / "results"


@pytest.fixture
def run_class(tmp_path, output_directory, monkeypatch):
    """Return a function that runs a session on a zip of `files`, without running any answer."""
    monkeypatch.setattr(session, "grade_submissions", grade_by_file_content)
    run_numbers = count()

    def run_session(files, *, roster=None, column=None, assignment=None, only=("assign", "wcss")):
        download_path = write_zip(tmp_path / f"download {next(run_numbers)}.zip", files)
        roster_path = assignment_path = None
        if roster is not None:
            roster_path = tmp_path / "roster.csv"
            roster_path.write_bytes(roster.encode() if isinstance(roster, str) else roster)
        if assignment is not None:
            assignment_path = tmp_path / "assignment.toml"
            assignment_path.write_text(assignment, encoding="utf-8")
        resolved = resolve_assignment(assignment_path, only, None)
        return session.run_session(download_path, output_directory, resolved, roster_path, column)

    return run_session
