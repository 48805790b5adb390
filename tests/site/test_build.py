"""Test the parallel build, its previews, and what the pages import."""

import os
import re
import subprocess
import sys

import pytest

from kmlearn.site.build import build_site
from kmlearn.site.plugins import NUMBA_CHAPTER
from kmlearn.site.progress import BuildProgress
from kmlearn.site.sources import DOCS_DIRECTORY, PACKAGE_DIRECTORY

MKDOCS_CONFIG = """
site_name: Small
theme: material
markdown_extensions: [kmlearn.site.pages.extension]
plugins: [mkdocstrings]
"""
PAGES = {
    "index.md": "---\ntitle: Home\n---\n\n# Home\n \nProcess {{ str(__import__('os').getpid()) }} "
    "links to [`assign`][kmlearn.assign].",
    "second.md": "# The second title\n\nIt is {{ 6 * 7 }}.",
    "z-reference.md": "# Reference\n\n::: kmlearn.assign",
}
FIND_NUMBA_IMPORT = """
import sys
from tests.support.pages import get_page_values
for path in sys.argv[1:]:
    get_page_values(path)
    assert "numba" not in sys.modules, f"{path} imports Numba"
"""


def test_pages_run_in_workers_and_each_preview_precedes_the_next_page(tmp_path):
    (tmp_path / "mkdocs.yml").write_text(MKDOCS_CONFIG)
    (tmp_path / "docs").mkdir()
    for name, markdown in PAGES.items():
        (tmp_path / "docs" / name).write_text(markdown)
    events = []
    build_site(tmp_path / "mkdocs.yml", tmp_path / "site", strict=True, on_event=events.append)

    earlier_events = events[: events.index(BuildProgress(2, 3, "second.md"))]
    preview = earlier_events[-1]["index.html"].decode()
    assert int(re.search(r"Process (\d+)", preview)[1]) != os.getpid()
    assert 'href="z-reference/#kmlearn.assign"' in preview
    assert "The second title" in preview
    assert re.search(r'href="(assets/stylesheets/main[^"]*)', preview)[1] in events[0]
    assert preview == (tmp_path / "site/index.html").read_text(encoding="utf-8")


@pytest.mark.release
def test_no_page_but_chapter_12_imports_numba():
    paths = [path.relative_to(DOCS_DIRECTORY).as_posix() for path in DOCS_DIRECTORY.rglob("*.md")]
    paths.remove(NUMBA_CHAPTER.path.removesuffix("/") + ".md")
    command = [sys.executable, "-c", FIND_NUMBA_IMPORT, *sorted(paths)]
    result = subprocess.run(command, cwd=PACKAGE_DIRECTORY.parent, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
