"""Build the argument parser. Each command's module declares its own arguments."""

from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any, NamedTuple

lazy from kmlearn.cli import classroom, exam, grade, hint, init, learn, reset, show, site


class Command(NamedTuple):
    """A subcommand.

    `get_configurator` imports the command's module, and returns the function that adds its
    arguments to a parser. That function also sets the default `run`, which receives the parsed
    arguments as keywords and returns the exit code.
    """

    name: str
    summary: str
    get_configurator: Callable[[], Callable[[ArgumentParser], None]]


COMMANDS = (
    Command(
        "learn",
        "open the tutorial, and grade each file as you save it",
        lambda: learn.add_arguments,
    ),
    Command("init", "write the exercises; never overwrites a file", lambda: init.add_arguments),
    Command("grade", "show your progress and the next thing to fix", lambda: grade.add_arguments),
    Command("hint", "give the next hint", lambda: hint.add_arguments),
    Command("show", "draw your result beside the reference's", lambda: show.add_arguments),
    Command("reset", "start an exercise again, keeping a backup", lambda: reset.add_arguments),
    Command("site", "build the tutorial as a static site", lambda: site.add_arguments),
    Command("class", "grade a whole class", lambda: classroom.add_class_arguments),
    Command(
        "gradescope", "write a Gradescope autograder", lambda: classroom.add_gradescope_arguments
    ),
    Command("exam", "write exam papers and their keys, for printing", lambda: exam.add_arguments),
)


class CommandParser(ArgumentParser):
    """A subparser that imports its command's module only if that command is selected."""

    def __init__(self, definition: Command, **options: Any) -> None:
        super().__init__(**options)
        self._definition = definition

    def parse_known_args(self, *arguments: Any, **options: Any) -> Any:
        if self.get_default("run") is None:
            self._definition.get_configurator()(self)
        return super().parse_known_args(*arguments, **options)


def create_parser() -> ArgumentParser:
    """Return the parser for the `kmlearn` command."""
    parser = ArgumentParser(
        prog="kmlearn",
        description="Learn clustering: a tutorial, and exercises that explain your mistakes.",
        epilog="New here? Run: kmlearn learn",
    )
    parser.set_defaults(run=print_help)
    subparsers = parser.add_subparsers(
        title="commands", metavar="COMMAND", prog=parser.prog, parser_class=CommandParser
    )
    for command in COMMANDS:
        subparsers.add_parser(
            command.name, help=command.summary, description=command.summary, definition=command
        )
    return parser


def print_help() -> int:
    """Print the list of commands."""
    create_parser().print_help()
    return 0
