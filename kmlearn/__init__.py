"""Learn clustering from code that runs step by step: `import kmlearn as km`.

`__init__.pyi` lists the public names. Each is imported on first use, for a quick start-up.
"""

from functools import cache
from importlib import import_module


@cache
def _read_exports() -> dict[str, str]:
    """Map each public name to the module that `__init__.pyi` imports it from."""
    import ast

    with open(f"{__file__}i", "rb") as stub:  # noqa: PTH123 (pathlib is slow to import)
        statements = ast.parse(stub.read()).body
    return {
        alias.name: statement.module
        for statement in statements
        if isinstance(statement, ast.ImportFrom)
        for alias in statement.names
    }


def __getattr__(name: str) -> object:
    exports = _read_exports()
    if name == "__all__":
        return sorted(name for name, module in exports.items() if module != __name__)
    if name not in exports:
        raise AttributeError(f"module 'kmlearn' has no attribute {name!r}")
    if exports[name] == __name__:
        return import_module(f"{__name__}.{name}")
    globals()[name] = getattr(import_module(exports[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return list(_read_exports())
