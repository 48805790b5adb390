"""Copy a submission's entries into a temporary directory, expanding the zips among them."""

import re
import zlib
from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import count
from ntpath import isreserved
from pathlib import Path, PurePosixPath

from kmlearn.workspace.entries import Entry, UnreadableEntryError, create_file_entry, list_zip
lazy from kmlearn.core.formatting import join_items

MAX_TOTAL_BYTES = 100_000_000
MAX_FILE_COUNT = 2_000
MAX_DATA_FILE_BYTES = 5_000_000
MAX_ZIP_COUNT = 50
MAX_NAME_BYTES = 120
MAX_DIRECTORY_BYTES = 80  # With MAX_NAME_BYTES, a path stays under the 260 characters of Windows.
MAX_LISTED_FILES = 5
MAX_LISTED_PATH_CHARACTERS = 80
ILLEGAL_NAME_CHARACTERS = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]|[. ]$')


def unpack_entries(entries: Iterable[Entry], directory: Path) -> list[str]:
    """Copy `entries` into `directory`, and return notes that name the files left out.

    A zip becomes a subdirectory of the same name. Code is copied first, so that other files
    never displace it. A write error propagates as OSError: it is not the student's fault.
    """
    skipped: defaultdict[str, list[PurePosixPath]] = defaultdict(list)
    with ExitStack() as exit_stack:
        files = _expand_zips(entries, exit_stack)
        files.sort(key=lambda file: (not file.is_code, file.size))
        allocator = _PathAllocator(file.path for file in files)
        total_bytes = file_count = 0
        for file in files:
            try:
                _check_limits(file, total_bytes, file_count)
                total_bytes, file_count = total_bytes + file.size, file_count + 1
                _copy_file(file, directory / allocator.allocate(file.path))
            except UnreadableEntryError as error:
                skipped[str(error)].append(file.path)
    return [f"Left out {format_paths(paths)}: {reason}." for reason, paths in skipped.items()]


def extract_archive(zip_path: Path, directory: Path) -> list[str]:
    """Extract the zip at `zip_path` into `directory`, as `unpack_entries` does.

    Raise UnreadableEntryError if the file is no zip or is damaged.
    """
    with ExitStack() as exit_stack:
        return unpack_entries(list_zip(create_file_entry(zip_path), exit_stack), directory)


def format_paths(paths: Iterable[PurePosixPath | str]) -> str:
    """Format `paths` as an English list of bounded length."""
    limit = MAX_LISTED_PATH_CHARACTERS
    texts = [text if len(text) <= limit else f"…{text[-limit:]}" for text in map(str, paths)]
    omitted_count = len(texts) - MAX_LISTED_FILES
    return join_items(texts[:MAX_LISTED_FILES] + [f"{omitted_count:,} more"] * (omitted_count > 0))


def sanitize_filename(name: str) -> str:
    """Return `name`, changed as far as needed to be legal on Windows, macOS and Linux."""
    name = ILLEGAL_NAME_CHARACTERS.sub("_", name)
    if len(encoded := name.encode()) > MAX_NAME_BYTES:
        half = MAX_NAME_BYTES // 2
        name = (encoded[: half - 1] + b"~" + encoded[-half:]).decode(errors="ignore")
    return f"_{name}" if isreserved(name) else name


def _expand_zips(entries: Iterable[Entry], exit_stack: ExitStack) -> list[Entry]:
    """Return the files among `entries`, with each archive replaced by its members or an error."""
    files, pending, zip_count = [], deque(entries), 0
    while pending:
        entry = pending.popleft()
        if entry.is_archive and not entry.error:
            zip_count += 1
            try:
                if zip_count > MAX_ZIP_COUNT:
                    raise UnreadableEntryError(f"the submission has over {MAX_ZIP_COUNT} zips")
                members = list_zip(entry, exit_stack)
                pending += [member.move_to(entry.path, member.path) for member in members]
            except UnreadableEntryError as error:
                files.append(Entry(entry.path, error=str(error)))
        elif not entry.is_directory:
            files.append(entry)
    return files


def _check_limits(file: Entry, total_bytes: int, file_count: int) -> None:
    """Raise UnreadableEntryError if `file` cannot follow `file_count` files of `total_bytes`."""
    if file.error:
        raise UnreadableEntryError(file.error)
    if not file.is_code and file.size > MAX_DATA_FILE_BYTES:
        raise UnreadableEntryError(f"not code, and over {MAX_DATA_FILE_BYTES // 10**6} MB")
    if total_bytes + file.size > MAX_TOTAL_BYTES or file_count >= MAX_FILE_COUNT:
        limits = f"{MAX_TOTAL_BYTES // 10**6} MB or {MAX_FILE_COUNT:,} files"
        raise UnreadableEntryError(f"the submission is over {limits}")


def _copy_file(file: Entry, target_path: Path) -> None:
    target_path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with target_path.open("wb") as target:
            target.writelines(file.read_chunks(file.size))
    except UnreadableEntryError:
        target_path.unlink()
        raise


class _PathAllocator:
    """Map entry paths to relative paths that are legal and distinct on every file system."""

    def __init__(self, paths: Iterable[PurePosixPath]) -> None:
        directories = {self._sanitize_directory(parent) for parent in {p.parent for p in paths}}
        self._used = {
            str(path).casefold()
            for directory in directories
            for path in (directory, *directory.parents)
        }
        self._duplicate_numbers = count(2)

    def allocate(self, path: PurePosixPath) -> PurePosixPath:
        """Return the relative path for `path`. A zip can hold one name twice, and both count."""
        directory, name = self._sanitize_directory(path.parent), sanitize_filename(path.name)
        allocated = directory / name
        while str(allocated).casefold() in self._used:
            allocated = directory / f"(duplicate {next(self._duplicate_numbers)})" / name
        self._used.add(str(allocated).casefold())
        return allocated

    @staticmethod
    def _sanitize_directory(path: PurePosixPath) -> PurePosixPath:
        sanitized = PurePosixPath(*map(sanitize_filename, path.parts))
        encoded = str(sanitized).encode()
        if len(encoded) <= MAX_DIRECTORY_BYTES:
            return sanitized
        last_name = sanitized.name.encode()[-MAX_DIRECTORY_BYTES // 2 :].decode(errors="ignore")
        return PurePosixPath(f"{zlib.crc32(encoded):08x}~{last_name}")
