"""Choose the directory that holds a student's answers."""

from collections.abc import Iterable
from pathlib import Path

from kmlearn.workspace import UsageError

DEFAULT_DIRECTORY = Path("exercises")
PYTEST_PLUGIN = "kmlearn.reports.pytest_plugin"
CONFTEST_NAME = "conftest.py"
CONFTEST = f"""\
# Lets pytest grade this directory.
from {PYTEST_PLUGIN} import *  # noqa: F403
"""


def is_exercise_directory(directory: Path) -> bool:
    """Return whether `kmlearn init` has written to `directory`."""
    conftest = directory / CONFTEST_NAME
    return conftest.is_file() and PYTEST_PLUGIN.encode() in conftest.read_bytes()


def is_path(argument: str) -> bool:
    """Return whether the command-line `argument` is a path, and not the name of an exercise."""
    path = Path(argument)
    return len(path.parts) > 1 or (bool(path.suffix) and path.is_file())


def choose_directory(option: Path | None, arguments: Iterable[str] = ()) -> Path:
    """Return the directory from --dir's `option` or the paths in `arguments`, or the default.

    The default is the working directory if it is an exercise directory, or else `exercises`.
    """
    parents = [Path(argument).parent for argument in arguments if is_path(argument)]
    directories = parents if option is None else [option.expanduser(), *parents]
    if len({directory.resolve() for directory in directories}) > 1:
        listing = " and ".join(dict.fromkeys(map(str, directories)))
        raise UsageError(f"Name one directory at a time, not {listing}.")
    if directories:
        return directories[0]
    is_inside = is_exercise_directory(Path()) or Path.cwd().name == DEFAULT_DIRECTORY.name
    return Path() if is_inside and not DEFAULT_DIRECTORY.is_dir() else DEFAULT_DIRECTORY


def get_existing_directory(option: Path | None, arguments: Iterable[str]) -> Path:
    """Return `choose_directory(option, arguments)`, or raise UsageError if it does not exist."""
    directory = choose_directory(option, arguments)
    if not directory.is_dir():
        raise UsageError(
            f"Exercise directory {directory} does not exist. "
            "Run `kmlearn init`, or pass its path with --dir."
        )
    return directory


def format_path(path: Path) -> str:
    """Return `path` for display, relative to the working directory if it is below it."""
    path, working_directory = path.absolute(), Path.cwd()
    is_below = path.is_relative_to(working_directory)
    return str(path.relative_to(working_directory) if is_below else path)
