"""Rebuild the values and data dependencies of one run from the worker's events."""

import ast
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np

from kmlearn.grading.diagnosis.localization.program import (
    COMPREHENSION_TYPES,
    Program,
    get_called_name,
    get_variable_names,
)
from kmlearn.grading.execution.protocol import Message
from kmlearn.grading.execution.serialization import convert_to_array, deserialize
from kmlearn.grading.execution.value_tracer import is_recorded


class Value:
    """Hold the snapshot of one value.

    Attributes:
        length: The length of a list, tuple, set, range or dict, and otherwise None.
        fields: The field names of a dataclass or named tuple.
    """

    def __init__(self, snapshot: Message) -> None:
        self._snapshot = snapshot
        self.type_name: str = snapshot["type"]
        self.length: int | None = snapshot.get("length")
        self.fields: list[str] = snapshot.get("fields", [])

    @cached_property
    def data(self) -> Any:
        return deserialize(self._snapshot.get("data"))

    @cached_property
    def array(self) -> np.ndarray | None:
        """Return the value as a numeric array, or None if it is not rectangular and numeric."""
        return convert_to_array(self.data)

    @cached_property
    def shape(self) -> tuple[int, ...] | None:
        if "shape" in self._snapshot:
            return tuple(self._snapshot["shape"])
        return None if self.array is None else self.array.shape

    @cached_property
    def dtype(self) -> np.dtype | None:
        if self._snapshot.get("dtype", "").startswith(("int", "uint", "float", "bool")):
            return np.dtype(self._snapshot["dtype"])
        return None if self.array is None else self.array.dtype

    @property
    def kind(self) -> str:
        """Return "b", "i" or "f" for boolean, integer or float data, and otherwise ""."""
        return "" if self.dtype is None else self.dtype.kind.replace("u", "i")

    @property
    def ndim(self) -> int | None:
        return None if self.shape is None else len(self.shape)

    @property
    def is_array(self) -> bool:
        return self.type_name == "ndarray"

    @property
    def is_collection(self) -> bool:
        return self.length is not None or bool(self.ndim)


@dataclass(eq=False)
class Event:
    """Record one evaluation of an expression, one write of a variable, or a statement's start.

    Attributes:
        value: None for the start of a statement.
        object_index: Equal for values that share memory, and -1 for immutable values.
        is_in_place: Whether this is an augmented assignment or a modification of a container.
        operands: The events that this value was computed or copied from.
        previous: For a write, the preceding write of the same variable.
    """

    index: int
    node: Any
    value: Any
    object_index: int
    is_in_place: bool
    operands: list[Event] = field(default_factory=list)
    previous: Event | None = None

    @property
    def name(self) -> str:
        """Return the variable that this event reads or writes, or "" if there is none."""
        return getattr(self.node, "id", getattr(self.node, "arg", ""))

    @property
    def is_write(self) -> bool:
        is_store = isinstance(getattr(self.node, "ctx", None), ast.Store)
        return self.is_in_place or is_store or isinstance(self.node, ast.arg)

    @property
    def is_read(self) -> bool:
        return isinstance(self.node, ast.Name) and not self.is_write


class Trace:
    """Hold the events of one run of `program`, in execution order.

    Attributes:
        is_complete: False if the run was stopped, or had more events than the worker records.
    """

    def __init__(self, program: Program, message: Message) -> None:
        self.program = program
        self.is_complete: bool = message["is_complete"]
        values = [*map(Value, message["values"]), None]  # A value_index of -1 selects None.
        self.events = [
            Event(index, program.nodes[max(node, ~node)], values[value], object_index, node < 0)
            for index, (node, value, object_index) in enumerate(message["events"])
        ]
        self._events_by_node: dict[ast.AST, list[Event]] = defaultdict(list)
        self.writes: dict[tuple[ast.AST, str], list[Event]] = defaultdict(list)
        self._unconsumed: dict[ast.AST, list[Event]] = defaultdict(list)
        self._returned: list[Event] = []
        self._consumers: dict[ast.AST, ast.AST] = {}
        self._scopes: dict[ast.AST, list[ast.AST]] = {}
        self._iterables: dict[ast.AST, list[ast.expr]] = {}
        for event in self.events:
            self._link_event(event)

    def get_events(self, node: ast.AST) -> list[Event]:
        """Return the evaluations of the expression `node`, or the starts of a statement."""
        return self._events_by_node.get(node, [])

    def get_value(self, node: ast.AST) -> Value | None:
        """Return the last recorded value of the expression `node`."""
        events = self.get_events(node)
        return events[-1].value if events else None

    def get_argument_events(self) -> list[Event]:
        """Return the writes of the parameters of the function that the grader called."""
        return list(takewhile(lambda event: isinstance(event.node, ast.arg), self.events))

    def is_outermost(self, node: ast.AST) -> bool:
        """Return whether `node` is directly inside the function that the grader called."""
        return self.program.get_function(node) is self.program.get_function(self.events[0].node)

    def get_unconsumed_events(self, node: ast.AST) -> list[Event]:
        """Return the operands that were evaluated for `node` since it last produced a value."""
        return self._unconsumed.get(node, [])

    def get_variables(self, node: ast.AST) -> dict[str, Value]:
        """Return the last value of each variable that is in scope at `node`."""
        scopes = self._get_scopes(node)
        variables = {
            name: events[-1].value
            for (scope, name), events in self.writes.items()
            if scope in scopes and events
        }
        for comprehension in self.program.iterate_ancestors(node):
            if isinstance(comprehension, COMPREHENSION_TYPES):
                for name_node in ast.walk(comprehension):
                    if isinstance(name_node, ast.Name) and (value := self.get_value(name_node)):
                        variables[name_node.id] = value
        return variables

    def _link_event(self, event: Event) -> None:
        node = event.node
        if event.value is None:
            self._unconsumed[node] = []
            self._events_by_node[node].append(event)
        elif event.is_write:
            self._link_write(event)
        else:
            event.operands = self._unconsumed.pop(node, [])
            if event.is_read:
                event.operands = self._find_definition(node)
            elif get_called_name(node):
                event.operands, self._returned = self._returned + event.operands, []
            self._events_by_node[node].append(event)
            consumer = self._get_consumer(node)
            self._unconsumed[consumer].append(event)
            if isinstance(consumer, ast.Return):
                self._returned.append(event)

    def _link_write(self, event: Event) -> None:
        if isinstance(event.node, ast.arg):
            recent = reversed(self.events[max(event.index - 50, 0) : event.index])
            arguments = (each for each in recent if each.value is event.value and not each.is_write)
            event.operands = [argument] if (argument := next(arguments, None)) else []
        else:
            statement = self.program.get_statement(event.node)
            event.operands = list(self._unconsumed[statement])
            if isinstance(statement, ast.Expr):  # The arguments of `append` matter, not its result.
                event.operands = [each for call in event.operands for each in call.operands[::-1]]
        writes = self.writes[self._get_scopes(event.node)[0], event.name]
        event.previous = writes[-1] if writes else None
        if event.is_in_place and event.previous:
            event.operands.append(event.previous)
        writes.append(event)

    def _find_definition(self, node: ast.Name) -> list[Event]:
        """Return the write that `node` reads, or the iterable of a comprehension's variable."""
        if node not in self._iterables:
            self._iterables[node] = [
                generator.iter
                for ancestor in self.program.iterate_ancestors(node)
                for generator in getattr(ancestor, "generators", ())
                if node.id in get_variable_names(generator.target)
            ]
        if iterables := self._iterables[node]:
            return self.get_events(iterables[0])[-1:]
        for scope in self._get_scopes(node):
            if writes := self.writes.get((scope, node.id)):
                return writes[-1:]
        return []

    def _get_scopes(self, node: ast.AST) -> list[ast.AST]:
        if node not in self._scopes:
            ancestors = self.program.iterate_ancestors(node)
            self._scopes[node] = [each for each in ancestors if isinstance(each, ast.FunctionDef)]
        return self._scopes[node]

    def _get_consumer(self, node: ast.AST) -> ast.AST:
        """Return the innermost recorded expression or statement that contains `node`."""
        if node not in self._consumers:
            self._consumers[node] = next(
                ancestor
                for ancestor in self.program.iterate_ancestors(node)
                if isinstance(ancestor, ast.stmt)
                or (isinstance(ancestor, ast.expr) and self._has_events(ancestor))
            )
        return self._consumers[node]

    def _has_events(self, node: ast.expr) -> bool:
        is_callee = getattr(self.program.get_parent(node), "func", None) is node
        return is_recorded(node) and not is_callee
