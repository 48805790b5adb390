"""Select the source lines that the player highlights at each step.

A line is highlighted only if it certainly ran. For a generator, a trace gives the lines. A list of
steps has no trace, so its lines are those on every path that leads to the step's `yield`.
"""

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kmlearn.views.frames.frame import Frame
from kmlearn.views.source import get_line_numbers, is_docstring


class Highlight(NamedTuple):
    """The lines of the `yield` that produced a step, and those that ran before it in that step."""

    current_lines: list[int]
    executed_lines: list[int]


NO_HIGHLIGHT = Highlight([], [])


class Highlighter:
    """Computes the highlights for the generator function in `tree`."""

    def __init__(self, tree: ast.Module) -> None:
        self.statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
        self.yields = [statement for statement in self.statements if _is_yield(statement)]
        self.parents = {
            child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)
        }

    def compute_highlights(
        self, frames: Sequence[Frame], traces: Sequence[list[int]]
    ) -> list[Highlight]:
        """Return a highlight for each of `frames`, given its trace, which may be empty."""
        highlights: list[Highlight] = []
        previous_yields = self.yields  # the first step may come from the middle of a run
        for frame, trace in zip(frames, traces, strict=True):
            candidates = self._find_yields(frame, is_last=frame is frames[-1])
            traced = [node for node in candidates if trace and trace[-1] in get_line_numbers(node)]
            candidates = traced or candidates
            if len(candidates) != 1:
                highlights.append(NO_HIGHLIGHT)
            else:
                executed = (
                    [node for node in self.statements if set(get_line_numbers(node)) & set(trace)]
                    if traced
                    else self._find_dominators(candidates[0], previous_yields)
                )
                highlights.append(_create_highlight(candidates[0], executed))
            previous_yields = candidates or self.yields
        return highlights

    def _find_yields(self, frame: Frame, is_last: bool) -> list[ast.stmt]:
        """Find the yields that can have produced the step of `frame`."""
        matches = [node for node in self.yields if _get_phase_literal(node) == frame.phase]
        if frame.yield_index is not None and len(matches) > 1:
            return [matches[frame.yield_index]]
        matches = matches or [node for node in self.yields if _get_phase_literal(node) is None]
        # Some loops yield their result once more before they end. That is always the last step.
        repeatable = [node for node in matches if not self._is_terminal(node)]
        return matches if is_last else repeatable or matches

    def _is_terminal(self, statement: ast.stmt) -> bool:
        """Return whether the function returns directly after `statement`."""
        block = self._get_block(statement)
        if statement is block[-1]:
            return isinstance(self.parents[statement], ast.FunctionDef)
        return isinstance(block[block.index(statement) + 1], ast.Return)

    def _get_block(self, statement: ast.AST) -> list[ast.AST]:
        fields = ast.iter_fields(self.parents[statement])
        return next(value for _, value in fields if isinstance(value, list) and statement in value)

    def _find_dominators(
        self, statement: ast.stmt, previous_yields: list[ast.stmt]
    ) -> Iterator[ast.stmt]:
        """Find statements on every path from any of `previous_yields` to `statement`."""
        ancestors: set[ast.AST] = set()
        for node in previous_yields:
            ancestor: ast.AST | None = node
            while ancestor:
                ancestors.add(ancestor)
                ancestor = self.parents.get(ancestor)
        while True:
            block = self._get_block(statement)
            for sibling in reversed(block[: block.index(statement)]):
                if sibling in ancestors or not isinstance(sibling, ast.stmt):
                    return
                yield sibling
            parent = self.parents[statement]
            if not isinstance(parent, ast.If | ast.For | ast.While):
                return
            yield parent
            if parent in ancestors and not isinstance(parent, ast.If):
                return
            statement = parent


def _create_highlight(statement: ast.stmt, executed: Iterable[ast.stmt]) -> Highlight:
    executed_lines = {
        line
        for node in executed
        if not (_is_yield(node) or is_docstring(node) or isinstance(node, ast.FunctionDef))
        for line in get_line_numbers(node)
    }
    return Highlight(get_line_numbers(statement), sorted(executed_lines))


def _is_yield(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Yield)


def _get_phase_literal(statement: ast.stmt) -> str | None:
    """Return `"assign"` for the `statement` `yield Step("assign", …)`, or else None."""
    match statement:
        case ast.Expr(value=ast.Yield(value=ast.Call(args=[ast.Constant(value=str(phase)), *_]))):
            return phase
    return None
