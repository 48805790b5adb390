import pytest

from kmlearn.course.grader import Grader
from kmlearn.workspace.session import GradingSession
from tests.support.answers import CORRECT_ASSIGN, CORRECT_CENTROID, FARTHEST_ASSIGN
from tests.support.commands import write_file
from tests.support.notebooks import write_notebook

NAMES = ["centroid", "assign", "update"]


@pytest.fixture
def saves(tmp_path):
    """The names that each save affects, after the first run."""
    write_file(tmp_path / "07_assign.py", CORRECT_ASSIGN)
    write_file(tmp_path / "08_update.py", "from helpers import update")
    write_notebook(tmp_path / "week2.ipynb", CORRECT_CENTROID, FARTHEST_ASSIGN)
    with Grader(spare_count=0) as grader, GradingSession(grader, tmp_path, NAMES) as session:
        iterator = session.watch()
        assert next(iterator) == NAMES
        yield iterator
        iterator.close()


def test_each_saved_file_is_affected_even_if_it_is_unchanged(saves, tmp_path):
    write_file(tmp_path / "07_assign.py", CORRECT_ASSIGN + "\n")
    write_file(tmp_path / "08_update.py", "")
    assert next(saves) == ["assign", "update"]


def test_a_helper_module_affects_the_answers_that_import(saves, tmp_path):
    write_file(tmp_path / "helpers.py", "K = 1")
    assert next(saves) == ["update"]


def test_a_notebook_affects_only_the_answers_that_changed_in_it(saves, tmp_path):
    write_notebook(
        tmp_path / "week2.ipynb", "x = 1", CORRECT_CENTROID.replace("mean", "sum"), CORRECT_ASSIGN
    )
    assert next(saves) == ["centroid"]
