"""Bundle JavaScript modules into one script, which a notebook or an HTML file can inline.

Only the module syntax that `web/` uses is supported: named imports, and `export` before a
`const`, `function` or `class` declaration.
"""

import json
import re
from collections.abc import Callable
from graphlib import TopologicalSorter
from typing import NamedTuple

IMPORT_PATTERN = re.compile(r'^import \{(?P<names>[\w\s,]+)\} from "(?P<specifier>[^"]+)";$', re.M)
EXPORT_PATTERN = re.compile(r"^export (?=(?:const|function|class) (?P<name>\w+))", re.M)
MODULE_SYNTAX_PATTERN = re.compile(r"^(?:import|export)\b.*", re.M)


class Module(NamedTuple):
    """A module's code without module syntax, the names it imports by specifier, and its exports."""

    body: str
    imports: dict[str, list[str]]
    exports: list[str]


def bundle_modules(entry_specifier: str, read_source: Callable[[str], str]) -> str:
    """Bundle the module `entry_specifier` and its dependencies, each in its own function scope.

    Args:
        entry_specifier: the specifier of the module to run last.
        read_source: returns the source code for a specifier.

    Raises:
        ValueError: for unsupported syntax, a circular import, or a name that is not exported.
    """
    modules: dict[str, Module] = {}
    pending = [entry_specifier]
    while pending:
        if (specifier := pending.pop()) not in modules:
            modules[specifier] = _parse_module(specifier, read_source(specifier))
            pending += modules[specifier].imports
    order = TopologicalSorter({name: module.imports for name, module in modules.items()})
    scopes = "".join(_render_scope(specifier, modules) for specifier in order.static_order())
    return f'(() => {{\n"use strict";\nconst modules = {{}};\n{scopes}}})();\n'


def _parse_module(specifier: str, source: str) -> Module:
    body = EXPORT_PATTERN.sub("", IMPORT_PATTERN.sub("", source))
    if unsupported := MODULE_SYNTAX_PATTERN.search(body):
        raise ValueError(f"{specifier} has unsupported module syntax: {unsupported[0]}")
    imports: dict[str, list[str]] = {}
    for match in IMPORT_PATTERN.finditer(source):
        imports.setdefault(match["specifier"], []).extend(re.findall(r"\w+", match["names"]))
    return Module(body, imports, EXPORT_PATTERN.findall(source))


def _render_scope(specifier: str, modules: dict[str, Module]) -> str:
    module = modules[specifier]
    bindings = ""
    for dependency, names in module.imports.items():
        if missing := sorted(set(names) - set(modules[dependency].exports)):
            raise ValueError(f"{specifier} imports {missing}, which {dependency} does not export")
        bindings += f"const {{ {', '.join(names)} }} = modules[{json.dumps(dependency)}];\n"
    return (
        f"modules[{json.dumps(specifier)}] = (() => {{\n{bindings}{module.body}\n"
        f"return {{ {', '.join(module.exports)} }};\n}})();\n"
    )
