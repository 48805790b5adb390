"""Parse the names of answer files. The exercise's name identifies a file, never its number."""

import re
from pathlib import PurePath

from kmlearn.course import EXERCISE_NAMES

CODE_FILENAME = re.compile(
    r"""
    (?P<stem> [^.] .*? )
    (?: \ ?\(\d+\) | [- ]\d+ | (?:\ -)?\ copy )*  # added to a copy by browsers and file managers
    \. (?P<format> py | ipynb )
    (?: \.py | \.txt )?                           # added where extensions are hidden
    """,
    re.IGNORECASE | re.VERBOSE,
)
ANSWER_STEM = re.compile(r"(?:\d+[-_. ]*)?(?P<name>[a-z]+(?:_[a-z]+)*)", re.IGNORECASE)


def is_code_file(path: str | PurePath) -> bool:
    """Return whether `path` names a Python file or a notebook."""
    return CODE_FILENAME.fullmatch(PurePath(path).name) is not None


def parse_module_name(path: str | PurePath) -> str | None:
    """Return the stem that the Python file `path` had before it was copied or downloaded.

    >>> parse_module_name("week 1/helpers-2.py")
    'helpers'
    """
    match = CODE_FILENAME.fullmatch(PurePath(path).name)
    return match["stem"] if match and match["format"].lower() == "py" else None


def parse_exercise_name(path: str | PurePath) -> str | None:
    """Return the name in the Python file `path`, which need not be that of an exercise.

    >>> parse_exercise_name("week 1/07_Assign (1).PY")
    'assign'
    """
    match = ANSWER_STEM.fullmatch(parse_module_name(path) or "")
    return match["name"].lower() if match else None


def is_answer_file(path: str | PurePath) -> bool:
    """Return whether `path` is named after an exercise."""
    return parse_exercise_name(path) in EXERCISE_NAMES
