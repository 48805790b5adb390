"""Find the operations of a run that are anomalous in any exercise."""

import ast
from collections.abc import Callable

import numpy as np

from kmlearn.grading.diagnosis.localization.crashes import find_origin, get_failed_operands
from kmlearn.grading.diagnosis.localization.descriptions import (
    describe_type,
    describe_value,
    describe_variables,
    prefix_iteration,
    quote_code,
)
from kmlearn.grading.diagnosis.localization.edits.edit import EditKind
from kmlearn.grading.diagnosis.localization.experiments import TracedRun
from kmlearn.grading.diagnosis.localization.fault import Fault
from kmlearn.grading.diagnosis.localization.program import get_called_name, get_main_expression
from kmlearn.grading.diagnosis.localization.trace import Event, Trace, Value
from kmlearn.grading.feedback.formatting import format_value
from kmlearn.grading.source import format_line_label

# The number of axes and the type of an index that selects one element: `a[i]` or `a[i, j]`.
ELEMENT_INDEX_TYPES = ((0, "int"), (1, "tuple"))
INTEGER_OPERATIONS: dict[type, Callable[..., np.ndarray]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Pow: np.power,
}


def find_anomaly(run: TracedRun, source: str) -> Fault | None:
    """Return the first anomaly in `run` that can explain its failure. `source` labels lines."""
    trace = run.trace
    match run.result.failure:
        case "changed-input":
            return _find_input_mutation(trace, source)
        case "reused-array":
            return _find_yielded_mutation(trace, source)
        case "schema" | "error" if _has_nan(trace):
            return _find_nan_origin(trace)
        case "schema" | "error":
            return _find_float_index(run, source) or _find_unreduced_array(run, source)
    return _find_truncation(trace, source) or _find_overflow(trace) or _find_nan_origin(trace)


def _is_mutation(event: Event) -> bool:
    """Return whether `event` changed the contents of an existing array or list."""
    previous = event.previous
    if not (event.is_in_place and previous and event.object_index >= 0):
        return False
    return event.object_index == previous.object_index and event.value is not previous.value


def _get_binding(event: Event) -> Event:
    """Return the write that bound the variable of `event` to its current object."""
    while event.is_in_place and event.previous:
        event = event.previous
    return event


def _find_input_mutation(trace: Trace, source: str) -> Fault | None:
    parameters = {event.object_index: event.name for event in trace.get_argument_events()}
    for event in trace.events:
        if _is_mutation(event) and (parameter := parameters.get(event.object_index)):
            binding = _get_binding(event).node
            if not isinstance(trace.program.get_statement(binding), ast.Assign):
                text = f"This writes into the caller's array `{parameter}`."
                return Fault(event.node.lineno, text, EditKind.COPY)
            text = (
                f"After this line, `{event.name}` shares its memory with the argument "
                f"`{parameter}`, and {format_line_label(source, event.node.lineno)} writes into it."
            )
            return Fault(binding.lineno, text, EditKind.COPY, related_line=event.node.lineno)
    return None


def _find_yielded_mutation(trace: Trace, source: str) -> Fault | None:
    yielded: dict[int, Event] = {}
    for event in trace.events:
        if event.is_read and trace.program.find_ancestor(event.node, ast.Yield):
            yielded[event.object_index] = event
        elif _is_mutation(event) and (read := yielded.get(event.object_index)):
            label = format_line_label(source, read.node.lineno)
            text = f"This writes into `{event.name}`, which holds an object that {label} yielded."
            return Fault(event.node.lineno, text, EditKind.COPY, related_line=read.node.lineno)
    return None


def _is_nan(value: Value | None) -> bool:
    return bool(
        value and value.kind == "f" and value.array is not None and np.isnan(value.array).any()
    )


def _has_nan(trace: Trace) -> bool:
    return any(_is_nan(event.value) for event in trace.events[-12:])


def _find_nan_origin(trace: Trace) -> Fault | None:
    nan_events = [event for event in trace.events if _is_nan(event.value)]
    if not nan_events:
        return None
    event = nan_events[-1]
    while operand := next((each for each in event.operands if _is_nan(each.value)), None):
        event = operand
    if not event.operands or isinstance(event.node, ast.Attribute):  # np.nan is written out.
        return None
    subject = f"`{event.name}`" if event.is_write else quote_code(trace, event.node)
    text = prefix_iteration(trace, event, f"{subject} gives NaN{_explain_nan(trace, event)}.")
    return Fault(event.node.lineno, text, EditKind.SPECIAL_CASE)


def _explain_nan(trace: Trace, event: Event) -> str:
    """Return the end of a sentence on why `event` is NaN although its operands are not."""
    values = [operand.value for operand in event.operands]
    operation = trace.program.get_statement(event.node) if event.is_write else event.node
    if any(value.shape and 0 in value.shape for value in values):
        return ", because it is computed from no elements at all"
    if isinstance(getattr(operation, "op", None), ast.Div):
        has_zero = any(value.array is not None and not value.array.all() for value in values)
        return ", because it divides 0 by 0" * has_zero
    if get_called_name(operation) == "sqrt" and values[-1].array is not None:
        return f", because it takes the root of {format_value(values[-1].array.min())}"
    return describe_variables(event)


def _find_float_index(run: TracedRun, source: str) -> Fault | None:
    """Return the assignment of a whole float that later fails as an index in `run`."""
    operands = get_failed_operands(run) if isinstance(run.error_node, ast.Subscript) else []
    for event in operands:
        value, is_index = event.value, event.node is run.error_node.slice
        is_whole = value.kind == "f" and value.array is not None and not (value.array % 1).any()
        origin = find_origin(event) if is_index and is_whole else None
        if origin and isinstance(run.trace.program.get_statement(origin.node), ast.Assign):
            label = format_line_label(source, run.error_node.lineno)
            description = describe_type(origin.value)
            text = f"`{origin.name}` becomes {description}, and {label} indexes with it."
            return Fault(origin.node.lineno, text, EditKind.DATA_TYPE)
    return None


def _find_unreduced_array(run: TracedRun, source: str) -> Fault | None:
    """Return the assignment of an array that `run` then compares or stores as a scalar."""
    node, error = run.error_node, run.result.response.error
    is_ranked = isinstance(node, ast.Compare) and not isinstance(node.ops[0], ast.Eq | ast.NotEq)
    is_stored = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
    if not error or error["kind"] != ValueError.__name__ or not (is_ranked or is_stored):
        return None
    operands = get_failed_operands(run)
    if (
        is_stored
        and (operands[-1].value.ndim, operands[-1].value.type_name) not in ELEMENT_INDEX_TYPES
    ):
        return None
    arrays = [each for each in (operands if is_ranked else operands[:1]) if each.value.is_array]
    origin = find_origin(arrays[0]) if len(arrays) == 1 else None
    if not origin or not run.trace.program.get_loops(origin.node):
        return None
    label = format_line_label(source, node.lineno)
    text = (
        f"This makes `{origin.name}` {describe_type(origin.value)}, but {label} needs one number."
    )
    return Fault(origin.node.lineno, text, EditKind.MISSING_OPERATION, related_line=node.lineno)


def _find_truncation(trace: Trace, source: str) -> Fault | None:
    for event in trace.events:
        statement = trace.program.get_statement(event.node)
        if not (event.is_in_place and event.value.is_array and event.value.kind == "i"):
            continue
        stored = [
            each.value for each in event.operands if each.node is get_main_expression(statement)
        ]
        if (
            stored
            and stored[0].kind == "f"
            and stored[0].array is not None
            and (stored[0].array % 1).any()
        ):
            binding = _get_binding(event).node
            text = (
                f"`{event.name}` is an integer array here, so storing {describe_value(stored[0])} "
                f"in it on {format_line_label(source, event.node.lineno)} drops the fraction."
            )
            line = event.node.lineno if isinstance(binding, ast.arg) else binding.lineno
            return Fault(line, text, EditKind.DATA_TYPE)
    return None


def _find_overflow(trace: Trace) -> Fault | None:
    for event in trace.events:
        node, value = event.node, event.value
        if not isinstance(node, ast.BinOp) or type(node.op) not in INTEGER_OPERATIONS:
            continue
        if value.kind != "i" or value.dtype.itemsize > 2 or value.array is None:
            continue
        arrays = {each.node: each.value.array for each in event.operands}
        left, right = (
            arrays.get(each, getattr(each, "value", None)) for each in (node.left, node.right)
        )
        if not all(isinstance(each, np.ndarray | int) for each in (left, right)):
            continue
        exact = INTEGER_OPERATIONS[type(node.op)](left, right, dtype=float)
        for index in np.argwhere(exact != value.array)[:1]:
            text = (
                f"{quote_code(trace, node)} is computed in {value.dtype}, which cannot hold "
                f"{exact[*index]:.0f}: the result wraps around to {value.array[*index]}."
            )
            origin = _find_narrow_origin(event)
            line = origin.node.lineno if origin else node.lineno
            return Fault(
                line,
                prefix_iteration(trace, event, text),
                EditKind.DATA_TYPE,
                related_line=node.lineno,
            )
    return None


def _find_narrow_origin(event: Event) -> Event | None:
    """Return the first assignment through which the dtype of `event` came from an argument."""
    origin = None
    while operand := next(
        (each for each in event.operands if each.value.dtype == event.value.dtype), None
    ):
        event = operand
        if event.is_write and not isinstance(event.node, ast.arg):
            origin = event
    return origin
