"""Format values, calls, code and prose as the plain text of a message."""

import re
import textwrap
from typing import Any

import numpy as np

from kmlearn.grading.case import Case, RngArgument
from kmlearn.grading.execution.serialization import OpaqueValue
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.source import format_line_label, truncate_line
from kmlearn.grading.verdict import MESSAGE_WIDTH

MAX_ELEMENT_COUNT = 36
MAX_VALUE_LENGTH = 3 * (MESSAGE_WIDTH - 16)
MAX_ARGUMENT_LENGTH = 10 * MAX_ELEMENT_COUNT
MAX_OUTPUT_LINE_COUNT = 4
# A row of a table, or a span of code, is kept on one line if it fits.
UNBREAKABLE_PATTERN = re.compile(r"`[^`]*`|\[[^][]*\]|\([\d, ]*\)|\b\w+ = \S|\bline \d")
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


def format_value(value: Any, digits: int = 4) -> str:
    """Format `value` in Python syntax with `digits` significant digits, truncated if long."""
    text = _format_literal(value, digits)
    if len(text) <= MAX_VALUE_LENGTH:
        return text
    return text[:MAX_VALUE_LENGTH].rpartition(" ")[0] + " …"


def _format_literal(value: Any, digits: int) -> str:
    if isinstance(value, np.ndarray | np.generic):
        if value.size > MAX_ELEMENT_COUNT and value.ndim > 1:
            return _format_summary(value)
        value = value.tolist()
    if isinstance(value, RngArgument):
        return f"np.random.default_rng({value.value})"
    if isinstance(value, OpaqueValue):
        return value.description
    if isinstance(value, list | tuple | set | frozenset):
        items = [_format_literal(item, digits) for item in list(value)[:MAX_ELEMENT_COUNT]]
        text = ", ".join(items + ["…"] * (len(value) > MAX_ELEMENT_COUNT))
        return f"({text})" if isinstance(value, tuple) else f"[{text}]"
    if isinstance(value, float) and np.isfinite(value):
        return repr(round(value, 1) if abs(value) >= 10**digits else float(f"{value:.{digits}g}"))
    return repr(value)


def _format_summary(array: np.ndarray | np.generic) -> str:
    return f"<{array.dtype} array of shape {array.shape}>"


def _format_argument(value: Any) -> str:
    """Format all of `value` or only its shape, because part of an input cannot be checked."""
    text = _format_literal(value, 7)
    return text if len(text) <= MAX_ARGUMENT_LENGTH else _format_summary(np.asarray(value))


def format_call(exercise: Exercise, case: Case) -> str:
    """Format the call for `case` on one line if it fits, or else with one argument per line."""
    arguments = [f"{name}={_format_argument(getattr(case, name))}" for name in exercise.parameters]
    prefix = f"  {exercise.name}("
    single_line = f"{prefix}{', '.join(arguments)})"
    if len(single_line) <= MESSAGE_WIDTH:
        return single_line
    indent = " " * len(prefix)
    lines = [_wrap_text(argument, indent, indent + "  ") for argument in arguments]
    return prefix + ",\n".join(lines).lstrip() + ")"


def is_fully_displayed(exercise: Exercise, case: Case) -> bool:
    """Return whether `format_call` shows every number of `case`."""
    return not {"<", "…"} & set(format_call(exercise, case))


def format_rows(*rows: tuple[str, str]) -> str:
    """Format pairs of a label and a text in two aligned columns."""
    width = max(8, *(len(label) for label, _ in rows))
    return "\n".join(
        _wrap_text(text, f"    {label:{width}}  ", " " * (width + 7)) for label, text in rows
    )


def format_paragraph(text: str) -> str:
    return _wrap_text(text, "  ", "  ")


def format_block(text: str) -> str:
    """Indent the lines of code or output in `text`, and wrap only those that are too long."""
    return "\n".join(_wrap_text(line, "    ", "      ") for line in text.split("\n"))


def quote_line(source: str, number: int) -> str:
    """Return line `number` of `source` after its label: "line 4:  best = 0"."""
    code = "".join(source.split("\n")[number - 1 : number]).strip()
    return f"{format_line_label(source, number)}:  {truncate_line(code)}"


def format_output(heading: str, output: str) -> str:
    """Format the first lines of `output` under `heading`, or return "" if it is blank."""
    lines = [truncate_line(line, 72) for line in output.splitlines() if line.strip()]
    if len(lines) > MAX_OUTPUT_LINE_COUNT:
        lines[MAX_OUTPUT_LINE_COUNT:] = ["…"]
    return f"  {heading}\n" + format_block("\n".join(lines)) if lines else ""


def join_sections(*sections: str) -> str:
    """Join the non-empty `sections` with blank lines."""
    return "\n\n".join(filter(None, sections))


def sanitize_line(text: str) -> str:
    """Replace the control characters in `text`, which could control the reader's terminal."""
    return "".join(each if each.isprintable() else " " if each.isspace() else "?" for each in text)


def _wrap_text(text: str, first_indent: str, indent: str) -> str:
    max_span_length = MESSAGE_WIDTH - len(indent) - 8  # leaves room for a name and brackets

    def protect_span(match: re.Match[str]) -> str:
        return (
            match[0].replace(" ", NO_BREAK_SPACE) if len(match[0]) <= max_span_length else match[0]
        )

    return textwrap.fill(
        UNBREAKABLE_PATTERN.sub(protect_span, sanitize_line(text)),
        MESSAGE_WIDTH,
        initial_indent=first_indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    ).replace(NO_BREAK_SPACE, " ")


def summarize_exception(error: dict[str, Any]) -> str:
    """Return the type and the text of the `error` from `describe_exception`, on one line."""
    return f"{error['kind']}: {error['text']}".removesuffix(": ").removesuffix(".")
