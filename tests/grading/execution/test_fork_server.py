import os

import pytest

from kmlearn.course.grader import Grader
from kmlearn.grading.execution import fork_server
from kmlearn.grading.execution.fork_server import ForkServer
from tests.grading.answers import CORRECT_ANSWER, RETURN_NEAREST, create_answer

pytestmark = pytest.mark.skipif(not fork_server.IS_SUPPORTED, reason="needs fork")

PRINT_PARENT_ID = f"import os; print('parent', os.getppid())\n{CORRECT_ANSWER}"


@pytest.fixture
def server():
    with ForkServer(["euclidean"]) as server:
        yield server


@pytest.fixture
def grade_forked(server, grade_file):
    def grade(source):
        with Grader(spare_count=0, fork_server=server) as grader:
            return grade_file(source, grader=grader)

    return grade


def test_forked_workers_share_no_state(server, grade_forked):
    source = f"import sys; assert not hasattr(sys, 'marker'); sys.marker = 1\n{PRINT_PARENT_ID}"
    for _ in range(2):
        verdict = grade_forked(source)
        assert (verdict.status, verdict.note) == ("passed", "")
        assert f"parent {server._server.pid}" in verdict.body


@pytest.mark.parametrize(
    "source",
    [
        create_answer("os._exit(3)", top="import os"),
        create_answer("os.kill(os.getpid(), signal.SIGPROF)", top="import os, signal"),
        create_answer("np.ones(2**28)", RETURN_NEAREST),
        create_answer("print(hash('a'), sorted(os.environ))", top="import os"),
    ],
    ids=["exit", "stall", "memory", "environment"],
)
def test_a_forked_worker_gives_the_verdict_of_a_spawned_one(grade_forked, grade_file, source):
    actual, expected = grade_forked(source), grade_file(source)
    assert actual.status == "failed"
    assert (actual.cause, actual.body, actual.note) == (
        expected.cause,
        expected.body,
        expected.note,
    )
    assert grade_forked(CORRECT_ANSWER).status == "passed"


def test_a_worker_is_spawned_after_the_server_is_killed(server, grade_forked):
    server._server.kill()
    assert f"parent {os.getpid()}" in grade_forked(PRINT_PARENT_ID).body


def test_a_worker_is_spawned_while_the_server_is_busy(server, grade_forked):
    with Grader(fork_server=server):
        assert f"parent {os.getpid()}" in grade_forked(PRINT_PARENT_ID).body


def test_a_worker_is_spawned_where_fork_is_unsupported(monkeypatch, grade_file):
    monkeypatch.setattr(fork_server, "IS_SUPPORTED", False)
    with ForkServer() as server, Grader(fork_server=server) as grader:
        assert f"parent {os.getpid()}" in grade_file(PRINT_PARENT_ID, grader=grader).body
