"""Index the syntax tree of an answer, and map its nodes to the source text."""

import ast
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any

LOOP_TYPES = (ast.For, ast.While)
COMPREHENSION_TYPES = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
ATOM_TYPES = (ast.Name, ast.Call, ast.Attribute, ast.Subscript, ast.List, *COMPREHENSION_TYPES)


class Program:
    """Hold valid Python `source` and its syntax tree.

    Attributes:
        nodes: The nodes in the order of `ast.walk`. Traces refer to nodes by these indices.
        lines: The text of each line, from index 0.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.tree = ast.parse(source)
        self.nodes: list[Any] = list(ast.walk(self.tree))
        self.lines = source.split("\n")
        self._line_offsets = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self._parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    @cached_property
    def function_nodes(self) -> list[Any]:
        """Return the statements and expressions inside functions, in source order."""
        nodes = [
            node
            for node in self.nodes
            if isinstance(node, ast.stmt | ast.expr) and self.get_function(node)
        ]
        return sorted(nodes, key=lambda node: (node.lineno, node.col_offset))

    def get_parent(self, node: ast.AST) -> Any:
        return self._parents.get(node)

    def iterate_ancestors(self, node: ast.AST) -> Iterator[Any]:
        """Yield the nodes that contain `node`, from the innermost outwards."""
        while node in self._parents:
            node = self._parents[node]
            yield node

    def find_ancestor(self, node: ast.AST, types: Any) -> Any:
        """Return the innermost node of one of `types` that contains `node`, or None."""
        while node in self._parents:
            if isinstance(node := self._parents[node], types):
                return node
        return None

    def get_function(self, node: ast.AST) -> Any:
        """Return the innermost function definition that contains `node`, or None."""
        return self.find_ancestor(node, ast.FunctionDef)

    def get_statement(self, node: ast.AST) -> Any:
        """Return `node` if it is a statement, and otherwise the statement that contains it."""
        return node if isinstance(node, ast.stmt) else self.find_ancestor(node, ast.stmt)

    def get_loops(self, node: ast.AST) -> list[Any]:
        """Return the loops around the statement of `node` in its function, innermost first."""
        function = self.get_function(node)
        return [
            ancestor
            for ancestor in self.iterate_ancestors(self.get_statement(node))
            if isinstance(ancestor, LOOP_TYPES) and self.get_function(ancestor) is function
        ]

    def get_block(self, statement: ast.stmt) -> list[Any]:
        """Return the list of statements that `statement` belongs to."""
        fields = ast.iter_fields(self._parents[statement])
        return next(value for _, value in fields if isinstance(value, list) and statement in value)

    def get_span(self, node: Any) -> tuple[int, int]:
        """Return the start and end offsets of `node` in the source."""
        start = self._get_offset(node.lineno, node.col_offset)
        return start, self._get_offset(node.end_lineno, node.end_col_offset)

    def get_line_offset(self, line_number: int) -> int:
        return min(self._line_offsets[line_number - 1], len(self.source))

    def _get_offset(self, line_number: int, byte_column: int) -> int:
        prefix = self.lines[line_number - 1].encode()[:byte_column].decode()
        return self._line_offsets[line_number - 1] + len(prefix)

    def get_text(self, node: ast.AST) -> str:
        start, end = self.get_span(node)
        return self.source[start:end]

    def get_operand_text(self, node: ast.AST) -> str:
        """Return the text of `node`, in parentheses if an adjacent operator could split it."""
        is_atom = isinstance(node, (*ATOM_TYPES, ast.Constant))
        return self.get_text(node) if is_atom else f"({self.get_text(node)})"

    def starts_line(self, statement: ast.stmt) -> bool:
        """Return whether `statement` is the first on its line, and is not an `elif` clause."""
        is_first = statement.col_offset == len(self.get_indentation(statement))
        return is_first and not self.get_text(statement).startswith("elif")

    def get_indentation(self, statement: ast.stmt) -> str:
        line = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]


def get_base_name(node: ast.AST) -> ast.Name | None:
    """Return the variable at the root of `node`: `a` for `a[i].b`."""
    while isinstance(node, ast.Subscript | ast.Attribute | ast.Starred):
        node = node.value
    return node if isinstance(node, ast.Name) else None


def get_called_name(node: ast.AST) -> str:
    """Return the last name of the function that `node` calls: "sum" for `np.sum(x)`."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def get_variable_names(node: ast.AST) -> list[str]:
    """Return the distinct identifiers of the `ast.Name` nodes in `node`."""
    return list(dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name)))


def is_inert(statement: ast.stmt) -> bool:
    """Return whether `statement` cannot affect a result, like a docstring or a call of `print`."""
    match statement:
        case ast.Expr(value=ast.Constant() | ast.Call(func=ast.Name(id="print"))):
            return True
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.Pass)


def get_main_expression(statement: Any) -> Any:
    """Return the expression whose value `statement` stores, tests, iterates over or returns."""
    match statement:
        case ast.If(test=expression) | ast.While(test=expression) | ast.For(iter=expression):
            return expression
        case ast.Expr(value=ast.Yield(value=expression)):
            return expression
        case ast.Expr(value=ast.Call(args=[item]) as call) if get_called_name(call) == "append":
            return item
    return getattr(statement, "value", None)
