"""Test which earlier results a regrade into an output directory preserves."""

import csv
import errno
from pathlib import Path

import pytest

from kmlearn.classroom.session import run_session
from kmlearn.workspace import UsageError
from kmlearn.workspace.assignment import Assignment
from tests.support.submissions import (
    read_csv,
    read_files,
    read_grades,
    read_totals,
    write_directory,
)

CLASS = {
    "ana/07_assign.py": "correct",
    "ana/09_wcss.py": "edge",
    "bo/07_assign.py": "wrong",
    "bo/09_wcss.py": "correct",
}
BO_RESUBMISSION = {"bo/07_assign.py": "correct", "bo/09_wcss.py": "correct"}
POINTS = "partial_credit = 0.5\n[points]\nassign = 2\nwcss = 5\n"


def test_regrading_one_student_keeps_the_others(run_class, output_directory):
    run_class(CLASS | {"cy/07_assign.py": "wrong"})
    with (output_directory / "feedback" / "ana.txt").open("a", encoding="utf-8") as file:
        file.write("Well done.")
    run_class(BO_RESUBMISSION)
    assert read_csv(output_directory / "grades.csv") == [
        ["student", "assign", "wcss", "total", "note"],
        ["ana", "1", "0", "1", ""],
        ["bo", "1", "1", "2", ""],
        ["cy", "0", "0", "0", ""],
    ]
    files = read_files(output_directory)
    assert files["feedback/ana.txt"].endswith(b"Well done.")
    assert b"2 of 2 passed" in files["feedback/bo.txt"]
    assert "farthest-center <b>×1</b>" in files["index.html"].decode()


def test_feedback_with_comments_gets_a_backup_when_it_changes(run_class, output_directory):
    run_class(CLASS)
    write_directory(output_directory, {"feedback/bo.txt": "See me."})
    run_class(CLASS)
    assert read_files(output_directory)["feedback/bo.txt"] == b"See me."
    run_class(BO_RESUBMISSION)
    files = read_files(output_directory / "feedback")
    assert sorted(files) == ["ana.txt", "bo.txt", "bo.txt.1.bak"]
    assert files["bo.txt.1.bak"] == b"See me."


def test_points_partial_credit_and_overrides(run_class, output_directory):
    assignment = POINTS + "[overrides.bo]\nassign = 1.5\n[overrides.nobody]\nwcss = 1\n"
    assert "'nobody'" in run_class(CLASS, assignment=assignment).warnings[0]
    assert read_totals(output_directory) == {"ana": "4.5", "bo": "6.5"}
    files = read_files(output_directory)
    assert b"wcss: 2.5 of 5 points, since only edge cases fail" in files["feedback/ana.txt"]
    assert b"assign: 1.5 of 2 points, set by your instructor" in files["feedback/bo.txt"]
    run_class(BO_RESUBMISSION, assignment=assignment)
    assert read_totals(output_directory) == {"ana": "4.5", "bo": "6.5"}
    with pytest.raises(UsageError, match="Pass it with --assignment"):
        run_class(BO_RESUBMISSION)


def test_changed_points_apply_to_students_who_are_not_regraded(run_class, output_directory):
    run_class(CLASS)
    run_class(BO_RESUBMISSION, assignment=POINTS)
    assert read_totals(output_directory) == {"ana": "4.5", "bo": "7"}
    assert b"4.5 of 7 points" in read_files(output_directory)["feedback/ana.txt"]


def test_edits_made_in_a_spreadsheet_are_kept_or_reported(run_class, output_directory):
    run_class(CLASS)
    with (output_directory / "grades.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [
                ["student", "assign", "wcss", "total", "note", "tutor"],
                ["ana", "1", "0,5", "1", "Déjà vu", "Kim"],
                ["bo", "0,25", "1", "1,25", "", "Lee"],
                ["di", "", "", "2", "Oral exam", ""],
            ]
        )
    for _ in range(2):
        run_class({"cy/07_assign.py": "correct"})
    run_class(BO_RESUBMISSION)
    header, ana, bo, _, di = read_csv(output_directory / "grades.csv")
    assert header[-1] == "tutor"
    assert ana == ["ana", "1", "0.5", "1.5", "Déjà vu", "Kim"]
    assert bo[:4] + bo[5:] == ["bo", "1", "1", "2", "Lee"]
    assert "replaced your edit of grades.csv (assign = 0.25)" in bo[4]
    assert di == ["di", "", "", "2", "Oral exam", ""]


def test_results_of_version_0_2_are_kept(run_class, output_directory):
    earlier_files = {
        "grades.csv": '\ufeff"student","assign","wcss","total","note"\r\n'
        '"\'007",1,0,1,"A note."\r\n"bo",0,0,0,""\r\n',
        "feedback/007.txt": "007: 1 of 2 passed\n\nA note.\n",
        "feedback/bo.txt": "bo: 0 of 2 passed\n",
        "index.html": "<title>The class at a glance</title>",
    }
    write_directory(output_directory, earlier_files)
    run_class(BO_RESUBMISSION)
    assert read_csv(output_directory / "grades.csv")[1:] == [
        ["'007", "1", "0", "1", "A note."],
        ["bo", "1", "1", "2", ""],
    ]
    files = read_files(output_directory)
    assert files["feedback/007.txt"].decode() == earlier_files["feedback/007.txt"]
    assert b"2 of 2" in files["feedback/bo.txt"]
    assert b'href="feedback/007.txt"' in files["index.html"]


@pytest.mark.parametrize("name", ["grades.csv", "index.html", "upload.csv", "feedback.zip"])
def test_unrelated_file_is_not_overwritten(run_class, output_directory, name):
    write_directory(output_directory, {name: "student,exam\nana,71\n"})
    roster = "Student,ID,Section,Week 2 (5)\nAna,1,A,\n"
    with pytest.raises(UsageError, match=f"{name} was not written by kmlearn"):
        run_class({"ana_1_11_07_assign.py": "correct"}, roster=roster)
    assert read_files(output_directory) == {name: b"student,exam\nana,71\n"}


def test_feedback_names_avoid_unrelated_files_and_each_other(run_class, output_directory):
    write_directory(output_directory, {"feedback/bo.txt": "Ask Bo."})
    run_class({f"{name}/07_assign.py": "correct" for name in ("bo", "ana", "Ana", "a:b?")})
    files = read_files(output_directory / "feedback")
    assert sorted(files) == ["Ana.txt", "a_b_.txt", "ana_.txt", "bo.txt", "bo_.txt"]
    assert files["bo.txt"] == b"Ask Bo."


def test_other_exercises_replace_results_only_if_nothing_is_lost(run_class, output_directory):
    run_class(CLASS)
    for files, only in [(CLASS, ["assign"]), (BO_RESUBMISSION, ["assign", "wcss", "lloyd"])]:
        with pytest.raises(UsageError, match="other exercises: assign and wcss"):
            run_class(files, only=only)
    run_class(CLASS, only=["assign", "wcss", "lloyd"])
    assert read_grades(output_directory)["ana"]["lloyd"] == "0"


def test_interrupted_run_changes_nothing(run_class, output_directory):
    run_class(CLASS)
    expected = read_files(output_directory)
    with pytest.raises(KeyboardInterrupt):
        run_class(BO_RESUBMISSION | {"cy/07_assign.py": "interrupt"})
    assert read_files(output_directory) == expected


def test_write_error_changes_nothing(run_class, output_directory, monkeypatch):
    def write_until_full(path, content):
        if path.name.startswith(".index.html"):
            write_bytes(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    run_class(CLASS)
    expected, write_bytes = read_files(output_directory), Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(OSError, match=r"No space.*index\.html"):
        run_class(BO_RESUBMISSION)
    assert read_files(output_directory) == expected


@pytest.mark.parametrize("name", ["=A1", "+1", "-x", "@a", " =A1", "007", "3-4", "1e5"])
def test_name_that_a_spreadsheet_would_convert_stays_text(run_class, output_directory, name):
    for _ in range(2):
        run_class({f"{name}/07_assign.py": "correct"})
    assert list(read_grades(output_directory)) == [f"'{name}"]


def test_output_inside_the_submissions_is_rejected(tmp_path):
    write_directory(tmp_path, CLASS)
    with pytest.raises(UsageError, match="outside the submissions"):
        run_session(tmp_path, tmp_path / "results", Assignment({"assign": 1}))
