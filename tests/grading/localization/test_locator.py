"""Fault localisation, on model-written answers to the course's exercises."""

import logging
from pathlib import Path
from textwrap import dedent

import pytest

from kmlearn.course import load_exercise
from kmlearn.course.grader import Answer, Grader, grade_source
from kmlearn.grading.diagnosis.localization import locator
from kmlearn.grading.diagnosis.localization.purity import extract_pure_program
from tests.support.marked_answers import parse_answer, read_answers

DIRECTORY = Path(__file__).parent
MARKED_ANSWERS = [each for path in sorted(DIRECTORY.glob("*.txt")) for each in read_answers(path)]
CORRECT_CENTROID = "def centroid(X):\n    return X.mean(axis=0)\n"


@pytest.fixture(autouse=True)
def assert_no_internal_error(caplog):
    caplog.set_level(logging.INFO, locator.logger.name)
    yield
    assert not caplog.get_records("call")


def find_answer(description):
    [answer] = [each for each in MARKED_ANSWERS if description in each.description]
    return answer


def grade_answer(answer, **options):
    return grade_source(answer.name, answer.source, **options)


def grade_text(name, text, **options):
    return grade_answer(parse_answer(name, dedent(text)), **options)


def unwrap(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("description", "expected_evidence"),
    [
        ("best = np.inf outside", "This runs once, before the loop on line 5."),
        ("rounds each mean", "`new[j]` becomes"),
        ("labels.all() == old.all()", "this condition is True"),
        ("starts from a view", "shares its memory with the argument `X`"),
        ("fills only the upper triangle", "this loop runs over"),
        ("takes the largest second difference", "The numbers that go into it are right"),
        ("del C[i]; del C[j]", "as line 13 left it"),
    ],
)
def test_the_faulty_line_is_quoted_with_evidence(description, expected_evidence):
    answer = find_answer(description)
    verdict = grade_answer(answer)
    line = verdict.lines[0]
    assert line in answer.faulty_lines
    assert f"line {line}:  {answer.source.splitlines()[line - 1].strip()}" in verdict.body
    assert expected_evidence in unwrap(verdict.body)
    assert verdict.to_json()["lines"] == list(verdict.lines)


def test_only_the_last_hint_reveals_the_edit():
    verdict = grade_answer(find_answer("b - a / max(a, b)"))
    line_hint, change_hint, edit_hint = verdict.hints
    assert "line 12:" in line_hint
    assert "brackets" in change_hint
    assert "+         out.append((b - a) / max(a, b))" in edit_hint
    assert "(b - a)" not in verdict.message + line_hint + change_hint


@pytest.mark.parametrize(
    ("description", "mistake"),
    [("no root and return inside", "no-root"), ("not squared and mean", "not-squared")],
)
def test_of_two_mistakes_the_one_in_the_example_is_named(description, mistake):
    answer = find_answer(description)
    verdict = grade_answer(answer)
    assert (verdict.mistake, set(verdict.lines)) == (mistake, answer.faulty_lines)


def test_an_exception_is_traced_to_the_line_that_made_the_operand():
    verdict = grade_answer(find_answer(".min(axis=0) for .min(axis=1)"))
    assert verdict.lines[0] == 6
    assert "array of shape (1,); `d2` comes from line 6" in unwrap(verdict.body)


@pytest.mark.parametrize(
    ("statement", "expected", "unexpected"),
    [
        ("return np.max(x[0], x[1] + 0.5)", "second argument of np.max is an axis", "int("),
        ("return 1 if x < 1 else 0", "be a single number", "must match"),
        ("return 1 if x == X[1] else 0", "all elements must match", "single number"),
        ("return X[X[0, 0] * 0.0]", "must be an integer", "is an axis"),
        ("return x + np.ones(99)", "`np.ones(99)` is a float array of shape (99,)", "keepdims"),
    ],
)
def test_the_advice_on_an_exception_fits_its_operands(statement, expected, unexpected):
    body = unwrap(grade_text("centroid", f"def centroid(X):\n    x = X[0]\n    {statement}").body)
    assert expected in body
    assert unexpected not in body


@pytest.mark.parametrize(
    ("statement", "mistake"),
    [
        ("print(total / len(X))", "prints-instead-of-returning"),
        ("mean = total / len(X)", "no-return"),
        ("return total / len(np.random.permutation(X))", "global-random-state"),
        ("return km.centroid(X)", "handed-over"),
    ],
)
def test_a_built_in_mistake_has_a_line(statement, mistake):
    text = f"import kmlearn as km\ndef centroid(X):\n    total = X.sum(axis=0)\n    {statement}"
    verdict = grade_text("centroid", text)
    assert (verdict.mistake, verdict.lines) == (mistake, (5,))


def test_a_stub_line_that_is_left_in_is_the_only_line_reported():
    text = "def centroid(X):\n    raise NotImplementedError\n    return X.mean(0)"
    verdict = grade_text("centroid", text)
    assert verdict.lines == (3,)
    assert "is a type" not in verdict.body


def test_an_endless_loop_is_located_and_may_only_be_slow():
    answer = find_answer("never ends from a start")
    assert grade_answer(answer, timeout_seconds=1.5).lines == (15,)
    verdict = grade_answer(answer, timeout_seconds=0.3, locate_faults=False)
    assert "may only be slow" in unwrap(verdict.body)
    assert verdict.note.startswith("Timeout")


def test_the_verdict_is_reported_first_and_is_the_same_without_localisation():
    answer, preliminary = find_answer("rounds each mean"), []
    verdict = grade_answer(answer, on_failure=preliminary.append)
    assert [(each.status, each.lines) for each in preliminary] == [("failed", ())]
    assert verdict.body.startswith(preliminary[0].body)
    assert grade_answer(answer, locate_faults=False).body.startswith(preliminary[0].body)


def test_an_internal_error_leaves_the_verdict_intact(monkeypatch):
    monkeypatch.setattr(locator, "Analysis", None)
    monkeypatch.setattr(locator, "logger", logging.Logger("detached", logging.ERROR))
    verdict = grade_answer(find_answer("rounds each mean"))
    assert (verdict.status, verdict.lines) == ("failed", ())


def test_a_fresh_worker_a_reused_one_and_this_process_give_the_same_message(tmp_path):
    answer = find_answer("scores the start")
    with Grader() as grader:
        bodies = {
            grader.grade(Answer(answer.name, answer.source, tmp_path / "a.py")).body
            for _ in range(2)
        }
    assert bodies == {grade_answer(answer).body}


@pytest.mark.parametrize(
    "code",
    [
        "open('x', 'w')",
        "np.save('x', X)",
        "X.tofile('x')",
        "import os",
        "import subprocess as s",
        "from urllib.request import urlopen",
        "from numpy import savetxt",
        "import helpers",
        "import sys; sys.modules",
        "import kmlearn as km; km.datasets",
        "__import__('socket')",
        "eval('1')",
    ],
)
def test_code_that_can_reach_the_system_is_never_edited(code):
    exercise = load_exercise("centroid")
    assert extract_pure_program(CORRECT_CENTROID, exercise)
    assert not extract_pure_program(CORRECT_CENTROID.replace("return", f"{code}; return"), exercise)


def test_top_level_code_runs_once_and_its_output_is_shown(tmp_path):
    log = tmp_path / "log.txt"
    text = f"""
        def centroid(X):
            return X.mean(axis=1)
        with open({str(log)!r}, "a") as file:
            file.write("x")
        print("my test:", centroid(np.eye(2)))
    """
    verdict = grade_text("centroid", text)
    assert (verdict.lines, log.read_text(encoding="utf-8")) == ((3,), "x")
    assert "my test: [0.5 0.5]" in verdict.body


def test_an_array_that_grows_without_bound_is_stopped():
    text = """
        def medoid(D, members):
            rows = np.array(members)
            for _ in range(40):
                rows = rows + 0
            return rows.size + len(D)
    """
    assert grade_text("medoid", text).status == "failed"  # An edit makes `rows = D[rows] + 0`.


@pytest.mark.release
def test_most_marked_answers_get_a_faulty_line_and_few_a_wrong_one():
    verdicts = [grade_answer(answer, timeout_seconds=3) for answer in MARKED_ANSWERS]
    pairs = zip(verdicts, MARKED_ANSWERS, strict=True)
    outcomes = [
        verdict.lines[0] in answer.faulty_lines for verdict, answer in pairs if verdict.lines
    ]
    assert {verdict.status for verdict in verdicts} == {"failed"}
    assert outcomes.count(True) >= 0.8 * len(MARKED_ANSWERS)
    assert outcomes.count(False) <= 0.05 * len(MARKED_ANSWERS)
