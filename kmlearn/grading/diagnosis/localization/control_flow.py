"""Find the branch that mishandles a special case, and the faulty exit condition of a loop."""

import ast
from itertools import batched
from typing import Any

from kmlearn.grading.case_result import CaseResult, is_degenerate
from kmlearn.grading.diagnosis.localization.descriptions import (
    count_iterations,
    describe_value,
    describe_variables,
)
from kmlearn.grading.diagnosis.localization.edits.edit import EditKind
from kmlearn.grading.diagnosis.localization.experiments import ExperimentClient
from kmlearn.grading.diagnosis.localization.fault import Fault
from kmlearn.grading.diagnosis.localization.program import LOOP_TYPES, Program
from kmlearn.grading.diagnosis.localization.trace import Event, Trace

MIN_PASSING_COUNT = 5
MAX_COVERAGE_WORK = 60_000


def find_failing_branch(
    experiments: ExperimentClient, trace: Trace, results: list[CaseResult]
) -> Fault | None:
    """Return the first statement in `trace` that no passing case of `results` executes."""
    program = trace.program
    # A wrong branch is often right by coincidence on a single row or column.
    passing = [
        result
        for result in results
        if not result.failure and not is_degenerate(experiments.exercise, result.case)
    ]
    statements = [
        node
        for node in program.function_nodes
        if isinstance(node, ast.stmt)
        and trace.get_events(node)
        and program.find_ancestor(node, ast.If)
    ]
    if len(passing) < MIN_PASSING_COUNT:
        return None
    max_total_work = experiments.total_work + MAX_COVERAGE_WORK
    for baselines in batched(passing, 8, strict=False):
        if not statements or experiments.total_work > max_total_work:
            return None
        covered_lines = experiments.measure_coverage(program, list(baselines))
        statements = [node for node in statements if node.lineno not in covered_lines]
    if not statements:
        return None
    text = "This line runs on this input, and on none that your function gets right."
    return Fault(
        statements[0].lineno,
        text,
        "Check what the contract requires in the special case that reaches this line.",
    )


def _get_main_loop(trace: Trace) -> Any:
    """Return the last outermost loop in `trace` of the function that the grader called."""
    program = trace.program
    loops = [
        node
        for node in program.function_nodes
        if isinstance(node, LOOP_TYPES)
        and trace.is_outermost(node)
        and not program.get_loops(node)
        and trace.get_events(node)
    ]
    return loops[-1] if loops else None


def _list_exit_conditions(program: Program, loop: Any) -> list[Any]:
    """Return the expressions that decide whether `loop` ends."""
    conditions = [
        program.get_parent(node).test
        for node in ast.walk(loop)
        if isinstance(program.get_parent(node), ast.If)
        and (
            isinstance(node, ast.Return)
            or (isinstance(node, ast.Break) and program.get_loops(node)[0] is loop)
        )
    ]
    has_own_condition = isinstance(loop, ast.While) and not isinstance(loop.test, ast.Constant)
    return conditions + [loop.test] * has_own_condition if has_own_condition else conditions


def _resolve_flag(event: Event) -> Event:
    """Return the expression that computed `event`, if that only tests one variable."""
    reads = [event] if event.is_read else event.operands
    if len(reads) == 1 and reads[0].is_read and reads[0].operands:
        write = reads[0].operands[0]
        if len(write.operands) == 1 and not write.is_in_place:
            return write.operands[0]
    return event


def find_early_exit(trace: Trace) -> Fault | None:
    """Return the condition that ended the main loop of `trace`, given that it ended too early."""
    if not trace.is_complete or not (loop := _get_main_loop(trace)):
        return None
    conditions = _list_exit_conditions(trace.program, loop)
    evaluations = [event for node in conditions for event in trace.get_events(node)]
    iteration_count = count_iterations(trace, loop, trace.events[-1])
    last = max(evaluations, key=lambda event: event.index, default=None)
    is_exhausted = isinstance(loop, ast.For) and not any(
        isinstance(event.node, ast.Break | ast.Return)
        and event.index > last.index
        and loop in trace.program.get_loops(event.node)
        for event in trace.events
        if last
    )
    if last is None or is_exhausted:
        text = f"This loop runs out after iteration {iteration_count}, with work left to do."
        return Fault(loop.lineno, text, "Check how many iterations the loop may need.")
    event = _resolve_flag(last)
    text = (
        f"In iteration {iteration_count}, this gives {describe_value(event.value)}"
        f"{describe_variables(event)}, and so the loop ends with work left to do."
    )
    return Fault(event.node.lineno, text, EditKind.CONDITION)


def find_missed_exit(trace: Trace) -> Fault | None:
    """Return the only exit condition of a loop in `trace` whose variables no longer change."""
    loop = _get_main_loop(trace)
    if not isinstance(loop, ast.While):
        return None
    indices = [event.index for event in trace.get_events(loop.body[0])]
    if len(indices) < 3:
        return None
    previous, last = (
        [(event.node, event.value) for event in trace.events[start:end]]
        for start, end in (indices[-3:-1], indices[-2:])
    )
    conditions = _list_exit_conditions(trace.program, loop)
    if previous != last or len(conditions) > 1:
        return None
    repetition = "Each iteration repeats the one before it exactly"
    if not conditions:
        return Fault(
            loop.lineno, f"{repetition}, and nothing ends this loop.", EditKind.CONTROL_FLOW
        )
    if not (evaluations := trace.get_events(conditions[0])):
        return None
    event = evaluations[-1]
    text = f"so this condition stays {describe_value(event.value)}{describe_variables(event)}."
    return Fault(event.node.lineno, f"{repetition}, {text}", EditKind.CONDITION)
