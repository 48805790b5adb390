"""Follow a wrong element or a wrong length of the result back to the statement that caused it."""

import ast
from typing import Any

import numpy as np

from kmlearn.core.formatting import format_count
from kmlearn.grading.diagnosis.localization.descriptions import (
    describe_variables,
    prefix_iteration,
)
from kmlearn.grading.diagnosis.localization.edits.edit import EditKind
from kmlearn.grading.diagnosis.localization.experiments import TracedRun
from kmlearn.grading.diagnosis.localization.fault import Fault
from kmlearn.grading.diagnosis.localization.program import get_called_name, get_main_expression
from kmlearn.grading.diagnosis.localization.trace import Event, Trace
from kmlearn.grading.execution.serialization import convert_to_array
from kmlearn.grading.execution.value_tracer import find_written_variables
from kmlearn.grading.feedback.formatting import format_value


def find_wrong_element_origin(run: TracedRun) -> Fault | None:
    """Return the statement that last wrote the first wrong element of the result of `run`."""
    result = run.result
    actual, expected = result.actual, result.expected
    if result.rejection and result.rejection.expected is not None:
        expected = result.rejection.expected
    is_array = isinstance(actual, np.ndarray) and actual.ndim and actual.dtype.kind == "f"
    write = _find_result_write(run.trace)
    if not is_array or not write:
        return None
    for index in np.argwhere(~np.isclose(actual, expected))[:1].tolist():
        while write.is_in_place and write.previous and _has_element(write.previous, index, actual):
            write = write.previous
        if not write.is_in_place and (guard := _find_skipped_write(run.trace, write.name)):
            text = (
                f"this condition is False{describe_variables(guard)}, so `{write.name}{index}` "
                f"stays {format_value(actual[*index])}, where {format_value(expected[*index])} is "
                "needed."
            )
            evidence = prefix_iteration(run.trace, guard, text)
            return Fault(
                guard.node.lineno, evidence, EditKind.SPECIAL_CASE, related_line=write.node.lineno
            )
        expression = get_main_expression(run.trace.program.get_statement(write.node))
        if write.is_in_place and any(isinstance(each, ast.BinOp) for each in ast.walk(expression)):
            return None  # The operands of a formula may be wrong, and not the formula.
        text = (
            f"`{write.name}{index}` gets the value {format_value(actual[*index])} here and keeps "
            f"it, where {format_value(expected[*index])} is needed."
        )
        return Fault(write.node.lineno, text, EditKind.SPECIAL_CASE)
    return None


def _find_skipped_write(trace: Trace, name: str) -> Event | None:
    """Return a false condition of an `if` without `else` whose body writes into `name`."""
    for node in trace.program.function_nodes:
        if isinstance(node, ast.If) and not node.orelse:
            written = (
                each for statement in node.body for each in find_written_variables(statement)
            )
            if any(variable.id == name and is_in_place for variable, is_in_place in written):
                tests = trace.get_events(node.test)
                return next(
                    (each for each in tests if not each.value.ndim and not each.value.data), None
                )
    return None


def _has_element(event: Event, index: list[int], array: np.ndarray) -> bool:
    """Return whether the value of `event` equals `array` at `index`."""
    other = event.value.array
    return other is not None and other.shape == array.shape and other[*index] == array[*index]


def _find_result_write(trace: Trace) -> Event | None:
    """Return the last write in `trace` of the variable that is returned, perhaps as an array."""
    event = trace.events[-1]
    if get_called_name(event.node) in ("array", "asarray", "vstack", "stack") and event.operands:
        event = event.operands[-1]
    return event.operands[0] if trace.is_complete and event.is_read and event.operands else None


def find_wrong_length_origin(run: TracedRun, expected: Any) -> Fault | None:
    """Return the allocation, loop or condition in `run` that made the shape unlike `expected`."""
    trace, write = run.trace, _find_result_write(run.trace)
    expected_array = convert_to_array(expected)
    if not write or not write.value.shape or expected_array is None:
        return None
    shape, expected_shape = write.value.shape, expected_array.shape
    if len(shape) != len(expected_shape) or shape == expected_shape:
        return None
    while write.value.is_array and write.is_in_place and write.previous:
        write = write.previous
    statement = trace.program.get_statement(write.node)
    if get_called_name(get_main_expression(statement)) in ("zeros", "ones", "empty", "full"):
        text = f"Here `{write.name}` gets the shape {shape}, where {expected_shape} is needed."
        return Fault(statement.lineno, text, EditKind.SHAPE)
    loops = trace.program.get_loops(statement)
    if not (write.is_in_place and len(loops) == 1 and shape[1:] == expected_shape[1:]):
        return None
    count = format_count(shape[0], "item")
    text = f"This leaves `{write.name}` with {count}, and not {expected_shape[0]}."
    guard = _find_skipped_write(trace, write.name) if shape < expected_shape else None
    if guard:
        return Fault(guard.node.lineno, text, EditKind.SPECIAL_CASE)
    return Fault(loops[0].lineno, text, "Check how many iterations this loop makes.")
