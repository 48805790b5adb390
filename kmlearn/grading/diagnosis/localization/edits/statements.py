"""Generate edits that move, delete or rewrite whole statements."""

import ast
from collections.abc import Iterator
from typing import Any

from kmlearn.grading.diagnosis.localization.edits.edit import (
    Edit,
    EditFactory,
    EditKind,
    Splice,
)
from kmlearn.grading.diagnosis.localization.edits.insertions import (
    create_insertion,
    get_insertion_offset,
)
from kmlearn.grading.diagnosis.localization.edits.operators import OPERATOR_SYMBOLS, REPLACEMENTS
from kmlearn.grading.diagnosis.localization.program import (
    LOOP_TYPES,
    Program,
    get_variable_names,
    is_inert,
)

SIMPLE_TYPES = (
    ast.Assign,
    ast.AugAssign,
    ast.Expr,
    ast.Return,
    ast.Break,
    ast.Continue,
    ast.Delete,
)


def generate_statement_edits(factory: EditFactory, node: Any) -> Iterator[Edit]:
    """Yield the edits of this module that apply to `node`."""
    program = factory.program
    if not isinstance(node, (*SIMPLE_TYPES, ast.If, *LOOP_TYPES)):
        return
    yield from _rewrite_statement(factory, node)
    yield from _rename_shadowing_variable(factory, node)
    if program.starts_line(node):
        yield from _move_statement(program, node)


def _rewrite_statement(factory: EditFactory, node: Any) -> Iterator[Edit]:
    get_text, is_in_loop = factory.get_text, bool(factory.program.get_loops(node))
    rewrites: list[tuple[str, EditKind, float]] = []
    if isinstance(node, SIMPLE_TYPES):
        is_jump = isinstance(node, ast.Break | ast.Continue | ast.Return)
        rewrites += [("pass", EditKind.EXTRA_STATEMENT, 1.5 if is_jump else 2)]
    match node:
        case ast.Assign(targets=[target], value=value):
            if is_in_loop:
                rewrites += [
                    (f"{get_text(target)} += {get_text(value)}", EditKind.ACCUMULATION, 1.2)
                ]
                for function in ("np.minimum", "np.maximum"):
                    text = f"{get_text(target)} = {function}({get_text(target)}, {get_text(value)})"
                    rewrites += [(text, EditKind.ACCUMULATION, 2)]
            if isinstance(value, ast.Call):
                rewrites += [(get_text(value), EditKind.UNUSED_RESULT, 1.8)]
            if isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.UAdd):  # x =+ y
                text = f"{get_text(target)} += {get_text(value.operand)}"
                rewrites += [(text, EditKind.ACCUMULATION, 0.5)]
        case ast.AugAssign(target=target, value=value):
            name, symbol = get_text(target), OPERATOR_SYMBOLS[type(node.op)]
            rewrites += [
                (f"{name} = {get_text(value)}", EditKind.ACCUMULATION, 1.4),
                (f"{name} = {name} {symbol} {factory.get_operand_text(value)}", EditKind.COPY, 1.3),
            ]
            for replacement, cost in REPLACEMENTS.get(symbol, {}).items():
                rewrites += [(f"{name} {replacement}= {get_text(value)}", EditKind.OPERATOR, cost)]
        case ast.Expr(value=ast.Yield(value=ast.expr() as value)):
            rewrites += [(f"return {get_text(value)}", EditKind.CONTROL_FLOW, 2)]
        case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            rewrites += [(f"{get_text(left)} = {get_text(right)}", EditKind.OPERATOR, 0.5)]
        case ast.Expr(value=value):
            rewrites += [(f"return {get_text(value)}", EditKind.UNUSED_RESULT, 1.5)]
            rewrites += [
                (f"{name} = {get_text(value)}", EditKind.UNUSED_RESULT, 1.3)
                for name in get_variable_names(value)
                if name in factory.get_variables(node)
            ]
        case ast.Return(value=ast.expr() as value):
            rewrites += [(f"yield {get_text(value)}", EditKind.CONTROL_FLOW, 1.2)]
        case ast.Break():
            rewrites += [("continue", EditKind.CONTROL_FLOW, 1.2)]
        case ast.Continue():
            rewrites += [("break", EditKind.CONTROL_FLOW, 1.4)]
        case ast.If(test=test) | ast.While(test=test):
            yield factory.replace(test, "True", EditKind.CONDITION, 2.7)
            yield factory.replace(test, "False", EditKind.CONDITION, 2.7)
            start = factory.program.get_span(node)[0]
            for keyword, replacement in [("if", "while"), ("elif", "if")]:
                if get_text(node).startswith(keyword):
                    splice = Splice(start, start + len(keyword), replacement)
                    yield Edit(EditKind.CONTROL_FLOW, 1.8, node, (splice,))
    for text, kind, cost in rewrites:
        yield factory.replace(node, text, kind, cost)


def _rename_shadowing_variable(factory: EditFactory, node: Any) -> Iterator[Edit]:
    """Yield a new name for the variable of the loop `node`, if an outer loop has the same one."""
    outer_loops = [each for each in factory.program.get_loops(node) if isinstance(each, ast.For)]
    outer_names = {name for loop in outer_loops for name in get_variable_names(loop.target)}
    for name in get_variable_names(node.target) if isinstance(node, ast.For) else ():
        if name in outer_names:
            nodes = (each for part in [node.target, *node.body] for each in ast.walk(part))
            texts = {each: f"{name}2" for each in nodes if getattr(each, "id", None) == name}
            yield factory.replace_all(texts, EditKind.SHADOWING, 0.9)


def _move_statement(program: Program, node: Any) -> Iterator[Edit]:
    """Yield the moves of `node` out of its block, into a neighbouring block, or within its own."""
    block, parent = program.get_block(node), program.get_parent(node)
    index = block.index(node)
    if isinstance(parent, (*LOOP_TYPES, ast.If)) and len(block) > 1:
        is_last = index == len(block) - 1
        for depth, ancestor in enumerate(program.iterate_ancestors(node)):
            if not isinstance(ancestor, (*LOOP_TYPES, ast.If)) or depth > 1:
                break
            yield _create_move(
                program, [node], ancestor, True, (1 if is_last else 2.2) + depth * 0.4
            )
            if isinstance(node, ast.Assign) and isinstance(ancestor, LOOP_TYPES):
                yield _create_move(program, [node], ancestor, False, 1.45 + depth * 0.3)
        if 0 < index < len(block) - 1:
            yield _create_move(program, block[index:], parent, True, 1.4)
    elif isinstance(parent, (*LOOP_TYPES, ast.If)) and isinstance(node, SIMPLE_TYPES):
        yield create_insertion(
            program, program.get_text(node), parent, True, node, EditKind.PLACEMENT, 2.4
        )
    for other_index, other in enumerate(block):
        if other is node or is_inert(other) or isinstance(other, ast.FunctionDef):
            continue
        is_later = other_index > index
        if isinstance(other, (*LOOP_TYPES, ast.If)):
            if other_index == index - 1:
                for depth, last in enumerate(_list_last_statements(other)):
                    yield _create_move(program, [node], last, True, 1.05 + depth * 0.3)
                    if index < len(block) - 2:
                        yield _create_move(program, block[index : index + 2], last, True, 2)
            elif is_later and isinstance(node, ast.Assign):
                loops = [each for each in ast.walk(other) if isinstance(each, LOOP_TYPES)]
                for depth, loop in enumerate(loops):
                    yield _create_move(program, [node], loop.body[0], False, 1.1 + depth * 0.3)
                    for stop in range(index + 2, min(index + 3, other_index) + 1):
                        group = block[index:stop]
                        if all(isinstance(each, ast.Assign) for each in group):
                            yield _create_move(
                                program, group, loop.body[0], False, 1.5 + depth * 0.3
                            )
                    yield _create_move(program, [node], loop.body[-1], True, 2.6)
        if isinstance(node, (*SIMPLE_TYPES, ast.If)) and abs(other_index - index) <= 4:
            cost = 1.5 + 0.2 * abs(other_index - index) + (0 if is_later else 0.1)
            yield _create_move(program, [node], other, is_later, cost, EditKind.ORDER)


def _list_last_statements(statement: Any) -> list[ast.stmt]:
    """Return the last statement of the body of `statement`, of that one's body, and so on."""
    if not isinstance(statement, (*LOOP_TYPES, ast.If)):
        return []
    return [statement.body[-1], *_list_last_statements(statement.body[-1])]


def _create_move(
    program: Program,
    statements: list[Any],
    anchor: ast.stmt,
    is_after: bool,
    cost: float,
    kind: EditKind = EditKind.PLACEMENT,
) -> Edit:
    """Return the edit that moves `statements` to just before or after `anchor`."""
    start = program.get_line_offset(statements[0].lineno)
    end = program.get_line_offset(statements[-1].end_lineno + 1)
    old_indentation, new_indentation = map(program.get_indentation, (statements[0], anchor))
    lines = program.source[start:end].splitlines(keepends=True)
    text = "".join(new_indentation + line.removeprefix(old_indentation) for line in lines)
    offset = get_insertion_offset(program, anchor, is_after)
    return Edit(kind, cost, statements[0], (Splice(start, end, ""), Splice(offset, offset, text)))
