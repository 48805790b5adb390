"""Build the frames of Lloyd's algorithm and k-medians, which alternate assignment and update."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from kmlearn.algorithms.kmedians import MedianStep
from kmlearn.algorithms.lloyd import LloydStep
from kmlearn.core.formatting import format_count, format_indices, format_prose
from kmlearn.core.types import Floats, Ints
from kmlearn.views.frames.frame import Animation, Frame, Style, find_finite_rows
from kmlearn.views.frames.sentences import INERTIA_NAME, describe_cost_change

type Step = LloydStep | MedianStep

EUCLIDEAN_STYLE = Style(voronoi_metric="euclidean", annotations="centers", has_trails=True)
MANHATTAN_STYLE = Style(voronoi_metric="manhattan", annotations="centers", has_trails=True)


class Iteration(NamedTuple):
    """A step as the exercise `lloyd` yields it."""

    labels: Ints
    centers: Floats


def animate_lloyd(X: Floats, steps: Sequence[LloydStep]) -> Animation:
    """Build a frame for each of `steps` on the points `X`."""
    frames = _create_frames(steps, "nearest centre", "centroid")
    return Animation("Lloyd's algorithm", INERTIA_NAME, frames, EUCLIDEAN_STYLE)


def animate_kmedians(X: Floats, steps: Sequence[MedianStep]) -> Animation:
    """Build a frame for each of `steps` on the points `X`."""
    frames = _create_frames(steps, "nearest centre by Manhattan distance", "median")
    return Animation("k-medians", "Cost (total Manhattan distance)", frames, MANHATTAN_STYLE)


def animate_user_lloyd(X: Floats, steps: Sequence[Iteration]) -> Animation:
    """Build a frame for each of `steps` on `X`. They may be wrong, so no cause is stated."""
    frames: list[Frame] = []
    for number, (labels, centers) in enumerate(steps, 1):
        cost = float(np.sum((X - centers[labels]) ** 2))
        changed_rows = np.flatnonzero(labels != frames[-1].labels).tolist() if frames else []
        sentence = f"Iteration {number} changes {format_count(len(changed_rows), 'label')}."
        if not frames:
            sentence = f"Iteration 1 gives {format_count(len(centers), 'centre')}."
        if invalid := sorted(set(range(len(centers))) - set(find_finite_rows(centers))):
            sentence += f" There is NaN or infinity in {format_indices('centre', invalid)}."
        sentence += f" {describe_cost_change(frames[-1].value if frames else None, cost)}"
        frames.append(Frame("iteration", sentence, cost, labels, centers, changed_rows))
    return Animation("Your lloyd", "Cost", frames, EUCLIDEAN_STYLE)


def _create_frames(steps: Sequence[Step], assignment_rule: str, statistic: str) -> list[Frame]:
    """Build the frames. `statistic` names the point of a cluster that its centre moves to."""
    first = steps[0]
    has_skipping = any(_get_measured_rows(step) is not None for step in steps)
    action = (
        f"Each of the {len(first.labels):,} points is assigned to its {assignment_rule}."
        if first.phase == "assign"
        else "These steps begin in the middle of a run."
    )
    frames = [_create_frame(first, None, action)]
    iteration = 1
    for previous, step in pairwise(steps):
        if step.phase == "update":
            frames.append(_create_update_frame(previous, step, statistic))
        elif step.phase == "refill":
            frames.append(_create_refill_frame(previous, step))
        else:
            iteration += 1
            frames.append(_create_assignment_frame(previous, step, iteration, has_skipping))
    return frames


def _create_frame(step: Step, previous: Step | None, action: str, **marks: Any) -> Frame:
    if step.phase != "update" and (empty := _find_empty_clusters(step)):
        action += f" That leaves {format_indices('cluster', empty)} empty."
    sentence = f"{action} {describe_cost_change(previous.cost if previous else None, step.cost)}"
    return Frame(step.phase, sentence, step.cost, step.labels, step.centers, **marks)


def _create_assignment_frame(
    previous: Step, step: Step, iteration: int, has_skipping: bool
) -> Frame:
    n, changed_rows = len(step.labels), np.flatnonzero(step.labels != previous.labels).tolist()
    action = f"Iteration {iteration} changes no label, so the algorithm has converged."
    if changed_rows:
        action = (
            f"Iteration {iteration} reassigns {format_count(len(changed_rows), 'point')} (ringed) "
            "that a Voronoi boundary has crossed."
        )
    measured_rows = _get_measured_rows(step)
    if measured_rows is not None:
        action += (
            f" It computes distances for {len(measured_rows):,} of the {n:,} points, and skips "
            "the faint ones, whose labels cannot have changed."
        )
    elif has_skipping:
        action += f" It computes distances for all {n:,} points."
    marks = {"ringed_rows": changed_rows, "measured_rows": measured_rows}
    return _create_frame(step, previous, action, **marks)


def _create_update_frame(previous: Step, step: Step, statistic: str) -> Frame:
    shifts = np.linalg.norm(step.centers - previous.centers, axis=1)
    if not shifts.any():
        return _create_frame(
            step, previous, f"Every centre is already at its cluster's {statistic}."
        )
    action = (
        f"Each centre moves to the {statistic} of its cluster. "
        f"Centre {shifts.argmax()} moves farthest, by {format_prose(shifts.max())}."
    )
    if shifts[_find_empty_clusters(previous)].any():
        action += " The centre of an empty cluster moves to the point with the highest cost."
    return _create_frame(step, previous, action)


def _create_refill_frame(previous: Step, step: Step) -> Frame:
    moved = np.flatnonzero((step.centers != previous.centers).any(axis=1)).tolist()
    action = (
        f"An empty cluster is refilled: {format_indices('centre', moved)} "
        f"{'moves' if len(moved) == 1 else 'each move'} to the point with the highest cost, "
        "and the points are reassigned."
    )
    return _create_frame(
        step,
        previous,
        action,
        ringed_centers=moved,
        removed_centers=[*previous.centers[moved]],
        arrows=[np.array([previous.centers[j], step.centers[j]]) for j in moved],
    )


def _get_measured_rows(step: Step) -> list[int] | None:
    """Return the rows whose distances the assignment `step` computed, or None for all rows."""
    rows = step.measured if isinstance(step, LloydStep) and step.phase == "assign" else None
    return rows.tolist() if rows is not None and len(rows) < len(step.labels) else None


def _find_empty_clusters(step: Step) -> list[int]:
    return np.setdiff1d(range(len(step.centers)), step.labels).tolist()
