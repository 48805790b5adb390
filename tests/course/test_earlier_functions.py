"""Test that `km.NAME` can stand in for the answer to the exercise NAME, as the stubs promise."""

from dataclasses import replace
from textwrap import indent

import pytest

from kmlearn.course import EXERCISE_NAMES, grader, load_exercise
from kmlearn.course.cases.examples import EXAMPLE_LINE_PATTERN
from kmlearn.course.grader import grade_source
from kmlearn.grading.schemas import StepSequence, TupleSchema
from tests.course.harness import load_answers

*EARLIER_NAMES, LAST_NAME = EXERCISE_NAMES


def create_delegating_source(exercise):
    """Return an answer to `exercise` that calls `km.NAME` by keyword, and unpacks its result."""
    call = f"km.{exercise.name}({', '.join(f'{name}={name}' for name in exercise.parameters)})"
    match exercise.result_schema:
        case StepSequence(item_schema=TupleSchema(parts=parts)):
            body = f"for {', '.join(parts)} in {call}:\n    yield {', '.join(parts)}"
        case TupleSchema(parts=parts):
            first, *others = parts
            body = (
                f"result = {call}\n{', '.join(parts)} = result\n"
                f"assert len(result) == {len(parts)} and result[0] is {first}\n"
                f"return {first}, {', '.join(others)}"
            )
        case _:
            body = f"return {call}"
    return f"import kmlearn as km\n\ndef {exercise.signature}:\n{indent(body, '    ')}\n"


@pytest.mark.parametrize("name", EARLIER_NAMES)
def test_function_passes_its_own_exercise_if_allowed(name, monkeypatch):
    exercise = replace(load_exercise(name), allowed_functions=(name,))
    monkeypatch.setattr(grader, "load_exercise", lambda name: exercise)
    verdict = grade_source(name, create_delegating_source(exercise), locate_faults=False)
    assert verdict.status == "passed", verdict.message


@pytest.mark.parametrize("name", EARLIER_NAMES)
def test_later_answer_may_run_the_contract_example(name):
    example = "\n".join(EXAMPLE_LINE_PATTERN.findall(load_exercise(name).contract))
    source = (
        f"from kmlearn import {name}\n"
        f"{load_answers(LAST_NAME)['right_stack']}\n"
        f"solve = {LAST_NAME}\n"
        f"def {LAST_NAME}(X, eps, min_samples):\n"
        f"    if len(X) == 1:\n        run_example()\n"
        f"    return solve(X, eps, min_samples)\n"
        f"def run_example():\n{indent(example, '    ')}\n"
    )
    verdict = grade_source(LAST_NAME, source, locate_faults=False)
    assert verdict.status == "passed", verdict.message


@pytest.mark.parametrize("name", EXERCISE_NAMES)
def test_function_is_forbidden_in_its_own_exercise(name):
    source = create_delegating_source(load_exercise(name))
    assert grade_source(name, source, locate_faults=False).mistake == "handed-over"
