"""Identify the named mistake that explains a failure. A wrong name is worse than none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from kmlearn.grading.case import Case, cache_by_case, get_rng_argument
from kmlearn.grading.case_result import FAULTS, CaseResult, call_function, run_case
from kmlearn.grading.execution.client import RunnerClient
from kmlearn.grading.execution.serialization import convert_to_array
from kmlearn.grading.exercise import Exercise, Mistake
from kmlearn.grading.schemas import TOLERANCE, DrawSequence, FloatArray

# What a mistake's own code raises on a result or a case that it does not apply to.
MISMATCH_ERRORS = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError)
SIMILAR_CASE_COUNT = 30
MIN_SIMILAR_FAILURE_COUNT = 5

# Returns True for supporting evidence, False for a contradiction, and None for neither.
type Matcher = Callable[[CaseResult], bool | None]


@dataclass(frozen=True)
class Diagnosis:
    """Hold the name of a mistake, or None, and a test of whether a failing case shows it.

    Attributes:
        mistake: The declaration, unless the mistake is built into the grader.
    """

    name: str | None
    is_shown_by: Matcher
    mistake: Mistake | None = None


def diagnose_failures(client: RunnerClient, results: list[CaseResult], source: str) -> Diagnosis:
    """Return the first mistake that several failures in `results` support and none contradicts."""
    exercise = client.exercise
    for fault in FAULTS:
        if any(result.failure == fault for result in results):
            return Diagnosis(fault, partial(_has_failure, fault))
    if all(map(_returns_none, results)):
        if any(result.response.printed for result in results):
            return Diagnosis(
                "prints-instead-of-returning", lambda each: bool(each.response.printed)
            )
        return Diagnosis("no-return", _returns_none)
    mistakes = list(exercise.mistakes)
    if isinstance(exercise.result_schema, DrawSequence):
        has_own_rng = all("own-generator" in result.response.faults for result in results)
        mistakes.insert(0, OWN_SEED_MISTAKE if has_own_rng else NOT_RANDOM_MISTAKE)
    # Failures come first, because they contradict most mistakes at once.
    ordered = sorted(results, key=lambda result: (not result.failure, result.size))
    for mistake in mistakes:
        for matcher in _create_matchers(mistake, client) if mistake.matches_source(source) else ():
            if _is_supported(matcher, ordered, mistake.min_matching_failures):
                return Diagnosis(mistake.name, matcher, mistake)
    return Diagnosis(None, lambda result: True)


def diagnose_example(
    client: RunnerClient,
    example: CaseResult,
    source: str,
    isolated_results: Sequence[CaseResult] = (),
) -> Diagnosis | None:
    """Return the mistake that explains `example` and other inputs of the same shape.

    This names one of two mistakes, if the other has no effect on inputs of that shape.
    `isolated_results`, from a copy without the other mistake, must not contradict it.
    """
    exercise = client.exercise
    candidates = [
        Diagnosis(mistake.name, matcher, mistake)
        for mistake in exercise.mistakes
        if mistake.matches_source(source)
        for matcher in _create_implementation_matchers(mistake, exercise)
        if matcher(example) and _is_supported(matcher, isolated_results, 0)
    ]
    if not candidates:
        return None
    similar_cases = _generate_similar_cases(exercise, example.case)
    results = [result for case in similar_cases if (result := run_case(client, case))]
    supported = [
        each
        for each in candidates
        if _is_supported(each.is_shown_by, results, MIN_SIMILAR_FAILURE_COUNT)
    ]
    return supported[0] if len({each.name for each in supported}) == 1 else None


def _generate_similar_cases(exercise: Exercise, case: Case) -> Iterator[Case]:
    """Yield copies of `case` with random values in its FloatArray arguments."""
    rng = np.random.default_rng(0)
    arrays = {
        name: getattr(case, name)
        for name, schema in exercise.argument_schemas.items()
        if isinstance(schema, FloatArray) and hasattr(case, name)
    }
    for _ in range(SIMILAR_CASE_COUNT if arrays else 0):
        changes = {
            name: rng.uniform(1, 100, array.shape).astype(array.dtype)
            for name, array in arrays.items()
        }
        yield case.replace(**changes)


def _has_failure(failure: str, result: CaseResult) -> bool:
    return result.failure == failure


def _returns_none(result: CaseResult) -> bool:
    value = result.response.value
    has_draws = get_rng_argument(result.case) and isinstance(value, list) and value
    values = value if has_draws else [value]
    return not result.response.error and all(each is None for each in values)


def _is_supported(matcher: Matcher, results: Sequence[CaseResult], min_failure_count: int) -> bool:
    failure_count = 0
    for result in results:
        evidence = matcher(result)
        if evidence is False:
            return False
        failure_count += bool(evidence and result.failure)
    return failure_count >= min_failure_count


def get_faulty_implementations(mistake: Mistake) -> tuple[Callable[..., Any], ...]:
    functions = mistake.faulty_implementation
    return functions if isinstance(functions, tuple) else (functions,)


def _create_matchers(mistake: Mistake, client: RunnerClient) -> Iterator[Matcher]:
    if mistake.matches_result:
        matcher = partial(_match_predicate, mistake.matches_result, mistake.use_raw_result)
        yield partial(_match_if_applicable, mistake, matcher)
    yield from _create_implementation_matchers(mistake, client.exercise)
    if mistake.corrective_transform:
        matcher = partial(_match_correction, mistake.corrective_transform, client)
        yield partial(_match_if_applicable, mistake, matcher)


def _create_implementation_matchers(mistake: Mistake, exercise: Exercise) -> Iterator[Matcher]:
    for function in get_faulty_implementations(mistake):
        yield partial(
            _match_if_applicable, mistake, partial(_match_implementation, function, exercise)
        )


def _match_if_applicable(mistake: Mistake, matcher: Matcher, result: CaseResult) -> bool | None:
    return matcher(result) if _is_applicable(mistake.applies_to, result.case) else None


@cache_by_case
def _is_applicable(applies_to: Callable[[Case], Any], case: Case) -> bool:
    return bool(applies_to(case))


def _match_correction(
    transform: Callable[[Case], Case], client: RunnerClient, result: CaseResult
) -> bool | None:
    corrected = run_case(client, transform(result.case)) if result.failure else None
    return not corrected.failure if corrected else None


def _match_predicate(
    predicate: Callable[[Any, Case], Any], use_raw_result: bool, result: CaseResult
) -> bool | None:
    if result.actual is None and not use_raw_result:
        return False
    try:
        evidence = predicate(
            result.response.value if use_raw_result else result.actual, result.case
        )
    except MISMATCH_ERRORS:
        return False
    return None if evidence is None else bool(evidence)


_call_faulty_implementation = cache_by_case(call_function)


def _match_implementation(
    function: Callable[..., Any], exercise: Exercise, result: CaseResult
) -> bool | None:
    try:
        value = _call_faulty_implementation(function, exercise, result.case)
    except MISMATCH_ERRORS:
        return None if result.response.error else False
    return not result.response.error and are_close(result.response.value, value)


def are_close(actual: Any, expected: Any, tolerance: float = TOLERANCE) -> bool:
    """Return whether two arrays or nested lists differ by at most `tolerance` of their scale.

    NaN is close to NaN.
    """
    first, second = convert_to_array(actual), convert_to_array(expected)
    if first is not None and second is not None:
        if first.shape != second.shape:
            return False
        first, second = first.astype(float), second.astype(float)
        max_difference = tolerance * np.abs(second[np.isfinite(second)]).max(initial=0) + 1e-9
        is_equal = (first == second) | (np.isnan(first) & np.isnan(second))
        return bool((is_equal | (np.abs(first - second) <= max_difference)).all())
    if isinstance(actual, list | tuple) and isinstance(expected, list | tuple):
        pairs = zip(actual, expected, strict=False)
        return len(actual) == len(expected) and all(are_close(*pair, tolerance) for pair in pairs)
    return False


def _are_draws_constant(draws: list[Any], case: Case) -> bool | None:
    rng = get_rng_argument(case)
    return all(are_close(draw, draws[0]) for draw in draws) if rng and rng.is_sample else None


NOT_RANDOM_MISTAKE = Mistake(
    "not-random",
    "Every call gives the same result, so nothing is left to chance. Draw from the `rng` "
    "that is passed in, and check that you use what it returns.",
    matches_result=_are_draws_constant,
)
OWN_SEED_MISTAKE = Mistake(
    "ignores-rng",
    "Your code ignores `rng` and seeds a generator of its own, so every call gives the same "
    "result. Draw from the `rng` that is passed in.",
    matches_result=_are_draws_constant,
)
