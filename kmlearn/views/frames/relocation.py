"""Build the frames of centre relocation: split, merge, then keep or undo."""

from collections.abc import Sequence

import numpy as np

from kmlearn.algorithms.relocate import RelocateStep
from kmlearn.api.distances import euclidean
from kmlearn.core.formatting import format_count, format_distinct, format_prose
from kmlearn.core.types import Floats, Ints
from kmlearn.views.frames.frame import Animation, Frame, Style, find_finite_rows
from kmlearn.views.frames.sentences import INERTIA_NAME, describe_cost_change


def animate_relocation(X: Floats, steps: Sequence[RelocateStep]) -> Animation:
    """Build a frame for each of `steps` on the points `X`."""
    absent_centers = np.full((max(len(step.centers) for step in steps), X.shape[1]), np.nan)
    frames: list[Frame] = []
    best = previous = Frame("", "", steps[0].cost, steps[0].labels, absent_centers)
    for step in steps:
        # The algorithm renumbers its centres. Matching them to earlier ones keeps their colours.
        indices = _match_centers(step.centers, (best if step.phase == "undo" else previous).centers)
        centers = absent_centers.copy()
        centers[indices] = step.centers
        old, new = set(find_finite_rows(previous.centers)), set(indices.tolist())
        previous = Frame(
            step.phase,
            _describe_step(step, previous, best),
            step.cost,
            indices[step.labels],
            centers,
            ringed_centers=sorted(new - old) if step.phase == "split" else [],
            removed_centers=[
                previous.centers[j] for j in sorted(old - new) if step.phase == "merge"
            ],
        )
        frames.append(previous)
        if step.phase in ("start", "keep"):
            best = previous
    return Animation("Relocating centres", INERTIA_NAME, frames, Style(voronoi_metric="euclidean"))


def _match_centers(centers: Floats, earlier_centers: Floats) -> Ints:
    """Match each of `centers` to a row of `earlier_centers`: closest pairs first, NaN rows last."""
    finite_rows = find_finite_rows(earlier_centers)
    distances = np.full((len(centers), len(earlier_centers)), np.finfo(float).max)
    if finite_rows:
        distances[:, finite_rows] = euclidean(centers, earlier_centers[finite_rows])
    indices = np.empty(len(centers), dtype=np.intp)
    for _ in centers:
        row, earlier_row = np.unravel_index(distances.argmin(), distances.shape)
        indices[row] = earlier_row
        distances[row, :] = distances[:, earlier_row] = np.inf
    return indices


def _describe_step(step: RelocateStep, previous: Frame, best: Frame) -> str:
    k = len(step.centers)
    added_count = k - len(find_finite_rows(previous.centers))
    trial_cost, best_cost = format_distinct([previous.value, best.value], is_prose=True)
    cost_change = describe_cost_change(previous.value, step.cost)
    match step.phase:
        case "start":
            return (
                f"Lloyd's algorithm refines the {format_count(k, 'centre')}. "
                f"The cost to beat is {format_prose(step.cost)}."
            )
        case "split":
            return (
                f"Splitting adds {format_count(added_count, 'centre')} (ringed) where the gain is "
                f"greatest, and all {k} are refined. {cost_change}"
            )
        case "merge":
            return (
                f"Merging removes {format_count(-added_count, 'centre')} (dashed) where the loss "
                f"is least, leaving {k}. {cost_change}"
            )
        case "keep":
            return (
                f"A cost of {trial_cost} beats the best so far, {best_cost}: the centres are kept."
            )
        case "undo":
            return (
                f"A cost of {trial_cost} does not beat {best_cost}: the best centres are restored."
            )
