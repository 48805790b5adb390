"""k-medians, from given initial centres or from its own."""

import math
from collections.abc import Iterator
from functools import partial
from numbers import Real

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kmlearn.algorithms.kmeans import restarts
from kmlearn.algorithms.kmeanspp import iterate_kmeanspp
from kmlearn.algorithms.kmedians import MedianStep, iterate_kmedians
from kmlearn.api.centers import find_nearest_centers
from kmlearn.api.distance_matrix import reject_distance_matrix
from kmlearn.api.kmeans import DISTANCE_MATRIX_ADVICE
from kmlearn.api.metrics import compute_distances
from kmlearn.api.results import KMediansResult
from kmlearn.core import validation
from kmlearn.core.alignment import get_feature_names
from kmlearn.core.iteration import get_last_step
from kmlearn.core.types import Floats, Ints, RNGLike


def kmedians(
    X: ArrayLike,
    centers: ArrayLike | None = None,
    *,
    k: int | None = None,
    n_init: int = 10,
    rng: RNGLike = None,
) -> KMediansResult:
    """Run k-medians, lowering the total Manhattan distance Σ |x − c| until no label changes.

    `kmedians(X, centers)` makes one run from those centres. `kmedians(X, k)` makes `n_init` runs
    from greedy k-means++ under Manhattan distance, and keeps the best.

    A point that is tied between centres goes to the lower-numbered one. The centre of a cluster
    that loses all its points moves to the point that costs the most.

    Args:
        X: (n, d) points.
        centers: (k, d) initial centres, or the number of clusters.
        k: the number of clusters, as a keyword.
        n_init: the number of starts, if no centres are given.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.

    Examples:
        >>> kmedians([0, 1, 2, 20, 21, 1000], centers=[0, 20]).centers.ravel()
        array([ 1., 21.])
        >>> kmedians([0, 1, 2, 20, 21, 23], 2).cost
        5.0
    """
    if (centers is None) == (k is None):
        raise TypeError("kmedians needs either centers or k, and not both")
    if centers is None or isinstance(centers, Real):
        points = validation.validate_points(X)
        reject_distance_matrix(points, X, DISTANCE_MATRIX_ADVICE)
        k = validation.validate_cluster_count(k if centers is None else centers, points)
        n_init, rng = validation.validate_integer(n_init, "n_init"), validation.validate_rng(rng)
        starts = [_choose_centers(points, k, rng) for _ in range(n_init)]
    else:
        points, centers = _validate_points_and_centers(X, centers)
        starts = [centers]
    best = restarts(
        points, starts, run=lambda X, centers: get_last_step(_iterate_steps(X, centers))
    )
    return KMediansResult(best.labels.copy(), best.centers.copy(), best.cost, get_feature_names(X))


def kmedians_steps(X: ArrayLike, centers: ArrayLike) -> Iterator[MedianStep]:
    """Yield each half-step of one run of `kmedians`.

    Args:
        X: (n, d) points.
        centers: (k, d) initial centres.

    Examples:
        >>> [step.cost for step in kmedians_steps([0, 1, 9], centers=[0])]
        [10.0, 9.0, 9.0]
    """
    points, centers = _validate_points_and_centers(X, centers)
    return _iterate_steps(points.copy(), centers)


def _validate_points_and_centers(X: ArrayLike, centers: ArrayLike) -> tuple[Floats, Floats]:
    points, centers = validation.validate_point_pair(X, centers, "centers")
    validation.validate_cluster_count(len(centers), points)
    return points, centers


def _iterate_steps(X: Floats, centers: Floats) -> Iterator[MedianStep]:
    return iterate_kmedians(X, centers, assign=partial(find_nearest_centers, metric="manhattan"))


def _choose_centers(X: Floats, k: int, rng: Generator) -> Floats:
    """Choose k rows of X by greedy k-means++, with Manhattan distance in place of D²."""
    trials = 2 * (2 + int(math.log(k)))  # unsquared distances favour remote clusters less
    steps = iterate_kmeanspp(X, k, rng, trials=trials, choose=_choose_candidate)
    return X[get_last_step(steps).chosen]


def _choose_candidate(
    X: Floats, candidates: Ints, distances: Floats, weights: Floats
) -> tuple[int, Floats]:
    trial_distances = np.minimum(distances, compute_distances(X[candidates], X, "manhattan"))
    best = trial_distances.sum(axis=1).argmin()
    return candidates[best], trial_distances[best]
