"""Map each type of step to the function that builds its frames."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from kmlearn.algorithms.dbscan import DBSCANStep, iterate_dbscan
from kmlearn.algorithms.gaussian_mixture import MixtureStep, iterate_em
from kmlearn.algorithms.kmeanspp import SeedStep, iterate_kmeanspp
from kmlearn.algorithms.kmedians import MedianStep, iterate_kmedians
from kmlearn.algorithms.kmedoids import MedoidStep, iterate_pam
from kmlearn.algorithms.linkage import Merge, iterate_linkage
from kmlearn.algorithms.lloyd import LloydStep, iterate_lloyd
from kmlearn.algorithms.relocate import RelocateStep, iterate_relocation
from kmlearn.core.types import Floats
from kmlearn.views.frames.dbscan import animate_dbscan
from kmlearn.views.frames.frame import Animation
from kmlearn.views.frames.gaussian_mixture import animate_mixture
from kmlearn.views.frames.kmeanspp import animate_kmeanspp
from kmlearn.views.frames.kmedoids import animate_kmedoids
from kmlearn.views.frames.linkage import RowMerge, animate_linkage, animate_user_linkage
from kmlearn.views.frames.lloyd import (
    Iteration,
    animate_kmedians,
    animate_lloyd,
    animate_user_lloyd,
)
from kmlearn.views.frames.relocation import animate_relocation


class FrameBuilder(NamedTuple):
    """The function that animates a type of step, and the textbook function that yields it."""

    animate: Callable[[Floats, Any], Animation]
    generator_function: Callable[..., Any] | None = None


FRAME_BUILDERS: dict[type, FrameBuilder] = {
    LloydStep: FrameBuilder(animate_lloyd, iterate_lloyd),
    MedianStep: FrameBuilder(animate_kmedians, iterate_kmedians),
    SeedStep: FrameBuilder(animate_kmeanspp, iterate_kmeanspp),
    MedoidStep: FrameBuilder(animate_kmedoids, iterate_pam),
    RelocateStep: FrameBuilder(animate_relocation, iterate_relocation),
    Merge: FrameBuilder(animate_linkage, iterate_linkage),
    MixtureStep: FrameBuilder(animate_mixture, iterate_em),
    DBSCANStep: FrameBuilder(animate_dbscan, iterate_dbscan),
    Iteration: FrameBuilder(animate_user_lloyd),
    RowMerge: FrameBuilder(animate_user_linkage),
}
GENERATOR_CODE_OBJECTS = {
    function.__code__ for _, function in FRAME_BUILDERS.values() if function is not None
}


def create_animation(X: Floats, steps: Sequence[Any]) -> Animation:
    """Build the frames for `steps`, which `read_steps` has validated against the points `X`."""
    animate, generator_function = FRAME_BUILDERS[type(steps[0])]
    return replace(animate(X, steps), generator_function=generator_function)
