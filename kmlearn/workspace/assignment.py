"""Read an assignment file: the exercises, points and seed that every command grades with."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
lazy import tomllib

from kmlearn.course import EXERCISE_NAMES
from kmlearn.grading.verdict import Verdict
from kmlearn.workspace import UsageError
from kmlearn.workspace.names import resolve_exercise, select_exercises

ASSIGNMENT_KEYS = ("seed", "partial_credit", "due", "points", "overrides")
SCORE_DECIMALS = 4


@dataclass(frozen=True)
class Assignment:
    """The exercises to grade and the rules that turn their verdicts into scores.

    Attributes:
        points: the maximum score of each exercise, in course order.
        seed: the seed of the generated cases.
        partial_credit: the fraction of the points for an answer that fails only edge cases.
        due: the deadline in local time, for downloads that give only a submission time.
        overrides: the scores that replace the grader's, by student and then by exercise.
        is_from_file: whether an assignment file gave these values.
    """

    points: Mapping[str, float]
    seed: int = 0
    partial_credit: float = 0
    due: datetime | None = None
    overrides: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    is_from_file: bool = False

    @property
    def names(self) -> list[str]:
        return list(self.points)

    @property
    def total_points(self) -> float:
        return sum_scores(self.points.values())

    def compute_score(self, verdict: Verdict) -> float:
        """Return the points that `verdict` earns, before any override."""
        return self.compute_status_score(
            verdict.name, verdict.status, bool(verdict.failed_edge_cases)
        )

    def compute_status_score(self, name: str, status: str, fails_only_edge_cases: bool) -> float:
        """Return the points that exercise `name` earns with a verdict of `status`."""
        if status == "passed":
            return self.points[name]
        return round_score(self.points[name] * self.partial_credit * fails_only_edge_cases)


def round_score(score: float) -> float:
    """Round `score` to SCORE_DECIMALS. A whole number becomes an int, so that it prints as `2`."""
    rounded = round(score, SCORE_DECIMALS)
    return int(rounded) if rounded.is_integer() else rounded


def sum_scores(scores: Iterable[float]) -> float:
    """Return the rounded sum of `scores`."""
    return round_score(sum(scores))


def resolve_assignment(path: Path | None, only: Sequence[str], seed: int | None) -> Assignment:
    """Combine the command-line options into an assignment.

    Args:
        path: the assignment file, or None for one point per exercise.
        only: the exercises as typed. With `path`, they select a subset of its exercises.
        seed: the value of --seed, which takes precedence over the file's.
    """
    if seed is not None and seed < 0:
        raise UsageError(f"--seed must be 0 or more, not {seed}.")
    assignment = read_assignment(path) if path else Assignment(dict.fromkeys(EXERCISE_NAMES, 1))
    names = select_exercises(only) if only else assignment.names
    if unassigned := [name for name in names if name not in assignment.points]:
        raise UsageError(
            f"{path} does not assign {', '.join(unassigned)}. "
            f"Its exercises are {', '.join(assignment.names)}."
        )
    points = {name: assignment.points[name] for name in names}
    return replace(assignment, points=points, seed=assignment.seed if seed is None else seed)


def read_assignment(path: Path) -> Assignment:
    """Read and validate the TOML file at `path`. Raise UsageError if it is invalid."""
    try:
        return _parse_assignment(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it with the UTF-8 encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path} is not valid TOML: {error}.") from None
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def _parse_assignment(document: dict[str, Any]) -> Assignment:
    if unknown := [key for key in document if key not in ASSIGNMENT_KEYS]:
        raise UsageError(f"unknown key {unknown[0]!r}. The keys are {', '.join(ASSIGNMENT_KEYS)}.")
    points = _parse_scores(document.get("points", {}), "points")
    if not points:
        raise UsageError("a [points] table must list at least one exercise, as in `assign = 2`.")
    seed = document.get("seed", 0)
    if type(seed) is not int or seed < 0:
        raise UsageError(f"seed must be an integer of 0 or more, not {seed!r}.")
    partial_credit = _parse_number(document.get("partial_credit", 0), "partial_credit")
    if partial_credit > 1:
        raise UsageError(f"partial_credit must be a fraction from 0 to 1, not {partial_credit}.")
    overrides = _parse_overrides(document.get("overrides", {}), points)
    due = _parse_due(document.get("due"))
    return Assignment(points, seed, partial_credit, due, overrides, is_from_file=True)


def _parse_scores(table: Any, table_name: str) -> dict[str, float]:
    """Validate a TOML table of scores, and return it keyed by exercise name in course order."""
    if not isinstance(table, dict):
        raise UsageError(f"{table_name} must be a table, as in [{table_name}] `assign = 2`.")
    scores = {}
    for key, value in table.items():
        if key in ASSIGNMENT_KEYS:
            raise UsageError(f"{key} is inside [{table_name}]. Move it above the first table.")
        if isinstance(value, dict):
            raise UsageError(f"[{table_name}.{key}] is nested. Quote a key that contains a dot.")
        name = resolve_exercise(key)
        if name in scores:
            raise UsageError(f"[{table_name}] lists {name} twice.")
        scores[name] = _parse_number(value, f"{table_name}.{key}")
    return {name: scores[name] for name in EXERCISE_NAMES if name in scores}


def _parse_overrides(table: Any, points: Mapping[str, float]) -> dict[str, dict[str, float]]:
    if not isinstance(table, dict):
        raise UsageError('overrides must have a table for each student, as in [overrides."ana"].')
    overrides = {key: _parse_scores(scores, f"overrides.{key}") for key, scores in table.items()}
    for student, scores in overrides.items():
        if unassigned := [name for name in scores if name not in points]:
            raise UsageError(f"[overrides.{student}] has {unassigned[0]}, but [points] does not.")
    return overrides


def _parse_number(value: Any, key: str) -> float:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise UsageError(f"{key} must be a number of 0 or more, not {value!r}.")
    return round_score(value)


def _parse_due(value: Any) -> datetime | None:
    match value:
        case None:
            return None
        case datetime(tzinfo=None):
            return value
        case date() if not isinstance(value, datetime):
            return datetime.combine(value, time.max)
    raise UsageError(f"due must be an unquoted local time such as 2027-03-01T17:00, not {value!s}.")
