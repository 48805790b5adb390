"""Fetch Pyodide, NumPy and the editor's libraries with npm and pip, once for each version."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib import resources
from pathlib import Path

from kmlearn.site import cache
from kmlearn.site.progress import SiteError
from kmlearn.site.sources import FileTree, hash_trees, read_tree

NPM_PROJECT_DIRECTORY = Path(str(resources.files(__package__))) / "npm"
# These three must match the Pyodide release in package.json.
PYODIDE_PYTHON_VERSION = (3, 14)
PYODIDE_PLATFORM = "pyemscripten_2026_0_wasm32"
NUMPY_REQUIREMENT = "numpy==2.6.0"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
PYODIDE_NOTICE = b"Pyodide: Mozilla Public License 2.0, https://github.com/pyodide/pyodide"
NPM_MISSING_MESSAGE = (
    "--with-python needs npm, to fetch the editor and the browser's Python. Install Node.js 26 or "
    "later, which includes npm, from https://nodejs.org, or omit the flag for the plain site."
)


def fetch_downloads(on_download: Callable[[str], None]) -> tuple[FileTree, FileTree]:
    """Return the editor's libraries and the Python runtime, from the cache if possible.

    `on_download` receives a message before each download.
    """
    versions = {"numpy": f"{NUMPY_REQUIREMENT} {PYODIDE_PLATFORM}".encode()}
    fingerprint = hash_trees(read_tree(NPM_PROJECT_DIRECTORY), versions)
    libraries = cache.load_entry("libraries", fingerprint)
    runtime = cache.load_entry("runtime", fingerprint)
    if not (libraries and runtime):
        with tempfile.TemporaryDirectory(prefix="kmlearn-downloads-") as temporary_directory:
            on_download("Fetching Pyodide and CodeMirror with npm, this one time")
            libraries, runtime = _fetch_npm_packages(Path(temporary_directory, "npm"))
            on_download("Fetching NumPy for the browser with pip, this one time")
            runtime |= _fetch_numpy_wheel(Path(temporary_directory, "pip"))
        cache.store_entry("libraries", fingerprint, libraries)
        cache.store_entry("runtime", fingerprint, runtime)
    return libraries, runtime


def _fetch_npm_packages(directory: Path) -> tuple[FileTree, FileTree]:
    """Install the npm project in `directory`, and return its bundles and Pyodide's files."""
    npm = shutil.which("npm")
    if npm is None:
        raise SiteError(NPM_MISSING_MESSAGE)
    shutil.copytree(NPM_PROJECT_DIRECTORY, directory, copy_function=shutil.copyfile)
    install_options = ["--engine-strict", "--ignore-scripts", "--no-audit", "--no-fund"]
    _run_command("npm", [npm, "install", *install_options], directory)
    _run_command("npm", [npm, "run", "bundle"], directory)
    modules = directory / "node_modules"
    licences = [path.read_bytes() for path in sorted(modules.rglob("LICENSE"))]
    libraries = read_tree(directory / "bundles")
    libraries["LICENCES.txt"] = b"\n\n".join([PYODIDE_NOTICE, *licences])
    # Browsers refuse a module without a JavaScript media type, and nginx has none for .mjs.
    return libraries, {
        name.replace(".mjs", ".js"): (modules / "pyodide" / name).read_bytes()
        for name in PYODIDE_FILES
    }


def _fetch_numpy_wheel(directory: Path) -> FileTree:
    directory.mkdir()
    options = [
        "--only-binary=:all:",
        f"--python-version={'.'.join(map(str, PYODIDE_PYTHON_VERSION))}",
        f"--platform={PYODIDE_PLATFORM}",
    ]
    command = [sys.executable, "-m", "pip", "download", *options, NUMPY_REQUIREMENT]
    _run_command("pip", command, directory)
    return read_tree(directory)


def _run_command(program: str, command: list[str], directory: Path) -> None:
    result = subprocess.run(
        command, cwd=directory, capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        requirements = "a connection and Node.js 26 or later"
        raise SiteError(f"{program} failed. --with-python needs {requirements}.\n{result.stderr}")
