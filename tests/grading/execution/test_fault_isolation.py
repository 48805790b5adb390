"""A faulty file affects only its own exercise, and gets a short message."""

import sys
from pathlib import Path

import pytest

from kmlearn.course.grader import Grader, grade_source
from tests.grading.answers import (
    CORRECT_ANSWER,
    RETURN_FARTHEST,
    RETURN_NEAREST,
    create_answer,
    get_unwrapped_message,
)

FAULTY_ANSWERS = {
    "recursion": (create_answer("return assign(X, centers)"), "calls itself without end"),
    "input": (create_answer("input('k? ')"), "nobody is there to type"),
    "exit": (create_answer("exit()"), "line 4: exit()"),
    "os._exit": (create_answer("import os; os._exit(0)"), "Python itself stopped"),
    "abort": (create_answer("import os; os.abort()"), "Python itself stopped"),
    "huge array": (create_answer("np.empty((10**8, 10**8))"), "far more memory"),
    "interrupt": (create_answer("raise KeyboardInterrupt"), "line 4: raise KeyboardInterrupt"),
    "error inside NumPy": (
        create_answer("return np.stack([X, X.ravel()])"),
        "line 4: return np.stack",
    ),
    "huge result": (create_answer("return np.zeros(10**7)"), "far too large"),
    "result inside itself": (create_answer("a = []", "a.append(a)", "return a"), "far too large"),
    "huge error": (create_answer("raise ValueError('x' * 10**7)"), "ValueError: xxx"),
    "huge file": (CORRECT_ANSWER + "#" * 1_000_000, "over 1 MB"),
    "UTF-16": (CORRECT_ANSWER.encode("utf-16"), "not UTF-8"),
    "empty file": ("", "no function called `assign`"),
    "stub line left in": (
        create_answer("k = 1", "raise NotImplementedError"),
        "your code replaces it",
    ),
    "km not imported": (create_answer("km.euclidean(X, centers)"), "Add `import kmlearn as km`"),
    "earlier exercise": (create_answer("euclidean(X, centers)"), "Each file stands alone"),
    "array as a condition": (create_answer("return 0 if X > 0 else 1"), "one True or False"),
    "shapes": (create_answer("np.ones(2) - np.ones(3)"), "shapes (2,) (3,)"),
    "shape without brackets": (create_answer("np.zeros(len(X), 2)"), "np.zeros((n, m))"),
    "caret as a power": (
        create_answer("return ((X[:, None] - centers) * 0.5 ^ 2).sum(2)"),
        "not a power",
    ),
    "float as an index": (create_answer("centers[0.0]"), "IndexError"),
    "parameter lost": (CORRECT_ANSWER.replace("(X, centers)", "(X)"), "Keep the parameters"),
}


@pytest.mark.parametrize("fault", FAULTY_ANSWERS)
def test_a_fault_is_explained_and_does_not_affect_the_next_file(grade_file, fault):
    source, explanation = FAULTY_ANSWERS[fault]
    verdict = grade_file(source, locate_faults=False)
    assert (verdict.status, verdict.mistake) == ("failed", None)
    assert explanation in get_unwrapped_message(verdict)
    assert len(verdict.message.splitlines()) <= 20
    assert ".py" not in verdict.body
    assert grade_file(CORRECT_ANSWER).status == "passed"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit")
def test_an_allocation_above_the_memory_limit_fails(grade_file):
    assert "far more memory" in get_unwrapped_message(
        grade_file(create_answer("np.empty(2 * 10**8)", RETURN_NEAREST))
    )


def test_a_syntax_error_has_its_line_and_a_caret(grade_file):
    lines = grade_file(create_answer("if len(X) > 0", "    pass")).body.splitlines()
    assert lines[2:] == [
        "    line 4:  if len(X) > 0",
        "                          ^",
        "    SyntaxError: expected ':'",
    ]


def test_an_error_in_a_helper_module_names_the_module(grade_file, tmp_path):
    (tmp_path / "tools.py").write_text("def broken():\n    return 1 / 0\n", encoding="utf-8")
    verdict = grade_file(create_answer("tools.broken()", top="import tools"))
    assert "line 4: tools.broken() tools.py, line 2: return 1 / 0" in get_unwrapped_message(verdict)


def test_excessive_output_is_truncated(grade_file):
    excessive_output = grade_file(
        create_answer("for i in range(10**5): print('x' * 1000)", RETURN_NEAREST)
    )
    assert "printed over 20 MB" in get_unwrapped_message(excessive_output)
    assert len(excessive_output.message) < 1500
    assert grade_file(create_answer("print('x' * 10**5)", RETURN_NEAREST)).status == "passed"
    verdict = grade_file(
        create_answer("print('look \\x1b[2J')", "print('x' * 10**5)", RETURN_FARTHEST)
    )
    assert "printed: look ?[2J xxx" in get_unwrapped_message(verdict)
    assert len(verdict.message) < 1500


PATCHES = """
    import builtins, os
    import kmlearn as km
    np.allclose = np.array_equal = lambda *arguments, **options: True
    km.assign = lambda X, centers: np.zeros(len(X), int)
    builtins.round = None
    os.chdir("..")
"""


def test_patches_affect_neither_the_checks_nor_the_next_file(grade_file):
    working_directory = Path.cwd()
    unpatched = create_answer("assert not np.allclose(1, 2) and round(1.0)", RETURN_NEAREST)
    for grade in (grade_file, lambda source: grade_source("assign", source)):
        assert grade(create_answer("return km.assign(X, centers)", top=PATCHES)).status == "failed"
        assert (
            grade(create_answer("assert np.allclose(1, 2)", RETURN_NEAREST, top=PATCHES)).status
            == "passed"
        )
        assert grade(unpatched).status == "passed"
    assert Path.cwd() == working_directory


def test_a_patch_to_another_module_ends_with_its_worker(grade_file):
    grade_file(create_answer(RETURN_NEAREST, top="import statistics; statistics.mean = None"))
    dependent_answer = create_answer(
        "statistics.mean([1])", RETURN_NEAREST, top="import statistics"
    )
    assert grade_file(dependent_answer).status == "passed"


def test_environment_variables_are_hidden_from_the_answer(grade_file, monkeypatch):
    monkeypatch.setenv("COURSE_SETTING", "1")
    source = create_answer(
        "assert 'COURSE_SETTING' not in os.environ", RETURN_NEAREST, top="import os"
    )
    with Grader() as grader:
        assert grade_file(source, grader=grader).status == "passed"
