"""`kmlearn reset`: restore a stub, and keep a backup of the file."""

from argparse import ArgumentParser
from pathlib import Path

from kmlearn.cli.arguments import add_directory_argument, add_exercise_argument
from kmlearn.workspace.directory import get_existing_directory
from kmlearn.workspace.discovery import discover_answers
from kmlearn.workspace.names import resolve_exercise
from kmlearn.workspace.stub_files import restore_stub


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn reset` to `parser`."""
    add_exercise_argument(parser)
    add_directory_argument(parser)
    parser.set_defaults(run=reset_exercise)


def reset_exercise(name: str, directory: Path | None) -> int:
    """Restore the stub of the exercise `name` in `directory`."""
    exercise_name, directory = resolve_exercise(name), get_existing_directory(directory, [name])
    path, backup = restore_stub(directory, exercise_name)
    print(f"{path} is a fresh stub.")
    with discover_answers(directory, [exercise_name]) as discovery:
        for file in discovery.find_candidates(exercise_name):
            location = discovery.format_location(file)
            print(f"{location} is unchanged, and counts as your answer until you edit the stub.")
    if backup:
        print(f"Your work is kept in {backup}")
    return 0
