"""The engine on small exercises of its own, so that nothing here depends on the course."""

import random
from dataclasses import replace

import numpy as np
import pytest

from kmlearn.course.chapters import CHAPTERS
from kmlearn.grading.engine import grade_source
from kmlearn.grading.execution.client import RunnerClient
from kmlearn.grading.execution.in_process import InProcessChannel
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake, RngArgument
from kmlearn.grading.schemas import DrawSequence, FloatArray, IndexArray, StepSequence
from tests.grading.answers import get_unwrapped_message


def compute_totals(X):
    return X.sum(axis=0)


def iterate_totals(X):
    yield from X.cumsum(axis=0)


def choose_row(X, rng):
    return rng.integers(len(X))


def create_cases(rng):
    return [Case(X=rng.uniform(-1000, 1000, (n, 3))) for n in (9, 12, 20, 31)]


def check_steps(steps, expected, case):
    for step, expected_step in enumerate(expected):
        if step == len(steps) or not np.allclose(steps[step], expected_step):
            raise IncorrectResultError(step=step)


def check_draws(draws, expected, case):
    if len(np.unique(draws)) == 1:
        raise IncorrectResultError("Only one row is ever picked.")


TOTALS = Exercise(
    reference_solution=compute_totals,
    chapter=CHAPTERS[1],
    picture="point",
    hints=("a", "b", "c"),
    argument_schemas={"X": FloatArray("n d")},
    result_schema=FloatArray("d"),
    cases=create_cases,
    mistakes=(Mistake("mean", "That is the mean.", lambda X: X.mean(axis=0), chapter=CHAPTERS[2]),),
)
RUNNING_TOTALS = replace(
    TOTALS,
    reference_solution=iterate_totals,
    result_schema=StepSequence(FloatArray("d")),
    check_result=check_steps,
    mistakes=(),
)
CHOOSE_ROW = replace(
    TOTALS,
    reference_solution=choose_row,
    result_schema=DrawSequence(IndexArray("", target_axis="n")),
    cases=lambda rng: [
        case.replace(rng=RngArgument(1, call_count=50)) for case in create_cases(rng)
    ],
    check_result=check_draws,
    mistakes=(),
)


def grade_function(function, exercise=TOTALS):
    return grade_source(RunnerClient(exercise, InProcessChannel(function=function)), "", "", seed=0)


def test_rounding_passes_and_a_small_error_does_not():
    assert grade_function(lambda X: compute_totals(X) + 1e-6 * np.abs(X).max()).status == "passed"
    assert grade_function(lambda X: compute_totals(X) * 1.001).status == "failed"


def test_a_failure_is_shrunk_to_a_few_round_numbers_that_still_fail():
    verdict = grade_function(lambda X: X.mean(axis=0))
    X = verdict.example.case.X
    assert X.shape == (2, 2)
    assert np.isin(X, range(10)).all()
    assert verdict.example.actual.tolist() == X.mean(axis=0).tolist() != compute_totals(X).tolist()
    assert (verdict.mistake, verdict.chapter.number) == ("mean", 2)


def test_a_failure_that_needs_many_rows_keeps_them():
    assert len(grade_function(lambda X: compute_totals(X[:10])).example.case.X) == 11


def test_a_contradiction_on_the_shape_of_the_example_withholds_the_name():
    def compute_mean_or_more(X):
        return X.mean(axis=0) + (X.max() > 50)

    assert grade_function(compute_mean_or_more).mistake is None


def test_a_mistake_is_named_if_it_explains_all_inputs_like_the_example():
    assert grade_function(lambda X: X[0] if len(X) == 31 else X.mean(axis=0)).mistake == "mean"


def test_failures_on_edge_cases_alone_are_listed():
    exercise = replace(TOTALS, edge_cases={"many rows": lambda case: len(case.X) > 25})
    assert grade_function(lambda X: compute_totals(X[:25]), exercise).failed_edge_cases == (
        "many rows",
    )
    assert grade_function(lambda X: compute_totals(X[:15]), exercise).failed_edge_cases == ()


def test_a_generator_that_crashes_shows_the_expected_next_step():
    def yield_then_crash(X):
        yield X[0]
        raise KeyError(1)

    verdict = grade_function(yield_then_crash, RUNNING_TOTALS)
    assert (len(verdict.example.actual), verdict.example.step) == (1, 1)
    assert verdict.example.error == "KeyError: 1"
    assert f"expected  {verdict.example.expected[1].tolist()}" in verdict.body


def test_too_little_evidence_withholds_the_name():
    rare_mistake = replace(TOTALS.mistakes[0], applies_to=lambda case: len(case.X) > 15)
    assert (
        grade_function(lambda X: X.mean(axis=0), replace(TOTALS, mistakes=(rare_mistake,))).mistake
        is None
    )


@pytest.mark.parametrize(
    ("function", "explanation"),
    [
        (lambda X: X.sum(axis=0, keepdims=True), "has shape (1, 2), but should have shape (d,)"),
        (lambda X: X.sum(), "is a single number"),
        (lambda X: compute_totals(X) * np.nan, "holds NaN"),
        (lambda X: compute_totals(X) + np.inf, "holds infinity"),
        (lambda X: dict(enumerate(compute_totals(X))), "but is a dict"),
        (lambda X: str(compute_totals(X)), "but is text"),
        (lambda X: (total for total in compute_totals(X)), "but is a generator"),
        (lambda X: [[1], [2, 3]], "holds lists of different lengths, but should have shape (d,)"),
        (lambda X: [[1], [None]], "but is a list that holds None"),
    ],
)
def test_a_result_of_the_wrong_shape_or_type_is_described(function, explanation):
    verdict = grade_function(function)
    assert verdict.mistake is None
    assert explanation in get_unwrapped_message(verdict)


def add_in_place(X):
    X[0] += compute_totals(X[1:])
    return X[0]


def yield_one_array(X):
    total = np.zeros(X.shape[1])
    for row in X:
        total += row
        yield total


def yield_forever(X):
    while True:
        yield compute_totals(X)


@pytest.mark.parametrize(
    ("exercise", "function", "mistake"),
    [
        (TOTALS, add_in_place, "changed-input"),
        (TOTALS, lambda X: print(compute_totals(X)), "prints-instead-of-returning"),
        (TOTALS, lambda X: None, "no-return"),
        (TOTALS, lambda X: compute_totals(np.random.permutation(X)), "global-random-state"),  # noqa: NPY002
        (TOTALS, lambda X: random.seed(0) or compute_totals(X), "global-random-state"),
        (RUNNING_TOTALS, lambda X: list(iterate_totals(X)), "returns-instead-of-yielding"),
        (RUNNING_TOTALS, yield_one_array, "reused-array"),
        (RUNNING_TOTALS, yield_forever, "never-stops"),
        (CHOOSE_ROW, lambda X, rng: choose_row(X, np.random.default_rng()), "ignores-rng"),
        (CHOOSE_ROW, lambda X, rng: choose_row(X, np.random.default_rng(0)), "ignores-rng"),
        (CHOOSE_ROW, lambda X, rng: 0, "not-random"),
        (CHOOSE_ROW, lambda X, rng: print(choose_row(X, rng)), "prints-instead-of-returning"),
    ],
)
def test_a_mistake_that_any_exercise_can_have_is_named(exercise, function, mistake):
    assert grade_function(function, exercise).mistake == mistake


def test_a_generator_spawned_from_rng_counts_as_rng():
    assert (
        grade_function(lambda X, rng: choose_row(X, rng.spawn(1)[0]), CHOOSE_ROW).status == "passed"
    )


def test_the_first_wrong_step_is_shown():
    verdict = grade_function(lambda X: iter([X[0], X[0] + X[1], X[0] - X[1]]), RUNNING_TOTALS)
    assert verdict.example.step == 2
    assert "first goes wrong at step 3" in verdict.body


@pytest.mark.parametrize(
    ("defined", "mistake"), [("Compute_Total", "misspelt-name"), ("helper", None)]
)
def test_a_misspelt_name_is_pointed_out(defined, mistake):
    client = RunnerClient(TOTALS, InProcessChannel())
    verdict = grade_source(client, f"def {defined}(X): pass", "answer.py", seed=0)
    assert (verdict.status, verdict.mistake) == ("failed", mistake)
    assert "def compute_totals(X):" in get_unwrapped_message(verdict)


def test_the_callers_random_state_is_left_alone():
    before = random.getstate()
    grade_function(lambda X: random.random())
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda X: compute_totals(X) * 1.0005, "only very slightly off"),
        (lambda X: compute_totals(X) * 1.5, "through by hand"),
        (lambda X: compute_totals(X[:25]), "too large to write out"),
    ],
)
def test_the_advice_suits_the_failure(function, advice):
    assert advice in get_unwrapped_message(grade_function(function))


def test_a_matrix_of_too_many_digits_is_summarised():
    X = np.full((6, 6), -1 / 300)
    verdict = grade_function(
        np.mean, replace(TOTALS, cases=lambda rng: [Case(X=X, skip_shrinking=True)])
    )
    assert "X=<float64 array of shape (6, 6)>" in verdict.body


def test_a_matrix_is_written_whole_and_breaks_between_its_rows():
    X = np.arange(36).reshape(6, 6) + 0.25
    verdict = grade_function(
        np.mean, replace(TOTALS, cases=lambda rng: [Case(X=X, skip_shrinking=True)])
    )
    assert all(str(row) in verdict.body for row in X.tolist())
