"""Start, message and kill a worker process. This module does not import NumPy."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

import kmlearn
from kmlearn.grading.execution.limits import (
    MAX_REPLY_BYTES,
    UNRESPONSIVE_TIMEOUT_SECONDS,
    WorkerLimits,
)
from kmlearn.grading.execution.protocol import (
    Message,
    OutputHandler,
    TerminationReason,
    create_termination_reply,
)

# This copy of kmlearn is imported without putting its parent directory on the path: in a
# clone, that directory holds its owner's answers.
BOOTSTRAP = """
import gc, importlib, json, sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
gc.disable()  # The imports create no garbage.
package_parent, sys.path[:], module_name, argument = json.loads(sys.argv.pop())
spec = PathFinder.find_spec("kmlearn", [package_parent])
sys.modules[spec.name] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])
importlib.import_module(module_name).main(argument)
"""

# The variables that Python and its libraries need. The answer sees no others.
WINDOWS_VARIABLES = ("APPDATA", "LOCALAPPDATA", "PATH", "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE")
POSIX_VARIABLES = ("LD_LIBRARY_PATH", "MPLCONFIGDIR")
INHERITED_VARIABLES = WINDOWS_VARIABLES if sys.platform == "win32" else POSIX_VARIABLES
FIXED_VARIABLES = {
    "PYTHONHASHSEED": "0",  # Sets keep one order from run to run.
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "agg",  # plt.show() does not wait for a window to close.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
EXIT_WAIT_SECONDS = 5
WORKER_MODULE = f"{__package__}.worker"


class WorkerStartError(OSError):
    """A worker ended before it could run any answer, so no answer is at fault."""


class WorkerForker(Protocol):
    """The interface of ForkServer, whose module imports NumPy."""

    def fork_worker(self, limits: WorkerLimits) -> Any: ...


class WorkerProcess:
    """A channel to a worker, which starts at once and is replaced after it is terminated.

    Args:
        limits: The limits that the worker enforces.
        user: The name or ID of the account to run as. This needs root on a POSIX system.
        fork_server: Starts the worker faster, if it can and `user` is None.

    Attributes:
        is_out_of_memory: Whether an answer has raised MemoryError in this worker.
    """

    def __init__(
        self,
        limits: WorkerLimits,
        user: str | int | None = None,
        fork_server: WorkerForker | None = None,
    ) -> None:
        self._limits = limits
        self._user = user
        self._fork_server = fork_server if user is None else None
        self._imports: Message = {}
        self._file = ""
        self._start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    @contextmanager
    def open_session(self, imports: Message) -> Iterator[None]:
        """Serve one answer, whose `imports` are the arguments of `LocalModuleFinder.configure`."""
        self._imports = imports
        finished = threading.Event()
        threading.Thread(target=self._kill_if_unresponsive, args=[finished], daemon=True).start()
        try:
            yield
        finally:
            finished.set()

    def send(self, request: Message) -> None:
        """Write `request` to the worker."""
        if "calls" not in request:
            if not self.is_alive and self._is_ready:
                self.close()
                self._start()
            [options] = request.values()
            self._file, request = options["file"], request | {"imports": self._imports}
        with suppress(OSError):  # `receive` reports a worker that has ended.
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self, on_output: OutputHandler) -> Message:
        """Return the next reply, after passing any output before it to `on_output`."""
        while True:
            line = self._process.stdout.readline(MAX_REPLY_BYTES)
            try:
                reply = dict(json.loads(line))
            except ValueError, TypeError, RecursionError:
                return self._read_crash_report(line)
            if "printed" in reply:
                on_output(str(reply["printed"]))
            elif "ready" in reply:
                self._is_ready = True
            else:
                self.is_out_of_memory |= bool(reply.get("is_out_of_memory"))
                if "terminated" in reply:
                    self._kill()
                return reply

    def close(self) -> None:
        """Kill the worker and close its pipes."""
        self._kill()
        self._process.stdout.close()
        with suppress(OSError):
            self._process.stdin.close()

    def _start(self) -> None:
        forked_process = self._fork_server and self._fork_server.fork_worker(self._limits)
        self._process: Any = forked_process or start_interpreter(
            WORKER_MODULE, self._limits, self._user, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._is_ready = self._is_unresponsive = self._is_killed = self.is_out_of_memory = False

    def _read_crash_report(self, first_line: bytes) -> Message:
        """Return the reply for a worker that wrote `first_line` in place of a reply."""
        # faulthandler ends the process itself after it has written a stack.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_WAIT_SECONDS)
        self._kill()
        if not self._is_ready:
            raise WorkerStartError(
                f"The worker process exited with code {self._process.returncode} before it "
                "could run an answer."
            )
        if self._is_unresponsive:
            return create_termination_reply(TerminationReason.TOTAL_TIMEOUT)
        if sys.platform == "win32":
            is_timeout = first_line.startswith(b"Timeout")
        else:
            is_timeout = self._process.returncode == -signal.SIGPROF
        stack = self._process.stdout.read(MAX_REPLY_BYTES).decode(errors="replace")
        filename = Path(self._file).name.encode("ascii", "backslashreplace").decode()
        lines = re.findall(rf'{re.escape(filename)}", line (\d+)', stack)
        reason = TerminationReason.CALL_TIMEOUT if is_timeout else TerminationReason.CRASH
        return create_termination_reply(reason, map(int, lines))

    def _kill_if_unresponsive(self, finished: threading.Event) -> None:
        # Short waits are counted, so that a suspension of this process counts as one second.
        if not any(finished.wait(1) for _ in range(UNRESPONSIVE_TIMEOUT_SECONDS)):
            self._is_unresponsive = True
            self._kill()

    def _kill(self) -> None:
        """Kill the worker and the processes that it started, and wait for it to end."""
        if self._is_killed:
            return
        if sys.platform == "win32":
            self._process.kill()  # The worker's job object ends its child processes.
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._is_killed = True


def start_interpreter(
    module_name: str, argument: Any, user: str | int | None = None, **streams: Any
) -> subprocess.Popen[bytes]:
    """Run `main(argument)` of `module_name` in a new Python, as `user`, with Popen's `streams`."""
    package_parent = Path(kmlearn.__file__).absolute().parent.parent
    settings = [str(package_parent), _get_library_paths(package_parent), module_name, argument]
    inherited = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", BOOTSTRAP, json.dumps(settings)],
        env=inherited | FIXED_VARIABLES,
        **streams,
        **_get_platform_options(user),
    )


def _get_library_paths(package_parent: Path) -> list[str]:
    """Return `sys.path` without the working directory and `package_parent`, unless NumPy is there.

    Other files in those directories must not be importable by an answer.
    """
    numpy_spec: Any = find_spec("numpy")
    excluded = {Path.cwd(), package_parent.resolve()}
    # The autograder runs a copy of the package, so a clone may be on the path as well.
    excluded |= {Path(entry).resolve() for entry in sys.path if Path(entry, "kmlearn").is_dir()}
    excluded.discard(Path(numpy_spec.origin).parent.parent.resolve())
    return [str(path) for entry in sys.path if (path := Path(entry).resolve()) not in excluded]


def _get_platform_options(user: str | int | None) -> dict[str, Any]:
    """Return the Popen options to run as `user` in a new process group, which gets no Ctrl-C."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP, "user": user}
    if user is None:
        return {"start_new_session": True}
    import pwd

    if isinstance(user, str):
        account = pwd.getpwnam(user)
        user_id, group_id = account.pw_uid, account.pw_gid
    else:
        user_id = group_id = user
    return {"start_new_session": True, "user": user_id, "group": group_id, "extra_groups": []}
