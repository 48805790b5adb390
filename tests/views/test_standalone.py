"""Copying any listing gives code that runs in an empty file."""

import importlib
import inspect
import pkgutil

import numpy as np
import pytest

import kmlearn as km
from kmlearn import algorithms
from kmlearn.algorithms import lloyd
from kmlearn.views.recording import create_recording
from kmlearn.views.standalone import create_standalone_code
from tests.support.listings import run_listing
from tests.support.runs import RUNS, X

MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.iter_modules(algorithms.__path__, "kmlearn.algorithms.")
]
TEXTBOOK_FUNCTIONS = [
    function
    for module in MODULES
    for _, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__
]
ARGUMENTS = {
    "lloyd": ("iterate_lloyd", X, X[:3]),
    "kmedians": ("iterate_kmedians", X, X[:3]),
    "kmeanspp": ("iterate_kmeanspp", X, 3, "rng"),
    "build": ("iterate_pam", km.euclidean(X, X), 3),
    "average": ("iterate_linkage", km.euclidean(X, X), "average"),
    "relocate": ("iterate_relocation", X, X[:5], "rng", np.ones(len(X))),
    "mixture": ("iterate_em", X, np.eye(2)[np.arange(len(X)) % 2]),
    "dbscan": ("iterate_dbscan", X, 1.2, 4),
}


@pytest.mark.parametrize("function", TEXTBOOK_FUNCTIONS, ids=lambda function: function.__name__)
def test_every_textbook_function_is_self_contained(function, tmp_path):
    code = create_standalone_code(function).text
    assert callable(run_listing(code, tmp_path)[function.__name__])
    assert "from kmlearn" not in code


@pytest.mark.parametrize("run", ARGUMENTS)
def test_the_players_code_yields_the_steps_of_the_textbook(run, tmp_path):
    name, *arguments = ARGUMENTS[run]
    code = create_recording(X, RUNS[run](X))["source"]["standaloneCode"]

    def format_steps(function):
        rng = np.random.default_rng(0)
        return repr(
            list(function(*(rng if isinstance(a, str) and a == "rng" else a for a in arguments)))
        )

    original = next(function for function in TEXTBOOK_FUNCTIONS if function.__name__ == name)
    assert format_steps(run_listing(code, tmp_path)[name]) == format_steps(original)


def test_the_body_has_only_the_requested_functions():
    code = create_standalone_code(lloyd.wcss, docstring=False)
    assert code.body.startswith("def wcss(")
    assert code.body.count("def ") == 1
    assert '"""' not in code.body
    assert "def compute_point_costs(" in code.preamble
    assert "def assign(" not in code.text


def test_a_method_cannot_be_listed():
    with pytest.raises(ValueError, match="not a top-level definition"):
        create_standalone_code(lloyd.LloydStep.__post_init__)
