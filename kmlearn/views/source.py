"""Parse the source code that the player lists."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from kmlearn.views.standalone import create_standalone_code

USER_FILENAME = "Your code"


class Source(NamedTuple):
    """The code in the player's source pane.

    Attributes:
        filename: the pane's title.
        lines: each line with its number, without docstrings.
        tree: the syntax tree, with the same line numbers. It is empty after a syntax error.
        standalone_code: the text that the Copy button copies.
    """

    filename: str
    lines: list[tuple[int, str]]
    tree: ast.Module
    standalone_code: str


def get_reference_source(function: Callable[..., Any]) -> Source:
    """Return the source of the textbook `function`. Raises OSError if its file is missing."""
    lines, first_line = inspect.getsourcelines(function)
    return parse_source("".join(lines), first_line)._replace(
        filename=Path(inspect.getfile(function)).name,
        standalone_code=create_standalone_code(function).text,
    )


def get_user_source(code: CodeType) -> Source | None:
    """Return the source of the user's `code` object, or None if Python has not stored it."""
    try:
        lines, first_line = inspect.getsourcelines(code)
    except OSError:
        return None
    return parse_source("".join(lines), first_line)


def parse_source(text: str, first_line: int = 1) -> Source:
    """Parse `text`, whose first line has the number `first_line`."""
    lines = text.removeprefix("\ufeff").expandtabs(4).rstrip().splitlines()
    code = textwrap.dedent("\n".join(lines))
    try:
        tree = ast.increment_lineno(ast.parse(code), first_line - 1)
    except SyntaxError, ValueError:
        tree = ast.Module([], [])
    docstring_lines = {
        line for node in ast.walk(tree) if is_docstring(node) for line in get_line_numbers(node)
    }
    numbered_lines = enumerate(code.split("\n"), first_line)
    visible_lines = [
        (number, line) for number, line in numbered_lines if number not in docstring_lines
    ]
    return Source(USER_FILENAME, visible_lines, tree, code + "\n")


def is_docstring(node: ast.AST) -> bool:
    """Return whether `node` is a statement that consists of a string literal."""
    match node:
        case ast.Expr(value=ast.Constant(value=str())):
            return True
    return False


def get_line_numbers(node: Any) -> list[int]:
    """Return the line numbers of the statement `node`, or of its header if it has a body."""
    body = getattr(node, "body", None)
    last_line = max(body[0].lineno - 1, node.lineno) if body else node.end_lineno
    if isinstance(node, ast.If | ast.While):
        last_line = node.test.end_lineno
    elif isinstance(node, ast.For):
        last_line = node.iter.end_lineno
    elif isinstance(node, ast.Match):
        last_line = node.subject.end_lineno
    return list(range(node.lineno, last_line + 1))
