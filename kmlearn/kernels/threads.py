"""Run a function on chunks of rows, on all cores.

Kernels release the GIL, so ordinary threads run them in parallel. Numba's own threading layers
are not used, because not all of them are safe under `fork` or concurrent callers.
"""

import os
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_THREAD_COUNT = 8  # memory bandwidth limits any further gain
THREAD_COUNT = min(os.process_cpu_count() or 1, MAX_THREAD_COUNT)
# A cost counts arithmetic terms, such as one (x − c)², of which a core computes 10 a nanosecond.
MIN_CHUNK_COST = 1_000_000  # a smaller chunk takes less time than waking a thread
MIN_BALANCED_COST = 15_000_000  # for each thread: below it, more chunks only contend for the GIL
MAX_CHUNK_COST = 100_000_000  # Python handles Ctrl-C only between chunks


def run_in_chunks[Result](
    function: Callable[[int, int], Result],
    row_count: int,
    row_cost: float,
    chunks_per_thread: int = 4,
) -> list[Result]:
    """Call `function(start, stop)` on ranges that cover `row_count` rows, in parallel.

    Args:
        function: processes the rows from `start` to `stop`. The ranges depend on the number of
            cores, so a row's result must not depend on its range.
        row_count: the number of rows.
        row_cost: the approximate number of arithmetic terms for one row.
        chunks_per_thread: with more, a thread that starts late delays the result less.

    Returns:
        The results of the calls, in row order.
    """
    total_cost = row_count * row_cost
    if total_cost < 2 * MIN_CHUNK_COST:
        return [function(0, row_count)]
    if total_cost < THREAD_COUNT * MIN_BALANCED_COST:
        chunks_per_thread = 1
    chunk_cost = max(total_cost / (chunks_per_thread * THREAD_COUNT), MIN_CHUNK_COST)
    chunk_size = int(min(chunk_cost, MAX_CHUNK_COST) / row_cost) + 1
    return map_chunks(function, row_count, chunk_size)


def map_chunks[Result](
    function: Callable[[int, int], Result], row_count: int, chunk_size: int
) -> list[Result]:
    """Call `function(start, stop)` on each `chunk_size` rows of `row_count`, in parallel."""
    starts = range(0, row_count, chunk_size)
    pending, results = deque(starts), {}

    def process_pending() -> None:
        try:
            while (start := _pop_first(pending)) is not None:
                results[start] = function(start, min(start + chunk_size, row_count))
        finally:
            pending.clear()  # after an exception or Ctrl-C, the other threads stop too

    futures = []
    try:
        for _ in range(min(THREAD_COUNT, len(starts)) - 1):
            futures.append(_get_executor().submit(process_pending))
    except RuntimeError:  # the interpreter is exiting, or cannot start a thread
        pass
    process_pending()
    for future in futures:
        if not future.cancel():  # a worker that is busy with another caller is not awaited
            future.result()
    return [results[start] for start in starts]


def _pop_first(pending: deque[int]) -> int | None:
    """Remove and return the first item of `pending` atomically, or None if it is empty."""
    try:
        return pending.popleft()
    except IndexError:
        return None


@cache
def _get_executor() -> Executor:
    """Create the worker threads on first use: small inputs never import the executor."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(THREAD_COUNT - 1, thread_name_prefix="kmlearn")


if hasattr(os, "register_at_fork"):  # a forked process inherits the executor but not its threads
    os.register_at_fork(after_in_child=_get_executor.cache_clear)
