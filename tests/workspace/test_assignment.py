from datetime import datetime

import pytest

from kmlearn.course import EXERCISE_NAMES
from kmlearn.workspace import UsageError
from kmlearn.workspace.assignment import resolve_assignment

POINTS = "[points]\nwcss = 5\nassign = 2.0\n8 = 0.1\n"


@pytest.fixture
def resolve_text(tmp_path):
    def resolve(text, only=(), seed=None, encoding="utf-8"):
        path = tmp_path / "week2.toml"
        path.write_text(text, encoding=encoding)
        return resolve_assignment(path, only, seed)

    return resolve


def test_default_is_one_point_per_exercise():
    assert resolve_assignment(None, [], None).points == dict.fromkeys(EXERCISE_NAMES, 1)
    assignment = resolve_assignment(None, ["wcss", "7"], 3)
    assert (assignment.points, assignment.seed) == ({"assign": 1, "wcss": 1}, 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_points_select_exercises_in_course_order(resolve_text, encoding):
    assignment = resolve_text(POINTS, encoding=encoding)
    assert repr(assignment.points) == "{'assign': 2, 'update': 0.1, 'wcss': 5}"
    assert assignment.total_points == 7.1


def test_options_take_precedence_over_the_file(resolve_text):
    assert resolve_text("seed = 4\n" + POINTS).seed == 4
    assignment = resolve_text("seed = 4\n" + POINTS, only=["wcss"], seed=0)
    assert (assignment.points, assignment.seed) == ({"wcss": 5}, 0)
    with pytest.raises(UsageError, match="does not assign centroid"):
        resolve_text(POINTS, only=["1"])


@pytest.mark.parametrize(
    ("status", "fails_only_edge_cases", "expected"),
    [("passed", False, 5), ("failed", True, 2.5), ("failed", False, 0), ("todo", False, 0)],
)
def test_partial_credit_applies_only_to_edge_case_failures(
    resolve_text, status, fails_only_edge_cases, expected
):
    assignment = resolve_text("partial_credit = 0.5\n" + POINTS)
    assert assignment.compute_status_score("wcss", status, fails_only_edge_cases) == expected


def test_due_date_without_a_time_includes_the_whole_day(resolve_text):
    assert resolve_text("due = 2027-03-01\n" + POINTS).due > datetime(2027, 3, 1, 23, 59, 59)
    assert resolve_text("due = 2027-03-01T17:00\n" + POINTS).due == datetime(2027, 3, 1, 17)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "at least one exercise"),
        ("[points\n", "not valid TOML.*line 1"),
        ("[point]\nassign = 1", "unknown key 'point'"),
        ("points = 3", "points must be a table"),
        ("[points]\nasign = 1", "Did you mean assign"),
        ("[points]\nassign = 1\n7 = 2", "assign twice"),
        *((f"[points]\nassign = {v}", "points.assign must") for v in ("-1", "nan", "true", "'2'")),
        (POINTS + "seed = 1", "Move it above"),
        ("seed = 1.5\n" + POINTS, "seed must be an integer"),
        ("partial_credit = 50\n" + POINTS, "from 0 to 1, not 50"),
        ("due = 'Friday'\n" + POINTS, "not Friday"),
        (POINTS + "[overrides.a.lopez]\nassign = 1", "Quote a key"),
        (POINTS + "[overrides.ana]\ncut = 1", r"has cut, but \[points\] does not"),
    ],
)
def test_invalid_file_is_rejected_with_the_cause(resolve_text, text, message):
    with pytest.raises(UsageError, match=f"week2.toml.*{message}"):
        resolve_text(text)
