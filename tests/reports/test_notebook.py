import base64
import builtins
import io
import linecache
import re
import sys
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

import kmlearn as km
from kmlearn.course.grader import grade_source

CORRECT_CELL = """import numpy as np

def assign(X, centers):
    distances = np.linalg.norm(X[:, None] - centers, axis=2)
    return distances.argmin(axis=1)
"""
FARTHEST_CELL = CORRECT_CELL.replace("argmin", "argmax")
CELL_NUMBERS = count(1)


@pytest.fixture
def run_cell(monkeypatch):
    """Return a function that executes a cell as IPython does, and returns the shared globals."""
    namespace = {}
    compiler = SimpleNamespace(format_code_name=lambda name: ("Cell", name))
    monkeypatch.setattr(
        builtins, "get_ipython", lambda: SimpleNamespace(compile=compiler), raising=False
    )

    def run(text):
        file = f"In[{next(CELL_NUMBERS)}]"
        monkeypatch.setitem(linecache.cache, file, (len(text), None, text.splitlines(True), file))
        exec(compile(text, file, "exec"), namespace)
        return namespace

    return run


@pytest.mark.parametrize("cell", [CORRECT_CELL, FARTHEST_CELL])
def test_a_function_gets_the_verdict_of_its_file(cell, run_cell, capsys):
    actual, expected = km.check(run_cell(cell)["assign"]), grade_source("assign", cell)
    assert (actual.status, actual.mistake, actual.lines) == (
        expected.status,
        expected.mistake,
        expected.lines,
    )
    assert actual.body == expected.body
    assert capsys.readouterr().out == f"{actual}\n"


def test_a_fault_in_a_helper_is_located_in_its_own_cell(run_cell):
    helper = run_cell(
        "import numpy as np\nPOWER = 2\ndef measure(a, b):\n    return np.sum((a + b) ** POWER)\n"
    )["measure"]
    cell = "def assign(X, C):\n    return [np.argmin([measure(x, c) for c in C]) for x in X]\n"
    verdict = km.check(run_cell(cell)["assign"])
    cell_number = int(helper.__code__.co_filename[3:-1])
    assert f"cell {cell_number}, line 4:  return np.sum((a + b) ** POWER)" in verdict.body


def test_a_function_that_writes_a_file_is_not_run_again_in_a_worker(run_cell, tmp_path):
    log = tmp_path / "processes.txt"
    statement = f"with open({str(log)!r}, 'a') as file: print(os.getpid(), file=file)"
    cell = "import os\n" + FARTHEST_CELL.replace(
        "    distances =", f"    {statement}\n    distances ="
    )
    assert km.check(run_cell(cell)["assign"]).mistake == "farthest-center"
    assert len(set(log.read_text(encoding="utf-8").split())) == 1


def test_a_notebook_shows_the_picture_and_the_hints_for_this_code(run_cell):
    page = km.check(run_cell(FARTHEST_CELL)["assign"])._repr_html_()
    assert base64.b64decode(re.search(r'base64,([^"]+)', page)[1]).startswith(b"\x89PNG")
    assert page.count("<details>") == 3
    assert "line 5:  return distances.argmax(axis=1)" in page


def test_a_function_without_source_is_still_graded():
    namespace = {}
    exec(FARTHEST_CELL, namespace)
    verdict = km.check(namespace["assign"], seed=3)
    assert (verdict.mistake, verdict.lines, verdict.seed) == ("farthest-center", (), 3)


def test_the_verdict_prints_in_a_legacy_encoding(run_cell, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    km.check(run_cell(CORRECT_CELL)["assign"])
    assert sys.stdout.buffer.getvalue().startswith(b"+ 07 assign")


def test_a_misspelt_function_is_told_the_correct_name(run_cell):
    with pytest.raises(ValueError, match="Did you mean assign"):
        km.check(run_cell(CORRECT_CELL.replace("assign", "asign"))["asign"])


def test_a_result_is_rejected_in_place_of_a_function():
    with pytest.raises(TypeError, match=r"km\.check\(assign\)"):
        km.check(np.array([0, 1]))
