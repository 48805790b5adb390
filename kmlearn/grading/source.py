"""Read an answer's source, analyse it without running it, and refer to its lines."""

import ast
import re
import warnings
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from kmlearn.grading.execution.limits import MAX_SOURCE_BYTES

MAX_EXCERPT_LINES = 8
MAX_LINE_LENGTH = 100

# The comment that precedes each cell in the source of a notebook.
CELL_MARKER = "# %% notebook cell {}"
CELL_MARKER_PATTERN = re.compile(CELL_MARKER.format(r"(\d+)"))

PURE_MODULES = {
    *("__future__", "bisect", "collections", "copy", "dataclasses", "fractions", "functools"),
    *("heapq", "itertools", "kmlearn", "math", "numpy", "operator", "random", "statistics"),
    *("typing", "warnings"),
}
UNSAFE_NAMES = {"delattr", "eval", "exec", "getattr", "globals", "open", "setattr", "vars"}


class UnreadableSourceError(Exception):
    """A file that cannot be graded. The message is for the student, and `cause` is a summary."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class DecodedSource(NamedTuple):
    """The `text` of a file, and whether U+FFFD replaces bytes that were not UTF-8."""

    text: str
    has_invalid_bytes: bool = False


class LinePosition(NamedTuple):
    """A line number, counted within a notebook's `cell` if there is one."""

    cell: int | None
    line: int


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """Return the content of `path`, or raise UnreadableSourceError if it exceeds `max_bytes`."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        message = f"The file cannot be opened: {error.strerror}."
        raise UnreadableSourceError("the file cannot be opened", message) from None
    check_source_size(len(data), max_bytes)
    return data


def read_source(path: Path) -> DecodedSource:
    """Return the text of the Python file at `path`, or raise UnreadableSourceError."""
    data = read_bytes(path, MAX_SOURCE_BYTES)
    if b"\0" in data:
        raise UnreadableSourceError(
            "the file is not UTF-8 text",
            "The file is not UTF-8 text, so Python cannot read it. In your editor, choose "
            '"Save as", and pick UTF-8 as the encoding.',
        )
    try:
        return DecodedSource(decode_source(data))
    except SyntaxError, UnicodeError, LookupError:
        return DecodedSource(normalize_source(data.decode(errors="replace")), True)


def normalize_source(text: str) -> str:
    """Return `text` with LF line endings and no byte order mark."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def check_source_size(byte_count: int, max_bytes: int = MAX_SOURCE_BYTES) -> None:
    """Raise UnreadableSourceError if `byte_count` exceeds `max_bytes`."""
    if byte_count > max_bytes:
        cause = f"the file is over {max_bytes // 10**6} MB"
        raise UnreadableSourceError(
            cause,
            f"T{cause[1:]}, so it was not run. An answer needs a few dozen lines: "
            "remove any data or output that it contains.",
        )


def parse_source(source: str) -> ast.Module | None:
    """Return the syntax tree of `source`, or None if it does not parse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return None


def _filter_executable(body: list[ast.stmt]) -> list[ast.stmt]:
    """Return the statements of `body` that are not imports or docstrings."""
    return [
        node
        for node in body
        if not isinstance(node, ast.Import | ast.ImportFrom)
        and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    ]


def is_stub_function(node: ast.AST) -> bool:
    """Return whether `node` defines a function that only raises NotImplementedError."""
    match _filter_executable(node.body) if isinstance(node, ast.FunctionDef) else None:
        case [ast.Raise(exc=ast.Name(id=error) | ast.Call(func=ast.Name(id=error)))]:
            return error == NotImplementedError.__name__
    return False


def is_empty_function(node: ast.AST) -> bool:
    """Return whether `node` defines a function whose body is `pass`, `...` or `return None`."""
    match _filter_executable(node.body) if isinstance(node, ast.FunctionDef) else None:
        case [] | [ast.Pass() | ast.Return(value=ast.Constant(value=None))]:
            return True
    return False


def is_stub(source: str, name: str) -> bool:
    """Return whether `source` holds only a stub of the function `name`.

    Comments, layout and docstrings are ignored, so the stub of any release is recognised.
    """
    tree = parse_source(source) if NotImplementedError.__name__ in source else None
    match _filter_executable(tree.body) if tree else None:
        case [ast.FunctionDef() as function]:
            return function.name == name and is_stub_function(function)
    return False


@lru_cache(maxsize=64)
def is_self_contained(source: str) -> bool:
    """Return whether `source` imports only PURE_MODULES and changes no shared state.

    Such an answer leaves its worker reusable. An undecidable case gives False.
    """
    tree = parse_source(source)
    return tree is not None and not any(map(_has_external_effect, ast.walk(tree)))


def _has_external_effect(node: ast.AST) -> bool:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name, ctx=ast.Load()):
            return name in UNSAFE_NAMES or (name.startswith("__") and name != "__name__")
        case ast.Attribute():
            return True
        case ast.Import(names=aliases):
            return any(alias.name.partition(".")[0] not in PURE_MODULES for alias in aliases)
        case ast.ImportFrom(module=module, level=level):
            return level > 0 or str(module).partition(".")[0] not in PURE_MODULES
    return False


def locate_line(source: str, number: int) -> LinePosition:
    """Return the position that a reader knows line `number` of `source` by."""
    preceding_lines = source.split("\n")[: max(number - 1, 0)]
    for distance, line in enumerate(reversed(preceding_lines), start=1):
        if marker := CELL_MARKER_PATTERN.fullmatch(line):
            return LinePosition(int(marker[1]), distance)
    return LinePosition(None, number)


def format_line_label(source: str, number: int) -> str:
    """Return "line 4" or, in a notebook, "cell 3, line 2" for line `number` of `source`."""
    cell, line = locate_line(source, number)
    return f"line {line}" if cell is None else f"cell {cell}, line {line}"


def truncate_line(line: str, max_length: int = MAX_LINE_LENGTH) -> str:
    """Return `line`, shortened with an ellipsis to at most `max_length` characters."""
    return line if len(line) <= max_length else line[: max_length - 1] + "…"


def format_stack_excerpt(source: str, stack: list[int]) -> str:
    """Quote where `source` was stopped, given the line numbers of its `stack`, innermost first.

    Inside a `while` loop the whole loop is quoted, because the exact line varies between runs.
    """
    tree, lines = parse_source(source), source.split("\n")
    loops = [
        range(node.lineno, (node.end_lineno or node.lineno) + 1)
        for node in (ast.walk(tree) if tree else ())
        if isinstance(node, ast.While)
    ]
    enclosing_loops = (loop for line in stack for loop in reversed(loops) if line in loop)
    numbers = [number for number in next(enclosing_loops, stack[:1]) if 0 < number <= len(lines)]
    if not numbers:
        return ""
    first_line = lines[numbers[0] - 1].expandtabs(4)
    indent = len(first_line) - len(first_line.lstrip())
    labels = {n: f"{format_line_label(source, n)}:" for n in numbers[:MAX_EXCERPT_LINES]}
    width = max(map(len, labels.values()))
    excerpt = [
        f"{label:{width}}  {truncate_line(lines[number - 1].expandtabs(4)[indent:])}"
        for number, label in labels.items()
    ]
    return "\n".join(excerpt + ["…"] * (len(numbers) > MAX_EXCERPT_LINES))
