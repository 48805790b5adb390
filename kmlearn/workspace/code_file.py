"""Read a Python file or notebook once, and report which exercises it answers."""

import re
from functools import cached_property
from pathlib import Path, PurePosixPath

from kmlearn.course import EXERCISE_NAMES
from kmlearn.grading.source import DecodedSource, UnreadableSourceError, is_stub, read_source
from kmlearn.workspace.directory import CONFTEST_NAME
from kmlearn.workspace.files import parse_exercise_name, parse_module_name
lazy from kmlearn.grading.extraction import compute_fingerprint, defines_function, extract_function
lazy from kmlearn.grading.statements import split_statements
lazy from kmlearn.workspace.notebooks import read_notebook_source

IMPORT_LINE = re.compile(r"^[ \t]*(?:lazy )?(?:from|import) ([^#\n]*)", re.MULTILINE)
PLACEHOLDER_BODY = re.compile(r"NotImplementedError|\bpass\b|\.\.\.|return None")


class CodeFile:
    """The file at `path`, which the student knows as `relative_path`.

    Attributes:
        module_name: The name under which it can be imported. A notebook has none.
        exercise_name: The exercise that it is named after, if any.
    """

    def __init__(self, path: Path, relative_path: PurePosixPath) -> None:
        self.path = path.absolute()
        self.relative_path = relative_path
        self.module_name = parse_module_name(relative_path)
        name = parse_exercise_name(relative_path)
        self.exercise_name = name if name in EXERCISE_NAMES else None

    @cached_property
    def _content(self) -> DecodedSource | UnreadableSourceError:
        try:
            if self.module_name is None:
                return DecodedSource(read_notebook_source(self.path))
            return read_source(self.path)
        except UnreadableSourceError as error:
            return error

    @property
    def error(self) -> UnreadableSourceError | None:
        """The reason why the file cannot be read, if there is one."""
        return self._content if isinstance(self._content, UnreadableSourceError) else None

    @property
    def source(self) -> str:
        return self._content.text if isinstance(self._content, DecodedSource) else ""

    @property
    def has_invalid_bytes(self) -> bool:
        return isinstance(self._content, DecodedSource) and self._content.has_invalid_bytes

    @property
    def is_test_module(self) -> bool:
        """Whether the file belongs to pytest, and so holds no answers."""
        is_test = (self.module_name or "").startswith("test_")
        return is_test or self.relative_path.name == CONFTEST_NAME

    @cached_property
    def is_untouched_stub(self) -> bool:
        return self.exercise_name is not None and is_stub(self.source, self.exercise_name)

    @cached_property
    def implemented_exercises(self) -> list[str]:
        """The exercises whose functions the file defines, not counting stubs."""
        return [name for name in EXERCISE_NAMES if defines_function(self.source, name)]

    @cached_property
    def declared_exercises(self) -> list[str]:
        """The exercises whose functions the file defines, stubs included."""
        defined = {
            name for statement in split_statements(self.source) for name in statement.defined_names
        }
        return [name for name in EXERCISE_NAMES if name in {*defined, *self.implemented_exercises}]

    @cached_property
    def import_words(self) -> set[str]:
        """The lower-case words of the file's import statements, among them the module names."""
        return set(re.findall(r"\w+", " ".join(IMPORT_LINE.findall(self.source)).lower()))

    def provides_function(self, name: str) -> bool:
        """Return whether the file defines or imports `name`, other than as a placeholder."""
        has_definition = re.search(rf"^def {name}\(", self.source, re.MULTILINE)
        if has_definition and not PLACEHOLDER_BODY.search(self.source):
            return True  # The usual case, decided without a parse.
        statements = split_statements(self.source)
        return any(
            name in statement.bound_names and not (statement.is_stub or statement.is_empty_function)
            for statement in statements
        )

    def get_runnable_source(self, name: str) -> str:
        """Return the code to run for `name`: all of a file that answers nothing else."""
        is_shared = self.exercise_name is None and (
            self.module_name is None or len(self.declared_exercises) > 1
        )
        return extract_function(self.source, name) if is_shared else self.source

    def compute_fingerprint(self, name: str) -> tuple[str, ...]:
        """Return a value that is equal for files with the same implementation of `name`."""
        return compute_fingerprint(self.source, name) or (self.source.strip(),)
