"""Send requests to a Runner and parse its replies, whichever process it is in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kmlearn.grading.case import Case, cache_by_case
from kmlearn.grading.execution.limits import MAX_CAPTURED_CHARACTERS
from kmlearn.grading.execution.protocol import Channel, Message, TerminationReason
from kmlearn.grading.execution.serialization import deserialize, serialize
from kmlearn.grading.exercise import Exercise

# An answer can write anything to the worker's pipe.
MALFORMED_REPLY_ERRORS = (
    AttributeError,
    KeyError,
    OverflowError,
    RecursionError,
    TypeError,
    ValueError,
)
FUNCTION_MISSING = "function missing"


@dataclass(frozen=True)
class RunnerResponse:
    """The outcome of one request.

    Attributes:
        printed: The start of the answer's output.
        value: The result, or the steps yielded before an exception.
        error: The description of the exception, if one was raised.
        faults: The details of each fault that the runner observed, such as "changed-input".
        defined_functions: The functions of a file that lacks the exercise's function.
    """

    printed: str
    value: Any = None
    error: dict[str, Any] | None = None
    faults: dict[str, Any] = field(default_factory=dict)
    defined_functions: list[str] | None = None


@dataclass
class ExecutionTerminated(Exception):
    """The answer was stopped, or its process ended.

    Attributes:
        lines: The answer's active line numbers, innermost first.
        case: The case that was running, or None during loading.
    """

    reason: TerminationReason
    lines: list[int]
    printed: str
    case: Case | None


class LoadFailure(NamedTuple):
    """Why the top-level code of an answer did not provide its function.

    Attributes:
        line: The line of the top-level statement that failed, if it is known.
        cause: The type of the exception, "timeout", "crash" or FUNCTION_MISSING.
    """

    line: int | None
    cause: str
    is_syntax_error: bool = False


class RunnerClient:
    """Runs an answer to `exercise` through `channel`.

    `load` and `call` return at once, so that the caller can work until `receive_response`.

    Attributes:
        load_failure: Set if the answer did not load.
        has_storage_error: Whether the answer failed to write a file, as on a full disk.
    """

    def __init__(self, exercise: Exercise, channel: Channel) -> None:
        self.exercise = exercise
        self.load_failure: LoadFailure | None = None
        self.has_storage_error = False
        self._channel = channel
        self._case: Case | None = None
        self._file = ""

    def load(self, source: str, file: str) -> None:
        """Start running `source` as the module at the path `file`."""
        self._case, self._file, self.load_failure = None, file, None
        request = {
            "name": self.exercise.name,
            "source": source,
            "file": file,
            "allowed_functions": self.exercise.allowed_functions,
            "forbidden_arguments": self.exercise.forbidden_arguments,
        }
        self._channel.send({"load": request})

    def call(self, case: Case) -> None:
        """Start calling the loaded function on `case`."""
        self._case = case
        self._channel.send({"calls": [self.create_call_request(case)], "stop_faults": []})

    def call_each(
        self, cases: Sequence[Case], stop_faults: Sequence[str]
    ) -> Iterator[RunnerResponse]:
        """Yield the response to each of `cases`, up to the first with one of `stop_faults`.

        A worker runs ahead of the caller, who must therefore consume every response.
        """
        calls = [self.create_call_request(case) for case in cases]
        self._channel.send({"calls": calls, "stop_faults": stop_faults})
        for case in cases:
            self._case = case
            yield (response := self.receive_response())
            if response.faults.keys() & stop_faults:
                break

    def create_call_request(self, case: Case) -> Message:
        """Return the keyword arguments of `invoke_function` for `case`."""
        return _create_call_request(self.exercise, case)

    def receive_response(self) -> RunnerResponse:
        """Wait for the load or call to end. Raise ExecutionTerminated if it was stopped."""
        reply, printed = self._receive_reply()
        try:
            if self._case is None:
                self.load_failure = _parse_load_failure(reply)
            self.has_storage_error |= bool(reply.get("is_storage_error"))
            self._raise_if_terminated(reply, printed)
            return self.parse_response(reply, printed)
        except MALFORMED_REPLY_ERRORS:
            raise ExecutionTerminated(TerminationReason.CRASH, [], printed, self._case) from None

    def parse_response(self, reply: Message, printed: str = "") -> RunnerResponse:
        """Return the response that `reply` encodes, with the output `printed`."""
        faults = {name: deserialize(detail) for name, detail in reply["faults"].items()}
        value = deserialize(reply.get("value"))
        return RunnerResponse(
            printed, value, reply.get("error"), faults, reply.get("defined_functions")
        )

    def run_experiment(
        self, function: Callable[[Message, Any], Message], request: Message
    ) -> Message:
        """Return `function(request, runner)`, evaluated where the answer runs.

        `function` must be defined at the top level of a module in `kmlearn.grading`. A worker
        that has ended is replaced first. Raise ExecutionTerminated if `function` does not return.
        """
        target = {"module": function.__module__, "function": function.__name__}
        self._channel.send({"experiment": target | {"request": request, "file": self._file}})
        reply, printed = self._receive_reply()
        self._raise_if_terminated(reply, printed)
        if "result" not in reply:
            raise ExecutionTerminated(
                TerminationReason.CRASH, [], f"{printed}{reply.get('error', '')}", self._case
            )
        return reply["result"]

    def _receive_reply(self) -> tuple[Message, str]:
        output: list[str] = []
        reply = self._channel.receive(output.append)
        return reply, "".join(output)[:MAX_CAPTURED_CHARACTERS]

    def _raise_if_terminated(self, reply: Message, printed: str) -> None:
        if "terminated" in reply:
            reason, lines = TerminationReason(reply["terminated"]), map(int, reply["lines"])
            raise ExecutionTerminated(reason, list(lines), printed, self._case)


@cache_by_case
def _create_call_request(exercise: Exercise, case: Case) -> Message:
    return {
        "arguments": serialize(exercise.get_arguments(case)),
        "mode": exercise.result_schema.call_mode,
        "max_steps": exercise.result_schema.get_max_steps(case),
    }


def _parse_load_failure(reply: Message) -> LoadFailure | None:
    line = int(reply["lines"][-1]) if reply.get("lines") else None
    if "terminated" in reply:
        is_crash = reply["terminated"] == TerminationReason.CRASH
        return LoadFailure(line, "crash" if is_crash else "timeout")
    if "error" in reply:
        return LoadFailure(line, str(reply["exception_type"]), bool(reply["is_syntax_error"]))
    return LoadFailure(None, FUNCTION_MISSING) if "defined_functions" in reply else None
