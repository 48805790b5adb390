"""Consume the steps of a run, and validate them against the points."""

import traceback
from collections.abc import Iterable
from itertools import islice
from types import CodeType, GeneratorType
from typing import Any, NamedTuple

import numpy as np

from kmlearn import api
from kmlearn.algorithms.dbscan import DBSCANStep
from kmlearn.algorithms.gaussian_mixture import MixtureStep
from kmlearn.algorithms.kmeanspp import SeedStep
from kmlearn.algorithms.kmedoids import MedoidStep
from kmlearn.algorithms.linkage import Merge
from kmlearn.api.linkage import cut
from kmlearn.core.types import Floats
from kmlearn.core.validation import validate_indices, validate_vector
from kmlearn.views.frames.builders import FRAME_BUILDERS, GENERATOR_CODE_OBJECTS
from kmlearn.views.frames.linkage import RowMerge
from kmlearn.views.frames.lloyd import Iteration
from kmlearn.views.tracing import LineTrace, trace_steps

MAX_STEPS = 2000
MAX_CENTERS = 120


class Failure(NamedTuple):
    """The message of the error that ended a run, and its line in the generator, if known."""

    message: str
    line: int | None = None


class TracedRun(NamedTuple):
    """The validated steps of a run.

    Attributes:
        steps: the steps, all of one type in FRAME_BUILDERS.
        traces: for each step, the lines that ran.
        code: the generator's code object, or None if the steps were not a generator.
        is_library_generator: whether kmlearn defines that generator.
        failure: the error that ended the run.
    """

    steps: list[Any]
    traces: list[LineTrace]
    code: CodeType | None
    is_library_generator: bool
    failure: Failure | None


def read_steps(
    X: Floats, steps: Iterable[Any], name: str = "steps", *, catch_errors: bool = False
) -> TracedRun:
    """Consume `steps`, the argument called `name`, and validate each against the points `X`.

    If `catch_errors`, an exception or an invalid step ends the run and is stored as its failure.
    """
    if not isinstance(steps, Iterable) or hasattr(steps, "labels"):
        raise TypeError(
            f"{name} must be a generator or a list of steps, such as lloyd_steps(X, centers), "
            f"not a {type(steps).__name__}"
        )
    if isinstance(steps, np.ndarray):
        cut(steps, 1)  # raises ValueError unless the array is a linkage matrix
        steps = [Merge(int(a), int(b), height, int(size)) for a, b, height, size in steps.tolist()]
    code, is_library_generator = None, False
    if isinstance(steps, GeneratorType) and steps.gi_frame:
        code = steps.gi_code
        is_library_generator = steps.gi_frame.f_globals.get("__package__") == api.__name__

    validated: list[Any] = []
    traces, failure = [], None
    code_objects = GENERATOR_CODE_OBJECTS | ({code} if code else set())
    try:
        for step, trace in islice(trace_steps(steps, code_objects), MAX_STEPS + 1):
            validated.append(_validate_step(X, step, f"{name}: step {len(validated) + 1}"))
            traces.append(trace)
    except Exception as error:
        if not catch_errors:
            raise
        failure = _create_failure(error, code)

    if not validated and not catch_errors:
        raise ValueError(f"{name} is empty. A generator can be read only once: create it again")
    if len(validated) > MAX_STEPS and catch_errors:
        failure = Failure("The generator does not stop.")
    elif len(validated) > MAX_STEPS:
        raise ValueError(
            f"{name} has more than {MAX_STEPS:,} steps, the most that can be shown. Use fewer "
            f"points, or only the first steps: itertools.islice({name}, 100)"
        )
    if len({type(step) for step in validated}) > 1:
        raise ValueError(f"{name} mixes the steps of different algorithms")
    return TracedRun(validated, traces, code, is_library_generator, failure)


def validate_step_index(index: int, name: str, step_count: int) -> int:
    """Convert `index`, the argument called `name`, to a non-negative index below `step_count`."""
    if not isinstance(index, int | np.integer) or not -step_count <= index < step_count:
        raise ValueError(f"{name} must be a step index from 0 to {step_count - 1}, not {index!r}")
    return int(index) % step_count


class InvalidStepError(ValueError):
    """A step does not match the points. `reason` is the message without the step's position."""

    def __init__(self, description: str, reason: str = "") -> None:
        super().__init__(f"{description} cannot be shown: {reason}")
        self.reason = reason


def _create_failure(error: Exception, code: CodeType | None) -> Failure:
    if isinstance(error, InvalidStepError):
        return Failure(f"This step cannot be drawn: {error.reason}")
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code is code]
    return Failure(f"{type(error).__name__}: {error}", lines[-1] if lines else None)


def _validate_step(X: Floats, step: Any, description: str) -> Any:
    """Return `step` as a type in FRAME_BUILDERS. Tuples are copied: user code may reuse arrays."""
    try:
        if isinstance(step, Merge):
            return step
        if isinstance(step, tuple | list) and len(step) == 2:
            return _validate_iteration(X, *step)
        if isinstance(step, tuple | list) and len(step) == 3:
            a, b = (validate_indices(list(rows), "a cluster", len(X)) for rows in step[:2])
            return RowMerge(a, b, float(validate_vector([step[2]], "the height")[0]))
        if type(step) not in FRAME_BUILDERS:
            raise TypeError(
                "it must come from one of kmlearn's …_steps functions, or be "
                f"(labels, centers) or (a, b, height), but its type is {type(step).__name__}"
            )
        _validate_library_step(X, step)
    except (TypeError, ValueError) as error:
        raise InvalidStepError(description, str(error)) from None
    return step


def _validate_library_step(X: Floats, step: Any) -> None:
    match step:
        case SeedStep():
            point_count = len(step.probabilities)
        case MixtureStep():
            point_count = len(step.responsibilities)
        case _:
            point_count = len(step.labels)
    if point_count != len(X):
        raise ValueError(f"it is of {point_count:,} points, but X has {len(X):,}")
    if isinstance(step, SeedStep | MedoidStep):
        _validate_centers(X, X[step.chosen if isinstance(step, SeedStep) else step.medoids])
    elif not isinstance(step, DBSCANStep):
        centers = step.means if isinstance(step, MixtureStep) else step.centers
        _validate_centers(X, centers)
        # A mean or a median of some points lies within their bounding box.
        is_inside = np.isclose(centers, centers.clip(X.min(axis=0), X.max(axis=0))).all(axis=1)
        if step.phase in ("update", "keep", "maximization") and not is_inside.any():
            raise ValueError("its centres are outside X: pass the same points, scaled the same way")


def _validate_centers(X: Floats, centers: Floats) -> None:
    if centers.ndim != 2 or centers.shape[1] != X.shape[1]:
        raise ValueError(f"its centers have shape {centers.shape}, not (k, {X.shape[1]})")
    if len(centers) > MAX_CENTERS:
        raise ValueError(f"it has {len(centers):,} centres, and the limit is {MAX_CENTERS}")


def _validate_iteration(X: Floats, labels: Any, centers: Any) -> Iteration:
    positions = np.array(centers, dtype=float)
    if positions.ndim == 1 and X.shape[1] == 1:
        positions = positions[:, None]
    _validate_centers(X, positions)
    positions[~np.isfinite(positions)] = np.nan
    return Iteration(validate_indices(labels, "labels", len(positions), len(X)), positions)
