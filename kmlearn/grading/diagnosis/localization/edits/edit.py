"""Define an edit of an answer's text, and the helpers that construct one."""

import ast
import re
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

from kmlearn.grading.diagnosis.localization.program import COMPREHENSION_TYPES, Program
from kmlearn.grading.diagnosis.localization.trace import Trace, Value
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.source import parse_source

SIMPLE_OPERAND_PATTERN = re.compile(r"[\w.]+")


class EditKind(StrEnum):
    """Classify an edit. The value is the second hint: the kind of change, but not the change."""

    COMPARISON = "Check the comparison: its direction, and what it does when both sides are equal."
    CONDITION = "Check the condition: which inputs make it true, and which should?"
    OPERATOR = "One of the operators on this line is not the one that the formula has."
    OPERAND_ORDER = "The right values are here, but two of them are in the wrong order."
    GROUPING = "The right operations are here, in the wrong order. Check what the brackets enclose."
    CONSTANT = "One of the constants on this line is wrong."
    INITIAL_VALUE = "The initial value does not suit every input. Which value always would?"
    OFF_BY_ONE = "A count or an index is off by one. Check the first and the last value it takes."
    AXIS = "Check which axis this line works along, and print the shape of the result."
    SHAPE = "The values are right, but their shape is not. Print the .shape of each array here."
    ARGUMENT = "Check the optional arguments of the call on this line, and their default values."
    VARIABLE = "This line uses one variable where it needs another."
    INDEXING = "Check what is indexed by what: an index is not the value at that index."
    FUNCTION = "This line calls one function where it needs a related one."
    MISSING_OPERATION = "One operation of the formula is missing from this line."
    EXTRA_OPERATION = "This line does one operation too many."
    DATA_TYPE = "The type of a value is wrong: check integers against floats, lists against arrays."
    COPY = "Two names refer to one object, so changing one changes both."
    ACCUMULATION = "Check whether this line should replace the old value or add to it."
    PLACEMENT = "The statement is right, but it is in the wrong block. Check how often it runs."
    ORDER = "The statement is right, but it runs too early or too late."
    MISSING_STATEMENT = "A statement is missing here: one variable is never brought up to date."
    EXTRA_STATEMENT = "This statement does something that the function does not need."
    CONTROL_FLOW = "Check the keyword: what should run next after this line?"
    UNUSED_RESULT = "Check whether this call returns its result or changes an object in place."
    FORMULA = "This line does not compute what this step needs. Compare it with the docstring."
    LAST_VALUE = "The last value is not always the best one. Which values does the loop save?"
    MISSING_CONDITION = "This statement is right in some iterations, but should not run in all."
    SHADOWING = "This loop overwrites a variable that the loop around it still needs."
    MISSING_LOOP = "This part is right, but doing it once is not enough."
    SPECIAL_CASE = (
        "This line is right for most inputs, but one special case needs its own handling."
    )


class Splice(NamedTuple):
    """Replace `source[start:end]` with `text`."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """Describe one candidate change.

    Attributes:
        cost: How improbable the corresponding mistake is, from 1 (common) to about 5.
        node: The node to report as faulty if the change repairs the answer.
        splices: Replacements that do not overlap.
        parts: The two edits that this one combines, if any.
    """

    kind: EditKind
    cost: float
    node: Any
    splices: tuple[Splice, ...]
    parts: tuple[Edit, ...] = ()

    def apply(self, source: str) -> str:
        for start, end, text in sorted(self.splices, reverse=True):
            source = source[:start] + text + source[end:]
        return source

    def remove_redundant_parentheses(self, source: str) -> Edit:
        """Return this edit of `source` without the parentheses that make no difference."""
        splices = tuple(
            each._replace(text=each.text[1:-1]) if each.text.startswith("(") else each
            for each in self.splices
        )
        shorter = self._replace(splices=splices)
        trees = [parse_source(edit.apply(source)) for edit in (self, shorter)]
        return shorter if trees[0] and trees[1] and ast.compare(trees[0], trees[1]) else self


class EditFactory:
    """Create edits of `program`, given the `traces` that supply the types of its values."""

    def __init__(self, program: Program, traces: list[Trace], exercise: Exercise) -> None:
        self.program = program
        self.traces = traces
        self.exercise = exercise
        self.get_text = program.get_text
        self.get_operand_text = program.get_operand_text
        self._variables: dict[ast.AST, dict[str, Value]] = {}
        constants = (node.value for node in program.nodes if isinstance(node, ast.Constant))
        arguments = (event.value.data for trace in traces for event in trace.get_argument_events())
        strings = (value for value in [*constants, *arguments] if isinstance(value, str))
        self.string_constants = [text for text in dict.fromkeys(strings) if text.isidentifier()]

    def get_value(self, node: ast.AST) -> Value | None:
        return next(filter(None, (trace.get_value(node) for trace in self.traces)), None)

    def has_float_value(self, node: ast.AST) -> bool:
        """Return whether `node` is a float in any trace, although it may be an integer in some."""
        values = (trace.get_value(node) for trace in self.traces)
        return any(value and value.kind == "f" for value in values)

    def get_variables(self, node: ast.AST) -> dict[str, Value]:
        """Return the variables in scope at `node`, each with a representative value."""
        scope = self.program.find_ancestor(node, (ast.FunctionDef, *COMPREHENSION_TYPES))
        if scope not in self._variables:
            self._variables[scope] = {}
            for trace in reversed(self.traces):
                self._variables[scope] |= trace.get_variables(node)
        return self._variables[scope]

    def replace(self, node: ast.AST, text: str, kind: EditKind, cost: float) -> Edit:
        """Return the edit that replaces `node` with `text`, parenthesised if it needs to be."""
        if self._needs_parentheses(node, text):
            text = f"({text})"
        return Edit(kind, cost, node, (Splice(*self.program.get_span(node), text),))

    def replace_all(self, texts: dict[Any, str], kind: EditKind, cost: float) -> Edit:
        """Return the edit that replaces each node in `texts`, located at the first."""
        edits = [self.replace(node, text, kind, cost) for node, text in texts.items()]
        return Edit(kind, cost, edits[0].node, tuple(edit.splices[0] for edit in edits))

    def _needs_parentheses(self, node: ast.AST, text: str) -> bool:
        parent = self.program.get_parent(node)
        if not isinstance(node, ast.expr):
            return False
        if isinstance(node, ast.GeneratorExp):
            return True  # As a sole argument, its span includes the parentheses of the call.
        is_operand = isinstance(parent, ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare)
        is_primary = isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node
        return (is_operand or is_primary) and not SIMPLE_OPERAND_PATTERN.fullmatch(text)


def combine_edits(first: Edit, second: Edit) -> Edit | None:
    """Return one edit for `first` and `second`, or None if they share a line or overlap."""
    splices = sorted([*first.splices, *second.splices])
    is_overlapping = any(a.end > b.start or a.start == b.start for a, b in pairwise(splices))
    if is_overlapping or first.node.lineno == second.node.lineno:
        return None
    return Edit(first.kind, first.cost + second.cost, first.node, tuple(splices), (first, second))


def are_interchangeable(first: Value, second: Value) -> bool:
    """Return whether a variable that holds `second` could stand where `first` is used."""
    if first.ndim is None or second.ndim is None:
        return first.type_name == second.type_name or (first.is_collection and second.is_collection)
    if first.length == 0 or second.length == 0:
        return first.is_collection and second.is_collection
    is_same_kind = first.kind == second.kind or (
        first.ndim > 0 and "b" not in first.kind + second.kind
    )
    return first.ndim == second.ndim and is_same_kind
