"""Draw the small integer inputs that several kinds of problem share."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.distances import manhattan
from kmlearn.core.types import Floats
from kmlearn.course.problems.problem import require


def draw_grid_points(rng: Generator, count: int, width: int = 9, height: int = 7) -> Floats:
    """Draw `count` distinct points with x in 1 to `width` and y in 1 to `height`."""
    cells = rng.permutation(width * height)[:count]
    return np.column_stack(np.divmod(cells, height)) + 1.0


def draw_distinct_values(rng: Generator, count: int, maximum: int) -> Floats:
    """Draw `count` distinct integers from 1 to `maximum`, in ascending order."""
    return np.sort(rng.permutation(maximum)[:count]).astype(float) + 1


def draw_deviations(rng: Generator, count: int, limit: int) -> Floats:
    """Draw `count` integers of magnitude at most `limit` that add up to 0 and are not all 0."""
    deviations = rng.integers(-limit, limit + 1, count)
    deviations[-1] -= deviations.sum()
    require(abs(deviations[-1]) <= limit and deviations.any())
    return deviations.astype(float)


def draw_distance_matrix(rng: Generator, count: int) -> Floats:
    """Draw the integer distances between `count` points, which obey the triangle inequality."""
    X = draw_grid_points(rng, count, 11, 9)
    return manhattan(X, X)
