"""Build the site with MkDocs, as the child process of `background.BackgroundBuild`.

Standard output carries pickled events: a `BuildProgress` before each page, and a `FileTree` of
files that can be served before the build ends. The log goes to standard error.
"""

import os
import pickle
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

lazy from mkdocs.commands.build import build
lazy from mkdocs.config import load_config
lazy from mkdocs.exceptions import Abort

from kmlearn.site.progress import BuildProgress
from kmlearn.site.sources import FileTree
lazy from kmlearn.site.pages.pool import PagePool
lazy from kmlearn.site.plugins import ParallelExecutionPlugin, PreviewPlugin

type EventCallback = Callable[[BuildProgress | FileTree], None]


def build_site(
    config_path: Path, output_directory: Path, strict: bool, on_event: EventCallback
) -> None:
    """Build the site of `config_path` in `output_directory`, which is emptied first.

    If `strict` is true, a warning fails the build. `on_event` receives each event.
    """
    os.environ["NO_MKDOCS_2_WARNING"] = "1"  # The theme's notice is of no use to a student.
    config = load_config(str(config_path), site_dir=str(output_directory), strict=strict)
    with PagePool() as pool:
        config.plugins["parallel-execution"] = ParallelExecutionPlugin(pool, on_event)
        config.plugins["preview"] = PreviewPlugin(on_event)
        build(config)


def main() -> None:
    """Run `build_site` with the command-line arguments."""
    parser = ArgumentParser()
    parser.add_argument("config_path", type=Path)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--strict", action="store_true")
    # Anything else that this process or its workers print must not corrupt the events.
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as event_stream:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

        def send_event(event: BuildProgress | FileTree) -> None:
            pickle.dump(event, event_stream)
            event_stream.flush()

        try:
            build_site(**vars(parser.parse_args()), on_event=send_event)
        except Abort as error:
            sys.exit(error.message)


if __name__ == "__main__":
    main()
