from pathlib import Path

import pytest

from kmlearn.workspace import UsageError
from kmlearn.workspace.directory import choose_directory
from kmlearn.workspace.stub_files import write_missing_stubs
from tests.support.commands import write_file


def test_the_working_directory_is_used_if_it_holds_the_exercises(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_file(tmp_path / "conftest.py", "# another project's")
    write_file(tmp_path / "update.py", "")
    assert choose_directory(None) == Path("exercises")
    write_missing_stubs(tmp_path / "homework")
    monkeypatch.chdir(tmp_path / "homework")
    assert choose_directory(None) == Path()


def test_a_path_names_its_directory_too(tmp_path):
    arguments = [str(tmp_path / "07_assign.py"), "update"]
    assert choose_directory(None, arguments) == choose_directory(tmp_path, arguments) == tmp_path
    with pytest.raises(UsageError, match="one directory at a time"):
        choose_directory(tmp_path / "other", arguments)
