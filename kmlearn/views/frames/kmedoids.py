"""Build the frames of PAM: BUILD adds medoids, and each SWAP replaces one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from kmlearn.algorithms.kmedoids import MedoidStep
from kmlearn.core.formatting import format_indices, format_prose
from kmlearn.core.types import Floats
from kmlearn.views.frames.frame import Animation, Frame, Style
from kmlearn.views.frames.sentences import describe_cost_reduction

GIVEN_MEDOIDS_YIELD, ADDITION_YIELD = 0, 1  # the two "build" yields of iterate_pam, in order


def animate_kmedoids(X: Floats, steps: Sequence[MedoidStep]) -> Animation:
    """Build a frame for each of `steps` on the points `X`."""
    frames = [replace(_create_first_frame(X, steps[0]), yield_index=_find_first_yield(steps))]
    for previous, step in pairwise(steps):
        create_frame = _create_swap_frame if step.phase == "swap" else _create_build_frame
        frames.append(create_frame(X, previous, step))
    style = Style(annotations="rows", has_spokes=True)
    return Animation("k-medoids", "Cost (total distance)", frames, style)


def _find_first_yield(steps: Sequence[MedoidStep]) -> int | None:
    """Return which "build" yield produced `steps[0]`, or None if that is ambiguous."""
    if len(steps[-1].medoids) == 1 or steps[0].phase != "build":
        return None
    return ADDITION_YIELD if len(steps[0].medoids) == 1 else GIVEN_MEDOIDS_YIELD


def _create_frame(X: Floats, step: MedoidStep, sentence: str, **marks: Any) -> Frame:
    return Frame(step.phase, sentence, step.cost, step.labels, X[step.medoids], **marks)


def _create_first_frame(X: Floats, step: MedoidStep) -> Frame:
    rows = format_indices("row", step.medoids.tolist())
    action = f"The first medoid is {rows}, and every point is assigned to it."
    if len(step.medoids) > 1:
        action = f"The initial medoids are {rows}, and each point is assigned to the nearest."
    cost = format_prose(step.cost)
    return _create_frame(X, step, f"{action} The cost, the sum of those distances, is {cost}.")


def _create_build_frame(X: Floats, previous: MedoidStep, step: MedoidStep) -> Frame:
    sentence = (
        f"Row {step.medoids[-1]} (ringed) is added as a medoid. "
        f"{describe_cost_reduction(previous.cost, step.cost)}"
    )
    new_index = len(step.medoids) - 1
    return _create_frame(X, step, sentence, ringed_centers=[new_index], yield_index=ADDITION_YIELD)


def _create_swap_frame(X: Floats, previous: MedoidStep, step: MedoidStep) -> Frame:
    index = int(np.argmax(previous.medoids != step.medoids))
    old_row, new_row = previous.medoids[index], step.medoids[index]
    sentence = (
        f"The medoid at row {old_row} (dashed) is swapped for row {new_row} (ringed). "
        f"{describe_cost_reduction(previous.cost, step.cost)}"
    )
    marks = {"removed_centers": [X[old_row]], "arrows": [X[[old_row, new_row]]]}
    return _create_frame(X, step, sentence, ringed_centers=[index], **marks)
