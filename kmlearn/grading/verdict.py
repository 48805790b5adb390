"""Define the result of grading one answer, which every report format displays."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

type Status = Literal["passed", "failed", "todo"]

STATUS_SYMBOLS = {"passed": "✓", "failed": "✗", "todo": "·"}
MESSAGE_WIDTH = 78


class ChapterReference(Protocol):
    """Identify the chapter that a verdict recommends."""

    @property
    def number(self) -> int: ...
    @property
    def title(self) -> str: ...
    @property
    def path(self) -> str: ...


@dataclass(frozen=True)
class Comparison:
    """Hold the actual and expected results for one case.

    Attributes:
        actual: The answer's result, or None if it does not fit the result schema. If a
            generator raised an exception, the steps that it yielded first.
        expected: The result that the message shows as expected.
        step: The index of the first incorrect step or draw. It equals `len(actual)` if a
            generator stopped early or raised an exception.
        error: The type and text of the exception that the answer raised, if any.
        error_line: The line number at which it was raised.
    """

    case: Any
    actual: Any
    expected: Any
    step: int | None = None
    error: str | None = None
    error_line: int | None = None


@dataclass(frozen=True)
class Verdict:
    """Hold the result of grading one exercise.

    Attributes:
        location: The path of the answer, as displayed.
        mistake: The name of the recognised mistake, if any.
        cause: The category of the failure in a few words, such as "wrong result".
        body: The message between the heading and the footer.
        printed: The answer's output on the example case.
        example: The case that the message, the picture and the player all show.
        lines: Up to three faulty line numbers, the most probable first.
        cells: For a notebook, the cell of each line. Lines then count from the start of the cell.
        hints: Three hints for the located fault (line, kind of change, edit), or none.
        note: One line for the instructor if the status is not a judgement of the function,
            as after an import error or a timeout, or if part of the file did not run.
        failed_edge_cases: The descriptions of the failing cases if all of them are edge
            cases, such as "an empty cluster". Otherwise it is empty.
        seed: The seed of the test cases.
    """

    name: str
    number: int
    status: Status
    chapter: ChapterReference
    location: str = ""
    mistake: str | None = None
    cause: str = ""
    body: str = ""
    printed: str = ""
    example: Comparison | None = None
    lines: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()
    hints: tuple[str, ...] = ()
    note: str = ""
    failed_edge_cases: tuple[str, ...] = ()
    seed: int = 0

    max_score = 1

    @property
    def score(self) -> int:
        return self.max_score if self.status == "passed" else 0

    @property
    def heading(self) -> str:
        title = f"{STATUS_SYMBOLS[self.status]} {self.number:02} {self.name}"
        if self.status != "failed":
            title += ": passed" if self.status == "passed" else ": to do"
        return f"{title}  {self.location.rjust(MESSAGE_WIDTH - len(title) - 2)}".rstrip()

    @property
    def footer(self) -> str:
        if self.status != "failed":
            return ""
        chapter_line = f'  Read   chapter {self.chapter.number}, "{self.chapter.title}"'
        if not self.location:  # The hint and show commands need a file.
            return chapter_line
        has_result = self.example and self.example.actual is not None
        arguments = f"{self.name} --seed {self.seed}" if self.seed else self.name
        commands = [
            f"kmlearn {each} {arguments}" for each in ["hint", "show"][: 1 + bool(has_result)]
        ]
        next_line = f"  Next   {' · '.join(commands)}"
        if len(next_line) > MESSAGE_WIDTH:
            next_line = next_line.replace(" · ", "\n         ")
        return f"{chapter_line}\n{next_line}"

    @property
    def message(self) -> str:
        return "\n\n".join(part for part in (self.heading, self.body, self.footer) if part)

    def to_json(self) -> dict[str, Any]:
        """Return this verdict's entry in the output of `kmlearn grade --json`."""
        fields = ("name", "status", "score", "max_score", "mistake", "message")
        entry = {field: getattr(self, field) for field in fields} | {"lines": list(self.lines)}
        return entry | ({"cells": list(self.cells)} if self.cells else {})
