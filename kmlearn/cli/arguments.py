"""Declare the arguments that several commands share."""

from argparse import ArgumentParser
from pathlib import Path

EXERCISE_HELP = "an exercise, by name, number or file: assign, 7 or exercises/07_assign.py"


def add_exercise_argument(parser: ArgumentParser) -> None:
    """Add the positional NAME to `parser`, as `name`."""
    parser.add_argument("name", metavar="NAME", help=EXERCISE_HELP)


def add_directory_argument(parser: ArgumentParser) -> None:
    """Add --dir to `parser`, as `directory`."""
    parser.add_argument(
        "--dir",
        type=Path,
        dest="directory",
        metavar="DIR",
        help="the directory of your answers (default: exercises)",
    )


def add_seed_argument(parser: ArgumentParser) -> None:
    """Add --seed to `parser`, as `seed`, which is None if it is absent."""
    parser.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="the seed of the test cases (default: the assignment's, or 0)",
    )


def add_assignment_arguments(parser: ArgumentParser) -> None:
    """Add --assignment, --only and --seed to `parser`, as `assignment_path`, `only` and `seed`."""
    parser.add_argument(
        "--assignment",
        type=Path,
        dest="assignment_path",
        metavar="FILE",
        help="a TOML file with the exercises, their points and the seed",
    )
    parser.add_argument(
        "--only",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="only these exercises, by name, number or range: assign, 7 or 7-12",
    )
    add_seed_argument(parser)
