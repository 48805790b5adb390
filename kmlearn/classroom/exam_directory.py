"""Write an exam's files, replacing only unedited ones from an earlier exam.

Each file ends in a comment with the checksum of its text, by which it is recognised.
"""

import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from kmlearn.classroom.atomic import write_atomically
from kmlearn.workspace import UsageError

EXAM_FILENAME = re.compile(r"(paper|key)-[1-9]\d*\.html")
CHECKSUM_PREFIX = "<!-- kmlearn exam "
SEED_TAG = re.compile(r'<meta name="kmlearn-seed" content="(\d+)">')


def read_seed(directory: Path) -> int | None:
    """Return the seed in the keys in `directory`, or None if there is no key."""
    matches = (SEED_TAG.search(text) for text in _read_exam_files(directory).values())
    return next((int(match[1]) for match in matches if match), None)


def write_exam(directory: Path, pages: Mapping[str, str]) -> list[Path]:
    """Write `pages` into `directory`, and return the surplus files of an earlier exam, now removed.

    Raise UsageError, with nothing changed, if that would lose an unrelated or an edited file.
    """
    existing = _read_exam_files(directory)
    for path in (directory / filename for filename in pages):
        if os.path.lexists(path) and path not in existing:
            raise UsageError(
                f"{path} was not written by `kmlearn exam`. Move it, or choose another directory."
            )
    for path, text in existing.items():
        if text != _append_checksum(text.rpartition(CHECKSUM_PREFIX)[0]):
            raise UsageError(
                f"{path} was edited after `kmlearn exam` wrote it. Move it, or choose another "
                "directory."
            )
    write_atomically(
        {directory / filename: _append_checksum(html).encode() for filename, html in pages.items()}
    )
    surplus_paths = [path for path in existing if path.name not in pages]
    for path in surplus_paths:
        path.unlink()
    return surplus_paths


def _read_exam_files(directory: Path) -> dict[Path, str]:
    """Return the text of each paper and key in `directory` that has a checksum comment."""
    texts = {
        path: path.read_text(encoding="utf-8", errors="replace")
        for path in sorted(directory.glob("*.html"))
        if EXAM_FILENAME.fullmatch(path.name) and path.is_file() and not path.is_symlink()
    }
    return {path: text for path, text in texts.items() if CHECKSUM_PREFIX in text}


def _append_checksum(html: str) -> str:
    return f"{html}{CHECKSUM_PREFIX}{hashlib.sha256(html.encode()).hexdigest()} -->\n"
