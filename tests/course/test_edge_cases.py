"""Test which failures count as edge cases, for partial credit."""

import pytest

from kmlearn.course import EXERCISE_NAMES, load_exercise
from kmlearn.course.grader import grade_source
from kmlearn.grading.case_result import solve_cases
from tests.course.harness import load_answers


@pytest.mark.parametrize("name", EXERCISE_NAMES)
def test_every_edge_case_occurs_and_ordinary_cases_remain(name):
    exercise = load_exercise(name)
    cases = [case for case, _ in solve_cases(exercise, 0)]
    for description, is_edge_case in exercise.edge_cases.items():
        assert any(map(is_edge_case, cases)), description
    assert sum(exercise.find_edge_case(case) is None for case in cases) >= 5


@pytest.mark.parametrize(
    ("name", "label", "description"),
    [
        ("zscore", "wrong_nan_for_constant_column", "a constant column"),
        ("minmax", "wrong_nan_for_constant_column", "a constant column"),
        ("update", "wrong_empty_gives_nan", "an empty cluster"),
        ("silhouette", "wrong_one_when_alone", "a point alone in its cluster"),
        ("find_core_points", "wrong_strict_radius", "a distance of exactly eps"),
        ("dbscan", "wrong_expands_from_border__union_find", "a border point between two clusters"),
    ],
)
def test_answer_that_fails_only_an_edge_case_is_reported(name, label, description):
    verdict = grade_source(name, load_answers(name)[label], locate_faults=False)
    assert description in verdict.failed_edge_cases


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("update", "wrong_median"),
        ("lloyd", "wrong_stops_early__ninety_iterations"),
        ("silhouette", "wrong_pools_others"),
        ("pam", "wrong_one_swap"),
        ("dbscan", "wrong_expands_from_border"),
    ],
)
def test_wrong_algorithm_is_not_an_edge_case(name, label):
    verdict = grade_source(name, load_answers(name)[label], locate_faults=False)
    assert (verdict.status, verdict.failed_edge_cases) == ("failed", ())
