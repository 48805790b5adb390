"""Replace a page's Python with its results, as a Markdown extension."""

import logging
import re
from collections.abc import Callable
from typing import Any

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from mkdocs.exceptions import PluginError

from kmlearn.site.pages.executor import HTML_PLACEHOLDER, ExecutedPage, PageError, execute_page
lazy from kmlearn.views.assets import render_asset_tags

LOGGER = logging.getLogger("mkdocs.kmlearn")
# After whitespace is normalised, which would remove placeholders, and before fences are parsed.
PRIORITY = 28
UNINDEXED_TAG = re.compile(r'<pre\b|<\w+(?= class="doc-section-)')


class ExecutionPreprocessor(Preprocessor):
    """Replace a page with its result from `execute_page`, and log its warnings."""

    def __init__(self, md: Markdown, execute_page: Callable[[str], ExecutedPage]) -> None:
        super().__init__(md)
        self._execute_page = execute_page

    def run(self, lines: list[str]) -> list[str]:
        try:
            page = self._execute_page("\n".join(lines))
        except PageError as error:
            raise PluginError(str(error)) from error
        for warning in page.warnings:
            LOGGER.warning(warning)
        stash_html = self.md.htmlStash.store
        markdown = HTML_PLACEHOLDER.sub(
            lambda match: stash_html(page.html_blocks[int(match[1])]), page.markdown
        )
        if any('class="km-interactive"' in html for html in page.html_blocks):
            markdown += "\n\n" + stash_html(render_asset_tags())
        return markdown.split("\n")


class SearchExclusionPostprocessor(Postprocessor):
    """Exclude code and parameter lists from the search index, to keep it small."""

    def run(self, text: str) -> str:
        return UNINDEXED_TAG.sub(r"\g<0> data-search-exclude", text)


class ExecutionExtension(Extension):
    def __init__(self, **config: Any) -> None:
        self.config = {"execute_page": [execute_page, "Returns the ExecutedPage for a page."]}
        super().__init__(**config)

    def extendMarkdown(self, md: Markdown) -> None:
        preprocessor = ExecutionPreprocessor(md, self.getConfig("execute_page"))
        md.preprocessors.register(preprocessor, "execution", PRIORITY)
        md.postprocessors.register(SearchExclusionPostprocessor(md), "search-exclusion", 0)


def makeExtension(**config: Any) -> Extension:
    return ExecutionExtension(**config)
