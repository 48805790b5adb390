"""Build the frames of k-means++: each chosen centre, with the probabilities of its draw."""

from collections.abc import Sequence

import numpy as np

from kmlearn.algorithms.kmeanspp import SeedStep
from kmlearn.core.formatting import format_prose
from kmlearn.core.types import Floats
from kmlearn.views.frames.frame import Animation, Frame, Style
from kmlearn.views.frames.sentences import describe_cost_change
from kmlearn.views.palette import UNASSIGNED


def animate_kmeanspp(X: Floats, steps: Sequence[SeedStep]) -> Animation:
    """Build a frame for each of `steps` on the points `X`."""
    frames: list[Frame] = []
    labels = np.full(len(X), UNASSIGNED)
    for step in steps:
        centers = X[step.chosen]
        cost = float(np.min([np.sum((X - c) ** 2, axis=1) for c in centers], axis=0).sum())
        cost_change = describe_cost_change(frames[-1].value if frames else None, cost)
        frames.append(
            Frame(
                "draw",
                f"{_describe_draw(step)} {cost_change}",
                cost,
                labels,
                centers,
                ringed_centers=[len(centers) - 1],
                probabilities=step.probabilities,
            )
        )
    return Animation("k-means++", "Cost (sum of D²)", frames, Style(annotations="rows"))


def _describe_draw(step: SeedStep) -> str:
    row, probabilities = step.chosen[-1], step.probabilities
    chosen, highest = (
        f"{format_prose(100 * p, digits=2)}%" for p in (probabilities[row], probabilities.max())
    )
    if len(step.chosen) == 1:
        is_uniform = np.allclose(probabilities, probabilities[0])
        rule = f"uniformly, 1 in {len(probabilities):,}" if is_uniform else "by weight"
        return (
            f"The first centre is drawn {rule}. A halo's area shows the point's probability. "
            f"The draw gives row {row} (ringed)."
        )
    is_highest = probabilities[row] == probabilities.max()
    rank = "no point had more" if is_highest else f"the highest was {highest}"
    return (
        "A point's probability is proportional to D², its squared distance to the nearest centre. "
        f"The draw gives row {row} (ringed), with probability {chosen}; {rank}."
    )
