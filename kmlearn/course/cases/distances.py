"""Generate cases for the exercises that compute a distance matrix between `X` and `Y`."""

from collections.abc import Iterator

from numpy.random import Generator

from kmlearn.course.cases import random_data
from kmlearn.grading.exercise import Case
from kmlearn.grading.schemas import FloatArray

POINT_PAIR_SCHEMAS = {"X": FloatArray("n d"), "Y": FloatArray("m d")}

POINT_PAIR_EDGE_CASES = {
    "a single point": lambda case: min(len(case.X), len(case.Y)) == 1,
    "a point's distance to itself": lambda case: (case.X[:, None] == case.Y).all(axis=2).any(),
}


def generate_point_pair_cases(rng: Generator) -> Iterator[Case]:
    """Draw from `rng` pairs of point sets in every dtype and at every scale."""
    shapes = [(2, 3, 4), (3, 3, 3), (1, 4, 2), (4, 1, 1), (9, 6, 2)]
    for X, Y in random_data.generate_point_set_pairs(rng, shapes):
        yield Case(X=X, Y=Y)
    # The squares of these values overflow 32-bit integers.
    yield Case(
        X=random_data.generate_integer_points(rng, 4, 3, limit=100_000),
        Y=random_data.generate_integer_points(rng, 5, 3, limit=100_000),
    )
    # Rounding error can make a point's squared distance to itself negative.
    for scale in 2 * random_data.SCALES:
        X = random_data.generate_float_points(rng, 9, 11, scale)
        yield Case(X=X, Y=X.copy())
