"""Load the site from the cache, or build it in a child process, on a background thread."""

import contextlib
import pickle
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import IO, Self, cast

from kmlearn.site import build, cache, sources
from kmlearn.site.progress import BuildProgress, ProgressCallback, SiteError
from kmlearn.site.sources import FileTree

BUILD_COMMAND = [sys.executable, "-X", "utf8", "-m", build.__name__]


class BackgroundBuild(threading.Thread):
    """Run a build for the duration of a `with` block, calling `on_progress` from its thread.

    Attributes:
        files: The files that can be served so far: the whole site once `progress.is_ready`.
        progress: The latest state of the build.
    """

    def __init__(self, on_progress: ProgressCallback) -> None:
        super().__init__(daemon=True)
        self.files: FileTree = {}
        self.progress = BuildProgress()
        self._on_progress = on_progress
        self._process: subprocess.Popen[bytes] | None = None
        self._is_cancelled = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._is_cancelled = True
            if self._process:
                self._process.kill()
        self.join()

    def run(self) -> None:
        try:
            self.files = self._load_or_build_site()
        except (SiteError, OSError) as error:
            self._set_progress(self.progress._replace(error=str(error)))
        else:
            page_count = self.progress.total_pages
            self._set_progress(BuildProgress(page_count, page_count, is_ready=True))

    def _load_or_build_site(self) -> FileTree:
        fingerprint = sources.compute_fingerprint()
        if files := cache.load_entry("site", fingerprint):
            return files
        with tempfile.TemporaryDirectory(prefix="kmlearn-site-") as output_directory:
            self._run_build(output_directory)
            files = sources.read_tree(Path(output_directory))
        if sources.compute_fingerprint() == fingerprint:  # No source changed during the build.
            cache.store_entry("site", fingerprint, files)
        return files

    def _run_build(self, output_directory: str) -> None:
        with tempfile.TemporaryFile() as log_file:
            with self._start_process(output_directory, log_file) as process:
                self._receive_events(cast(IO[bytes], process.stdout))
            if process.returncode:
                log_file.seek(0)
                log = log_file.read().decode(errors="replace").strip()
                raise SiteError(log or f"The build exited with status {process.returncode}.")

    def _start_process(self, output_directory: str, log_file: IO[bytes]) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._is_cancelled:
                raise SiteError("The build was cancelled.")
            self._process = subprocess.Popen(
                [*BUILD_COMMAND, sources.MKDOCS_CONFIG_PATH, output_directory],
                # In the student's working directory, a file could shadow a module.
                cwd=sources.PACKAGE_DIRECTORY.parent,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log_file,
                # Only the parent receives Ctrl-C, and it then kills the child.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            return self._process

    def _receive_events(self, event_stream: IO[bytes]) -> None:
        with contextlib.suppress(EOFError, pickle.UnpicklingError):  # The child has exited.
            while True:
                event = pickle.load(event_stream)
                if isinstance(event, BuildProgress):
                    self._set_progress(event)
                else:
                    self.files.update(event)

    def _set_progress(self, progress: BuildProgress) -> None:
        self.progress = progress
        if not self._is_cancelled:
            self._on_progress(progress)
