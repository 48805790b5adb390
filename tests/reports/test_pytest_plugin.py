import json
import sys
from xml.etree import ElementTree

import pytest

from kmlearn.course import EXERCISE_NAMES
from kmlearn.workspace.stub_files import write_missing_stubs
from tests.support.answers import CORRECT_ASSIGN, CORRECT_CENTROID, FARTHEST_ASSIGN
from tests.support.commands import KMLEARN, run_process, write_file
from tests.support.notebooks import write_notebook


@pytest.fixture
def directory(tmp_path):
    write_missing_stubs(tmp_path / "exercises")
    return tmp_path / "exercises"


def run_pytest(working_directory, *arguments, **variables):
    command = [sys.executable, "-P", "-m", "pytest", *arguments]
    return run_process(command, working_directory, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", **variables)


def test_each_exercise_has_a_test_with_the_message_of_grade(directory):
    write_file(directory / "01_centroid.py", CORRECT_CENTROID)
    (directory / "02_euclidean.py").unlink()
    write_file(directory / "03_manhattan copy.py", "")
    write_file(directory / "07_assign.py", FARTHEST_ASSIGN)
    result = run_pytest(directory.parent, "exercises", "--junitxml=report.xml")
    assert result.returncode == 1
    assert f"2 failed, 1 passed, {len(EXERCISE_NAMES) - 3} to do" in result.stdout

    cases = ElementTree.parse(directory.parent / "report.xml").findall(".//testcase")
    assert [case.get("name") for case in cases] == list(EXERCISE_NAMES)
    entries = json.loads(run_process([*KMLEARN, "grade", "--json"], directory.parent).stdout)[
        "exercises"
    ]
    expected = [None if entry["score"] else entry["message"] for entry in entries]
    assert [case.findtext("failure") for case in cases] == expected
    assert entries[6]["message"] in result.stdout


def test_a_stub_is_brief_and_does_not_pass(directory):
    result = run_pytest(directory, "-q", "-k", "assign")
    assert result.returncode == 1
    assert result.stdout.splitlines()[1] == "Still to do: assign"
    assert len(result.stdout.splitlines()) == 3


def test_a_selected_file_is_not_imported_by_pytest(directory, tmp_path_factory):
    not_in_pytest = "import sys\nassert 'pytest' not in sys.modules\n"
    path = write_file(
        (directory / "07_assign.py").rename(directory / "3_Assign.py"),
        not_in_pytest + CORRECT_ASSIGN,
    )
    write_file(directory / "numpy.py", "raise ImportError('this file hides the real NumPy')")
    result = run_pytest(tmp_path_factory.mktemp("elsewhere"), str(path), "--doctest-modules")
    assert result.returncode == 0, result.stdout
    assert " 1 passed in " in result.stdout


def test_a_failure_keeps_its_lines_in_a_windows_pipe(directory):
    write_file(directory / "07_assign.py", FARTHEST_ASSIGN)
    result = run_pytest(directory.parent, "-k", "assign", PYTHONIOENCODING="cp1252")
    assert "\nx 07 assign" in result.stdout
    assert "\\n" not in result.stdout


@pytest.mark.parametrize("filename", ["week2.py", "week2.ipynb"])
def test_a_script_or_notebook_has_a_test_for_each_of_its_answers(directory, filename):
    cells = [CORRECT_ASSIGN, CORRECT_CENTROID, "input()\n"]
    if filename.endswith(".py"):
        write_file(directory / filename, "".join(cells))
    else:
        write_notebook(directory / filename, *cells)
    result = run_pytest(directory.parent, f"exercises/{filename}")
    assert " 2 passed in " in result.stdout, result.stdout
    result = run_pytest(directory.parent, "exercises")
    assert f" 2 passed, {len(EXERCISE_NAMES) - 2} to do in " in result.stdout
