"""Record the lines that a generator executes while it computes each step."""

import sys
from collections.abc import Collection, Iterable, Iterator
from types import CodeType, FrameType
from typing import Any

type LineTrace = dict[CodeType, list[int]]


def trace_steps[Step](
    steps: Iterable[Step], code_objects: Collection[CodeType]
) -> Iterator[tuple[Step, LineTrace]]:
    """Yield each of `steps` with the line numbers that each of `code_objects` ran to produce it.

    Only a code object's latest call or resumption is kept. Its last line number is the one at
    which it yielded or returned.
    """
    trace: LineTrace = {}

    def handle_call(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code not in code_objects:
            return None
        trace[frame.f_code] = []
        return handle_line

    def handle_line(frame: FrameType, event: str, argument: Any) -> Any:
        if event in ("line", "return"):
            trace.setdefault(frame.f_code, []).append(frame.f_lineno)
        return handle_line

    iterator = iter(steps)
    while True:
        trace = {}
        # sys.settrace is per thread, and sys.monitoring is not: players can be built concurrently.
        previous_tracer = sys.gettrace()
        sys.settrace(handle_call)
        try:
            step = next(iterator)
        except StopIteration:
            return
        finally:
            sys.settrace(previous_tracer)
        yield step, trace
