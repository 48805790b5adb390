"""Define a problem and its questions, and reject a draw in which an answer is ambiguous."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.core.formatting import join_items
from kmlearn.course.problems.blocks import Block, format_value

TOLERANCE = 0.01  # The error of a correct number is less, so 0.66 and 0.67 both match 2/3.
MIN_SEPARATION = 3 * TOLERANCE  # between any two of a question's expected and mistaken answers

type AnswerValues = tuple[
    float, ...
]  # A number for each field, or the indices of the chosen options.


class RejectedDrawError(Exception):
    """Signal that the random inputs are unsuitable, and must be drawn again."""


class KnownMistake(NamedTuple):
    """Hold a wrong answer, and the explanation for a reader who gives it."""

    answer: AnswerValues
    explanation: str


@dataclass(frozen=True)
class Question:
    """Hold one part of a problem.

    Attributes:
        input_type: The type of its HTML inputs.
        labels: The label of each text field or option. A single text field has the label "".
    """

    input_type: Literal["text", "radio", "checkbox"]
    prompt: str
    labels: tuple[str, ...]
    expected: AnswerValues
    mistakes: tuple[KnownMistake, ...]

    def format_answer(self, answer: AnswerValues) -> str:
        """Format `answer` as "0.67", "x = 1, y = 2" or "A and C"."""
        if self.input_type != "text":
            return join_items(self.labels[int(index)] for index in answer)
        return ", ".join(
            f"{label} = {format_value(value)}" if label else format_value(value)
            for label, value in zip(self.labels, answer, strict=True)
        )


@dataclass(frozen=True)
class Problem:
    """Hold one instance of a kind of problem."""

    statement: Sequence[Block]
    questions: Sequence[Question]
    solution: Sequence[Block]

    @property
    def answers(self) -> list[AnswerValues]:
        return [question.expected for question in self.questions]


def require(condition: Any) -> None:
    """Raise RejectedDrawError unless `condition` is true."""
    if not condition:
        raise RejectedDrawError


def require_unique_minimum(values: ArrayLike) -> None:
    """Raise RejectedDrawError if the minimum along the last axis of `values` is tied anywhere."""
    ordered = np.sort(values, axis=-1)
    require((ordered[..., 1] - ordered[..., 0] >= MIN_SEPARATION).all())


def create_numeric_question(
    prompt: str,
    expected: ArrayLike,
    mistakes: Mapping[str, Any],
    labels: Sequence[str] = ("",),
) -> Question:
    """Create a question with a field for each of `labels`. `mistakes` is keyed by explanation.

    The draw is rejected if any two answers are close: a wrong method must never be marked
    correct, or be taken for another.
    """
    answer, *mistaken_answers = answers = [
        tuple(round(value, 9) for value in np.ravel(values).astype(float).tolist())
        for values in [expected, *mistakes.values()]
    ]
    for first, second in combinations(answers, 2):
        require(any(abs(a - b) >= MIN_SEPARATION for a, b in zip(first, second, strict=True)))
    known_mistakes = tuple(map(KnownMistake, mistaken_answers, mistakes, strict=True))
    return Question("text", prompt, tuple(labels), answer, known_mistakes)


def create_choice_question(
    prompt: str, options: Sequence[str], expected_index: int, explanations: Sequence[str]
) -> Question:
    """Create a question with one correct option, and `explanations` for the others."""
    mistakes = tuple(
        KnownMistake((index,), explanation)
        for index, explanation in enumerate(explanations)
        if index != expected_index
    )
    return Question("radio", prompt, tuple(options), (int(expected_index),), mistakes)


def create_selection_question(
    prompt: str, options: Sequence[str], expected: ArrayLike, mistakes: Mapping[str, ArrayLike]
) -> Question:
    """Create a question whose answers are boolean masks over `options`, as are `mistakes`."""
    answer, *mistaken_answers = answers = [
        tuple(np.flatnonzero(mask).tolist()) for mask in [expected, *mistakes.values()]
    ]
    require(all(answers) and len(set(answers)) == len(answers))
    known_mistakes = tuple(map(KnownMistake, mistaken_answers, mistakes, strict=True))
    return Question("checkbox", prompt, tuple(options), answer, known_mistakes)
