"""Test how a directory or zip is split into submissions."""

from contextlib import ExitStack

import pytest

from kmlearn.classroom.download import read_download
from kmlearn.workspace import UsageError
from tests.support.answers import CORRECT_ASSIGN
from tests.support.submissions import create_zip, write_directory, write_zip

ANSWER_FILENAME = "07_assign.py"
ANSWER_ZIP = create_zip({ANSWER_FILENAME: ""})
CANVAS_FILES = {f"ana_1_11_{ANSWER_FILENAME}": "", f"bo_2_12_{ANSWER_FILENAME}": ""}


@pytest.fixture(params=["directory", "zip"])
def split_download(request, tmp_path):
    """Return a function that reads `files` as a download named `week2`."""

    def split_files(files, known_names=()):
        if request.param == "zip":
            path = write_zip(tmp_path / "week2.zip", files)
        else:
            path = write_directory(tmp_path / "week2", files)
        with ExitStack() as exit_stack:
            return read_download(path, known_names, exit_stack)

    return split_files


def get_labels(download):
    return sorted(submission.student.label for submission in download.submissions)


def test_each_directory_archive_or_file_of_answers_is_a_student(split_download):
    names = ["Zoe\u0308/a", "ana/a", "ana.zip", "Émile B.ZIP", "bo.rar", "cy.ipynb", "roster.csv"]
    files = dict.fromkeys([*names, ".DS_Store", "__MACOSX/a", "plot.py"], "")
    download = split_download(files | {"di.py": CORRECT_ASSIGN})
    assert get_labels(download) == ["Zoë", "ana", "ana.zip", "bo", "cy", "di", "Émile B"]
    assert download.warnings == ["Left out plot.py and roster.csv: no student's work."]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {f"all/ana/{ANSWER_FILENAME}": "", "all/bo/09_wcss.py": "", "list.txt": ""},
            ["ana", "bo"],
        ),
        (
            {"a/b/ana/week2.ipynb": "", "a/b/bo.zip": ANSWER_ZIP, "a/b/cy/x": ""},
            ["ana", "bo", "cy"],
        ),
        ({"all.zip": create_zip({"ana.zip": ANSWER_ZIP, "bo.zip": ANSWER_ZIP})}, ["ana", "bo"]),
        ({"all.zip": create_zip(CANVAS_FILES), "roster.csv": ""}, ["ana (1)", "bo (2)"]),
        ({f"all/{name}": "" for name in CANVAS_FILES}, ["ana (1)", "bo (2)"]),
        ({f"ana/exercises/{ANSWER_FILENAME}": "", f"ana/old/{ANSWER_FILENAME}": ""}, ["ana"]),
        (
            {
                f"ana/{ANSWER_FILENAME}": "",
                f"ana/a/{ANSWER_FILENAME}": "",
                f"ana/b/{ANSWER_FILENAME}": "",
            },
            ["ana"],
        ),
        ({f"ana/work/{ANSWER_FILENAME}": "", "ana/work.zip": ANSWER_ZIP}, ["ana"]),
        ({ANSWER_FILENAME: "", "backups/07_assign.py.1.bak": ""}, ["week2"]),
        ({f"exercises/{ANSWER_FILENAME}": ""}, ["week2"]),
        ({"ana_2027_3_1.zip": "", "bo_2027_3_1.zip": ""}, ["ana_2027_3_1", "bo_2027_3_1"]),
        (CANVAS_FILES | {f"cy/{ANSWER_FILENAME}": ""}, ["ana (1)", "bo (2)", "cy"]),
    ],
)
def test_students_are_found_through_wrappers(split_download, files, expected):
    assert get_labels(split_download(files)) == expected


def test_known_student_is_not_a_wrapper(split_download):
    assert get_labels(
        split_download({f"ana/a/{ANSWER_FILENAME}": "", f"ana/b/{ANSWER_FILENAME}": ""}, {"ana"})
    ) == ["ana"]


def test_wrapper_of_one_known_student_is_removed(split_download):
    assert get_labels(split_download({f"late/ana/{ANSWER_FILENAME}": ""}, {"ana"})) == ["ana"]


def test_sections_of_known_students_are_wrappers(split_download):
    files = {
        f"{path}/{ANSWER_FILENAME}": "" for path in ("a/ana", "a/bo", "b/cy", "di/old", "di/new")
    }
    assert get_labels(split_download(files, {"ana", "bo", "cy", "di"})) == ["ana", "bo", "cy", "di"]


def test_possible_wrapper_beside_students_is_noted(split_download):
    download = split_download(
        {f"ana/{ANSWER_FILENAME}": "", f"late/bo/{ANSWER_FILENAME}": "", "late/cy/09_wcss.py": ""}
    )
    assert [submission.notes for submission in download.submissions] == [
        (),
        ("Check that bo and cy are one student's work.",),
    ]


def test_download_without_submissions_is_rejected(split_download):
    with pytest.raises(UsageError, match="no submissions"):
        split_download({"roster.csv": ""})


def test_damaged_download_is_rejected(tmp_path):
    write_directory(tmp_path, {"all.zip": ANSWER_ZIP[:30]})
    with pytest.raises(UsageError, match="damaged"), ExitStack() as exit_stack:
        read_download(tmp_path / "all.zip", (), exit_stack)
