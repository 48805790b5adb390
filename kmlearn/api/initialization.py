"""Initial centres and labels for k-means."""

from collections.abc import Iterator

from numpy.typing import ArrayLike

from kmlearn.algorithms import initialization
from kmlearn.algorithms.kmeanspp import SeedStep, choose_candidate, iterate_kmeanspp
from kmlearn.api.weighted_points import WeightedPoints
from kmlearn.core.iteration import get_last_step
from kmlearn.core.types import Floats, Ints, RNGLike
from kmlearn.core.validation import (
    validate_cluster_count,
    validate_integer,
    validate_points,
    validate_rng,
)
from kmlearn.kernels.chunked.seeding import create_candidate_chooser
from kmlearn.kernels.selection import count_equivalent_points, select_backend


def random_points(X: ArrayLike, k: int, rng: RNGLike = None) -> Floats:
    """Draw Forgy's initialisation: k different rows of X, each as likely as any other.

    Args:
        X: (n, d) points.
        k: the number of centres.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.

    Returns:
        (k, d) centres.

    Examples:
        >>> sorted(random_points([5, 7], k=2).ravel().tolist())
        [5.0, 7.0]
    """
    X = validate_points(X)
    return initialization.choose_random_points(X, validate_cluster_count(k, X), validate_rng(rng))


def random_partition(X: ArrayLike, k: int, rng: RNGLike = None) -> Ints:
    """Draw a random label for each point, with every label used.

    Args:
        X: (n, d) points.
        k: the number of labels.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.

    Returns:
        (n,) labels from 0 to k − 1.

    Examples:
        >>> sorted(set(random_partition([1, 2, 3, 4, 5], k=3).tolist()))
        [0, 1, 2]
    """
    X, k = validate_points(X), validate_integer(k, "k")
    if k > len(X):
        raise ValueError(f"k is too large: {k} labels cannot all be used on {len(X)} points")
    return initialization.random_partition(X, k, validate_rng(rng))


def kmeanspp(
    X: ArrayLike, k: int, rng: RNGLike = None, *, trials: int = 1, backend: str = "auto"
) -> Floats:
    """Draw initial centres by k-means++, each with probability D(x)² / Σ D².

    Args:
        X: (n, d) points.
        k: the number of centres.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.
        trials: the candidates for each pick. 1 is the paper's rule. More is the greedy variant,
            which keeps the candidate that lowers the cost most, and the first drawn on a tie.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.

    Returns:
        (k, d) centres, which are distinct rows of X, in the order of picking.

    Examples:
        >>> sorted(kmeanspp([0, 0, 0, 9], k=2).ravel().tolist())
        [0.0, 9.0]
    """
    points = WeightedPoints.validate(X)
    return points.X[get_last_step(_iterate_seed_steps(points, k, trials, rng, backend)).chosen]


def kmeanspp_steps(
    X: ArrayLike, k: int, *, trials: int = 1, rng: RNGLike = None, backend: str = "auto"
) -> Iterator[SeedStep]:
    """Yield each pick of `kmeanspp`.

    Args:
        X: (n, d) points.
        k: the number of centres.
        trials: the candidates for each pick. 1 is the paper's rule.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.

    Examples:
        >>> first, second = kmeanspp_steps([0, 1, 3], k=2, rng=2)
        >>> first.chosen, second.probabilities
        (array([0]), array([0. , 0.1, 0.9]))
    """
    return _iterate_seed_steps(WeightedPoints.validate(X).copy(), k, trials, rng, backend)


def _iterate_seed_steps(
    points: WeightedPoints, k: int, trials: int, rng: RNGLike, backend: str
) -> Iterator[SeedStep]:
    k, trials = points.validate_cluster_count(k), validate_integer(trials, "trials")
    is_reference = (
        select_backend(backend, "kmeanspp", count_equivalent_points(points.X)) == "reference"
    )
    choose = choose_candidate if is_reference else create_candidate_chooser(points.X)
    return iterate_kmeanspp(points.X, k, validate_rng(rng), points.weights, trials, choose=choose)
