"""Display the progress of a site build in the terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from kmlearn.site.progress import BuildProgress, ProgressCallback

LABEL = "Building the tutorial"


@contextmanager
def display_build_progress(console: Console) -> Iterator[ProgressCallback]:
    """Yield a callback that updates a bar on `console`, or logs each page if it is no terminal."""
    columns = LABEL, BarColumn(), MofNCompleteColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_interactive)
    task = bar.add_task("", total=None)

    def update_display(progress: BuildProgress) -> None:
        bar.update(task, completed=progress.completed_pages, total=progress.total_pages or None)
        if progress.is_ready or progress.error:
            bar.stop()
        elif bar.disable:
            position = f"page {progress.completed_pages + 1} of {progress.total_pages}"
            console.print(f"{LABEL}: {position}, {progress.current_page}")

    with bar:
        yield update_display
