"""Apply each analysis to one version of an answer: the original, or one with a fault repaired."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from kmlearn.grading.case import RngArgument, get_rng_argument
from kmlearn.grading.case_result import CaseResult, is_degenerate, solve_case
from kmlearn.grading.diagnosis.localization import control_flow
from kmlearn.grading.diagnosis.localization.anomalies import find_anomaly
from kmlearn.grading.diagnosis.localization.descriptions import (
    describe_value,
    prefix_iteration,
    quote_code,
)
from kmlearn.grading.diagnosis.localization.edits.edit import EditKind
from kmlearn.grading.diagnosis.localization.experiments import (
    WORK_LIMIT_ERROR,
    ExperimentClient,
    TracedRun,
)
from kmlearn.grading.diagnosis.localization.fault import Fault
from kmlearn.grading.diagnosis.localization.program import (
    Program,
    get_called_name,
    get_main_expression,
    is_inert,
)
from kmlearn.grading.diagnosis.localization.quantities import (
    QuantityIndex,
    UnexpectedValue,
    find_selection,
    find_unexpected_value,
)
from kmlearn.grading.diagnosis.localization.repair import RepairSearch
from kmlearn.grading.diagnosis.localization.results import (
    find_wrong_element_origin,
    find_wrong_length_origin,
)
from kmlearn.grading.diagnosis.localization.trace import Trace
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.schemas import ArraySchema, DrawSequence, FloatArray, StepSequence
from kmlearn.grading.source import format_line_label

MAX_GENERIC_CASE_COUNT = 3
MAX_GENERIC_CASE_SIZE = 80
MIN_SCALE, MAX_SCALE = 0.3, 1000  # Outside this range, rounding hides or imitates a wrong value.
BOOKKEEPING_FUNCTIONS = {
    *(
        "",
        "array",
        "asarray",
        "astype",
        "combinations",
        "empty",
        "enumerate",
        "float",
        "int",
        "len",
        "list",
    ),
    *("range", "zeros", "zip"),
}
FORMULA_HINT = "Compare this line with the formula in the docstring, one operation at a time."


class Analysis:
    """Analyse `program`, which fails on `example` and has the `results` on all cases.

    Attributes:
        run: The traced run on `example`.
    """

    def __init__(
        self,
        experiments: ExperimentClient,
        program: Program,
        example: CaseResult,
        results: list[CaseResult],
    ) -> None:
        self.program, self.example, self.results = program, example, results
        self.run = experiments.trace(program, example)
        self._experiments = experiments
        self._exercise = experiments.exercise

    @property
    def error_node(self) -> Any:
        """Return the node that raised an exception on the example, or None."""
        is_exception = (
            self.example.failure == "error" and self.example.error_kind != WORK_LIMIT_ERROR
        )
        return self.run.error_node if is_exception else None

    def create_search(self, is_thorough: bool = True) -> RepairSearch:
        """Return a new search. Unless `is_thorough`, it is guided by the example's trace alone."""
        suspicious_lines = {self.error_node.lineno} if self.error_node else set()
        traces = [self.run.trace]
        if is_thorough:
            suspicious_lines |= {self.observation.line} if self.observation else set()
            traces += [run.trace for run, _ in self._generic_runs[:1]]
        return RepairSearch(self._experiments, traces, self.example, self.results, suspicious_lines)

    @cached_property
    def observation(self) -> Fault | None:
        """Return the fault that the traces show without any edit."""
        if self.example.failure == "never-stops" or self.example.error_kind == WORK_LIMIT_ERROR:
            return self._find_wrong_quantity() or control_flow.find_missed_exit(self.run.trace)
        anomaly = find_anomaly(self.run, self.program.source)
        if anomaly:
            return replace(anomaly, is_anomaly=True)
        origin = self._wrong_element_origin
        if origin and origin.related_line:  # A condition skips the special case.
            return replace(origin, is_anomaly=True)
        return self._find_wrong_quantity() or self._find_early_exit()

    def find_by_elimination(self) -> Fault | None:
        """Return a branch that only failing cases reach, or the only line that is not verified."""
        if fault := control_flow.find_failing_branch(
            self._experiments, self.run.trace, self.results
        ):
            return fault
        is_random = isinstance(self._exercise.result_schema, DrawSequence)
        expected = self.example.expected[0] if is_random else self.example.expected
        if fault := self._wrong_element_origin or find_wrong_length_origin(self.run, expected):
            return fault
        statements = list_computing_statements(self.run.trace)
        if len(statements) == 1:
            return Fault(
                statements[0].lineno, "This is the only line that computes anything.", FORMULA_HINT
            )
        for run, index in self._generic_runs[:1]:
            unverified = [each for each in statements if not _is_verified(each, run.trace, index)]
            # In a loop, correct values may still be those of the wrong rows.
            has_loop = any(
                self.program.get_loops(each) for each in statements if each not in unverified
            )
            if len(unverified) == 1 and not has_loop:
                text = "The values that reach this line are right."
                return Fault(unverified[0].lineno, text, FORMULA_HINT)
        return None

    @cached_property
    def _wrong_element_origin(self) -> Fault | None:
        """Return the line that leaves an element wrong, if only edge cases fail."""
        failing = [result for result in self.results if result.failure]
        has_only_edge_cases = all(self._exercise.find_edge_case(each.case) for each in failing)
        return find_wrong_element_origin(self.run) if has_only_edge_cases else None

    def _find_early_exit(self) -> Fault | None:
        example = self.example
        is_generator = isinstance(self._exercise.result_schema, StepSequence)
        if not (is_generator and example.rejection and example.actual):
            return None
        has_stopped_early = example.rejection.step == len(example.actual)
        return control_flow.find_early_exit(self.run.trace) if has_stopped_early else None

    def _find_wrong_quantity(self) -> Fault | None:
        for run, index in self._generic_runs:
            has_crashed = bool(run.result.error_kind)
            # One call of a random function does not show whether its distribution is wrong.
            may_be_faulty = run.result.failure or get_rng_argument(run.result.case)
            if (
                index
                and may_be_faulty
                and (unexpected := find_unexpected_value(run.trace, index, has_crashed))
            ):
                return self._describe_unexpected_value(unexpected, self.run.trace)
        return None

    def _index_quantities(self, run: TracedRun) -> QuantityIndex:
        list_quantities = self._exercise.quantities
        return QuantityIndex(list_quantities(run.result.case) if list_quantities else [], run.trace)

    def _describe_unexpected_value(self, unexpected: UnexpectedValue, trace: Trace) -> Fault:
        node, quantity = unexpected.node, unexpected.quantity
        if quantity:
            conclusion = (
                f"That is {quantity.transitional_name}, which is not yet what the later lines need."
            )
        else:
            conclusion = "The numbers that go into it are right, but this result is not."
        events = trace.get_events(node)
        index = self._index_quantities(self.run)
        informative = (
            each for each in events if each.value.array is not None and each.value.array.any()
        )
        wrong = (each for each in events if index.is_recognised(each.value) is False)
        if not (event := next(wrong, None) or next(informative, None)):
            return Fault(
                node.lineno,
                "The values are right up to this line, and wrong after it.",
                FORMULA_HINT,
            )
        if selection := None if quantity else find_selection(trace, event):
            label = format_line_label(self.program.source, selection.node.lineno)
            conclusion = (
                f"Either this formula is wrong, or {label} puts the wrong values in "
                f"`{selection.name}`."
            )
        text = f"{quote_code(trace, node)} is {describe_value(event.value)}. {conclusion}"
        hint = EditKind.MISSING_OPERATION if quantity else FORMULA_HINT
        related_line = selection.node.lineno if selection else None
        return Fault(
            node.lineno, prefix_iteration(trace, event, text), hint, related_line=related_line
        )

    @cached_property
    def _generic_runs(self) -> list[tuple[TracedRun, QuantityIndex]]:
        """Return runs on small cases of arbitrary floats with their quantities, until one fails."""
        runs = []
        failing = [result for result in self.results if result.failure]
        cases = generate_generic_cases(self._exercise, failing, self.example)
        for baseline in islice(cases, MAX_GENERIC_CASE_COUNT):
            run = self._experiments.trace(self.program, baseline)
            runs.append((run, self._index_quantities(run)))
            if run.result.failure and runs[-1][1]:
                break
        return runs


def list_computing_statements(trace: Trace) -> list[Any]:
    """Return the statements in `trace`, except those that only count, allocate or copy."""
    statements = []
    for statement in trace.program.function_nodes:
        if (
            not isinstance(statement, ast.stmt)
            or not trace.get_events(statement)
            or is_inert(statement)
        ):
            continue
        expression = get_main_expression(statement)
        nodes = list(ast.walk(expression)) if expression else []
        called_names = {get_called_name(node) for node in nodes} - BOOKKEEPING_FUNCTIONS
        has_operation = any(
            isinstance(node, ast.BinOp | ast.Compare | ast.UnaryOp | ast.Subscript)
            for node in nodes
        )
        if called_names or has_operation or isinstance(statement, ast.AugAssign):
            statements.append(statement)
    return statements


def _is_verified(statement: Any, trace: Trace, index: QuantityIndex) -> bool:
    """Return whether every value of `statement` is one of the exercise's quantities."""
    events = trace.get_events(get_main_expression(statement))
    return {index.is_recognised(event.value) for event in events} - {None} == {True}


def generate_generic_cases(
    exercise: Exercise, results: list[CaseResult], example: CaseResult
) -> Iterator[CaseResult]:
    """Yield small cases of `results`, perturbed so that no two formulas agree by coincidence."""
    rng = np.random.default_rng(0)
    schemas = {name: exercise.argument_schemas.get(name) for name in exercise.parameters}
    names = [name for name, schema in schemas.items() if isinstance(schema, FloatArray)]
    # Other real-valued arguments have a structure that noise would break.
    fixed_names = [name for name, schema in schemas.items() if type(schema) is ArraySchema]

    def get_rank(result: CaseResult) -> tuple[bool, int, bool, int]:
        round_count = sum(not (getattr(result.case, name) * 100 % 1).any() for name in fixed_names)
        is_large = result.size > MAX_GENERIC_CASE_SIZE
        scale = np.abs(getattr(result.case, exercise.parameters[0])).max()
        return (
            is_large or not MIN_SCALE < scale < MAX_SCALE,
            round_count,
            is_degenerate(exercise, result.case),
            result.size,
        )

    ranked = sorted(results, key=get_rank)
    for result in [*ranked[:1], example, *ranked[1:]] if names else ranked:
        values = vars(result.case)
        changes = {name: _perturb_array(values[name], rng) for name in names if name in values}
        single_calls = {
            name: value._replace(call_count=1)
            for name, value in values.items()
            if isinstance(value, RngArgument)
        }
        # Noise in the later arguments may violate a precondition, such as symmetry.
        for count in dict.fromkeys([len(changes), 1, 0]):
            case = result.case.replace(**dict(islice(changes.items(), count)), **single_calls)
            if (expected := solve_case(exercise, case)) is not None:
                yield replace(result, case=case, expected=expected)
                break


def _perturb_array(array: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return `array` plus noise of up to 2% of its range."""
    return array + rng.uniform(0, 0.02 * (np.ptp(array) or 1), array.shape)
