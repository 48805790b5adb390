"""Define the MkDocs plugins that reduce the latency of `kmlearn learn` and `kmlearn site`.

Neither changes the built site, so a plain `mkdocs build` needs neither.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data
from mkdocs_autorefs import AutorefsPlugin, fix_refs

from kmlearn.course.chapters import CHAPTERS
from kmlearn.site.pages import extension
from kmlearn.site.pages.outline import API_DIRECTIVE
from kmlearn.site.pages.pool import PagePool
from kmlearn.site.progress import BuildProgress, ProgressCallback
from kmlearn.site.sources import FileTree

NUMBA_CHAPTER = CHAPTERS[12]


class ParallelExecutionPlugin(BasePlugin):
    """Execute the pages' Python in `pool`, and call `on_progress` before each page is rendered."""

    def __init__(self, pool: PagePool, on_progress: ProgressCallback) -> None:
        self._pool = pool
        self._on_progress = on_progress

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        config.mdx_configs[extension.__name__] = {"execute_page": self._pool.get_result}
        # The API reference is rendered first, so that the preview of a chapter can link to it.
        files = Files(sorted(files, key=lambda file: not _is_api_page(file)))
        # The chapter that waits for Numba's compiler starts first, so that it does not end last.
        for file in sorted(files.documentation_pages(), key=lambda f: f.url != NUMBA_CHAPTER.path):
            markdown, _ = get_data(file.content_string)
            self._pool.submit_page(markdown)
        return files

    def on_pre_page(self, page: Page, /, *, files: Files, **_: Any) -> None:
        pages = list(files.documentation_pages())
        self._on_progress(BuildProgress(pages.index(page.file), len(pages), page.file.src_uri))


class PreviewPlugin(BasePlugin):
    """Pass the static files, and each page once it is rendered, to `on_files_ready`.

    MkDocs itself writes nothing until it has rendered every page.
    """

    def __init__(self, on_files_ready: Callable[[FileTree], None]) -> None:
        self._on_files_ready = on_files_ready

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._navigation = nav
        self._template = config.theme.get_env().get_template("main.html")
        for page in nav.pages:
            page.read_source(config)  # The navigation shows each page's title.
        static_files = (file for file in files if not file.is_documentation_page())
        self._on_files_ready({file.dest_uri: file.content_bytes for file in static_files})

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        context = get_context(self._navigation, files.documentation_pages(), config, page)
        page.active = True
        output = self._template.render(context)
        page.active = False
        autorefs = cast(AutorefsPlugin, config.plugins["autorefs"])
        output, unresolved = fix_refs(output, partial(autorefs.get_item_url, from_url=page.url))
        if not unresolved:
            self._on_files_ready({page.file.dest_uri: output.encode()})


def _is_api_page(file: File) -> bool:
    return file.is_documentation_page() and bool(API_DIRECTIVE.search(file.content_string))
