"""Test that the Python sent to the browser is valid on Pyodide's older Python."""

import ast
import sys

import pytest

from kmlearn.site.browser.bundle import collect_browser_sources
from kmlearn.site.browser.downloads import PYODIDE_PYTHON_VERSION

SOURCES = collect_browser_sources()
MODULES = {
    path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): source
    for path, source in SOURCES.items()
    if path.endswith(".py")
}
# These run only in the terminal's worker process, and need modules that Pyodide omits.
WORKER_MODULES = {
    f"kmlearn.grading.execution.{name}" for name in ("fork_server", "resource_limits", "worker")
}
NEW_NAMES = {"frozendict", "sentinel", "TypeForm", "profiling", "isnormal", "take_bytes"}
IMPORT_ALL_MODULES = """async ([siteUrl, modules]) => {
    const { editor } = await (await fetch(`${siteUrl}assets/progress.json`)).json();
    const base = `${siteUrl}assets/${editor}`;
    const { ARCHIVE_PATHS, RUNTIME_PATH } = await import(`${base}release.js`);
    const indexURL = new URL(RUNTIME_PATH, base).href;
    const createPyodideModule = (await import(`${indexURL}pyodide.asm.js`)).default;
    const { loadPyodide } = await import(`${indexURL}pyodide.js`);
    const pyodide = await loadPyodide({ indexURL, createPyodideModule });
    for (const path of ARCHIVE_PATHS) {
        pyodide.unpackArchive(await (await fetch(new URL(path, base))).arrayBuffer(), "zip");
    }
    for (const module of modules) pyodide.pyimport(module);
    return pyodide.runPython("import sys; list(sys.version_info[:2])").toJs();
}"""


def find_incompatibilities(source):
    """Return the syntax errors and newer names that `source` would meet on Pyodide's Python."""
    try:
        tree = ast.parse(source, feature_version=PYODIDE_PYTHON_VERSION)
    except SyntaxError as error:
        return [str(error)]
    found = []
    for node in ast.walk(tree):
        element = getattr(node, "elt", None)
        unpacks_dictionary = isinstance(node, ast.DictComp) and node.value is None
        if (
            getattr(node, "is_lazy", False)
            or isinstance(element, ast.Starred)
            or unpacks_dictionary
        ):
            found.append(ast.unparse(node))
        found += NEW_NAMES & {getattr(node, key, None) for key in ("id", "attr", "name", "module")}
    return found


def find_module_level_imports(source):
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize(
    "source",
    [
        "lazy import json",
        "lazy from a import b",
        "[*x for x in y]",
        "{**x for x in y}",
        "frozendict()",
    ],
)
def test_features_of_python_3_15_are_detected(source):
    assert find_incompatibilities(source)


def test_no_source_uses_a_feature_that_pyodide_lacks():
    assert {"kmlearn.views.recording", "kmlearn.grading.engine"} <= MODULES.keys()
    found = {path: find_incompatibilities(source) for path, source in SOURCES.items()}
    assert {path: items for path, items in found.items() if items} == {}


def test_every_import_is_in_the_bundle_or_in_pyodide():
    missing = [
        (module, imported)
        for module, source in MODULES.items()
        for imported in find_module_level_imports(source)
        if imported not in MODULES
        and imported.partition(".")[0] not in {"numpy", *sys.stdlib_module_names}
    ]
    assert missing == []


@pytest.mark.browser
@pytest.mark.release
def test_every_module_can_be_imported_in_pyodide(page, editor_site_url):
    page.goto(editor_site_url)
    modules = sorted(MODULES.keys() - WORKER_MODULES)
    version = page.evaluate(IMPORT_ALL_MODULES, [editor_site_url, modules])
    assert tuple(version) == PYODIDE_PYTHON_VERSION
