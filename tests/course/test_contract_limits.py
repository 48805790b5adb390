"""Test the limits that the contracts and the guide state, and that depend on the cases."""

import numpy as np
import pytest

import kmlearn as km
from kmlearn.course.cases import slow_convergence
from kmlearn.course.exercises import kmeanspp
from kmlearn.course.grader import grade_source
from tests.course.harness import load_answers


@pytest.mark.parametrize(
    ("iterate", "problem"),
    [
        (km.lloyd_steps, slow_convergence.SLOW_KMEANS_PROBLEM),
        (km.kmedians_steps, slow_convergence.SLOW_KMEDIANS_PROBLEM),
    ],
)
def test_longest_case_converges_just_within_100_iterations(iterate, problem):
    case = slow_convergence.create_longest_case(np.random.default_rng(0), problem)
    assert sum(step.phase == "update" for step in iterate(case.X, case.centers)) == 98


def test_kmeanspp_outcome_count_is_within_its_bonferroni_correction():
    sample_cases = filter(kmeanspp.is_sample, kmeanspp.generate_cases(np.random.default_rng(0)))
    distributions = [
        kmeanspp.compute_outcome_probabilities(case, kmeanspp.compute_d_squared)
        for case in [*sample_cases, *kmeanspp.PROBE_CASES]
    ]
    assert sum(map(len, distributions)) <= kmeanspp.MAX_OUTCOME_COUNT


@pytest.mark.parametrize("name", ["kmedians", "warehouses"])
def test_convergence_test_with_allclose_passes(name):
    source = load_answers(name)["right_until_centers_stop"].replace("np.array_equal", "np.allclose")
    assert "np.allclose" in source
    assert grade_source(name, source).status == "passed"
