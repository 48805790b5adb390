"""Read model-written answers whose faulty lines are marked.

A block starts with `#### EXERCISE wrong|right DESCRIPTION` and assumes `import numpy as np`.
The faulty lines end in `# BUG`, or `# BUG2` for a second mistake.
"""

import re
from typing import NamedTuple

HEADER_PATTERN = re.compile(r"^#### +(\w+) +(wrong|right)\b *(.*)\n", re.MULTILINE)
MARK_PATTERN = re.compile(r"[ \t]*#\s*BUG(\d?)\b.*")
PREAMBLE = "import numpy as np\n"


class MarkedAnswer(NamedTuple):
    name: str
    is_right: bool
    description: str
    source: str
    faulty_lines: frozenset[int]
    has_two_mistakes: bool


def parse_answer(name, text, is_right=False, description=""):
    """Return the answer in `text`, after PREAMBLE and with its marks removed."""
    text = PREAMBLE + text.strip("\n") + "\n"
    lines = enumerate(text.split("\n"), start=1)
    marks = {number: match[1] for number, line in lines if (match := MARK_PATTERN.search(line))}
    source = MARK_PATTERN.sub("", text)
    return MarkedAnswer(
        name, is_right, description, source, frozenset(marks), "2" in marks.values()
    )


def read_answers(path):
    """Return the answers in the file at `path`."""
    fields = HEADER_PATTERN.split(path.read_text(encoding="utf-8"))[1:]
    blocks = zip(*(fields[offset::4] for offset in range(4)), strict=True)
    return [
        parse_answer(name, text, kind == "right", description)
        for name, kind, description, text in blocks
    ]
