"""Provide a channel for a notebook or a browser, which run an answer in the grader's process."""

from collections.abc import Iterator
from typing import Any

from kmlearn.grading.execution.protocol import Message, OutputHandler
from kmlearn.grading.execution.runner import Runner


class InProcessChannel:
    """A channel that serves each request during `receive`. `options` are those of Runner."""

    def __init__(self, **options: Any) -> None:
        self._output: list[str] = []
        self._runner = Runner(self._output.append, **options)
        self._replies: Iterator[Message] = iter(())

    def send(self, request: Message) -> None:
        """Store `request` until `receive` is called."""
        self._replies = self._runner.serve(request)

    def receive(self, on_output: OutputHandler) -> Message:
        """Compute and return the next reply, and pass its output to `on_output`."""
        self._output.clear()
        try:
            reply = next(self._replies)
        finally:
            self._runner.deactivate()
        on_output("".join(self._output))
        return reply
