"""Find the answer to each exercise among a student's files. Every command that grades uses this.

In order of precedence, an answer is

1. a file that is named after the exercise and provides its function;
2. any other script or notebook that defines the function, unless it is named after another
   exercise;
3. a file that is named after the exercise but is unreadable or lacks the function.

An untouched stub is no answer, and identical copies are one answer.
"""

import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Self
lazy from tempfile import TemporaryDirectory

from kmlearn.course import get_filename
from kmlearn.grading.execution.protocol import Message
from kmlearn.workspace.code_file import CodeFile
from kmlearn.workspace.directory import format_path, is_exercise_directory
from kmlearn.workspace.files import is_code_file
lazy from kmlearn.workspace.archives import extract_archive
lazy from kmlearn.workspace.entries import UnreadableEntryError, list_directory

PACKAGE_IMPORT = re.compile(r"\b(?:from|import)\s+(\w+)(?:\.|[ \t]+import[ \t]+)(\w+)")


class Discovery:
    """The answers to the exercises `names` in `directory`. Files are read only as needed.

    Args:
        is_submission: Whether `directory` is a temporary copy whose zips are already extracted.
            Then all of its files rank equally. Otherwise those directly in it come first.
        selected_paths: Files that the user has named, which come before all others.
    """

    def __init__(
        self,
        directory: Path,
        names: Sequence[str],
        is_submission: bool = False,
        selected_paths: Iterable[Path] = (),
    ) -> None:
        self.directory = directory
        self.names = names
        self.is_submission = is_submission
        self._selected_names = {path.name for path in selected_paths}
        self._archive_errors: dict[str, str] = {}
        self._candidates: dict[str, list[CodeFile]] = {}
        self._exit_stack = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Delete the files that were extracted from zips."""
        self._exit_stack.close()

    def find_candidates(self, name: str) -> list[CodeFile]:
        """Return the different files that could answer `name`. More than one is ambiguous."""
        if name not in self._candidates:
            matches = next(filter(None, self._iterate_matches(name)), [])
            self._candidates[name] = self._remove_duplicates(matches, name)
        return self._candidates[name]

    def find_stub(self, name: str) -> CodeFile | None:
        """Return the file in which the student should write the unanswered exercise `name`."""
        files = self._primary_files
        stubs = (
            file for file in files if not file.exercise_name and name in file.declared_exercises
        )
        return next(iter(_filter_by_exercise_name(files, name)), None) or next(stubs, None)

    def find_ignored_files(self, name: str) -> list[CodeFile]:
        """Return the files that hold other work on `name` than its candidates."""
        candidates = self.find_candidates(name)
        return [
            file
            for file in self._primary_files
            if file not in candidates
            and (
                not file.is_untouched_stub
                if file.exercise_name == name
                else not (candidates and file.exercise_name) and _implements_exercise(file, name)
            )
            and file.compute_fingerprint(name)
            not in (candidate.compute_fingerprint(name) for candidate in candidates)
        ]

    def find_unreadable_files(self) -> dict[str, str]:
        """Return the cause for each unreadable zip, notebook or script that could hold answers."""
        files = (file for file in self._primary_files if not file.exercise_name)
        errors = {str(file.relative_path): file.error.cause for file in files if file.error}
        return errors | self._archive_errors

    def format_location(self, file: CodeFile) -> str:
        """Return the path of `file` as a verdict displays it."""
        if self.is_submission:
            return str(file.relative_path)
        return format_path(self.directory / file.relative_path)

    @property
    def has_answers(self) -> bool:
        return any(map(self.find_candidates, self.names))

    @cached_property
    def unused_files(self) -> list[str]:
        """The relative paths of the code files that may hold work but are not graded."""
        ignored = {file for name in self.names for file in self.find_ignored_files(name)}
        return [
            str(file.relative_path)
            for file in self._primary_files
            if file in ignored or not self._has_known_purpose(file)
            if not any(file in self.find_candidates(name) for name in self.names)
        ]

    def resolve_imports(self, file: CodeFile) -> Message:
        """Return the arguments of `LocalModuleFinder.configure` for the answer in `file`."""
        depth = len(file.relative_path.parts)
        directories = list(file.path.parents)[:depth]
        files = self._get_importable_files(file)
        modules = _index_modules(file, files)
        for module_name, other in list(modules.items()):
            if (name := other.exercise_name) and name in file.source.lower():
                answer = next(
                    (
                        candidate
                        for candidate in self.find_candidates(name)
                        if candidate.module_name
                    ),
                    other,
                )
                aliases = (module_name, name, Path(get_filename(name)).stem)
                modules |= dict.fromkeys(aliases, answer)
        if self.is_submission:
            _restore_filenames(modules.values())
        package_names = [
            package
            for importer in (file, *_find_imported_modules(file, files))
            for package, module in PACKAGE_IMPORT.findall(importer.source)
            if modules.get(module.lower(), importer) is not importer
            if package.lower() not in modules
            if not (file.path.parent / package).is_dir()
        ]
        return {
            "directories": [str(directory) for directory in directories],
            "module_paths": {name: str(module.path) for name, module in modules.items()},
            "package_names": [file.path.parent.name, *package_names],
        }

    def _iterate_matches(self, name: str) -> Iterator[list[CodeFile]]:
        """Yield the lists of files that match `name`, in order of precedence."""
        selected = [f for f in self._primary_files if f.path.name in self._selected_names]
        selected = [file for file in selected if not file.is_untouched_stub]
        yield [
            f
            for f in selected
            if f.exercise_name == name or (not f.exercise_name and _implements_exercise(f, name))
        ]
        yield from _iterate_implementations(self._primary_files, name)
        yield from _iterate_implementations(self._nested_files, name)
        for files in (self._primary_files, self._nested_files):
            yield [
                file for file in _filter_by_exercise_name(files, name) if not file.is_untouched_stub
            ]

    def _get_importable_files(self, file: CodeFile) -> list[CodeFile]:
        is_primary = self.is_submission or len(file.relative_path.parts) == 1
        return self._primary_files if is_primary else self._nested_files

    def _remove_duplicates(self, files: list[CodeFile], name: str) -> list[CodeFile]:
        """Return the one of `files` with the shortest path, for each implementation of `name`.

        Files with the same text are different implementations if they import different helpers.
        """
        if len(files) < 2:
            return files
        distinct = {}
        for file in sorted(files, key=lambda file: len(str(file.relative_path)), reverse=True):
            modules = _find_imported_modules(file, self._get_importable_files(file))
            helper_sources = [module.source.strip() for module in modules if module not in files]
            distinct[file.compute_fingerprint(name), *helper_sources] = file
        return [file for file in files if file in distinct.values()]

    def _has_known_purpose(self, file: CodeFile) -> bool:
        """Return whether `file` is an answer, a stub, a test or a module that another imports."""
        if file.is_test_module:  # It is not graded, even if it holds the only implementation.
            names = set(self.names).intersection(file.implemented_exercises)
            return all(map(self.find_candidates, names))
        if file.exercise_name or file.declared_exercises:
            return True
        if file.error is None and not file.source.strip():
            return True
        if file.module_name is None:
            return False
        name = re.escape(file.module_name)
        import_pattern = re.compile(rf"import.*\b{name}\b|\b{name} import")
        return any(import_pattern.search(other.source) for other in self._primary_files)

    @cached_property
    def _primary_files(self) -> list[CodeFile]:
        if self.is_submission:
            return _list_code_files(self.directory)
        paths = sorted(filter(is_code_file, self.directory.glob("*")))
        return [CodeFile(path, PurePosixPath(path.name)) for path in paths if path.is_file()]

    @cached_property
    def _nested_files(self) -> list[CodeFile]:
        """The files in zips and, unless `kmlearn init` created the directory, in subdirectories."""
        if self.is_submission:
            return []
        files = []
        if not is_exercise_directory(self.directory):
            files = [f for f in _list_code_files(self.directory) if len(f.relative_path.parts) > 1]
        for path in sorted(self.directory.glob("[!.]*.zip", case_sensitive=False)):
            if path.is_file():
                temporary_directory = TemporaryDirectory(
                    prefix="kmlearn-", ignore_cleanup_errors=True
                )
                root = Path(self._exit_stack.enter_context(temporary_directory))
                try:
                    extract_archive(path, root)
                except UnreadableEntryError as error:
                    self._archive_errors[path.name] = str(error)
                files += _list_code_files(root, PurePosixPath(path.name))
        return files


def discover_answers(
    directory: Path,
    names: Sequence[str],
    is_submission: bool = False,
    selected_paths: Iterable[Path] = (),
) -> Discovery:
    """Return the Discovery for these arguments. Use it in a `with` block unless `is_submission`."""
    return Discovery(directory, names, is_submission, selected_paths)


def _list_code_files(root: Path, prefix: PurePosixPath | None = None) -> list[CodeFile]:
    """Return the code files at any depth under `root`, with `prefix` before each relative path."""
    return [
        CodeFile(root / entry.path, (prefix or PurePosixPath()) / entry.path)
        for entry in list_directory(root)
        if entry.open and is_code_file(entry.path)
    ]


def _filter_by_exercise_name(files: Iterable[CodeFile], name: str) -> list[CodeFile]:
    return [file for file in files if file.exercise_name == name]


def _implements_exercise(file: CodeFile, name: str) -> bool:
    return not file.is_test_module and name in file.source and name in file.implemented_exercises


def _iterate_implementations(files: list[CodeFile], name: str) -> Iterator[list[CodeFile]]:
    named = _filter_by_exercise_name(files, name)
    yield [file for file in named if not file.is_untouched_stub and file.provides_function(name)]
    yield [file for file in files if not file.exercise_name and _implements_exercise(file, name)]


def _index_modules(file: CodeFile, files: Iterable[CodeFile]) -> dict[str, CodeFile]:
    """Map each module name among `files` to the file that is nearest `file` and least renamed."""
    ranked = sorted(
        files, key=lambda other: (other.path.parent == file.path.parent, -len(str(other.path)))
    )
    return {other.module_name.lower(): other for other in ranked if other.module_name}


def _find_imported_modules(file: CodeFile, files: Iterable[CodeFile]) -> list[CodeFile]:
    """Return those of `files` that `file` imports, directly or through one another."""
    remaining, found = _index_modules(file, files), [file]
    for importer in found:
        found += [remaining.pop(name) for name in sorted(remaining.keys() & importer.import_words)]
    return [other for other in found if other is not file]


def _restore_filenames(files: Iterable[CodeFile]) -> None:
    """Copy each of `files` to its original name, for answers that open it by its path."""
    for file in files:
        if not (original_path := file.path.with_name(f"{file.module_name}.py")).exists():
            shutil.copy(file.path, original_path)
