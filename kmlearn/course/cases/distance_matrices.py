"""Generate distance matrices for the medoid exercises. Cases keep `X` for the picture."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.course.cases import random_data
from kmlearn.grading.exercise import Case
from kmlearn.grading.schemas import TOLERANCE, ArraySchema

# D is not a FloatArray, because shrinking rounds those in ways that break symmetry.
ARGUMENT_SCHEMAS = {"D": ArraySchema("n n"), "X": ArraySchema("n d")}


def create_case(X: Array) -> Case:
    """Create a case from the points `X`. Integer points give integer distances, which tie."""
    if X.dtype.kind == "i":
        return Case(D=km.manhattan(X, X).astype(np.int64), X=X)
    return Case(D=km.euclidean(X, X), X=X)


def generate_cases(rng: Generator, point_counts: Iterable[int]) -> Iterator[Case]:
    """Draw from `rng` cases of two-dimensional points, for each of `point_counts`."""
    shapes = [(n, 2) for n in point_counts]
    return map(create_case, random_data.generate_point_sets(rng, shapes))


def round_distances(case: Case) -> Iterator[Case]:
    """Yield copies of `case` with `D` rescaled to small integers."""
    for maximum in (9, 20, 99):
        if case.D.max() > maximum or (case.D % 1).any():
            yield case.replace(D=np.round(case.D * maximum / case.D.max()).astype(case.D.dtype))


def compute_tie_tolerance(D: Array) -> float:
    """Compute the difference below which two sums of the distances in `D` count as tied."""
    return TOLERANCE * float(D.max())
