"""Test `kmlearn site OUT` on a tutorial of one page."""

import pytest

from kmlearn.cli.site import run_site
from kmlearn.site import sources
from kmlearn.site.progress import SiteError
from kmlearn.site.publish import MANIFEST_NAME, write_site
from kmlearn.workspace import UsageError

MKDOCS_CONFIG = """
site_name: Small
theme: material
markdown_extensions: [kmlearn.site.pages.extension]
plugins: [autorefs]
"""


@pytest.fixture
def output_directory(tmp_path):
    (tmp_path / "my sité").mkdir()
    return tmp_path / "my sité"


@pytest.fixture
def home_page(tmp_path, monkeypatch):
    (tmp_path / "docs").mkdir()
    (tmp_path / "mkdocs.yml").write_text(MKDOCS_CONFIG)
    monkeypatch.setattr(sources, "MKDOCS_CONFIG_PATH", tmp_path / "mkdocs.yml")
    monkeypatch.setattr(sources, "DOCS_DIRECTORY", tmp_path / "docs")
    monkeypatch.setenv("KMLEARN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "docs/index.md"


def read_site(output_directory):
    return {
        name: data
        for name, data in sources.read_tree(output_directory).items()
        if name != MANIFEST_NAME
    }


def test_the_command_builds_with_progress_and_a_failed_build_changes_nothing(
    output_directory, home_page, capsys
):
    home_page.write_text("It is {{ 6 * 7 }}.")
    assert run_site(output_directory, with_python=False) == 0
    assert "page 1 of 1, index.md" in capsys.readouterr().err
    home_page.write_text("It is {{ 1 / 0 }}.")
    with pytest.raises(UsageError, match=r"(?s)could not be built.*Line 1.*ZeroDivisionError"):
        run_site(output_directory, with_python=False)
    assert b"It is 42." in read_site(output_directory)["index.html"]


def test_a_new_site_replaces_the_old_one_and_keeps_other_files(output_directory):
    write_site(
        output_directory,
        {"index.html": b"1", "old/deep/index.html": b"1", "shared/index.html": b"1"},
    )
    (output_directory / "CNAME").write_bytes(b"unrelated")
    (output_directory / "shared/notes.txt").write_bytes(b"unrelated")
    write_site(output_directory, {"index.html": b"2"})
    assert read_site(output_directory) == {
        "index.html": b"2",
        "CNAME": b"unrelated",
        "shared/notes.txt": b"unrelated",
    }
    assert not (output_directory / "old").exists()


@pytest.mark.parametrize("conflicting_path", ["assets/logo.svg", "assets"])
def test_a_conflicting_file_aborts_before_anything_is_written(output_directory, conflicting_path):
    (output_directory / conflicting_path).parent.mkdir(exist_ok=True)
    (output_directory / conflicting_path).write_bytes(b"unrelated")
    with pytest.raises(SiteError, match="was not written by"):
        write_site(output_directory, {"404.html": b"new", "assets/logo.svg": b"new"})
    assert sources.read_tree(output_directory) == {conflicting_path: b"unrelated"}


def test_a_manifest_cannot_reach_outside_its_directory(output_directory):
    (output_directory.parent / "thesis.txt").write_bytes(b"unrelated")
    (output_directory / MANIFEST_NAME).write_text("../thesis.txt\n\n")
    write_site(output_directory, {"index.html": b"new"})
    assert (output_directory.parent / "thesis.txt").exists()


def test_the_output_path_cannot_be_a_file(output_directory):
    (output_directory / "notes").touch()
    with pytest.raises(UsageError, match="is a file"):
        run_site(output_directory / "notes", with_python=False)


def test_without_npm_the_error_says_what_to_install(output_directory, monkeypatch):
    monkeypatch.setenv("PATH", str(output_directory))
    monkeypatch.setenv("KMLEARN_CACHE", str(output_directory))
    with pytest.raises(UsageError, match=r"Install Node\.js"):
        run_site(output_directory, with_python=True)
