"""Generate edits of a call's function and arguments."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from kmlearn.grading.diagnosis.localization.edits.edit import Edit, EditFactory, EditKind
from kmlearn.grading.diagnosis.localization.program import get_called_name

# Beginners confuse the functions of one group, at the group's cost.
RELATED_FUNCTIONS = [
    *((1, group) for group in ("min max", "argmin argmax", "minimum maximum", "all any")),
    *((1.2, group) for group in ("min argmin", "max argmax", "std var", "append extend")),
    *((1.2, group) for group in ("mean median sum", "sort argsort", "shuffle permutation")),
    *((1.2, group) for group in ("randint integers", "rand random", "pop remove", "add update")),
    *((1.5, group) for group in ("zeros ones", "empty zeros", "zeros_like copy", "append add")),
    *((1.5, group) for group in ("abs square sqrt", "floor round", "ceil round", "log exp")),
    *((1.5, group) for group in ("min minimum", "max maximum", "allclose array_equal")),
    *((1.5, group) for group in ("vstack hstack", "dot outer", "array copy", "asarray array")),
    *((1.5, group) for group in ("empty_like copy", "sum cumsum", "union intersection")),
    *((2.2, group) for group in ("min max mean sum", "average median", "argmin max", "argmax min")),
    *((2.2, group) for group in ("len sum", "std mean ptp", "sort unique", "concatenate array")),
]
BUILTIN_FUNCTIONS = {"min", "max", "sum", "abs", "len", "all", "any", "round"}
NUMPY_ONLY_FUNCTIONS = {"median", "average", "ptp", "minimum", "maximum", "unique"}
AXIS_FUNCTIONS = {
    *("sum", "mean", "median", "average", "min", "max", "amin", "amax", "argmin", "argmax"),
    *("std", "var", "ptp", "norm", "all", "any", "unique", "sort", "delete", "append"),
}
ARRAY_CONSTRUCTORS = {
    *("zeros", "ones", "empty", "full", "array", "asarray", "arange"),
    *("zeros_like", "ones_like", "empty_like", "full_like"),
}
# Keyword arguments that are commonly omitted, by function.
OMITTED_KEYWORDS = {
    "std": ["ddof=1"],
    "var": ["ddof=1"],
    "norm": ["ord=1"],
    "choice": ["replace=False"],
    "sorted": ["reverse=True"],
    "cov": ["bias=True", "rowvar=False"],
}


def generate_call_edits(factory: EditFactory, node: Any) -> Iterator[Edit]:
    """Yield the edits of this module that apply to `node`."""
    if isinstance(node, ast.Call) and get_called_name(node) not in ("", "print"):
        call = _Call(factory, node)
        yield from call.replace_function()
        yield from call.edit_positional_arguments()
        yield from call.edit_keywords()
        yield from call.replace_idiom()
        yield from call.remove_call()


class _Call:
    def __init__(self, factory: EditFactory, node: ast.Call) -> None:
        self.factory, self.node, self.name = factory, node, get_called_name(node)
        self.function = factory.get_text(node.func)
        self.arguments = [factory.get_text(argument) for argument in node.args]
        self.keywords = {keyword.arg: factory.get_text(keyword) for keyword in node.keywords}
        receiver = getattr(node.func, "value", None)
        receiver_value = receiver and factory.get_value(receiver)
        # The object of a method call, or None for a function.
        self.receiver = (
            receiver if receiver_value and receiver_value.type_name != "module" else None
        )
        self.operand: Any = self.receiver or (node.args[0] if node.args else None)
        self.operand_value = factory.get_value(self.operand) if self.operand else None

    def rebuild(
        self,
        kind: EditKind,
        cost: float,
        function: str | None = None,
        arguments: list[str] | None = None,
        **keyword_changes: str | None,
    ) -> Edit:
        """Return the edit that sets `function`, `arguments` and keywords, which None removes."""
        keywords = self.keywords | {
            name: value and f"{name}={value}" for name, value in keyword_changes.items()
        }
        texts = [*(self.arguments if arguments is None else arguments), *keywords.values()]
        text = f"{function or self.function}({', '.join(filter(None, texts))})"
        return self.factory.replace(self.node, text, kind, cost)

    def replace_function(self) -> Iterator[Edit]:
        prefix = self.function.removesuffix(self.name)
        for cost, group in RELATED_FUNCTIONS:
            names = group.split()
            for name in names if self.name in names else ():
                if name == self.name:
                    continue
                if self.receiver and name in NUMPY_ONLY_FUNCTIONS:
                    arguments = [self.factory.get_text(self.receiver), *self.arguments]
                    yield self.rebuild(EditKind.FUNCTION, cost, f"np.{name}", arguments)
                    continue
                is_available = prefix.startswith(("np", "numpy")) or self.receiver
                if is_available or (not prefix and name in BUILTIN_FUNCTIONS):
                    yield self.rebuild(EditKind.FUNCTION, cost, prefix + name)
                else:
                    yield self.rebuild(EditKind.FUNCTION, cost, f"np.{name}")
        if self.name in self.factory.exercise.allowed_functions and prefix and not self.receiver:
            for name in self.factory.exercise.allowed_functions:
                yield self.rebuild(EditKind.FUNCTION, 2.2, prefix + name)
        if self.name in BUILTIN_FUNCTIONS and not self.receiver:
            yield self.rebuild(EditKind.FUNCTION, 1.4, self.name if prefix else f"np.{self.name}")
        elif prefix == "math.":
            yield self.rebuild(EditKind.FUNCTION, 1.2, f"np.{self.name}")

    def edit_positional_arguments(self) -> Iterator[Edit]:
        arguments = self.arguments
        for index, (first, second) in enumerate(pairwise(arguments)):
            swapped = [*arguments[:index], second, first, *arguments[index + 2 :]]
            yield self.rebuild(EditKind.OPERAND_ORDER, 1.4, arguments=swapped)
        if len(arguments) > 1:
            yield self.rebuild(EditKind.GROUPING, 1.4, arguments=[f"({', '.join(arguments)})"])
            for index in range(len(arguments)):
                remaining = arguments[:index] + arguments[index + 1 :]
                yield self.rebuild(EditKind.ARGUMENT, 1.6, arguments=remaining)
        if self.name in ("choice", "kmeans", "average") or self._is_local_function():
            keyword = {"choice": "p=", "kmeans": "rng=", "average": "weights="}.get(self.name, "")
            for name in self.factory.get_variables(self.node):
                yield self.rebuild(EditKind.ARGUMENT, 2, arguments=[*arguments, keyword + name])
                if keyword and name in arguments[1:]:
                    remaining = [argument for argument in arguments if argument != name]
                    yield self.rebuild(EditKind.ARGUMENT, 1, arguments=[*remaining, keyword + name])

    def _is_local_function(self) -> bool:
        nodes = self.factory.program.nodes
        return any(isinstance(node, ast.FunctionDef) and node.name == self.name for node in nodes)

    def edit_keywords(self) -> Iterator[Edit]:
        for name in filter(None, self.keywords):
            kind = {"axis": EditKind.AXIS, "dtype": EditKind.DATA_TYPE}.get(name, EditKind.ARGUMENT)
            yield self.rebuild(kind, 1.3, **{name: None})
        for keyword in OMITTED_KEYWORDS.get(self.name, ()):
            name, _, value = keyword.partition("=")
            yield self.rebuild(EditKind.ARGUMENT, 1.4, None, None, **{name: value})
        is_numpy = self.function != self.name
        if self.name in AXIS_FUNCTIONS and is_numpy and self.operand_value:
            ndim = self.operand_value.ndim or 0
            for axis in map(str, range(ndim if ndim > 1 else 0)):
                yield self.rebuild(EditKind.AXIS, 1, axis=axis)
                yield self.rebuild(
                    EditKind.AXIS,
                    1.4 if "axis" in self.keywords else 1.9,
                    axis=axis,
                    keepdims="True",
                )
            if "axis" in self.keywords:
                yield self.rebuild(EditKind.SHAPE, 1.1, keepdims="True")
                yield self.rebuild(EditKind.AXIS, 1.8, axis="0", keepdims=None)
        if self.name in ARRAY_CONSTRUCTORS:
            yield self.rebuild(EditKind.DATA_TYPE, 0.9, dtype="float")
            yield self.rebuild(EditKind.DATA_TYPE, 1, dtype="int")
            yield self.rebuild(EditKind.DATA_TYPE, 2, dtype="bool")

    def replace_idiom(self) -> Iterator[Edit]:
        """Yield replacements of the whole call by a related expression."""
        if self.operand is None:
            return
        operand = self.factory.get_operand_text(self.operand)
        axis = f", {self.keywords['axis']}" if "axis" in self.keywords else ""
        idioms: list[tuple[str, EditKind, float]] = []
        match self.name:
            case "copy":
                idioms += [(f"np.array({operand}, dtype=float)", EditKind.DATA_TYPE, 0.9)]
            case "zeros" | "ones" | "empty":
                idioms += [
                    (f"np.full({operand}, {value})", EditKind.INITIAL_VALUE, 1.3)
                    for value in ("np.inf", "-1")
                ]
                idioms += self._list_parameter_copies()
            case "zeros_like" | "empty_like":
                idioms += self._list_parameter_copies()
            case "norm":
                idioms += [(f"np.sum({operand} ** 2{axis})", EditKind.MISSING_OPERATION, 1.6)]
            case "sum":
                idioms += [(f"np.linalg.norm({operand}{axis})", EditKind.FUNCTION, 2.2)]
                if get_called_name(self.operand) == "abs" and self.operand.args:
                    difference = self.factory.get_text(self.operand.args[0])
                    idioms += [(f"np.linalg.norm({difference}{axis})", EditKind.FUNCTION, 1.7)]
            case "abs":
                idioms += [(f"np.linalg.norm({operand})", EditKind.FUNCTION, 2.2)]
            case "mean":
                idioms += [(f"np.sum({operand}) / (len({operand}) - 1)", EditKind.OFF_BY_ONE, 2)]
                idioms += [
                    (f"np.average({operand}{axis}, weights={weights})", EditKind.ARGUMENT, 2.5)
                    for weights in self._list_weights()
                ]
            case "len":
                idioms += [(f"{operand}.shape[1]", EditKind.AXIS, 1.6)]
                idioms += [(f"{operand}.size", EditKind.AXIS, 2.2)]
            case "range" if len(self.arguments) == 1:
                idioms += [(f"range(1, {self.arguments[0]})", EditKind.OFF_BY_ONE, 2)]
            case "argmax":
                idioms += [
                    (
                        f"{name}.choice(len({operand}), p={operand} / np.sum({operand}))",
                        EditKind.FUNCTION,
                        1.3,
                    )
                    for name, value in self.factory.get_variables(self.node).items()
                    if value.type_name == "Generator"
                ]
            case "zip" if len(self.arguments) == 2:
                pairs = f"[(a, b) for a in {self.arguments[0]} for b in {self.arguments[1]}]"
                idioms += [(pairs, EditKind.FUNCTION, 1.6)]
            case "int":
                idioms += [(f"round({operand})", EditKind.FUNCTION, 2)]
            case "astype":
                idioms += [
                    (f"{operand}.astype({dtype})", EditKind.DATA_TYPE, 1.2)
                    for dtype in ("float", "int", "np.uint8")
                ]
        for text, kind, cost in idioms:
            yield self.factory.replace(self.node, text, kind, cost)

    def _list_parameter_copies(self) -> list[tuple[str, EditKind, float]]:
        value = self.factory.get_value(self.node)
        return [
            (f"{name}.astype(float)", EditKind.INITIAL_VALUE, 2.2)
            for name, other in self.factory.get_variables(self.node).items()
            if value and other.is_array and other.shape == value.shape
        ]

    def _list_weights(self) -> list[str]:
        variables = self.factory.get_variables(self.node)
        vectors = [name for name, value in variables.items() if value.ndim == 1]
        if not isinstance(self.operand, ast.Subscript):
            return vectors
        return [f"{name}[{self.factory.get_text(self.operand.slice)}]" for name in vectors]

    def remove_call(self) -> Iterator[Edit]:
        if self.operand and not isinstance(self.operand, ast.GeneratorExp | ast.Starred):
            text = self.factory.get_text(self.operand)
            cost = 2.2 if self.name in ARRAY_CONSTRUCTORS else 1.4
            yield self.factory.replace(self.node, text, EditKind.EXTRA_OPERATION, cost)
        if not self.receiver and len(self.arguments) == 2:
            yield self.factory.replace(self.node, self.arguments[1], EditKind.EXTRA_OPERATION, 2.2)
