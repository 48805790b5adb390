"""Test the direction of imports, the browser layers' dependencies, and the docstring examples."""

import ast
import doctest
import importlib
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import kmlearn as km

PACKAGE_DIRECTORY = Path(km.__file__).parent
LAYERS = [
    "core",
    "algorithms",
    "kernels",
    "api",
    "estimators",
    "datasets",
    "views",
    "plots",
    "grading",
    "course",
    "workspace",
    "reports",
    "classroom",
    "site",
    "cli",
    "__main__",
]
BROWSER_LAYERS = ["core", "algorithms", "kernels", "api", "views", "grading", "course"]
COMPILED_KERNELS = "kmlearn.kernels.compiled"
COMPILED_ENTRY_POINTS = {"kmlearn.kernels.selection", "kmlearn.api.dbscan"}
MODULE_PATHS = {
    ".".join(path.relative_to(PACKAGE_DIRECTORY.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    ): path
    for path in sorted(PACKAGE_DIRECTORY.rglob("*.py"))
    if path != PACKAGE_DIRECTORY / "__init__.py"
}


def find_imports(module):
    for node in ast.walk(ast.parse(MODULE_PATHS[module].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in MODULE_PATHS else node.module


IMPORTS = {module: set(find_imports(module)) for module in MODULE_PATHS}


def get_layer(module):
    return module.split(".")[1]


def test_no_layer_imports_a_higher_one():
    upward_imports = [
        (module, imported)
        for module in MODULE_PATHS
        for imported in IMPORTS[module] & MODULE_PATHS.keys()
        if LAYERS.index(get_layer(imported)) > LAYERS.index(get_layer(module))
    ]
    assert upward_imports == []


def test_imports_have_no_cycle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= MODULE_PATHS.keys()


def is_browser_module(module):
    return get_layer(module) in BROWSER_LAYERS and not module.startswith(COMPILED_KERNELS)


def test_the_browser_layers_need_only_numpy_at_import():
    allowed = {*sys.stdlib_module_names, "numpy", "kmlearn"}
    violations = [
        (module, imported)
        for module in filter(is_browser_module, MODULE_PATHS)
        for imported in IMPORTS[module]
        if imported.split(".")[0] not in allowed
        or (imported in MODULE_PATHS and not is_browser_module(imported))
    ]
    # These import the compiled kernels inside a function, once that backend is selected.
    assert [
        (module, imported)
        for module, imported in violations
        if not (module in COMPILED_ENTRY_POINTS and imported.startswith(COMPILED_KERNELS))
    ] == []


def test_the_textbook_imports_only_numpy_and_type_names():
    imported = set().union(*(IMPORTS[m] for m in MODULE_PATHS if get_layer(m) == "algorithms"))
    outside_modules = {
        name for name in imported & MODULE_PATHS.keys() if get_layer(name) != "algorithms"
    }
    assert outside_modules <= {"kmlearn.core.types", "kmlearn.core.iteration"}


def test_grading_is_independent_of_the_course_and_the_algorithms():
    imported = set().union(*(IMPORTS[m] for m in MODULE_PATHS if get_layer(m) == "grading"))
    assert {get_layer(name) for name in imported & MODULE_PATHS.keys()} <= {"core", "grading"}


def test_type_checkers_see_the_same_public_names_as_programs():
    nodes = ast.walk(ast.parse((PACKAGE_DIRECTORY / "__init__.pyi").read_bytes()))
    imports = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module.startswith("kmlearn")]
    assert {alias.name for node in imports for alias in node.names} == set(dir(km))
    assert all(getattr(km, name).__doc__ for name in dir(km))


DOCTEST_MODULES = [
    module
    for module, path in MODULE_PATHS.items()
    if b"    >>> " in path.read_bytes() and get_layer(module) != "course"  # tests/course runs those
]


@pytest.mark.parametrize("module", DOCTEST_MODULES)
def test_docstring_examples(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script_globals = {"__name__": "__main__"}
    assert doctest.testmod(importlib.import_module(module), extraglobs=script_globals).failed == 0
