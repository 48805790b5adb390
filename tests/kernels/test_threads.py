"""The thread pool keeps results in order, and survives errors, Ctrl-C, other threads and fork."""

import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import kmlearn as km
from kmlearn.kernels import threads
from kmlearn.kernels.compiled.compiler import global_compiler_lock
from kmlearn.kernels.threads import MAX_CHUNK_COST, map_chunks, run_in_chunks

TIMEOUT_SECONDS = 300
X = np.random.default_rng(0).normal(size=(60_000, 4)) + 9 * (np.arange(60_000) % 5)[:, None]
needs_fork = pytest.mark.skipif(
    "fork" not in multiprocessing.get_all_start_methods(), reason="this platform has no fork"
)
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")


def run_kernels(seed):
    """Run a threaded kernel of each kind, and concatenate the results."""
    return np.concatenate(
        [
            km.kmeans(X, 5, rng=seed).centers.ravel(),
            km.kmedoids(X[:1200], 6, rng=seed).medoids,
            km.linkage(X[:2000], "ward").ravel(),
        ]
    )


def test_results_are_in_order_also_for_nested_calls():
    def list_rows(offset, _):
        return map_chunks(lambda start, _: offset + start, 10, 1)

    assert_array_equal(np.ravel(map_chunks(list_rows, 200, 10)), np.arange(200))


def test_no_chunk_is_long_enough_to_delay_ctrl_c():
    costs = run_in_chunks(lambda start, stop: (stop - start) * 10**6, 10**5, row_cost=10**6)
    assert sum(costs) == 10**11
    assert max(costs) <= 2 * MAX_CHUNK_COST


@pytest.mark.parametrize("failing_start", range(8))
def test_an_error_reaches_the_caller_and_the_next_call_works(failing_start):
    with pytest.raises(ZeroDivisionError):
        map_chunks(lambda start, _: 1 / (start - failing_start), 8, 1)
    assert map_chunks(lambda start, _: start, 8, 1) == list(range(8))


def test_ctrl_c_stops_the_workers_and_the_next_call_works():
    starts, is_interrupted = [], threading.Event()

    def process_chunk(start, stop):
        starts.append(start)
        if threading.current_thread() is threading.main_thread():
            signal.raise_signal(signal.SIGINT)
        assert is_interrupted.wait(TIMEOUT_SECONDS)

    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            map_chunks(process_chunk, 1000, 1)
    finally:
        is_interrupted.set()
        signal.signal(signal.SIGINT, previous_handler)
    assert map_chunks(lambda start, _: start, 8, 1) == list(range(8))
    assert len(starts) <= threads.THREAD_COUNT


def test_results_do_not_depend_on_the_number_of_threads(monkeypatch):
    expected = run_kernels(0)
    for thread_count in [1, 5]:
        monkeypatch.setattr(threads, "THREAD_COUNT", thread_count)
        assert_array_equal(run_kernels(0), expected)


def test_concurrent_callers_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as executor:
        actual = list(executor.map(run_kernels, range(4)))
    assert_array_equal(actual, list(map(run_kernels, range(4))))


@needs_fork
def test_a_process_forked_after_a_parallel_call_can_make_its_own():
    expected = run_kernels(0)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_array_equal(pool.apply_async(run_kernels, (0,)).get(TIMEOUT_SECONDS), expected)


def acquire_compiler_lock():
    with global_compiler_lock:
        pass


@needs_fork
def test_a_process_forked_during_a_compilation_can_compile():
    is_locked, has_forked = threading.Event(), threading.Event()

    def hold_compiler_lock():
        with global_compiler_lock:
            is_locked.set()
            has_forked.wait(0.3)

    thread = threading.Thread(target=hold_compiler_lock)
    thread.start()
    is_locked.wait()
    process = multiprocessing.get_context("fork").Process(target=acquire_compiler_lock, daemon=True)
    process.start()
    has_forked.set()
    process.join(TIMEOUT_SECONDS)
    thread.join()
    assert process.exitcode == 0
