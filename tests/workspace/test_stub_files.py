import sys

import pytest

from kmlearn.course import EXERCISE_NAMES, render_stub
from kmlearn.workspace import UsageError
from kmlearn.workspace.files import is_code_file
from kmlearn.workspace.stub_files import restore_stub, write_missing_stubs
from tests.support.commands import KMLEARN, ROOT, run_process, write_file


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.glob("*.py")}


def test_writing_the_stubs_twice_changes_nothing(tmp_path):
    directory = tmp_path / "Zoë's [work]" / "week 1"
    assert len(write_missing_stubs(directory)) == len(EXERCISE_NAMES)
    write_file(directory / "07_assign.py", "mine")
    write_file(directory / "conftest.py", "mine too")
    before = read_files(directory)
    assert write_missing_stubs(directory) == []
    assert read_files(directory) == before


def test_an_exercise_under_another_number_gets_no_second_file(tmp_path):
    old_path = write_file(tmp_path / "03_assign.py", "mine")
    write_missing_stubs(tmp_path)
    assert list(tmp_path.glob("*assign.py")) == [old_path]
    assert len(read_files(tmp_path)) == len(EXERCISE_NAMES) + 1


def test_a_file_cannot_be_the_directory(tmp_path):
    with pytest.raises(UsageError, match="is a file"):
        write_missing_stubs(write_file(tmp_path / "exercises", ""))


@pytest.mark.release
def test_the_repository_holds_the_stubs_as_they_are_written(tmp_path):
    write_missing_stubs(tmp_path)
    assert read_files(ROOT / "exercises") == read_files(tmp_path)


def test_reset_keeps_every_version_byte_for_byte(tmp_path):
    path = tmp_path / "03_assign.py"
    versions = [b"first\r\n", "zwölf".encode("utf-16"), b"", b"first\r\n"]
    backups = []
    for version in versions:
        path.write_bytes(version)
        backups.append(restore_stub(tmp_path, "assign").backup)
        assert restore_stub(tmp_path, "assign") == (path, None)
    assert [backup.read_bytes() for backup in backups] == versions
    assert path.read_text(encoding="utf-8") == render_stub("assign")
    assert not any(map(is_code_file, backups))


def test_reset_restores_a_missing_file(tmp_path):
    assert restore_stub(tmp_path, "assign") == (tmp_path / "07_assign.py", None)
    assert read_files(tmp_path) == {"07_assign.py": render_stub("assign").encode()}


def test_reset_changes_nothing_if_it_cannot_keep_a_backup(tmp_path):
    write_file(tmp_path / "07_assign.py", "mine")
    write_file(tmp_path / "backups", "a file in the way")
    with pytest.raises(FileExistsError):
        restore_stub(tmp_path, "assign")
    assert read_files(tmp_path) == {"07_assign.py": b"mine"}


def test_reset_does_not_choose_between_two_files(tmp_path):
    write_file(tmp_path / "07_assign.py", "one")
    write_file(tmp_path / "08_assign.py", "two")
    with pytest.raises(UsageError, match=r"07_assign\.py and 08_assign\.py"):
        restore_stub(tmp_path, "assign")
    assert sorted(read_files(tmp_path).values()) == [b"one", b"two"]


def test_reset_restores_the_copy_that_was_edited(tmp_path):
    write_missing_stubs(tmp_path, ["assign"])
    copy = write_file(tmp_path / "07_assign (1).py", "edited")
    assert restore_stub(tmp_path, "assign").path == copy


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
@pytest.mark.parametrize("block_count", [0, 1])
def test_a_failed_init_leaves_no_partial_file(tmp_path, block_count):
    limited_shell = ["sh", "-c", f'ulimit -f {block_count}; exec "$@"', "sh"]
    result = run_process([*limited_shell, *KMLEARN, "init", "work"], tmp_path)
    assert result.returncode == 2
    assert ".py: File too large" in result.stderr
    write_missing_stubs(tmp_path / "work")
    write_missing_stubs(tmp_path / "expected")
    assert read_files(tmp_path / "work") == read_files(tmp_path / "expected")


def test_an_empty_file_gets_its_stub(tmp_path):
    path = write_file(tmp_path / "07_assign.py", "")
    assert write_missing_stubs(tmp_path, ["assign"]) == [path]
    assert path.read_text(encoding="utf-8") == render_stub("assign")
