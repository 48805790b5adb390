"""Generate edits of operators, operand order, grouping and constants."""

import ast
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from kmlearn.grading.diagnosis.localization.edits.edit import Edit, EditFactory, EditKind
from kmlearn.grading.diagnosis.localization.program import get_called_name, get_variable_names

OPERATOR_SYMBOLS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.MatMult: "@",
    ast.BitXor: "^",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.And: "and",
    ast.Or: "or",
    ast.LShift: "<<",
    ast.RShift: ">>",
}
# The cost of each replacement, by the symbol that it replaces.
REPLACEMENTS: dict[str, dict[str, float]] = {
    "+": {"-": 1.2, "*": 2, "/": 3.5, "|": 3.5},
    "-": {"+": 1.2, "/": 2.5, "*": 3.5},
    "*": {"**": 1.2, "/": 1.5, "+": 2, "@": 2, "-": 3.5},
    "/": {"*": 1.5, "//": 1.5, "-": 2.5},
    "//": {"/": 0.8, "%": 2},
    "%": {"//": 2, "/": 2},
    "**": {"*": 2},
    "@": {"*": 2},
    "^": {"**": 0.5},
    "&": {"|": 1.2},
    "|": {"&": 1.2},
    "<": {">": 1, "<=": 1, ">=": 2, "!=": 3, "==": 3},
    "<=": {"<": 1, ">=": 1.2, ">": 2, "==": 2.5},
    ">": {"<": 1, ">=": 1, "<=": 2, "!=": 3, "==": 3},
    ">=": {">": 1, "<=": 1.2, "<": 2, "==": 2.5},
    "==": {"!=": 1.2, "<=": 2.5, ">=": 2.5, "<": 3, ">": 3, "in": 3},
    "!=": {"==": 1.2, "<": 2.5, ">": 2.5, "not in": 3},
    "is": {"==": 1, "is not": 1.5},
    "is not": {"!=": 1, "is": 1.5},
    "in": {"not in": 1.2},
    "not in": {"in": 1.2},
    "and": {"or": 1.2, "&": 1.2},
    "or": {"and": 1.2, "|": 1.2},
}
MIN_ITERATION_LIMIT = 5  # A constant from here up is more often a limit than part of a formula.
REDUCTIONS = {"sum", "mean", "min", "max", "average", "median", "dot", "all", "any"}
ELEMENTWISE_FUNCTIONS = {"abs": "np.abs", "absolute": "np.abs", "fabs": "np.abs"} | {
    name: f"np.{name}" for name in ("sqrt", "square", "exp", "log", "round")
}


def generate_operator_edits(factory: EditFactory, node: Any) -> Iterator[Edit]:
    """Yield the edits of this module that apply to `node`."""
    match node:
        case ast.BinOp():
            yield from _edit_binary_operation(factory, node)
            yield from _regroup_operands(factory, node)
        case ast.Compare(ops=[_]):
            yield from _edit_comparison(factory, node)
            yield from _exclude_equal_indices(factory, node)
        case ast.BoolOp():
            yield from _edit_boolean_operation(factory, node)
        case ast.UnaryOp(operand=operand):
            yield factory.replace(node, factory.get_text(operand), EditKind.EXTRA_OPERATION, 1.5)
        case ast.IfExp(test=test, body=body, orelse=alternative):
            texts = {body: factory.get_text(alternative), alternative: factory.get_text(body)}
            yield factory.replace_all(texts, EditKind.OPERAND_ORDER, 1.5)
            yield factory.replace(test, "True", EditKind.CONDITION, 3)
        case ast.Tuple(elts=[first, second, *_]):
            texts = {first: factory.get_text(second), second: factory.get_text(first)}
            cost = 1.6 if isinstance(node.ctx, ast.Store) else 1.3
            yield factory.replace_all(texts, EditKind.OPERAND_ORDER, cost)
    if isinstance(node, ast.expr):
        yield from _edit_constant(factory, node)
        yield from _reorder_operations(factory, node)


def _edit_binary_operation(factory: EditFactory, node: ast.BinOp) -> Iterator[Edit]:
    symbol = OPERATOR_SYMBOLS[type(node.op)]
    left, right = map(factory.get_operand_text, (node.left, node.right))
    for replacement, cost in REPLACEMENTS.get(symbol, {}).items():
        yield factory.replace(node, f"{left} {replacement} {right}", EditKind.OPERATOR, cost)
    if symbol in ("-", "/", "//", "@"):
        yield factory.replace(node, f"{right} {symbol} {left}", EditKind.OPERAND_ORDER, 1.3)
    for kept, removed in [(node.left, node.right), (node.right, node.left)]:
        if not isinstance(kept, ast.Constant):
            is_one = getattr(removed, "value", None) == 1 and symbol in "+-"
            kind = EditKind.OFF_BY_ONE if is_one else EditKind.EXTRA_OPERATION
            cost = 1.1 if isinstance(removed, ast.Constant) else 1.9
            yield factory.replace(node, factory.get_text(kept), kind, cost)
    if symbol == "**" and isinstance(node.right, ast.Constant):
        yield factory.replace(node, f"np.abs({factory.get_text(node.left)})", EditKind.FUNCTION, 2)
    if symbol == "*" and isinstance(node.left, ast.List):
        text = f"[{factory.get_text(node.left)[1:-1]} for _ in range({right})]"
        yield factory.replace(node, text, EditKind.COPY, 1)
    if symbol == "/":
        text = f"{left} / np.where({right} == 0, 1, {right})"
        yield factory.replace(node, text, EditKind.SPECIAL_CASE, 3)


def _regroup_operands(factory: EditFactory, node: ast.BinOp) -> Iterator[Edit]:
    """Yield `(a - b) / c` for a `node` like `a - b / c`, and the reverse."""
    get_text, outer = factory.get_operand_text, OPERATOR_SYMBOLS[type(node.op)]
    left, right = node.left, node.right
    if isinstance(right, ast.BinOp):
        a, b, c = map(get_text, (left, right.left, right.right))
        text = f"({a} {outer} {b}) {OPERATOR_SYMBOLS[type(right.op)]} {c}"
        yield factory.replace(node, text, EditKind.GROUPING, 1.2)
    if isinstance(left, ast.BinOp):
        a, b, c = map(get_text, (left.left, left.right, right))
        inner = OPERATOR_SYMBOLS[type(left.op)]
        yield factory.replace(node, f"{a} {inner} ({b} {outer} {c})", EditKind.GROUPING, 1.2)
        if isinstance(left.right, ast.BinOp):
            b, d = map(get_text, (left.right.left, left.right.right))
            text = f"({a} {inner} {b}) {OPERATOR_SYMBOLS[type(left.right.op)]} ({d} {outer} {c})"
            yield factory.replace(node, text, EditKind.GROUPING, 1.8)
    first, second = _split_elementwise(factory, left), _split_elementwise(factory, right)
    if first and second and first[0] == second[0]:  # abs(a) - abs(b), a ** 2 - b ** 2
        text = first[0].format(f"{get_text(first[1])} {outer} {get_text(second[1])}")
        yield factory.replace(node, text, EditKind.GROUPING, 1.2)


def _split_elementwise(factory: EditFactory, node: ast.AST) -> tuple[str, ast.expr] | None:
    """Return a format string and the operand, if `node` applies an elementwise function."""
    match node:
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int() | float() as exponent)):
            return f"({{}}) ** {exponent}", node.left
        case ast.Call(args=[operand], keywords=[]) if (
            get_called_name(node) in ELEMENTWISE_FUNCTIONS
        ):
            return f"{ELEMENTWISE_FUNCTIONS[get_called_name(node)]}({{}})", operand
    return None


def _get_reduced_operand(factory: EditFactory, node: ast.AST) -> ast.expr | None:
    """Return the array that `node` reduces, if it is a call such as `a.sum()` or `sum(a)`."""
    if not isinstance(node, ast.Call) or get_called_name(node) not in REDUCTIONS:
        return None
    receiver = getattr(node.func, "value", None)
    if receiver and (value := factory.get_value(receiver)) and value.type_name != "module":
        return receiver
    operand = node.args[0] if node.args else None
    return operand.elt if isinstance(operand, ast.GeneratorExp | ast.ListComp) else operand


def _reorder_operations(factory: EditFactory, node: ast.expr) -> Iterator[Edit]:
    """Yield `sum(abs(x))` for a `node` like `abs(sum(x))`, and the reverse."""
    if split := _split_elementwise(factory, node):
        template, reduction = split
        if operand := _get_reduced_operand(factory, reduction):
            inner = factory.replace(
                operand, template.format(factory.get_text(operand)), EditKind.GROUPING, 0
            )
            text = _apply_within(factory, inner, reduction)
            yield factory.replace(node, text, EditKind.GROUPING, 1.2)
    elif (operand := _get_reduced_operand(factory, node)) and (
        split := _split_elementwise(factory, operand)
    ):
        inner = factory.replace(operand, factory.get_text(split[1]), EditKind.GROUPING, 0)
        text = split[0].format(_apply_within(factory, inner, node))
        yield factory.replace(node, text, EditKind.GROUPING, 1.5)


def _apply_within(factory: EditFactory, edit: Edit, node: ast.AST) -> str:
    """Return the text of `node` after `edit`, which must lie inside it."""
    start, end = factory.program.get_span(node)
    return edit.apply(factory.program.source[:end])[start:]


def _edit_comparison(factory: EditFactory, node: ast.Compare) -> Iterator[Edit]:
    symbol = OPERATOR_SYMBOLS[type(node.ops[0])]
    operands = (node.left, node.comparators[0])
    left, right = (
        factory.get_text(each) if isinstance(each, ast.BinOp) else factory.get_operand_text(each)
        for each in operands
    )
    for replacement, cost in REPLACEMENTS[symbol].items():
        yield factory.replace(node, f"{left} {replacement} {right}", EditKind.COMPARISON, cost)
    if symbol in ("==", "!=", "is", "is not"):
        negation = "" if symbol in ("==", "is") else "not "
        yield factory.replace(
            node, f"{negation}np.array_equal({left}, {right})", EditKind.CONDITION, 1.5
        )
        arrays = [_get_reduced_operand(factory, operand) for operand in operands]
        if arrays[0] and arrays[1]:  # a.all() == b.all()
            text = f"np.array_equal({factory.get_text(arrays[0])}, {factory.get_text(arrays[1])})"
            yield factory.replace(node, negation + text, EditKind.CONDITION, 1.2)


def _exclude_equal_indices(factory: EditFactory, node: ast.Compare) -> Iterator[Edit]:
    """Yield `a[i] == a[j] and i != j` for a `node` like `a[i] == a[j]`."""
    variables = factory.get_variables(node)
    indices = [name for name, value in variables.items() if value.type_name == "int"]
    used_names = get_variable_names(node)
    for first, second in combinations(indices, 2):
        if isinstance(node.ops[0], ast.Eq) and first in used_names and second in used_names:
            text = f"{factory.get_text(node)} and {first} != {second}"
            yield factory.replace(node, text, EditKind.CONDITION, 1.5)


def _edit_boolean_operation(factory: EditFactory, node: ast.BoolOp) -> Iterator[Edit]:
    symbol = OPERATOR_SYMBOLS[type(node.op)]
    for replacement, cost in REPLACEMENTS[symbol].items():
        get_text = factory.get_operand_text
        text = f" {replacement} ".join(map(get_text, node.values))
        yield factory.replace(node, text, EditKind.CONDITION, cost)
    for removed in node.values:
        texts = (factory.get_operand_text(each) for each in node.values if each is not removed)
        yield factory.replace(node, f" {symbol} ".join(texts), EditKind.CONDITION, 1.4)


def get_constant(node: ast.AST) -> float | None:
    """Return the number that `node` spells, such as -1 or `np.inf`, or None."""
    match node:
        case ast.Constant(value=bool()):
            return None
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.Attribute(attr="inf") | ast.Name(id="inf"):
            return float("inf")
        case ast.Call(func=ast.Name(id="float"), args=[ast.Constant(value="inf" | "-inf" as text)]):
            return float(text)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            magnitude = get_constant(operand)
            return None if magnitude is None else -magnitude
    return None


def _edit_constant(factory: EditFactory, node: ast.expr) -> Iterator[Edit]:
    parent = factory.program.get_parent(node)
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield factory.replace(node, str(not node.value), EditKind.CONSTANT, 1.3)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        for text in factory.string_constants:
            yield factory.replace(node, repr(text), EditKind.CONSTANT, 1.5)
    number = get_constant(node)
    if number is None or get_constant(parent) is not None:
        return
    statement = factory.program.get_statement(node)
    is_initial = isinstance(statement, ast.Assign) and (
        statement.value is node
        or isinstance(parent, ast.Tuple | ast.List)
        or get_called_name(parent) in ("full", "full_like")
    )
    if isinstance(parent, ast.keyword) and parent.arg == "axis":
        replacements = [(text, EditKind.AXIS, 0.9) for text in "012"]
    else:
        is_limit = get_called_name(parent) == "range" or isinstance(parent, ast.Compare)
        replacements = _list_constants(number, is_initial, is_limit)
    for text, kind, cost in replacements:
        yield factory.replace(node, text, kind, cost)


def _list_constants(
    number: float, is_initial: bool, is_limit: bool
) -> list[tuple[str, EditKind, float]]:
    """Return the replacements for `number`, which may be an initial value or a loop's limit."""
    if is_initial:
        costs = {"np.inf": 1, "-np.inf": 1.1, "0": 1, "0.0": 1.4, "-1": 1.3, "1": 1.5}
    elif isinstance(number, float):
        costs = {"0": 1.4, "1e-12": 1.5, "1": 2, "2": 2.5, "0.5": 2.5}
    else:
        costs = {"0": 2.2, "1": 2.2, "2": 2.2, "0.5": 3} | ({"9": 2} if is_limit else {})
    if (is_initial or is_limit) and number >= 1:
        is_iteration_limit = isinstance(number, int) and number >= MIN_ITERATION_LIMIT
        costs["1000"] = 1 if is_iteration_limit else 1.8
    kind = EditKind.INITIAL_VALUE if is_initial else EditKind.CONSTANT
    replacements = [(text, kind, cost) for text, cost in costs.items()]
    if isinstance(number, int) and abs(number) < 300:
        kind = kind if is_initial else EditKind.OFF_BY_ONE
        cost = 0.95 if is_limit else 1.45 if is_initial else 1.2
        replacements += [(str(number + step), kind, cost) for step in (1, -1)]
    return replacements
