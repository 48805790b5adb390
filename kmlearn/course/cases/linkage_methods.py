"""The linkage methods of the exercises on agglomerative clustering."""

from collections.abc import Callable

import numpy as np

# Each reduces the pairwise distances between two clusters to one distance.
LINKAGE_REDUCTIONS: dict[str, Callable[..., float]] = {
    "single": np.min,
    "complete": np.max,
    "average": np.mean,
}
LINKAGE_METHODS = tuple(LINKAGE_REDUCTIONS)
SWAPPED_METHODS = {"single": "complete", "complete": "single", "average": "average"}
