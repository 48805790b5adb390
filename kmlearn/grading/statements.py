"""Split a source into top-level statements, with the global names that each binds and reads.

A syntax error affects only the statement that contains it.
"""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from kmlearn.grading.source import (
    CELL_MARKER_PATTERN,
    is_empty_function,
    is_stub_function,
    parse_source,
)

# An unindented line starts a statement, unless it is a comment or continues one.
STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
DEFINITION = re.compile(r"^(?:def|class)\s+(\w+)", re.MULTILINE)
INCOMPLETE_INPUT = re.compile("was never closed|unterminated triple-quoted|unexpected EOF")
MAX_JOINED_BLOCKS = 200
MAX_SYNTAX_ERRORS = 20  # per cell; the rest of it then counts as one invalid statement

DEFINITION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True, eq=False)
class Statement:
    """A top-level statement, or several that share a line.

    Attributes:
        lines: Its line numbers, counted from 1.
        nodes: Its syntax trees. There are none if it has a syntax error.
        defined_names: The functions and classes that it defines unconditionally.
        bound_names: Every global name that it may assign.
        read_names: The global names that it reads when it runs.
        deferred_names: The global names that its functions read when they are called.
        deferred_bound_names: The global names that its functions assign when they are called.
    """

    lines: range
    nodes: tuple[ast.stmt, ...]
    defined_names: frozenset[str]
    bound_names: frozenset[str]
    read_names: frozenset[str] = frozenset()
    deferred_names: frozenset[str] = frozenset()
    deferred_bound_names: frozenset[str] = frozenset()

    @property
    def is_stub(self) -> bool:
        return len(self.nodes) == 1 and is_stub_function(self.nodes[0])

    @property
    def is_empty_function(self) -> bool:
        return len(self.nodes) == 1 and is_empty_function(self.nodes[0])


@lru_cache(maxsize=64)
def split_statements(source: str) -> tuple[Statement, ...]:
    """Return the top-level statements of `source` in order."""
    lines = source.split("\n")
    markers = [index for index, line in enumerate(lines) if CELL_MARKER_PATTERN.fullmatch(line)]
    with warnings.catch_warnings(action="ignore"):
        return tuple(
            statement
            for start, stop in pairwise([0, *markers, len(lines)])
            for statement in _split_cell(lines, start, stop)
        )


def _split_cell(lines: list[str], start: int, stop: int) -> Iterator[Statement]:
    """Yield the statements of `lines[start:stop]`."""
    if tree := parse_source("\n".join(lines[start:stop])):
        yield from _split_tree(tree, lines, start)
        return
    boundaries = [
        index
        for index in range(start + 1, stop)
        if STATEMENT_START.match(lines[index]) and not lines[index - 1].startswith("@")
    ] + [stop]
    error_count = 0
    for position, boundary in enumerate(boundaries):
        if boundary <= start:
            continue
        if error_count == MAX_SYNTAX_ERRORS:
            boundary = stop
        elif block := _parse_block(lines, start, boundaries[position:][:MAX_JOINED_BLOCKS]):
            yield from _split_tree(block[0], lines, start)
            start = block[1]
            continue
        yield _create_invalid_statement(lines, range(start + 1, boundary + 1))
        start, error_count = boundary, error_count + 1


def _parse_block(lines: list[str], start: int, stops: list[int]) -> tuple[ast.Module, int] | None:
    """Return the tree of the shortest complete `lines[start:stop]` for `stops`, and that stop."""
    for stop in stops:
        try:
            return ast.parse("\n".join(lines[start:stop])), stop
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if not INCOMPLETE_INPUT.search(str(error)):
                break
    return None


def _split_tree(tree: ast.Module, lines: list[str], offset: int) -> Iterator[Statement]:
    """Yield the statements of `tree`, which was parsed from `lines[offset:]`."""
    groups: list[tuple[int, list[ast.stmt]]] = []
    for node in tree.body:
        first_line = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        if groups and groups[-1][1][-1].end_lineno == first_line:
            groups[-1][1].append(node)
        else:
            groups.append((first_line, [node]))
    for first_line, nodes in groups:
        last_line = nodes[-1].end_lineno or first_line
        yield _create_statement(lines, range(offset + first_line, offset + last_line + 1), nodes)


def _create_statement(lines: list[str], numbers: range, nodes: list[ast.stmt]) -> Statement:
    try:
        table = symtable.symtable("\n".join(lines[numbers[0] - 1 : numbers[-1]]), "", "exec")
    except SyntaxError, RecursionError, MemoryError:
        return _create_invalid_statement(lines, numbers)
    symbols, inner_symbols = table.get_symbols(), list(_iterate_inner_globals(table))
    augmented_names = {
        node.target.id
        for node in nodes
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name)
    }
    return Statement(
        numbers,
        tuple(nodes),
        defined_names=frozenset(node.name for node in nodes if isinstance(node, DEFINITION_NODES)),
        bound_names=frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported()),
        read_names=frozenset(s.get_name() for s in symbols if s.is_referenced()) | augmented_names,
        deferred_names=frozenset(symbol.get_name() for symbol in inner_symbols),
        deferred_bound_names=frozenset(s.get_name() for s in inner_symbols if s.is_assigned()),
    )


def _create_invalid_statement(lines: list[str], numbers: range) -> Statement:
    names = frozenset(DEFINITION.findall("\n".join(lines[numbers[0] - 1 : numbers[-1]])))
    return Statement(numbers, (), names, names)


def _iterate_inner_globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from (symbol for symbol in child.get_symbols() if symbol.is_global())
        yield from _iterate_inner_globals(child)
