"""Test the cases against unlisted mistakes, by mutating the right answers.

`python -m tests.course.mutation [NAME…]` prints the mutants that still pass. Each needs a
better case or, if it is truly right, a line in `survivors/NAME.txt` with ` # the reason`.
"""

import ast
import copy
import sys
import warnings
from collections import Counter
from pathlib import Path

from kmlearn.course import EXERCISE_NAMES, get_filename, load_exercise
from kmlearn.grading.case_result import run_cases, solve_cases
from kmlearn.grading.execution.client import ExecutionTerminated, RunnerClient
from kmlearn.grading.execution.in_process import InProcessChannel
from tests.course.harness import load_answers

SURVIVOR_DIRECTORY = Path(__file__).parent / "survivors"
TIMEOUT_SECONDS = 1.5

OPERATOR_MUTATIONS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.Lt: [ast.Gt, ast.LtE],
    ast.LtE: [ast.GtE, ast.Lt],
    ast.Gt: [ast.Lt, ast.GtE],
    ast.GtE: [ast.LtE, ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
OPPOSITE_FUNCTIONS = [("min", "max"), ("argmin", "argmax"), ("minimum", "maximum"), ("any", "all")]
FUNCTION_MUTATIONS = dict(
    [*OPPOSITE_FUNCTIONS, *map(reversed, OPPOSITE_FUNCTIONS), ("sum", "mean"), ("mean", "sum")]
)
FUNCTION_MUTATIONS |= {"median": "mean", "std": "var", "zeros": "ones", "ones": "zeros"}
REMOVABLE_CALLS = {"abs", "sqrt", "square", "sorted"}
SIMPLE_STATEMENTS = ast.Assign | ast.AugAssign | ast.Expr | ast.Break | ast.Continue | ast.Return


def _replace_fields(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def mutate_node(node):
    """Yield each replacement for the syntax tree `node`."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (
                _replace_fields(node, op=other()) for other in OPERATOR_MUTATIONS.get(type(op), [])
            )
        case ast.Compare(ops=[op, *rest]):
            yield from (
                _replace_fields(node, ops=[new(), *rest])
                for new in OPERATOR_MUTATIONS.get(type(op), [])
            )
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
            if value == 1:
                yield ast.Constant(0)
        case ast.Attribute(attr=name) if name in FUNCTION_MUTATIONS:
            yield _replace_fields(node, attr=FUNCTION_MUTATIONS[name])
        case ast.Name(id="min" | "max" | "any" | "all" as name):
            yield _replace_fields(node, id=FUNCTION_MUTATIONS[name])
        case ast.Call(func=ast.Attribute(attr="copy", value=original), args=[]):
            yield original
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[argument]):
            if name in REMOVABLE_CALLS:
                yield argument
    if isinstance(node, ast.Call) and any(keyword.arg == "axis" for keyword in node.keywords):
        yield _replace_fields(
            node, keywords=[keyword for keyword in node.keywords if keyword.arg != "axis"]
        )
    if isinstance(node, SIMPLE_STATEMENTS) and not _is_docstring(node):
        yield ast.Pass()


def _is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _mutate_tree(node):
    """Yield every tree that differs from `node` by one replacement."""
    yield from mutate_node(node)
    for field, child in ast.iter_fields(node):
        if isinstance(child, ast.AST):
            yield from (_replace_fields(node, **{field: new}) for new in _mutate_tree(child))
        elif isinstance(child, list):
            for index, item in enumerate(child):
                for new in _mutate_tree(item) if isinstance(item, ast.AST) else ():
                    yield _replace_fields(
                        node, **{field: [*child[:index], new, *child[index + 1 :]]}
                    )


def generate_mutants(name):
    """Return the source of each mutant for the exercise `name`, keyed by its changed line."""
    mutants, key_counts = {}, Counter()
    for label, source in load_answers(name, "right_").items():
        for tree in _mutate_tree(ast.parse(source)):
            mutant = ast.unparse(ast.fix_missing_locations(tree))
            lines = zip(source.splitlines(), mutant.splitlines(), strict=False)
            for old, new in [(a.strip(), b.strip()) for a, b in lines if a != b][:1]:
                key = f"{label}: {old} -> {new}"
                key_counts[key] += 1
                mutants[key + (f" ({key_counts[key]})" if key_counts[key] > 1 else "")] = mutant
    return mutants


def passes_all_cases(name, source):
    """Run `source` on the cases of the exercise `name`, without diagnosing a failure."""
    client = RunnerClient(load_exercise(name), InProcessChannel(timeout_seconds=TIMEOUT_SECONDS))
    try:
        with warnings.catch_warnings(action="ignore"):
            client.load(source, get_filename(name))
            if client.receive_response().error:
                return False
            results = run_cases(client, solve_cases(client.exercise, 0))
            return not any(result.failure for result in results)
    except ExecutionTerminated:
        return False


def find_survivors(name):
    return {key for key, source in generate_mutants(name).items() if passes_all_cases(name, source)}


def load_equivalent_mutants(name):
    """Return the reason why each listed survivor for the exercise `name` is a right answer."""
    path = SURVIVOR_DIRECTORY / f"{name}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return dict(line.split(" # ", 1) for line in lines if line)


def print_survivors(names):
    for name in names:
        survivors, listed = find_survivors(name), load_equivalent_mutants(name).keys()
        print(f"# {name}: {len(generate_mutants(name))} mutants, {len(survivors)} pass")
        for key in sorted(survivors - listed):
            print(key)
        for key in sorted(listed - survivors):
            print(f"# listed, but no longer a survivor: {key}")


if __name__ == "__main__":
    print_survivors(sys.argv[1:] or EXERCISE_NAMES)
