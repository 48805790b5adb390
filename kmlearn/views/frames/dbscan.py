"""Build the frames of DBSCAN: each cluster grows from the neighbourhoods of its core points."""

from collections.abc import Sequence

import numpy as np

from kmlearn.algorithms.dbscan import NOISE, DBSCANStep
from kmlearn.core.formatting import format_count, format_prose, join_items
from kmlearn.core.types import Floats
from kmlearn.views.frames.frame import Animation, Frame, Style


def animate_dbscan(X: Floats, steps: Sequence[DBSCANStep]) -> Animation:
    """Build a frame for each of `steps` on the points `X`."""
    frames = []
    for previous, step in zip([None, *steps], steps, strict=False):
        sentence, is_final = _describe_step(previous, step), _is_final(previous, step)
        if is_final:
            noise_count = np.count_nonzero(step.labels == NOISE)
            sentence += (
                " The result is "
                f"{format_count(step.labels.max() + 1, 'cluster')} and "
                f"{format_count(noise_count, 'noise point')}."
            )
        clustered_count = int(np.count_nonzero(step.labels != NOISE))
        marks = {"frontier_rows": step.frontier.tolist(), "is_final": is_final}
        frames.append(Frame(step.phase, sentence, clustered_count, step.labels, X[:0], **marks))
    core_rows = np.flatnonzero(steps[0].is_core).tolist()
    style = Style(annotations="rows", core_rows=core_rows, eps=float(steps[0].eps))
    return Animation("DBSCAN", "Points in a cluster", frames, style, short_value_name="clustered")


def _is_final(previous: DBSCANStep | None, step: DBSCANStep) -> bool:
    """Return whether every core point has been expanded by the end of `step`."""
    if previous is None:
        return not step.is_core.any()
    return bool((previous.labels[step.is_core] != NOISE).all()) and step.phase == "expand"


def _describe_step(previous: DBSCANStep | None, step: DBSCANStep) -> str:
    if step.phase == "core":
        return (
            f"A core point has at least min_samples points within eps = {format_prose(step.eps)}, "
            f"itself included. That holds for {np.count_nonzero(step.is_core):,} of the "
            f"{len(step.labels):,} points (filled)."
        )
    cluster, frontier = step.labels[step.frontier[0]], step.frontier.tolist()
    if step.phase == "start":
        return (
            f"Row {frontier[0]} is a core point in no cluster, so it starts cluster {cluster}. "
            "Its neighbourhood, of radius eps, is shaded."
        )
    if previous is None:
        return "These steps begin in the middle of a run."
    is_new = step.labels != previous.labels
    counts = {
        "core point": np.count_nonzero(is_new & step.is_core),
        "border point": np.count_nonzero(is_new & ~step.is_core),
    }
    additions = join_items(format_count(count, noun) for noun, count in counts.items() if count)
    subject = f"The neighbourhoods of {len(frontier):,} core points add"
    if len(frontier) == 1:
        subject = f"The neighbourhood of row {frontier[0]} adds"
    action = f"{subject} {additions or 'no point'} to cluster {cluster}"
    if counts["core point"]:
        return f"{action}."
    size = format_count(np.count_nonzero(step.labels == cluster), "point")
    return f"{action}, which is now complete at {size}."
