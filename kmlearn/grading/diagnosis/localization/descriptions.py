"""Describe traced values, and the point in a run at which they occurred, in English."""

import ast
from typing import Any

import numpy as np

from kmlearn.core.formatting import format_count, join_items
from kmlearn.grading.diagnosis.localization.program import get_variable_names
from kmlearn.grading.diagnosis.localization.trace import Event, Trace, Value
from kmlearn.grading.diagnosis.mistakes import are_close
from kmlearn.grading.execution.serialization import OpaqueValue
from kmlearn.grading.feedback.formatting import format_value

MAX_VALUE_LENGTH = 48
MAX_CODE_LENGTH = 44
KIND_NOUNS = {"b": "boolean", "i": "integer", "f": "float"}


def add_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeio' else 'a'} {noun}"


def describe_type(value: Value) -> str:
    """Return the type and the shape or length of `value`, or the value of a scalar."""
    noun = KIND_NOUNS.get(value.kind, "")
    if value.is_array:
        return add_article(f"{noun} array of shape {value.shape}".strip())
    if value.length is not None:
        if not value.length:
            return f"an empty {value.type_name}"
        item_noun = noun if value.ndim == 1 else "item"
        return f"{add_article(value.type_name)} of {format_count(value.length, item_noun)}"
    if noun and value.data is not None:
        return f"the {noun} {format_value(value.data)}"
    return "None" if value.type_name == "NoneType" else add_article(value.type_name)


def _format_data(value: Value, digits: int) -> str:
    """Format the data of `value`, which arrives as a list or an array even for a tuple."""
    is_tuple = value.type_name == "tuple" and isinstance(value.data, list | np.ndarray)
    return format_value(tuple(value.data) if is_tuple else value.data, digits)


def describe_value(value: Value, digits: int = 4) -> str:
    """Return `value` as it would be typed if that is short, and otherwise its type."""
    if value.data is None or isinstance(value.data, OpaqueValue):
        return describe_type(value)
    text = _format_data(value, digits)
    return text if len(text) <= MAX_VALUE_LENGTH else describe_type(value)


def quote_code(trace: Trace, node: Any, fallback: str = "this expression") -> str:
    """Return the text of `node` in backticks, or `fallback` if it is long."""
    text = " ".join(trace.program.get_text(node).split())
    return f"`{text}`" if len(text) <= MAX_CODE_LENGTH else fallback


def describe_iteration(trace: Trace, event: Event) -> str:
    """Return a phrase such as "For i = 1 and j = 0, " for `event`, or "" outside loops."""
    bindings: list[str] = []
    iteration = ""
    for loop in reversed(trace.program.get_loops(event.node)):
        scope = trace.program.get_function(loop)
        names = get_variable_names(loop.target) if isinstance(loop, ast.For) else []
        writes = {
            name: [write for write in trace.writes[scope, name] if write.index < event.index]
            for name in names
            if name != "_"
        }
        values = {name: events[-1].value for name, events in writes.items() if events}
        counters = {name: value for name, value in values.items() if value.ndim == 0} or values
        texts = {name: describe_value(value) for name, value in counters.items()}
        short_bindings = [f"{name} = {text}" for name, text in texts.items() if len(text) < 16]
        bindings += short_bindings[:1]
        if not short_bindings and not iteration:
            iteration = f"in iteration {count_iterations(trace, loop, event)}"
    phrase = " ".join(
        filter(None, [iteration, f"for {join_items(bindings[-3:])}" * bool(bindings)])
    )
    return f"{phrase[0].upper()}{phrase[1:]}, " if phrase else ""


def count_iterations(trace: Trace, loop: Any, event: Event) -> int:
    """Return the number, from 1, of the iteration of `loop` in which `event` occurs."""
    entry_index = max(
        (each.index for each in trace.get_events(loop) if each.index < event.index), default=0
    )
    starts = trace.get_events(loop.body[0])
    return sum(entry_index < start.index <= event.index for start in starts)


def describe_variables(event: Event) -> str:
    """Return a phrase such as " with d = 1.41 and best = 0.0" for the variables in `event`."""
    values: dict[str, str] = {}
    operands = [event]
    for operand in operands:
        if operand.is_read and operand is not event and operand.value.type_name != "module":
            values[operand.name] = describe_value(operand.value)
        elif not operand.is_read:
            operands += operand.operands[:4]
    bindings = [
        f"{name} = {text}"
        for name, text in values.items()
        if len(text) < 24 and not text.startswith("a")
    ]
    return f", with {join_items(bindings[:3])}" if bindings else ""


def prefix_iteration(trace: Trace, event: Event, text: str) -> str:
    """Return `text` as a sentence that begins with the iteration in which `event` occurs."""
    return f"{describe_iteration(trace, event) or 'Here '}{text}"


def are_equal(first: Value, second: Value) -> bool:
    """Return whether `first` and `second` differ by no more than rounding error."""
    if first.array is None or second.array is None:
        return repr(first.data) == repr(second.data) and first.shape == second.shape
    return are_close(first.data, second.data, 1e-9)


def contrast_values(actual: Value, expected: Value) -> tuple[str, str]:
    """Describe the unequal `actual` and `expected`: whole, by shape, or by one element."""
    for digits in (4, 12):
        texts = _format_data(actual, digits), _format_data(expected, digits)
        has_data = all(each.is_collection or each.array is not None for each in (actual, expected))
        if texts[0] != texts[1] and has_data and max(map(len, texts)) <= MAX_VALUE_LENGTH:
            return texts
    first, second = actual.array, expected.array
    if first is not None and second is not None and first.shape == second.shape and first.ndim:
        index = np.argwhere(first != second)[0].tolist()
        return f"an array with {format_value(first[*index])} at {index}", format_value(
            second[*index]
        )
    if isinstance(actual.data, list) and isinstance(expected.data, list):
        for index, items in enumerate(zip(actual.data, expected.data, strict=False)):
            if not are_close(*items) and actual.length == expected.length:
                item, expected_item = map(format_value, items)
                return f"{add_article(actual.type_name)} with {item} at [{index}]", expected_item
    texts = describe_type(actual), describe_type(expected)
    return texts if texts[0] != texts[1] else (texts[0], "a different one")
