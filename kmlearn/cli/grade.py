"""`kmlearn grade`. Imports take most of its time, so the worker starts before NumPy is imported."""

import atexit
import gc
import json
import os
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from kmlearn.cli.arguments import EXERCISE_HELP, add_assignment_arguments, add_directory_argument
from kmlearn.course.grader import Grader
from kmlearn.workspace import UsageError
from kmlearn.workspace.directory import get_existing_directory
from kmlearn.workspace.files import is_answer_file, is_code_file
lazy from kmlearn.reports.live import LiveReporter
lazy from kmlearn.workspace.assignment import Assignment, resolve_assignment, sum_scores
lazy from kmlearn.workspace.code_file import CodeFile
lazy from kmlearn.workspace.session import GradingSession


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn grade` to `parser`."""
    parser.add_argument(
        "arguments",
        nargs="*",
        metavar="NAME",
        help=f"{EXERCISE_HELP}; a range: 7-12; or a notebook or script (default: all)",
    )
    add_directory_argument(parser)
    add_assignment_arguments(parser)
    parser.add_argument(
        "--json", action="store_true", dest="as_json", help="print one line of JSON for each run"
    )
    parser.add_argument("--watch", action="store_true", help="grade again at each save")
    parser.set_defaults(run=grade_exercises)


def grade_exercises(
    arguments: list[str],
    directory: Path | None,
    assignment_path: Path | None,
    only: list[str],
    seed: int | None,
    as_json: bool,
    watch: bool,
) -> int:
    """Grade the exercises in `arguments` and `only`. Return 0 if they all pass, or else 1."""
    reduce_startup_overhead()
    with Grader() as grader:
        paths = [Path(text) for text in arguments + only if is_code_file(text)]
        paths = [path for path in paths if path.is_file()]
        assignment = select_assignment(arguments, only, paths, assignment_path, seed)
        directory = get_existing_directory(directory, arguments + only)
        with GradingSession(grader, directory, assignment.names, assignment.seed, paths) as session:
            if as_json:
                for names in session.watch() if watch else [session.names]:
                    print_json(session, names, assignment)
            elif watch:
                LiveReporter(session).report_each_save()
            else:
                LiveReporter(session).report_all()
                if assignment_path:
                    score = sum_scores(map(assignment.compute_score, session.verdicts))
                    print(f"\n{score} of {assignment.total_points} points")
    return 0 if all(verdict.status == "passed" for verdict in session.verdicts) else 1


def select_assignment(
    arguments: list[str],
    only: list[str],
    paths: Sequence[Path],
    assignment_path: Path | None,
    seed: int | None,
) -> Assignment:
    """Return the assignment for `arguments` and `only`, of which `paths` are existing files.

    A notebook or script stands for the assigned exercises that it defines, unless others are named.
    """
    shared_paths = [path for path in paths if not is_answer_file(path)]
    texts = [text for text in arguments + only if Path(text) not in shared_paths]
    if shared_paths and not texts:
        assigned_names = resolve_assignment(assignment_path, [], seed).names
        for path in shared_paths:
            file = CodeFile(path, PurePosixPath(path.name))
            names = [name for name in file.declared_exercises if name in assigned_names]
            if not names:
                cause = file.error.cause if file.error else "it defines no exercise's function"
                raise UsageError(f"{path} cannot be graded: {cause}.")
            texts += names
    return resolve_assignment(assignment_path, texts, seed)


def print_json(session: GradingSession, names: Sequence[str], assignment: Assignment) -> None:
    """Grade `names`, and print every verdict of `session` with its points in `assignment`."""
    list(session.grade(names))
    entries = [
        verdict.to_json()
        | {"score": assignment.compute_score(verdict), "max_score": assignment.points[verdict.name]}
        for verdict in session.verdicts
    ]
    print(json.dumps({"exercises": entries}), flush=True)


def reduce_startup_overhead() -> None:
    """Disable what helps only long computations, and costs a tenth of a short run."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle threads spin on the worker's core.
    gc.set_threshold(100_000)  # Imports create many objects and no garbage.
    atexit.register(gc.freeze)  # Skip the collection at exit.
