"""Resolve the exercise names, numbers and ranges that a user types."""

import re
from collections.abc import Iterable
from pathlib import Path
lazy from difflib import get_close_matches

from kmlearn.course import EXERCISE_NAMES
from kmlearn.workspace import UsageError
from kmlearn.workspace.files import parse_exercise_name

NUMBER_RANGE = re.compile(r"(\d{1,9})[-–](\d{1,9})")


def resolve_exercise(text: str) -> str:
    """Return the exercise for `text`: `7`, `07`, `assign`, `07_assign` or the path of its file."""
    if text.isdecimal() and len(text) < 10:
        if not 1 <= int(text) <= len(EXERCISE_NAMES):
            raise UsageError(
                f"There is no exercise {text}: they run from 1 to {len(EXERCISE_NAMES)}."
            )
        return EXERCISE_NAMES[int(text) - 1]
    if NUMBER_RANGE.fullmatch(text):
        raise UsageError(f"Name one exercise here, not the range {text}.")
    name = parse_exercise_name(text) or parse_exercise_name(f"{text}.py") or Path(text).stem.lower()
    if name not in EXERCISE_NAMES:
        is_directory = Path(text).is_dir()
        advice = "To name a directory, use --dir." if is_directory else _format_suggestion(name)
        raise UsageError(f"There is no exercise called {text!r}. {advice}")
    return name


def expand_range(text: str) -> list[str]:
    """Return the exercises in `text`, which is one name, a range (`7-12`) or a list (`7,9`)."""
    if "," in text and not Path(text).exists() and (items := text.replace(",", " ").split()):
        return [name for item in items for name in expand_range(item)]
    if not (match := NUMBER_RANGE.fullmatch(text)):
        return [resolve_exercise(text)]
    first, last = (EXERCISE_NAMES.index(resolve_exercise(number)) for number in match.groups())
    if first > last:
        raise UsageError(f"The range {text} is descending. Write {match[2]}-{match[1]}.")
    return list(EXERCISE_NAMES[first : last + 1])


def select_exercises(texts: Iterable[str]) -> list[str]:
    """Return the exercises that `texts` name, once each and in course order, or all if none."""
    selected = {name for text in texts for name in expand_range(text)}
    return [name for name in EXERCISE_NAMES if name in selected or not selected]


def _format_suggestion(unknown_name: str) -> str:
    completions = [name for name in EXERCISE_NAMES if name.startswith(unknown_name)]
    matches = completions or get_close_matches(unknown_name.replace("++", "pp"), EXERCISE_NAMES, 1)
    if matches:
        return f"Did you mean {matches[0]}?"
    return f"The exercises are {', '.join(EXERCISE_NAMES)}."
