"""Test copying a submission out of a directory or a zip."""

import errno
import stat
import sys
from pathlib import Path
from zipfile import ZipInfo

import pytest

from kmlearn.workspace import archives
from kmlearn.workspace.archives import extract_archive, unpack_entries
from kmlearn.workspace.entries import UnreadableEntryError, list_directory
from tests.support.submissions import create_zip, read_files

ANSWER_FILENAME = "07_assign.py"


@pytest.fixture
def extract_zip(tmp_path):
    """Return a function that extracts a zip of `files`, and returns the copies and the notes."""

    def extract_files(files):
        (tmp_path / "work.zip").write_bytes(create_zip(files))
        notes = extract_archive(tmp_path / "work.zip", tmp_path / "a" / "b" / "copy")
        return read_files(tmp_path / "a" / "b" / "copy"), " ".join(notes)

    return extract_files


def test_generated_and_third_party_files_are_ignored_without_a_note(extract_zip):
    expected = {"clone/exercises/07_assign.py", "clone/exercises/data.csv", "venv/08_update.py"}
    ignored = [
        "__MACOSX/clone/._07_assign.py",
        ".ipynb_checkpoints/07_assign.py",
        "clone/kmlearn/__init__.py",
        "clone/kmlearn/course/exercises/assign.py",
        "clone/tests/course/answers/assign.py",
        "venv/pyvenv.cfg",
        "venv/bin/activate_this.py",
    ]
    files, notes = extract_zip(dict.fromkeys([*expected, *ignored], ""))
    assert (set(files), notes) == (expected, "")


def test_nested_zips_are_expanded_beside_other_files(extract_zip):
    inner = create_zip({"work\\07_assign.py": "a"})
    files, _ = extract_zip({"08_update.py": "b", "old.zip": create_zip({"inner.ZIP": inner})})
    assert files == {"08_update.py": b"b", "old.zip/inner.ZIP/work/07_assign.py": b"a"}


def test_unreadable_entries_are_named_and_the_others_are_copied(extract_zip):
    symlink = ZipInfo("env/lib64")
    symlink.external_attr = (stat.S_IFLNK | 0o777) << 16
    video = bytes(archives.MAX_DATA_FILE_BYTES + 1)
    others = {symlink: "lib", "demo.mp4": video, "old.rar": "", "bad.zip": "PK"}
    files, notes = extract_zip({ANSWER_FILENAME: "a"} | others)
    assert files == {ANSWER_FILENAME: b"a"}
    assert "env/lib64: a symbolic link" in notes
    assert "demo.mp4: not code, and over 5 MB" in notes
    assert "old.rar: only .zip" in notes
    assert "bad.zip: the zip is damaged" in notes


@pytest.mark.parametrize(
    "name",
    [
        "é" * 300 + ".txt",
        "deep/" * 900 + "a",
        'a<b>:"|?*.txt',
        "aux.txt",
        "end. /a",
        f"{ANSWER_FILENAME}/a",
    ],
    ids=["long name", "long path", "illegal", "reserved", "trailing dot", "file and directory"],
)
def test_illegal_names_are_replaced(extract_zip, name):
    files, notes = extract_zip({name: "b", ANSWER_FILENAME: "a"})
    assert sorted(files.values()) == [b"a", b"b"]
    assert any(
        path.endswith(ANSWER_FILENAME) and content == b"a" for path, content in files.items()
    )
    assert not any(map(archives.isreserved, files))
    assert max(map(len, files)) <= 201
    assert notes == ""


def test_names_that_differ_only_in_case_are_both_kept(extract_zip):
    files, _ = extract_zip({ANSWER_FILENAME: "a", "07_Assign.py": "bb"})
    assert len({path.lower() for path in files}) == 2


@pytest.mark.parametrize("prefix", ["../", "../../", "/", "..\\", "C:/"])
def test_paths_stay_inside_the_directory(tmp_path, extract_zip, prefix):
    extract_zip({prefix + ANSWER_FILENAME: "a"})
    assert set(read_files(tmp_path)) == {"work.zip", f"a/b/copy/{ANSWER_FILENAME}"}


def test_code_is_copied_before_the_limits_are_reached(extract_zip, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_COUNT", 3)
    files, notes = extract_zip(
        {f"{index:02}.png": "" for index in range(20)} | {ANSWER_FILENAME: "a"}
    )
    assert set(files) == {ANSWER_FILENAME, "00.png", "01.png"}
    assert "and 13 more: the submission is over" in notes


@pytest.mark.skipif(sys.platform == "win32", reason="Creating a symbolic link needs privileges")
def test_symbolic_links_in_a_directory_are_not_followed(tmp_path):
    for student in ("ana", "bo"):
        (tmp_path / student).mkdir()
    (tmp_path / "bo" / ANSWER_FILENAME).write_bytes(b"a")
    (tmp_path / "ana" / ANSWER_FILENAME).symlink_to(tmp_path / "bo" / ANSWER_FILENAME)
    (tmp_path / "ana" / "more").symlink_to(tmp_path / "bo")
    notes = unpack_entries(list_directory(tmp_path / "ana"), tmp_path / "copy")
    assert notes == ["Left out 07_assign.py and more: a symbolic link."]
    assert read_files(tmp_path / "copy") == {}


def test_zip_damaged_at_any_byte_never_yields_altered_content(tmp_path):
    text = b"print('a line of an answer')\n" * 9
    content = create_zip({ANSWER_FILENAME: text})
    for index, byte in enumerate(content):
        damaged = content[:index] + bytes([byte ^ 0x15]) + content[index + 1 :]
        (tmp_path / "work.zip").write_bytes(damaged)
        try:
            notes = extract_archive(tmp_path / "work.zip", tmp_path / str(index))
        except UnreadableEntryError:
            continue
        assert list(read_files(tmp_path / str(index)).values()) == ([] if notes else [text]), index


def test_write_error_propagates(extract_zip, monkeypatch):
    def raise_disk_full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "mkdir", raise_disk_full)
    with pytest.raises(OSError, match="No space"):
        extract_zip({ANSWER_FILENAME: "a"})
