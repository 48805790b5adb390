"""Test every kind of problem over many seeds."""

import math
import re
from functools import cache
from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.problems.blocks import Formula, Table
from kmlearn.course.problems.problem import (
    TOLERANCE,
    RejectedDrawError,
    create_numeric_question,
    create_selection_question,
)
from kmlearn.course.problems.registry import KINDS, PRACTICE_COUNT
from kmlearn.course.problems.rendering import render_blocks
from kmlearn.site.sources import DOCS_DIRECTORY
from tests.support import problem_solvers

KINDS_BY_NAME = {kind.name: kind for kind in KINDS}
DEFAULT_SEEDS = range(200)
ARITHMETIC = re.compile(r"[\d.+−×/()²√ ]*\d[\d.+−×/()²√ ]*")

for_each_kind = pytest.mark.parametrize("name", KINDS_BY_NAME)


@cache
def draw_problems(name, seeds=DEFAULT_SEEDS):
    kind = KINDS_BY_NAME[name]
    return [kind.draw_problem(np.random.default_rng(seed), seed) for seed in seeds]


@for_each_kind
@pytest.mark.parametrize(
    "seeds",
    [DEFAULT_SEEDS, pytest.param(range(200, 600), marks=pytest.mark.release)],
    ids=["default", "more"],
)
def test_the_answers_match_an_independent_solution(name, seeds):
    solve = getattr(problem_solvers, f"solve_{name.replace('-', '_')}")
    for problem in draw_problems(name, seeds):
        answers = solve(problem_solvers.Statement(problem))
        for question, answer in zip(problem.questions, answers, strict=True):
            if question.input_type == "text":
                assert question.expected == pytest.approx(np.ravel(answer).astype(float))
            else:
                labels = {question.labels[index] for index in question.expected}
                assert labels == (answer if question.input_type == "checkbox" else {answer})


@for_each_kind
def test_no_typed_value_matches_two_answers(name):
    for problem in draw_problems(name):
        for question in problem.questions:
            answers = [question.expected, *(mistake.answer for mistake in question.mistakes)]
            assert len(answers) == len(set(answers)) > 1
            if question.input_type == "text":
                for first, second in combinations(answers, 2):
                    assert np.abs(np.subtract(first, second)).max() > 2 * TOLERANCE


def evaluate_arithmetic(text):
    text = re.sub(r"√([\d.]+)", r"√(\1)", text)
    for symbol, code in {"−": "-", "×": "*", "²": "**2", "√": "sqrt"}.items():
        text = text.replace(symbol, code)
    return eval(text.strip(), {"sqrt": math.sqrt})


def find_equations(blocks):
    """Yield each pair of numeric sides in the formulas and tables of `blocks`, with its sign."""
    texts = [block for block in blocks if isinstance(block, Formula)]
    texts += [str(cell) for b in blocks if isinstance(b, Table) for row in b.rows for cell in row]
    for text in texts:
        parts = re.split(r" ([=≈]) ", text.rpartition(": ")[2])
        for (left, right), sign in zip(pairwise(parts[::2]), parts[1::2], strict=True):
            if ARITHMETIC.fullmatch(left) and ARITHMETIC.fullmatch(right):
                yield left, sign, right


def test_the_arithmetic_in_the_worked_solutions_is_true():
    problems = [problem for name in KINDS_BY_NAME for problem in draw_problems(name)]
    equations = {equation for problem in problems for equation in find_equations(problem.solution)}
    assert len(equations) > 1000
    for left, sign, right in equations:
        error = abs(evaluate_arithmetic(left) - evaluate_arithmetic(right))
        assert error < (1e-9 if sign == "=" else TOLERANCE), f"{left} {sign} {right}"


@for_each_kind
def test_the_markup_is_well_formed_with_small_rounded_numbers(name):
    for problem in draw_problems(name)[:25]:
        html = render_blocks([*problem.statement, *problem.solution])
        text = " ".join(ElementTree.fromstring(f"<div>{html}</div>").itertext())
        explanations = [m.explanation for question in problem.questions for m in question.mistakes]
        assert not re.search(r"\d{6}|\bnan\b|\binf\b|np\.|-\d|  ", " ".join([text, *explanations]))
        statement = problem_solvers.Statement(problem)
        values = np.append(statement.numbers, statement.values if statement.tables else [])
        assert (np.abs(values) < 100).all()


@for_each_kind
def test_the_practice_set_has_no_repeats(name):
    problems = KINDS_BY_NAME[name].draw_practice_set()
    assert len({render_blocks(problem.statement) for problem in problems}) == PRACTICE_COUNT
    assert all(first.answers != second.answers for first, second in pairwise(problems))


def test_a_draw_is_rejected_if_a_mistake_gives_the_expected_answer():
    with pytest.raises(RejectedDrawError):
        create_numeric_question("Mean?", 2 / 3, {"That is the median.": 0.68})
    with pytest.raises(RejectedDrawError):
        create_selection_question(
            "Which?", "AB", [True, False], {"That is Manhattan.": [True, False]}
        )


@pytest.mark.parametrize("number", CHAPTERS)
def test_each_chapter_but_the_projects_has_a_practice_section(number):
    path = DOCS_DIRECTORY / f"{CHAPTERS[number].path.rstrip('/')}.md"
    markdown = path.read_text(encoding="utf-8")
    has_section = "\n## Practice\n" in markdown and f"{{{{ problems({number}) }}}}" in markdown
    has_kinds = any(kind.chapter_number == number for kind in KINDS)
    assert has_section == has_kinds == (CHAPTERS[number].slug != "projects")


def test_the_guide_lists_every_kind():
    guide = (DOCS_DIRECTORY / "guides" / "exams.md").read_text(encoding="utf-8")
    assert [name for name in KINDS_BY_NAME if f"`{name}`" not in guide] == []
