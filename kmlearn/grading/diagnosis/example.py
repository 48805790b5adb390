"""Select the one case that the message, the picture and the player show."""

from kmlearn.grading.case import IncorrectResultError, get_rng_argument
from kmlearn.grading.case_result import CaseResult, get_axis_sizes, is_degenerate
from kmlearn.grading.diagnosis.mistakes import Diagnosis
from kmlearn.grading.diagnosis.shrinking import get_coordinate_axes
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.feedback.formatting import summarize_exception
from kmlearn.grading.schemas import DrawSequence, SequenceSchema, StepSequence
from kmlearn.grading.verdict import Comparison


def select_failing_example(exercise: Exercise, failures: list[CaseResult]) -> CaseResult:
    """Return the smallest of `failures`, but avoid long samples and axes of length 1."""

    def get_rank(result: CaseResult) -> tuple[bool, bool, int]:
        rng = get_rng_argument(result.case)
        return bool(rng and rng.is_sample), is_degenerate(exercise, result.case), result.size

    return min(failures, key=get_rank)


def select_passing_example(exercise: Exercise, results: list[CaseResult]) -> CaseResult:
    """Return the largest of `results`, but prefer one whose points lie in the plane."""
    axes = get_coordinate_axes(exercise)

    def is_planar(result: CaseResult) -> bool:
        sizes = get_axis_sizes(exercise, result.case)
        return all(sizes.get(axis, 2) == 2 for axis in axes)

    return max(results, key=lambda result: (is_planar(result), result.size))


def create_comparison(
    exercise: Exercise, result: CaseResult, diagnosis: Diagnosis | None = None
) -> Comparison:
    """Return the actual and expected values to show for `result`.

    Where several results are correct, the expected one is that which the check or the
    mistake in `diagnosis` refers to.
    """
    schema, error = exercise.result_schema, result.response.error
    actual, rejection = result.actual, result.rejection
    if error and isinstance(schema, StepSequence):
        actual, rejection = _check_steps_before_error(exercise, result)
    step, expected = (rejection.step, rejection.expected) if rejection else (None, None)
    if diagnosis and diagnosis.mistake and diagnosis.mistake.expected:
        expected = diagnosis.mistake.expected(result.case)
    if expected is None or isinstance(schema, DrawSequence):
        expected = result.expected
    elif isinstance(schema, SequenceSchema):
        expected = _replace_step(result.expected, actual or [], step, expected)
    if not error:
        return Comparison(result.case, actual, expected, step)
    error_line = error["lines"][-1] if error["lines"] else None
    return Comparison(result.case, actual, expected, step, summarize_exception(error), error_line)


def _check_steps_before_error(
    exercise: Exercise, result: CaseResult
) -> tuple[list | None, IncorrectResultError | None]:
    """Return the steps yielded in `result`, and the rejection of the first incorrect one."""
    sizes = get_axis_sizes(exercise, result.case)
    try:
        steps = exercise.result_schema.parse(result.response.value or [], result.expected, sizes)
    except IncorrectResultError:
        return None, None
    try:
        if exercise.check_result:
            exercise.check_result(steps, result.expected, result.case)
    except IncorrectResultError as rejection:
        if rejection.step is not None:
            return steps or None, rejection
    except ValueError:
        pass
    return steps or None, IncorrectResultError(step=len(steps))


def _replace_step(steps: list, actual: list, index: int | None, step: object) -> list:
    """Return the expected steps, given that `step` should follow `actual[:index]`.

    A `step` of `...` means that the generator should have stopped.
    """
    if index is None:
        return steps
    return actual[:index] if step is ... else [*actual[:index], step, *steps[index + 1 :]]
