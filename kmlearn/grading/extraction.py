"""Extract one function from a notebook or script, with only the top-level code that it needs.

The extraction is a backward slice over global names. Every other line becomes blank, so line
numbers do not change.
"""

import ast
import builtins
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache

from kmlearn.grading.source import CELL_MARKER_PATTERN
from kmlearn.grading.statements import DEFINITION_NODES, Statement, split_statements

IMPORT_NODES = (ast.Import, ast.ImportFrom)


def extract_function(source: str, name: str, excluded_lines: Collection[int] = ()) -> str:
    """Return `source` with only the last definition of `name` and the statements that it needs.

    The statements that contain `excluded_lines` are omitted even if they are needed.
    """
    statements = find_dependencies(source, name, tuple(excluded_lines))
    kept_lines = {number for statement in statements for number in statement.lines}
    lines = [
        line if number in kept_lines or CELL_MARKER_PATTERN.fullmatch(line) else ""
        for number, line in enumerate(source.split("\n"), start=1)
    ]
    for number, text in trim_imports(statements, name).items():
        lines[number - 1] = text
    return "\n".join(lines)


def trim_imports(statements: Sequence[Statement], name: str) -> dict[int, str]:
    """Return the new text of each line like `import a, b` that has an unused module, by number.

    A module is used if it is called `name`, or if one of `statements` reads it.
    """
    used_names = {name}.union(*(each.read_names | each.deferred_names for each in statements))
    texts = {}
    for statement in statements:
        match statement.nodes:
            case [ast.Import(names=aliases)] if len(statement.lines) == 1:
                used = [a for a in aliases if (a.asname or a.name.split(".")[0]) in used_names]
                if 0 < len(used) < len(aliases):
                    texts[statement.lines[0]] = ast.unparse(ast.Import(used))
    return texts


def defines_function(source: str, name: str) -> bool:
    """Return whether `source` implements `name`. A stub or an import does not count."""
    return name in source and any(
        _implements(statement, name) for statement in split_statements(source)
    )


def is_redefined_as_stub(source: str, name: str) -> bool:
    """Return whether `source` implements `name`, but its last definition is a leftover stub."""
    if NotImplementedError.__name__ not in source:
        return False
    definitions = [each for each in split_statements(source) if name in each.defined_names]
    return bool(definitions) and definitions[-1].is_stub and defines_function(source, name)


def compute_fingerprint(source: str, name: str) -> tuple[str, ...]:
    """Return a value that is equal for sources whose `name` differs only in comments or layout."""
    lines = source.split("\n")
    return tuple(
        "".join(map(ast.dump, statement.nodes))
        or "\n".join(lines[number - 1] for number in statement.lines).strip()
        for statement in find_dependencies(source, name)
    )


@lru_cache(maxsize=256)
def find_dependencies(
    source: str, name: str, excluded_lines: tuple[int, ...] = ()
) -> tuple[Statement, ...]:
    """Return the statements of `source` that must run before `name` can be called, in order."""
    statements = [
        statement
        for statement in split_statements(source)
        if not any(number in statement.lines for number in excluded_lines)
    ]
    effects = _EffectIndex(statements, name)
    needed = {index for index, statement in enumerate(statements) if _changes_sys_path(statement)}
    end = len(statements)
    # Each entry is a name, the index at which it is read, and the index at which it is called.
    pending = [(name, end, end)]
    pending += [(other, index, index) for index in needed for other in statements[index].read_names]
    visited = set(pending)
    while pending:
        needed_name, read_index, call_index = pending.pop()
        for index in effects.find_writers(needed_name, read_index):
            needed.add(index)
            reads = {(other, index, index) for other in statements[index].read_names}
            reads |= {(other, index, call_index) for other in statements[index].read_names}
            reads |= {(other, call_index, call_index) for other in statements[index].deferred_names}
            pending += reads - visited
            visited |= reads
    # A `return` that has lost its indentation is kept, so that it is reported.
    needed |= {
        index + 1 for index in needed if index + 1 < end and _is_return(statements[index + 1])
    }
    return tuple(statements[index] for index in sorted(needed))


class _EffectIndex:
    """Finds the `statements` that determine the value of a global name for `function_name`."""

    def __init__(self, statements: Sequence[Statement], function_name: str) -> None:
        self._statements = statements
        self._implemented = {
            name for each in statements if not each.is_stub for name in each.defined_names
        }
        imported = {
            name
            for statement in statements
            if _contains_import(statement)
            for name in statement.bound_names
        }
        self._library_names = imported | _find_called_builtins(statements)
        self._definition_index = max(
            (index for index, each in enumerate(statements) if _implements(each, function_name)),
            default=len(statements),
        )
        global_writers = [each for each in statements if each.deferred_bound_names]
        self._written_names = [
            {*statement.bound_names, *_find_mutated_names(statement, imported)}.union(
                *(
                    writer.deferred_bound_names
                    for writer in global_writers
                    if writer.defined_names & statement.read_names
                )
            )
            for statement in statements
        ]
        self._star_imports = {i for i, each in enumerate(statements) if _is_star_import(each)}
        self.find_writers = cache(self._find_writers)

    def _find_writers(self, name: str, stop: int) -> list[int]:
        """Return the indices below `stop` of the statements that may affect `name` there."""
        writers = []
        for index in reversed(range(stop)):
            statement = self._statements[index]
            if index in self._star_imports:
                writers.append(index)
            elif name in self._written_names[index] and not self._is_ignored(index, name):
                writers.append(index)
                if _always_replaces(statement, name):
                    break
        return writers

    def _is_ignored(self, index: int, name: str) -> bool:
        """Return whether statement `index` replaces the function or module `name` by accident."""
        statement = self._statements[index]
        if statement.is_stub:
            return name in self._implemented
        # In a notebook, `wcss = wcss(X, labels, centers)` is a test and not a new definition.
        # So is `sum = 0` in a later cell than a function that calls sum().
        is_protected = name in self._implemented or (
            name in self._library_names
            and index > self._definition_index
            and not _contains_import(statement)
        )
        return is_protected and not (
            _implements(statement, name) or _wraps_function(statement, name)
        )


def _contains_import(statement: Statement) -> bool:
    return any(isinstance(node, IMPORT_NODES) for node in _walk_executed(statement.nodes))


def _find_called_builtins(statements: Sequence[Statement]) -> set[str]:
    """Return the built-in names that `statements` both assign and call."""
    names = {name for each in statements for name in each.bound_names} & vars(builtins).keys()
    return {
        node.func.id
        for statement in statements
        if names & statement.deferred_names
        for root in statement.nodes
        for node in ast.walk(root)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in names
    }


def _walk_executed(nodes: Collection[ast.AST]) -> Iterator[ast.AST]:
    """Yield `nodes` and their descendants, except those inside a function or class."""
    stack = list(nodes)
    while stack:
        yield (node := stack.pop())
        if not isinstance(node, (*DEFINITION_NODES, ast.Lambda)):
            stack += ast.iter_child_nodes(node)


def _implements(statement: Statement, name: str) -> bool:
    """Return whether `statement` binds `name` by a definition, a lambda or an alias."""
    if name not in statement.bound_names or statement.is_stub:
        return False
    return name in statement.defined_names or any(
        node.name == name
        if isinstance(node, DEFINITION_NODES)
        else isinstance(node.value, ast.Lambda)
        for node in _walk_executed(statement.nodes)
        if isinstance(node, (*DEFINITION_NODES, ast.Assign))
    )


def _wraps_function(statement: Statement, name: str) -> bool:
    """Return whether `statement` is like `name = other`, `name = cache(name)` or `name.x = 1`."""
    match statement.nodes:
        case [ast.Assign(targets=[ast.Attribute()]) | ast.Assign(value=ast.Name())]:
            return True
        case [ast.Assign(value=ast.Call(args=[ast.Name(id=argument), *_]))]:
            return argument == name
    return False


def _always_replaces(statement: Statement, name: str) -> bool:
    """Return whether `statement` binds `name` regardless of its earlier value."""
    match statement.nodes:
        case [ast.Assign() | ast.ImportFrom()]:
            return name in statement.bound_names
        case [ast.Import(names=aliases)]:  # `import a.b` adds to `a`.
            return any((alias.asname or alias.name) == name for alias in aliases)
    return name in statement.defined_names


def _find_mutated_names(statement: Statement, imported_names: Collection[str]) -> Iterator[str]:
    """Yield `x` for each `x[i] = …`, `x.a = …` and `x.method(…)` that `statement` runs."""
    for node in _walk_executed(statement.nodes):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                yield _get_root_name(node)
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                if (name := _get_root_name(method)) not in imported_names:
                    yield name


def _get_root_name(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _changes_sys_path(statement: Statement) -> bool:
    return "sys" in statement.read_names and any(
        isinstance(node, ast.Attribute) and ast.unparse(node.value) == "sys.path"
        for node in _walk_executed(statement.nodes)
    )


def _is_star_import(statement: Statement) -> bool:
    nodes = statement.nodes
    return any(isinstance(node, ast.ImportFrom) and node.names[0].name == "*" for node in nodes)


def _is_return(statement: Statement) -> bool:
    return any(isinstance(node, ast.Return) for node in statement.nodes)
