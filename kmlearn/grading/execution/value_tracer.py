"""Instrument an answer's syntax tree so that a run records the value of every expression.

An event is `[node_index, value_index, object_index]`:

- `node_index` counts nodes in the order of `ast.walk`. Its complement, `~node_index`, marks a
  variable that was recorded after a statement that may have modified it in place.
- `value_index` refers to the list of distinct values. It is -1 for the start of a statement.
- `object_index` is equal for lists that are identical, and for arrays that share a buffer.
"""

import ast
from collections.abc import Mapping
from typing import Any

import numpy as np

from kmlearn.grading.execution.protocol import Message
from kmlearn.grading.execution.serialization import convert_to_array, serialize

MAX_EVENT_COUNT = 12_000
MAX_RECORDED_SIZE = 2000  # Larger arrays are recorded by shape and dtype only.
RECORD_FUNCTION_NAME = "_record_value_"
# Wrapping these in a call is a syntax error, or would record them before they are evaluated.
UNRECORDED_TYPES = (
    *(ast.Constant, ast.GeneratorExp, ast.Lambda, ast.Slice, ast.Starred, ast.Yield),
    *(ast.YieldFrom, ast.JoinedStr, ast.TemplateStr),
)


class ValueRecorder:
    """Collect the events of one run of an instrumented tree."""

    def __init__(self) -> None:
        self._events: list[tuple[int, int, int]] = []
        self._values: list[Message] = []
        self._value_indices: dict[Any, int] = {}
        # Holding each object keeps its id from being reused.
        self._objects: dict[int, tuple[int, Any]] = {}

    def record(self, node_index: int, *values: Any) -> Any:
        """Record and return the one item of `values`, or record the start of a statement."""
        if len(self._events) < MAX_EVENT_COUNT:
            indices = (self._add_value(*values), self._add_object(*values)) if values else (-1, -1)
            self._events.append((node_index, *indices))
        return values[0] if values else None

    def to_message(self) -> Message:
        is_complete = len(self._events) < MAX_EVENT_COUNT
        return {"events": self._events, "values": self._values, "is_complete": is_complete}

    def _add_object(self, value: Any) -> int:
        if isinstance(value, np.ndarray) and value.base is not None:
            value = value.base
        if not isinstance(value, np.ndarray | list | set | dict):
            return -1
        return self._objects.setdefault(id(value), (len(self._objects), value))[0]

    def _add_value(self, value: Any) -> int:
        snapshot = None
        key: Any
        if isinstance(value, int | float | np.number | np.bool):
            key = type(value), value
        elif isinstance(value, np.ndarray) and value.size <= MAX_RECORDED_SIZE:
            key = value.dtype, value.shape, value.tobytes()
        else:
            snapshot = _create_snapshot(value)
            key = repr(snapshot)
        if key not in self._value_indices:
            self._value_indices[key] = len(self._values)
            self._values.append(snapshot or _create_snapshot(value))
        return self._value_indices[key]


def _create_snapshot(value: Any) -> Message:
    snapshot: Message = {"type": type(value).__name__}
    if isinstance(value, np.ndarray | np.generic):
        snapshot |= {"shape": value.shape, "dtype": value.dtype.name}
        if value.size > MAX_RECORDED_SIZE:
            return snapshot
    elif isinstance(value, list | tuple | set | range | Mapping):
        snapshot["length"] = len(value)
        if len(value) > MAX_RECORDED_SIZE:
            return snapshot
        value = list(value.values() if isinstance(value, Mapping) else value)
        if (array := convert_to_array(value)) is not None:
            value = array
    fields = getattr(type(value), "__dataclass_fields__", getattr(type(value), "_fields", ()))
    return snapshot | {"data": serialize(value), "fields": list(fields)}


def instrument_source(source: str) -> ast.Module:
    """Parse `source`, and insert calls to RECORD_FUNCTION_NAME into each function."""
    tree = ast.parse(source)
    node_indices = {node: index for index, node in enumerate(ast.walk(tree))}
    instrumenter = _Instrumenter(node_indices)
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef):
            instrumenter.instrument_function(statement)
    return ast.fix_missing_locations(tree)


class _Instrumenter(ast.NodeTransformer):
    def __init__(self, node_indices: dict[ast.AST, int]) -> None:
        self._node_indices = node_indices

    def instrument_function(self, function: ast.FunctionDef) -> None:
        parameters = [self._create_store_call(each, each.arg) for each in function.args.args]
        body = [statement for each in function.body for statement in self.visit(each)]
        function.body = [*parameters, *body]

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.stmt):
            return self._visit_statement(node)
        if isinstance(node, ast.pattern | ast.JoinedStr | ast.TemplateStr):
            return node
        function = node.func if isinstance(node, ast.Call) else None
        self.generic_visit(node)
        if isinstance(node, ast.Call) and isinstance(function, ast.Name | ast.Attribute):
            node.func = function  # The callee is not a value of the computation.
        if not isinstance(node, ast.expr) or not is_recorded(node):
            return node
        return ast.copy_location(_create_record_call(self._node_indices[node], node), node)

    def _visit_statement(self, node: ast.stmt) -> list[ast.stmt]:
        if isinstance(node, ast.FunctionDef):
            self.instrument_function(node)
            return [node]
        if isinstance(node, ast.ClassDef | ast.Global | ast.Nonlocal):
            return [node]
        start = ast.copy_location(ast.Expr(_create_record_call(self._node_indices[node])), node)
        stores = [
            self._create_store_call(variable, variable.id, is_in_place)
            for variable, is_in_place in find_written_variables(node)
        ]
        self.generic_visit(node)
        if isinstance(node, ast.For):
            node.body[:0] = stores
            return [start, node]
        return [start, node, *stores]

    def _create_store_call(self, node: ast.AST, name: str, is_in_place: bool = False) -> ast.stmt:
        index = self._node_indices[node]
        call = _create_record_call(~index if is_in_place else index, ast.Name(name, ast.Load()))
        return ast.copy_location(ast.Expr(call), node)


def is_recorded(node: ast.expr) -> bool:
    """Return whether evaluating `node` produces an event, unless `node` is a callee."""
    if isinstance(node, ast.Tuple) and any(isinstance(item, ast.Slice) for item in node.elts):
        return False
    is_load = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return is_load and not isinstance(node, UNRECORDED_TYPES)


def _create_record_call(node_index: int, *arguments: ast.expr) -> ast.Call:
    function = ast.Name(RECORD_FUNCTION_NAME, ast.Load())
    return ast.Call(function, [ast.Constant(node_index), *arguments])


def find_written_variables(statement: ast.stmt) -> list[tuple[ast.Name, bool]]:
    """Return each variable that `statement` may write, and whether it does so in place."""
    match statement:
        case ast.Assign(targets=targets):
            return [pair for target in targets for pair in _resolve_target(target, False)]
        case ast.For(target=target) | ast.AnnAssign(target=target, value=ast.expr()):
            return _resolve_target(target, False)
        case ast.AugAssign(target=target):
            return _resolve_target(target, True)
        case ast.Delete(targets=targets):
            items = [target for target in targets if isinstance(target, ast.Subscript)]
            return [pair for target in items for pair in _resolve_target(target, True)]
        case ast.Expr(
            value=ast.Call(func=ast.Attribute(value=receiver, attr=name), args=arguments)
        ):
            # These functions modify their first argument. Other methods modify the receiver.
            modifies_argument = name in ("shuffle", "fill_diagonal", "at", "heappush") and arguments
            return _resolve_target(arguments[0] if modifies_argument else receiver, True)
    return []


def _resolve_target(target: ast.expr, is_in_place: bool) -> list[tuple[ast.Name, bool]]:
    match target:
        case ast.Name():
            return [(target, is_in_place)]
        case ast.Tuple(elts=items) | ast.List(elts=items):
            return [pair for item in items for pair in _resolve_target(item, is_in_place)]
        case ast.Subscript(value=container) | ast.Attribute(value=container):
            return _resolve_target(container, True)
    return []
