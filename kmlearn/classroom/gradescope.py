"""Write a Gradescope autograder, which carries its own copy of this version of the grader."""

import io
import json
import stat
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jinja2 import Environment, PackageLoader

import kmlearn
from kmlearn.classroom import autograder
from kmlearn.classroom.atomic import write_atomically
from kmlearn.workspace.assignment import Assignment

PACKAGE_DIRECTORY = Path(kmlearn.__file__).parent
EXCLUDED_DIRECTORY_NAMES = {"site", "__pycache__"}
# The grader needs few of these, but an answer that imports any of them passes at home.
LIBRARIES = (
    *("matplotlib", "nbformat", "numba", "numpy", "pandas"),
    *("pillow", "platformdirs", "pytest", "scikit-learn", "scipy"),
)
ZIP_SYSTEM_UNIX = 3


def write_autograder(path: Path, assignment: Assignment) -> None:
    """Write the zip for `assignment` to `path`. Overrides stay out: they name students."""
    settings = {key: getattr(assignment, key) for key in ("points", "seed", "partial_credit")}
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, text in _render_scripts():
            archive.writestr(_create_zip_info(name, 0o755), text)
        archive.writestr(
            _create_zip_info(autograder.SETTINGS_FILENAME, 0o644), json.dumps(settings)
        )
        for file in sorted(PACKAGE_DIRECTORY.rglob("*")):
            relative_path = file.relative_to(PACKAGE_DIRECTORY.parent)
            if file.is_file() and EXCLUDED_DIRECTORY_NAMES.isdisjoint(relative_path.parts):
                info = _create_zip_info(relative_path.as_posix(), 0o644)
                archive.writestr(info, file.read_bytes())
    write_atomically({path: buffer.getvalue()})


def _render_scripts() -> Iterator[tuple[str, str]]:
    """Yield each script's name and text, pinning the versions here so that verdicts agree."""
    environment = Environment(loader=PackageLoader(__package__), keep_trailing_newline=True)
    variables = {
        "python_version": f"{sys.version_info.major}.{sys.version_info.minor}",
        "requirements": [f"{library}=={version(library)}" for library in LIBRARIES],
        "autograder": autograder,
    }
    for name in ("setup.sh", "run_autograder"):
        yield name, environment.get_template(name).render(variables)


def _create_zip_info(name: str, permissions: int) -> ZipInfo:
    """Return a header with Unix `permissions`, even on Windows, or the scripts would not run."""
    info = ZipInfo(name)
    info.create_system, info.compress_type = ZIP_SYSTEM_UNIX, ZIP_DEFLATED
    info.external_attr = (stat.S_IFREG | permissions) << 16
    return info
