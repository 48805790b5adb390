"""Find the first value of a run that no correct solution computes.

An exercise lists the intermediate quantities of its correct solutions. On an input of arbitrary
floats, two different formulas never give the same number, so a float that matches no quantity,
computed from floats that all do, marks the first wrong operation.
"""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.grading.diagnosis.localization.program import (
    get_called_name,
    get_main_expression,
    get_variable_names,
)
from kmlearn.grading.diagnosis.localization.trace import Event, Trace, Value
from kmlearn.grading.diagnosis.quantity import Quantity

# Each pair is a relative and an absolute tolerance.
FLOAT64_TOLERANCES = 1e-8, 1e-8
FLOAT32_TOLERANCES = 2e-5, 1e-6
# These calls pass an operand on unchanged, so a recognised result does not justify the others.
SELECTING_FUNCTIONS = {
    "min",
    "max",
    "amin",
    "amax",
    "minimum",
    "maximum",
    "where",
    "median",
    "clip",
}
RANDOM_FUNCTIONS = {"random", "uniform", "exponential", "gumbel"}
DECIDING_FUNCTIONS = {"argmin", "argmax", "argsort", "choice", "index", "sorted", "min", "max"}


@dataclass(frozen=True)
class UnexpectedValue:
    """Hold the faulty expression, and the transitional quantity that it computes, if any."""

    node: Any
    quantity: Quantity | None = None


class QuantityIndex:
    """Match the magnitudes of traced values against `quantities`."""

    def __init__(self, quantities: Iterable[Quantity], trace: Trace) -> None:
        """Index `quantities`, with a tolerance that suits the precision of `trace`."""
        has_float32 = "float32" in trace.program.source
        self._tolerances = FLOAT32_TOLERANCES if has_float32 else FLOAT64_TOLERANCES
        self._quantities = [
            each._replace(values=_get_magnitudes(each.values)) for each in quantities
        ]
        self._all_magnitudes = self._merge_magnitudes(self._quantities)
        self._final_magnitudes = self._merge_magnitudes(
            [each for each in self._quantities if not each.transitional_name]
        )
        self._cache: dict[Value | None, bool | None] = {}

    def __bool__(self) -> bool:
        return bool(self._quantities)

    @staticmethod
    def _merge_magnitudes(quantities: list[Quantity]) -> np.ndarray:
        return np.sort(np.concatenate([[0.0], *(each.values for each in quantities)]))

    def _contains_magnitudes(self, sorted_values: np.ndarray, magnitudes: np.ndarray) -> bool:
        relative, absolute = self._tolerances
        tolerance = relative * magnitudes + absolute
        starts = np.searchsorted(sorted_values, magnitudes - tolerance)
        stops = np.searchsorted(sorted_values, magnitudes + tolerance, "right")
        return bool((starts < stops).all())

    def is_recognised(self, value: Value | None) -> bool | None:
        """Return None if `value` holds no informative float."""
        if value not in self._cache:
            magnitudes = _get_informative_magnitudes(value)
            self._cache[value] = (
                self._contains_magnitudes(self._all_magnitudes, magnitudes)
                if magnitudes.size
                else None
            )
        return self._cache[value]

    def find_transitional_quantity(self, value: Value) -> Quantity | None:
        magnitudes = _get_informative_magnitudes(value)
        if not magnitudes.size or self._contains_magnitudes(self._final_magnitudes, magnitudes):
            return None
        transitional = (each for each in self._quantities if each.transitional_name)
        return next(
            (
                each
                for each in transitional
                if self._contains_magnitudes(self._merge_magnitudes([each]), magnitudes)
            ),
            None,
        )


def _get_magnitudes(values: ArrayLike) -> np.ndarray:
    magnitudes = np.abs(np.asarray(values, dtype=float)).ravel()
    return magnitudes[np.isfinite(magnitudes)]


def _get_informative_magnitudes(value: Value | None) -> np.ndarray:
    """Return the floats in `value`, without counts, initial values and tolerances."""
    if value is None or value.kind != "f" or value.array is None:
        return np.empty(0)
    magnitudes = _get_magnitudes(value.array)
    is_round = (magnitudes * 2 % 1 == 0) | (np.log10(magnitudes) % 1 == 0)
    return magnitudes[~is_round & (magnitudes > 1e-7) & (magnitudes < 1e15)]


def find_unexpected_value(
    trace: Trace, index: QuantityIndex, has_crashed: bool
) -> UnexpectedValue | None:
    """Return the first value in `trace` that `index` lacks, if the result depends on it.

    A value from which a recognised one is computed is exempt.
    """
    # The first unrecognised events that each unrecognised event derives from.
    origins: dict[Event, frozenset[Event]] = {}
    justified: set[Event] = set()
    consequential: set[Event] = set()
    random_events: set[Event] = set()
    for event in trace.events:
        if _is_random(event, random_events):
            random_events.add(event)
            continue
        inherited = frozenset().union(*(origins.get(operand, ()) for operand in event.operands))
        is_recognised = index.is_recognised(event.value)
        if is_recognised and _is_arithmetic(trace, event):
            justified |= inherited
        elif is_recognised is False:
            origins[event] = inherited or frozenset([event])
        elif event.value and event.value.array is None and inherited:
            origins[event] = inherited  # a tuple or a ragged list
        if _affects_result(trace, event, index):
            consequential |= origins.get(event, inherited)
    first_events = (event for event, sources in origins.items() if event in sources)
    for event in first_events:
        if event not in justified and (has_crashed or event in consequential):
            return _find_faulty_node(trace, event, index)
    for event in trace.events:
        if _is_result(trace, event) and (quantity := index.find_transitional_quantity(event.value)):
            return UnexpectedValue(_find_producer(event, quantity, index).node, quantity)
    return None


def _is_random(event: Event, random_events: set[Event]) -> bool:
    """Return whether `event` is a random float, or is computed from one of `random_events`."""
    if not event.value or event.value.kind != "f":
        return False
    is_draw = get_called_name(event.node) in RANDOM_FUNCTIONS
    return is_draw or not random_events.isdisjoint(event.operands)


def _is_result(trace: Trace, event: Event) -> bool:
    """Return whether the function that the grader called returns or yields `event`."""
    parent = trace.program.get_parent(event.node)
    return isinstance(parent, ast.Return | ast.Yield) and trace.is_outermost(parent)


def _is_arithmetic(trace: Trace, event: Event) -> bool:
    if event.is_write:
        return isinstance(trace.program.get_statement(event.node), ast.AugAssign)
    name = get_called_name(event.node)
    return isinstance(event.node, ast.BinOp) or bool(name and name not in SELECTING_FUNCTIONS)


def _affects_result(trace: Trace, event: Event, index: QuantityIndex) -> bool:
    """Return whether `event` is returned or decides a choice, unlike a convergence measure."""
    if _is_result(trace, event):
        return True
    if isinstance(event.node, ast.Compare):
        return sum(index.is_recognised(operand.value) is not None for operand in event.operands) > 1
    is_discrete = event.value and event.value.kind != "f"
    return bool(is_discrete and get_called_name(event.node) in DECIDING_FUNCTIONS)


def _find_faulty_node(trace: Trace, event: Event, index: QuantityIndex) -> UnexpectedValue | None:
    """Return the node that is responsible for `event`, or None if that is ambiguous."""
    for operand in event.operands:
        quantity = index.find_transitional_quantity(operand.value)
        if quantity and not _is_power(event.node):
            return UnexpectedValue(_find_producer(operand, quantity, index).node, quantity)
    if _was_recognised_earlier(trace, event, index):
        return _find_faulty_write(trace, event)
    if any(_is_unverified_variable(trace, each, event, index) for each in event.operands):
        return None
    statement = trace.program.get_statement(event.node)
    is_accumulation = isinstance(statement, ast.Assign) and (
        statement.value is event.node
        and isinstance(event.node, ast.BinOp)
        and isinstance(event.node.op, ast.Add)
        and get_variable_names(statement.targets[0])[0] in get_variable_names(event.node)
    )
    is_sum = isinstance(statement, ast.AugAssign) and isinstance(statement.op, ast.Add)
    # A wrong sum of correct terms can come from the loop, a condition or the initial value.
    if (
        is_accumulation
        or (event.is_write and is_sum)
        or event.is_read
        or isinstance(event.node, ast.arg)
    ):
        return None
    return None if isinstance(event.node, ast.Attribute) else UnexpectedValue(event.node)


def _is_unverified_variable(
    trace: Trace, operand: Event, event: Event, index: QuantityIndex
) -> bool:
    """Return whether `operand` of `event` is a whole number that another line calculated.

    No quantity can verify it, so the fault may be on that line.
    """
    value = operand.value
    if not operand.is_read or value.array is None or index.is_recognised(value) is not None:
        return False
    for write in operand.operands:
        if write.is_write and write.node.lineno != event.node.lineno:
            statement = trace.program.get_statement(write.node)
            expression = get_main_expression(statement)
            if isinstance(statement, ast.AugAssign) or isinstance(expression, ast.BinOp):
                return True
    return False


def _was_recognised_earlier(trace: Trace, event: Event, index: QuantityIndex) -> bool:
    """Return whether the expression of `event` was right in an earlier iteration of the algorithm.

    Partial sums are exempt, because the first of them is a single term.
    """
    loops = trace.program.get_loops(event.node)
    starts = (
        [each for each in trace.get_events(loops[-1].body[0]) if each.index < event.index]
        if loops
        else []
    )
    earlier = [
        each for each in trace.get_events(event.node) if starts and each.index < starts[-1].index
    ]
    outcomes = {index.is_recognised(each.value) for each in earlier}
    return outcomes - {None} == {True} and not isinstance(getattr(event.node, "op", None), ast.Add)


def _find_faulty_write(trace: Trace, event: Event) -> UnexpectedValue | None:
    """Return the assignment that carried a wrong array from an earlier iteration to `event`."""
    outer_loop = trace.program.get_loops(event.node)[-1]
    start = max(
        each.index for each in trace.get_events(outer_loop.body[0]) if each.index < event.index
    )
    entry = max(each.index for each in trace.get_events(outer_loop) if each.index < event.index)
    pending, visited = [event], {event}
    for current in pending:
        if current.is_write and entry < current.index < start and current.value.kind == "f":
            expression = get_main_expression(trace.program.get_statement(current.node))
            is_assignment = isinstance(trace.program.get_statement(current.node), ast.Assign)
            if is_assignment and not isinstance(expression, ast.Name):
                return UnexpectedValue(expression)
        unvisited = [
            each for each in current.operands if each not in visited and each.index > entry
        ]
        visited.update(unvisited)
        pending += unvisited
    return UnexpectedValue(event.node)


def _is_power(node: ast.AST) -> bool:
    is_operator = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow)
    return is_operator or get_called_name(node) in ("sqrt", "square", "power", "pow")


def _find_producer(event: Event, quantity: Quantity, index: QuantityIndex) -> Event:
    """Follow `quantity` back from `event` to the expression that first computed it."""
    while source := next(
        (
            each
            for each in event.operands
            if index.find_transitional_quantity(each.value) is quantity
        ),
        None,
    ):
        event = source
    return event


def find_selection(trace: Trace, event: Event) -> Event | None:
    """Return the write on another line that only picked the elements of an operand of `event`.

    Each element is then a known quantity, but the choice of them may be wrong.
    """
    for read in (each for each in event.operands if each.is_read and each.value.is_collection):
        for write in read.operands:
            statement = trace.program.get_statement(write.node)
            expression = get_main_expression(statement)
            items = expression.elts if isinstance(expression, ast.Tuple) else [expression]
            is_selection = write.is_write and all(isinstance(each, ast.Subscript) for each in items)
            if is_selection and write.node.lineno != event.node.lineno:
                return write
    return None
