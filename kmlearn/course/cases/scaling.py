"""Generate cases for the exercises that scale each column of `X`."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import SINGLE_FEATURE
from kmlearn.grading.exercise import Case

# The mean of a column of one of these is exact. That of 0.1 is not, and would fail `sd == 0`.
CONSTANT_VALUES = (-8, -2.5, 1.25, 7, 4000)


def generate_scaling_cases(rng: Generator) -> Iterator[Case]:
    """Draw from `rng` matrices at every scale, some with constant columns."""
    for X in random_data.generate_point_sets(rng, [(4, 2), (3, 3), (4, 4), (3, 5), (5, 1)]):
        yield Case(X=X)
    yield Case(X=random_data.generate_integer_points(rng, 2, 5, limit=9))
    for n in (5, 12, 30):
        X = random_data.generate_float_points(rng, n, 3, 1.0)
        yield Case(X=X * rng.permutation(random_data.SCALES))
    for sign in (1, -1):
        yield Case(X=sign * (random_data.generate_float_points(rng, 20, 2, 1.0) + 5))
    for X in random_data.generate_point_sets(rng, [(3, 2), (6, 4)]):
        columns = rng.choice(X.shape[1], X.shape[1] // 2, replace=False)
        X[:, columns] = rng.choice(CONSTANT_VALUES, len(columns))
        yield Case(X=X)
    yield Case(X=np.zeros((4, 3)))


def get_constant_column_mask(X: Array) -> Array:
    return (X[0] == X).all(axis=0)


def has_well_conditioned_columns(case: Case) -> bool:
    """Return whether each column of `case.X` is constant or varies well above rounding error."""
    has_large_range = np.ptp(case.X, axis=0) > np.abs(case.X).max(axis=0) / 8
    return bool((get_constant_column_mask(case.X) | has_large_range).all())


SCALING_EDGE_CASES = {
    "a constant column": lambda case: get_constant_column_mask(case.X).any(),
    **SINGLE_FEATURE,
}
