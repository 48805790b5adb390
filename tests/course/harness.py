"""Convert the model-written sample answers in `answers/` to files such as a student would write.

In `answers/NAME.py`, a function called

    right_...              must pass,
    wrong_some_name__...   must fail as the mistake "some-name" (`__...` is optional),
    unnamed_...            must fail with no mistake named.

Any other definition there is a helper, which is copied into the answers that use it.
"""

import ast
import copy
from functools import cache
from pathlib import Path

ANSWER_DIRECTORY = Path(__file__).parent / "answers"
LABEL_PREFIXES = ("right_", "wrong_", "unnamed_")


@cache
def load_answers(name, prefix=""):
    """Return the source of each answer to the exercise `name` whose label starts with `prefix`."""
    if prefix:
        answers = load_answers(name).items()
        return {label: source for label, source in answers if label.startswith(prefix)}
    nodes = ast.parse((ANSWER_DIRECTORY / f"{name}.py").read_text(encoding="utf-8")).body
    function_names = [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
    return {
        label: _extract_answer(nodes, label, name)
        for label in function_names
        if label.startswith(LABEL_PREFIXES)
    }


def get_expected_mistake(label):
    """Return the name of the mistake that the answer `label` must fail as, or None."""
    if not label.startswith("wrong_"):
        return None
    return label.removeprefix("wrong_").partition("__")[0].replace("_", "-")


def _extract_answer(nodes, label, name):
    """Return the source of the function `label`, renamed to `name`, with its dependencies."""
    required_names, dependencies = {label}, []
    while new_nodes := [
        node
        for node in nodes
        if node not in dependencies and _get_defined_names(node) & required_names
    ]:
        dependencies += new_nodes
        required_names |= {child.id for node in new_nodes for child in _find_name_nodes(node)}
    module = ast.Module([copy.deepcopy(node) for node in nodes if node in dependencies], [])
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef) and node.name == label:
            node.name = name
        elif isinstance(node, ast.Name) and node.id == label:
            node.id = name
    return ast.unparse(module) + "\n"


def _find_name_nodes(node):
    return [child for child in ast.walk(node) if isinstance(child, ast.Name)]


def _get_defined_names(node):
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    return {child.id for child in _find_name_nodes(node) if isinstance(child.ctx, ast.Store)}
