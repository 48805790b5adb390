"""Generate edits that insert a missing statement or a missing loop."""

import ast
import textwrap
from collections.abc import Iterator
from itertools import product
from typing import Any

from kmlearn.grading.diagnosis.localization.edits.edit import (
    Edit,
    EditFactory,
    EditKind,
    Splice,
    are_interchangeable,
)
from kmlearn.grading.diagnosis.localization.program import (
    Program,
    get_base_name,
    get_variable_names,
)

REPETITION_COUNT = 10


def generate_insertion_edits(factory: EditFactory, node: Any) -> Iterator[Edit]:
    """Yield the edits of this module that apply to `node`."""
    if isinstance(node, ast.stmt) and factory.program.starts_line(node):
        if isinstance(node, ast.If):
            yield from _insert_running_best(factory, node)
        elif isinstance(node, ast.For | ast.While):
            yield from _insert_loop_update(factory, node)
        elif isinstance(node, ast.Expr | ast.Assign):
            yield from _insert_guard(factory, node)
        yield from _save_loop_variable(factory.program, node)
        yield from _repeat_statements(factory.program, node)


def get_insertion_offset(program: Program, anchor: Any, is_after: bool) -> int:
    return program.get_line_offset(anchor.end_lineno + 1 if is_after else anchor.lineno)


def create_insertion(
    program: Program,
    text: str,
    anchor: ast.stmt,
    is_after: bool,
    node: Any,
    kind: EditKind,
    cost: float,
) -> Edit:
    """Return the edit that inserts the statement `text` beside `anchor`, located at `node`."""
    offset = get_insertion_offset(program, anchor, is_after)
    splice = Splice(offset, offset, f"{program.get_indentation(anchor)}{text}\n")
    return Edit(kind, cost, node, (splice,))


def _insert_running_best(factory: EditFactory, node: ast.If) -> Iterator[Edit]:
    """Yield `best = distance` under a `node` like `if distance < best`, or a flag assignment."""
    program, kind = factory.program, EditKind.MISSING_STATEMENT
    assigned_names = {
        name for loop in program.get_loops(node)[:1] for name in _list_assigned_names(loop)
    }
    for comparison in ast.walk(node.test):
        match comparison:
            case ast.Compare(left=left, comparators=[right]):
                for target, source in [(left, right), (right, left)]:
                    if base := get_base_name(target):
                        text = f"{program.get_text(target)} = {program.get_text(source)}"
                        cost = 1.6 if base.id in assigned_names else 1
                        yield create_insertion(program, text, node.body[0], False, node, kind, cost)
    for name, value in factory.get_variables(node).items():
        for constant in (True, False) if value.type_name == "bool" else ():
            yield create_insertion(
                program, f"{name} = {constant}", node.body[0], False, node, kind, 2
            )


def _insert_loop_update(factory: EditFactory, node: ast.For | ast.While) -> Iterator[Edit]:
    """Yield `old = new` or `count += 1` at the end of the loop `node`, if it lacks that write."""
    program, variables = factory.program, factory.get_variables(node)
    names = sorted(
        (each for each in ast.walk(node) if isinstance(each, ast.Name)), key=program.get_span
    )
    # Each dict maps a name to its first occurrence.
    occurrences = {each.id: each for each in reversed(names) if each.id in variables}
    writes = {
        each.id: each
        for each in reversed(names)
        if isinstance(each.ctx, ast.Store) and each.id in variables
    }
    for name, read in occurrences.items():
        if name in writes:
            continue
        value, insertions = variables[name], []
        for source, write in writes.items():
            if value.type_name == "NoneType":
                insertions.append((f"{name} = {source}", read, 2.2))
            elif are_interchangeable(value, variables[source]):
                has_same_shape = value.ndim and value.shape == variables[source].shape
                insertions.append((f"{name} = {source}", write, 1.55 if has_same_shape else 2.7))
        if value.kind == "i" and not value.ndim:
            insertions.append((f"{name} += 1", read, 2))
        for text, faulty_node, cost in insertions:
            statement, kind = program.get_statement(faulty_node), EditKind.MISSING_STATEMENT
            yield create_insertion(program, text, node.body[-1], True, statement, kind, cost)


def _insert_guard(factory: EditFactory, node: ast.Expr | ast.Assign) -> Iterator[Edit]:
    """Yield `if mask[i]:` before the statement `node`, if it uses the index `i`."""
    variables = factory.get_variables(node)
    indices = [
        name
        for name in get_variable_names(node)
        if name in variables and (variables[name].kind, variables[name].ndim) == ("i", 0)
    ]
    masks = [name for name, value in variables.items() if (value.kind, value.ndim) == ("b", 1)]
    indentation = factory.program.get_indentation(node)
    for mask, index, negation in product(masks, indices, ("", "not ")):
        text = f"if {negation}{mask}[{index}]:\n{indentation}    {factory.get_text(node)}"
        yield factory.replace(node, text, EditKind.MISSING_CONDITION, 1.9)


def _save_loop_variable(program: Program, node: Any) -> Iterator[Edit]:
    """Yield `best_run = run` under the `if` of the loop `node`, for a later read of `run`."""
    if not isinstance(node, ast.For):
        return
    block = program.get_block(node)
    later_nodes = (
        each for statement in block[block.index(node) + 1 :] for each in ast.walk(statement)
    )
    reads = [
        each
        for each in later_nodes
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)
    ]
    for branch in (each for each in ast.walk(node) if isinstance(each, ast.If)):
        names = _list_assigned_names(node) - _list_assigned_names(branch)
        for read in (each for each in reads if each.id in names):
            saved_name, kind = f"best_{read.id}", EditKind.LAST_VALUE
            text = f"{saved_name} = {read.id}"
            edit = create_insertion(program, text, branch.body[0], False, read, kind, 1.8)
            yield edit._replace(
                splices=(*edit.splices, Splice(*program.get_span(read), saved_name))
            )


def _list_assigned_names(node: ast.AST) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {each.id for each in names if isinstance(each.ctx, ast.Store)}


def _repeat_statements(program: Program, node: Any) -> Iterator[Edit]:
    """Yield a loop around the statements from `node` to the function's final `return`."""
    block = program.get_block(node)
    statements = block[block.index(node) : -1]
    is_function_body = isinstance(program.get_parent(node), ast.FunctionDef)
    has_while_loop = any(isinstance(each, ast.While) for each in block)
    if (
        not (is_function_body and statements and isinstance(block[-1], ast.Return))
        or has_while_loop
    ):
        return
    start = program.get_line_offset(node.lineno)
    end = program.get_line_offset(statements[-1].end_lineno + 1)
    indentation = program.get_indentation(node)
    body = textwrap.indent(program.source[start:end], indentation)
    text = f"{indentation}for _ in range({REPETITION_COUNT}):\n{body}"
    # Of the positions at which the loop could start, the last is the most informative.
    cost = 1.95 + 0.01 * len(statements)
    yield Edit(EditKind.MISSING_LOOP, cost, node, (Splice(start, end, text),))
