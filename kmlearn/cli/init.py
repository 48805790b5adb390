"""`kmlearn init`: write the missing stubs, or a starter notebook."""

from argparse import ArgumentParser
from pathlib import Path

from kmlearn.cli.arguments import add_assignment_arguments
from kmlearn.core.formatting import format_count
from kmlearn.workspace.assignment import resolve_assignment
from kmlearn.workspace.directory import choose_directory
from kmlearn.workspace.stub_files import NOTEBOOK_NAME, write_missing_stubs, write_starter_notebook


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn init` to `parser`."""
    parser.add_argument("directory", nargs="?", type=Path, metavar="DIR", help="default: exercises")
    parser.add_argument(
        "--notebook", action="store_true", help="write one notebook in place of the stubs"
    )
    add_assignment_arguments(parser)
    parser.set_defaults(run=initialize_directory)


def initialize_directory(
    directory: Path | None,
    notebook: bool,
    assignment_path: Path | None,
    only: list[str],
    seed: int | None,
) -> int:
    """Write the selected exercises into `directory`, without overwriting a file."""
    assignment = resolve_assignment(assignment_path, only, seed)
    directory, names = choose_directory(directory), assignment.names
    subject = "The exercise is" if len(names) == 1 else f"The {len(names)} exercises are"
    if not notebook:
        written_count = len(write_missing_stubs(directory, names))
        print(f"{subject} in {directory.resolve()}")
        if written_count < len(names):
            print(f"{format_count(written_count, 'file')} written. Existing files are unchanged.")
    elif write_starter_notebook(directory, names, assignment.seed):
        print(f"{subject} in {directory.resolve() / NOTEBOOK_NAME}")
    else:
        print(f"{directory.resolve() / NOTEBOOK_NAME} exists already, and is unchanged.")
        print("For a new notebook, rename that one or name another directory.")
    if assignment_path or seed is not None:
        options = f' --assignment "{assignment_path}"' if assignment_path else ""
        options += f" --seed {seed}" if seed is not None else ""
        print(f'To grade with the same cases, run: kmlearn grade --dir "{directory}"{options}')
    return 0
