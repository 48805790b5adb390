import sys
from types import ModuleType

import pytest

from kmlearn.course.grader import grade_source
from tests.grading.answers import RETURN_NEAREST, create_answer, get_unwrapped_message

KM = "import kmlearn as km"
FORBIDDEN_CALLS = {
    "direct": create_answer("return km.assign(X, centers)", top=KM),
    "as the whole file": "from kmlearn import assign",
    "alias": create_answer("return f(X, centers)", top="from kmlearn import assign as f"),
    "getattr": create_answer(
        "return getattr(__import__('km' + 'learn'), 'ass' + 'ign')(X, centers)"
    ),
    "importlib": create_answer(
        "return import_module('kmlearn.api.centers').assign(X, centers)",
        top="from importlib import import_module",
    ),
    "partial": create_answer(
        "return f(X, centers)", top=f"{KM}, functools as t; f = t.partial(km.assign)"
    ),
    "the reference solution": create_answer(
        "return model(X, centers)",
        top="import kmlearn.course as c; model = c.load_exercise('assign').reference_solution",
    ),
    "a later function": create_answer("return next(km.lloyd_steps(X, centers)).labels", top=KM),
    "with errors swallowed": create_answer(
        "try: km.kmeans(X, 0)", "except: pass", RETURN_NEAREST, top=KM
    ),
    "SciPy": create_answer(
        "return vq(X * 1.0, centers * 1.0)[0]", top="from scipy.cluster.vq import vq"
    ),
    "compiled SciPy": create_answer(
        "return scipy.spatial.cKDTree(centers).query(X)[1]", top="import scipy.spatial"
    ),
    "compiled SciPy, imported late": create_answer(
        "from scipy.spatial import cKDTree", "return cKDTree(centers).query(X)[1]"
    ),
    "lazy import": create_answer(
        "return cKDTree(centers).query(X)[1]", top="lazy from scipy.spatial import cKDTree"
    ),
    "compiled SciPy in a container": create_answer(
        "return TREES[0](centers).query(X)[1]",
        top="import scipy.spatial; TREES = [scipy.spatial.cKDTree]",
    ),
    "a SciPy ufunc": create_answer("cbrt(8)", RETURN_NEAREST, top="from scipy.special import cbrt"),
    "through map": create_answer("return list(map(km.assign, [X], [centers]))[0]", top=KM),
    "the textbook function": create_answer(
        "return lloyd.assign(X, centers)", top="from kmlearn.algorithms import lloyd"
    ),
    "an estimator": create_answer(
        "model.fit(X)",
        RETURN_NEAREST,
        top="from kmlearn.estimators import KMeans; model = KMeans(1)",
    ),
    "after a top-level test": create_answer("return km.assign(X, centers)", top=KM)
    + "assign(np.eye(2), np.eye(2))",
    "scikit-learn": create_answer(
        "from sklearn.metrics import pairwise_distances_argmin as f", "return f(X, centers)"
    ),
}
ALLOWED_CALLS = {
    "an earlier exercise": create_answer("return km.euclidean(X, centers).argmin(axis=1)", top=KM),
    "a mention": create_answer("'km.assign(X, centers)'  # or scipy.cluster.vq", RETURN_NEAREST),
    "unused imports": create_answer(
        "import scipy.spatial", RETURN_NEAREST, top=f"{KM}, sklearn.cluster"
    ),
    "an unused lazy import": create_answer(
        RETURN_NEAREST, top="lazy from scipy.spatial import cKDTree"
    ),
    "a top-level check": create_answer(RETURN_NEAREST, top=KM) + "km.check(assign)",
    "a variable's name": create_answer(
        "scipy = sklearn = 1", "print(scipy, sklearn)", RETURN_NEAREST
    ),
}


@pytest.mark.parametrize("variant", FORBIDDEN_CALLS)
def test_a_forbidden_call_fails(variant):
    verdict = grade_source("assign", FORBIDDEN_CALLS[variant])
    assert verdict.mistake == "handed-over"
    assert "write it yourself" in get_unwrapped_message(verdict)


@pytest.mark.parametrize("variant", ALLOWED_CALLS)
def test_an_allowed_call_passes(variant):
    verdict = grade_source("assign", ALLOWED_CALLS[variant])
    assert verdict.status == "passed", verdict.message


def test_unused_imports_pass_in_a_worker(grade_file):
    assert grade_file(ALLOWED_CALLS["unused imports"]).status == "passed"


EARLIER_FUNCTIONS = f"""{KM}
def warehouses(X, demand, centers):
    runs = [km.lloyd_steps(X, centers), km.kmedians_steps(X, centers)]
    runs += [km.kmeanspp_steps(X, 1, rng=0)]
    runs += [km.kmedoids_steps(X, 1, rng=0), km.linkage_steps(X), km.linkage_steps(X, "single")]
    print([next(run, None) for run in runs], [step.cost for step in runs[0]])
    print(km.lloyd(X, centers), km.lloyd(X, centers).tot_withinss, km.kmedoids(X, 1, rng=0))
    raise LookupError("got to the end")
"""


def test_the_steps_and_results_of_earlier_functions_may_be_used():
    verdict = grade_source("warehouses", EARLIER_FUNCTIONS, locate_faults=False)
    assert verdict.mistake is None
    assert "LookupError: got to the end" in get_unwrapped_message(verdict)


def test_a_forbidden_argument_fails():
    source = f"{KM}\ndef warehouses(X, w, centers):\n    km.lloyd(X, centers, weights=w)"
    verdict = grade_source("warehouses", source)
    assert verdict.mistake == "handed-over"
    assert "lloyd with weights=" in get_unwrapped_message(verdict)


@pytest.mark.parametrize("variant", ["lazy import", "direct", "the textbook function"])
def test_a_forbidden_call_fails_in_a_worker_that_has_allowed_it(grade_file, variant):
    uses_assign = f"{KM}\ndef update(X, labels, centers):\n    return km.assign(X, centers)"
    assert grade_file(uses_assign, "update", locate_faults=False).mistake != "handed-over"
    assert grade_file(FORBIDDEN_CALLS[variant]).mistake == "handed-over"


def test_an_empty_forbidden_package_is_detected_as_in_the_browser(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", ModuleType("scipy"))
    verdict = grade_source("assign", create_answer("scipy.spatial.cKDTree(X)", top="import scipy"))
    assert verdict.mistake == "handed-over"
