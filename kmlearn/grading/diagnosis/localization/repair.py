"""Search for single edits with which an answer passes, or gets closer to passing."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import batched, combinations, starmap

import numpy as np

from kmlearn.grading.case import RngArgument, get_rng_argument
from kmlearn.grading.case_result import CaseResult, call_function, is_degenerate
from kmlearn.grading.diagnosis.localization.edits import generate_edits
from kmlearn.grading.diagnosis.localization.edits.edit import (
    Edit,
    EditFactory,
    EditKind,
    combine_edits,
)
from kmlearn.grading.diagnosis.localization.experiments import (
    WORK_LIMIT_ERROR,
    ExperimentClient,
    is_endless,
    sort_by_work_limit,
)
from kmlearn.grading.diagnosis.localization.trace import Trace
from kmlearn.grading.diagnosis.mistakes import (
    MISMATCH_ERRORS,
    are_close,
    get_faulty_implementations,
)
from kmlearn.grading.execution.serialization import convert_to_array

MAX_BATCH_SIZE = 24
BATCH_WORK = 16_000
SUSPICIOUS_LINE_DISCOUNT = 0.45  # of the cost of an edit on a line that another analysis reports
ALTERNATIVE_COST_MARGIN = 0.3  # Repairs this close to the cheapest are equally plausible.
MISSING_OPERATION_MARGIN = 0.45  # It could be added where a value is computed, or where it is read.
MAX_PAIRED_COST = 1.35
SLOW_PROGRAM_DISCOUNT = 0.85  # of a formula's cost, if there is time for only a few edits
MAX_RETESTED_COST = 1.55
MIN_VALIDATION_COUNT = 4
MAX_VALIDATION_WORK = 40_000  # for one candidate, after which the remaining cases are skipped
MAX_SAMPLE_VALIDATION_WORK = 160_000  # if the cases test a distribution
PREVIEW_DRAW_COUNT = 8
FAILURE_RANKS = {"error": 0, "schema": 1, "value": 2, None: 3}


@dataclass(frozen=True)
class Candidate:
    """Hold an edit that improves the result on the example.

    Attributes:
        source: The answer after the edit.
        result: Its result on the example.
        penalty: How far the edit falls short of a repair, on the scale of the edit's cost.
    """

    edit: Edit
    source: str
    result: CaseResult
    penalty: float = 0


def select_evenly[T](items: list[T], count: int) -> list[T]:
    """Return up to `count` evenly spaced `items`, from the first to the last."""
    indices = np.linspace(0, len(items) - 1, min(count, len(items))).round().astype(int)
    return [items[index] for index in indices]


class RepairSearch:
    """Try the edits of one program in order of cost.

    Attributes:
        repairs: The edits with which every case tried passes, at most one for each line.
        improvements: The edits that leave a failure, but get closer to passing.
        special_case_edits: The edits that correct the failing cases, but break a passing one.
    """

    def __init__(
        self,
        experiments: ExperimentClient,
        traces: list[Trace],
        example: CaseResult,
        results: list[CaseResult],
        suspicious_lines: Collection[int],
    ) -> None:
        """Prepare the search. `traces[0]` is the trace on `example`, which must fail."""
        self.program = traces[0].program
        self.repairs: list[Candidate] = []
        self.improvements: list[Candidate] = []
        self.special_case_edits: list[Candidate] = []
        self._experiments = experiments
        self._example = example
        self._batch_size = min(1 + BATCH_WORK // experiments.example_work, MAX_BATCH_SIZE)
        self._results = sort_by_work_limit(results)
        self._probes = self._select_probes()
        self._pending = self._list_edits(traces, suspicious_lines)[::-1]
        self._seen_sources = {self.program.source}
        self._rejected: list[Candidate] = []
        self._seen_result_ids: set[int] = set()
        self._mistake_values = list(self._compute_mistake_values())

    def run(self, max_cost: float, max_work: float) -> None:
        """Continue until a repair is found, or `max_cost` or a further `max_work` is reached."""
        max_total_work = self._experiments.total_work + max_work
        while self._experiments.total_work < max_total_work and (
            edits := self._take_batch(max_cost)
        ):
            for candidate in self._filter_by_probes(self._filter_by_example(edits)):
                is_within_budget = (
                    self._experiments.total_work < max_total_work + MAX_VALIDATION_WORK
                )
                if is_within_budget and not self._is_redundant(candidate.edit):
                    self._validate_candidate(candidate)

    def run_other_cases(self, max_work: float) -> None:
        """Record the common edits that correct only other failing cases, within `max_work`.

        If both of two faults affect the example, no single edit improves its result.
        """
        max_total_work = self._experiments.total_work + max_work
        probes = [probe for probe in self._probes if probe.failure][:3]
        for candidate in self._rejected:
            if self._experiments.total_work > max_total_work:
                break
            results = self._experiments.run([candidate.source], probes)
            if passed_count := sum(not result.failure for result in results):
                self.improvements.append(replace(candidate, penalty=1.5 - passed_count / 2))

    def run_pairs(self, max_work: float) -> None:
        """Try pairs of common edits, within `max_work`. Two faults can mask each other."""
        edits = [each.edit for each in self._rejected if each.edit.cost <= MAX_PAIRED_COST]
        pairs = filter(None, starmap(combine_edits, combinations(edits, 2)))
        state = self._pending, self.improvements, self.special_case_edits
        self._pending = sorted(pairs, key=lambda edit: edit.cost)[::-1]
        self.improvements, self.special_case_edits = [], []
        self.run(2 * MAX_PAIRED_COST, max_work)
        self._pending, self.improvements, self.special_case_edits = state

    def restrict_to_lines(self, lines: Collection[int]) -> None:
        """Discard the untried edits that are not on one of `lines`."""
        self._pending = [edit for edit in self._pending if edit.node.lineno in lines]

    def _list_edits(self, traces: list[Trace], suspicious_lines: Collection[int]) -> list[Edit]:
        factory = EditFactory(self.program, traces, self._experiments.exercise)
        edits = []
        for edit in generate_edits(factory):
            discount = SUSPICIOUS_LINE_DISCOUNT * (edit.node.lineno in suspicious_lines)
            if edit.kind is EditKind.FORMULA and self._batch_size < MAX_BATCH_SIZE // 4:
                discount += SLOW_PROGRAM_DISCOUNT
            edits.append(edit._replace(cost=edit.cost - discount) if discount else edit)
        return sorted(edits, key=lambda edit: edit.cost)

    def _is_redundant(self, edit: Edit) -> bool:
        if not self.repairs or edit.parts:
            return bool(self.repairs)
        repaired_lines = {repair.edit.node.lineno for repair in self.repairs}
        best = self.repairs[0].edit
        is_missing = best.kind is EditKind.MISSING_OPERATION and edit.kind is best.kind
        max_cost = best.cost + (MISSING_OPERATION_MARGIN if is_missing else ALTERNATIVE_COST_MARGIN)
        return edit.cost > max_cost or edit.node.lineno in repaired_lines

    def _take_batch(self, max_cost: float) -> dict[str, Edit]:
        """Return the next edits up to `max_cost`, by the source that they produce."""
        if self.repairs:
            max_cost = self.repairs[0].edit.cost + MISSING_OPERATION_MARGIN
        batch: dict[str, Edit] = {}
        while (
            self._pending and self._pending[-1].cost <= max_cost and len(batch) < self._batch_size
        ):
            edit = self._pending.pop()
            source = edit.apply(self.program.source)
            if source not in self._seen_sources and not self._is_redundant(edit):
                self._seen_sources.add(source)
                batch[source] = edit
        return batch

    def _filter_by_example(self, edits: dict[str, Edit]) -> list[Candidate]:
        """Return those of `edits` that pass the example, and record those that improve on it."""
        sources = self._preview_draws(list(edits))
        passing = []
        for source, result in zip(
            sources, self._experiments.run(sources, [self._example]), strict=True
        ):
            candidate = Candidate(edits[source], source, result)
            if not result.failure:
                passing.append(candidate)
                continue
            if result.failure == "value" and candidate.edit.cost <= MAX_RETESTED_COST:
                self._rejected.append(candidate)
            if id(result) not in self._seen_result_ids:
                self._seen_result_ids.add(id(result))
                if self._matches_mistake(result):
                    self.improvements.append(replace(candidate, penalty=1.2))
                elif _measure_progress(result) > _measure_progress(self._example):
                    penalty = 2 if result.failure == "value" else 2.5
                    self.improvements.append(replace(candidate, penalty=penalty))
        return passing

    def _preview_draws(self, sources: list[str]) -> list[str]:
        """Drop the `sources` whose first draws are invalid or unchanged. A full sample is slow."""
        case = self._example.case
        for name, value in vars(case).items():
            if isinstance(value, RngArgument) and value.is_sample:
                short_rng = value._replace(call_count=PREVIEW_DRAW_COUNT)
                preview = replace(self._example, case=case.replace(**{name: short_rng}))
                original, *results = self._experiments.run(
                    [self.program.source, *sources], [preview]
                )
                pairs = zip(sources, results, strict=True)
                return [
                    source for source, each in pairs if each is not original and not each.failure
                ]
        return sources

    def _select_probes(self) -> list[CaseResult]:
        """Return a few small cases that reject most of the edits that pass only the example."""
        exercise = self._experiments.exercise
        ordered = sorted(self._results, key=lambda result: is_degenerate(exercise, result.case))
        failing = [result for result in ordered if result.failure and result is not self._example]
        passing = [result for result in ordered if not result.failure]
        return select_evenly(failing[: len(failing) // 2 + 2], 3) + passing[:1]

    def _filter_by_probes(self, candidates: list[Candidate]) -> list[Candidate]:
        for index, probe in enumerate(self._probes):
            results = self._experiments.run([each.source for each in candidates], [probe])
            candidates = [
                candidate
                for candidate, result in zip(candidates, results, strict=True)
                if not self._reject_candidate(candidate, probe, result, index)
            ]
        return candidates

    def _validate_candidate(self, candidate: Candidate) -> None:
        """Add `candidate` to the repairs if it passes the other cases, within a budget."""
        rng = get_rng_argument(self._example.case)
        max_work = MAX_SAMPLE_VALIDATION_WORK if rng and rng.is_sample else MAX_VALIDATION_WORK
        max_total_work = self._experiments.total_work + max_work
        # Failures of all sizes come first, and then all cases from the cheapest up.
        failing = [result for result in self._results if result.failure]
        baselines = [*select_evenly(failing, MIN_VALIDATION_COUNT), *self._results]
        run_count = 0
        for batch in batched(baselines, max(self._batch_size // 3, 2), strict=False):
            results = self._experiments.run([candidate.source], list(batch))
            for baseline, result in zip(batch, results, strict=True):
                if self._reject_candidate(candidate, baseline, result, len(self._probes)):
                    self._probes.append(baseline)
                    return
            run_count += len(batch)
            if self._experiments.total_work > max_total_work and run_count >= MIN_VALIDATION_COUNT:
                break
        self.repairs.append(candidate)

    def _reject_candidate(
        self, candidate: Candidate, baseline: CaseResult, result: CaseResult, passed_count: int
    ) -> bool:
        """Return whether `result` rules out `candidate` as a repair, and record a partial one."""
        # A correct answer can reach the work limit too. That rules an edit out only on a small
        # case on which the unedited answer does not end either.
        is_conclusive = is_endless(baseline) and baseline.size <= 1.5 * self._example.size
        if not result.failure or (result.error_kind == WORK_LIMIT_ERROR and not is_conclusive):
            return False
        if baseline.failure:
            self.improvements.append(replace(candidate, penalty=max(1.5 - passed_count / 2, 0)))
        elif candidate.edit.kind is not EditKind.MISSING_OPERATION:
            self.special_case_edits.append(candidate)
        return True

    def _compute_mistake_values(self) -> Iterator[object]:
        """Yield the example's result under each named mistake that the answer does not match."""
        exercise, example = self._experiments.exercise, self._example
        for mistake in exercise.mistakes:
            for function in get_faulty_implementations(mistake):
                with suppress(*MISMATCH_ERRORS):
                    value = call_function(function, exercise, example.case)
                    if _is_distinctive(value) and not are_close(example.response.value, value):
                        yield value

    def _matches_mistake(self, result: CaseResult) -> bool:
        value = result.response.value
        return result.failure == "value" and any(
            are_close(value, each) for each in self._mistake_values
        )


def _is_distinctive(value: object) -> bool:
    """Return whether an unrelated program is unlikely to produce `value` by coincidence."""
    array = convert_to_array(value)
    return array is None or (array.dtype.kind == "f" and bool(array.any()))


def _measure_progress(result: CaseResult) -> tuple[int, int, float]:
    """Return a key that grows as `result` gets closer to passing."""
    step = (result.rejection.step or 0) if result.rejection else 0
    actual, expected = convert_to_array(result.actual), convert_to_array(result.expected)
    correct_fraction = 0.0
    if actual is not None and expected is not None and actual.shape == expected.shape:
        is_correct = np.isclose(actual, expected) & (expected != 0)
        correct_fraction = float(is_correct.mean()) if expected.dtype.kind == "f" else 0.0
    return FAILURE_RANKS.get(result.failure, 0), step, correct_fraction
