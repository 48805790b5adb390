"""Implement `kmlearn learn`, which serves the tutorial and grades each file when it is saved."""

import os
import sys
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.text import Text

from kmlearn.cli.arguments import add_directory_argument
from kmlearn.cli.build_progress import display_build_progress
from kmlearn.course import EXERCISE_NAMES
from kmlearn.course.chapters import DEFAULT_PORT
from kmlearn.course.grader import Grader
from kmlearn.grading.verdict import Verdict
from kmlearn.reports import terminal
from kmlearn.reports.live import LiveReporter
from kmlearn.site.progress import BuildProgress
from kmlearn.site.server import TutorialServer, serve_tutorial
from kmlearn.workspace.directory import choose_directory
from kmlearn.workspace.session import GradingSession
from kmlearn.workspace.stub_files import write_missing_stubs


def run_learn(directory: Path | None, port: int, no_browser: bool) -> int:
    """Serve the tutorial on `port` and grade the files in `directory`, until interrupted."""
    directory = choose_directory(directory)
    console = terminal.create_console()
    with (
        suppress(KeyboardInterrupt),
        Grader() as grader,
        display_build_progress(console) as update_display,
    ):

        def report_progress(progress: BuildProgress) -> None:
            update_display(progress)
            print_build_result(console, progress)

        with serve_tutorial(port, report_progress) as server:
            write_missing_stubs(directory, site_url=server.url)
            console.print(format_locations(directory, server, port))
            if not no_browser:
                open_browser(server.url)
            grade_continuously(grader, directory, server, console)
    console.print("\nStopped. To carry on, run the same command again.")
    return 0


def grade_continuously(
    grader: Grader, directory: Path, server: TutorialServer, console: Console
) -> None:
    """Grade `directory` at each save. Print to `console`, and give the statuses to `server`."""
    statuses: dict[str, str] = {}

    def publish_status(verdict: Verdict) -> None:
        statuses[verdict.name] = verdict.status
        if len(statuses) == len(EXERCISE_NAMES):  # Before that, the count of passes would be wrong.
            server.statuses = dict(statuses)

    def print_report(text: str) -> None:
        console.print(Text.from_ansi(terminal.colorize(text)))  # rich keeps it above the bar.

    with GradingSession(grader, directory, EXERCISE_NAMES, on_verdict=publish_status) as session:
        LiveReporter(session, print_report).report_each_save()


def format_locations(directory: Path, server: TutorialServer, requested_port: int) -> str:
    """Return the URL of `server` and the path of `directory`, for the start of the output."""
    note = "" if requested_port in (0, server.port) else f"  (port {requested_port} was taken)"
    return f"Tutorial   {server.url}{note}\nExercises  {directory.resolve()}\n"


def print_build_result(console: Console, progress: BuildProgress) -> None:
    """Print the result of the build if `progress` is its last report. A cache hit is silent."""
    if progress.error:
        reason = terminal.sanitize_text(progress.error)
        console.print(f"The tutorial could not be built, but grading still works.\n{reason}")
    elif progress.is_ready and progress.total_pages:
        console.print("The tutorial is ready.", style="green")


def open_browser(url: str) -> None:
    """Open `url` in the default browser, if there is a graphical display."""
    # Without a display, webbrowser would run a text browser such as lynx in this terminal.
    display_variables = {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}
    if sys.platform in ("win32", "darwin") or display_variables & os.environ.keys():
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn learn` to `parser`."""
    add_directory_argument(parser)
    parser.add_argument(
        "--port",
        type=parse_port,
        default=DEFAULT_PORT,
        metavar="N",
        help="where to serve the tutorial (default: %(default)s, or the next that is free)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=run_learn)


def parse_port(text: str) -> int:
    """Return the port number in `text`."""
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)
