"""Grade one answer: run every case, and then diagnose, shrink, locate and explain a failure."""

# The modules of fault localisation are imported only after a failure has been reported.
__lazy_modules__ = [
    "kmlearn.grading.diagnosis.localization.locator",
    "kmlearn.grading.diagnosis.localization.patterns",
]

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from kmlearn.grading.case_result import (
    TERMINAL_FAULTS,
    CaseResult,
    run_case,
    run_cases,
    solve_cases,
)
from kmlearn.grading.diagnosis.example import (
    create_comparison,
    select_failing_example,
    select_passing_example,
)
from kmlearn.grading.diagnosis.localization.fault import Fault, Localization
from kmlearn.grading.diagnosis.localization.locator import locate_by_experiment, locate_timeout
from kmlearn.grading.diagnosis.localization.patterns import locate_by_syntax
from kmlearn.grading.diagnosis.mistakes import Diagnosis, diagnose_example, diagnose_failures
from kmlearn.grading.diagnosis.shrinking import shrink_case
from kmlearn.grading.execution.client import ExecutionTerminated, RunnerClient, RunnerResponse
from kmlearn.grading.execution.protocol import TerminationReason
from kmlearn.grading.feedback import failures, messages
from kmlearn.grading.feedback.formatting import format_output, join_sections, summarize_exception
from kmlearn.grading.feedback.hints import create_hints
from kmlearn.grading.schemas import StepSequence
from kmlearn.grading.verdict import Verdict


def grade_source(
    client: RunnerClient,
    source: str,
    file: str,
    seed: int,
    *,
    locate_faults: bool = True,
    on_failure: Callable[[Verdict], None] | None = None,
) -> Verdict:
    """Return the verdict on `source`, the text of `file`, for the cases of `seed`.

    The same arguments always give the same verdict.

    Args:
        locate_faults: Whether to run edited copies to find the faulty line. The status is the
            same either way.
        on_failure: Called with a preliminary verdict before any edited copy runs. The final
            body starts with its body.
    """
    grader = _AnswerGrader(client, source, file, seed, locate_faults, on_failure)
    # Checks and faulty implementations compute NaN, overflow and empty means on purpose.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        return grader.grade()


class _AnswerGrader:
    def __init__(
        self,
        client: RunnerClient,
        source: str,
        file: str,
        seed: int,
        locate_faults: bool,
        on_failure: Callable[[Verdict], None] | None,
    ) -> None:
        self._client, self._source, self._file = client, source, file
        self._exercise = exercise = client.exercise
        self._locate_faults = locate_faults
        self._on_failure = on_failure or (lambda verdict: None)
        self._failed = Verdict(
            exercise.name, exercise.number, "failed", exercise.chapter, seed=seed
        )
        self._results: list[CaseResult] = []
        self._load_output = ""

    def grade(self) -> Verdict:
        self._client.load(self._source, self._file)
        solved_cases = solve_cases(self._exercise, self._failed.seed)
        try:
            response = self._client.receive_response()
            self._load_output = response.printed
            if response.error or response.defined_functions is not None:
                return self._explain_load_failure(response)
            for result in run_cases(self._client, solved_cases):
                self._results.append(result)
        except ExecutionTerminated as termination:
            return self._explain_termination(termination, solved_cases)
        if any(result.failure for result in self._results):
            return self._explain_failure()
        example = create_comparison(
            self._exercise, select_passing_example(self._exercise, self._results)
        )
        return replace(
            self._failed, status="passed", body=self._format_load_output(), example=example
        )

    def _format_load_output(self) -> str:
        return format_output("Your file's top-level code printed:", self._load_output)

    def _explain_load_failure(self, response: RunnerResponse) -> Verdict:
        verdict = replace(self._failed, printed=response.printed)
        if error := response.error:
            body = messages.format_load_error(self._exercise, error)
            note = f"The file does not run: {summarize_exception(error)}."
            verdict = replace(verdict, cause="error", note=note, lines=tuple(error["lines"][-1:]))
        else:
            similar_name = messages.find_similar_name(
                self._exercise, response.defined_functions or []
            )
            body = messages.format_missing_function(self._exercise, similar_name)
            verdict = replace(
                verdict,
                cause="function missing",
                note=f"The file has no function `{self._exercise.name}`.",
            )
            if similar_name:
                lines = locate_by_syntax(self._source, similar_name, "misspelt-name", "").lines
                verdict = replace(verdict, mistake="misspelt-name", lines=lines)
        return replace(verdict, body=join_sections(body, self._format_load_output()))

    def _explain_termination(self, termination: ExecutionTerminated, solved_cases: list) -> Verdict:
        exercise, source = self._exercise, self._source
        is_call_timeout = (
            bool(termination.case) and termination.reason == TerminationReason.CALL_TIMEOUT
        )
        is_generator = isinstance(exercise.result_schema, StepSequence)
        verdict = replace(
            self._failed,
            mistake="never-stops" if is_call_timeout and is_generator else None,
            cause="did not finish",
            note=messages.TERMINATION_NOTES[termination.reason],
            body=messages.format_termination_context(exercise, termination, source),
            printed=termination.printed,
        )
        self._on_failure(verdict)
        localization = Localization()
        if is_call_timeout and self._locate_faults:
            unfinished_cases = solved_cases[len(self._results) :]
            localization = locate_timeout(self._client, source, self._results, unfinished_cases)
        explanation = messages.format_termination(exercise, termination, localization, source)
        return self._complete_verdict(verdict, explanation, localization)

    def _explain_failure(self) -> Verdict:
        exercise, source = self._exercise, self._source
        diagnosis, example = self._diagnose_failures()
        comparison = create_comparison(exercise, example, diagnosis)
        verdict = replace(
            self._failed,
            cause="error" if example.failure == "error" else "wrong result",
            body=failures.format_example(exercise, example, comparison),
            printed=example.response.printed,
            example=comparison,
            failed_edge_cases=self._list_failed_edge_cases(),
            note=self._describe_environment_error(),
        )
        self._on_failure(replace(verdict, mistake=diagnosis.name))
        localization = self._locate_failure(example, diagnosis)
        if not diagnosis.name and not localization.is_only_fault and example.failure != "error":
            diagnosis = self._diagnose_example(example, localization) or diagnosis
        chapter = (diagnosis.mistake and diagnosis.mistake.chapter) or exercise.chapter
        explanation = failures.format_explanation(
            exercise, example, diagnosis, localization, source
        )
        return self._complete_verdict(
            replace(verdict, mistake=diagnosis.name, chapter=chapter), explanation, localization
        )

    def _diagnose_failures(self) -> tuple[Diagnosis, CaseResult]:
        """Return the diagnosis, and the smallest case that shows it."""
        client, results = self._client, list(self._results)
        diagnosis = Diagnosis(None, lambda result: True)
        # The answer has failed already. If it hangs on a further case, it only gets no name.
        with suppress(ExecutionTerminated):
            if not any(result.response.faults for result in results):
                results += filter(
                    None, (run_case(client, case) for case in self._exercise.probe_cases)
                )
            diagnosis = diagnose_failures(client, results, self._source)
            failing = [each for each in results if each.failure and diagnosis.is_shown_by(each)]
            example = select_failing_example(self._exercise, failing)
            if diagnosis.name not in TERMINAL_FAULTS:
                example = shrink_case(client, example, diagnosis.is_shown_by)
            return diagnosis, example
        return diagnosis, select_failing_example(
            self._exercise, [each for each in results if each.failure]
        )

    def _diagnose_example(
        self, example: CaseResult, localization: Localization
    ) -> Diagnosis | None:
        with suppress(ExecutionTerminated):
            return diagnose_example(
                self._client, example, self._source, localization.first_fault_results
            )
        return None

    def _locate_failure(self, example: CaseResult, diagnosis: Diagnosis) -> Localization:
        source, name = self._source, self._exercise.name
        detail = str(example.response.faults.get("handed-over", ""))
        localization = locate_by_syntax(source, name, diagnosis.name or "", detail)
        # Edited copies are not checked for these faults, so any edit would appear to repair them.
        is_observable = example.failure not in ("handed-over", "global-random-state", "ignores-rng")
        if not localization.faults and self._locate_faults and is_observable:
            localization = locate_by_experiment(self._client, source, example, self._results)
        error = example.response.error
        if not localization.faults and example.failure == "error" and error and error["lines"]:
            return replace(localization, faults=(Fault(error["lines"][-1], ""),))
        return localization

    def _describe_environment_error(self) -> str:
        """Return a note if the function raised an exception that another machine might not."""
        errors = (result.response.error for result in self._results if result.failure == "error")
        error = next((each for each in errors if each and each["depends_on_environment"]), None)
        return f"The function raised {summarize_exception(error)}." if error else ""

    def _list_failed_edge_cases(self) -> tuple[str, ...]:
        failing = [result for result in self._results if result.failure]
        descriptions = [self._exercise.find_edge_case(result.case) for result in failing]
        is_complete = all(result.failure not in TERMINAL_FAULTS for result in failing)
        return (
            tuple(dict.fromkeys(filter(None, descriptions)))
            if all(descriptions) and is_complete
            else ()
        )

    def _complete_verdict(
        self, verdict: Verdict, explanation: str, localization: Localization
    ) -> Verdict:
        """Return the preliminary `verdict` with `explanation` and the located faults added."""
        return replace(
            verdict,
            body=join_sections(verdict.body, explanation, self._format_load_output()),
            lines=localization.lines,
            hints=create_hints(self._exercise, localization, self._source),
        )
