"""Implement `kmlearn show`, which opens a verdict's picture in a window or saves it."""

from argparse import ArgumentParser
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from kmlearn.cli.arguments import add_directory_argument, add_exercise_argument, add_seed_argument
from kmlearn.course import get_filename
from kmlearn.course.grader import Grader
from kmlearn.reports.picture import draw_verdict
from kmlearn.reports.terminal import print_report
from kmlearn.workspace import UsageError
from kmlearn.workspace.directory import get_existing_directory
from kmlearn.workspace.names import resolve_exercise
from kmlearn.workspace.verdicts import grade_directory

IMAGE_SUFFIXES = (".png", ".svg", ".pdf")


def show_picture(
    name: str, directory: Path | None, output_path: Path | None, seed: int | None
) -> int:
    """Print the verdict on the exercise `name`, and draw its example.

    The picture goes to `output_path` if that is given, to a window if there is a display, and
    otherwise to a file in `directory`.
    """
    if output_path and output_path.suffix.lower() not in IMAGE_SUFFIXES:
        raise UsageError(
            f"--save needs a file name that ends in one of {', '.join(IMAGE_SUFFIXES)}."
        )
    directory = get_existing_directory(directory, [name])
    name = resolve_exercise(name)
    with Grader() as grader:
        [verdict] = grade_directory(grader, directory, [name], seed or 0)
    print_report(f"{verdict.message}\n")
    figure = draw_verdict(verdict, Figure() if output_path else plt.figure(f"kmlearn: {name}"))
    if figure.canvas.required_interactive_framework:
        print_report("The picture is in a window of its own. Close that to carry on.")
        plt.show()
    else:
        path = output_path or directory / "pictures" / Path(get_filename(name)).with_suffix(".png")
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, dpi=120)
        plt.close(figure)
        print_report(f"The picture is in {path}")
    return 0


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn show` to `parser`."""
    add_exercise_argument(parser)
    add_directory_argument(parser)
    add_seed_argument(parser)
    parser.add_argument(
        "--save",
        type=Path,
        dest="output_path",
        metavar="FILE",
        help="save the picture, as .png, .svg or .pdf",
    )
    parser.set_defaults(run=show_picture)
