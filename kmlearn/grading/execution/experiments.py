"""Run edited copies of an answer in the worker, and count the work that each one does.

Work is counted in jumps and calls, not in seconds, so that it is the same on every machine.
"""

import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import product
from time import perf_counter
from types import CodeType
from typing import TYPE_CHECKING, Any

import numpy as np

import kmlearn
import kmlearn.grading
from kmlearn.grading.execution.invocation import invoke_function
from kmlearn.grading.execution.isolation import IsolatedEnvironment, seed_global_rngs
from kmlearn.grading.execution.protocol import Message
from kmlearn.grading.execution.value_tracer import (
    RECORD_FUNCTION_NAME,
    ValueRecorder,
    instrument_source,
)

if TYPE_CHECKING:
    from kmlearn.grading.execution.runner import Runner

MONITORING_TOOL_ID = 4
VARIANT_FILENAME = "<edited copy>"
FUNCTION_START_PATTERN = re.compile(r"\n(?=def )")
PACKAGE_DIRECTORY = kmlearn.__path__[0]
UNCOUNTED_PATHS = (*kmlearn.grading.__path__, kmlearn.__file__)
LIBRARY_CALL_WORK = 9  # One unit is a jump or a call in the answer: about two microseconds.
# The work of a call, by the name of the function, if it is more than one unit.
CALL_WORK = {
    **dict.fromkeys(("median", "allclose", "isclose", "corrcoef", "cov"), 20),
    **dict.fromkeys(("average", "choice", "inv", "det", "solve", "std", "unique", "var"), 8),
    **dict.fromkeys(("array", "array_equal", "argmin", "mean", "min", "norm", "sum"), 3),
}
MAX_VARIABLE_BYTES = 2_000_000
MIN_ALLOCATION_SECONDS = 30e-6  # less than it takes to fill MAX_VARIABLE_BYTES
EVENTS = sys.monitoring.events


class WorkLimitExceeded(BaseException):
    """Stop an edited copy. It is no Exception, so that `except Exception` does not catch it."""


class WorkCounter:
    """Count the work of one run, and collect the lines that it executes."""

    def __init__(self) -> None:
        self.reset(0)

    def reset(self, max_work: int) -> None:
        self.max_work = max_work
        self.work = 0
        self._last_event_time = perf_counter()
        self.covered_lines: set[int] = set()

    @contextmanager
    def activate(self) -> Iterator[None]:
        monitoring = sys.monitoring
        callbacks: dict[int, Any] = {
            EVENTS.JUMP: self._count_jump,
            EVENTS.CALL: self._count_call,
            EVENTS.PY_START: self._count_library_call,
            EVENTS.LINE: lambda code, line_number: self.covered_lines.add(line_number),
        }
        monitoring.use_tool_id(MONITORING_TOOL_ID, "kmlearn experiments")
        try:
            for event, callback in callbacks.items():
                monitoring.register_callback(MONITORING_TOOL_ID, event, callback)
            monitoring.set_events(MONITORING_TOOL_ID, EVENTS.PY_START)
            yield
        finally:
            monitoring.free_tool_id(MONITORING_TOOL_ID)

    def enable_events(self, code: CodeType, events: int) -> None:
        """Enable `events` in `code` and in the functions that it defines."""
        sys.monitoring.set_local_events(MONITORING_TOOL_ID, code, events)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                self.enable_events(constant, events)

    def _count_call(self, code: CodeType, offset: int, function: Any, argument: Any) -> None:
        self.work += CALL_WORK.get(getattr(function, "__name__", ""), 1)
        if self.work > self.max_work:
            raise WorkLimitExceeded

    def _count_jump(self, code: CodeType, offset: int, destination: int) -> None:
        self.work += 1
        if self.work > self.max_work:
            raise WorkLimitExceeded
        # An edit can make an array grow exponentially, and only Linux limits the worker's memory.
        # Creating a large object takes time, so the variables are inspected only after a pause.
        previous_time, self._last_event_time = self._last_event_time, perf_counter()
        if self._last_event_time - previous_time > MIN_ALLOCATION_SECONDS:
            variables = sys._getframe(1).f_locals.values()
            if max(map(sys.getsizeof, variables), default=0) > MAX_VARIABLE_BYTES:
                self.work = self.max_work + 1
                raise WorkLimitExceeded

    def _count_library_call(self, code: CodeType, offset: int) -> Any:
        file = code.co_filename
        is_library = file.startswith(PACKAGE_DIRECTORY) and not file.startswith(UNCOUNTED_PATHS)
        # Modules and class bodies run only in a fresh worker, so they must not count.
        if not is_library or not code.co_name.islower() or code.co_name.startswith(("<", "__")):
            return sys.monitoring.DISABLE
        self.work += LIBRARY_CALL_WORK
        return None


def run_variants(request: Message, runner: Runner) -> Message:
    """Call the function `request["name"]` of each of its "sources" with each of its "calls".

    A call is a work limit and the options of `invoke_function`. `request["recording"]` is
    "values", "lines" or None. Each reply has the `work` that it took, and what was recorded.
    """
    environment, counter = runner.keep_active(_activate_counter)
    environment.start_request()
    seed_global_rngs()
    replies = []
    for source, (max_work, call) in product(request["sources"], request["calls"]):
        runner.restart_timeout()
        counter.reset(max_work)
        replies.append(_run_variant(source, request["name"], call, request["recording"], counter))
    return {"replies": replies}


@contextmanager
def _activate_counter(runner: Runner) -> Iterator[tuple[IsolatedEnvironment, WorkCounter]]:
    environment, counter = runner.create_environment(), WorkCounter()
    with environment.activate(), counter.activate():
        yield environment, counter


def _run_variant(
    source: str, name: str, call: Message, recording: str | None, counter: WorkCounter
) -> Message:
    reply: Message = {"faults": {}}
    recorder = ValueRecorder()
    namespace: dict[str, Any] = {
        "__name__": "edited_copy",
        "np": np,
        "print": _discard_output,
        RECORD_FUNCTION_NAME: recorder.record,
    }
    try:
        events = EVENTS.JUMP | EVENTS.CALL | (EVENTS.LINE * (recording == "lines"))
        for code in _compile_sections(source, recording):
            counter.enable_events(code, events)
            exec(code, namespace)
        invoke_function(namespace[name], reply=reply, **call)
    except (Exception, SystemExit, WorkLimitExceeded) as error:
        reply["error"] = {"kind": type(error).__name__}
        if recording == "values":
            reply["error_span"] = _find_error_span(error)
    if recording == "values":
        reply["trace"] = recorder.to_message()
    return reply | {"work": counter.work, "covered_lines": sorted(counter.covered_lines)}


def _discard_output(*values: Any, **options: Any) -> None:
    """Replace `print` in edited copies."""


def _compile_sections(source: str, recording: str | None) -> list[CodeType]:
    """Compile each top-level function of `source` separately, so that unedited ones are cached.

    A `recording` refers to positions in `source`, which is then compiled whole.
    """
    if not recording:
        with suppress(SyntaxError):  # A match may follow a decorator, or lie inside a string.
            return [_compile_variant(each, False) for each in FUNCTION_START_PATTERN.split(source)]
    return [_compile_variant(source, recording == "values")]


@lru_cache(maxsize=256)
def _compile_variant(source: str, is_instrumented: bool) -> CodeType:
    tree = instrument_source(source) if is_instrumented else source
    return compile(tree, VARIANT_FILENAME, "exec", dont_inherit=True)


def _find_error_span(error: BaseException) -> list[int | None]:
    """Return the start and end positions of the answer's innermost expression in `error`."""
    spans = [
        [frame.lineno, frame.colno, frame.end_lineno, frame.end_colno]
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == VARIANT_FILENAME
    ]
    return spans[-1] if spans else []
