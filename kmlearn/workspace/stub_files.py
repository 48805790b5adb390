"""Write stubs into a directory without ever losing what a student wrote."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from kmlearn.course import EXERCISE_NAMES, get_filename, render_stub
from kmlearn.workspace import UsageError
from kmlearn.workspace.code_file import CodeFile
from kmlearn.workspace.directory import CONFTEST, CONFTEST_NAME
from kmlearn.workspace.files import parse_exercise_name
lazy from kmlearn.workspace.notebooks import render_notebook
lazy from kmlearn.workspace.verdicts import format_ambiguity_message

NOTEBOOK_NAME = "exercises.ipynb"


class ResetResult(NamedTuple):
    """The `path` of a restored stub, and the `backup` of its earlier content if there was any."""

    path: Path
    backup: Path | None


def write_missing_stubs(
    directory: Path, names: Iterable[str] = EXERCISE_NAMES, site_url: str | None = None
) -> list[Path]:
    """Write the stub of each of `names` that has no file in `directory`. Return the new paths.

    If `site_url` is given, each stub links to its chapter there.
    """
    _initialize_directory(directory)
    existing_names = {parse_exercise_name(p) for p in directory.iterdir() if _has_content(p)}
    missing = {directory / get_filename(name): name for name in names if name not in existing_names}
    return [
        path
        for path, name in missing.items()
        if _write_if_missing(path, render_stub(name, site_url))
    ]


def write_starter_notebook(directory: Path, names: Sequence[str], seed: int) -> bool:
    """Write NOTEBOOK_NAME for `names` and `seed` in `directory`. Return False if it exists."""
    _initialize_directory(directory)
    return _write_if_missing(directory / NOTEBOOK_NAME, render_notebook(names, seed))


def restore_stub(directory: Path, name: str) -> ResetResult:
    """Replace the file of the exercise `name` in `directory` by its stub, after a backup."""
    paths = [path for path in sorted(directory.iterdir()) if parse_exercise_name(path) == name]
    files = [CodeFile(path, PurePosixPath(path.name)) for path in paths if path.is_file()]
    answers = [file for file in files if not file.is_untouched_stub]
    if len(answers) > 1:
        raise UsageError(format_ambiguity_message(answers))
    path = directory / next((file.path.name for file in answers or files), get_filename(name))
    stub = render_stub(name).encode()
    backup = create_backup(path) if path.exists() and path.read_bytes() != stub else None
    path.write_bytes(stub)
    return ResetResult(path, backup)


def create_backup(path: Path) -> Path:
    """Copy `path` to an unused name in `backups`, and return the copy's path."""
    backup_directory = path.parent / "backups"
    backup_directory.mkdir(exist_ok=True)
    content = path.read_bytes()
    backups = (backup_directory / f"{path.name}.{version}.bak" for version in count(1))
    return next(backup for backup in backups if _create_file(backup, content))


def _initialize_directory(directory: Path) -> None:
    if directory.is_file():
        raise UsageError(f"{directory} is a file. Name a directory for the exercises.")
    directory.mkdir(parents=True, exist_ok=True)
    _write_if_missing(directory / CONFTEST_NAME, CONFTEST)


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _write_if_missing(path: Path, text: str) -> bool:
    """Write `text` to `path` unless it has content. An interrupted run can leave it empty."""
    if path.is_file(follow_symlinks=False) and not _has_content(path):
        path.unlink()
    return _create_file(path, text.encode())


def _create_file(path: Path, content: bytes) -> bool:
    """Write `content` to a new file at `path`, or return False if that exists.

    A file that cannot be written completely is removed.
    """
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException as error:
        path.unlink()
        if isinstance(error, OSError):
            error.filename = str(path)
        raise
    return True
