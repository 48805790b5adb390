"""Decide whether an answer only computes, so that edited copies of it are safe to run."""

import ast
from collections.abc import Collection

from kmlearn.grading.diagnosis.localization.program import Program
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.extraction import extract_function
from kmlearn.grading.source import PURE_MODULES, UNSAFE_NAMES, parse_source

MAX_NODE_COUNT = 5000  # about 300 lines
ALLOWED_MODULES = PURE_MODULES - {"kmlearn"}
# Modules of which only these attributes are free of side effects.
RESTRICTED_MODULES = {"sys": {"maxsize", "float_info"}, "time": {"time", "perf_counter"}}
UNSAFE_BUILTINS = UNSAFE_NAMES | {"breakpoint", "compile", "help", "input", "locals"}
# The members of NumPy and the allowed standard modules that reach the operating system.
UNSAFE_MEMBERS = {
    *("attrgetter", "ctypes", "ctypeslib", "DataSource", "dump", "f2py", "fromfile", "fromregex"),
    *("genfromtxt", "lib", "load", "loadtxt", "memmap", "methodcaller", "os", "save", "savetxt"),
    *("savez", "savez_compressed", "sys", "test", "testing", "tofile"),
}


def get_bound_name(alias: ast.alias) -> str:
    """Return the variable that the import of `alias` defines."""
    return (alias.asname or alias.name).partition(".")[0]


def extract_pure_program(source: str, exercise: Exercise) -> Program | None:
    """Return the function of `exercise` and its dependencies, with the line numbers of `source`.

    The result is None if that code is invalid, very long, or not safe to run again.
    """
    extracted = extract_function(source, exercise.name).rstrip() + "\n"
    if not parse_source(extracted):
        return None
    program = Program(extracted)
    is_usable = len(program.nodes) <= MAX_NODE_COUNT and _is_pure(
        program, exercise.allowed_functions
    )
    return program if is_usable else None


def _is_pure(program: Program, allowed_functions: Collection[str]) -> bool:
    """Return whether `program` has no access to files, processes or the network.

    Of kmlearn, it may use only `allowed_functions`. An undecidable case gives False.
    """
    restrictions = RESTRICTED_MODULES | {"kmlearn": set(allowed_functions)}
    allowed_attributes: dict[str, set[str]] = {}  # by the variable of a restricted module
    for node in program.nodes:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        for alias in node.names:
            is_member = isinstance(node, ast.ImportFrom)
            path = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            package, _, member = path.partition(".")
            if package in restrictions and not member:
                allowed_attributes[get_bound_name(alias)] = restrictions[package]
            elif package in restrictions:
                if not is_member or member not in restrictions[package]:
                    return False
            elif package not in ALLOWED_MODULES or any(map(_is_unsafe_member, path.split(".")[1:])):
                return False
    has_star_import = any(
        isinstance(node, ast.alias) and node.name == "*" for node in program.nodes
    )
    unsafe_names = UNSAFE_BUILTINS | (UNSAFE_MEMBERS if has_star_import else set())
    for node in program.nodes:
        match node:
            case ast.Attribute(attr=name) if _is_unsafe_member(name):
                return False
            case ast.Name(id=name) if name in unsafe_names or name.startswith("__"):
                return False
            case ast.Name(id=name) if name in allowed_attributes:
                if getattr(program.get_parent(node), "attr", None) not in allowed_attributes[name]:
                    return False
    return True


def _is_unsafe_member(name: str) -> bool:
    return name in UNSAFE_MEMBERS or name.startswith("_")
