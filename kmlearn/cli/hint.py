"""Implement `kmlearn hint`, which prints one more hint on each call."""

import textwrap
from argparse import ArgumentParser
from pathlib import Path

from kmlearn.cli.arguments import add_directory_argument, add_exercise_argument, add_seed_argument
from kmlearn.course import load_exercise
from kmlearn.course.grader import Grader
from kmlearn.grading.feedback.hints import identify_fault
from kmlearn.grading.verdict import MESSAGE_WIDTH
from kmlearn.reports.terminal import print_report
from kmlearn.workspace.directory import get_existing_directory
from kmlearn.workspace.hints import record_hint_request
from kmlearn.workspace.names import resolve_exercise
from kmlearn.workspace.verdicts import grade_directory


def print_hint(name: str, directory: Path | None, seed: int | None) -> int:
    """Print the next hint for the exercise `name`, or all of them after the last.

    If the answer in `directory` has a located fault, the hints are about that fault, and they
    start from the first again for each new fault.
    """
    exercise = load_exercise(resolve_exercise(name))
    directory = get_existing_directory(directory, [name])
    with Grader(spare_count=0) as grader:
        [verdict] = grade_directory(grader, directory, [exercise.name], seed or 0)
    hints = verdict.hints or exercise.hints
    key = f"{exercise.name}: {identify_fault(verdict.hints)}" if verdict.hints else exercise.name
    request_count = record_hint_request(directory, key)
    for number in [request_count] if request_count <= len(hints) else range(1, len(hints) + 1):
        heading = f"Hint {number} of {len(hints)} for {exercise.name}"
        print_report(f"{heading}\n\n{_wrap_hint(hints[number - 1])}\n")
    if request_count < len(hints):
        seed_option = f" --seed {seed}" if seed else ""
        print_report(f"Still stuck? Run kmlearn hint {exercise.name}{seed_option} again.")
    else:
        chapter = exercise.chapter
        print_report(
            f'There are no more hints. Chapter {chapter.number}, "{chapter.title}", may help.'
        )
    return 0


def _wrap_hint(hint: str) -> str:
    """Indent `hint` and wrap its prose. Indented lines are code, and are left whole."""
    lines = (
        line
        if line.startswith(" ")
        else textwrap.fill(line, MESSAGE_WIDTH - 2, break_on_hyphens=False)
        for line in hint.splitlines()
    )
    return textwrap.indent("\n".join(lines), "  ")


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn hint` to `parser`."""
    add_exercise_argument(parser)
    add_directory_argument(parser)
    add_seed_argument(parser)
    parser.set_defaults(run=print_hint)
