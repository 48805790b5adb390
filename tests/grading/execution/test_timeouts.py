"""The time limits count CPU time, scale with the device, and stop code that sleeps."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kmlearn.course.grader import Answer, Grader, grade_source
from kmlearn.grading.execution import calibration, call_tracer
from tests.grading.answers import (
    CORRECT_ANSWER,
    RETURN_NEAREST,
    create_answer,
    get_unwrapped_message,
)

SHORT_TIMEOUT_SECONDS = 0.3
ENDLESS_ANSWERS = {
    "line 5: try: pass": create_answer(
        "while True:", "    try: pass", "    except BaseException: pass"
    ),
    "line 4: while True: np.sum(X)": create_answer("while True: np.sum(X)"),
    "line 4: while True: import math": create_answer("while True: import math"),
    "line 4: while True: print('again')": create_answer("while True: print('again')"),
}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def grade_with_limits(directory, source, **limits):
    with Grader(**limits) as grader:
        return grader.grade(Answer("assign", source, directory / "é 1.py"), locate_faults=False)


@pytest.mark.parametrize("excerpt", ENDLESS_ANSWERS)
def test_an_endless_loop_is_stopped_and_quoted(tmp_path, excerpt):
    source = ENDLESS_ANSWERS[excerpt]
    verdict = grade_with_limits(tmp_path, source, call_timeout_seconds=SHORT_TIMEOUT_SECONDS)
    assert verdict.status == "failed"
    assert excerpt in get_unwrapped_message(verdict)


@posix_only
@pytest.mark.release
def test_compiled_code_that_holds_the_gil_is_stopped(tmp_path):
    source = create_answer("sum(range(10**15))")
    verdict = grade_with_limits(tmp_path, source, call_timeout_seconds=SHORT_TIMEOUT_SECONDS)
    assert "line 4: sum(range(10**15))" in get_unwrapped_message(verdict)
    assert "endless loop" in get_unwrapped_message(verdict)


def test_sleep_counts_only_towards_the_idle_timeout(tmp_path):
    sources = [
        create_answer(RETURN_NEAREST, top="import time; time.sleep(1)"),
        create_answer("import time; time.sleep(999)"),
    ]
    limits = [{"call_timeout_seconds": SHORT_TIMEOUT_SECONDS}, {"idle_timeout_seconds": 1}]
    with ThreadPoolExecutor() as pool:
        futures = [
            pool.submit(grade_with_limits, tmp_path, source, **options)
            for source, options in zip(sources, limits, strict=True)
        ]
    brief, endless = (future.result() for future in futures)
    assert (brief.status, brief.note) == ("passed", "")
    assert "line 4: import time; time.sleep(999)" in get_unwrapped_message(endless)


@posix_only
def test_a_suspended_worker_is_not_timed_out(tmp_path):
    pid_path = tmp_path / "pid"
    suspend = "Path('pid').write_text(str(os.getpid())); os.kill(os.getpid(), signal.SIGSTOP)"
    source = create_answer(
        RETURN_NEAREST, top=f"import os, signal; from pathlib import Path; {suspend}"
    )
    finished = threading.Event()

    def resume_worker():
        while not pid_path.exists() and not finished.wait(0.05):
            pass
        while not finished.wait(2):
            os.kill(int(pid_path.read_text(encoding="utf-8")), signal.SIGCONT)

    with ThreadPoolExecutor() as pool:
        pool.submit(resume_worker)
        try:
            verdict = grade_with_limits(
                tmp_path, source, call_timeout_seconds=1, idle_timeout_seconds=1.5
            )
        finally:
            finished.set()
    assert (verdict.status, verdict.note) == ("passed", "")


def test_calls_within_their_limit_share_a_total_limit(tmp_path):
    source = create_answer("for _ in range(10**7): pass", RETURN_NEAREST)
    verdict = grade_with_limits(tmp_path, source, total_timeout_seconds=SHORT_TIMEOUT_SECONDS)
    assert verdict.status == "failed"
    assert "all of the test inputs" in get_unwrapped_message(verdict)


def test_importing_a_library_does_not_count_towards_a_call(tmp_path):
    source = create_answer(RETURN_NEAREST, top="import pandas, matplotlib.figure")
    verdict = grade_with_limits(tmp_path, source, call_timeout_seconds=SHORT_TIMEOUT_SECONDS)
    assert (verdict.status, verdict.note) == ("passed", "")


@pytest.mark.parametrize(
    "body",
    [
        ["while True: pass"],
        ["while True:", "    k = 1"],
        ["f = lambda n: n and f(n - 1) + f(n - 1)", "f(99)"],
    ],
)
def test_endless_code_is_stopped_in_process(body):
    verdict = grade_source(
        "assign", create_answer(*body), timeout_seconds=0.05, locate_faults=False
    )
    assert f"line 4: {body[0]}" in get_unwrapped_message(verdict)


def test_a_generator_that_hangs_never_stops():
    source = "def lloyd(X, centers):\n    while True: pass\n    yield"
    assert grade_source("lloyd", source, timeout_seconds=0.05).mistake == "never-stops"


def test_sleep_in_process_counts_only_towards_the_idle_timeout(monkeypatch):
    sleeps_briefly = "import time\nfor _ in range(40): time.sleep(0.01)\n" + CORRECT_ANSWER
    verdict = grade_source("assign", sleeps_briefly, timeout_seconds=0.2)
    assert (verdict.status, verdict.note) == ("passed", "")
    monkeypatch.setattr(call_tracer, "IDLE_TIMEOUT_SECONDS", 0.1)
    source = create_answer("while True: time.sleep(0.01)", top="import time")
    assert "sleep()" in get_unwrapped_message(grade_source("assign", source, timeout_seconds=0.2))


@pytest.mark.parametrize(("slowdown", "expected_seconds"), [(0.5, 6), (1, 6), (20, 120)])
def test_the_timeout_scales_with_the_device(monkeypatch, slowdown, expected_seconds):
    workload_runs = []
    seconds_per_run = slowdown * calibration.REFERENCE_WORKLOAD_SECONDS
    monkeypatch.setattr(calibration, "run_workload", lambda: workload_runs.append(1))
    monkeypatch.setattr(calibration, "get_cpu_time", lambda: len(workload_runs) * seconds_per_run)
    assert calibration.compute_in_process_timeout() == pytest.approx(expected_seconds)
