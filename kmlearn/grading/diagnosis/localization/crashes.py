"""Describe the operands of the operation that raised an exception, and explain it from them."""

import ast
import re
from typing import Any

from kmlearn.grading.diagnosis.localization.descriptions import describe_type, quote_code
from kmlearn.grading.diagnosis.localization.experiments import TracedRun
from kmlearn.grading.diagnosis.localization.program import get_called_name
from kmlearn.grading.diagnosis.localization.trace import Event, Trace
from kmlearn.grading.source import format_line_label

MAX_OPERAND_COUNT = 3
REDUCTIONS = ("max", "min", "sum", "mean", "amax", "amin")


def get_failed_operands(run: TracedRun) -> list[Event]:
    """Return the events that the failing operation of `run` was applied to."""
    trace, node = run.trace, run.error_node
    if node is None or not trace.is_complete:
        return []
    statement = trace.program.get_statement(node)
    starts = trace.get_events(statement)
    evaluations = trace.get_events(node)
    if isinstance(node, ast.expr) and evaluations and evaluations[-1] is trace.events[-1]:
        # The expression has a value, but cannot be tested for truth or iterated over.
        event = evaluations[-1]
        operands = event.operands if isinstance(node, ast.Compare) else [event]
    else:
        consumers = (node, *trace.program.iterate_ancestors(node))
        operands = next(filter(None, map(trace.get_unconsumed_events, consumers)), [])
        if isinstance(node, ast.Name):  # An undefined name has no operands.
            operands = []
    start_index = starts[-1].index if starts else 0
    latest = {each.node: each for each in operands if each.index > start_index}
    return [each for each in latest.values() if each.value.type_name not in ("module", "Generator")]


def find_origin(event: Event) -> Event | None:
    """Return the assignment that gave `event` its type and shape, or None for an argument."""
    while not event.is_read:
        # An element has the dtype of its container.
        is_element = isinstance(event.node, ast.Subscript) and event.value.kind == "f"
        shape = event.value.shape
        similar = (each for each in event.operands if is_element or each.value.shape == shape)
        if not (operand := next(similar, None)):
            return None
        event = operand
    write = event.operands[0] if event.operands else None
    while write and write.is_in_place and write.previous and write.value.is_array:
        write = write.previous
    return write if write and write.is_write and not isinstance(write.node, ast.arg) else None


def describe_operands(run: TracedRun, source: str) -> tuple[str, ...]:
    """Return the type or shape of each failed operand in `run`, and its line in `source`."""
    descriptions = []
    for event in get_failed_operands(run)[-MAX_OPERAND_COUNT:]:
        text = f"{quote_code(run.trace, event.node, 'One operand')} is {describe_type(event.value)}"
        origin = find_origin(event)
        if origin and origin.node.lineno != event.node.lineno:
            label = format_line_label(source, origin.node.lineno)
            text += f", from {label}" if event.is_read else f"; `{origin.name}` comes from {label}"
        descriptions.append(f"{text}.")
    return tuple(descriptions)


def explain_exception(run: TracedRun, error_text: str) -> str:
    """Return the rule that the operands of `run` break, or "" if they show no known cause."""
    node, operands = run.error_node, get_failed_operands(run)
    name = get_called_name(node)
    if name in REDUCTIONS and _has_value_as_axis(run.trace, node):
        return (
            f"The second argument of np.{name} is an axis. It does not take two values to combine."
        )
    if re.search(r"valid indices|indices must be|as an integer|must be of integer", error_text):
        return _explain_index(run.trace, operands)
    if "truth value of an array" in error_text:
        return _explain_truth_value(node, operands)
    if (
        "only integer scalar arrays" in error_text
        and operands
        and operands[0].value.type_name == "list"
    ):
        return "A list takes one integer as its index. Only an array can be indexed by an array."
    if "do not sum to 1" in error_text and operands and operands[-1].value.array is not None:
        return f"These probabilities add up to {operands[-1].value.array.sum():.4g}."
    return ""


def _has_value_as_axis(trace: Trace, call: Any) -> bool:
    is_numpy_function = trace.program.get_text(call.func).startswith(("np.", "numpy."))
    value = trace.get_value(call.args[1]) if len(call.args) == 2 else None
    return bool(is_numpy_function and value and (value.kind == "f" or value.ndim))


def _explain_index(trace: Trace, operands: list[Event]) -> str:
    for event in reversed(operands[1:] or operands):
        array = event.value.array
        if event.value.kind == "f" and array is not None and array.size and not (array % 1).any():
            subject = quote_code(trace, event.node, "this one")
            return f"An index or a count must be an integer, but {subject} is a whole float."
    return ""


def _explain_truth_value(node: Any, operands: list[Event]) -> str:
    if isinstance(node, ast.Call):
        return (
            f"Python's own {get_called_name(node)}() compares whole items, which works only if "
            "each is a single number. Should these be arrays?"
        ) * (get_called_name(node) in ("min", "max", "sorted"))
    rule = "A condition needs one True or False, but comparing an array gives one for each element."
    is_equality = isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq)
    if is_equality and len(operands) == 2 and all(each.value.ndim for each in operands):
        return f"{rule} Decide whether all elements must match, or any."
    return f"{rule} Should the array be a single number by this point?"
