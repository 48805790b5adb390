"""Rebuild a stand-alone source file from a function that was defined in a notebook or script."""

import ast
import builtins
import dis
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from kmlearn.grading.source import CELL_MARKER

MAX_ARRAY_SIZE = 1000


def rebuild_source(function: Callable[..., Any]) -> str | None:
    """Return the source of `function` with the helpers, imports and constants that it uses.

    Code from the cell or file of `function` keeps its line numbers, and other cells follow it.
    The result is None if some part has no source text.
    """
    if not isinstance(function, FunctionType):
        return None
    functions, assignments = [function], []
    lines_by_file: dict[str, dict[int, str]] = {}
    try:
        for current_function in functions:
            lines, first_number = inspect.getsourcelines(current_function)
            numbered_lines = enumerate(textwrap.dedent("".join(lines)).splitlines(), first_number)
            lines_by_file.setdefault(current_function.__code__.co_filename, {}).update(
                numbered_lines
            )
            for name, value in _get_referenced_values(current_function).items():
                if (
                    not isinstance(value, FunctionType)
                    or value.__globals__ is not function.__globals__
                ):
                    assignments.append(_format_binding(name, value))
                elif value not in functions:
                    functions.append(value)
        sections = [
            "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
            for lines in lines_by_file.values()
        ]
        markers = [CELL_MARKER.format(_get_cell_number(file)) for file in list(lines_by_file)[1:]]
    except OSError, ValueError, SyntaxError:
        return None
    other_cells = [f"{marker}\n{text}" for marker, text in zip(markers, sections[1:], strict=True)]
    return "\n".join([sections[0], *other_cells, *dict.fromkeys(assignments), ""])


def _get_referenced_values(function: FunctionType) -> dict[str, Any]:
    """Return the global and enclosing variables that `function` may read."""
    names = dict.fromkeys(_iterate_global_names(function.__code__))
    values = {name: function.__globals__[name] for name in names if name in function.__globals__}
    return values | dict(inspect.getclosurevars(function).nonlocals)


def _iterate_global_names(code: CodeType) -> Iterator[str]:
    # co_names is not used, because it also holds attribute names.
    yield from (
        instruction.argval
        for instruction in dis.get_instructions(code)
        if instruction.opname == "LOAD_GLOBAL"
    )
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _iterate_global_names(constant)


def _format_binding(name: str, value: Any) -> str:
    """Return a statement that binds `name` to `value`, or raise ValueError or SyntaxError."""
    if isinstance(value, ModuleType):
        return f"import {value.__name__} as {name}"
    if callable(value) and hasattr(value, "__name__"):
        module = getattr(value, "__module__", "")
        # The library's functions are public only at the top level of their package.
        module = "kmlearn" if module.startswith("kmlearn.") else module
        return f"from {module} import {value.__name__} as {name}"
    if isinstance(value, np.ndarray) and value.size <= MAX_ARRAY_SIZE:
        return f"from numpy import array as _array; {name} = _array({value.tolist()})"
    if isinstance(value, float):
        return f"{name} = float('{value}')"
    return f"{name} = {ast.literal_eval(repr(value))!r}"


def _get_cell_number(file: str) -> int:
    """Return the execution count of the IPython cell with the name `file`, or raise ValueError."""
    shell = getattr(builtins, "get_ipython", lambda: None)()
    label = shell.compile.format_code_name(file) if shell else None
    if not (match := re.search(r"In ?\[(\d+)\]", str(label))):
        raise ValueError(f"{file} is not a notebook cell")
    return int(match[1])
