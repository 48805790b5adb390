"""Generate random inputs for cases. Few are well-separated clusters, which hide most mistakes."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

from kmlearn.grading.exercise import RngArgument

# The minimum, a typical and the maximum magnitude of the values that the contracts allow.
SCALES = (0.005, 10.0, 100_000.0)


def create_rng_argument(rng: Generator, call_count: int = 1) -> RngArgument:
    """Create the `rng` argument of a case whose function is called `call_count` times."""
    return RngArgument(int(rng.integers(2**31)), call_count=call_count)


def generate_integer_points(rng: Generator, n: int, d: int, limit: int = 3) -> Array:
    """Generate (n, d) integers from -limit to limit. A small `limit` gives ties and duplicates."""
    return rng.integers(-limit, limit + 1, (n, d), dtype=np.int64)


def generate_float_points(rng: Generator, n: int, d: int, scale: float = 10.0) -> Array:
    """Generate (n, d) uniform floats from -scale to scale, which have no ties."""
    return rng.uniform(-scale, scale, (n, d))


def generate_point_sets(rng: Generator, shapes: Iterable[tuple[int, int]]) -> Iterator[Array]:
    """Yield two integer arrays and one float array per scale for each (n, d) in `shapes`."""
    for n, d in shapes:
        yield generate_integer_points(rng, n, d)
        yield generate_integer_points(rng, n, d, limit=400) + 100
        for scale in SCALES:
            yield generate_float_points(rng, n, d, scale)


def generate_point_set_pairs(
    rng: Generator, shapes: Iterable[tuple[int, int, int]]
) -> Iterator[tuple[Array, Array]]:
    """Yield (n, d) and (m, d) arrays of equal and mixed dtypes for each (n, m, d) in `shapes`."""
    for n, m, d in shapes:
        for points in generate_point_sets(rng, [(n + m, d)]):
            yield points[:n], points[n:]
        yield generate_integer_points(rng, n, d), generate_float_points(rng, m, d, 3)
        yield generate_float_points(rng, n, d, 3), generate_integer_points(rng, m, d)


def generate_labels(rng: Generator, n: int, k: int) -> Array:
    """Generate `n` shuffled labels of `k` non-empty clusters of unequal size."""
    weights = rng.permutation(k) + 1.0
    remaining_labels = rng.choice(k, n - k, p=weights / weights.sum())
    return rng.permutation(np.concatenate([np.arange(k), remaining_labels]))


def sample_initial_centers(rng: Generator, X: Array, k: int) -> Array:
    """Sample `k` rows of `X` without replacement."""
    return X[rng.choice(len(X), k, replace=False)]


def sample_extreme_centers(rng: Generator, X: Array, k: int) -> Array:
    """Return the `k` rows of `X` that are extreme in a random direction, so converge slowly."""
    projections = X @ rng.normal(size=X.shape[1])
    return X[rng.permutation(np.argsort(projections)[:k])]
