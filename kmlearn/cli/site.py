"""Implement `kmlearn site`, which writes the tutorial as files for any web host."""

from argparse import ArgumentParser
from pathlib import Path

from kmlearn.cli.build_progress import display_build_progress
from kmlearn.reports.terminal import create_console
from kmlearn.site.progress import SiteError
from kmlearn.site.publish import publish_site
from kmlearn.workspace import UsageError
lazy from kmlearn.site.browser.bundle import create_editor_files


def run_site(output_directory: Path, with_python: bool) -> int:
    """Write the site into `output_directory`, with the in-browser editor if `with_python`."""
    if output_directory.is_file():
        raise UsageError(f"{output_directory} is a file. Name a directory for the site.")
    error_console = create_console(stderr=True)
    try:
        extra_files = create_editor_files(error_console.print) if with_python else {}
        with display_build_progress(error_console) as on_progress:
            publish_site(output_directory, extra_files, on_progress)
    except SiteError as error:
        raise UsageError(str(error)) from error
    create_console().print(
        f"The site is in {output_directory}. Copy it to any web host, or look at it with:\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{output_directory}"'
    )
    return 0


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn site` to `parser`."""
    parser.add_argument("output_directory", type=Path, metavar="OUT", help="the output directory")
    parser.add_argument("--with-python", action="store_true", help="add the in-browser editor")
    parser.set_defaults(run=run_site)
