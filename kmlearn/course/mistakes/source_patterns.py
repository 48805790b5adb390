"""Find evidence for the cause of a mistake in an answer's source.

Each public predicate takes the source text, and suits `Mistake.matches_source`. Source that does
not parse, such as a notebook cell with magics, is evidence for nothing.
"""

import ast
from collections.abc import Callable, Iterator
from functools import lru_cache

from kmlearn.grading.source import parse_source

type SourcePredicate = Callable[[str], bool]

MAX_ITERATIONS = 100  # the limit in the contracts of Lloyd's algorithm and its variants
REDUCTION_NAMES = {"sum", "norm", "mean"}
DTYPE_PRESERVING_NAMES = {
    *("array", "asarray", "copy", "deepcopy"),
    *("empty_like", "full_like", "ones_like", "zeros_like"),
}


def has_large_constant(source: str) -> bool:
    """Return whether `source` has a sentinel for infinity, such as 999 or the 10 of 10**6."""
    return any(value >= 10 for value in _get_numbers(source))


def has_small_constant(source: str) -> bool:
    """Return whether `source` has a guard against division by zero, such as 1e-8."""
    return any(0 < value <= 1e-3 for value in _get_numbers(source))


def has_loose_tolerance(source: str) -> bool:
    """Return whether `source` has a tolerance that is large enough to hide a centre's shift."""
    return any(1e-7 <= value <= 0.1 for value in _get_numbers(source))


def has_floor_division(source: str) -> bool:
    return bool(_find_nodes(source, ast.FloorDiv))


def has_integer_storage(source: str) -> bool:
    """Return whether `source` has an integer type, or an array with an argument's dtype."""
    return any(
        name in DTYPE_PRESERVING_NAMES or name.startswith(("int", "dtype"))
        for name in _get_identifiers(source)
    )


def has_rounding(source: str) -> bool:
    return bool(_get_identifiers(source) & {"round", "rint", "around"})


def has_cost_comparison(source: str) -> bool:
    """Return whether `source` reads the k-means cost, and never the silhouette."""
    identifiers = _get_identifiers(source)
    return bool(identifiers & {"wcss", "tot_withinss"}) and "silhouette" not in identifiers


def has_repeated_row_list(source: str) -> bool:
    """Return whether `source` has an expression such as `[[0] * m] * n`."""
    return any(
        isinstance(node.op, ast.Mult)
        and isinstance(node.left, ast.List)
        and any(not isinstance(element, ast.Constant) for element in node.left.elts)
        for node in _find_nodes(source, ast.BinOp)
    )


def has_return_in_loop(source: str) -> bool:
    """Return whether `source` has a `for` loop whose body returns unconditionally."""
    loops = _find_nodes(source, ast.For)
    return any(isinstance(statement, ast.Return) for loop in loops for statement in loop.body)


def has_overwritten_accumulator(source: str) -> bool:
    """Return whether `source` has a variable that starts at 0 and is assigned with = in a loop."""
    accumulators = {name for name, value in _get_named_numbers(source) if value == 0}
    return any(
        ast.unparse(node.targets[0]) in accumulators
        for loop in _find_nodes(source, ast.For)
        for node in ast.walk(loop)
        if isinstance(node, ast.Assign)
    )


def has_zero_initial_minimum(source: str) -> bool:
    """Return whether `source` has a variable that starts at 0 and is an operand of < or >."""
    zero_names = {name for name, value in _get_named_numbers(source) if value == 0}
    return any(
        isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        and bool(zero_names & {ast.unparse(node.left), ast.unparse(node.comparators[0])})
        for branch in _find_nodes(source, ast.If)
        for node in ast.walk(branch.test)
        if isinstance(node, ast.Compare)
    )


def has_argmin_of_scalar(source: str) -> bool:
    """Return whether `source` has an argmin whose only input can be a sum or norm with no axis."""
    if "argmin" not in _get_identifiers(source) or _find_nodes(source, ast.comprehension):
        return False
    for call in _find_nodes(source, ast.Call):
        if isinstance(call.func, ast.Attribute) and call.func.attr in REDUCTION_NAMES:
            is_function = ast.unparse(call.func.value) in ("np", "numpy", "np.linalg")
            if len(call.args) > is_function or call.keywords:
                return False
    is_nested = len(_find_nodes(source, ast.For)) > 1
    return bool(_get_identifiers(source) & REDUCTION_NAMES) and not is_nested


def has_repeated_index(source: str) -> bool:
    """Return whether `source` has a subscript such as `D[members, members]`."""
    return any(
        isinstance(node.slice, ast.Tuple) and len({*map(ast.unparse, node.slice.elts)}) == 1
        for node in _find_nodes(source, ast.Subscript)
    )


def has_mutated_alias(source: str) -> bool:
    """Return whether `source` has `old = new`, with either array also modified in place."""
    mutated_names = {ast.unparse(node.target) for node in _find_nodes(source, ast.AugAssign)}
    for node in _find_nodes(source, ast.Subscript):
        if isinstance(node.ctx, ast.Store):
            mutated_names.add(ast.unparse(node).partition("[")[0])
    # A name that gets a new object in each iteration no longer shares it with its alias.
    for loop in (*_find_nodes(source, ast.For), *_find_nodes(source, ast.While)):
        assignments = _get_assignments(list(ast.walk(loop)))
        mutated_names -= {name for name, value in assignments if not isinstance(value, ast.Name)}
    return any(
        isinstance(value, ast.Name) and bool({name, value.id} & mutated_names)
        for name, value in _get_assignments(_get_nodes(source))
    )


def has_low_iteration_limit(source: str, required_count: int = MAX_ITERATIONS) -> bool:
    """Return whether `source` has a constant loop limit or `max_iter` below `required_count`."""
    limits = [
        *(node.value for node in _find_nodes(source, ast.keyword) if node.arg == "max_iter"),
        *(
            operand
            for loop in _find_nodes(source, ast.While)
            for node in ast.walk(loop.test)
            if isinstance(node, ast.Compare)
            for operand in node.comparators
        ),
        *(
            loop.iter.args[-1]
            for loop in _find_nodes(source, ast.For)
            if isinstance(loop.iter, ast.Call) and ast.unparse(loop.iter.func) == "range"
            if loop.iter.args
        ),
    ]
    named_numbers = dict(_get_named_numbers(source))
    values = (
        limit.value if isinstance(limit, ast.Constant) else named_numbers.get(ast.unparse(limit))
        for limit in limits
    )
    return any(type(value) is int and 0 < value < required_count for value in values)


def has_strict_min_samples_comparison(source: str) -> bool:
    """Return whether `source` has `count > min_samples`, its negation or their mirror images."""
    return any(
        (
            ast.unparse(node.comparators[0]) == "min_samples"
            and isinstance(node.ops[0], ast.Gt | ast.LtE)
        )
        or (ast.unparse(node.left) == "min_samples" and isinstance(node.ops[0], ast.Lt | ast.GtE))
        for node in _find_nodes(source, ast.Compare)
    )


@lru_cache(maxsize=4)
def _get_nodes(source: str) -> list[ast.AST]:
    tree = parse_source(source)
    return list(ast.walk(tree)) if tree else []


def _find_nodes[Node: ast.AST](source: str, node_type: type[Node]) -> list[Node]:
    return [node for node in _get_nodes(source) if isinstance(node, node_type)]


def _get_identifiers(source: str) -> set[str]:
    names = {node.id for node in _find_nodes(source, ast.Name)}
    return names | {node.attr for node in _find_nodes(source, ast.Attribute)}


def _get_numbers(source: str) -> list[float]:
    values = (node.value for node in _find_nodes(source, ast.Constant))
    return [value for value in values if isinstance(value, int | float)]


def _get_assignments(nodes: list[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    """Yield the target and value of each assignment and parameter default among `nodes`."""
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                yield from zip(map(ast.unparse, targets), values, strict=False)
            case ast.Assign(targets=[target, *_], value=value):
                yield ast.unparse(target), value
            case ast.arguments(args=parameters, defaults=defaults):
                names = [parameter.arg for parameter in reversed(parameters)]
                yield from zip(names, reversed(defaults), strict=False)


def _get_named_numbers(source: str) -> Iterator[tuple[str, float]]:
    for name, value in _get_assignments(_get_nodes(source)):
        if isinstance(value, ast.Constant) and isinstance(value.value, int | float):
            yield name, value.value
