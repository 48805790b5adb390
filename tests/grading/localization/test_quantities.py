"""The quantities of each exercise must locate no fault in any correct answer."""

import numpy as np
import pytest

from kmlearn.course import EXERCISE_NAMES, load_exercise
from kmlearn.course.quantities import QUANTITY_FUNCTIONS
from kmlearn.grading.case_result import CaseResult, solve_cases
from kmlearn.grading.diagnosis.localization.analysis import generate_generic_cases
from kmlearn.grading.diagnosis.localization.experiments import ExperimentClient
from kmlearn.grading.diagnosis.localization.purity import extract_pure_program
from kmlearn.grading.diagnosis.localization.quantities import QuantityIndex, find_unexpected_value
from kmlearn.grading.execution.client import RunnerClient, RunnerResponse
from kmlearn.grading.execution.in_process import InProcessChannel
from tests.course.harness import load_answers

NAMES = [name for name in EXERCISE_NAMES if name in QUANTITY_FUNCTIONS]


def find_reported_code(name, source):
    """Return the text of the expression that the quantities report in `source`, or None."""
    exercise = load_exercise(name)
    program = extract_pure_program(source, exercise)
    if program is None:
        return None
    results = [CaseResult(*pair, RunnerResponse("")) for pair in solve_cases(exercise, 0)]
    experiments = ExperimentClient(RunnerClient(exercise, InProcessChannel()))
    with np.errstate(all="ignore"):
        baseline = next(generate_generic_cases(exercise, results, results[0]))
        trace = experiments.trace(program, baseline).trace
        index = QuantityIndex(exercise.quantities(baseline.case), trace)
        unexpected = index and find_unexpected_value(trace, index, has_crashed=False)
    return program.get_text(unexpected.node) if unexpected else None


def test_every_entry_belongs_to_an_exercise():
    assert set(QUANTITY_FUNCTIONS) <= set(EXERCISE_NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_no_fault_is_reported_in_a_correct_answer(name):
    answers = load_answers(name, "right_").items()
    assert {
        label: code for label, source in answers if (code := find_reported_code(name, source))
    } == {}


@pytest.mark.parametrize(
    ("name", "body", "expected_code"),
    [
        ("centroid", "total = X.sum(axis=0)\nreturn total / (len(X) + 1)", "total / (len(X) + 1)"),
        ("manhattan", "d = X[:, None] - Y\ns = d.sum(axis=2)\nreturn abs(s)", "d.sum(axis=2)"),
        (
            "wcss",
            "d = np.linalg.norm(X - centers[labels], axis=1)\nreturn d.mean()",
            "np.linalg.norm(X - centers[labels], axis=1)",
        ),
    ],
)
def test_the_first_wrong_operation_is_reported(name, body, expected_code):
    source = f"def {load_exercise(name).signature}:\n    " + body.replace("\n", "\n    ")
    assert find_reported_code(name, source) == expected_code
