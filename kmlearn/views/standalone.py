"""Extract functions from their modules as a script that runs in an empty file."""

import ast
import importlib
import inspect
import symtable
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

# Definitions from these packages are copied into the script. Any other name stays an import.
INLINED_PACKAGES = ("kmlearn.algorithms.", "kmlearn.core.types", "kmlearn.core.iteration")


class StandaloneCode(NamedTuple):
    """A script, in two parts: the imports and helpers, then the requested definitions."""

    preamble: str
    body: str

    @property
    def text(self) -> str:
        """The whole script."""
        return "\n\n\n".join(filter(None, self)) + "\n"


@dataclass(frozen=True)
class ModuleStatement:
    """A top-level statement of the module `module_name`, with its source `text`."""

    module_name: str
    text: str
    is_import: bool = False


def create_standalone_code(*definitions: Any, docstring: bool = True) -> StandaloneCode:
    """Return the source of `definitions`, preceded by every import and helper that they use.

    Args:
        definitions: top-level functions or classes.
        docstring: whether `definitions` keep their docstrings.

    Raises:
        ValueError: if a definition is not at the top level, or one name would get two meanings.
    """
    requested = [_find_definition(definition) for definition in definitions]
    dependencies: dict[ModuleStatement, list[ModuleStatement]] = {}
    ordered: list[ModuleStatement] = []
    bindings = {
        definition.__name__: statement
        for definition, statement in zip(definitions, requested, strict=True)
    }

    def visit_statement(statement: ModuleStatement) -> None:
        if statement in dependencies:
            return
        dependencies[statement] = []
        for name in _find_global_names(statement.text):
            if (dependency := _resolve_name(statement.module_name, name)) is None:
                continue  # a builtin
            if bindings.setdefault(name, dependency).text != dependency.text:
                raise ValueError(
                    f"{name} has different definitions in {bindings[name].module_name} and "
                    f"{dependency.module_name}, so they cannot share one listing"
                )
            dependencies[statement].append(bindings[name])
            visit_statement(bindings[name])
        ordered.append(statement)

    for statement in requested:
        visit_statement(statement)
    body: list[ModuleStatement] = []
    for statement in ordered:
        if statement in requested or any(other in body for other in dependencies[statement]):
            body.append(statement)
    helpers = [other.text for other in ordered if other not in body and not other.is_import]
    imports = _format_imports({other.text for other in ordered if other.is_import})
    return StandaloneCode(
        _join_statements([imports, *helpers]),
        _join_statements([s.text if docstring else _remove_docstring(s.text) for s in body]),
    )


def _find_definition(definition: Any) -> ModuleStatement:
    is_top_level = definition.__name__ == definition.__qualname__
    statement = is_top_level and _resolve_name(definition.__module__, definition.__name__)
    if not statement:
        raise ValueError(
            f"{definition.__qualname__} is not a top-level definition of {definition.__module__}"
        )
    return statement


@cache
def _parse_module(module_name: str) -> tuple[list[str], list[ast.stmt]]:
    source = inspect.getsource(importlib.import_module(module_name))
    return source.split("\n"), ast.parse(source).body


@cache
def _resolve_name(module_name: str, name: str) -> ModuleStatement | None:
    """Return the statement that binds `name` in the module, following inlined imports."""
    lines, nodes = _parse_module(module_name)
    for node in reversed(nodes):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if (alias.asname or alias.name.partition(".")[0]) == name:
                    return _resolve_import(module_name, node, alias)
        elif name in _find_bound_names(node):
            first_line = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
            while first_line > 1 and lines[first_line - 2].startswith("#"):
                first_line -= 1
            return ModuleStatement(module_name, "\n".join(lines[first_line - 1 : node.end_lineno]))
    return None


def _resolve_import(
    module_name: str, node: ast.Import | ast.ImportFrom, alias: ast.alias
) -> ModuleStatement | None:
    if isinstance(node, ast.Import):
        return ModuleStatement(module_name, f"import {ast.unparse(alias)}", is_import=True)
    origin = node.module or ""
    if origin.startswith(INLINED_PACKAGES) and not alias.asname:
        return _resolve_name(origin, alias.name)
    return ModuleStatement(
        module_name, f"from {origin} import {ast.unparse(alias)}", is_import=True
    )


def _find_bound_names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    names = (child for child in ast.walk(node) if isinstance(child, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


@cache
def _find_global_names(text: str) -> list[str]:
    """Return the global names that the statement `text` reads."""

    def walk_symbol_table(table: symtable.SymbolTable) -> Iterator[str]:
        # A class body reads a global even if it binds the same name.
        is_class = isinstance(table, symtable.Class)
        for symbol in table.get_symbols():
            if symbol.is_referenced() and (symbol.is_global() or is_class):
                yield symbol.get_name()
        for child in table.get_children():
            yield from walk_symbol_table(child)

    return list(dict.fromkeys(walk_symbol_table(symtable.symtable(text, "<listing>", "exec"))))


def _format_imports(statements: set[str]) -> str:
    """Sort the import `statements`, merging those from one module, standard library first."""
    groups: dict[bool, dict[str, list[str]]] = {True: {}, False: {}}
    for statement in sorted(statements, key=lambda text: (text.startswith("from"), text)):
        is_standard = statement.split()[1].partition(".")[0] in sys.stdlib_module_names
        prefix, _, name = statement.partition(" import ")
        groups[is_standard].setdefault(prefix, []).extend(filter(None, [name]))
    return "\n\n".join(
        "\n".join(
            f"{prefix} import {', '.join(names)}" if names else prefix
            for prefix, names in group.items()
        )
        for group in groups.values()
        if group
    )


def _join_statements(texts: list[str]) -> str:
    """Join `texts` with two blank lines around a definition, and none between assignments."""
    script, was_assignment = "", False
    for text in filter(None, texts):
        is_assignment = isinstance(ast.parse(text).body[0], ast.Assign | ast.TypeAlias)
        separator = "\n" if is_assignment and was_assignment else "\n\n\n"
        script, was_assignment = script + separator + text, is_assignment
    return script.lstrip("\n")


def _remove_docstring(text: str) -> str:
    definition = ast.parse(text).body[0]
    if not isinstance(definition, ast.FunctionDef | ast.ClassDef):
        return text
    if ast.get_docstring(definition) is None or len(definition.body) == 1:
        return text
    lines, docstring = text.splitlines(keepends=True), definition.body[0]
    body = "".join(lines[docstring.end_lineno :]).lstrip("\n")
    return "".join(lines[: docstring.lineno - 1]) + body
