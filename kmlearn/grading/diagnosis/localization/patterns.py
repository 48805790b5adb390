"""Locate the built-in mistakes that show in the syntax alone, without running anything."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from kmlearn.grading.diagnosis.localization.fault import Fault, Localization
from kmlearn.grading.diagnosis.localization.program import Program, get_base_name, get_called_name
from kmlearn.grading.diagnosis.localization.purity import get_bound_name
from kmlearn.grading.source import parse_source

GENERATOR_CONSTRUCTORS = ("default_rng", "Generator", "RandomState", "Random")


def locate_by_syntax(source: str, name: str, mistake: str, detail: str) -> Localization:
    """Return the line of `mistake` in the function `name`, if it is a built-in one.

    For "handed-over", `detail` names the library, and the function if that is known.
    """
    if not parse_source(source):
        return Localization()
    program = Program(source)
    definitions = [
        node for node in program.nodes if isinstance(node, ast.FunctionDef) and node.name == name
    ]
    if not definitions:
        return Localization()
    function = definitions[-1]
    # The answer's own calls come first, and then those of its helpers.
    calls = [node for node in program.function_nodes if isinstance(node, ast.Call)]
    calls.sort(key=lambda call: program.get_function(call) is not function)
    own_nodes = [node for node in program.function_nodes if program.get_function(node) is function]
    nodes: list[Any] = []
    match mistake:
        case "misspelt-name":
            nodes = [function]
        case "handed-over":
            package, *members = re.findall(r"\w{2,}", detail) or [""]
            nodes = [call for call, path in _resolve_calls(program, calls) if path[0] == package]
            named = [call for call in nodes if members and get_called_name(call) == members[0]]
            nodes = named if package == "kmlearn" else named + nodes
        case "global-random-state":
            nodes = [
                call
                for call, path in _resolve_calls(program, calls)
                if "random" in path[:-1] and path[-1] not in GENERATOR_CONSTRUCTORS
            ]
        case "ignores-rng":
            all_calls = calls + [node for node in program.nodes if isinstance(node, ast.Call)]
            nodes = [call for call in all_calls if get_called_name(call) in GENERATOR_CONSTRUCTORS]
        case "prints-instead-of-returning":
            nodes = [node for node in reversed(own_nodes) if get_called_name(node) == "print"]
        case "returns-instead-of-yielding":
            nodes = [
                node for node in reversed(own_nodes) if isinstance(node, ast.Return) and node.value
            ]
        case "no-return" if not any(
            isinstance(node, ast.Return) and node.value for node in own_nodes
        ):
            nodes = [node for node in reversed(own_nodes) if isinstance(node, ast.stmt)]
    return Localization(tuple(Fault(node.lineno, "") for node in nodes[:1]))


def _resolve_calls(program: Program, calls: list[Any]) -> Iterator[tuple[Any, list[str]]]:
    """Yield each of `calls` of an imported function, with its full path: numpy, random, rand."""
    paths: dict[str, str] = {}
    for node in program.nodes:
        if isinstance(node, ast.Import):
            paths |= {
                get_bound_name(each): each.name if each.asname else get_bound_name(each)
                for each in node.names
            }
        elif isinstance(node, ast.ImportFrom):
            paths |= {get_bound_name(each): f"{node.module}.{each.name}" for each in node.names}
    for call in calls:
        base = get_base_name(call.func)
        if base and base.id in paths:
            yield call, (paths[base.id] + ast.unparse(call.func).removeprefix(base.id)).split(".")
