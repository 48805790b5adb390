"""Grade identical answers once: those of a group's members, copies, and common one-liners."""

import ast
import hashlib
from dataclasses import replace
from typing import Any

from kmlearn.course.grader import Answer, Grader
from kmlearn.grading.execution.fork_server import ForkServer
from kmlearn.grading.source import CELL_MARKER_PATTERN, is_self_contained, parse_source
from kmlearn.grading.verdict import Comparison, Verdict

type VerdictCache = dict[bytes, Verdict]


class CachingGrader(Grader):
    """A Grader that looks up verdicts in `cache`, and adds to it.

    Only a self-contained answer is cached, since its verdict depends on nothing but its text and
    the seed. A verdict with a note, such as a timeout, is not cached.
    """

    def __init__(self, cache: VerdictCache, fork_server: ForkServer | None = None) -> None:
        super().__init__(spare_count=0, fork_server=fork_server)
        self._cache = cache

    def grade(self, answer: Answer, seed: int = 0, **options: Any) -> Verdict:
        """Return the verdict on `answer` for `seed`. `options` are those of `Grader.grade`."""
        if not is_self_contained(answer.source):
            return super().grade(answer, seed, **options)
        key = _compute_key(answer, seed)
        if key in self._cache:
            return replace(self._cache[key], location=answer.location)
        verdict = super().grade(answer, seed, **options)
        if not verdict.note:
            # Class reports draw nothing. The footer only checks whether there is a result to draw.
            has_result = verdict.example is not None and verdict.example.actual is not None
            example = Comparison(None, True, None) if has_result else None
            self._cache[key] = replace(verdict, example=example)
        return verdict


def _compute_key(answer: Answer, seed: int) -> bytes:
    """Hash all of `answer` that a message can quote, which excludes lines that are comments."""
    tree = parse_source(answer.source)
    lines = [
        "" if line.lstrip().startswith("#") and not CELL_MARKER_PATTERN.match(line) else line
        for line in answer.source.split("\n")
    ]
    fields = (answer.name, answer.path.name, seed, lines, tree and ast.dump(tree))
    return hashlib.sha256(ascii(fields).encode()).digest()
