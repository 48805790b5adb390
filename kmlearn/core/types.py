"""Type aliases, and the base class of the steps that algorithms yield."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Weights = Floats | None  # None gives every point a weight of 1
RNGLike = int | np.random.Generator | None

COST_TOLERANCE = 1e-12  # a smaller relative decrease is rounding


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A step of an algorithm, which holds read-only views of its arrays."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                vars(self)[name] = view = value.view()
                view.setflags(write=False)
