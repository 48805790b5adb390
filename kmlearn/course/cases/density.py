"""Generate, validate and simplify cases of `X`, `eps` and `min_samples` for DBSCAN."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

from kmlearn.algorithms.distances import euclidean
from kmlearn.course.cases import random_data
from kmlearn.course.cases.edge_cases import DUPLICATE_POINTS, SINGLE_FEATURE
from kmlearn.grading.exercise import Case
from kmlearn.grading.schemas import ArraySchema

# X is not a FloatArray, because shrinking would rescale it and not eps.
DENSITY_SCHEMAS = {"X": ArraySchema("n d")}
MIN_RELATIVE_MARGIN = 1e-3  # between eps and any distance that is not exactly eps


def choose_eps(X: Array, min_samples: int, core_fraction: float) -> float:
    """Choose a radius that makes about `core_fraction` of `X` core points, far from any tie."""
    D = euclidean(X, X)
    core_distances = np.sort(D, axis=1)[:, max(min_samples - 1, 1)]
    distances = np.unique(D)
    index = np.searchsorted(distances, np.sort(core_distances)[int(core_fraction * len(X))])
    candidates = np.append(distances, 2 * distances[-1])[index : index + 6]
    widest = np.diff(candidates).argmax()
    low, high = candidates[widest : widest + 2]
    decimals = math.ceil(-math.log10((high - low) / 2))  # few enough to read in a message
    return round(float(low + high) / 2, decimals)


def generate_density_cases(rng: Generator) -> Iterator[Case]:
    """Draw from `rng` ordinary cases, then distances near eps, duplicates and extreme values."""
    for n, d, min_samples in [(6, 2, 3), (9, 1, 2), (12, 4, 3), (24, 2, 4), (18, 3, 5)]:
        for X in random_data.generate_point_sets(rng, [(n, d)]):
            yield Case(X=X, eps=choose_eps(X, min_samples, 0.3), min_samples=min_samples)
    # Distances of exactly eps, which every formula computes without rounding error.
    for points, radius, min_samples in [
        ([[0, 0], [3, 4], [20, 0]], 5, 2),
        ([[0, 0], [1, 0], [0, 1], [3, 3]], 1, 3),
        ([[0, 0], [2, 0], [4, 0], [5, 0], [7, 0], [12, 0]], 2, 3),
        ([[0, 0], [1, 0], [0, 1], [4, 4], [40, 0], [41, 0], [40, 1]], 5, 3),
    ]:
        X = rng.permutation(points) + rng.integers(5)
        yield Case(X=X, eps=float(radius), min_samples=min_samples)
    # Distances just above and just below eps.
    for eps in (0.002, 2.0):
        X = eps * np.array([[0, 0], [0, 1.002], [3, 0], [3, 0.998]])
        yield Case(X=rng.permutation(X), eps=eps, min_samples=2)
    yield Case(X=np.array([[0, 0], [2, 1], [9, 0], [9, 2]]), eps=2.2, min_samples=2)
    # Duplicates are neighbours, and each of them counts.
    for min_samples in (2, 3, 4):
        X = np.repeat([[0, 0], [6, 1], [3, 7]], [min_samples, min_samples - 1, 1], axis=0)
        yield Case(X=rng.permutation(X), eps=1.5, min_samples=min_samples)
    # Every point is core, in several clusters or in one, and no point is.
    X = random_data.generate_float_points(rng, 7, 2)
    yield Case(X=X, eps=choose_eps(X, 1, 0.3), min_samples=1)
    yield Case(X=X, eps=30.0, min_samples=7)
    yield Case(X=X, eps=30.0, min_samples=8)
    yield Case(X=X[:1], eps=1.0, min_samples=1)


def has_distance_of_eps(case: Case) -> bool:
    return bool((euclidean(case.X, case.X) == case.eps).any())


def is_valid_density_case(case: Case) -> bool:
    """Return whether rounding error can move no distance across `case.eps`."""
    D = euclidean(case.X, case.X)
    is_exact = (case.eps == D) & (case.eps % 1 == 0) & (not (case.X % 1).any())
    return bool((is_exact | (np.abs(D - case.eps) > MIN_RELATIVE_MARGIN * case.eps)).all())


def round_density_case(case: Case) -> Iterator[Case]:
    """Yield `case` rescaled to small integer coordinates, unless it has them already."""
    if (case.X % 1).any() or np.abs(case.X).max() > 99:
        for eps in (2.5, 4.5, 9.5):
            X = np.round((case.X - case.X.min(axis=0)) * eps / case.eps)
            if X.max() <= 99:
                yield case.replace(X=X.astype(case.X.dtype), eps=eps)


DENSITY_EDGE_CASES = {
    "a distance of exactly eps": has_distance_of_eps,
    **DUPLICATE_POINTS,
    "min_samples of 1": lambda case: case.min_samples == 1,
    "min_samples above the number of points": lambda case: case.min_samples > len(case.X),
    **SINGLE_FEATURE,
}
