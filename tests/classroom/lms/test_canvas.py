from zipfile import ZipFile

import pytest

from kmlearn.workspace import UsageError
from tests.support.submissions import read_csv, read_grades, read_totals

DOWNLOAD = {
    "lopezana_101_9001_07_assign-2.py": "correct",
    "lopezana_101_9002_09_wcss.py": "correct",
    "lopezana_LATE_102_9003_07_assign.py": "wrong",
    "lopezana_LATE_102_9004_07_assign-1.py": "correct",
    "ngzoë_103_text.html": "<p>I will send it tomorrow.</p>",
    "van_dijkbo_199_9005_07_assign.py": "correct",
}
ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (51),Week 10 (60),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,2.00,10.00,(read only)
"Lopez, Ana",101,0042,ana1,A,,7.50,75
"Lopez, Ana",102,0043,ana2,A,,,0
"Ng, Zoë",103,0044,zoe,B,,EX,0
"Wu, Cy",104,0045,cy,B,EX,3.00,30
"""


def test_each_id_gets_a_row_after_the_existing_columns(run_class, output_directory):
    run_class(DOWNLOAD)
    assert read_csv(output_directory / "grades.csv")[:3] == [
        ["student", "assign", "wcss", "total", "note", "id", "late"],
        ["lopezana (101)", "1", "1", "2", "", "101", ""],
        [
            *("lopezana (102)", "1", "0", "1"),
            *("Left out 07_assign.py: a later upload replaces it.", "102", "late"),
        ],
    ]
    grades = read_grades(output_directory)
    assert list(grades)[2:] == ["ngzoë (103)", "van_dijkbo (199)"]
    assert "text entry" in grades["ngzoë (103)"]["note"]


def test_upload_changes_only_the_chosen_column(tmp_path, run_class, output_directory):
    result = run_class(DOWNLOAD, roster=ROSTER, column="week 1")
    expected = read_csv(tmp_path / "roster.csv")
    for row, mark in zip(expected[3:], ["2", "1", "0"], strict=False):
        row[5] = mark
    assert read_csv(output_directory / "upload.csv") == expected
    grades = read_grades(output_directory)
    assert (grades["Wu, Cy (104)"]["total"], grades["Wu, Cy (104)"]["note"]) == (
        "",
        "No submission.",
    )
    assert "Matches nobody on the roster" in grades["van_dijkbo (199)"]["note"]
    assert result.warnings == []


def test_feedback_names_keep_the_user_and_attachment_ids(run_class, output_directory):
    run_class(DOWNLOAD)
    with ZipFile(output_directory / "feedback.zip") as archive:
        # Canvas reads the first two all-digit fields of each name.
        first_lines = {
            tuple(filter(str.isdecimal, name.split("_")))[:2]: archive.read(name).splitlines()[0]
            for name in archive.namelist()
        }
    assert set(first_lines) == {("101", "9002"), ("102", "9004"), ("199", "9005")}
    assert first_lines["102", "9004"].endswith(b"(102): 1 of 2 passed")


def test_anonymous_download_is_graded_with_a_warning(run_class, output_directory):
    files = {
        "anon_aB3x9_9001_07_assign.py": "correct",
        "LATE_anon_ab3X9_9002_07_assign.py": "wrong",
    }
    result = run_class(files, roster=ROSTER, column="Week 1 ")
    assert read_totals(output_directory) == {"anon_aB3x9": "1", "anon_ab3X9": "0"}
    assert read_grades(output_directory)["anon_ab3X9"]["late"] == "late"
    assert len({path.name.lower() for path in (output_directory / "feedback").iterdir()}) == 2
    assert "SpeedGrader" in result.warnings[0]


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (None, "has 2 columns for marks"),
        ("Week", "2 columns of .* begin with 'Week'"),
        ("Current", "No column for marks"),
    ],
)
def test_ambiguous_column_lists_the_choices(run_class, output_directory, column, message):
    with pytest.raises(UsageError, match=rf"{message}.*\n  Week 1 \(51\)\n  Week 10 \(60\)$"):
        run_class(DOWNLOAD, roster=ROSTER, column=column)
    assert not output_directory.exists()


def test_different_maximum_is_reported(run_class):
    (warning,) = run_class(DOWNLOAD, roster=ROSTER, column="Week 10").warnings
    assert "out of 10 in Canvas, but these marks are out of 2" in warning


@pytest.mark.parametrize(
    "content",
    [
        ROSTER.encode("utf-8-sig"),
        ROSTER.replace("\n", "\r\n").encode("cp1252"),
        ROSTER.replace(",", ";").replace("; ", ", ").replace(",    ", ";    ").encode(),
        ROSTER.replace(",", "\t").replace("\t ", ", ").encode("utf-16"),
        f"sep=,\nSpring term,,\n\n{ROSTER},,,,,,,\n".encode(),
    ],
    ids=["bom", "cp1252", "semicolons", "unicode text", "title rows"],
)
def test_roster_saved_by_excel_gives_the_same_upload(run_class, output_directory, content):
    run_class(DOWNLOAD, roster=ROSTER, column="Week 1")
    expected = read_csv(output_directory / "upload.csv")
    run_class(DOWNLOAD, roster=content, column="Week 1")
    assert read_csv(output_directory / "upload.csv") == expected


@pytest.mark.parametrize("directory_name", ["102", "ana2", "Lopez, Ana (102)"])
def test_regrade_from_a_plain_directory_updates_the_upload(
    run_class, output_directory, directory_name
):
    run_class(DOWNLOAD, roster=ROSTER, column="Week 1")
    run_class({f"{directory_name}/07_assign.py": "wrong"})
    assert [row[5] for row in read_csv(output_directory / "upload.csv")[3:]] == [
        "2",
        "0",
        "0",
        "EX",
    ]
    assert len(read_grades(output_directory)) == 5


def test_ids_saved_as_floats_still_match(run_class, output_directory):
    run_class(DOWNLOAD, roster=ROSTER.replace(",101,", ",101.0,"), column="Week 1")
    assert read_csv(output_directory / "upload.csv")[3][5] == "2"


def test_name_shared_by_two_students_matches_neither(run_class, output_directory):
    run_class({"Lopez, Ana/07_assign.py": "correct"}, roster=ROSTER, column="Week 1")
    assert "Matches nobody" in read_grades(output_directory)["Lopez, Ana"]["note"]
