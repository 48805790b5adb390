"""Test every exercise's example, hints and sample answers."""

import doctest

import numpy as np
import pytest

from kmlearn.course import EXERCISE_NAMES, load_exercise
from kmlearn.course.cases.examples import create_example_cases
from kmlearn.course.grader import grade_source
from kmlearn.grading.case_result import solve_cases
from kmlearn.grading.verdict import MESSAGE_WIDTH
from tests.course.harness import get_expected_mistake, load_answers

SAMPLES = [(name, label) for name in EXERCISE_NAMES for label in load_answers(name)]
QUICK_WRONG_ANSWER_COUNT = 2  # for each exercise; the release tests grade them all
QUICK_SAMPLES = [
    (name, label)
    for name in EXERCISE_NAMES
    for label in [
        *load_answers(name, "right_"),
        *list(load_answers(name, "wrong_"))[:QUICK_WRONG_ANSWER_COUNT],
    ]
] + [("quantize", "unnamed_contrast_stretched"), ("quantize", "unnamed_distinct_rows_and_columns")]
MAX_MESSAGE_LINE_COUNT = 24

parametrize_exercises = pytest.mark.parametrize("name", EXERCISE_NAMES)


@parametrize_exercises
def test_contract_example_is_correct(name):
    exercise = load_exercise(name)
    namespace = {"np": np, name: exercise.reference_solution}
    example = doctest.DocTestParser().get_doctest(exercise.contract, namespace, name, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example)
    assert results.attempted
    assert not results.failed


@parametrize_exercises
def test_contract_example_is_graded(name):
    exercise = load_exercise(name)
    example_cases = create_example_cases(exercise)
    graded_cases = [case for case, _ in solve_cases(exercise, 0)]
    assert example_cases
    np.testing.assert_equal(
        [vars(case) for case in graded_cases[: len(example_cases)]],
        [vars(case) for case in example_cases],
    )
    # Checks and pictures may use any attribute that all the generated cases have.
    shared_attributes = set.intersection(
        *({*vars(case)} for case in graded_cases[len(example_cases) :])
    )
    assert shared_attributes <= vars(example_cases[0]).keys()


@parametrize_exercises
def test_exercise_has_three_hints_three_right_answers_and_a_sample_of_each_mistake(name):
    exercise = load_exercise(name)
    assert len(set(exercise.hints)) == 3
    assert len(load_answers(name, "right_")) >= 3
    sampled_mistakes = set(map(get_expected_mistake, load_answers(name)))
    assert {mistake.name for mistake in exercise.mistakes} <= sampled_mistakes


@pytest.mark.parametrize(("name", "label"), QUICK_SAMPLES)
def test_sample_answer_gets_the_verdict_in_its_label(name, label):
    assert_verdict(name, label, seed=0)


@pytest.mark.release
@pytest.mark.parametrize(("name", "label"), SAMPLES)
def test_sample_answer_gets_the_same_verdict_on_several_seeds(name, label):
    for seed in range(4 if label.startswith("right_") else 2):
        assert_verdict(name, label, seed)


def assert_verdict(name, label, seed):
    verdict = grade_source(name, load_answers(name)[label], seed, locate_faults=False)
    status = "passed" if label.startswith("right_") else "failed"
    report = f"seed {seed}\n{verdict.message}"
    assert (verdict.status, verdict.mistake) == (status, get_expected_mistake(label)), report
    lines = verdict.message.splitlines()
    assert len(lines) <= MAX_MESSAGE_LINE_COUNT, report
    assert max(map(len, lines)) <= MESSAGE_WIDTH + 1, report
