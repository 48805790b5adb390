"""Reduce a failing case to a few small integers on which the answer fails in the same way."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import numpy as np

from kmlearn.grading.case import Case, get_rng_argument
from kmlearn.grading.case_result import CaseResult, get_axis_sizes, run_case
from kmlearn.grading.diagnosis.mistakes import Matcher
from kmlearn.grading.execution.client import ExecutionTerminated, RunnerClient
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.schemas import FloatArray, IndexArray

# The limit is a count, not a duration, so that the result is the same on every machine.
MAX_ATTEMPT_COUNT = 120
RANDOM_REPLACEMENT_COUNT = 12


def shrink_case(client: RunnerClient, result: CaseResult, shows_mistake: Matcher) -> CaseResult:
    """Return the simplest result found that fails like `result` and satisfies `shows_mistake`."""
    rng = get_rng_argument(result.case)
    if (rng and rng.is_sample) or hasattr(result.case, "skip_shrinking"):
        return result
    exercise, attempts = client.exercise, iter(range(MAX_ATTEMPT_COUNT))
    # An axis of length 1 would hide what is wrong with a shape.
    min_length = 1 if result.failure == "value" else 2
    min_lengths = dict.fromkeys(get_axis_sizes(exercise, result.case), min_length)
    min_lengths |= dict.fromkeys(get_coordinate_axes(exercise), 2)

    def find_simpler_result(current: CaseResult) -> CaseResult | None:
        cases = chain(
            exercise.simplify_case(current.case),
            _generate_shorter_cases(exercise, current.case, min_lengths),
            _generate_rounded_cases(exercise, current.case),
        )
        for case, _ in zip(cases, attempts, strict=False):
            candidate = run_case(client, case)
            if candidate and candidate.has_same_failure(current) and shows_mistake(candidate):
                return candidate
        return None

    with suppress(ExecutionTerminated):
        while simpler_result := find_simpler_result(result):
            result = simpler_result
    return result


def get_coordinate_axes(exercise: Exercise) -> set[str]:
    """Return the last axis of each matrix argument of `exercise`: 2 columns can be drawn."""
    return {
        schema.axes[-1]
        for schema in exercise.argument_schemas.values()
        if len(set(schema.axes)) > 1
    }


def _generate_shorter_cases(
    exercise: Exercise, case: Case, min_lengths: dict[str, int]
) -> Iterator[Case]:
    """Yield `case` without half of an axis, then without a quarter, and so on."""
    sizes = get_axis_sizes(exercise, case)
    for chunk_count in (2, 4, 8, 16):
        for axis, size in sizes.items():
            if hasattr(case, axis):  # an integer argument
                if chunk_count == 2 and size > 2:
                    yield case.replace(**{axis: size - 1})
            elif axis.isidentifier() and size > chunk_count // 2:
                for indices in np.array_split(np.arange(size), min(chunk_count, size))[::-1]:
                    if size - len(indices) >= min_lengths[axis]:
                        yield from _delete_indices(exercise, case, axis, indices)


def _delete_indices(
    exercise: Exercise, case: Case, axis: str, indices: np.ndarray
) -> Iterator[Case]:
    """Yield `case` without `indices` along `axis`, unless an index array refers to them."""
    changes = {}
    for name, schema in exercise.argument_schemas.items():
        if not hasattr(case, name):
            continue
        array = getattr(case, name)
        for axis_index in np.flatnonzero([each == axis for each in schema.axes]):
            array = np.delete(array, indices, axis=axis_index)
        if isinstance(schema, IndexArray) and schema.target_axis == axis:
            if np.isin(array, indices).any():
                return
            array = array - np.searchsorted(indices, array)
        changes[name] = array
    yield case.replace(**changes)


def _generate_rounded_cases(exercise: Exercise, case: Case) -> Iterator[Case]:
    """Yield `case` with fewer digits, in all arrays with one last axis and then in each alone."""
    schemas = {
        name: schema
        for name, schema in exercise.argument_schemas.items()
        if isinstance(schema, FloatArray) and hasattr(case, name)
    }
    groups = [
        tuple(name for name, other in schemas.items() if other.axes[-1:] == schema.axes[-1:])
        for schema in schemas.values()
    ]
    for names in dict.fromkeys([*groups, *((name,) for name in schemas)]):
        arrays = [getattr(case, name) for name in names]
        if all(np.isin(array, range(-9, 10)).all() for array in arrays):
            continue
        for rounded in _generate_roundings(arrays):
            if _count_digits(rounded) < _count_digits(arrays):
                triples = zip(names, rounded, arrays, strict=True)
                yield case.replace(**{name: new.astype(old.dtype) for name, new, old in triples})


def _generate_roundings(arrays: list[np.ndarray]) -> Iterator[list[np.ndarray]]:
    """Yield integer arrays, proportional to `arrays` or else random, with the smallest first."""
    values = np.concatenate([array.ravel() for array in arrays]).astype(float)
    rng = np.random.default_rng(0)
    for maximum in (9, 30, 99):
        for origin in dict.fromkeys([values.min(), 0.0]):
            extent = np.abs(values - origin).max() or 1.0
            yield [np.round((array - origin) * maximum / extent) + 0.0 for array in arrays]
        if maximum == 9:
            for _ in range(RANDOM_REPLACEMENT_COUNT):
                yield [rng.integers(0, 10, array.shape) for array in arrays]
    for decimals in range(4):
        yield [np.round(array, decimals) + 0.0 for array in arrays]


def _count_digits(arrays: list[np.ndarray]) -> int:
    return sum(len(f"{value:.12g}") for array in arrays for value in array.ravel().tolist())
