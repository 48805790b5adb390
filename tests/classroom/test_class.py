"""Test `kmlearn class` as a command, with the real grader."""

import json
import stat
import subprocess
import sys
from zipfile import ZipInfo

import pytest

from kmlearn.course import render_stub
from tests.support.answers import (
    CORRECT_ASSIGN,
    CORRECT_CENTROID,
    CRASHING_ASSIGN,
    FARTHEST_ASSIGN,
    INFINITE_LOOP_ASSIGN,
)
from tests.support.submissions import (
    create_zip,
    read_csv,
    read_files,
    read_grades,
    write_directory,
    write_zip,
)

ANSWER_FILENAME = "07_assign.py"
STUB = render_stub("assign")
SYMLINK = ZipInfo("env/lib64")
SYMLINK.external_attr = (stat.S_IFLNK | 0o777) << 16
NOTEBOOK = json.dumps(
    {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {},
        "cells": [
            {"cell_type": "code", "source": source, "metadata": {}}
            | {"outputs": [], "execution_count": None}
            for source in ("%matplotlib inline", CORRECT_CENTROID, CORRECT_ASSIGN)
        ],
    }
)
CALLS_HELPER = "def assign(X, centers):\n    return find_nearest(X, centers)\n"
HELPER = CORRECT_ASSIGN.replace("assign", "find_nearest")

# Each student's files, the expected scores for centroid and assign, and a part of the note.
STUDENTS = {
    "Zoë Ng": (
        {"a/b/07_Assign (1).PY": CORRECT_ASSIGN, "a/b/1_centroid.py": CORRECT_CENTROID},
        "11",
        "",
    ),
    "wrong": (
        {ANSWER_FILENAME: FARTHEST_ASSIGN, "backups/07_assign.py.1.bak": CORRECT_ASSIGN},
        "00",
        "",
    ),
    "stub and notebook": ({ANSWER_FILENAME: STUB, "week2.ipynb": NOTEBOOK}, "11", None),
    "stub and zip": (
        {ANSWER_FILENAME: STUB, "work.zip": create_zip({ANSWER_FILENAME: CORRECT_ASSIGN})},
        "01",
        "",
    ),
    "stub and final": ({ANSWER_FILENAME: STUB, "07_assign_final.py": CORRECT_ASSIGN}, "01", None),
    "copies": (
        {ANSWER_FILENAME: CORRECT_ASSIGN, f"old/{ANSWER_FILENAME}": CORRECT_ASSIGN},
        "01",
        "",
    ),
    "ambiguous": (
        {ANSWER_FILENAME: CORRECT_ASSIGN, f"old/{ANSWER_FILENAME}": FARTHEST_ASSIGN},
        "00",
        f"old/{ANSWER_FILENAME}",
    ),
    "irrelevant": (
        {
            "a.zip": create_zip(
                {ANSWER_FILENAME: CORRECT_ASSIGN, SYMLINK: "lib", "a" * 300: "", "a?": ""}
            )
        },
        "01",
        "env/lib64",
    ),
    "helper": (
        {ANSWER_FILENAME: f"from exercises.helpers import *\n{CALLS_HELPER}", "helpers.py": HELPER},
        "01",
        "",
    ),
    "instructor's module": (
        {ANSWER_FILENAME: f"from solutions import *\n{CALLS_HELPER}"},
        "00",
        "solutions",
    ),
    "top-level failure": (
        {ANSWER_FILENAME: CORRECT_ASSIGN + "open(__file__, 'w')\ninput()\n"},
        "01",
        "assign",
    ),
    "infinite loop": (
        {ANSWER_FILENAME: INFINITE_LOOP_ASSIGN, "01_centroid.py": CORRECT_CENTROID},
        "10",
        "assign",
    ),
    "crash": ({ANSWER_FILENAME: CRASHING_ASSIGN}, "00", "assign"),
    "text file": (
        {"week2.txt": CORRECT_ASSIGN, "01_centroid.py": CORRECT_CENTROID},
        "10",
        "week2.txt",
    ),
    "document": ({"homework.pdf": "%PDF"}, "00", "homework.pdf"),
    "damaged": ({"work.zip": "PK\x03\x04"}, "00", "damaged"),
    "empty": ({}, "00", "No answers"),
}


def run_command(directory, *arguments, **options):
    command = [sys.executable, "-m", "kmlearn", "class", *arguments, "--out", "results"]
    return subprocess.run(command, cwd=directory, capture_output=True, check=False, **options)


@pytest.fixture(scope="module")
def results_directory(tmp_path_factory):
    root = write_directory(tmp_path_factory.mktemp("class"), {"solutions.py": HELPER})
    for name, (files, _, _) in STUDENTS.items():
        write_directory(root / "submissions" / name, files)
    expected_files = read_files(root / "submissions")
    process = run_command(root, "submissions", "--only", "7", "centroid", "--seed", "5")
    assert process.returncode == 0, process.stderr
    assert read_files(root / "submissions") == expected_files
    return root / "results"


@pytest.mark.parametrize("student", STUDENTS)
def test_each_submission_gets_its_expected_scores_and_note(results_directory, student):
    _, expected_scores, expected_note = STUDENTS[student]
    row = read_grades(results_directory)[student]
    assert row["centroid"] + row["assign"] == expected_scores, row["note"]
    if expected_note:
        assert expected_note in row["note"]
        page = (results_directory / "index.html").read_text(encoding="utf-8")
        assert expected_note in page.partition("Check these by hand")[2].partition("<h2")[0]
    elif expected_note is not None:
        assert row["note"] == ""


def test_feedback_has_the_message_and_the_seed(results_directory):
    feedback = (results_directory / "feedback" / "wrong.txt").read_text(encoding="utf-8")
    assert feedback.startswith("\ufeffwrong: 0 of 2 passed\n")
    assert "farthest" in feedback
    assert "line 4" in feedback
    assert "kmlearn grade centroid assign --seed 5" in feedback


def test_blackboard_download_to_upload(tmp_path):
    nan_update = (
        "import numpy as np\ndef update(X, labels, centers):\n"
        "    return np.array([X[labels == j].mean(axis=0) for j in range(len(centers))])\n"
    )
    files = {
        "Week 2_ana_attempt_2027-03-01-16-59-00_work.zip": create_zip(
            {ANSWER_FILENAME: CORRECT_ASSIGN}
        ),
        "Week 2_bo_attempt_2027-03-01-17-00-01_08_update.py": nan_update,
    }
    write_zip(tmp_path / "download.zip", files)
    assignment = "partial_credit = 0.5\ndue = 2027-03-01T17:00\n[points]\nassign = 2\nupdate = 3"
    roster = "Username,Week 2 [Total Pts: 5] |1\nana,\nbo,\ncy,\n"
    write_directory(tmp_path, {"week2.toml": assignment, "roster.csv": roster})
    options = ["--assignment", "week2.toml", "--roster", "roster.csv"]
    assert run_command(tmp_path, "download.zip", *options).returncode == 0
    upload = read_csv(tmp_path / "results" / "upload.csv")
    assert upload[1:] == [["ana", "2"], ["bo", "1.5"], ["cy", ""]]
    assert [row["late"] for row in read_grades(tmp_path / "results").values()] == ["", "late", ""]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file size limit")
def test_write_error_aborts_without_writing_marks(tmp_path):
    import resource

    write_directory(
        tmp_path, {f"submissions/ana/{ANSWER_FILENAME}": CORRECT_ASSIGN + "#" * 200_000}
    )
    process = run_command(
        tmp_path,
        *("submissions", "--only", "assign"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000)),
    )
    assert process.returncode == 2
    assert b"File too large" in process.stderr
    assert not (tmp_path / "results").exists()
