"""Edge cases that several exercises share, as entries of `Exercise.edge_cases`."""

import numpy as np
from numpy.typing import NDArray as Array


def has_duplicate_rows(points: Array) -> bool:
    return len(np.unique(points, axis=0)) < len(points)


SINGLE_POINT = {"a single point": lambda case: len(case.X) == 1}
SINGLE_FEATURE = {"a single feature": lambda case: case.X.shape[1] == 1}
SINGLE_CLUSTER = {"a single cluster": lambda case: len(case.centers) == 1}
DUPLICATE_POINTS = {"duplicate points": lambda case: has_duplicate_rows(case.X)}
EXTREME_K = {
    "a single cluster": lambda case: case.k == 1,
    "a cluster for every point": lambda case: case.k == len(case.X),
}
