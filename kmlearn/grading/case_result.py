"""Run an answer and the reference solution on a case, and check the answer's result."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from kmlearn.grading.case import Case, IncorrectResultError, cache_by_case, copy_arguments
from kmlearn.grading.execution.client import RunnerClient, RunnerResponse
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.schemas import AxisSizes, DrawSequence, IndexArray, StepSequence

# The contract violations that the runner observes, in the order in which they are reported.
FAULTS = (
    "handed-over",
    "changed-input",
    "global-random-state",
    "ignores-rng",
    "returns-instead-of-yielding",
    "never-stops",
    "reused-array",
)
# One occurrence of these decides the verdict, and each further case would be slow.
TERMINAL_FAULTS = ("handed-over", "never-stops")


@dataclass(frozen=True)
class CaseResult:
    """Hold the outcome of one case.

    Attributes:
        expected: The result of the reference solution.
        actual: The answer's result as the schema parses it, or None if it does not fit.
        rejection: The reason for which the schema or the check rejected the result.
    """

    case: Case
    expected: Any
    response: RunnerResponse
    actual: Any = None
    rejection: IncorrectResultError | None = None

    @property
    def failure(self) -> str | None:
        """Return one of FAULTS, "error", "schema" or "value", or None if the case passed."""
        for fault in FAULTS:
            if fault in self.response.faults:
                return fault
        if self.response.error:
            return "error"
        if self.rejection:
            return "schema" if self.actual is None else "value"
        return None

    @property
    def error_kind(self) -> str | None:
        return self.response.error["kind"] if self.response.error else None

    def has_same_failure(self, other: CaseResult) -> bool:
        return (self.failure, self.error_kind) == (other.failure, other.error_kind)

    @property
    def size(self) -> int:
        """Return the number of array elements in the case."""
        values = vars(self.case).values()
        return sum(value.size for value in values if isinstance(value, np.ndarray))


@cache_by_case
def get_axis_sizes(exercise: Exercise, case: Case) -> AxisSizes:
    """Return the length of each named axis in `case`. An integer argument, such as k, is one."""
    sizes = {name: int(value) for name, value in vars(case).items() if _is_count(value)}
    for name, schema in exercise.argument_schemas.items():
        if hasattr(case, name):
            sizes.update(zip(schema.axes, np.shape(getattr(case, name)), strict=True))
    return sizes


def _is_count(value: Any) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def is_degenerate(exercise: Exercise, case: Case) -> bool:
    """Return whether `case` has an axis of length 1, on which many mistakes coincide."""
    return 1 in get_axis_sizes(exercise, case).values()


def call_function(function: Callable[..., Any], exercise: Exercise, case: Case) -> Any:
    """Call a trusted `function` as the runner calls an answer, but with a single draw."""
    result = function(*copy_arguments(exercise.get_arguments(case)))
    if isinstance(exercise.result_schema, StepSequence):
        return list(result)
    return [result] if isinstance(exercise.result_schema, DrawSequence) else result


def solve_case(exercise: Exercise, case: Case) -> Any:
    """Return the reference solution's result, or None if `case` violates the preconditions."""
    try:
        if _has_valid_indices(exercise, case) and exercise.is_valid_case(case):
            return call_function(exercise.reference_solution, exercise, case)
    except ValueError:
        pass
    return None


@lru_cache(maxsize=64)
def solve_cases(exercise: Exercise, seed: int) -> list[tuple[Case, Any]]:
    """Return each valid case of `exercise` for `seed`, with its expected result, from a cache."""
    cases = exercise.cases(np.random.default_rng(seed))
    pairs = [(case, solve_case(exercise, case)) for case in cases]
    return [(case, expected) for case, expected in pairs if expected is not None]


def run_cases(client: RunnerClient, solved_cases: list[tuple[Case, Any]]) -> Iterator[CaseResult]:
    """Yield the result of each of `solved_cases`. `client` runs later ones during each check."""
    responses = client.call_each([case for case, _ in solved_cases], TERMINAL_FAULTS)
    for (case, expected), response in zip(solved_cases, responses, strict=False):
        yield check_response(client.exercise, case, expected, response)


def run_case(client: RunnerClient, case: Case) -> CaseResult | None:
    """Run and check `case`, or return None if it violates the preconditions."""
    expected = solve_case(client.exercise, case)
    if expected is None:
        return None
    client.call(case)
    return check_response(client.exercise, case, expected, client.receive_response())


def check_response(
    exercise: Exercise, case: Case, expected: Any, response: RunnerResponse
) -> CaseResult:
    """Parse the value in `response`, and check it against the contract."""
    if response.error:
        return CaseResult(case, expected, response)
    schema, actual = exercise.result_schema, None
    try:
        actual = schema.parse(response.value, expected, get_axis_sizes(exercise, case))
        if exercise.check_result:
            exercise.check_result(actual, expected, case)
        elif not schema.is_close(actual, expected, case):
            raise IncorrectResultError
    except IncorrectResultError as rejection:
        return CaseResult(case, expected, response, actual, rejection)
    except ValueError:  # The library functions in the check reject out-of-range results.
        return CaseResult(case, expected, response, actual, IncorrectResultError())
    return CaseResult(case, expected, response, actual)


def _has_valid_indices(exercise: Exercise, case: Case) -> bool:
    sizes = get_axis_sizes(exercise, case)
    return all(
        getattr(case, name).max(initial=0) < sizes[str(schema.target_axis)]
        for name, schema in exercise.argument_schemas.items()
        if isinstance(schema, IndexArray) and schema.target_axis in sizes and hasattr(case, name)
    )
