"""Combine the analyses of a failing answer into at most two faults."""

import ast
import logging
from dataclasses import replace
from difflib import unified_diff
from typing import Any

from kmlearn.grading.case import Case
from kmlearn.grading.case_result import CaseResult
from kmlearn.grading.diagnosis.localization import crashes
from kmlearn.grading.diagnosis.localization.analysis import Analysis
from kmlearn.grading.diagnosis.localization.edits.edit import Edit, EditKind
from kmlearn.grading.diagnosis.localization.evidence import RepairComparison, map_lines
from kmlearn.grading.diagnosis.localization.experiments import (
    WORK_LIMIT_ERROR,
    ExperimentClient,
    sort_by_work_limit,
)
from kmlearn.grading.diagnosis.localization.fault import Fault, Localization
from kmlearn.grading.diagnosis.localization.program import Program
from kmlearn.grading.diagnosis.localization.purity import extract_pure_program
from kmlearn.grading.diagnosis.localization.repair import Candidate, RepairSearch, select_evenly
from kmlearn.grading.execution.client import ExecutionTerminated, RunnerClient, RunnerResponse
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.schemas import IndexArray, IndexSet

logger = logging.getLogger(__name__)

COMMON_EDIT_COST = 2.05
MAX_EDIT_COST = 3.3
PLAUSIBLE_EDIT_COST = 1.6
PROBABLE_EDIT_COST = 1.2
# The budgets are in the work units of the worker's counter.
COMMON_EDITS_WORK = 160_000
RARE_EDITS_WORK = 130_000
SUSPICIOUS_EDITS_WORK = 40_000  # for rare edits, once a line is known
OTHER_CASES_WORK = 40_000
PAIRS_WORK = 80_000
SECOND_FAULT_WORK = 45_000  # for each first edit
MAX_TOTAL_WORK = 450_000  # No further stage starts after this.
# If one run of the example takes more than this, COMMON_EDITS_WORK grows in proportion.
TYPICAL_RUN_WORK = 2000
MAX_BUDGET_FACTOR = 5
MAX_FIRST_EDIT_COUNT = 4
MAX_FIRST_EDIT_COUNT_PER_STAGE = 2
SAMPLE_CASE_COUNT = 12

SECOND_FAULT_EVIDENCE = "This line has a second fault, which remains once the first is corrected."


def locate_by_experiment(
    client: RunnerClient, source: str, example: CaseResult, results: list[CaseResult]
) -> Localization:
    """Return the faults of `source`, which fails on `example` and has `results` on all cases.

    The result is empty if `source` is not safe to edit and run, or does not fail again.
    """
    if not (program := extract_pure_program(source, client.exercise)):
        return Localization()
    locator = _Locator(ExperimentClient(client))
    try:
        locator.locate(program, example, results)
    except ExecutionTerminated:
        logger.debug("An edited copy exceeded a limit of the worker.")
    except Exception:  # The verdict must not depend on whether unusual code can be analysed.
        logger.info("Fault localisation failed.", exc_info=True)
    return locator.localization


def locate_timeout(
    client: RunnerClient,
    source: str,
    results: list[CaseResult],
    unfinished_cases: list[tuple[Case, Any]],
) -> Localization:
    """Return the faults of `source`, which timed out on the first of `unfinished_cases`."""
    response = RunnerResponse("", error={"kind": WORK_LIMIT_ERROR})
    unfinished = [CaseResult(case, expected, response) for case, expected in unfinished_cases]
    return locate_by_experiment(client, source, unfinished[0], results + unfinished)


class _Locator:
    """Improve `localization` in stages, so that it is usable whenever the worker ends."""

    def __init__(self, experiments: ExperimentClient) -> None:
        self.localization = Localization()
        self._experiments = experiments
        self._tried_sources: set[str] = set()
        self._suspicious_lines: set[int] = set()
        self._partial_repair: Candidate | None = None

    def locate(self, program: Program, example: CaseResult, results: list[CaseResult]) -> None:
        analysis = Analysis(self._experiments, program, example, results)
        # The traceback already explains a `raise` of the answer's own, such as the stub's.
        if not _is_reproduced(analysis) or isinstance(analysis.error_node, ast.Raise):
            return
        self._suspicious_lines = suspicious_lines = self._report_observations(analysis)
        self._experiments.calibrate(program, example)
        factor = min(max(self._experiments.example_work / TYPICAL_RUN_WORK, 1), MAX_BUDGET_FACTOR)
        search = analysis.create_search()
        # Once a line is known, the search only confirms it and finds the edit for the last hint.
        search.run(COMMON_EDIT_COST, COMMON_EDITS_WORK * (0.6 if analysis.observation else factor))
        if self._report_repairs(analysis, search):
            return
        if suspicious_lines:
            search.restrict_to_lines(suspicious_lines)
        elif not self._partial_repair and self._has_budget():
            search.run_other_cases(OTHER_CASES_WORK)
            search.run_pairs(PAIRS_WORK)
            if self._report_repairs(analysis, search):
                return
        if not self._partial_repair and self._has_budget():
            search.run(
                MAX_EDIT_COST, SUSPICIOUS_EDITS_WORK if suspicious_lines else RARE_EDITS_WORK
            )
            if self._report_repairs(analysis, search):
                return
        if self._partial_repair:
            self._report_faults(self._describe_edit(analysis, self._partial_repair))
        elif not suspicious_lines and (
            fault := analysis.find_by_elimination() or self._find_special_case(analysis, search)
        ):
            self._report_faults(fault)

    def _has_budget(self) -> bool:
        return self._experiments.total_work < MAX_TOTAL_WORK

    def _report_faults(self, *faults: Fault, **changes: Any) -> None:
        self.localization = replace(self.localization, faults=faults, **changes)

    def _report_observations(self, analysis: Analysis) -> set[int]:
        """Report the faults that the traces of `analysis` show, and return their lines."""
        lines = set()
        if analysis.error_node and (error := analysis.example.response.error):
            self._report_faults(
                Fault(analysis.error_node.lineno, ""),
                operands=crashes.describe_operands(analysis.run, analysis.program.source),
                error_advice=crashes.explain_exception(analysis.run, error["text"]),
            )
            origins = map(crashes.find_origin, crashes.get_failed_operands(analysis.run))
            lines = {analysis.error_node.lineno, *(each.node.lineno for each in origins if each)}
        if analysis.observation:
            self._report_faults(analysis.observation)
            lines |= set(self.localization.lines)
        return lines

    def _report_repairs(self, analysis: Analysis, search: RepairSearch) -> bool:
        """Report one or two edits of `search` that repair the answer. Return whether any do."""
        if search.repairs and search.repairs[0].edit.parts:
            self._report_pair(analysis, *search.repairs[0].edit.parts)
            return True
        if search.repairs:
            best, *alternatives = search.repairs
            fault = self._describe_edit(analysis, best)
            if alternatives and not fault.related_line:
                fault = replace(fault, related_line=alternatives[0].edit.node.lineno)
            self._report_faults(fault, is_only_fault=True)
            return True
        untried = sorted(
            (each for each in search.improvements if each.source not in self._tried_sources),
            key=lambda each: each.penalty + each.edit.cost,
        )
        if analysis.observation:  # Against that evidence, another line has to correct the example.
            line = analysis.observation.line
            untried = [
                each for each in untried if each.edit.node.lineno == line or not each.result.failure
            ][:1]
        for candidate in untried[:MAX_FIRST_EDIT_COUNT_PER_STAGE]:
            if len(self._tried_sources) == MAX_FIRST_EDIT_COUNT or not self._has_budget():
                break
            self._tried_sources.add(candidate.source)
            if self._report_second_repair(analysis, candidate):
                return True
            if self._partial_repair:
                break
        return False

    def _report_pair(self, analysis: Analysis, *edits: Edit) -> None:
        """Report two `edits` that repair the answer together, with the earlier line first."""
        first, second = sorted(edits, key=lambda edit: edit.node.lineno)
        candidate = Candidate(first, first.apply(analysis.program.source), analysis.example)
        second_fault = Fault(second.node.lineno, SECOND_FAULT_EVIDENCE, second.kind)
        self._report_faults(self._describe_edit(analysis, candidate), second_fault)

    def _report_second_repair(self, analysis: Analysis, candidate: Candidate) -> bool:
        """Search for an edit that completes `candidate`, and report both if there is one."""
        ordered = sort_by_work_limit(analysis.results)
        sample = select_evenly(ordered[: max(len(ordered) * 2 // 3, 6)], SAMPLE_CASE_COUNT)
        sample_results = self._experiments.run([candidate.source], sample)
        # Many edits only avoid an exception, by keeping its line from running.
        is_related = not analysis.error_node or candidate.edit.node.lineno in self._suspicious_lines
        if is_related and _is_partial_repair(
            self._experiments.exercise, candidate, analysis.example, sample, sample_results
        ):
            self._partial_repair = candidate
        example = next((each for each in [candidate.result, *sample_results] if each.failure), None)
        if example is None:  # The remaining failures are rare, so all cases have to be run.
            results = self._experiments.run([candidate.source], analysis.results)
            if not (example := next((each for each in results if each.failure), None)):
                return False
        else:
            updates = {id(each.case): each for each in sample_results}
            results = [updates.get(id(each.case), each) for each in analysis.results]
        remainder = Analysis(self._experiments, Program(candidate.source), example, results)
        search = remainder.create_search(is_thorough=False)
        search.run(COMMON_EDIT_COST, SECOND_FAULT_WORK)
        if not search.repairs:
            return False
        first, repair = self._describe_edit(analysis, candidate), search.repairs[0]
        line = map_lines(analysis.program, remainder.program).get(
            repair.edit.node.lineno, first.line
        )
        if line == first.line:
            self._report_faults(
                replace(first, edit_hint=_format_difference(analysis.program, repair.source))
            )
            return True
        self._report_faults(
            first,
            Fault(line, SECOND_FAULT_EVIDENCE, repair.edit.kind),
            first_fault_results=self._isolate_first_fault(analysis, candidate, repair, sample),
        )
        return True

    def _isolate_first_fault(
        self, analysis: Analysis, first: Candidate, second: Candidate, sample: list[CaseResult]
    ) -> tuple[CaseResult, ...]:
        """Return the results on `sample` with only the `second` edit, if it can stand alone."""
        original, repaired = analysis.program.lines, second.source.split("\n")
        versions = original, first.source.split("\n"), repaired
        if len(set(map(len, versions))) > 1:
            return ()
        lines = [old if old != edited else new for old, edited, new in zip(*versions, strict=True)]
        return tuple(self._experiments.run(["\n".join(lines)], sample))

    def _find_special_case(self, analysis: Analysis, search: RepairSearch) -> Fault | None:
        """Return a line that an edit of `search` corrects for exactly the failing cases."""
        failing = select_evenly(
            [each for each in analysis.results if each.failure], SAMPLE_CASE_COUNT
        )
        for candidate in search.special_case_edits[:MAX_FIRST_EDIT_COUNT_PER_STAGE] * (
            len(failing) > 2
        ):
            results = self._experiments.run([candidate.source], failing)
            if not any(each.failure for each in results):
                fault = self._describe_edit(analysis, candidate)
                return Fault(fault.line, fault.evidence, EditKind.SPECIAL_CASE)
        return None

    def _describe_edit(self, analysis: Analysis, candidate: Candidate) -> Fault:
        program, observation = analysis.program, analysis.observation
        edit = candidate.edit.remove_redundant_parentheses(program.source)
        source = edit.apply(program.source)
        repaired_run = self._experiments.trace(Program(source), analysis.example)
        evidence = RepairComparison(edit, analysis.run.trace, repaired_run.trace).describe()
        is_observed = observation and observation.line == edit.node.lineno
        if observation and is_observed and (observation.is_anomaly or not evidence):
            evidence = observation.evidence
        fault = Fault(edit.node.lineno, evidence, edit.kind, _format_difference(program, source))
        if edit.kind is EditKind.MISSING_LOOP:  # The edit has no real stopping criterion.
            return replace(fault, edit_hint="")
        if (
            observation
            and observation.related_line
            and observation.is_anomaly
            and fault.line in (observation.line, observation.related_line)
        ):
            return replace(observation, edit_hint=fault.edit_hint)
        return fault


def _is_reproduced(analysis: Analysis) -> bool:
    """Return whether the extracted program of `analysis` fails as the whole file did."""
    result = analysis.run.result
    has_reached_work_limit = result.error_kind == WORK_LIMIT_ERROR
    return bool(analysis.run.trace.events) and (
        has_reached_work_limit or result.has_same_failure(analysis.example)
    )


def _is_partial_repair(
    exercise: Exercise,
    candidate: Candidate,
    example: CaseResult,
    before: list[CaseResult],
    after: list[CaseResult],
) -> bool:
    """Return whether `candidate`, which leaves failures, is still strong evidence of a fault.

    `before` and `after` are the results on the same cases without and with the edit.
    """
    if candidate.edit.cost > COMMON_EDIT_COST:
        return False
    cost, pairs = candidate.edit.cost, list(zip(before, after, strict=True))
    if any(new.failure and not old.failure for old, new in pairs):
        return False
    is_well_formed = all(result.failure in (None, "value") for result in after)
    max_cost = {"error": PROBABLE_EDIT_COST, "schema": PLAUSIBLE_EDIT_COST}.get(
        example.failure or "", 0
    )
    if is_well_formed and cost <= max_cost:
        return True
    failure_count = sum(bool(old.failure) for old in before)
    corrected_count = sum(bool(old.failure and not new.failure) for old, new in pairs)
    # An integer result, such as an index, is often right by chance.
    is_discrete = isinstance(exercise.result_schema, IndexArray | IndexSet)
    is_strong = cost <= PLAUSIBLE_EDIT_COST and not is_discrete and corrected_count >= 3
    return is_strong or corrected_count >= max(failure_count, 1) * (0.75 if is_discrete else 0.5)


def _format_difference(program: Program, source: str) -> str:
    """Return the lines that differ in `source`, marked - and +, with one line of context."""
    lines = list(unified_diff(program.lines, source.split("\n"), n=1, lineterm=""))[3:]
    marked = ("  …" if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in lines)
    return "\n".join(line for line in marked if line.strip())
