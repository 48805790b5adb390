"""Run the text of a listing as a reader who pastes it into an empty file would."""

import builtins
import dis
import runpy
from types import CodeType


def run_listing(text, directory):
    """Run `text` as a file in `directory`, check that it defines every global, and return them."""
    path = directory / "pasted.py"
    path.write_text(text, encoding="utf-8")
    namespace = runpy.run_path(str(path))
    undefined = set(_find_global_loads(compile(text, path, "exec"))) - {*namespace, *vars(builtins)}
    assert not undefined
    return namespace


def _find_global_loads(code):
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _find_global_loads(constant)
