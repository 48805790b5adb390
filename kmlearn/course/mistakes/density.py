"""Create the mistakes in the definition of a core point, which two exercises share."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.algorithms.distances import euclidean, manhattan, squared_euclidean
from kmlearn.course.checks.density import DensityRule
from kmlearn.course.mistakes import source_patterns
from kmlearn.course.mistakes.source_patterns import SourcePredicate


class FaultyRule(NamedTuple):
    """A mistake called `name`, of applying `rule`."""

    name: str
    rule: DensityRule
    explanation: str
    matches_source: SourcePredicate = lambda source: True


def exclude_duplicates(X: Array, eps: float) -> Array:
    """Return the (n, n) mask of the pairs in X within `eps`, without duplicates of a point."""
    D = euclidean(X, X)
    return (eps >= D) & ((D > 0) | np.eye(len(X), dtype=bool))


FAULTY_RULES = (
    FaultyRule(
        "strict-count",
        DensityRule(count_offset=-1),
        "Your answers match needing more than min_samples points. Exactly min_samples is enough.",
        source_patterns.has_strict_min_samples_comparison,
    ),
    FaultyRule(
        "excludes-itself",
        DensityRule(count_offset=-1),
        "Your answers match a count that is one too low. A point is at distance 0 from itself, "
        "and counts as one of its own neighbours.",
    ),
    FaultyRule(
        "excludes-itself",
        DensityRule(exclude_duplicates, count_offset=-1),
        "Your answers match leaving out every distance of 0. A point counts as one of its own "
        "neighbours, and so does each of its duplicates.",
    ),
    FaultyRule(
        "counts-itself-twice",
        DensityRule(count_offset=1),
        "Your answers match a count that is one too high. The point itself is already among those "
        "within eps, and counts once.",
    ),
    FaultyRule(
        "strict-radius",
        DensityRule(lambda X, eps: euclidean(X, X) < eps),
        "Your answers match leaving out a point at a distance of exactly eps. Such a point is a "
        "neighbour too.",
    ),
    FaultyRule(
        "drops-duplicates",
        DensityRule(exclude_duplicates),
        "Your answers match leaving out a point's duplicates. Each of them is a neighbour at "
        "distance 0.",
    ),
    FaultyRule(
        "squared-distances",
        DensityRule(lambda X, eps: squared_euclidean(X, X) <= eps),
        "Your answers match comparing squared distances with eps, which is a plain distance. Take "
        "the square root, or square eps too.",
    ),
    FaultyRule(
        "squared-eps",
        DensityRule(lambda X, eps: euclidean(X, X) <= eps**2),
        "Your answers match comparing plain distances with the square of eps. Square both sides, "
        "or neither.",
    ),
    FaultyRule(
        "manhattan",
        DensityRule(lambda X, eps: manhattan(X, X) <= eps),
        "Your answers match Manhattan distance, but eps is a Euclidean distance.",
    ),
)
