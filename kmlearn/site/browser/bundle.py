"""Assemble the files that turn the plain site's exercise cards into editors.

Browsers cache files for an unknown time, so every file is in a directory named after a digest of
its contents. The only reference to it is in `progress.json`, which pages always revalidate.
"""

import io
import json
import zipfile
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from types import ModuleType

from kmlearn import algorithms, api, core, course, grading, kernels, views
from kmlearn.grading.execution.limits import MAX_SOURCE_BYTES
from kmlearn.site.browser import bridge
from kmlearn.site.browser.downloads import fetch_downloads
from kmlearn.site.server import PROGRESS_PATH
from kmlearn.site.sources import (
    DOCS_DIRECTORY,
    PACKAGE_DIRECTORY,
    FileTree,
    hash_trees,
    read_tree,
)

WEB_DIRECTORY = Path(str(resources.files(__package__))) / "web"
BROWSER_PACKAGES = [core, algorithms, kernels, api, views, grading, course]
NUMBA_KERNEL_DIRECTORY = PACKAGE_DIRECTORY / "kernels" / "compiled"  # Pyodide has no Numba.


def create_editor_files(on_download: Callable[[str], None]) -> FileTree:
    """Return the files by their path in the site. `on_download` receives a message for each."""
    libraries, runtime = fetch_downloads(on_download)
    runtime_directory = f"python-{hash_trees(runtime)}"
    editor = libraries | read_tree(WEB_DIRECTORY) | {"kmlearn.zip": _create_package_archive()}
    editor["status.js"] = (DOCS_DIRECTORY / "assets" / "status.js").read_bytes()
    editor["release.js"] = _render_release_module(runtime_directory, runtime, editor)
    editor_directory = f"editor-{hash_trees(editor)}"
    return (
        {f"assets/{runtime_directory}/{path}": content for path, content in runtime.items()}
        | {f"assets/{editor_directory}/{path}": content for path, content in editor.items()}
        | {PROGRESS_PATH: json.dumps({"editor": f"{editor_directory}/"}).encode()}
    )


def collect_browser_sources() -> FileTree:
    """Return the Python files that the browser can import, by their path in `sys.path`."""
    # __init__.py reads its exports from __init__.pyi.
    paths = [
        PACKAGE_DIRECTORY / "__init__.py",
        PACKAGE_DIRECTORY / "__init__.pyi",
        _get_module_path(bridge),
    ]
    for package in BROWSER_PACKAGES:
        paths += sorted(_get_module_path(package).parent.rglob("*.py"))
    return {
        path.relative_to(PACKAGE_DIRECTORY.parent).as_posix(): path.read_bytes()
        for path in paths
        if not path.is_relative_to(NUMBA_KERNEL_DIRECTORY)
    }


def _get_module_path(module: ModuleType) -> Path:
    return Path(str(module.__file__))


def _create_package_archive() -> bytes:
    """Return a zip of kmlearn's own sources, so that the browser grades as the terminal does."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, source in collect_browser_sources().items():
            # A bare ZipInfo has a constant timestamp, so the digest depends only on the sources.
            archive.writestr(zipfile.ZipInfo(path), source, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _render_release_module(runtime_directory: str, runtime: FileTree, editor: FileTree) -> bytes:
    """Return a JavaScript module of constants, such as the size of `runtime` and `editor`."""
    (numpy_wheel,) = (path for path in runtime if path.endswith(".whl"))
    fetched_files = [content for path, content in runtime.items() if not path.endswith(".js")]
    constants = {
        "FILENAMES": {name: course.get_filename(name) for name in course.EXERCISE_NAMES},
        "RUNTIME_PATH": f"../{runtime_directory}/",
        "ARCHIVE_PATHS": [f"../{runtime_directory}/{numpy_wheel}", "kmlearn.zip"],
        "DOWNLOAD_BYTES": sum(map(len, [*fetched_files, editor["kmlearn.zip"]])),
        "BRIDGE_MODULE": bridge.__name__,
        "MAX_SOURCE_BYTES": MAX_SOURCE_BYTES,
    }
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return "".join(lines).encode()
