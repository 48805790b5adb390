"""Serve requests to load an answer and call its function. A Runner does not check results."""

import errno
import linecache
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from importlib import import_module
from pathlib import Path
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import kmlearn
from kmlearn.grading.execution.call_tracer import CallTimeout, CallTracer
from kmlearn.grading.execution.invocation import invoke_function
from kmlearn.grading.execution.isolation import IsolatedEnvironment
from kmlearn.grading.execution.local_imports import PACKAGE_NAME
from kmlearn.grading.execution.protocol import Message, OutputHandler, create_termination_reply
from kmlearn.grading.feedback.tracebacks import describe_exception

MODULE_NAME = "student_answer"
STORAGE_ERRORS = {errno.ENOSPC, errno.EFBIG, errno.EROFS}


class Runner:
    """Serves a "load" request, and then any number of "calls" and "experiment" requests.

    The tracer and the environment stay active between requests of one kind, until `deactivate`.

    Args:
        on_output: Receives what the answer prints.
        function: A function that is already defined, to call in place of loading a source.
        timeout_seconds: The CPU time for each call, enforced inside this process.
        heartbeat: Called at the start of each call, for a timeout that is enforced elsewhere.
    """

    propagated_exceptions: tuple[type[BaseException], ...] = (KeyboardInterrupt,)

    def __init__(
        self,
        on_output: OutputHandler,
        function: Callable[..., Any] | None = None,
        timeout_seconds: float | None = None,
        heartbeat: Callable[[], Any] | None = None,
    ) -> None:
        self._on_output = on_output
        self._is_preloaded = function is not None
        self._function: Any = function
        self._heartbeat = heartbeat
        self._file = ""
        self._tracer = CallTracer(timeout_seconds=timeout_seconds)
        self._environment = self.create_environment()
        self._exit_stack = ExitStack()
        self._context_values: dict[Callable[..., Any], Any] = {}

    def serve(self, request: Message) -> Iterator[Message]:
        """Yield the replies to `request`."""
        if "load" in request:
            yield self._run_operation(self._load, request["load"])
        elif "experiment" in request:
            yield self._run_operation(self._run_experiment, request["experiment"])
        else:
            for options in request["calls"]:
                yield (reply := self._run_operation(self._call, options))
                if "terminated" in reply or reply["faults"].keys() & request["stop_faults"]:
                    break

    def _run_operation(self, operation: Callable[..., None], options: Message) -> Message:
        """Return the reply that `operation` fills in, or one that reports its exception."""
        reply: Message = {"faults": {}}
        try:
            operation(reply, **options)
        except CallTimeout as timeout:
            self.deactivate()
            lines = self.filter_answer_lines(traceback.walk_tb(timeout.__traceback__))
            return create_termination_reply(timeout.reason, reversed(lines))
        except BaseException as error:
            self.deactivate()
            if isinstance(error, self.propagated_exceptions):
                raise
            reply |= self._describe_failure(error)
        return reply

    def keep_active[T](self, create_context: Callable[[Runner], AbstractContextManager[T]]) -> T:
        """Return the value of `create_context(self)`, which is entered once until `deactivate`.

        Entering a context costs more than most requests. Any other context is exited first.
        """
        if create_context not in self._context_values:
            self.deactivate()
            value = self._exit_stack.enter_context(create_context(self))
            self._exit_stack.enter_context(self._tracer.activate())
            self._context_values[create_context] = value
        return self._context_values[create_context]

    def deactivate(self) -> None:
        """Stop tracing, and restore the global state that `keep_active` replaced."""
        self._context_values.clear()
        self._exit_stack.close()

    def restart_timeout(self) -> None:
        """Give the code that runs next the whole time limit of one call."""
        if self._heartbeat:
            self._heartbeat()
        self._tracer.restart_timeout()

    def create_environment(self) -> IsolatedEnvironment:
        """Return a new environment for the current answer."""
        return IsolatedEnvironment(self._on_output, Path(self._file).parent)

    def filter_answer_lines(self, stack: Iterable[tuple[FrameType, int]]) -> list[int]:
        """Return the line numbers in `stack` that belong to the answer's file."""
        return [line for frame, line in stack if line and frame.f_code.co_filename == self._file]

    def _load(
        self,
        reply: Message,
        name: str,
        source: str,
        file: str,
        allowed_functions: list[str],
        forbidden_arguments: list[str],
    ) -> None:
        self.deactivate()
        self._file = file
        timeout_seconds = self._tracer.timeout_seconds
        self._tracer = CallTracer(allowed_functions, forbidden_arguments, timeout_seconds)
        if self._is_preloaded:
            return
        for function_name in allowed_functions:
            if kmlearn.__name__ in source and f".{function_name}" in source:
                getattr(kmlearn, function_name)  # Imported while the client generates the cases.
        linecache.cache[file] = (
            len(source),
            None,
            [f"{line}\n" for line in source.split("\n")],
            file,
        )
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        module.__file__, module.__package__ = file, PACKAGE_NAME
        self._environment = self.create_environment()
        self.restart_timeout()
        with self._environment.activate(), self._tracer.activate():
            exec(_compile_source(source, file), vars(module))
        self._function = vars(module).get(name)
        if not callable(self._function):
            reply["defined_functions"] = [
                key
                for key, value in vars(module).items()
                if isinstance(value, FunctionType) and value.__module__ == MODULE_NAME
            ]

    def _activate_environment(self) -> AbstractContextManager[None]:
        return self._environment.activate()

    def _call(self, reply: Message, **options: Any) -> None:
        environment, tracer = self._environment, self._tracer
        self.keep_active(Runner._activate_environment)
        environment.start_request()
        tracer.violation, tracer.is_recording = None, True
        try:
            tracer.check_callable(self._function)
            invoke_function(self._function, reply, before_call=self.restart_timeout, **options)
        except Exception as error:
            tracer.check_exception(error)
            raise
        finally:
            tracer.is_recording = False
            if tracer.violation:
                reply["faults"]["handed-over"] = tracer.violation
            if environment.detect_global_rng_use():
                reply["faults"]["global-random-state"] = True

    def _run_experiment(
        self, reply: Message, module: str, function: str, request: Message, file: str
    ) -> None:
        if Runner._activate_environment in self._context_values:
            self.deactivate()  # The answer's patches must not affect the import.
        self._file = file
        run = getattr(import_module(module), function)
        self.restart_timeout()
        reply["result"] = run(request, self)

    def _describe_failure(self, error: BaseException) -> Message:
        """Return the entries of the reply that report `error`."""
        lines = self.filter_answer_lines(traceback.walk_tb(error.__traceback__))
        if isinstance(error, SyntaxError) and error.filename == self._file and error.lineno:
            lines = [error.lineno]
        return {
            "error": describe_exception(error),
            "exception_type": type(error).__name__,
            "lines": lines[::-1],
            "is_syntax_error": isinstance(error, SyntaxError) and error.filename == self._file,
            "is_out_of_memory": isinstance(error, MemoryError),
            "is_storage_error": isinstance(error, OSError) and error.errno in STORAGE_ERRORS,
        }


def _compile_source(source: str, file: str) -> CodeType:
    """Compile `source` as `file`. A SyntaxError quotes `source`, even if `file` holds JSON."""
    with suppress(SyntaxError):
        return compile(source, file, "exec", dont_inherit=True)
    try:
        return compile(source, "<answer>", "exec", dont_inherit=True)
    except SyntaxError as error:
        error.filename = file
        raise
