"""Define the messages between a RunnerClient and a Runner. This module does not import NumPy.

A "load" or "experiment" request gets one reply. A "calls" request gets one for each call, up to
the first that has one of its "stop_faults". The last reply has the key "terminated" if the answer
was stopped or its process ended.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, Protocol

type Message = dict[str, Any]
type OutputHandler = Callable[[str], None]


class CallMode(StrEnum):
    """How a function is called and its result collected."""

    VALUE = "value"  # one call
    STEPS = "steps"  # one call, which returns an iterator
    DRAWS = "draws"  # repeated calls with one `rng`


class TerminationReason(StrEnum):
    """Why an answer stopped running."""

    CALL_TIMEOUT = "stopped_at"
    TOTAL_TIMEOUT = "overdue"
    IDLE_TIMEOUT = "idle"
    CRASH = "died_at"


class Channel(Protocol):
    """A connection to a Runner. All replies must be received before the next request is sent."""

    def send(self, request: Message) -> None: ...
    def receive(self, on_output: OutputHandler) -> Message: ...


def create_termination_reply(reason: TerminationReason, lines: Iterable[int] = ()) -> Message:
    """Return the reply for `reason`. `lines` are the answer's active lines, innermost first."""
    return {"terminated": reason, "lines": list(lines)}
