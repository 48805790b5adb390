"""Execute pages in worker processes, ahead of the Markdown renderer."""

import multiprocessing
import os
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Self

from markdown import Markdown
from markdown.preprocessors import NormalizeWhitespace

from kmlearn.site.pages.executor import FENCE_OR_FIELD, ExecutedPage, execute_page

MAX_WORKERS = 4  # Each worker first spends over a second on imports.


class PagePool:
    """Execute the submitted pages in parallel, until the `with` block ends."""

    def __init__(self) -> None:
        self._futures: dict[str, Future[ExecutedPage]] = {}
        self._executor = ProcessPoolExecutor(
            min(os.process_cpu_count() or 1, MAX_WORKERS),
            multiprocessing.get_context("spawn"),
            initializer=_start_parent_watchdog,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._executor.terminate_workers()

    def submit_page(self, markdown: str) -> None:
        """Start executing the page whose source is `markdown`, if it contains any code."""
        # The key must equal the text that the Markdown extension will pass to `get_result`.
        markdown = "\n".join(NormalizeWhitespace(Markdown()).run(markdown.split("\n")))
        if FENCE_OR_FIELD.search(markdown):
            self._futures[markdown] = self._executor.submit(execute_page, markdown)

    def get_result(self, markdown: str) -> ExecutedPage:
        """Wait for the result for `markdown`. Other text, such as a docstring, is executed here."""
        future = self._futures.get(markdown)
        return future.result() if future else execute_page(markdown)


def _start_parent_watchdog() -> None:
    """Exit this worker as soon as its parent process ends, even if that is killed."""

    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_and_exit, daemon=True).start()
