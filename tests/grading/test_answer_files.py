"""Grade files in the styles and encodings that students use."""

import subprocess
import sys

import pytest

from kmlearn.course import render_stub
from kmlearn.course.grader import grade_function, grade_source
from kmlearn.grading.source import is_self_contained
from tests.grading.answers import CORRECT_ANSWER, RETURN_FARTHEST, RETURN_NEAREST, create_answer

DATACLASS = """\
from __future__ import annotations
from dataclasses import dataclass
@dataclass
class Point:
    x: float
"""
DECORATOR = """
    import functools
    def logged(function):
        @functools.wraps(function)
        def wrapper(*arguments):
            print(arguments)
            return function(*arguments)
        return wrapper
    @logged"""
SELF_TEST = """
import kmlearn as km
np.random.seed(0)
points = np.random.rand(5, 2)
assert (assign(points, points[:2]) == km.assign(points, points[:2])).all()
"""
CORRECT_FILES = {
    "BOM and CRLF": b"\xef\xbb\xbf" + CORRECT_ANSWER.replace("\n", "\r\n").encode(),
    "CR": CORRECT_ANSWER.replace("\n", "\r").encode(),
    "tabs": CORRECT_ANSWER.replace("    ", "\t"),
    "declared Latin-1": b"# coding: latin-1\n# caf\xe9\n" + CORRECT_ANSWER.encode(),
    "test code at the top level": CORRECT_ANSWER + SELF_TEST,
    "main block": CORRECT_ANSWER + "if __name__ == '__main__':\n    input()\n",
    "dataclass": DATACLASS + CORRECT_ANSWER,
    "decorator": create_answer(RETURN_NEAREST, top=DECORATOR),
    "renamed parameters": CORRECT_ANSWER.replace("X", "points").replace("centers", "C"),
    "list": create_answer(RETURN_NEAREST + ".tolist()"),
    "tuple of whole floats": create_answer(
        f"return tuple(map(float, {RETURN_NEAREST.removeprefix('return ')}))"
    ),
    "int32": create_answer(RETURN_NEAREST + ".astype(np.int32)"),
    "warnings": create_answer("np.log(-X)", "np.mean([])", RETURN_NEAREST),
    "breakpoint": create_answer("breakpoint()", RETURN_NEAREST),
    "raw output": create_answer(
        "os.write(1, b'{}\\n')", "sys.stdout.flush()", RETURN_NEAREST, top="import os, sys"
    ),
    "thread left running": create_answer(
        RETURN_NEAREST,
        top="import threading, time; threading.Thread(target=time.sleep, args=[99]).start()",
    ),
}


@pytest.mark.parametrize("style", CORRECT_FILES)
def test_a_correct_answer_passes(grade_file, style):
    verdict = grade_file(CORRECT_FILES[style])
    assert verdict.status == "passed", verdict.message


def test_a_helper_module_is_reloaded_and_not_cached(grade_file, tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit", encoding="utf-8")
    for source, status in [(create_answer(RETURN_FARTHEST), "failed"), (CORRECT_ANSWER, "passed")]:
        (tmp_path / "tools.py").write_text(source, encoding="utf-8")
        assert grade_file("import random\nfrom tools import assign").status == status
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + render_stub("assign").replace("\n", "\r\n").encode(),
        render_stub("assign").replace("    ", "\t") + "# I will start tomorrow\n",
        "def assign(X, centers):\n    'Another release.'\n    raise NotImplementedError('to do')",
    ],
    ids=["BOM and CRLF", "tabs and a comment", "another release"],
)
def test_a_stub_is_to_do_however_it_was_saved(grade_file, content):
    assert grade_file(content).status == "todo"


def test_a_file_its_text_and_its_function_get_the_same_message(grade_file):
    namespace = {}
    exec(create_answer(RETURN_FARTHEST), namespace)
    verdicts = [
        grade_file(create_answer(RETURN_FARTHEST), locate_faults=False),
        grade_source("assign", create_answer(RETURN_FARTHEST), locate_faults=False),
        grade_function("assign", namespace["assign"]),
    ]
    assert {(verdict.mistake, verdict.body) for verdict in verdicts} == {
        ("farthest-center", verdicts[0].body)
    }


def test_a_stub_in_a_notebook_is_to_do():
    namespace = {}
    exec(render_stub("assign"), namespace)
    assert grade_function("assign", namespace["assign"]).status == "todo"


def test_the_same_file_gets_the_same_verdict(grade_file):
    source = create_answer(
        "print(set('abcdefgh'), random.Random().random())",
        "return np.random.default_rng().integers(len(centers), size=len(X))",
        top="import random",
    )
    assert grade_file(source).message == grade_file(source).message


def test_the_seed_changes_the_cases(grade_file):
    first, second = (
        grade_file(CORRECT_ANSWER, seed=seed).example.case.X.tolist() for seed in (0, 1)
    )
    assert first != second


@pytest.mark.parametrize(
    "line", ["import os", "from tools import f", "np.sum = 0", "setattr(np, 'a', 0)", "np.__dict__"]
)
def test_an_answer_with_external_effects_is_not_self_contained(line):
    assert is_self_contained(CORRECT_ANSWER)
    assert not is_self_contained(CORRECT_ANSWER + line)


def test_a_worker_can_start_before_numpy_is_imported():
    code = "import sys, kmlearn.course.grader; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("start", ["return 1 / 0", "return 1 / / 0"])
def test_a_long_line_ends_in_an_ellipsis(grade_file, start):
    assert "…" in grade_file(create_answer(start + " + 1" * 40)).body


def test_a_cp1252_comment_passes_with_a_note(grade_file):
    verdict = grade_file(f"# José’s answer\r\n{CORRECT_ANSWER}".encode("cp1252"))
    assert verdict.status == "passed"
    assert "UTF-8" in verdict.note
    assert "UTF-8" in verdict.message


@pytest.mark.parametrize(
    ("content", "cause"),
    [(CORRECT_ANSWER.encode("utf-16"), "UTF-8"), (CORRECT_ANSWER + "#" * 10**6, "1 MB")],
    ids=["UTF-16", "too large"],
)
def test_an_unreadable_file_has_a_note(grade_file, content, cause):
    verdict = grade_file(content)
    assert verdict.status == "failed"
    assert cause in verdict.note
