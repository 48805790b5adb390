"""A function is graded although top-level code around it fails."""

import pytest

from kmlearn.course.grader import Grader, grade_source
from tests.grading.answers import (
    CORRECT_ANSWER,
    RETURN_FARTHEST,
    RETURN_NEAREST,
    create_answer,
    get_unwrapped_message,
)

FAILING_STATEMENTS = {
    "input()": "EOFError",
    "import sys; sys.exit(0)": "SystemExit",
    "X = np.loadtxt('absent.csv')": "FileNotFoundError",
    "assert assign(np.eye(2), np.eye(2)) is None": "AssertionError",
    "import absent_package": "ModuleNotFoundError",
    "from absent_package import *": "ModuleNotFoundError",
    "print 'done'": "SyntaxError",
}


@pytest.mark.parametrize("statement", FAILING_STATEMENTS)
def test_a_correct_function_passes_and_the_failure_is_reported(grade_file, statement):
    for source, line in [
        (f"{CORRECT_ANSWER}{statement}\n", 5),
        (create_answer(RETURN_NEAREST, top=statement), 2),
    ]:
        if "assign" in statement and line == 2:
            continue
        for verdict in (grade_file(source), grade_source("assign", source)):
            assert verdict.status == "passed"
            assert f"line {line} ({FAILING_STATEMENTS[statement]})" in verdict.note
            assert statement in verdict.message


@pytest.mark.parametrize(
    ("statement", "cause"), [("while True: pass", "timeout"), ("import os; os._exit(0)", "crash")]
)
def test_a_top_level_timeout_or_crash_is_skipped(grade_file, statement, cause):
    with Grader(call_timeout_seconds=0.5) as grader:
        verdict = grade_file(CORRECT_ANSWER + statement, grader=grader)
    assert verdict.status == "passed"
    assert cause in verdict.note


def test_a_result_assigned_to_the_functions_name_is_skipped():
    verdict = grade_source("assign", CORRECT_ANSWER + "assign = assign(np.eye(2), np.eye(2))")
    assert verdict.status == "passed"
    assert "assigns another value" in verdict.note


def test_an_absent_module_on_the_line_of_a_needed_import_is_skipped():
    source = create_answer("np.zeros(1)", RETURN_NEAREST).replace("as np", "as np, absent_package")
    verdict = grade_source("assign", source)
    assert verdict.status == "passed"
    assert "line 1 (ModuleNotFoundError)" in verdict.note


def test_a_stub_left_below_the_function_is_skipped():
    stub = "def assign(X, centers):\n    raise NotImplementedError\n"
    assert grade_source("assign", CORRECT_ANSWER + stub).status == "passed"


@pytest.mark.parametrize(("name", "has_note"), [("math", True), ("distnaces", False)])
def test_only_an_undefined_module_name_is_noted(name, has_note):
    verdict = grade_source("assign", create_answer(f"return {name}.inf"), locate_faults=False)
    assert verdict.status == "failed"
    assert (name in verdict.note) is has_note


def test_an_incorrect_function_is_diagnosed_once():
    preliminary = []
    verdict = grade_source(
        "assign", create_answer(RETURN_FARTHEST) + "input()", on_failure=preliminary.append
    )
    assert verdict.mistake == "farthest-center"
    assert "EOFError" in verdict.note
    assert len(preliminary) == 1
    assert all(verdict.body.startswith(each.body) for each in preliminary)


@pytest.mark.parametrize(
    ("source", "error"),
    [
        (create_answer("return np.zeros(1)").replace("numpy", "nunpy") + "input()", "'nunpy'"),
        ("input()\nK = 1 / 0\n" + create_answer("return K"), "ZeroDivisionError"),
        (create_answer("labels = 1") + "return labels", "SyntaxError"),
        (create_answer("if True", RETURN_NEAREST), "SyntaxError"),
    ],
)
def test_a_failure_that_the_function_depends_on_is_the_verdict(source, error):
    verdict = grade_source("assign", source)
    assert (verdict.status, verdict.mistake) == ("failed", None)
    assert error in get_unwrapped_message(verdict)
    assert "NameError" not in verdict.message
