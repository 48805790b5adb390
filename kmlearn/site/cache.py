"""Store built sites and downloads between runs, as one zip file for each fingerprint.

An archive is written atomically and read whole, so a partial site is never served, and one
process can evict an entry that another is serving.
"""

import contextlib
import os
import tempfile
import zipfile
import zlib
from pathlib import Path

from platformdirs import user_cache_path

from kmlearn.site.sources import FileTree

MAX_ENTRIES_PER_KIND = 3


def load_entry(kind: str, fingerprint: str) -> FileTree | None:
    """Return the files stored under `kind` and `fingerprint`, or None if missing or corrupt."""
    try:
        with zipfile.ZipFile(_get_entry_path(kind, fingerprint)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except OSError, zipfile.BadZipFile, zlib.error:
        return None


def store_entry(kind: str, fingerprint: str, files: FileTree) -> None:
    """Store `files` under `fingerprint`, and evict the oldest entries of `kind`.

    A write error is ignored, since the entry can be created again.
    """
    entry_path = _get_entry_path(kind, fingerprint)
    with contextlib.suppress(OSError):
        entry_path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=entry_path.parent) as temporary_directory:
            temporary_path = Path(temporary_directory, entry_path.name)
            with zipfile.ZipFile(temporary_path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, content in files.items():
                    archive.writestr(name, content)
            temporary_path.replace(entry_path)
        entries = entry_path.parent.glob(_get_entry_path(kind, "*").name)
        for path in sorted(entries, key=os.path.getmtime)[:-MAX_ENTRIES_PER_KIND]:
            path.unlink()


def _get_entry_path(kind: str, fingerprint: str) -> Path:
    directory = os.environ.get("KMLEARN_CACHE") or user_cache_path("kmlearn", appauthor=False)
    return Path(directory, f"{kind}-{fingerprint}.zip")
