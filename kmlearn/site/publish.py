"""Write the site into a directory, without changing any file that kmlearn did not write."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from kmlearn.site.background import BackgroundBuild
from kmlearn.site.progress import ProgressCallback, SiteError
from kmlearn.site.sources import FileTree

# Lists the files that kmlearn wrote, which are the only ones that it may replace or remove.
MANIFEST_NAME = ".kmlearn-site"


def publish_site(
    output_directory: Path, extra_files: FileTree, on_progress: ProgressCallback
) -> None:
    """Build the site, and write it with `extra_files` into `output_directory`."""
    output_directory.mkdir(parents=True, exist_ok=True)
    _check_conflicts(output_directory, ["index.html"])  # Report the usual conflict at once.
    with BackgroundBuild(on_progress) as build:
        while build.is_alive():
            build.join(0.2)  # On Windows, Ctrl-C does not interrupt a join without a timeout.
    if not build.progress.is_ready:
        raise SiteError(f"The tutorial could not be built.\n{build.progress.error}")
    write_site(output_directory, build.files | extra_files)


def write_site(output_directory: Path, files: FileTree) -> None:
    """Replace the site in `output_directory`, if there is one, with `files`."""
    _check_conflicts(output_directory, files)
    previous_paths = _read_manifest(output_directory)
    # The manifest is written first, so that an interrupted run can be repeated.
    _write_manifest(output_directory, previous_paths | set(files))
    for path, content in files.items():
        (output_directory / path).parent.mkdir(parents=True, exist_ok=True)
        (output_directory / path).write_bytes(content)
    for path in previous_paths - set(files):
        _remove_file(output_directory, Path(path))
    _write_manifest(output_directory, files)


def _read_manifest(directory: Path) -> set[str]:
    """Return the manifest's paths, except any that lie outside `directory`."""
    if not (directory / MANIFEST_NAME).exists():
        return set()
    paths = (directory / MANIFEST_NAME).read_text(encoding="utf-8").splitlines()
    return {path for path in paths if directory.resolve() in (directory / path).resolve().parents}


def _write_manifest(directory: Path, paths: Iterable[str]) -> None:
    (directory / MANIFEST_NAME).write_text("\n".join(sorted(paths)) + "\n", encoding="utf-8")


def _check_conflicts(directory: Path, paths: Iterable[str]) -> None:
    """Raise SiteError if writing `paths` would replace a file that is not in the manifest."""
    for path in sorted(set(paths) - _read_manifest(directory)):
        target = directory / path
        for candidate in [target, *filter(Path.is_file, target.parents)]:
            if os.path.lexists(candidate):
                raise SiteError(
                    f"{candidate} was not written by `kmlearn site`, and the site would replace "
                    "it. Move it, or choose another output directory."
                )


def _remove_file(directory: Path, relative_path: Path) -> None:
    """Remove `relative_path` from `directory`, with the parents that this leaves empty."""
    (directory / relative_path).unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        for parent in relative_path.parents[:-1]:
            (directory / parent).rmdir()
