"""Enforce a worker's time limits from a thread, in CPU time.

The watchdog samples the process's CPU time at each tick. A tick counts as TICK_SECONDS however
long it really took, so neither a busy machine nor a suspended process uses up a limit.
"""

import faulthandler
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from functools import cached_property
from types import FrameType
from typing import BinaryIO

from kmlearn.grading.execution.calibration import measure_slowdown
from kmlearn.grading.execution.limits import WorkerLimits
from kmlearn.grading.execution.protocol import TerminationReason

TICK_SECONDS = 0.1
# A window of ticks that uses less than this fraction of a core counts as idle.
IDLE_CPU_FRACTION = 0.02
IDLE_WINDOW_TICKS = 10
STALL_MARGIN_SECONDS = 3  # added to the limit of one call

type Stack = list[tuple[FrameType, int]]


class Watchdog:
    """Calls `on_timeout` with the reason and the main thread's stack when a limit is exceeded.

    Compiled code that never releases the GIL stalls this thread. Then faulthandler, which needs
    no GIL, writes the stack to `crash_stream` and the process ends.

    Attributes:
        is_serving: Whether a request is running. Limits apply only then.
    """

    def __init__(
        self,
        limits: WorkerLimits,
        on_timeout: Callable[[TerminationReason, Stack], None],
        crash_stream: BinaryIO,
    ) -> None:
        self.is_serving = False
        self._limits = limits
        self._on_timeout = on_timeout
        self._crash_stream = crash_stream
        self._library_paths = tuple(sys.path)
        self._recent_cpu_seconds: deque[float] = deque(maxlen=IDLE_WINDOW_TICKS)
        self._main_thread_id = threading.get_ident()
        self._call_seconds = self._total_seconds = self._idle_seconds = 0.0

    def start(self) -> None:
        """Start the thread."""
        if sys.platform != "win32":
            faulthandler.register(signal.SIGPROF, self._crash_stream, chain=True)
        threading.Thread(target=self._run, daemon=True).start()

    def restart_call_timeout(self) -> None:
        """Reset the CPU time of the current call."""
        self._call_seconds = 0.0

    def restart_all_timeouts(self) -> None:
        """Reset every limit, for a new answer."""
        self._call_seconds = self._total_seconds = self._idle_seconds = 0.0

    @cached_property
    def _slowdown(self) -> float:
        """The factor for the CPU limits. It is measured only once an answer reaches one."""
        return measure_slowdown()

    def _run(self) -> None:
        while True:
            self._restart_stall_timer()
            start = time.process_time()
            time.sleep(TICK_SECONDS)
            if self.is_serving:
                self._record_tick(time.process_time() - start)

    def _record_tick(self, cpu_seconds: float) -> None:
        stack = list(traceback.walk_stack(sys._current_frames()[self._main_thread_id]))
        self._recent_cpu_seconds.append(cpu_seconds)
        if sum(self._recent_cpu_seconds) < IDLE_CPU_FRACTION * IDLE_WINDOW_TICKS * TICK_SECONDS:
            self._idle_seconds += TICK_SECONDS
        self._total_seconds += cpu_seconds
        if not any(self._is_library_import(frame) for frame, _ in stack):
            self._call_seconds += cpu_seconds
        if reason := self._find_exceeded_limit():
            self._on_timeout(reason, stack)

    def _is_library_import(self, frame: FrameType) -> bool:
        code = frame.f_code
        return code.co_name == "<module>" and code.co_filename.startswith(self._library_paths)

    def _find_exceeded_limit(self) -> TerminationReason | None:
        if self._exceeds_limit(self._call_seconds, self._limits.call_timeout_seconds):
            return TerminationReason.CALL_TIMEOUT
        if self._exceeds_limit(self._total_seconds, self._limits.total_timeout_seconds):
            return TerminationReason.TOTAL_TIMEOUT
        if self._idle_seconds > self._limits.idle_timeout_seconds:
            return TerminationReason.IDLE_TIMEOUT
        return None

    def _exceeds_limit(self, cpu_seconds: float, limit_seconds: float) -> bool:
        return cpu_seconds > limit_seconds and cpu_seconds > limit_seconds * self._slowdown

    def _restart_stall_timer(self) -> None:
        if sys.platform == "win32":  # Windows has no timer that counts CPU time.
            seconds = self._limits.idle_timeout_seconds
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._crash_stream)
        else:
            seconds = self._limits.call_timeout_seconds + STALL_MARGIN_SECONDS
            signal.setitimer(signal.ITIMER_PROF, seconds)
