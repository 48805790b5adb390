import pytest

from kmlearn.workspace import watcher
from kmlearn.workspace.watcher import FileWatcher
from tests.support.commands import write_file


@pytest.fixture
def path(tmp_path):
    return write_file(tmp_path / "07_assign.py", "old")


@pytest.fixture
def file_watcher(path):
    return FileWatcher(path.parent)


def test_a_save_by_renaming_is_a_change(path, file_watcher):
    write_file(path.with_name(".07_assign.py.swp"), "new").replace(path)
    assert next(iter(file_watcher)) == {"07_assign.py"}
    assert file_watcher.find_changed_files() == set()


def test_a_file_that_is_moved_away_and_rewritten_is_one_change(path, file_watcher, monkeypatch):
    path.rename(path.with_name("07_assign.py~"))
    monkeypatch.setattr(watcher.time, "sleep", lambda seconds: write_file(path, "newer"))
    assert file_watcher.find_changed_files() == {"07_assign.py"}
    assert file_watcher.find_changed_files() == set()


def test_only_code_and_zips_are_watched(path, file_watcher):
    for name in ("notes.txt", ".#07_assign.py", "backups/07_assign.py.1.bak", "a.ipynb", "a.zip"):
        write_file(path.parent / name, "text")
    assert file_watcher.find_changed_files() == {"a.ipynb", "a.zip"}
