"""Link teaching sections and API entries to each other, as a Markdown extension.

It also embeds the terms from which `docs/assets/search.js` selects the first search results,
and the script that defers the download of the full-text index.
"""

import json
import logging
import re
from functools import lru_cache
from html import escape
from importlib import resources
from typing import Any

from markdown import Extension, Markdown
from markdown.extensions.toc import slugify
from markdown.postprocessors import Postprocessor
from mkdocs.utils import get_relative_url

from kmlearn.site.pages.outline import ApiEntry, Section
from kmlearn.site.pages.topics import TopicIndex, create_topic_index
from kmlearn.site.sources import DOCS_DIRECTORY

LOGGER = logging.getLogger("mkdocs.kmlearn")
DEFER_INDEX_SCRIPT = resources.files(__package__) / "defer_search_index.js"
HEADING_START = re.compile(r"<h[1-6]\b|\Z")


class CrossReferencePostprocessor(Postprocessor):
    def run(self, text: str) -> str:
        title = re.search(r'<h1 [^>]*\bid="([^"]+)"', text)
        if not title:  # A docstring of the API reference.
            return text
        index = load_topic_index()
        for section in dict.fromkeys(section for section, _ in index.links):
            if slugify(section.page_title, "-") == title[1]:
                text = _insert_entry_links(text, section, section.anchor or title[1], index)
        for entry in dict.fromkeys(entry for _, entry in index.links):
            text = _insert_section_link(text, entry, index)
        script = DEFER_INDEX_SCRIPT.read_text(encoding="utf-8")
        return f"{text}{_render_search_terms(index)}<script>{script}</script>"


def load_topic_index() -> TopicIndex:
    """Return the index of the pages in DOCS_DIRECTORY. It is cached until a page changes."""
    pages = (
        (path.relative_to(DOCS_DIRECTORY).with_suffix("").as_posix() + "/", path.read_text("utf-8"))
        for path in sorted(DOCS_DIRECTORY.rglob("*.md"))
    )
    return _create_cached_index(tuple(pages))


@lru_cache(maxsize=1)
def _create_cached_index(pages: tuple[tuple[str, str], ...]) -> TopicIndex:
    return create_topic_index(dict(pages))


def _find_heading(html: str, anchor: str) -> re.Match[str] | None:
    return re.search(rf'<(h[1-6]) [^>]*\bid="{re.escape(anchor)}".*?</\1>', html, re.DOTALL)


def _insert_entry_links(html: str, section: Section, anchor: str, index: TopicIndex) -> str:
    """Insert links to the API entries of `section` at its end. Its heading has the id `anchor`."""
    heading = _find_heading(html, anchor)
    if not heading:
        LOGGER.warning("No heading has the id of %s. Set one with {#id}.", section.url)
        return html
    links = (
        _render_link(entry.url, section.page_url, f"<code>{entry.title}</code>")
        for entry in index.get_entries(section)
    )
    position = next(HEADING_START.finditer(html, heading.end())).start()
    return _insert_paragraph(html, position, f"In the reference: {', '.join(links)}")


def _insert_section_link(html: str, entry: ApiEntry, index: TopicIndex) -> str:
    """Insert links to the teaching sections of `entry` below its heading, if `html` has it."""
    heading = _find_heading(html, entry.identifier)
    if not heading:
        return html
    links = (
        _render_link(section.url, entry.page_url, escape(_format_location(section)))
        for section in index.get_sections(entry)
    )
    return _insert_paragraph(html, heading.end(), f"Taught in {'; '.join(links)}")


def _format_location(section: Section) -> str:
    chapter_number, _, chapter_title = section.page_title.partition(". ")
    return f"chapter {chapter_number}, “{section.title if section.anchor else chapter_title}”"


def _render_link(url: str, page_url: str, label: str) -> str:
    path, separator, anchor = url.partition("#")
    return f'<a href="{get_relative_url(path, page_url)}{separator}{anchor}">{label}</a>'


def _insert_paragraph(html: str, position: int, content: str) -> str:
    paragraph = f'<p class="km-cross-reference" data-search-exclude>{content}</p>\n'
    return html[:position] + paragraph + html[position:]


def _render_search_terms(index: TopicIndex) -> str:
    """Return a JSON script element: the search results of `index`, and each term's indices."""
    targets = list(dict.fromkeys(target for hits in index.terms.values() for target in hits))
    positions = {target: position for position, target in enumerate(targets)}
    data = {
        "results": [
            [target.url, target.title, target.page_title if target.anchor else "Chapter"]
            if isinstance(target, Section)
            else [target.url, target.title, "Reference"]
            for target in targets
        ],
        "terms": [[term, *map(positions.get, hits)] for term, hits in index.terms.items()],
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'\n<script type="application/json" id="km-search-terms">{text}</script>'


class CrossReferenceExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.postprocessors.register(CrossReferencePostprocessor(md), "cross-references", 1)


def makeExtension(**config: Any) -> Extension:
    return CrossReferenceExtension(**config)
