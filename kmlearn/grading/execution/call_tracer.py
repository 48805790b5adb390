"""Detect forbidden library calls, and enforce in-process timeouts, with `sys.monitoring`.

Monitoring reports the callable that really runs, so an alias does not hide a call, and a comment
or an unused import is not one. Each callback returns DISABLE for a code location that needs no
further checks, after which that location runs at full speed.
"""

import abc
import importlib
import sys
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import cache, partial
from inspect import CO_GENERATOR
from types import CodeType, FrameType, ModuleType
from typing import Any, ClassVar

import numpy as np

import kmlearn
from kmlearn import grading
from kmlearn.grading.execution.calibration import get_cpu_time
from kmlearn.grading.execution.limits import IDLE_TIMEOUT_SECONDS
from kmlearn.grading.execution.protocol import TerminationReason

TOOL_ID = 3
CLOCK_CHECK_INTERVAL = 16  # events

FORBIDDEN_PACKAGES = {"scipy", "sklearn"}
RESTRICTED_PACKAGES = FORBIDDEN_PACKAGES | {kmlearn.__name__}
LIBRARIES = RESTRICTED_PACKAGES | {"numpy", "pandas", "matplotlib"} | sys.stdlib_module_names
# Library code that Python itself calls, during an import, isinstance() or garbage collection.
IMPLICIT_CALLERS = {importlib.__name__, abc.__name__}
IMPLICIT_FUNCTIONS = {"<module>", "__getattr__", "__del__"}
PUBLIC_NAMES = frozenset(dir(kmlearn))

DISABLE = sys.monitoring.DISABLE
EVENTS = sys.monitoring.events


class CallTimeout(BaseException):
    """Stops an answer that has no process of its own. `except Exception` does not catch it."""

    def __init__(self, reason: TerminationReason) -> None:
        self.reason = reason


class Origin(Enum):
    """The owner of a module."""

    ANSWER = auto()
    GRADER = auto()
    RESTRICTED_LIBRARY = auto()
    OTHER_LIBRARY = auto()


def get_package_name(frame: FrameType) -> str:
    """Return the top-level package of the code that `frame` runs."""
    return str(frame.f_globals.get("__name__")).partition(".")[0]


@cache
def _get_module_origin(module_name: str) -> Origin:
    if module_name.startswith(f"{grading.__name__}."):
        return Origin.GRADER
    package_name = module_name.partition(".")[0]
    if package_name in RESTRICTED_PACKAGES:
        return Origin.RESTRICTED_LIBRARY
    return Origin.OTHER_LIBRARY if package_name in LIBRARIES else Origin.ANSWER


def _get_frame_origin(frame: FrameType) -> Origin:
    return _get_module_origin(str(frame.f_globals.get("__name__")))


class CallTracer:
    """Monitors one answer.

    Attributes:
        violation: The first forbidden function that was called since `is_recording` was set.
        is_recording: Whether calls are checked. Top-level code may call anything.
    """

    active: ClassVar[CallTracer | None] = None

    def __init__(
        self,
        allowed_functions: Collection[str] = (),
        forbidden_arguments: Collection[str] = (),
        timeout_seconds: float | None = None,
    ) -> None:
        self.violation: str | None = None
        self.is_recording = False
        self.timeout_seconds = timeout_seconds
        self._allowed_functions = frozenset(allowed_functions)
        self._forbidden_arguments = forbidden_arguments
        self._thread_id = threading.get_ident()
        self._event_count = 0
        self._cpu_start = self._wall_start = 0.0

    @contextmanager
    def activate(self) -> Iterator[None]:
        """Monitor the code that runs inside the `with` block."""
        _register_callbacks()
        outer_tracer, outer_events = CallTracer.active, sys.monitoring.get_events(TOOL_ID)
        loop_events = EVENTS.JUMP if self.timeout_seconds else EVENTS.NO_EVENTS
        self.restart_timeout()
        CallTracer.active = self
        sys.monitoring.set_events(TOOL_ID, EVENTS.PY_START | EVENTS.CALL | loop_events)
        try:
            yield
        finally:
            sys.monitoring.set_events(TOOL_ID, outer_events)
            CallTracer.active = outer_tracer

    def restart_timeout(self) -> None:
        """Allow `timeout_seconds` of CPU time from now."""
        if self.timeout_seconds:
            self._cpu_start, self._wall_start = get_cpu_time(), time.monotonic()

    def check_timeout(self) -> None:
        """Raise CallTimeout if the current call is over its limit."""
        self._event_count += 1
        if self._event_count % CLOCK_CHECK_INTERVAL or not self.timeout_seconds:
            return
        wall_seconds = time.monotonic() - self._wall_start
        # The CPU clock needs a system call, and cannot be ahead of the wall clock.
        if wall_seconds < self.timeout_seconds or threading.get_ident() != self._thread_id:
            return
        cpu_seconds = get_cpu_time() - self._cpu_start
        if cpu_seconds > self.timeout_seconds:
            raise CallTimeout(TerminationReason.CALL_TIMEOUT)
        if wall_seconds - cpu_seconds > IDLE_TIMEOUT_SECONDS:
            raise CallTimeout(TerminationReason.IDLE_TIMEOUT)

    def check_callable(self, function: Any, first_argument: Any = None) -> bool:
        """Record a call of `function` if it is forbidden. Return whether it is allowed."""
        while isinstance(function, partial):
            function = function.func
        module_name = _get_defining_module(function)
        if _get_module_origin(module_name) is not Origin.RESTRICTED_LIBRARY:
            return True
        name = getattr(function, "__qualname__", type(function).__name__)
        return self._check_name(module_name, name, getattr(function, "__self__", first_argument))

    def check_frame(self, frame: FrameType) -> None:
        """Record the answer's call of the library function in `frame` if it is forbidden."""
        code = frame.f_code
        module_name, name = frame.f_globals["__name__"], code.co_qualname
        if code.co_flags & CO_GENERATOR and name not in PUBLIC_NAMES:
            return  # An allowed function may have returned this generator.
        if self._check_name(module_name, name, frame.f_locals.get("self")):
            for parameter in self._forbidden_arguments:
                if name in self._allowed_functions and frame.f_locals.get(parameter) is not None:
                    self._record_violation(module_name, f"{name} with {parameter}=")

    def check_exception(self, error: BaseException) -> None:
        """Record a violation if `error` is from an empty forbidden package, as in the browser."""
        match error:
            case AttributeError(obj=ModuleType(__name__=name)) if _is_forbidden_module(name):
                self._record_violation(name, str(error.name))

    def _check_name(self, module_name: str, qualified_name: str, instance: Any) -> bool:
        owner_name, _, member_name = qualified_name.partition(".")
        # The methods of a result are allowed, but not those of a scikit-learn estimator.
        is_allowed = not _is_forbidden_module(module_name) and (
            not any(_is_forbidden_module(base.__module__) for base in type(instance).__mro__)
            if member_name
            else owner_name in self._allowed_functions
        )
        if not is_allowed:
            self._record_violation(module_name, owner_name)
        return is_allowed

    def _record_violation(self, module_name: str, name: str) -> None:
        if self.is_recording and self.violation is None:
            self.violation = f"{module_name.partition('.')[0]}'s {name}"


def _is_forbidden_module(module_name: str) -> bool:
    return str(module_name).partition(".")[0] in FORBIDDEN_PACKAGES


def _get_defining_module(function: Any) -> str:
    """Return the name of the module that defines `function`, which may be compiled."""
    if module_name := getattr(getattr(function, "__objclass__", function), "__module__", None):
        return str(module_name)
    if isinstance(function, np.ufunc):  # Those outside NumPy have no __module__.
        for name, module in list(sys.modules.items()):
            if _is_forbidden_module(name) and vars(module).get(function.__name__) is function:
                return name
    return type(getattr(function, "__self__", function)).__module__


def _is_called_by_answer(frame: FrameType) -> bool:
    """Return whether `frame` runs for the answer, and not for a restricted library."""
    caller = frame.f_back
    while caller and _get_frame_origin(caller) is Origin.OTHER_LIBRARY:
        if get_package_name(caller) in IMPLICIT_CALLERS:
            return False
        caller = caller.f_back
    return not caller or _get_frame_origin(caller) is not Origin.RESTRICTED_LIBRARY


def _on_function_start(code: CodeType, offset: int) -> Any:
    frame, tracer = sys._getframe(1), CallTracer.active
    origin = _get_frame_origin(frame)
    if origin is Origin.RESTRICTED_LIBRARY:
        if code.co_name in IMPLICIT_FUNCTIONS or not _is_called_by_answer(frame):
            # If the answer calls a private function directly, `_on_call` still sees that.
            return None if code.co_qualname in PUBLIC_NAMES else DISABLE
        if tracer and tracer.is_recording:
            tracer.check_frame(frame)
    elif origin is Origin.ANSWER and tracer and tracer.timeout_seconds:
        tracer.check_timeout()  # Recursion can run for ever without a loop.
    else:
        return DISABLE
    return None


def _on_call(code: CodeType, offset: int, function: Any, first_argument: Any) -> Any:
    tracer = CallTracer.active
    is_in_answer = _get_frame_origin(sys._getframe(1)) is Origin.ANSWER
    if tracer and is_in_answer and not tracer.check_callable(function, first_argument):
        return None
    return DISABLE


def _on_jump(code: CodeType, offset: int, destination: int) -> Any:
    if destination > offset or _get_frame_origin(sys._getframe(1)) is not Origin.ANSWER:
        return DISABLE
    if tracer := CallTracer.active:
        tracer.check_timeout()
    return None


@cache
def _register_callbacks() -> None:
    sys.monitoring.use_tool_id(TOOL_ID, __name__)
    sys.monitoring.register_callback(TOOL_ID, EVENTS.PY_START, _on_function_start)
    sys.monitoring.register_callback(TOOL_ID, EVENTS.CALL, _on_call)
    sys.monitoring.register_callback(TOOL_ID, EVENTS.JUMP, _on_jump)
