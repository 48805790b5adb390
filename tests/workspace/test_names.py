import pytest
from hypothesis import given, strategies as st

from kmlearn.course import EXERCISE_NAMES, get_filename
from kmlearn.workspace import UsageError
from kmlearn.workspace.files import is_answer_file, parse_exercise_name
from kmlearn.workspace.names import resolve_exercise, select_exercises

COPY_SUFFIXES = ["", " (1)", "(12)", " copy", " copy 2", " - Copy", " - Copy (2)", "-1"]


@given(
    name=st.sampled_from(EXERCISE_NAMES),
    number=st.sampled_from(["", "7_", "07_", "130_", "07-", "07 "]),
    copy=st.sampled_from(COPY_SUFFIXES),
    extension=st.sampled_from([".py", ".py.py", ".py.txt"]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
)
def test_a_file_is_identified_by_its_name_alone(name, number, copy, extension, case):
    assert parse_exercise_name("week 1/" + case(number + name + copy + extension)) == name


@pytest.mark.parametrize(
    "file",
    [
        "._07_assign.py",
        ".#07_assign.py",
        "07_assign.py~",
        "07_assign.pyc",
        "07_assign.py.tmp",
        "backups/07_assign.py.1.bak",
        "test_assign.py",
        "07_reassign.py",
        "07_assign_old.py",
    ],
)
def test_other_files_are_not_named_after_an_exercise(file):
    assert not is_answer_file(file)


@pytest.mark.parametrize(
    "text",
    ["7", "07", "assign", "Assign", "07_assign", "31_assign", "assign.py", "a/b/07_assign.py"],
)
def test_an_exercise_is_resolved_from_its_name_number_or_path(text):
    assert resolve_exercise(text) == "assign"


def test_every_exercise_is_found_from_its_own_file():
    assert tuple(resolve_exercise(get_filename(name)) for name in EXERCISE_NAMES) == EXERCISE_NAMES


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("asign", "assign"),
        ("07_asign.py", "assign"),
        ("kmeans++", "kmeanspp"),
        ("z-score", "zscore"),
        ("random-partition", "random_partition"),
        ("quantise", "quantize"),
        ("kmeans", "kmeanspp"),
        ("agglo", "agglomerate"),
        ("loyd", "lloyd"),
    ],
)
def test_a_mistyped_name_gets_a_suggestion(text, expected):
    with pytest.raises(UsageError, match=f"Did you mean {expected}"):
        resolve_exercise(text)


@pytest.mark.parametrize("text", ["0", str(len(EXERCISE_NAMES) + 1), "", ".", "zzz", "²"])
def test_an_unknown_name_is_a_usage_error(text):
    with pytest.raises(UsageError, match="There is no exercise"):
        resolve_exercise(text)


def test_a_selection_is_in_the_order_of_the_course():
    assert select_exercises(["update", "7", "assign"]) == ["assign", "update"]
    assert select_exercises([]) == list(EXERCISE_NAMES)


def test_a_range_is_inclusive_and_combines_with_names():
    assert select_exercises(["8-10", "1", "09–09"]) == ["centroid", "update", "wcss", "lloyd"]
    assert select_exercises(["07-assign"]) == ["assign"]


@pytest.mark.parametrize(
    ("text", "message"), [("12-7", "Write 7-12"), ("0-3", "no exercise 0"), ("7-99", "exercise 99")]
)
def test_an_invalid_range_is_a_usage_error(text, message):
    with pytest.raises(UsageError, match=message):
        select_exercises([text])


def test_commas_separate_names_and_ranges():
    assert select_exercises(["1-2,assign,", "9"]) == ["centroid", "euclidean", "assign", "wcss"]
