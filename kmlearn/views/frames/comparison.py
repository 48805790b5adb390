"""Build the two animations that compare a user's steps with the expected steps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kmlearn.algorithms.linkage import Merge
from kmlearn.algorithms.lloyd import LloydStep
from kmlearn.core.formatting import (
    format_count,
    format_distinct,
    format_indices,
    format_point,
)
from kmlearn.core.types import Floats
from kmlearn.views.frames.builders import create_animation
from kmlearn.views.frames.frame import Animation, Frame
from kmlearn.views.frames.linkage import RowMerge, convert_to_row_merges, describe_cluster
from kmlearn.views.frames.lloyd import Iteration
from kmlearn.views.frames.step_reader import TracedRun, read_steps, validate_step_index
from kmlearn.views.palette import UNASSIGNED

RELATIVE_TOLERANCE = 1e-6  # of the range of the data


def create_comparison(
    X: Floats, run: TracedRun, expected: Iterable[Any], wrong_index: int | None
) -> tuple[list[Animation], int | None]:
    """Return the animations of `run` and `expected` on `X`, and the index of the wrong step.

    If `run` failed, or `wrong_index` is its length, it gets one more frame that says how it ended.
    """
    expected_steps = _convert_to_user_steps(X, read_steps(X, expected, "expected").steps)
    actual_steps = _convert_to_user_steps(X, run.steps)
    if actual_steps and type(actual_steps[0]) is not type(expected_steps[0]):
        raise ValueError("steps and expected must come from the same algorithm")
    reference = create_animation(X, expected_steps)
    actual = create_animation(X, actual_steps) if actual_steps else replace(reference, frames=[])
    frames, expected_frames = list(actual.frames), list(reference.frames)

    if run.failure or wrong_index == len(frames) or not frames:
        wrong_index = len(frames) if wrong_index is None else wrong_index
        frames.append(_create_final_frame(X, frames, run, len(expected_frames)))
    if wrong_index is not None:
        index = wrong_index = validate_step_index(wrong_index, "wrong", len(frames))
        if index < min(len(actual_steps), len(expected_steps)):
            sentence, marks = _describe_difference(X, actual_steps[index], expected_steps[index])
            sentence = f"{frames[index].sentence} {sentence}".strip()
            frames[index] = replace(frames[index], sentence=sentence, **marks)
            expected_frames[index] = replace(expected_frames[index], **marks)
    return [replace(actual, frames=frames), replace(reference, frames=expected_frames)], wrong_index


def _convert_to_user_steps(X: Floats, steps: Sequence[Any]) -> Sequence[Any]:
    """Convert the library's `steps` to what the exercises `lloyd` and `agglomerate` yield."""
    if not steps or isinstance(steps[0], Iteration | RowMerge):
        return steps
    if isinstance(steps[0], Merge):
        return convert_to_row_merges(len(X), steps)
    if isinstance(steps[0], LloydStep):
        updates = [step for step in steps if step.phase == "update"] or steps[-1:]
        return [Iteration(step.labels, step.centers) for step in updates]
    raise ValueError("expected can be used only with Lloyd's algorithm and linkage")


def _create_final_frame(
    X: Floats, frames: list[Frame], run: TracedRun, expected_count: int
) -> Frame:
    """Repeat the last of `frames`, with a sentence about the way that `run` ended."""
    progress = f"after {format_count(len(frames), 'step')}" if frames else "before its first step"
    if run.failure:
        location = f" at line {run.failure.line}" if run.failure.line else ""
        phase, sentence = "error", f"Your code fails{location}, {progress}. {run.failure.message}"
    else:
        phase, sentence = "end", f"Your code stops {progress}."
        if expected_count > len(frames):
            sentence += f" The expected run goes on for {expected_count - len(frames):,} more."
    if not frames:
        return Frame(phase, sentence, np.nan, np.full(len(X), UNASSIGNED), X[:0])
    return Frame(phase, sentence, np.nan, frames[-1].labels, frames[-1].centers)


def _describe_difference(X: Floats, actual: Any, expected: Any) -> tuple[str, dict[str, Any]]:
    """Return a sentence on how the step `actual` differs from `expected`, and the Frame marks."""
    if isinstance(actual, RowMerge):
        _, height = format_distinct([actual.height, expected.height], is_prose=True)
        clusters = f"{describe_cluster(expected.a)} with {describe_cluster(expected.b)}"
        return f"The expected step merges {clusters}, at height {height}.", {}
    if actual.centers.shape != expected.centers.shape:
        return f"The expected step has {format_count(len(expected.centers), 'centre')}.", {}

    rows = np.flatnonzero(actual.labels != expected.labels).tolist()
    errors = np.abs(actual.centers - expected.centers).max(axis=1)
    centers = np.flatnonzero(~(errors <= RELATIVE_TOLERANCE * np.ptp(X, axis=0).max())).tolist()
    sentences = []
    if rows:
        sentences.append(f"The labels differ in {format_indices('row', rows)} (ringed).")
    if centers:
        positions = [format_point(step.centers[centers[0]]) for step in (actual, expected)]
        sentences.append(
            f"Centre {centers[0]} (ringed) is at {positions[0]}, and is expected at {positions[1]}."
        )
    return " ".join(sentences), {"ringed_rows": rows, "ringed_centers": centers}
