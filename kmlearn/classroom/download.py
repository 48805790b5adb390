"""Split a download into submissions: an LMS's zip, or one directory or zip per student."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from kmlearn.classroom.lms import SYSTEMS
from kmlearn.classroom.lms.interface import System
from kmlearn.classroom.submissions import Student, Submission, normalize_name
from kmlearn.course import EXERCISE_NAMES
from kmlearn.workspace import UsageError
from kmlearn.workspace.archives import format_paths
from kmlearn.workspace.entries import (
    Entry,
    UnreadableEntryError,
    create_file_entry,
    list_directory,
    list_zip,
)
from kmlearn.workspace.files import is_answer_file

WORKSPACE_DIRECTORY_NAMES = {"exercises", "backups"}
DEFINITION_PATTERN = re.compile(rf"\bdef ({'|'.join(EXERCISE_NAMES)})\b".encode())
MAX_WRAPPER_DEPTH = 5
LAYOUT_ADVICE = (
    "Expected a download from Canvas, Moodle or Blackboard, "
    "or one directory or zip for each student."
)


@dataclass
class Download:
    """The submissions of a class, the system that named them, and warnings about the rest."""

    submissions: list[Submission]
    system: System | None = None
    warnings: list[str] = field(default_factory=list)


def read_download(path: Path, known_names: Collection[str], exit_stack: ExitStack) -> Download:
    """Return the submissions in the directory or zip at `path`.

    Args:
        path: the download, or one student's own directory or zip.
        known_names: the students of earlier results, whose directories are never wrappers.
        exit_stack: keeps zips open until the submissions have been unpacked.
    """
    if not path.exists():
        raise UsageError(f"{path} does not exist. {LAYOUT_ADVICE}")
    if path.is_dir():
        name, entries = path.resolve().name, list_directory(path, follow_top_level_symlinks=True)
    else:
        try:
            name, entries = path.stem, list_zip(create_file_entry(path), exit_stack)
        except UnreadableEntryError as error:
            raise UsageError(f"Cannot read {path}: {error}. {LAYOUT_ADVICE}") from None
    name = normalize_name(name)
    download = _split_lms_download(entries)
    if download is None and (name in known_names or _is_workspace(entries)):
        download = Download([Submission(Student(name), entries)])
    download = download or _find_wrapped_class(entries, known_names, exit_stack)
    download = download or _split_by_top_level_name(_remove_wrappers(entries, known_names))
    if not download.submissions:
        raise UsageError(f"There are no submissions in {path}. {LAYOUT_ADVICE}")
    return download


def _split_lms_download(entries: Sequence[Entry]) -> Download | None:
    for system in SYSTEMS:
        submissions, other_entries = system.split_download(entries)
        if submissions:
            # An instructor may have added work that arrived by email.
            others = _split_by_top_level_name(other_entries)
            return Download(submissions + others.submissions, system, others.warnings)
    return None


def _split_by_top_level_name(entries: Sequence[Entry]) -> Download:
    """Treat each top-level directory, archive or file of answers in `entries` as a student's."""
    directories, files = _group_by_directory(entries)
    candidates = [(name, name, children) for name, children in directories.items()]
    skipped_paths = []
    for file in files:
        if file.is_archive or _is_single_file_submission(file):
            candidates.append((file.path.stem, file.path.name, [file]))
        elif file.error and not file.path.suffix:  # probably a directory that cannot be listed
            candidates.append((file.path.name, file.path.name, [file]))
        else:
            skipped_paths.append(file.path)
    # With both ana/ and ana.zip, each gets a row, and the instructor decides.
    stem_counts = Counter(normalize_name(stem) for stem, _, _ in candidates)
    download = Download([])
    for stem, full_name, children in candidates:
        is_unique = stem_counts[normalize_name(stem)] == 1
        notes = [] if is_unique else [f"More than one submission is named {stem}."]
        if len(subdirectories := _find_possible_students(children)) > 1:
            notes.append(f"Check that {format_paths(subdirectories)} are one student's work.")
        student = Student(normalize_name(stem if is_unique else full_name))
        download.submissions.append(Submission(student, children, tuple(notes)))
    if skipped_paths:
        download.warnings.append(f"Left out {format_paths(skipped_paths)}: no student's work.")
    return download


def _find_wrapped_class(
    entries: Sequence[Entry], known_names: Collection[str], exit_stack: ExitStack
) -> Download | None:
    """Return the class inside the only directory or zip of `entries`, if that is no student's."""
    wrapper_path, warnings = PurePosixPath(), []
    for _ in range(MAX_WRAPPER_DEPTH):
        directories, files = _group_by_directory(entries)
        archives = [file for file in files if file.is_archive]
        if len(directories) + len(archives) != 1 or any(map(_is_single_file_submission, files)):
            return None
        if skipped_paths := [wrapper_path / file.path for file in files if not file.is_archive]:
            warnings.append(f"Left out {format_paths(skipped_paths)}: no student's work.")
        name = archives[0].path.stem if archives else next(iter(directories))
        if normalize_name(name) in known_names:
            return None
        try:
            entries = list_zip(archives[0], exit_stack) if archives else directories[name]
        except UnreadableEntryError:
            return None
        wrapper_path /= name
        download = _split_lms_download(entries)
        names = _find_possible_students(entries)
        if not download and (len(names) > 1 or any(name in known_names for name in names)):
            download = _split_by_top_level_name(entries)
            warnings.append(f"{wrapper_path} was read as the whole class, not as one student.")
        if download:
            download.warnings += warnings
            return download
    return None


def _remove_wrappers(entries: Sequence[Entry], known_names: Collection[str]) -> list[Entry]:
    """Move up the contents of each directory in `entries` that holds some of `known_names`."""
    directories, unwrapped = _group_by_directory(entries)
    used_names = {entry.path.parts[0] for entry in entries}
    for name, children in directories.items():
        child_names = {child.path.parts[0] for child in children}
        if (
            normalize_name(name) not in known_names
            and any(child in known_names for child in _find_possible_students(children))
            and used_names.isdisjoint(child_names)
        ):
            used_names |= child_names
            unwrapped += children
        else:
            unwrapped.append(Entry(PurePosixPath(name)))
            unwrapped += [child.move_to(name, child.path) for child in children]
    return unwrapped


def _group_by_directory(entries: Sequence[Entry]) -> tuple[dict[str, list[Entry]], list[Entry]]:
    """Return the contents of each top-level directory of `entries`, and the top-level files."""
    directories: dict[str, list[Entry]] = defaultdict(list)
    files = []
    for entry in entries:
        name, *inner_parts = entry.path.parts
        if inner_parts:
            directories[name].append(entry.move_to(*inner_parts))
        elif entry.is_directory:
            directories.setdefault(name, [])
        else:
            files.append(entry)
    return directories, files


def _find_code_containers(entries: Sequence[Entry]) -> set[str]:
    """Return the top-level archives in `entries`, and the directories with code or archives."""
    return {
        normalize_name(entry.path.parts[0] if len(entry.path.parts) > 1 else entry.path.stem)
        for entry in entries
        if entry.is_archive or (entry.is_code and len(entry.path.parts) > 1)
    }


def _find_possible_students(entries: Sequence[Entry]) -> list[str]:
    """Return the top-level names in `entries` that could each be a student's submission."""
    names = _find_code_containers(entries)
    has_own_answers = (
        any(map(_is_top_level_answer_file, entries)) or names & WORKSPACE_DIRECTORY_NAMES
    )
    return [] if has_own_answers else sorted(names)


def _is_workspace(entries: Sequence[Entry]) -> bool:
    """Return whether `entries` are one student's exercise files and not a class."""
    names = _find_code_containers(entries)
    has_answers = "exercises" in names or any(map(_is_top_level_answer_file, entries))
    return has_answers and names <= WORKSPACE_DIRECTORY_NAMES


def _is_top_level_answer_file(entry: Entry) -> bool:
    return len(entry.path.parts) == 1 and is_answer_file(entry.path)


def _is_single_file_submission(file: Entry) -> bool:
    """Return whether `file` is like `ana.ipynb`: named after a student, and holding answers."""
    if file.is_code and not _is_top_level_answer_file(file):
        with suppress(UnreadableEntryError):
            is_notebook = file.path.suffix.lower() == ".ipynb"
            return is_notebook or bool(DEFINITION_PATTERN.search(file.read_bytes()))
    return False
