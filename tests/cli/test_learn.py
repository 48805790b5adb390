"""Test the parts of `kmlearn learn` that need no child process."""

import threading

from kmlearn.cli import learn
from kmlearn.cli.build_progress import display_build_progress
from kmlearn.reports import terminal
from kmlearn.site.progress import BuildProgress


def test_a_browser_that_never_returns_does_not_block(monkeypatch):
    opened, closed = threading.Event(), threading.Event()
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr(learn.webbrowser, "open", lambda url: (opened.set(), closed.wait()))
    learn.open_browser("http://127.0.0.1:8421/")
    assert opened.wait(120)
    closed.set()


def test_a_log_shows_the_progress_of_the_build_and_its_failure(capsys):
    console = terminal.create_console()
    with display_build_progress(console) as update_display:
        update_display(BuildProgress(2, 20, "index.md"))
    learn.print_build_result(console, BuildProgress(2, 20, "index.md", error="No space left"))
    output = capsys.readouterr().out
    assert "page 3 of 20" in output
    assert "grading still works.\nNo space left" in output
