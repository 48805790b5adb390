"""Implement `kmlearn exam`, which writes printable papers and their keys."""

import re
import secrets
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from kmlearn.classroom.exam import Exam, render_exam
from kmlearn.classroom.exam_directory import read_seed, write_exam
from kmlearn.core.formatting import format_count
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.problems.registry import KINDS, ProblemKind
from kmlearn.workspace import UsageError

MAX_VARIANTS = 100
RANDOM_SEED_LIMIT = 10**12
CHAPTER_RANGE = re.compile(r"(\d{1,9})(?:[-–](\d{1,9}))?")


def run_exam(
    output_directory: Path,
    seed: int | None,
    variant_count: int,
    chapters: list[str],
    only: list[str],
    title: str,
) -> int:
    """Write `variant_count` papers and keys into `output_directory`, and print a summary."""
    if not 1 <= variant_count <= MAX_VARIANTS:
        raise UsageError(f"--variants must be from 1 to {MAX_VARIANTS}, not {variant_count}.")
    if seed is not None and seed < 0:
        raise UsageError(f"--seed must be 0 or more, not {seed}.")
    if output_directory.is_file():
        raise UsageError(f"{output_directory} is a file. Name a directory for the exam.")
    kinds = select_kinds(chapters, only)
    previous_seed = read_seed(output_directory)
    if seed is None:
        # With a fixed default, any student could print the key.
        seed = secrets.randbelow(RANDOM_SEED_LIMIT) if previous_seed is None else previous_seed
    pages = render_exam(Exam(title, seed, kinds, variant_count))
    removed_paths = write_exam(output_directory, pages)
    print(
        f"Wrote {format_count(variant_count, 'variant')} of {format_count(len(kinds), 'problem')} "
        f"to {output_directory}, with seed {seed}.\n"
        "Print paper-N.html from a browser. Keep key-N.html and the seed from students."
    )
    if previous_seed not in (None, seed):
        print(f"This replaces the exam with seed {previous_seed}.")
    if removed_paths:
        print(f"Removed {format_count(len(removed_paths), 'file')} of earlier, surplus variants.")
    return 0


def select_kinds(chapters: Sequence[str], names: Sequence[str]) -> list[ProblemKind]:
    """Return the kinds in `chapters` or in `names`, in course order, or all if both are empty."""
    known_names = [kind.name for kind in KINDS]
    for name in names:
        if name not in known_names:
            raise UsageError(
                f"There is no problem called {name!r}. The problems are {', '.join(known_names)}."
            )
    chapter_numbers = {number for text in chapters for number in _expand_chapters(text)}
    kinds = [kind for kind in KINDS if kind.chapter_number in chapter_numbers or kind.name in names]
    if chapters and not kinds:
        raise UsageError(f"Chapter {min(chapter_numbers)} has no problems. Choose other chapters.")
    return kinds or KINDS


def _expand_chapters(text: str) -> range:
    """Return the chapter numbers in `text`, which is a number or a range such as `4-7`."""
    if match := CHAPTER_RANGE.fullmatch(text):
        first, last = int(match[1]), int(match[2] or match[1])
        if first in CHAPTERS and last in CHAPTERS and first <= last:
            return range(first, last + 1)
    raise UsageError(
        f"--chapters takes numbers from 1 to {max(CHAPTERS)}, or ascending ranges such as 4-7, "
        f"not {text!r}."
    )


def add_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `kmlearn exam` to `parser`."""
    parser.add_argument("output_directory", type=Path, metavar="OUT", help="the output directory")
    parser.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="the same seed gives the same exam (default: that of the exam in OUT, or random)",
    )
    parser.add_argument(
        "--variants",
        type=int,
        default=1,
        dest="variant_count",
        metavar="N",
        help="the number of papers, which differ only in their numbers (default: 1)",
    )
    for flag, metavar, summary in [
        ("--chapters", "N", "the problems of these chapters: 4 or 4-7 (default: all)"),
        ("--only", "NAME", "these problems, beside any from --chapters: elbow silhouette"),
    ]:
        parser.add_argument(
            flag, nargs="+", action="extend", default=[], metavar=metavar, help=summary
        )
    parser.add_argument("--title", default="Clustering exam", help="the heading of each paper")
    parser.set_defaults(run=run_exam)
