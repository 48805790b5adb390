"""Generate edits that replace a whole expression with one of the exercise's formulas."""

import ast
import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from kmlearn.grading.diagnosis.localization.edits.edit import Edit, EditFactory, EditKind
from kmlearn.grading.diagnosis.localization.program import get_main_expression, get_variable_names
from kmlearn.grading.diagnosis.localization.trace import Value
from kmlearn.grading.execution.value_tracer import find_written_variables

FORMULA_COST = 2.04
MAX_BINDING_COUNT = 8
PLACEHOLDER_PATTERN = re.compile(r"\{(\w+?)(\d?)\}")
# The kinds and the number of axes that each generic placeholder accepts.
PLACEHOLDER_TYPES = {
    "index": ("i", 0),
    "indices": ("i", 1),
    "vector": ("if", 1),
    "matrix": ("if", 2),
}
FORMULA_KINDS = {"bool": "b", "int": "i", "float": "if"}


def generate_formula_edits(factory: EditFactory, node: Any) -> Iterator[Edit]:
    """Yield the substitutions for `node`, if it is the whole value of a statement or an item."""
    program = factory.program
    parent = program.get_parent(node)
    is_whole = node is get_main_expression(program.get_statement(node))
    is_item = isinstance(parent, ast.List | ast.ListComp | ast.BoolOp)
    value = factory.get_value(node) if is_whole or is_item else None
    if not value or not value.kind:
        return
    # A substitute that leaves an earlier result unused would hide a fault in that result.
    required_names = _list_single_use_variables(factory, node)
    for formula in factory.exercise.formulas():
        if value.ndim != formula.ndim or value.kind not in FORMULA_KINDS[formula.kind]:
            continue
        placeholders = {
            name + digit: name for name, digit in PLACEHOLDER_PATTERN.findall(formula.template)
        }
        choices = [_list_variables(factory, node, name) for name in placeholders.values()]
        for names in islice(product(*choices), MAX_BINDING_COUNT):
            if required_names <= set(names):
                text = formula.template.format(**dict(zip(placeholders, names, strict=True)))
                yield factory.replace(node, text, EditKind.FORMULA, FORMULA_COST)


def _list_variables(factory: EditFactory, node: ast.AST, placeholder: str) -> list[str]:
    """Return the variables that fit `placeholder` at `node`, with those that it reads first."""
    arguments = (event.value for event in factory.traces[0].get_argument_events())
    argument = dict(zip(factory.exercise.parameters, arguments, strict=False)).get(placeholder)

    def is_suitable(value: Value) -> bool:
        if argument:
            has_same_type = value.type_name == argument.type_name or value.is_collection
            return has_same_type and value.shape == argument.shape and value.kind != "b"
        kinds, ndim = PLACEHOLDER_TYPES.get(placeholder, ("", None))
        return value.ndim == ndim and value.kind in tuple(kinds)

    variables = factory.traces[0].get_variables(node)
    read_names = get_variable_names(node)
    names = [name for name, value in variables.items() if is_suitable(value)]
    return sorted(names, key=lambda name: name not in read_names)


def _list_single_use_variables(factory: EditFactory, node: ast.AST) -> set[str]:
    """Return the variables that the function assigns and reads nowhere but in `node`."""
    program = factory.program
    names = [each for each in ast.walk(program.get_function(node)) if isinstance(each, ast.Name)]
    inner_nodes = set(ast.walk(node))
    assigned = {
        each.id
        for each in names
        if isinstance(each.ctx, ast.Store)
        and each not in inner_nodes
        and isinstance(program.get_statement(each), ast.Assign | ast.For)
    }
    read_elsewhere = {
        each.id
        for each in names
        if isinstance(each.ctx, ast.Load)
        and each not in inner_nodes
        and each.id not in _list_written_names(program.get_statement(each))
    }
    return (assigned - read_elsewhere) & set(get_variable_names(node))


def _list_written_names(statement: ast.stmt) -> set[str]:
    return {variable.id for variable, _ in find_written_variables(statement)}
