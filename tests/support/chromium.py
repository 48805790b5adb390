"""Provide fixtures that drive the Chromium on PATH, for the tests marked `browser`."""

import os
import shutil
from contextlib import contextmanager

import pytest

EXECUTABLE_NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
TIMEOUT_MS = 120_000  # Playwright's default is too short on a loaded machine.
OFFLINE_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def skip_unless_ci(reason):
    """Skip the test for `reason`, or fail it in CI, where a skip would hide a fault."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextmanager
def launch_chromium():
    executable = next(filter(None, map(shutil.which, EXECUTABLE_NAMES)), None)
    if executable is None:
        skip_unless_ci("there is no Chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        skip_unless_ci("Playwright is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=OFFLINE_ARGUMENTS)


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    """Yield a page with its own storage. An uncaught script error fails the test."""
    errors = []
    with browser.new_context() as context:
        context.set_default_timeout(TIMEOUT_MS)
        new_page = context.new_page()
        new_page.on("pageerror", lambda error: errors.append(str(error)))
        yield new_page
    assert errors == []
