"""Execute a tutorial page without rendering it, so that tests can check its claims."""

from functools import cache
from types import SimpleNamespace

import matplotlib.pyplot as plt

from kmlearn.site.pages.content import Content
from kmlearn.site.pages.executor import PageExecutor
from kmlearn.site.pages.namespace import PAGE_GLOBALS
from kmlearn.site.sources import DOCS_DIRECTORY

RENDERER_NAMES = ["figure", "player", "playground", "problems", "exercises"]


def discard_output(*args, **options):
    plt.close("all")
    return Content()


@cache
def get_page_values(path):
    """Return the variables of the page at `path`, relative to docs/, as attributes."""
    namespace = PAGE_GLOBALS | dict.fromkeys(RENDERER_NAMES, discard_output)
    PageExecutor(namespace).execute((DOCS_DIRECTORY / path).read_text(encoding="utf-8"))
    return SimpleNamespace(**namespace)
