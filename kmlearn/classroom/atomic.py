"""Replace a set of files so that a write error or an interruption leaves the earlier ones."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def write_atomically(contents: Mapping[Path, bytes]) -> None:
    """Write each of `contents` beside its path, and rename them only when all are written.

    The temporary files are siblings of their targets, so on Windows they inherit the target
    directory's permissions and not the owner-only ones of a temporary directory.
    """
    temporary_paths = {path: path.with_name(f".{path.name}.{os.getpid()}") for path in contents}
    try:
        for path, content in contents.items():
            check_writable(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                temporary_paths[path].write_bytes(content)
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
        for path, temporary_path in temporary_paths.items():
            temporary_path.replace(path)
    finally:
        for temporary_path in temporary_paths.values():
            with suppress(OSError):
                temporary_path.unlink()


def check_writable(path: Path) -> None:
    """Raise OSError if `path` exists and cannot be replaced, as when Excel has it open."""
    with suppress(FileNotFoundError):
        path.open("r+b").close()
