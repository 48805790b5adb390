"""Copying any listing in the docs gives code that runs in an empty file."""

import ast
import re
from html import unescape
from textwrap import dedent

import pytest
from markdown import markdown

import kmlearn
from kmlearn.algorithms import lloyd
from kmlearn.site.pages.listings import render_listing
from kmlearn.site.sources import DOCS_DIRECTORY
from tests.support.listings import run_listing

CODE_PATTERN = re.compile(r"```python (?:build|run)\n(.*?)```|\{\{ (listing\(.*?\)) \}\}", re.S)
CHAPTER_PATHS = [
    path
    for path in sorted((DOCS_DIRECTORY / "chapters").glob("*.md"))
    if "listing(" in path.read_text(encoding="utf-8")
]


def render_chapter_listings(path):
    """Yield each listing's content, running only the imports and `listing` calls of the page."""
    namespace = {"km": kmlearn, "listing": render_listing}
    for block, field in CODE_PATTERN.findall(path.read_text(encoding="utf-8")):
        nodes = list(ast.walk(ast.parse(dedent(block) or field)))
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                exec(ast.unparse(node), namespace)
        for node in nodes:
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "listing":
                yield eval(ast.unparse(node), namespace)


def double(x):
    return 2 * x


def get_copied_text(block):
    html = markdown(block, extensions=["pymdownx.superfences"])
    return unescape(re.sub(r"<.*?>", "", re.search(r"<pre.*?</pre>", html, re.S)[0]))


@pytest.mark.parametrize("path", CHAPTER_PATHS, ids=lambda path: path.stem)
def test_every_listing_defines_all_the_names_that_it_uses(path, tmp_path):
    listings = list(render_chapter_listings(path))
    assert len(listings) == path.read_text(encoding="utf-8").count("listing(")
    for content in listings:
        (block,) = (part for part in content.parts if part.startswith("```"))
        run_listing(get_copied_text(block), tmp_path)


def test_only_a_long_preamble_is_folded():
    assert "km-preamble-toggle" in "".join(render_listing(lloyd.iterate_lloyd).parts)
    assert "km-preamble-toggle" not in "".join(render_listing(double).parts)
