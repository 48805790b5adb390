"""Grade an answer to one of the course's exercises: a file, a source text or a function.

Modules that need NumPy are imported inside functions, so that a worker process imports it at
the same time as this one.
"""

import linecache
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from kmlearn.course.registry import get_filename, load_exercise
from kmlearn.grading.execution.limits import WorkerLimits
from kmlearn.grading.execution.protocol import Channel, Message
from kmlearn.grading.execution.worker_process import WorkerForker, WorkerProcess
from kmlearn.grading.source import (
    UnreadableSourceError,
    check_source_size,
    is_self_contained,
    is_stub,
    locate_line,
    normalize_source,
)
from kmlearn.grading.verdict import Verdict

type FailureHandler = Callable[[Verdict], None]


class Answer(NamedTuple):
    """A student's implementation of the exercise `name`.

    Attributes:
        source: The code to run, with the line numbers of the file at `path`.
        location: The path as displayed.
        imports: The arguments of `LocalModuleFinder.configure`, for the student's own modules.
    """

    name: str
    source: str
    path: Path
    location: str = ""
    imports: Message | None = None


class Grader:
    """Grades answers in worker processes.

    Starting a worker costs more than grading most answers, so one that has run a self-contained
    answer is reused. After any other answer it is killed.

    Args:
        spare_count: The number of workers to start in advance.
        user: The name or ID of the account that runs the answers, if not the current one.
        fork_server: Starts workers faster, for a process that uses many graders.
        limits: The fields of WorkerLimits to change, such as `max_memory_bytes`.
    """

    def __init__(
        self,
        spare_count: int = 1,
        user: str | int | None = None,
        fork_server: WorkerForker | None = None,
        **limits: Any,
    ) -> None:
        self._spare_count = spare_count
        self._user = user
        self._fork_server = fork_server
        self._limits = WorkerLimits(**limits)
        self._workers: deque[WorkerProcess] = deque()
        self.start_spare_workers()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Kill all workers."""
        while self._workers:
            self._workers.pop().close()

    def start_spare_workers(self) -> None:
        """Replace the spare workers that have been used up."""
        self._start_workers(self._spare_count)

    def grade(
        self,
        answer: Answer,
        seed: int = 0,
        *,
        locate_faults: bool = True,
        on_failure: FailureHandler | None = None,
        has_next: bool = False,
    ) -> Verdict:
        """Return the verdict on `answer`. Raise OSError if no worker can be started.

        Args:
            answer: The answer to grade.
            seed: The seed of the test cases.
            locate_faults: Whether to search for the faulty line after a failure.
            on_failure: Receives a preliminary verdict before that search.
            has_next: Whether another answer follows, for which a worker should be ready.
        """
        if has_next and not is_self_contained(answer.source):
            self._start_workers(2)
        return _grade_answer(
            answer,
            lambda source: self._acquire_worker(source, answer.imports or {}),
            seed,
            locate_faults,
            on_failure,
        )

    @contextmanager
    def _acquire_worker(self, source: str, imports: Message) -> Iterator[Channel]:
        self._start_workers(1)
        worker, is_reusable = self._workers[0], False
        try:
            with worker.open_session(imports):
                yield worker
            is_reusable = is_self_contained(source) and not worker.is_out_of_memory
        finally:
            if not is_reusable:
                self._workers.popleft().close()

    def _start_workers(self, count: int) -> None:
        for worker in [worker for worker in self._workers if not worker.is_alive]:
            self._workers.remove(worker)
            worker.close()
        while len(self._workers) < count:
            self._workers.append(WorkerProcess(self._limits, self._user, self._fork_server))


def grade_source(
    name: str,
    source: str,
    seed: int = 0,
    timeout_seconds: float | None = None,
    heartbeat: Callable[[], Any] | None = None,
    *,
    locate_faults: bool = True,
    on_failure: FailureHandler | None = None,
) -> Verdict:
    """Grade `source` as the exercise `name` in this process, as the browser must.

    Each call may use `timeout_seconds` of CPU time, and `heartbeat` is called as it starts.
    The other parameters are those of `Grader.grade`.
    """
    from kmlearn.grading.execution.in_process import InProcessChannel

    source = normalize_source(source)
    try:
        check_source_size(len(source.encode(errors="replace")))
    except UnreadableSourceError as error:
        return create_unexecuted_verdict(name, reason=str(error))
    if is_stub(source, name):
        return create_unexecuted_verdict(name)
    channel = InProcessChannel(timeout_seconds=timeout_seconds, heartbeat=heartbeat)
    answer = Answer(name, source, Path(get_filename(name)))
    return _grade_answer(answer, lambda _: nullcontext(channel), seed, locate_faults, on_failure)


def grade_function(
    name: str,
    function: Callable[..., Any],
    seed: int = 0,
    timeout_seconds: float | None = None,
    *,
    locate_faults: bool = False,
    on_failure: FailureHandler | None = None,
) -> Verdict:
    """Grade `function` as the exercise `name` in this process, as a notebook must.

    The other parameters are those of `grade_source`. `locate_faults` is off by default, because
    edited copies of `function` would run among the caller's own data.
    """
    from kmlearn.grading import engine
    from kmlearn.grading.execution.client import RunnerClient
    from kmlearn.grading.execution.in_process import InProcessChannel

    code = getattr(function, "__code__", None)
    if code and code.co_names == (NotImplementedError.__name__,):
        return create_unexecuted_verdict(name)
    file = code.co_filename if code else ""
    channel = InProcessChannel(function=function, timeout_seconds=timeout_seconds)
    return engine.grade_source(
        RunnerClient(load_exercise(name), channel),
        "".join(linecache.getlines(file)),
        file,
        seed,
        locate_faults=locate_faults,
        on_failure=on_failure,
    )


def create_unexecuted_verdict(name: str, location: str = "", reason: str = "") -> Verdict:
    """Return the verdict on an answer that was not run: failed for a `reason`, or else to do."""
    from kmlearn.grading.feedback.formatting import format_paragraph

    exercise = load_exercise(name)
    verdict = Verdict(name, exercise.number, "todo", exercise.chapter, location)
    if reason:
        return replace(verdict, status="failed", cause="not run", body=format_paragraph(reason))
    return verdict


def _grade_answer(
    answer: Answer,
    acquire_channel: Callable[[str], AbstractContextManager[Channel]],
    seed: int,
    locate_faults: bool,
    on_failure: FailureHandler | None,
) -> Verdict:
    """Grade `answer`, with a channel from `acquire_channel(source)` for each attempt."""
    from kmlearn.grading import engine
    from kmlearn.grading.execution.client import RunnerClient
    from kmlearn.grading.recovery import Attempt, add_note, grade_with_recovery

    def run_attempt(source: str, is_final: bool) -> Attempt:
        def report_failure(verdict: Verdict) -> None:
            if on_failure and is_final and not client.load_failure:
                on_failure(replace(verdict, location=answer.location))

        with acquire_channel(source) as channel:
            client = RunnerClient(load_exercise(answer.name), channel)
            verdict = engine.grade_source(
                client,
                source,
                str(answer.path),
                seed,
                locate_faults=locate_faults and is_final,
                on_failure=report_failure,
            )
        if client.has_storage_error and not client.load_failure:
            verdict = add_note(verdict, "The answer could not write a file on this machine.")
        return Attempt(verdict, client.load_failure)

    verdict = grade_with_recovery(answer.name, answer.source, run_attempt)
    positions = [locate_line(answer.source, number) for number in verdict.lines]
    return replace(
        verdict,
        location=answer.location,
        lines=tuple(position.line for position in positions),
        cells=tuple(position.cell for position in positions if position.cell),
    )
