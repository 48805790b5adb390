"""Generate the candidate edits of an answer, each of which undoes one common mistake."""

import ast
from collections.abc import Iterator

from kmlearn.grading.diagnosis.localization.edits.calls import generate_call_edits
from kmlearn.grading.diagnosis.localization.edits.edit import Edit, EditFactory, EditKind
from kmlearn.grading.diagnosis.localization.edits.formulas import generate_formula_edits
from kmlearn.grading.diagnosis.localization.edits.insertions import generate_insertion_edits
from kmlearn.grading.diagnosis.localization.edits.operands import generate_operand_edits
from kmlearn.grading.diagnosis.localization.edits.operators import generate_operator_edits
from kmlearn.grading.diagnosis.localization.edits.statements import generate_statement_edits
from kmlearn.grading.diagnosis.localization.program import is_inert

REACHABILITY_KINDS = (EditKind.PLACEMENT, EditKind.ORDER, EditKind.CONTROL_FLOW)
GENERATORS = (
    generate_operator_edits,
    generate_call_edits,
    generate_operand_edits,
    generate_statement_edits,
    generate_insertion_edits,
    generate_formula_edits,
)


def generate_edits(factory: EditFactory) -> Iterator[Edit]:
    """Yield, in source order, the edits that can change the run in `factory.traces[0]`."""
    program, trace = factory.program, factory.traces[0]
    for node in program.function_nodes:
        statement = program.get_statement(node)
        is_ignored = isinstance(statement, ast.FunctionDef | ast.Assert | ast.Raise)
        if is_ignored or is_inert(statement) or program.find_ancestor(node, ast.JoinedStr):
            continue
        if trace.get_events(statement) or not trace.is_complete:
            for generate in GENERATORS:
                yield from generate(factory, node)
        else:  # A statement that did not run matters only if an edit makes it run.
            edits = generate_statement_edits(factory, node)
            yield from (each for each in edits if each.kind in REACHABILITY_KINDS)
