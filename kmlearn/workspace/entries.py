"""List the files of a directory or a zip through one interface, without extracting them."""

import io
import lzma
import re
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

IGNORED_NAMES = {"__MACOSX", "__pycache__", "node_modules", "site-packages"}
IGNORED_NAMES |= {"Thumbs.db", "desktop.ini"}
ENVIRONMENT_DIRECTORIES = (
    *("bin", "etc", "include", "lib", "lib64", "share"),
    *("Include", "Lib", "Library", "Scripts"),
)
# A path that marks a virtual environment or a clone of kmlearn, and the siblings that belong to it.
THIRD_PARTY_MARKERS = {
    "pyvenv.cfg": ("pyvenv.cfg", "CACHEDIR.TAG", *ENVIRONMENT_DIRECTORIES),
    "conda-meta/history": ("conda-meta", *ENVIRONMENT_DIRECTORIES),
    "kmlearn/__init__.py": ("docs", "kmlearn", "tests"),
}
ARCHIVE_SUFFIXES = {".zip", ".7z", ".gz", ".rar", ".tar", ".tgz"}
CODE_SUFFIXES = {".py", ".ipynb"}
CHUNK_BYTES = 2**20
MAX_NESTED_ZIP_BYTES = 500_000_000
UTF8_NAME_FLAG = 0x800
# zipfile reports a password as RuntimeError, and an unknown compression method as its subclass.
ZIP_ERRORS = (BadZipFile, EOFError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)
DAMAGED_ZIP_REASON = "the zip is damaged or needs a password"
SYMLINK_REASON = "a symbolic link"


class UnreadableEntryError(Exception):
    """An entry cannot be read. This concerns one student, unlike an OSError from a write."""


class Entry(NamedTuple):
    """A file or subdirectory of a directory or a zip.

    Attributes:
        open: opens the file for reading. It is None for a directory and for an unreadable entry.
        error: why the entry cannot be read, if that is known from the listing.
    """

    path: PurePosixPath
    size: int = 0
    open: Callable[[], IO[Any]] | None = None
    error: str = ""

    @property
    def is_directory(self) -> bool:
        return self.open is None and not self.error

    @property
    def is_archive(self) -> bool:
        return not self.is_directory and self.path.suffix.lower() in ARCHIVE_SUFFIXES

    @property
    def is_code(self) -> bool:
        """Whether this is Python or a notebook, including a name such as `07_assign.py.txt`."""
        suffix = PurePosixPath(self.path.name.lower().removesuffix(".txt")).suffix
        return not self.is_directory and suffix in CODE_SUFFIXES

    def move_to(self, *parts: str | PurePosixPath) -> Entry:
        """Return this entry with its path replaced by `parts`."""
        return self._replace(path=PurePosixPath(*parts))

    def read_chunks(self, byte_count: int) -> Iterator[bytes]:
        """Yield up to `byte_count` bytes of the file, or raise UnreadableEntryError."""
        if self.open is None:
            raise UnreadableEntryError(self.error)
        try:
            with self.open() as file:
                while chunk := file.read(min(CHUNK_BYTES, byte_count)):
                    byte_count -= len(chunk)
                    yield chunk
        except OSError as error:
            raise UnreadableEntryError(error.strerror or DAMAGED_ZIP_REASON) from None
        except ZIP_ERRORS:
            raise UnreadableEntryError(DAMAGED_ZIP_REASON) from None

    def read_bytes(self, byte_count: int = CHUNK_BYTES) -> bytes:
        """Return up to `byte_count` bytes of the file, or raise UnreadableEntryError."""
        return b"".join(self.read_chunks(byte_count))


def create_file_entry(path: Path) -> Entry:
    """Return the entry of the file at `path`, relative to its parent."""
    return Entry(PurePosixPath(path.name), path.stat().st_size, partial(path.open, "rb"))


def list_directory(directory: Path, *, follow_top_level_symlinks: bool = False) -> list[Entry]:
    """Return the entries under `directory`, recursively, with paths relative to it.

    A symbolic link could lead to another student's work, so it is an unreadable entry unless it
    is directly in `directory` and `follow_top_level_symlinks` is set.
    """
    entries = []
    pending = [(path, PurePosixPath(path.name)) for path in directory.iterdir()]
    while pending:
        path, relative_path = pending.pop()
        if is_ignored_name(path.name):
            continue
        follow_symlinks = follow_top_level_symlinks and len(relative_path.parts) == 1
        try:
            status = path.stat(follow_symlinks=follow_symlinks)
            if stat.S_ISDIR(status.st_mode):
                pending += [(child, relative_path / child.name) for child in path.iterdir()]
                entries.append(Entry(relative_path))
            elif stat.S_ISREG(status.st_mode):
                entries.append(Entry(relative_path, status.st_size, partial(path.open, "rb")))
            else:
                reason = SYMLINK_REASON if stat.S_ISLNK(status.st_mode) else "not a regular file"
                entries.append(Entry(relative_path, error=reason))
        except OSError as error:
            entries.append(Entry(relative_path, error=error.strerror or str(error)))
    return _remove_third_party_entries(entries)


def list_zip(zip_entry: Entry, exit_stack: ExitStack) -> list[Entry]:
    """Return the entries of `zip_entry`, which are readable until `exit_stack` closes.

    Raise UnreadableEntryError if it is no zip or is damaged.
    """
    if zip_entry.path.suffix.lower() != ".zip":
        raise UnreadableEntryError("only .zip archives are opened")
    file = _open_seekable(zip_entry, exit_stack)
    try:
        archive = exit_stack.enter_context(ZipFile(file))
    except (OSError, *ZIP_ERRORS):
        raise UnreadableEntryError(DAMAGED_ZIP_REASON) from None
    entries = (_create_member_entry(archive, member) for member in archive.infolist())
    return _remove_third_party_entries(
        entry
        for entry in entries
        if entry.path.parts and not any(map(is_ignored_name, entry.path.parts))
    )


def _open_seekable(entry: Entry, exit_stack: ExitStack) -> IO[bytes]:
    """Open `entry`. A member of a zip is copied to disk, as each seek would decompress it again."""
    with suppress(OSError, *ZIP_ERRORS):  # read_chunks reports the cause below.
        file = entry.open and exit_stack.enter_context(entry.open())
        if isinstance(file, io.BufferedReader):
            return file
    if entry.size > MAX_NESTED_ZIP_BYTES:
        raise UnreadableEntryError(f"a nested zip of over {MAX_NESTED_ZIP_BYTES // 10**6} MB")
    copy = exit_stack.enter_context(TemporaryFile())  # noqa: SIM115
    copy.writelines(entry.read_chunks(entry.size))
    copy.flush()  # A write error must surface here, or it would be reported as a damaged zip.
    return copy


def _create_member_entry(archive: ZipFile, member: ZipInfo) -> Entry:
    name = member.filename
    if not member.flag_bits & UTF8_NAME_FLAG:  # Canvas and macOS write UTF-8 without the flag.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    # Some zip programs write backslashes, a drive or "..". The path must stay relative.
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:[/\\]", "", name))
    path = PurePosixPath(*(part for part in parts if part != ".."))
    if name.endswith(("/", "\\")):
        return Entry(path)
    if stat.S_ISLNK(member.external_attr >> 16):
        return Entry(path, error=SYMLINK_REASON)
    return Entry(path, member.file_size, partial(archive.open, member))


def is_ignored_name(name: str) -> bool:
    """Return whether `name` is hidden, or is generated by a tool or an operating system."""
    return name.startswith(".") or name in IGNORED_NAMES


def _remove_third_party_entries(entries: Iterable[Entry]) -> list[Entry]:
    """Sort `entries`, dropping virtual environments and the library in a clone of kmlearn."""
    entries = sorted(entries, key=lambda entry: entry.path.parts)
    excluded_paths = {
        (*entry.path.parts[: -len(marker_parts)], sibling)
        for marker, siblings in THIRD_PARTY_MARKERS.items()
        for marker_parts in [tuple(marker.split("/"))]
        for entry in entries
        if entry.path.parts[-len(marker_parts) :] == marker_parts
        for sibling in siblings
    }
    depths = {len(parts) for parts in excluded_paths}
    return [
        entry
        for entry in entries
        if not any(entry.path.parts[:depth] in excluded_paths for depth in depths)
    ]
