"""Test the autograder, unpacked into Gradescope's layout under a temporary root."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest

from kmlearn.classroom import autograder
from kmlearn.classroom.gradescope import write_autograder
from kmlearn.course import EXERCISE_NAMES, get_filename
from kmlearn.workspace.assignment import Assignment
from tests.course.harness import load_answers
from tests.support.answers import (
    CORRECT_ASSIGN,
    CORRECT_CENTROID,
    CRASHING_ASSIGN,
    FARTHEST_ASSIGN,
    INFINITE_LOOP_ASSIGN,
)
from tests.support.submissions import write_directory

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

ASSIGNMENT = Assignment({"centroid": 2, "assign": 3}, seed=4, overrides={"ana": {"assign": 1}})
LIBRARY_IMPORTS = """
import matplotlib.pyplot, pandas, scipy, sklearn
from kmlearn import datasets, plots
"""


@pytest.fixture
def root():
    """Return a directory that every user can enter, like /autograder."""
    with TemporaryDirectory() as directory:
        Path(directory).chmod(0o755)
        yield Path(directory)


def install_autograder(root, assignment):
    write_autograder(root / "autograder.zip", assignment)
    with ZipFile(root / "autograder.zip") as archive:
        for member in archive.infolist():
            Path(archive.extract(member, root / "source")).chmod(member.external_attr >> 16)
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "results").mkdir()


def grade_files(root, files):
    write_directory(root / "submission", files)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    subprocess.run([root / "run_autograder"], cwd=root, env={"PATH": path}, check=True)
    return json.loads((root / "results" / "results.json").read_bytes())


def test_results_agree_with_kmlearn_grade(root):
    install_autograder(root, ASSIGNMENT)
    results = grade_files(
        root, {"01_centroid.py": CORRECT_CENTROID, "07_assign.py": FARTHEST_ASSIGN}
    )
    assert results["score"] == 2
    assert [
        (test["name"], test["number"], test["status"], test["score"], test["max_score"])
        for test in results["tests"]
    ] == [("centroid", "01", "passed", 2, 2), ("assign", "07", "failed", 0, 3)]
    command = [sys.executable, "-m", "kmlearn", "grade", "assign", "--json", "--seed", "4"]
    process = subprocess.run([*command, "--dir", root / "submission"], capture_output=True)
    (expected,) = json.loads(process.stdout)["exercises"]
    # The first line has the file's location, and the last has the command for a hint.
    assert (
        results["tests"][1]["output"].splitlines()[1:-1] == expected["message"].splitlines()[1:-1]
    )
    assert "ana" not in (root / "source" / autograder.SETTINGS_FILENAME).read_text("utf-8")


@pytest.mark.parametrize(
    "source",
    [
        CRASHING_ASSIGN,
        "def assign(X, centers):\n    return bytearray(700 * 2**20) and 0\n",
        pytest.param(INFINITE_LOOP_ASSIGN, marks=pytest.mark.release),
    ],
    ids=["crash", "memory", "infinite loop"],
)
def test_failing_answer_affects_only_its_exercise(root, source):
    install_autograder(root, ASSIGNMENT)
    results = grade_files(root, {"01_centroid.py": CORRECT_CENTROID, "07_assign.py": source})
    assert results["score"] == 2
    assert "assign: " in results["output"]


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="Only root changes user")
def test_answer_runs_without_access_to_source_and_results(root):
    install_autograder(root, ASSIGNMENT)
    paths = [str(root / "results"), str(root / "source")]
    source = f"""\
import os
def centroid(X):
    assert os.geteuid() != 0 and not any(os.access(path, os.X_OK) for path in {paths})
    open("notes.txt", "w").close()
    return X.mean(axis=0)
"""
    results = grade_files(root, {"01_centroid.py": source})
    assert results["score"] == 2, results["tests"][0]["output"]


def test_finished_results_are_on_disk_when_the_run_is_terminated(root, monkeypatch):
    def grade_until_assign(grader, discovery, name, *arguments, **options):
        if name == "assign":
            raise KeyboardInterrupt
        return grade_exercise(grader, discovery, name, *arguments, **options)

    grade_exercise = autograder.grade_exercise
    monkeypatch.setattr(autograder, "grade_exercise", grade_until_assign)
    monkeypatch.setattr(autograder, "STUDENT_USER", None)
    write_directory(root / "submission", {"01_centroid.py": CORRECT_CENTROID})
    with pytest.raises(KeyboardInterrupt):
        autograder.run_autograder(ASSIGNMENT, root / "submission", root / "results.json")
    results = json.loads((root / "results.json").read_bytes())
    assert results["score"] == 2
    assert "stopped before it graded assign" in results["output"]


@pytest.mark.release
def test_slow_answer_cannot_exclude_later_ones(root, monkeypatch):
    monkeypatch.setattr(autograder, "TIMEOUT_SECONDS", 24)
    monkeypatch.setattr(autograder, "STUDENT_USER", None)
    sleeping_centroid = "import time\ndef centroid(X):\n    time.sleep(600)\n"
    files = {"01_centroid.py": sleeping_centroid, "07_assign.py": CORRECT_ASSIGN}
    write_directory(root / "submission", files)
    autograder.run_autograder(ASSIGNMENT, root / "submission", root / "results.json")
    centroid, assign = json.loads((root / "results.json").read_bytes())["tests"]
    assert (centroid["output"], assign["score"]) == (autograder.UNFINISHED_MESSAGE, 3)


@pytest.mark.release
def test_setup_installs_everything_that_answers_need(root):
    install_autograder(root, Assignment(dict.fromkeys(EXERCISE_NAMES, 1)))
    path = f"{Path(sys.base_prefix, 'bin')}{os.pathsep}{os.defpath}"
    command = ["bash", root / "source" / "setup.sh"]
    subprocess.run(command, cwd=root, env=os.environ | {"PATH": path}, check=True)
    files = {
        get_filename(n): next(iter(load_answers(n, "right_").values())) for n in EXERCISE_NAMES
    }
    files["01_centroid.py"] += LIBRARY_IMPORTS
    files["07_assign.py"] += f"import numpy\nassert numpy.__file__.startswith({str(root)!r})\n"
    count = len(EXERCISE_NAMES)
    results = grade_files(root, files)
    assert results["output"] == f"{count} of {count} passed."
    assert "printed" not in results["tests"][0]["output"]
