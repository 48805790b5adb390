"""Format the message for a failing case: the example first, and then the explanation."""

from typing import Any

from kmlearn.grading.case import get_rng_argument
from kmlearn.grading.case_result import CaseResult
from kmlearn.grading.diagnosis.localization.fault import Localization
from kmlearn.grading.diagnosis.mistakes import Diagnosis, are_close
from kmlearn.grading.execution.limits import MAX_STEPS
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.feedback.formatting import (
    format_block,
    format_call,
    format_output,
    format_paragraph,
    format_rows,
    format_value,
    is_fully_displayed,
    join_sections,
)
from kmlearn.grading.feedback.messages import format_faults, get_error_advice
from kmlearn.grading.schemas import DrawSequence, Schema, SequenceSchema, StepSequence, TupleSchema
from kmlearn.grading.verdict import Comparison

SMALL_RELATIVE_ERROR = 1e-3

SMALL_INPUT_ADVICE = "Work this input through by hand, and print your values on the way."
LARGE_INPUT_ADVICE = (
    "This input is too large to write out. Try a few points of your own, and print your values "
    "on the way."
)
SMALL_ERROR_ADVICE = (
    "Your result is only very slightly off here. Do you add a small number, such as 1e-8, to "
    "avoid dividing by 0, or round a value? Either matters when the data is small too."
)
BUILT_IN_EXPLANATIONS = {
    "handed-over": "Your code hands the work to {detail}. That is the right thing to do in a "
    "real project, but here the point is to write it yourself. You may use NumPy, the "
    "standard library, and the kmlearn function of any earlier exercise.",
    "changed-input": "Your code changed its input `{detail}`, which the caller still needs. "
    "Assigning into an array, or using -= or /= on it or on one of its rows, changes it in "
    "place, even under another name. Work on a copy, or build a new array.",
    "global-random-state": "Your code uses the global random state, through np.random.… or "
    "the random module, so nobody can repeat its result. {detail}",
    "ignores-rng": "Two calls with the same seed gave different results, so your code ignores "
    "`rng` for some of its choices. Draw every one of them from the `rng` that is passed in.",
    "returns-instead-of-yielding": "Your function returns a result, but it should be a "
    "generator: use `yield` inside the loop, to produce each step as it is reached.",
    "never-stops": f"Your generator never stops: it was still yielding after {MAX_STEPS} steps.",
    "reused-array": "Your generator yields an array or list and later changes it, so whoever "
    "keeps the steps sees them rewritten. Yield a copy, or build a new one each time.",
    "prints-instead-of-returning": "Your function prints, but returns None. print() only "
    "shows a value on the screen: use `{detail}` to pass it to the caller.",
    "no-return": "Your function returns None: it reaches its end without a result, so use "
    "`{detail}`. If you do already, does the value start as None, and never get replaced? "
    "Note too that shuffle(), sort() and append() work in place, and return None.",
}


def format_example(exercise: Exercise, result: CaseResult, comparison: Comparison) -> str:
    """Format the call of `result`, and its outcome beside the expected one."""
    if result.failure == "handed-over":
        return ""
    example = (
        f"{format_call(exercise, result.case)}\n{_format_outcome(exercise, result, comparison)}"
    )
    error = result.response.error if result.failure == "error" else None
    return join_sections(example.rstrip(), format_block(error["listing"]) if error else "")


def _format_outcome(exercise: Exercise, result: CaseResult, comparison: Comparison) -> str:
    response, schema, step = result.response, exercise.result_schema, comparison.step
    if result.failure == "changed-input":
        index, modified = response.faults["changed-input"]
        return format_rows((f"{exercise.parameters[index]} afterwards", format_value(modified, 7)))
    if result.failure == "reused-array":
        step, modified = response.faults["reused-array"]
        return format_rows(
            (
                f"step {step + 1} when yielded",
                format_value(_restore_tuple(schema, response.value[step])),
            ),
            ("the same, at the end", format_value(_restore_tuple(schema, modified))),
        )
    has_steps = result.failure == "error" and comparison.actual
    if result.failure not in ("schema", "value") and not has_steps:
        return ""
    actual = response.value if comparison.actual is None else comparison.actual
    if not isinstance(schema, SequenceSchema):
        return _format_comparison(schema, actual, comparison.expected)
    if step is None:
        return ""
    if isinstance(schema, DrawSequence):
        label = f"call {step + 1} gave" if step else "yours"
        return format_rows((label, format_value(_restore_tuple(schema, actual[step]))))
    actual_step, expected_step = (
        each[step] if step < len(each) else ... for each in (actual, comparison.expected)
    )
    missing_text = "(the error below)" if has_steps else "(no more steps)"
    rows = _format_comparison(schema, actual_step, expected_step, missing_text)
    return f"  first goes wrong at step {step + 1}:\n{rows}"


def _restore_tuple(schema: Schema, value: Any) -> Any:
    """Return `value` as a tuple if `schema` expects one. Serialization turns tuples into lists."""
    item_schema = schema.item_schema if isinstance(schema, SequenceSchema) else schema
    return (
        tuple(value) if isinstance(item_schema, TupleSchema) and isinstance(value, list) else value
    )


def _format_comparison(schema: Schema, actual: Any, expected: Any, missing_text: str = "") -> str:
    """Format `actual` and `expected` with enough digits to differ. `...` is a missing step."""
    actual = _restore_tuple(schema, actual)
    digits = 4 if format_value(actual) != format_value(expected) else 9
    actual_text = missing_text if actual is ... else format_value(actual, digits)
    expected_text = "(no more steps)" if expected is ... else format_value(expected, digits)
    if actual_text == expected_text:  # Both are too large to display.
        return ""
    return format_rows(("yours", actual_text), ("expected", expected_text))


def format_explanation(
    exercise: Exercise,
    result: CaseResult,
    diagnosis: Diagnosis,
    localization: Localization,
    source: str,
) -> str:
    """Format why `result` is wrong, the faulty lines of `source`, and the answer's output."""
    error = result.response.error if result.failure == "error" else None
    return join_sections(
        "\n".join(map(format_paragraph, localization.operands)),
        format_paragraph(_explain_result(exercise, result, diagnosis, localization)),
        format_faults(
            localization, source, error["lines"][-1] if error and error["lines"] else None
        ),
        format_output("Your function printed:", result.response.printed),
    )


def _explain_result(
    exercise: Exercise, result: CaseResult, diagnosis: Diagnosis, localization: Localization
) -> str:
    if diagnosis.name and not diagnosis.mistake:
        detail = _get_detail(exercise, result, diagnosis.name)
        return BUILT_IN_EXPLANATIONS[diagnosis.name].format(detail=detail)
    rejection = result.rejection.message if result.rejection else ""
    if diagnosis.mistake:
        # A remark on the result's shape adds nothing to a named mistake.
        rejection = "" if result.failure == "schema" else rejection
        return f"{rejection} {diagnosis.mistake.explain(result.case)}".strip()
    if result.response.error:
        return localization.error_advice or get_error_advice(exercise, result.response.error)
    if result.failure == "schema":
        return rejection
    if _is_nearly_correct(exercise, result):
        return f"{rejection} {SMALL_ERROR_ADVICE}".strip()
    if localization.faults:
        return rejection
    is_small = is_fully_displayed(exercise, result.case)
    advice = exercise.advice or (SMALL_INPUT_ADVICE if is_small else LARGE_INPUT_ADVICE)
    return f"{rejection} {advice}".strip()


def _is_nearly_correct(exercise: Exercise, result: CaseResult) -> bool:
    actual, expected, rejection = result.actual, result.expected, result.rejection
    if rejection and rejection.step is None and rejection.expected is not None:
        expected = rejection.expected
    is_exact = exercise.result_schema.is_close(actual, expected, result.case)
    return are_close(actual, expected, SMALL_RELATIVE_ERROR) and not is_exact


def _get_detail(exercise: Exercise, result: CaseResult, mistake: str) -> str:
    """Return the value of {detail} in the explanation of the built-in `mistake`."""
    faults = result.response.faults
    match mistake:
        case "handed-over":
            return str(faults[mistake]).replace("scipy", "SciPy").replace("sklearn", "scikit-learn")
        case "changed-input":
            return exercise.parameters[faults[mistake][0]]
        case "global-random-state" if get_rng_argument(result.case):
            return "It ignores `rng`: draw from that instead, as in rng.integers(…)."
        case "global-random-state":
            return "This exercise needs no random numbers at all."
    return "yield" if isinstance(exercise.result_schema, StepSequence) else "return"
