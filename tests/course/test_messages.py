"""Test what particular messages say, beyond the name of a mistake."""

import pytest

from kmlearn.course import load_exercise
from kmlearn.course.grader import grade_source
from tests.course.harness import load_answers

PAM_SWAPPING_ON_TIES = """
def pam(D, medoids):
    cost = lambda rows: D[rows].min(axis=0).sum()
    rows = list(medoids)
    while True:
        others = set(range(len(D))) - set(rows)
        swaps = [rows[:i] + [new] + rows[i + 1 :] for i in range(len(rows)) for new in others]
        if min(map(cost, swaps)) > cost(rows):
            return rows
        rows = min(swaps, key=cost)
"""
PAM_WITH_STALE_COST = """
def pam(D, medoids):
    cost = lambda rows: D[rows].min(axis=0).sum()
    rows, current_cost = list(medoids), cost(medoids)
    while True:
        others = range(len(D))
        swaps = [rows[:i] + [new] + rows[i + 1 :] for i in range(len(rows)) for new in others]
        if min(map(cost, swaps)) >= current_cost:
            return rows
        rows = min(swaps, key=cost)
"""
LLOYD_WITH_TWO_ITERATIONS = """
import kmlearn as km

def lloyd(X, centers):
    for _ in range(2):
        labels = km.assign(X, centers)
        centers = km.update(X, labels, centers)
        yield labels, centers
"""
ELBOW_INDEX_PLUS_ONE = """
def elbow(ks, costs):
    line = costs[0] + (costs[-1] - costs[0]) * (ks - ks[0]) / (ks[-1] - ks[0])
    return (line - costs).argmax() + 1
"""
ZSCORE_BY_VARIANCE = """
def zscore(X):
    variances = X.var(axis=0, ddof={})
    return (X - X.mean(axis=0)) / (variances + (variances == 0))
"""


def get_message(name, source, **options):
    """Return the message for `source` on one line."""
    return " ".join(grade_source(name, source, locate_faults=False, **options).message.split())


@pytest.mark.parametrize(
    ("name", "label", "phrase"),
    [
        ("zscore", "unnamed_small_number_in_the_divisor", "slightly off"),
        ("zscore", "wrong_flat_list", "expected [["),
        ("correlation", "unnamed_small_number_in_the_divisor", "slightly off"),
        ("kmeanspp", "wrong_always_farthest", "the other points as 100% and 0%"),
        ("kmeanspp", "unnamed_never_starts_from_the_last_row", "Print the probability"),
        ("lloyd", "wrong_stops_early__equal_sums", "not their sum"),
        ("lloyd", "wrong_stops_early__one_array", "both names refer to one array"),
        ("lloyd", "wrong_stops_early__loose_tolerance", "has a tolerance"),
        ("lloyd", "wrong_stops_early__ninety_iterations", "changes no label"),
        ("kmedians", "wrong_stops_early__old_labels_of_zero", "start as zeros"),
        ("warehouses", "wrong_stops_early__old_labels_of_zero", "start as zeros"),
        ("warehouses", "wrong_manhattan_assignment", "an earlier iteration went wrong"),
        ("random_partition", "wrong_not_random", "of 500 calls"),
        ("cut", "wrong_one_merge_too_many", "merges to make is 3 − 2 = 1"),
        ("medoid", "wrong_sums_all_rows", "members or not. Only"),
    ],
)
def test_message_for_sample_answer_contains_phrase(name, label, phrase):
    assert phrase in get_message(name, load_answers(name)[label])


def test_iteration_limit_is_not_diagnosed_as_aliasing():
    message = get_message("lloyd", LLOYD_WITH_TWO_ITERATIONS)
    assert "has a fixed limit" in message
    assert "one array" not in message


def test_pam_timeout_caused_by_a_tie_reports_the_tie():
    assert "this one has a tie" in get_message("pam", PAM_SWAPPING_ON_TIES, timeout_seconds=0.5)


def test_pam_timeout_with_another_cause_reports_no_tie():
    message = get_message("pam", PAM_WITH_STALE_COST, timeout_seconds=0.5)
    assert "time limit" in message
    assert " tie" not in message


def test_index_offset_is_explained():
    verdict = grade_source("elbow", ELBOW_INDEX_PLUS_ONE, locate_faults=False)
    assert f"plus 1, which here makes {verdict.example.actual}" in " ".join(verdict.message.split())


@pytest.mark.parametrize(("ddof", "divisor", "z"), [(0, "n", "1.0"), (1, "n - 1", "0.7071")])
def test_expected_z_scores_use_the_ddof_of_the_explanation(ddof, divisor, z):
    message = get_message("zscore", ZSCORE_BY_VARIANCE.format(ddof))
    assert f"using {divisor}," in message
    assert f"expected [[{z}," in message.replace("[-", "[")


@pytest.mark.parametrize(
    ("name", "statement", "advice"),
    [
        ("quantize", "km.kmeans(image.reshape(-1, 3), k, rng)", "Pass the generator by name"),
        ("restarts", "km.lloyd(X, starts[0]).cost_total", "has named fields"),
    ],
)
def test_misuse_of_an_allowed_function_is_explained(name, statement, advice):
    source = f"import kmlearn as km\ndef {load_exercise(name).signature}:\n    {statement}\n"
    assert advice in get_message(name, source)


def test_a_leftover_raise_is_the_only_located_line():
    source = "def centroid(X):\n    raise NotImplementedError\n    return X.mean(axis=0)\n"
    verdict = grade_source("centroid", source)
    assert verdict.lines == (2,)
    assert "is a type" not in verdict.message


@pytest.mark.parametrize(("ddof", "expected"), [(0, 1.0), (1, 0.5**0.5)])
def test_the_expected_zscores_use_the_answers_ddof_beside_a_nan(ddof, expected):
    source = f"def zscore(X):\n    return (X - X.mean(axis=0)) / X.std(axis=0, ddof={ddof})\n"
    verdict = grade_source("zscore", source, locate_faults=False)
    assert verdict.mistake == "nan-for-constant-column"
    assert verdict.example.expected.max() == pytest.approx(expected)
