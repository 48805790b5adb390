"""Explain a repair by comparing the runs before and after it, without revealing the edit."""

import ast
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import Any

from kmlearn.grading.diagnosis.localization.descriptions import (
    are_equal,
    contrast_values,
    count_iterations,
    describe_iteration,
    describe_value,
    describe_variables,
    prefix_iteration,
    quote_code,
)
from kmlearn.grading.diagnosis.localization.edits.edit import Edit, EditKind
from kmlearn.grading.diagnosis.localization.program import Program, get_main_expression
from kmlearn.grading.diagnosis.localization.trace import Event, Trace
from kmlearn.grading.source import format_line_label

type EventPair = tuple[Event, Event]
type EventFilter = Callable[[Program, Event], bool]

# These edits change the value of a variable somewhere else than on their own line.
INDIRECT_KINDS = {
    EditKind.MISSING_STATEMENT,
    EditKind.EXTRA_STATEMENT,
    EditKind.MISSING_CONDITION,
    EditKind.SHADOWING,
}
COUNT_WORDS = {1: "once", 2: "twice"}


def map_lines(original: Program, edited: Program) -> dict[int, int]:
    """Return the number in `original` of each line of `edited`, but for inserted lines."""
    before, after = ([line.strip() for line in each.lines] for each in (original, edited))
    mapping: dict[int, int] = {}
    for _, start, end, new_start, new_end in SequenceMatcher(
        None, before, after, False
    ).get_opcodes():
        mapping.update(
            zip(range(new_start + 1, new_end + 1), range(start + 1, end + 1), strict=False)
        )
    for number, text in enumerate(after, start=1):
        if number not in mapping and text in before:  # The line has moved.
            mapping[number] = before.index(text) + 1
    return mapping


class RepairComparison:
    """Compare `trace`, from before `edit`, with `repaired_trace` on the same case."""

    def __init__(self, edit: Edit, trace: Trace, repaired_trace: Trace) -> None:
        self._edit, self._trace, self._repaired_trace = edit, trace, repaired_trace
        self._program = trace.program
        self._statement = self._program.get_statement(edit.node)
        self._original_lines = map_lines(self._program, repaired_trace.program)

    def describe(self) -> str:
        """Return the first difference that the edit makes, or "" if there is none to show."""
        kind, expression = self._edit.kind, get_main_expression(self._statement)
        if kind is EditKind.PLACEMENT:
            return self._describe_placement() or self._describe_order()
        if kind is EditKind.COPY:
            return f"{self._describe_sharing()} {self._describe_later_value()}".strip()
        if kind is EditKind.MISSING_LOOP:
            return "The work from here on is done only once, and this input needs more."
        if kind is EditKind.LAST_VALUE:
            return f"Here `{self._edit.node.id}` holds its value from the loop's last iteration."
        if kind is EditKind.ORDER:
            return self._describe_order()
        if kind in INDIRECT_KINDS:
            return self._describe_later_value()
        is_constant = isinstance(self._statement, ast.Assign) and isinstance(
            expression, ast.Constant
        )
        if kind is EditKind.INITIAL_VALUE or is_constant:
            return self._describe_later_condition() or self._describe_later_value(False)
        # A random value has no expected counterpart, and the result is in the message already.
        is_random = any(
            event.value.type_name == "Generator" for event in self._trace.get_argument_events()
        )
        is_result = isinstance(self._statement, ast.Return) and self._trace.is_outermost(
            self._statement
        )
        if is_result or (is_random and self._has_random_call(expression)):
            return self._describe_subexpression(expression)
        return (
            self._describe_own_value(expression)
            or self._describe_own_write()
            or self._describe_later_value()
        )

    def _describe_sharing(self) -> str:
        match self._statement:
            case ast.Assign(value=ast.BinOp(left=ast.List())):
                return "Every item of this list is one and the same object."
            case ast.Assign(targets=[ast.Name(id=alias)], value=ast.Name(id=name)):
                return f"After this line, `{alias}` and `{name}` are one and the same object."
        return ""

    def _has_random_call(self, node: Any) -> bool:
        values = map(self._trace.get_value, ast.walk(node)) if node else ()
        return any(value and value.type_name == "Generator" for value in values)

    def _find_difference(self, is_selected: EventFilter) -> EventPair | None:
        """Return the first event that `is_selected` and has another value after the repair."""
        counterparts: dict[tuple[int, str], deque[Event]] = defaultdict(deque)
        for line, event in self._select_events(self._repaired_trace, is_selected):
            counterparts[self._original_lines.get(line, 0), event.name].append(event)
        for line, event in self._select_events(self._trace, is_selected):
            queue = counterparts[line, event.name]
            if queue and not are_equal(event.value, (counterpart := queue.popleft()).value):
                return event, counterpart
        return None

    def _select_events(self, trace: Trace, is_selected: EventFilter) -> Iterator[tuple[int, Event]]:
        for event in trace.events:
            if (
                event.value
                and not isinstance(event.node, ast.arg)
                and is_selected(trace.program, event)
            ):
                yield trace.program.get_statement(event.node).lineno, event

    def _is_on_edited_line(self, program: Program, event: Event) -> bool:
        line = program.get_statement(event.node).lineno
        original_line = line if program is self._program else self._original_lines.get(line)
        return original_line == self._statement.lineno

    def _get_label(self, line: int) -> str:
        return format_line_label(self._program.source, line)

    def _find_repaired_statement(self) -> Any:
        statements = (
            node
            for node in self._repaired_trace.program.function_nodes
            if isinstance(node, ast.stmt)
            and self._original_lines.get(node.lineno) == self._statement.lineno
        )
        return next(statements, None)

    def _compare_evaluations(self, node: Any, repaired_node: Any) -> EventPair | None:
        events = self._trace.get_events(node), self._repaired_trace.get_events(repaired_node)
        pairs = zip(*events, strict=False)
        return next((pair for pair in pairs if not are_equal(pair[0].value, pair[1].value)), None)

    def _describe_own_value(self, expression: Any) -> str:
        pair = self._compare_evaluations(
            expression, get_main_expression(self._find_repaired_statement())
        )
        return self._describe_outcome(*pair) if pair else ""

    def _describe_subexpression(self, expression: Any) -> str:
        """Describe the smallest part of `expression` that contains the edit and is computed."""
        program, repaired_program = self._program, self._repaired_trace.program
        length_change = len(repaired_program.source) - len(program.source)
        for node in [self._edit.node, *program.iterate_ancestors(self._edit.node)]:
            if node is expression or isinstance(node, ast.stmt) or self._has_random_call(node):
                break
            start, end = program.get_span(node)
            spans = (
                (start, end + length_change),
                (start + 1, end + length_change - 1),
            )  # without or in parentheses
            matches = (
                each
                for each in repaired_program.function_nodes
                if repaired_program.get_span(each) in spans
            )
            if not isinstance(node, ast.Name) and (
                pair := self._compare_evaluations(node, next(matches, None))
            ):
                actual, expected = contrast_values(pair[0].value, pair[1].value)
                subject = quote_code(self._trace, node, "one part of this line")
                text = f"{subject} is {actual}, where {expected} is needed."
                return prefix_iteration(self._trace, pair[0], text)
        return ""

    def _describe_outcome(self, event: Event, counterpart: Event) -> str:
        statement = self._program.get_statement(event.node)
        actual, expected = contrast_values(event.value, counterpart.value)
        match statement:
            case ast.If() | ast.While():
                if event.value.ndim:
                    return ""
                text = f"this condition is {actual}{describe_variables(event)}."
                return prefix_iteration(self._trace, event, f"{text} It should be {expected}.")
            case ast.For():
                text = f"this loop runs over {actual}"
            case ast.Assign(targets=[target]):
                text = f"{quote_code(self._trace, target, 'the target')} becomes {actual}"
            case ast.Return():
                text = f"this returns {actual}"
            case ast.Expr(value=ast.Yield()):
                text = f"this yields {actual}"
            case ast.AugAssign(op=ast.Add()):
                text = f"this adds {actual}"
            case _:
                text = f"{quote_code(self._trace, event.node)} is {actual}"
        return prefix_iteration(self._trace, event, f"{text}, where {expected} is needed.")

    def _describe_own_write(self) -> str:
        pair = self._find_difference(
            lambda program, event: event.is_write and self._is_on_edited_line(program, event)
        )
        if not pair:
            return ""
        actual, expected = contrast_values(pair[0].value, pair[1].value)
        text = f"this leaves `{pair[0].name}` as {actual}, where {expected} is needed."
        return prefix_iteration(self._trace, pair[0], text)

    def _describe_later_condition(self) -> str:
        pair = self._find_difference(
            lambda program, event: (
                getattr(program.get_statement(event.node), "test", None) is event.node
            )
        )
        if not pair:
            return ""
        event, label = pair[0], self._get_label(pair[0].node.lineno)
        actual, expected = (describe_value(each.value) for each in pair)
        text = f"the condition on {label} is {actual}{describe_variables(event)}."
        return prefix_iteration(self._trace, event, f"{text} It should be {expected}.")

    def _find_different_variable(self) -> EventPair | None:
        return self._find_difference(lambda program, event: event.is_read or event.is_in_place)

    def _describe_later_value(self, reveals_expected: bool = True) -> str:
        if not (pair := self._find_different_variable()):
            return ""
        event = pair[0]
        actual, expected = contrast_values(event.value, pair[1].value)
        is_here = self._is_on_edited_line(self._program, event)
        location = "this line" if is_here else self._get_label(event.node.lineno)
        text = f"`{event.name}` is {actual} {'at' if event.is_read else 'after'} {location}"
        ending = f", where {expected} is needed." if reveals_expected else "."
        return prefix_iteration(self._trace, event, text + ending)

    def _describe_order(self) -> str:
        """Describe a variable that the edited statement reads too early or too late."""
        pair = self._find_difference(
            lambda program, event: event.is_read and self._is_on_edited_line(program, event)
        )
        if not pair or not pair[0].operands or isinstance(pair[0].operands[0].node, ast.arg):
            return self._describe_later_value()
        event, label = pair[0], self._get_label(pair[0].operands[0].node.lineno)
        actual, expected = contrast_values(event.value, pair[1].value)
        text = f"`{event.name}` is {actual}, as {label} left it, where this line needs {expected}."
        return prefix_iteration(self._trace, event, text)

    def _describe_placement(self) -> str:
        statement, moved = self._statement, self._find_repaired_statement()
        starts, loops = self._trace.get_events(statement), self._program.get_loops(statement)
        if moved is None:
            return ""
        new_loops = self._repaired_trace.program.get_loops(moved)
        if isinstance(statement, ast.Return | ast.Break) and len(loops) > len(new_loops) and starts:
            iteration = count_iterations(self._trace, loops[0], starts[0])
            label = self._get_label(loops[0].lineno)
            return f"This runs in iteration {iteration} of the loop on {label}, and ends that loop."
        if isinstance(statement, ast.Assign) and len(new_loops) > len(loops):
            loop_line = self._original_lines.get(new_loops[0].lineno, 0)
            pair = self._find_different_variable()
            if loop_line > statement.lineno and pair:
                event = pair[0]
                stale_value = event.previous.value if event.previous else event.value
                return (
                    f"This runs once, before the loop on {self._get_label(loop_line)}. "
                    f"{describe_iteration(self._trace, event) or 'Later, '}`{event.name}` is still "
                    f"{describe_value(stale_value)}, from an earlier iteration."
                )
        counts = len(starts), len(self._repaired_trace.get_events(moved))
        if counts[0] == counts[1] or not self._trace.is_complete:
            return ""
        actual, expected = (COUNT_WORDS.get(count, f"{count} times") for count in counts)
        return f"On this input, this line runs {actual}. It should run {expected}."
