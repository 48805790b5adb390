"""Start workers by forking a process that has imported the libraries and never runs an answer.

The server reads the worker's limits and pipes from a socket. It replies with the worker's process
ID, and later with its exit code.
"""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import BinaryIO, Self

import kmlearn
from kmlearn.grading.execution import experiments, worker
from kmlearn.grading.execution.limits import WorkerLimits
from kmlearn.grading.execution.worker_process import start_interpreter
from kmlearn.grading.source import PURE_MODULES

# Windows has no fork, and the system libraries that NumPy uses on macOS are not safe after one.
IS_SUPPORTED = sys.platform == "linux"
MAX_MESSAGE_BYTES = 1024
PRELOADED_MODULES = (*sorted(PURE_MODULES), "numpy.ma", experiments.__name__)


class ForkedProcess:
    """A worker of the server at `connection`, with the part of Popen's interface that is used."""

    def __init__(self, connection: socket.socket, limits: WorkerLimits) -> None:
        self.returncode: int | None = None
        self._connection = connection
        self._wait_lock = threading.Lock()
        worker_stdin, self.stdin = _open_pipe()
        self.stdout, worker_stdout = _open_pipe()
        with worker_stdin, worker_stdout:
            descriptors = [worker_stdin.fileno(), worker_stdout.fileno()]
            socket.send_fds(connection, [json.dumps(limits).encode()], descriptors)
        if not (message := connection.recv(MAX_MESSAGE_BYTES)):
            raise ConnectionResetError("The fork server has exited.")
        self.pid = int(message)

    def poll(self) -> int | None:
        """Return the exit code, or None if the process is running."""
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def wait(self, timeout: float | None = None) -> int:
        """Return the exit code, or raise TimeoutExpired after `timeout` seconds."""
        with self._wait_lock:
            if self.returncode is None:
                if not select.select([self._connection], [], [], timeout)[0]:
                    raise subprocess.TimeoutExpired(worker.__name__, timeout or 0)
                # The message is empty if the server was killed.
                self.returncode = int(self._connection.recv(MAX_MESSAGE_BYTES) or -signal.SIGKILL)
            return self.returncode


class ForkServer:
    """Forks one worker at a time, with the kmlearn functions in `function_names` imported."""

    def __init__(self, function_names: Sequence[str] = ()) -> None:
        self._server: subprocess.Popen[bytes] | None = None
        self._worker: ForkedProcess | None = None
        if IS_SUPPORTED:
            self._connection, server_connection = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with server_connection:
                self._server = start_interpreter(
                    __name__, function_names, stdin=server_connection, stdout=subprocess.DEVNULL
                )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._server:
            self._server.kill()
            self._server.wait()
            self._connection.close()

    def fork_worker(self, limits: WorkerLimits) -> ForkedProcess | None:
        """Return a new worker under `limits`, or None if the server is absent, dead or busy."""
        if not self._server or (self._worker and self._worker.poll() is None):
            return None
        try:
            self._worker = ForkedProcess(self._connection, limits)
        except ConnectionError:
            return None
        return self._worker


def _open_pipe() -> tuple[BinaryIO, BinaryIO]:
    read_descriptor, write_descriptor = os.pipe()
    return os.fdopen(read_descriptor, "rb"), os.fdopen(write_descriptor, "wb")


def main(function_names: list[str]) -> None:
    """Import `function_names`, and fork a worker for each request on standard input."""
    for module_name in PRELOADED_MODULES:
        import_module(module_name)
    for function_name in function_names:
        getattr(kmlearn, function_name)
    connection = socket.socket(fileno=0)
    with suppress(ConnectionError):  # The grader may have been killed.
        while True:
            message, descriptors, *_ = socket.recv_fds(connection, MAX_MESSAGE_BYTES, 2)
            if not message:
                return
            if (pid := os.fork()) == 0:
                _run_worker(connection, descriptors, json.loads(message))
            for descriptor in descriptors:
                os.close(descriptor)
            connection.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


def _run_worker(connection: socket.socket, descriptors: list[int], limits: list[int]) -> None:
    """Run a worker under `limits`, with `descriptors` as its standard input and output."""
    os.setsid()  # The grader kills the process group, so this comes before it has the ID.
    connection.send(b"%d" % os.getpid())
    connection.detach()  # Replacing standard input closes it.
    for standard_descriptor, descriptor in enumerate(descriptors):
        os.dup2(descriptor, standard_descriptor)
        os.close(descriptor)
    worker.main(limits)
