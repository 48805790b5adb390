"""Generate edits that substitute an operand, index it differently, or apply an operation to it."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from kmlearn.grading.diagnosis.localization.edits.edit import (
    Edit,
    EditFactory,
    EditKind,
    are_interchangeable,
)
from kmlearn.grading.diagnosis.localization.program import get_base_name, get_called_name
from kmlearn.grading.diagnosis.localization.trace import Value

# The text of a replacement, its kind and its cost.
type Replacement = tuple[str, EditKind, float]

# A missing operation is more often a fault of the line that computes a value than of a line that
# reads it.
VARIABLE_READ_PENALTY = 0.4
RANGE_BOUND_DISCOUNT = 0.3


def generate_operand_edits(factory: EditFactory, node: Any) -> Iterator[Edit]:
    """Yield the edits of this module that apply to `node`."""
    parent = factory.program.get_parent(node)
    if isinstance(node, ast.Name) and getattr(parent, "func", None) is not node:
        yield from _substitute_variable(factory, node)
    if isinstance(node, ast.Subscript):
        yield from _edit_subscript(factory, node)
    value = factory.get_value(node) if isinstance(node, ast.expr) else None
    if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
        yield from _edit_attribute(factory, node)
    if isinstance(node, ast.Constant) and type(node.value) is int:
        for text in _list_integer_expressions(factory, node):
            yield factory.replace(node, text, EditKind.VARIABLE, 2.8)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        for name, other in factory.get_variables(node).items():
            if other.type_name == "str":
                yield factory.replace(node, name, EditKind.VARIABLE, 1.2)
    if isinstance(node, ast.Tuple) and isinstance(parent, ast.Assign) and parent.value is node:
        texts = {item: f"int({factory.get_text(item)})" for item in node.elts}
        yield factory.replace_all(texts, EditKind.DATA_TYPE, 1.9)
    if value is None or value.type_name == "module" or isinstance(parent, ast.Expr):
        return
    penalty = VARIABLE_READ_PENALTY if isinstance(node, ast.Name) else 0
    for text, kind, cost in _apply_operations(factory, node, value):
        yield factory.replace(node, text, kind, cost + penalty)
    if not isinstance(node, ast.Name):
        for name, other in factory.get_variables(node).items():
            if are_interchangeable(value, other) and not _is_self_append(factory, node, name):
                yield factory.replace(node, name, EditKind.VARIABLE, 2.6)


def _substitute_variable(factory: EditFactory, node: ast.Name) -> Iterator[Edit]:
    variables = factory.get_variables(node)
    value = factory.get_value(node) or variables.get(node.id)
    if value is None:  # The name is undefined, or its line did not run.
        for name in get_close_matches(node.id, variables, cutoff=0.5):
            yield factory.replace(node, name, EditKind.VARIABLE, 1)
    if (value and value.type_name == "module") or _is_definition(factory, node):
        return
    statement = factory.program.get_statement(node)
    occurrences = [
        other
        for other in ast.walk(statement)
        if isinstance(other, ast.Name) and other.id == node.id and other.lineno == node.lineno
    ]
    for name, other in variables.items():
        if name == node.id or _is_self_append(factory, node, name):
            continue
        is_similar = value is None or are_interchangeable(value, other)
        has_same_shape = (
            value and value.ndim and (value.shape, value.is_array) == (other.shape, other.is_array)
        )
        cost = (1.05 if has_same_shape else 1.5) if is_similar else 3.2
        yield factory.replace(node, name, EditKind.VARIABLE, cost)
        if is_similar and len(occurrences) > 1 and node is occurrences[0]:
            yield factory.replace_all(dict.fromkeys(occurrences, name), EditKind.VARIABLE, 1.9)
    if value and value.kind == "i" and value.ndim == 0:
        for text in _list_integer_expressions(factory, node):
            yield factory.replace(node, text, EditKind.VARIABLE, 2.8)
    if isinstance(statement, ast.Assign) and statement.value is node:
        yield factory.replace(node, "None", EditKind.INITIAL_VALUE, 2.5)


def _is_definition(factory: EditFactory, node: ast.Name) -> bool:
    """Return whether `node` is the variable of a loop or a comprehension."""
    is_assignment = isinstance(factory.program.get_statement(node), ast.Assign | ast.AugAssign)
    is_in_comprehension = factory.program.find_ancestor(node, ast.comprehension)
    return isinstance(node.ctx, ast.Store) and (bool(is_in_comprehension) or not is_assignment)


def _is_self_append(factory: EditFactory, node: ast.AST, name: str) -> bool:
    """Return whether substituting `name` could double a list in each iteration of a loop."""
    value = factory.get_variables(node)[name]
    match factory.program.get_statement(node):
        case (
            ast.AugAssign(target=target)
            | ast.Assign(targets=[target], value=ast.BinOp() | ast.Call())
            | ast.Expr(value=ast.Call(func=target))
        ):
            base = get_base_name(target)
            return value.length is not None and base is not None and base.id == name
    return False


def _list_integer_expressions(factory: EditFactory, node: ast.AST) -> Iterator[str]:
    for name, value in factory.get_variables(node).items():
        if value.is_collection:
            yield f"len({name})"
        elif value.kind == "i":
            yield name


def _edit_subscript(factory: EditFactory, node: ast.Subscript) -> Iterator[Edit]:
    container, index = factory.get_operand_text(node.value), factory.get_text(node.slice)
    value = factory.get_value(node.value)
    replacements: list[Replacement] = [(container, EditKind.INDEXING, 1.8)]
    match node.slice:
        case ast.Tuple(elts=[first, second]):
            rows, columns = factory.get_text(first), factory.get_text(second)
            replacements += [
                (f"{container}[np.ix_({rows}, {columns})]", EditKind.INDEXING, 1.3),
                (f"{container}[{rows}][{columns}]", EditKind.INDEXING, 2),
                (f"{container}[{rows}]", EditKind.INDEXING, 2),
                (f"{container}[{columns}]", EditKind.INDEXING, 2),
            ]
        case ast.Slice(lower=lower, upper=upper):
            start, stop = (factory.get_text(bound) if bound else "" for bound in (lower, upper))
            replacements += [
                (f"{container}[{bounds}]", EditKind.OFF_BY_ONE, 1.8)
                for bounds in (
                    f"{start}:",
                    f":{stop}",
                    f"{stop}:{start}",
                    f"{start}:-1",
                    f"1:{stop}",
                )
            ]
        case _:
            replacements += [(index, EditKind.INDEXING, 1.8)]
            if value and (value.ndim or 0) > 1:
                replacements += [
                    (f"{container}[:, {index}]", EditKind.AXIS, 1.5),
                    (f"{container}[np.ix_({index}, {index})]", EditKind.INDEXING, 1.7),
                ]
    for text, kind, cost in replacements:
        yield factory.replace(node, text, kind, cost)
    # `D[i, j]` or `D[i][j]` may use positions in a list where it needs that list's items.
    indices = (
        [node.value.slice, node.slice]
        if isinstance(node.value, ast.Subscript)
        else getattr(node.slice, "elts", [])
    )
    if len(indices) == 2 and all(isinstance(each, ast.Name) for each in indices):
        for name, other in factory.get_variables(node).items():
            if other.kind == "i" and other.ndim == 1:
                texts = {each: f"{name}[{factory.get_text(each)}]" for each in indices}
                yield factory.replace_all(texts, EditKind.INDEXING, 1.7)


def _edit_attribute(factory: EditFactory, node: ast.Attribute) -> Iterator[Edit]:
    owner, value = factory.get_operand_text(node.value), factory.get_value(node.value)
    parent = factory.program.get_parent(node)
    if value is None or value.type_name == "module":
        return
    if getattr(parent, "func", None) is node:
        yield factory.replace(parent, factory.get_text(node), EditKind.EXTRA_OPERATION, 2)
        return
    for name in value.fields:
        yield factory.replace(node, f"{owner}.{name}", EditKind.VARIABLE, 1.3)
    yield factory.replace(node, owner, EditKind.EXTRA_OPERATION, 1.4)
    yield factory.replace(node, f"{factory.get_text(node)}()", EditKind.MISSING_OPERATION, 1.4)
    if node.attr in ("size", "shape"):
        yield factory.replace(node, f"len({owner})", EditKind.AXIS, 1.3)


def _apply_operations(factory: EditFactory, node: ast.expr, value: Value) -> Iterator[Replacement]:
    """Yield the operations on `node` that suit its `value`."""
    text, operand = factory.get_text(node), factory.get_operand_text(node)
    parent = factory.program.get_parent(node)
    for name in value.fields:
        yield f"{operand}.{name}", EditKind.MISSING_OPERATION, 1.3
    if isinstance(parent, ast.For | ast.comprehension) and parent.iter is node:
        for template in ("range({})", "range(len({}))", "enumerate({})", "reversed({})"):
            yield template.format(text), EditKind.INDEXING, 1.4
        for template in ("np.unique({})", "list({})", "sorted({}, reverse=True)"):
            yield template.format(text), EditKind.MISSING_OPERATION, 2
    if value.kind == "b":
        yield f"~{operand}" if value.ndim else f"not {operand}", EditKind.CONDITION, 1.8
    if value.is_collection and value.type_name != "range":
        yield from _apply_collection_operations(factory, node, value)
    if value.kind == "i" and value.ndim == 0:
        cost = 1.5 - RANGE_BOUND_DISCOUNT * (get_called_name(parent) == "range")
        yield f"{operand} - 1", EditKind.OFF_BY_ONE, cost
        yield f"{operand} + 1", EditKind.OFF_BY_ONE, cost
        if _is_size(factory, node):
            for argument in factory.traces[0].get_argument_events():
                for axis in range(argument.value.ndim or 0):
                    size = f"{argument.name}.shape[{axis}]" if axis else f"len({argument.name})"
                    yield size, EditKind.VARIABLE, 1.6
        for term in _list_integer_expressions(factory, node):
            yield f"{term} - {operand}", EditKind.MISSING_OPERATION, 2.7
            yield f"{term} + {operand}", EditKind.MISSING_OPERATION, 2.8
    if value.kind == "i" and (value.ndim or 0) <= 1:
        is_index = get_called_name(node) in ("argmin", "argmax", "index")
        for name, other in factory.get_variables(node).items():
            if other.is_collection and (other.ndim == 1 or is_index or not value.ndim):
                yield f"{name}[{text}]", EditKind.INDEXING, 1.6 if is_index else 2.3
    is_index = isinstance(parent, ast.Subscript) and parent.slice is node
    if value.kind == "f":
        cast = f"{operand}.astype(int)" if value.ndim else f"int({text})"
        is_whole = value.array is not None and not (value.array % 1).any()
        yield cast, EditKind.DATA_TYPE, 2 if is_whole and isinstance(parent, ast.Assign) else 2.4
    if value.is_collection and isinstance(parent, ast.Return):
        for argument in factory.traces[0].get_argument_events():
            if (argument.value.ndim or 0) > (value.ndim or 0):
                yield f"np.reshape({text}, {argument.name}.shape)", EditKind.SHAPE, 1.3
    if value.is_array:
        dtypes = (each.value.dtype for each in factory.traces[0].get_argument_events())
        for dtype in (
            each for each in dtypes if each and each.itemsize < 4 and each != value.dtype
        ):
            cost = 1.3 if isinstance(parent, ast.Return) else 2.2
            yield f"np.round({text}).astype(np.{dtype})", EditKind.DATA_TYPE, cost
    is_data = value.kind == "f" or (value.kind == "i" and factory.has_float_value(node))
    if is_data and not is_index and value.length is None:
        yield from _apply_arithmetic(factory, node, value)


def _is_size(factory: EditFactory, node: ast.expr) -> bool:
    """Return whether the integer `node` is a loop's bound, an array's size, or a divisor."""
    parent = factory.program.get_parent(node)
    if isinstance(parent, ast.BinOp):
        return isinstance(parent.op, ast.Div) and parent.right is node
    call = factory.program.get_parent(parent) if isinstance(parent, ast.Tuple) else parent
    return get_called_name(call) in (
        "range",
        "zeros",
        "ones",
        "empty",
        "full",
        "integers",
        "choice",
    )


def _apply_collection_operations(
    factory: EditFactory, node: ast.expr, value: Value
) -> Iterator[Replacement]:
    text, operand = factory.get_text(node), factory.get_operand_text(node)
    parent = factory.program.get_parent(node)
    is_stored = isinstance(parent, ast.Assign | ast.Tuple | ast.Yield) or (
        get_called_name(parent) == "append"
    )
    if is_stored and (isinstance(node, ast.Name | ast.Subscript)):
        yield f"{operand}.copy()", EditKind.COPY, 0.7
        yield f"np.array({text}, dtype=float)", EditKind.COPY, 0.9
    yield f"len({text})", EditKind.MISSING_OPERATION, 2.4
    yield f"{operand}[0]", EditKind.INDEXING, 2.2
    if not value.is_array:
        yield f"np.array({text})", EditKind.DATA_TYPE, 1.7
        yield f"{operand}[1]", EditKind.INDEXING, 2.8
        yield f"list({text})", EditKind.DATA_TYPE, 2.4
    else:
        yield f"list({text})", EditKind.DATA_TYPE, 2.4
        if value.kind == "i":
            yield f"{operand}.astype(float)", EditKind.DATA_TYPE, 1.8
        if value.ndim == 1:
            yield f"{operand}[:, None]", EditKind.SHAPE, 1.7
        elif value.ndim == 2:
            yield f"{operand}.T", EditKind.SHAPE, 1.9
            if value.shape == (2, 2):
                yield f"{operand}[0, 1]", EditKind.INDEXING, 1.6
            yield f"{operand}[:, None]", EditKind.SHAPE, 2.1
            yield f"{operand}.ravel()", EditKind.SHAPE, 2.8
    if value.kind == "b":
        for name in ("all", "any", "sum"):
            yield f"np.{name}({text})", EditKind.MISSING_OPERATION, 2
    elif value.kind:
        axes = [f", axis={axis}" for axis in range(value.ndim or 0)] if value.ndim != 1 else []
        for name, cost in [("sum", 1.9), ("mean", 1.9), ("min", 2.4), ("max", 2.8)]:
            yield f"np.{name}({text})", EditKind.MISSING_OPERATION, cost
            for axis in axes:
                yield f"np.{name}({text}{axis})", EditKind.MISSING_OPERATION, cost + 0.6
    for name, other in factory.get_variables(node).items():
        if other.kind == "i" and other.ndim == 0:
            yield f"{operand}[{name}]", EditKind.INDEXING, 2.3
        elif other.kind in ("i", "b") and other.ndim == 1 and value.is_array:
            yield f"{operand}[{name}]", EditKind.INDEXING, 2.5
            if value.ndim == 2:
                yield f"{operand}[:, {name}]", EditKind.INDEXING, 2.9


def _apply_arithmetic(factory: EditFactory, node: ast.expr, value: Value) -> Iterator[Replacement]:
    text, operand = factory.get_text(node), factory.get_operand_text(node)
    parent = factory.program.get_parent(node)
    is_difference = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub)
    is_whole_value = isinstance(parent, ast.stmt) or get_called_name(parent) == "append"
    is_computed = isinstance(node, ast.Call | ast.BinOp)
    base_cost = 1.6 if is_whole_value or is_computed else 2.4
    missing = EditKind.MISSING_OPERATION
    yield f"np.sqrt({text})", missing, base_cost + is_difference
    yield f"{operand} ** 2", missing, base_cost
    yield f"np.abs({text})", missing, base_cost + (-0.2 if is_difference else 0.6)
    yield f"-{operand}", missing, base_cost + 1
    yield f"1 - {operand}", missing, base_cost + 0.5
    if value.ndim:
        yield f"{operand} / np.sum({text})", missing, base_cost + 0.5
        yield f"{operand} - np.mean({text})", missing, base_cost + 0.9
    if not (is_whole_value or isinstance(parent, ast.BinOp)):
        return
    for name, other in factory.get_variables(node).items():
        if other.is_collection:
            yield f"{operand} / len({name})", missing, base_cost + 1.4
        if (
            other.kind in ("i", "f")
            and other.length is None
            and (other.ndim or 0) <= (value.ndim or 0)
        ):
            for symbol in "/*-":
                yield f"{operand} {symbol} {name}", missing, base_cost + 1.6
