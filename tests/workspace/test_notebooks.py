import nbformat
import pytest
from nbclient import NotebookClient

from kmlearn.course import EXERCISE_NAMES, load_exercise
from kmlearn.course.grader import Grader
from kmlearn.workspace.notebooks import convert_cell, render_notebook
from kmlearn.workspace.verdicts import grade_directory
from tests.grading.answers import (
    CORRECT_ANSWER,
    RETURN_NEAREST,
    create_answer,
    get_unwrapped_message,
)
from tests.support.answers import FARTHEST_ASSIGN
from tests.support.commands import ROOT, TIMEOUT_SECONDS
from tests.support.notebooks import write_notebook


@pytest.fixture(scope="module")
def grader():
    with Grader() as shared_grader:
        yield shared_grader


@pytest.fixture
def grade_cells(grader, tmp_path):
    def grade(*cells):
        write_notebook(tmp_path / "week2.ipynb", *cells)
        [verdict] = grade_directory(grader, tmp_path, ["assign"])
        return verdict

    return grade


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("%matplotlib inline\nimport numpy", "pass\nimport numpy"),
        ("%%time\nx = 1", "pass\nx = 1"),
        ("%%bash\nx = 1", ""),
        ("if True:\n    !ls -l", "if True:\n    pass"),
        ("files = !ls\n%time y = f()\nz = %time f()", "files = None\ny = f()\nz = f()"),
        ("np.sum?\n?np.sum", "pass\npass"),
        ("!ls\nx = (1\n  != 2\n  % 3)", "pass\nx = (1\n  != 2\n  % 3)"),
        ("x = (1\n%k)", "x = (1\n%k)"),
        ("!ls\nx = (1\n  %k)", "pass\nx = (1\n  %k)"),
        ("if True:\n    %cd data", "if True:\n    pass"),
        ("  x = 1\n  y = 2", "x = 1\ny = 2"),
    ],
)
def test_ipython_syntax_is_removed_line_by_line(code, expected):
    assert convert_cell(code) == expected


def test_cells_that_the_function_does_not_need_are_ignored(grade_cells):
    verdict = grade_cells(
        "!pip install kmlearn\n%matplotlib inline\nimport numpy as np\nimport seaborn_absent",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "X = np.loadtxt('absent.csv')\ndisplay(X)",
        FARTHEST_ASSIGN,
        "this is not Python (",
        "%%time\n"
        + create_answer("display(X)", "get_ipython().run_line_magic('x', '')", RETURN_NEAREST),
        "while True: pass",
        "assign = assign(X, X)\nawait something()",
    )
    assert (verdict.status, verdict.note) == ("passed", "")


@pytest.mark.parametrize("cell", ["np = 5", "sum = 0\nsum += 1", "for sum in [1]: pass"])
def test_a_later_cell_that_shadows_a_module_or_builtin_is_ignored(grade_cells, cell):
    answer = create_answer("sum([np.pi])", RETURN_NEAREST)
    assert grade_cells(answer, cell).status == "passed"


def test_a_later_constant_with_the_name_of_a_builtin_is_kept(grade_cells):
    answer = create_answer("range(iter)", RETURN_NEAREST)
    assert grade_cells(answer, "iter = 100").status == "passed"


def test_an_import_replaces_the_stub_of_an_earlier_exercise(grade_cells):
    verdict = grade_cells(
        "def euclidean(X, Y):\n    raise NotImplementedError",
        "from kmlearn import euclidean",
        "def assign(X, centers):\n    return euclidean(X, centers).argmin(axis=1)",
    )
    assert verdict.status == "passed"


def test_the_last_definition_is_graded(grade_cells):
    assert grade_cells(CORRECT_ANSWER, FARTHEST_ASSIGN).mistake == "farthest-center"


@pytest.mark.parametrize(
    "cell", ["def helper(X):\n    return X[10**6]", "def helper(X):\n    return X +* 1"]
)
def test_a_message_gives_the_cell_and_line(grade_cells, cell):
    verdict = grade_cells("x = 1", cell, "def assign(X, centers):\n    return helper(X)")
    assert "cell 3, line 2: return X" in get_unwrapped_message(verdict)


def test_fault_lines_count_within_their_cell(grade_cells):
    entry = grade_cells("x = 1\ny = 2", FARTHEST_ASSIGN).to_json()
    assert (entry["cells"], entry["lines"]) == ([3], [4])


def test_the_starter_notebook_is_valid_and_all_to_do(grader, tmp_path):
    text = render_notebook(EXERCISE_NAMES)
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    sources = [cell.source for cell in notebook.cells]
    for name in EXERCISE_NAMES:
        assert f"km.check({name})" in sources
        assert any(f"def {load_exercise(name).signature}:" in source for source in sources)
    (tmp_path / "exercises.ipynb").write_text(text, encoding="utf-8")
    verdicts = grade_directory(grader, tmp_path, EXERCISE_NAMES)
    assert {verdict.status for verdict in verdicts} == {"todo"}
    assert all(verdict.location.endswith("exercises.ipynb") for verdict in verdicts)


def test_a_jupyter_kernel_and_the_grader_agree(grader, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    names = ["centroid", "assign", "update"]
    notebook = nbformat.reads(render_notebook(names, seed=3), as_version=4)
    cells = {cell.id: cell for cell in notebook.cells}
    bodies = {"centroid": "display(X)\n    return np.median(X, axis=0)", "assign": RETURN_NEAREST}
    for name, body in bodies.items():
        cells[name].source = cells[name].source.replace("raise NotImplementedError", body)
    cells["imports"].source += "\n%precision 3\n!echo hello"
    NotebookClient(
        notebook, timeout=TIMEOUT_SECONDS, resources={"metadata": {"path": tmp_path}}
    ).execute()
    nbformat.write(notebook, tmp_path / "exercises.ipynb")

    verdicts = grade_directory(grader, tmp_path, names, seed=3)
    assert [verdict.status for verdict in verdicts] == ["failed", "passed", "todo"]
    outputs = ["".join(o.get("text", "") for o in cells[f"{name}-check"].outputs) for name in names]
    assert [output[0] for output in outputs] == ["✗", "✓", "·"]
    assert verdicts[0].body.split("\n\n")[0] in outputs[0]
