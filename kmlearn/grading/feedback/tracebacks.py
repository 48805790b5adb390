"""Describe an exception by the answer's own lines, with advice that its type or text supports.

This module runs in the worker. Advice that depends on the operands is in `localization.crashes`.
"""

import linecache
import re
import sys
import traceback
from pathlib import PurePath
from typing import Any

from kmlearn.grading.execution.call_tracer import FORBIDDEN_PACKAGES, LIBRARIES, get_package_name
from kmlearn.grading.execution.isolation import OutputLimitExceeded
from kmlearn.grading.execution.limits import MAX_OUTPUT_CHARACTERS
from kmlearn.grading.execution.local_imports import skipped_names
from kmlearn.grading.source import MAX_LINE_LENGTH, format_line_label, truncate_line

MAX_FRAME_COUNT = 3
MAX_ERROR_TEXT_LENGTH = 300
MODULE_NAMES = {"km", "kmlearn", "np", "numpy", "pd", "plt", *sys.stdlib_module_names}

ADVICE_BY_TYPE: dict[type[BaseException], str] = {
    NotImplementedError: "Remove the stub's `raise NotImplementedError` line: your code "
    "replaces it, and ends by returning the result.",
    RecursionError: "A function calls itself without end. Check that it has a way to stop, "
    "and that you did not mean to call another function of the same name.",
    MemoryError: "Your code asked for far more memory than this small input needs. Check the "
    "sizes of the arrays that it makes, and any loop that keeps adding to a list.",
    SystemExit: "Your code calls exit(), which ends the whole program. To leave a function, "
    "use `return`.",
    EOFError: "Your code waits for input(), but nobody is there to type. Everything that it "
    "needs arrives in its arguments.",
    OutputLimitExceeded: f"Your code printed over {MAX_OUTPUT_CHARACTERS // 10**6} MB, so it was "
    "stopped. Look for a print() in a very long or endless loop.",
    TabError: "The indentation mixes tabs and spaces. Use four spaces for each level.",
    UnboundLocalError: "On this input, no line has assigned to that variable before it is read.",
}
# Each pattern matches the text of exceptions that have only one cause.
ADVICE_BY_TEXT = {
    r"name '(km|kmlearn)' is not defined": "Add `import kmlearn as km` at the top of the file.",
    r"name 'np' is not defined": "Add `import numpy as np` at the top of the file.",
    r"name '\w+' is not defined": "Check its spelling, and that it is imported or assigned first.",
    r"truth value of an array": "Python needs one True or False here, but has a whole array.",
    r"could not (be )?broadcast": "NumPy aligns shapes from the right, and each pair of lengths "
    "must be equal or include a 1. Which of these shapes is not the one that you intended?",
    r"Cannot interpret .* as a data type": "A shape is one argument, in brackets of its own: "
    "np.zeros((n, m)).",
    r"'bitwise_xor'|for \^": "In Python, ^ is not a power. Write ** for that.",
    r"Generator' object has no attribute": "A NumPy Generator draws with rng.integers, "
    "rng.random, rng.choice and rng.permutation.",
}


def describe_exception(error: BaseException) -> dict[str, Any]:
    """Return the plain data that a message about `error` needs.

    The keys are "kind" (the type's name), "text", "listing" (the quoted lines and the error),
    "advice", "lines" (those of the answer's file, outermost first), and
    "depends_on_environment" (whether the same code might run on another machine).
    """
    frames = _list_answer_frames(error)
    main_file = frames[0][0] if frames else getattr(error, "filename", None) or ""
    listing = [
        _format_label(file, number, main_file)
        + truncate_line(linecache.getline(file, number).strip())
        for file, number in frames[-MAX_FRAME_COUNT:]
    ]
    text = _get_error_text(error)
    if isinstance(error, SyntaxError) and error.lineno:
        listing += _format_syntax_error(error, error.lineno, main_file)
        frames.append((error.filename or "", error.lineno))
    kind = type(error).__name__
    return {
        "kind": kind,
        "text": text,
        "listing": "\n".join([*listing, f"{kind}: {text}".removesuffix(": ")]),
        "advice": _select_advice(error, text, bool(frames)),
        "lines": [number for file, number in frames if file == main_file],
        "depends_on_environment": isinstance(error, ImportError | MemoryError | OSError)
        or _is_missing_import(error),
    }


def _is_missing_import(error: BaseException) -> bool:
    """Return whether `error` may come from an import or assignment that the grader did not run."""
    return type(error) is NameError and error.name in MODULE_NAMES | skipped_names


def _get_error_text(error: BaseException) -> str:
    if isinstance(error, RecursionError):
        return "maximum recursion depth exceeded"
    try:
        text = error.msg if isinstance(error, SyntaxError) and error.lineno else str(error)
    except Exception:  # The answer can define any __str__.
        return ""
    # A memory address would make the message differ between runs.
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", truncate_line(text, MAX_ERROR_TEXT_LENGTH))
    return " ".join(text.split())


def _select_advice(error: BaseException, text: str, has_answer_frame: bool) -> str:
    if isinstance(error, ImportError) and str(error.name).partition(".")[0] in FORBIDDEN_PACKAGES:
        return "SciPy and scikit-learn are not for these exercises. NumPy has all that you need."
    if isinstance(error, TypeError) and not has_answer_frame:
        return "The grader could not call your function. Keep the parameters that the stub has."
    matches = [advice for kind, advice in ADVICE_BY_TYPE.items() if isinstance(error, kind)]
    matches += [advice for pattern, advice in ADVICE_BY_TEXT.items() if re.search(pattern, text)]
    return matches[0] if matches else ""


def _list_answer_frames(error: BaseException) -> list[tuple[str, int]]:
    """Return the distinct files and line numbers in the traceback of `error`, except libraries."""
    frames = (
        (frame.f_code.co_filename, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if number and get_package_name(frame) not in LIBRARIES
    )
    return list(dict.fromkeys(frames))


def _format_label(file: str, number: int, main_file: str) -> str:
    label = format_line_label("".join(linecache.getlines(file)), number)
    return f"{label}:  " if file == main_file else f"{PurePath(file).name}, {label}:  "


def _format_syntax_error(error: SyntaxError, number: int, main_file: str) -> list[str]:
    """Return line `number` of the file of `error`, and a line with a caret under its column."""
    file = error.filename or ""
    line = (error.text or linecache.getline(file, number)).rstrip().replace("\t", " ")
    column = min(max((error.offset or 1) - 1, 0), len(line))
    indent = len(line) - len(line.lstrip())
    start = max(indent, column - MAX_LINE_LENGTH // 2)
    label = _format_label(file, number, main_file) + "…" * (start > indent)
    caret = " " * (len(label) + max(column - start, 0)) + "^"
    return [label + truncate_line(line[start:]), caret]
