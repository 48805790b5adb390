"""Run a Runner as a process that reads one JSON request per line of standard input."""

import faulthandler
import gc
import os
import sys
import threading
from contextlib import suppress
from json import dumps, loads
from typing import BinaryIO

from kmlearn.grading.execution.call_tracer import CallTracer
from kmlearn.grading.execution.limits import WorkerLimits
from kmlearn.grading.execution.local_imports import LocalModuleFinder
from kmlearn.grading.execution.protocol import (
    Message,
    TerminationReason,
    create_termination_reply,
)
from kmlearn.grading.execution.resource_limits import apply_resource_limits
from kmlearn.grading.execution.runner import Runner
from kmlearn.grading.execution.watchdog import Stack, Watchdog


class Worker(Runner):
    """A Runner that writes its replies to `reply_stream`, and exits when it exceeds `limits`."""

    # Ctrl-C reaches only the grader, so a KeyboardInterrupt here was raised by the answer.
    propagated_exceptions = ()

    def __init__(self, reply_stream: BinaryIO, limits: WorkerLimits) -> None:
        self._reply_stream = reply_stream
        self._reply_lock = threading.RLock()
        self._finder = LocalModuleFinder()
        self._watchdog = Watchdog(limits, self._handle_timeout, reply_stream)
        super().__init__(
            lambda text: self._send({"printed": text}),
            heartbeat=self._watchdog.restart_call_timeout,
        )

    def serve_stream(self, request_stream: BinaryIO) -> None:
        """Reply to each request in `request_stream`, until it is closed."""
        sys.meta_path.append(self._finder)
        self._watchdog.start()
        self._send({"ready": True})
        for line in request_stream:
            request = loads(line)
            if "imports" in request:
                self._finder.configure(**request["imports"])
            if "calls" not in request:
                self._watchdog.restart_all_timeouts()
            self._watchdog.is_serving = True
            for reply in self.serve(request):
                self._watchdog.is_serving = False  # Writing blocks if the grader is suspended.
                self._send(reply)
                self._watchdog.is_serving = True
            self._watchdog.is_serving = False

    def _send(self, message: Message) -> None:
        line = dumps(message).encode() + b"\n"
        with self._reply_lock:
            self._reply_stream.write(line)
            self._reply_stream.flush()

    def _handle_timeout(self, reason: TerminationReason, stack: Stack) -> None:
        with self._reply_lock:
            if self._watchdog.is_serving:  # The reply may have been sent during calibration.
                with suppress(OSError):  # The grader may have been killed.
                    self._send(create_termination_reply(reason, self.filter_answer_lines(stack)))
                os._exit(1)


def main(limits: list[int]) -> None:
    """Serve requests under `limits`, which are the fields of WorkerLimits."""
    # Duplicate the pipes, so that input() and os.write(1, …) cannot reach them.
    request_stream, reply_stream = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null_device = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null_device, descriptor)
    if sys.platform != "win32":  # There it also reports exceptions that are not fatal.
        faulthandler.enable(reply_stream)
    worker_limits = WorkerLimits(*limits)
    apply_resource_limits(worker_limits.max_memory_bytes)
    sys.dont_write_bytecode = True  # No __pycache__ in the student's directory.
    gc.freeze()
    gc.enable()
    try:
        # Monitoring stays on throughout, as each switch would instrument all code again.
        with CallTracer().activate():
            Worker(reply_stream, worker_limits).serve_stream(request_stream)
    finally:
        os._exit(0)  # Do not wait for threads that the answer started.
