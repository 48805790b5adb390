"""Build the frames of EM: covariance ellipses, and points coloured by their responsibilities."""

from collections.abc import Sequence

import numpy as np

from kmlearn.algorithms.gaussian_mixture import MixtureStep
from kmlearn.core.formatting import format_count, format_distinct, format_prose
from kmlearn.core.types import Floats
from kmlearn.views.frames.frame import Animation, Components, Frame, Style

MIN_CONFIDENT_RESPONSIBILITY = 0.9


def animate_mixture(X: Floats, steps: Sequence[MixtureStep]) -> Animation:
    """Build a frame for each of `steps` on the points `X`."""
    frames = [
        Frame(
            step.phase,
            _describe_step(previous, step, is_one_dimensional=X.shape[1] == 1),
            step.log_likelihood,
            step.responsibilities.argmax(axis=1),
            step.means,
            components=Components(step.weights, step.covariances),
            responsibilities=step.responsibilities,
        )
        for previous, step in zip([None, *steps], steps, strict=False)
    ]
    return Animation(
        "EM for a Gaussian mixture",
        "Log-likelihood",
        frames,
        Style(annotations="centers"),
        has_zero_baseline=False,
        short_value_name="log L",
    )


def _describe_step(
    previous: MixtureStep | None, step: MixtureStep, is_one_dimensional: bool
) -> str:
    if step.phase == "expectation":
        is_uncertain = step.responsibilities.max(axis=1) < MIN_CONFIDENT_RESPONSIBILITY
        return (
            "The E step computes each point's responsibilities, shown as a blend of colours. "
            f"The largest is below {MIN_CONFIDENT_RESPONSIBILITY:.0%} for "
            f"{format_count(np.count_nonzero(is_uncertain), 'point')}."
        )
    spread = "variance" if is_one_dimensional else "covariance"
    action = f"The M step fits each component's weight, mean and {spread} to the responsibilities."
    if previous is None:
        legend = (
            "Each curve is a weighted density."
            if is_one_dimensional
            else "Ellipses mark 1 and 2 standard deviations."
        )
        return f"{action} {legend} The log-likelihood is {format_prose(step.log_likelihood)}."
    old, new = format_distinct([previous.log_likelihood, step.log_likelihood], is_prose=True)
    if old == new:
        return f"{action} The log-likelihood stays at {new}."
    direction = "rises" if step.log_likelihood > previous.log_likelihood else "falls"
    return f"{action} The log-likelihood {direction} from {old} to {new}."
