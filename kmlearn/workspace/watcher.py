"""Detect saved files.

Editors save in place, by renaming a new file over the old one, or by moving the old one away
first. An event therefore only triggers a scan, which compares the state of each file.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

lazy import watchfiles

from kmlearn.workspace.files import is_code_file

DEBOUNCE_MS = 5  # A save is complete after this long without an event.
POLL_INTERVAL_MS = 300  # Network drives and container mounts send no events.
PARTIAL_SAVE_DELAY_SECONDS = 0.15


class FileState(NamedTuple):
    """The metadata that changes when a file is saved."""

    modified_ns: int
    size: int
    inode: int


type DirectoryState = dict[str, FileState]


class FileWatcher:
    """Yields the names of the files in `directory` that each save changes, indefinitely.

    Changes count from the creation of the watcher.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._state = self._scan_directory()

    def __iter__(self) -> Iterator[set[str]]:
        for _ in watchfiles.watch(
            self._directory,
            watch_filter=None,
            recursive=False,
            step=DEBOUNCE_MS,
            debounce=POLL_INTERVAL_MS,
            rust_timeout=POLL_INTERVAL_MS,
            yield_on_timeout=True,
        ):
            if filenames := self.find_changed_files():
                yield filenames

    def find_changed_files(self) -> set[str]:
        """Return the names of the files that have changed since the previous call."""
        state = self._scan_directory()
        filenames = _compare_states(self._state, state)
        if any(name not in state or not state[name].size for name in filenames):
            # A missing or empty file is probably being saved.
            time.sleep(PARTIAL_SAVE_DELAY_SECONDS)
            state = self._scan_directory()
            filenames = _compare_states(self._state, state)
        self._state = state
        return filenames

    def _scan_directory(self) -> DirectoryState:
        state = {}
        for path in self._directory.glob("[!.]*"):
            if is_code_file(path) or path.suffix.lower() == ".zip":
                with suppress(OSError):  # The file was renamed after it was listed.
                    status = path.stat()
                    state[path.name] = FileState(status.st_mtime_ns, status.st_size, status.st_ino)
        return state


def _compare_states(before: DirectoryState, after: DirectoryState) -> set[str]:
    return {filename for filename, _ in before.items() ^ after.items()}
