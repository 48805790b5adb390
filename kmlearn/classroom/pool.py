"""Grade one submission per core at a time.

The standard pools hang or fail as a whole if one process is killed, as by a system that is short
of memory. Here the submission is retried, and a second failure affects only that student.
"""

import gc
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Generator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, cast

from kmlearn.classroom.grading import GradingResult, grade_submission
from kmlearn.classroom.records import ExerciseResult, Record
from kmlearn.classroom.submissions import Submission
from kmlearn.classroom.verdict_cache import VerdictCache
from kmlearn.course import load_exercise
from kmlearn.course.grader import create_unexecuted_verdict
from kmlearn.grading.execution.fork_server import ForkServer
from kmlearn.workspace.archives import unpack_entries
from kmlearn.workspace.assignment import Assignment

MAX_PROCESS_COUNT = 8
MAX_ATTEMPT_COUNT = 2
GC_THRESHOLD = 20_000  # Syntax trees and traces are many objects with few cycles.
PROCESS_DIED_NOTE = "The submission was not graded: the grader's process ended each time it ran."


@dataclass
class _Job:
    submission: Submission
    attempt_count: int = 0
    directory: Path = Path()
    unpacking_notes: Sequence[str] = ()


def grade_submissions(
    submissions: Sequence[Submission], assignment: Assignment
) -> Generator[Record]:
    """Yield a record for each of `submissions` as it finishes. Closing this ends every process.

    An OSError, such as a full disk, propagates: it must not become a student's mark.
    """
    pending_jobs = deque(map(_Job, submissions))
    running_jobs: dict[Any, _Job] = {}
    cache: VerdictCache = {}
    sent_verdict_counts: Counter[Any] = Counter()
    with ExitStack() as exit_stack:
        temporary_directory = exit_stack.enter_context(
            tempfile.TemporaryDirectory(prefix="kmlearn-", ignore_cleanup_errors=True)
        )
        process_count = min(os.process_cpu_count() or 1, MAX_PROCESS_COUNT, len(submissions))
        idle_connections = _start_processes(process_count, assignment, exit_stack)
        while pending_jobs or running_jobs:
            while pending_jobs and idle_connections:
                connection, job = idle_connections.pop(), pending_jobs.popleft()
                new_verdicts = _slice_cache(cache, sent_verdict_counts[connection])
                _dispatch_job(connection, job, temporary_directory, new_verdicts)
                sent_verdict_counts[connection] = len(cache)
                running_jobs[connection] = job
            connection = cast(Connection, wait(list(running_jobs))[0])
            job = running_jobs.pop(connection)
            try:
                result, new_verdicts = connection.recv()
                cache |= new_verdicts
                idle_connections.append(connection)
            except EOFError, OSError:
                result = None
                idle_connections += _start_processes(1, assignment, exit_stack)
            shutil.rmtree(job.directory, ignore_errors=True)
            if isinstance(result, OSError):
                raise result
            if result is None and job.attempt_count < MAX_ATTEMPT_COUNT:
                pending_jobs.append(job)
            else:
                yield _create_record(job, result or _create_ungraded_result(assignment), assignment)


def _slice_cache(cache: VerdictCache, start_index: int) -> VerdictCache:
    """Return the entries of `cache` from the one that was added at `start_index`."""
    return dict(islice(cache.items(), start_index, None))


def _start_processes(count: int, assignment: Assignment, exit_stack: ExitStack) -> list[Any]:
    """Start `count` processes that end with `exit_stack`, and return their connections."""
    context = multiprocessing.get_context("spawn")
    connections = []
    for _ in range(count):
        connection, child_connection = context.Pipe()
        process = context.Process(
            target=_serve_requests, args=(child_connection, assignment.names, assignment.seed)
        )
        process.start()
        exit_stack.callback(process.join)
        exit_stack.callback(process.terminate)
        exit_stack.callback(connection.close)
        child_connection.close()
        connections.append(connection)
    try:
        for connection in connections:
            connection.recv()
    except EOFError:
        raise OSError("A grading process could not start, so nothing was written.") from None
    return connections


def _dispatch_job(
    connection: Connection, job: _Job, temporary_directory: str, new_verdicts: VerdictCache
) -> None:
    """Unpack `job` under `temporary_directory`, and send it with `new_verdicts` to `connection`."""
    job.attempt_count += 1
    job.directory = Path(tempfile.mkdtemp(prefix="", dir=temporary_directory))
    try:
        job.unpacking_notes = unpack_entries(job.submission.entries, job.directory)
    except OSError as error:
        raise OSError(
            f"Cannot write a temporary copy of the submission of {job.submission.student.label}: "
            f"{error.strerror}. The results were not changed."
        ) from None
    with suppress(OSError):  # If the process has died, receiving reports it.
        connection.send((job.directory, new_verdicts))


def _create_ungraded_result(assignment: Assignment) -> GradingResult:
    verdicts = map(create_unexecuted_verdict, assignment.names)
    return {v.name: ExerciseResult.from_verdict(v) for v in verdicts}, [PROCESS_DIED_NOTE]


def _create_record(job: _Job, result: GradingResult, assignment: Assignment) -> Record:
    submission, (results, grading_notes) = job.submission, result
    submitted_at, due = submission.submitted_at, assignment.due
    return Record(
        submission.student,
        results,
        notes=[*grading_notes, *job.unpacking_notes, *submission.notes],
        is_late=submission.is_late or bool(submitted_at and due and submitted_at > due),
        seed=assignment.seed,
        feedback_member=submission.feedback_member,
    )


def _serve_requests(connection: Connection, names: Sequence[str], seed: int) -> None:
    """Grade each directory received on `connection`, until it closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Unwinding kills the worker.
    gc.set_threshold(GC_THRESHOLD)
    cache: VerdictCache = {}
    function_names = {name for each in names for name in load_exercise(each).allowed_functions}
    with ForkServer(sorted(function_names)) as fork_server, suppress(EOFError, ConnectionError):
        connection.send("ready")
        while True:
            directory, new_verdicts = connection.recv()
            cache |= new_verdicts
            known_count = len(cache)
            try:
                result = grade_submission(directory, names, seed, cache, fork_server)
                connection.send((result, _slice_cache(cache, known_count)))
            except OSError as error:
                connection.send((error, {}))
