"""Each layout is graded both as a student's directory and as a submission."""

import zipfile

import pytest

from kmlearn.course import render_stub
from kmlearn.course.grader import Grader
from kmlearn.workspace.discovery import discover_answers
from kmlearn.workspace.verdicts import grade_answer
from tests.support.answers import CORRECT_ASSIGN, FARTHEST_ASSIGN
from tests.support.commands import write_file
from tests.support.notebooks import write_notebook

STUB = render_stub("assign")
DISTANCES = "def euclidean(X, Y):\n    return (((X[:, None] - Y) ** 2).sum(axis=2)) ** 0.5\n"
USES_DISTANCES = "\ndef assign(X, centers):\n    return euclidean(X, centers).argmin(axis=1)\n"


@pytest.fixture(scope="module")
def grader():
    with Grader() as shared_grader:
        yield shared_grader


@pytest.fixture(params=[False, True], ids=["home", "submission"])
def grade_files(request, grader, tmp_path):
    """Return a function that writes a dict of files, and grades `assign` among them."""

    def grade(files):
        for name, text in files.items():
            archive_name, separator, member = name.partition(".zip/")
            if separator and not request.param:
                with zipfile.ZipFile(tmp_path / f"{archive_name}.zip", "a") as archive:
                    archive.writestr(member, text)
            elif name.endswith(".ipynb"):
                write_notebook(tmp_path / name, text)
            else:
                write_file(tmp_path / name, text)
        with discover_answers(tmp_path, ["assign"], is_submission=request.param) as discovery:
            return grade_answer(grader, discovery, "assign", locate_faults=False)

    return grade


@pytest.mark.parametrize(
    "filename",
    [
        "07_assign_final.py",
        "07_assign (1).py",
        "07_assign.py.txt",
        "week2.py",
        "Untitled.ipynb",
        "work.zip/exercises/07_assign.py",
        "work/07_assign.py",
    ],
)
def test_a_stub_and_an_unrelated_file_hide_nothing(grade_files, filename):
    verdict = grade_files({"07_assign.py": STUB, "01_centroid.py": "", filename: CORRECT_ASSIGN})
    assert (verdict.status, verdict.note) == ("passed", "")
    assert verdict.location.replace("\\", "/").endswith(filename)


def test_identical_copies_are_one_answer(grade_files):
    copy = "# A copy\r\n" + CORRECT_ASSIGN.replace("\n", "\r\n")
    verdict = grade_files(
        {
            "07_assign.py": CORRECT_ASSIGN,
            "07_assign copy.py": copy,
            "a.zip/assign.py": CORRECT_ASSIGN,
        }
    )
    assert verdict.status == "passed"
    assert verdict.location.endswith("07_assign.py")


@pytest.mark.parametrize(
    "filenames", [("07_assign (1).py", "07_assign.py"), ("07_assign_v2.py", "week2.ipynb")]
)
def test_different_answers_of_equal_rank_are_named_and_not_graded(grade_files, filenames):
    verdict = grade_files(dict(zip(filenames, [CORRECT_ASSIGN, FARTHEST_ASSIGN], strict=True)))
    assert (verdict.status, verdict.mistake) == ("failed", None)
    assert " and ".join(filenames) in verdict.note


def test_a_draft_is_ignored_but_named_after_a_failure(grade_files):
    assert (
        grade_files({"07_assign.py": CORRECT_ASSIGN, "07_assign_old.py": FARTHEST_ASSIGN}).note
        == ""
    )
    verdict = grade_files({"07_assign.py": FARTHEST_ASSIGN, "07_assign_old.py": CORRECT_ASSIGN})
    assert verdict.mistake == "farthest-center"
    assert "07_assign_old.py" in verdict.note


@pytest.mark.parametrize(
    "text", ["", STUB + "print('hello')\n", "\0", STUB.replace("raise NotImplementedError", "pass")]
)
def test_a_file_without_the_function_hides_no_notebook(grade_files, text):
    assert grade_files({"07_assign.py": text}).status == "failed"
    assert grade_files({"week2.ipynb": CORRECT_ASSIGN}).status == "passed"


def test_a_helper_in_another_exercises_file_is_named_but_not_graded(grade_files):
    verdict = grade_files(
        {"07_assign.py": STUB, "10_lloyd.py": CORRECT_ASSIGN, "test_mine.py": CORRECT_ASSIGN}
    )
    assert verdict.status == "todo"
    assert verdict.note.endswith(": 10_lloyd.py.")


def test_a_syntax_error_in_one_function_of_a_script_affects_no_other(grade_files):
    verdict = grade_files(
        {"week2.py": f"def update(X:\n    pass\n{CORRECT_ASSIGN}while True: pass"}
    )
    assert (verdict.status, verdict.note) == ("passed", "")


IMPORTS = {
    "the exercises package": ("helpers.py", "from exercises.helpers import euclidean"),
    "a module of the package": (
        "helpers.py",
        "from exercises import helpers\neuclidean = helpers.euclidean",
    ),
    "another package name": ("helpers.py", "from week2.helpers import euclidean"),
    "a relative import": ("helpers.py", "from .helpers import euclidean"),
    "a real package": ("tools/distances.py", "from tools.distances import euclidean"),
    "a subdirectory of the package": (
        "tools/distances.py",
        "from exercises.tools.distances import euclidean",
    ),
    "a renamed helper": ("helpers-1.py", "from helpers import euclidean"),
    "a renamed answer": ("02_euclidean-1.py", "euclidean = __import__('02_euclidean').euclidean"),
    "a renamed answer in the package": (
        "02_euclidean (1).py",
        "import importlib\neuclidean = importlib.import_module('exercises.02_euclidean').euclidean",
    ),
}


@pytest.mark.parametrize("label", IMPORTS)
def test_an_answer_imports_the_students_own_modules(grade_files, label):
    filename, statement = IMPORTS[label]
    files = {filename: f"{DISTANCES}input()\n", "07_assign.py": statement + USES_DISTANCES}
    if "/" in filename:
        files[filename] = DISTANCES
    verdict = grade_files(files | {"02_euclidean.py": render_stub("euclidean")})
    assert (verdict.status, verdict.note) == ("passed", ""), verdict.message


@pytest.mark.parametrize(
    "statement", ["data = open('absent.csv')", "!pip install numpy", "import absent_package"]
)
def test_a_failing_statement_in_a_helper_module_is_skipped_and_reported(grade_files, statement):
    answer = "from helpers import euclidean" + USES_DISTANCES
    verdict = grade_files({"helpers.py": f"{statement}\n{DISTANCES}", "07_assign.py": answer})
    assert verdict.status == "passed"
    assert "skipped helpers.py, line 1" in verdict.message


@pytest.mark.parametrize(
    ("helpers", "error"),
    [
        (DISTANCES.replace("0.5", "* 0.5"), "SyntaxError"),
        ("POWER = float(open('absent.txt').read())\n" + DISTANCES.replace("0.5", "POWER"), "POWER"),
    ],
)
def test_a_needed_statement_that_fails_in_a_helper_module_is_noted(grade_files, helpers, error):
    answer = "from helpers import euclidean" + USES_DISTANCES
    verdict = grade_files({"helpers.py": helpers, "07_assign.py": answer})
    assert verdict.status == "failed"
    assert error in verdict.note


def test_a_skipped_definition_is_noted_after_a_star_import(grade_files):
    helpers = DISTANCES.replace("0.5", "* 0.5")
    answer = "from helpers import *" + USES_DISTANCES
    assert "euclidean" in grade_files({"helpers.py": helpers, "07_assign.py": answer}).note


@pytest.mark.parametrize(
    "statement",
    [
        "from week2.distances import euclidean",
        "from week2 import distances\neuclidean = distances.euclidean",
    ],
)
def test_a_helper_imports_another_through_the_students_directory_name(grade_files, statement):
    answer = "from helpers import euclidean" + USES_DISTANCES
    files = {"07_assign.py": answer, "helpers.py": statement, "distances.py": DISTANCES}
    assert grade_files(files).status == "passed"


@pytest.mark.parametrize(
    ("old_helpers", "status"), [(DISTANCES, "passed"), (DISTANCES.replace("0.5", "-1"), "failed")]
)
def test_copies_are_identical_only_if_their_helpers_are(grade_files, old_helpers, status):
    answer = "from helpers import euclidean" + USES_DISTANCES
    files = {"old/07_assign.py": answer, "old/helpers.py": old_helpers}
    verdict = grade_files(files | {"final/07_assign.py": answer, "final/helpers.py": DISTANCES})
    assert verdict.status == status
    assert ("final/07_assign.py and old/07_assign.py" in verdict.note) is (status == "failed")


def test_a_test_module_with_the_only_implementation_is_unused(tmp_path):
    write_file(tmp_path / "test_week2.py", CORRECT_ASSIGN)
    discovery = discover_answers(tmp_path, ["assign"], is_submission=True)
    assert discovery.unused_files == ["test_week2.py"]


def test_a_submission_can_open_a_renamed_answer_by_its_original_path(grader, tmp_path):
    write_file(tmp_path / "02_euclidean-1.py", DISTANCES)
    write_file(tmp_path / "07_assign-1.py", "exec(open('02_euclidean.py').read())" + USES_DISTANCES)
    discovery = discover_answers(tmp_path, ["assign"], is_submission=True)
    assert grade_answer(grader, discovery, "assign").status == "passed"


def test_unused_files_are_those_that_may_hold_ungraded_work(tmp_path):
    files = {
        "07_assign.py": "import helpers\n" + CORRECT_ASSIGN,
        "copy/07_assign.py": "import helpers\n" + CORRECT_ASSIGN,
        "07_assign_old.py": FARTHEST_ASSIGN,
        "08_update.py": render_stub("update"),
        "02_euclidean.py": DISTANCES,
        "helpers.py": "K = 1",
        "conftest.py": "import pytest",
        "homework.py": "def asign(X, centers): pass",
        "damaged.ipynb": "{",
    }
    for name, text in files.items():
        write_file(tmp_path / name, text)
    discovery = discover_answers(tmp_path, ["assign", "update"], is_submission=True)
    assert discovery.unused_files == ["07_assign_old.py", "damaged.ipynb", "homework.py"]
    assert discovery.has_answers
    assert not discover_answers(tmp_path, ["update"], is_submission=True).has_answers


def test_a_damaged_zip_or_notebook_is_named(grader, tmp_path):
    write_file(tmp_path / "work.zip", "not a zip")
    write_file(tmp_path / "week2.ipynb", '{"cells": 3}')
    with discover_answers(tmp_path, ["assign"]) as discovery:
        verdict = grade_answer(grader, discovery, "assign")
    assert verdict.status == "todo"
    assert "work.zip was not read" in verdict.note
    assert "week2.ipynb was not read" in verdict.note
