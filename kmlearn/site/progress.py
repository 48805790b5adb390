"""Define the progress reports and the error of a site build."""

from collections.abc import Callable
from typing import NamedTuple


class BuildProgress(NamedTuple):
    """Describe the state of a build. `total_pages` is 0 until the pages have been counted."""

    completed_pages: int = 0
    total_pages: int = 0
    current_page: str = ""
    is_ready: bool = False
    error: str = ""


type ProgressCallback = Callable[[BuildProgress], None]


class SiteError(Exception):
    """Report that the site could not be built or written."""
