import multiprocessing

import pytest

from kmlearn.classroom import pool
from kmlearn.classroom.submissions import Student, Submission
from kmlearn.workspace.assignment import Assignment
from kmlearn.workspace.entries import list_directory
from tests.support.answers import CORRECT_CENTROID
from tests.support.submissions import write_directory


@pytest.mark.parametrize(("kill_count", "expected_status"), [(1, "passed"), (2, "todo")])
def test_killed_process_is_retried_once(tmp_path, monkeypatch, kill_count, expected_status):
    def kill_and_dispatch(connection, job, *arguments):
        if job.submission.student.name == "ana" and job.attempt_count < kill_count:
            (process,) = set(multiprocessing.active_children()) - other_processes
            process.kill()
            process.join()
        dispatch_job(connection, job, *arguments)

    dispatch_job, other_processes = pool._dispatch_job, set(multiprocessing.active_children())
    monkeypatch.setattr(pool, "MAX_PROCESS_COUNT", 1)
    monkeypatch.setattr(pool, "_dispatch_job", kill_and_dispatch)
    entries = list_directory(write_directory(tmp_path, {"01_centroid.py": CORRECT_CENTROID}))
    submissions = [Submission(Student(name), entries) for name in ("ana", "bo")]
    bo, ana = pool.grade_submissions(submissions, Assignment({"centroid": 1}))
    assert (bo.results["centroid"].status, bo.notes) == ("passed", [])
    assert ana.results["centroid"].status == expected_status
    assert ana.notes == [pool.PROCESS_DIED_NOTE] * (kill_count - 1)
    assert set(multiprocessing.active_children()) == other_processes
