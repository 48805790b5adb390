import os
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from kmlearn.course import load_exercise
from kmlearn.course.grader import Answer, Grader
from kmlearn.grading.execution import worker_process
from kmlearn.grading.execution.client import ExecutionTerminated, RunnerClient
from kmlearn.grading.execution.limits import WorkerLimits
from kmlearn.grading.execution.worker_process import WorkerProcess, WorkerStartError
from tests.grading.answers import (
    CORRECT_ANSWER,
    RETURN_NEAREST,
    create_answer,
    get_unwrapped_message,
)
from tests.support.commands import ROOT, TIMEOUT_SECONDS, write_file

UNPRIVILEGED_ID = 65534


def test_a_worker_that_cannot_start_is_an_error_and_not_a_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr(worker_process, "BOOTSTRAP", "raise SystemExit(3)")
    with Grader() as grader, pytest.raises(WorkerStartError, match="code 3"):
        grader.grade(Answer("assign", CORRECT_ANSWER, tmp_path / "07_assign.py"))


@pytest.mark.skipif(sys.platform != "linux", reason="macOS does not enforce the limit")
def test_the_memory_limit_is_configurable(grade_file):
    source = create_answer("np.empty(50_000_000)", RETURN_NEAREST)
    assert grade_file(source).status == "passed"
    with Grader(max_memory_bytes=300_000_000) as grader:
        assert "MemoryError" in get_unwrapped_message(grade_file(source, grader=grader))


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")
def test_another_user_cannot_write_the_graders_files(monkeypatch):
    monkeypatch.setattr(sys, "executable", os.path.realpath(sys.executable))
    required_paths = [ROOT, Path(sys.executable), Path(sysconfig.get_path("purelib"))]
    if not all(parent.stat().st_mode & 1 for path in required_paths for parent in path.parents):
        pytest.skip("other users cannot read this installation")
    with tempfile.TemporaryDirectory() as name, Grader(user=UNPRIVILEGED_ID) as grader:
        Path(name).chmod(0o755)
        results = write_file(Path(name, "results.json"), "unchanged")
        source = CORRECT_ANSWER + "open('results.json', 'w')"
        verdict = grader.grade(Answer("assign", source, Path(name, "07_assign.py")))
        assert verdict.status == "passed"
        assert "PermissionError" in verdict.note
        assert results.read_text(encoding="utf-8") == "unchanged"


def test_a_full_disk_is_noted_for_the_instructor(grade_file):
    verdict = grade_file(
        create_answer("raise OSError(errno.ENOSPC, 'No space')", top="import errno")
    )
    assert "could not write a file" in verdict.note


def test_a_worker_exits_when_its_input_closes():
    worker = WorkerProcess(WorkerLimits())
    worker._process.stdin.close()  # The operating system does this if the grader is killed.
    assert worker._process.wait(TIMEOUT_SECONDS) == 0
    worker.close()


def test_an_experiment_gets_a_new_worker_after_a_crash(tmp_path):
    worker = WorkerProcess(WorkerLimits())
    try:
        client = RunnerClient(load_exercise("assign"), worker)
        client.load("import os; os._exit(0)", str(tmp_path / "07_assign.py"))
        with pytest.raises(ExecutionTerminated):
            client.receive_response()
        # getattr(request, runner) raises TypeError, which only a running worker can report.
        with pytest.raises(ExecutionTerminated) as raised:
            client.run_experiment(getattr, {})
        assert "TypeError" in raised.value.printed
    finally:
        worker.close()
