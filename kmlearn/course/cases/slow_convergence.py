"""Generate cases that converge slowly, to expose iteration limits and wrong convergence tests.

The constants come from a search for few points that need many iterations, so that plain loops
stay fast. They are never shrunk: that would be slow, and leave nothing to check by hand.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

from kmlearn.course.cases import distance_matrices
from kmlearn.grading.exercise import Case


class SlowProblem(NamedTuple):
    """One-dimensional points whose first `k`, as initial centres, take 98 iterations."""

    k: int
    coordinates: list[int]


# fmt: off
SLOW_KMEANS_PROBLEM = SlowProblem(7, [
    0, 5, 6, 125, 138, 156, 173, 182, 201, 215, 227, 230, 255, 331, 350, 363, 393, 549, 645, 663,
    699, 720, 811, 824, 841, 861, 871, 899, 914, 939, 950, 986, 1046, 1689, 2320, 2590, 2690, 2871,
    2891, 3155, 4058, 4254, 5586, 5962, 6163, 6177, 9978, 9999,
])
SLOW_KMEDIANS_PROBLEM = SlowProblem(8, [
    0, 3, 4, 21, 23, 59, 531, 817, 899, 987, 988, 1123, 1158, 1202, 1235, 1266, 1449, 1490, 1709,
    2458, 2548, 3158, 3162, 3245, 3837, 3850, 3856, 3885, 3912, 4044, 4419, 4518, 4582, 4584, 4585,
    4589, 5273, 5274, 5404, 6406, 6406, 6480, 6481, 8896, 8901, 9616, 9617, 9999,
])
# Points (x, y) on which PAM makes 30 swaps from the first four, whether it takes the best swap
# or the first improving one, by row or by medoid.
MANY_SWAP_COORDINATES = [
    470, 553, 73, 0, 453, 511, 944, 718, 802, 908, 782, 61, 66, 975, 489, 65, 174, 626, 52, 232,
    173, 493, 751, 876, 765, 294, 419, 758, 484, 828, 303, 967, 301, 2, 97, 917, 286, 559, 150, 504,
    456, 797, 784, 418,
]
# Points on which PAM needs 9 passes, if a pass continues after each accepted swap.
MANY_PASS_COORDINATES = [
    350, 126, 475, 318, 230, 633, 571, 0, 382, 594, 16, 779, 136, 848, 782, 42, 522, 845, 353, 409,
    33, 612, 117, 505, 460, 890, 224, 999, 988, 20, 957, 622, 426, 826, 55, 515, 200, 5, 501, 882,
]
# fmt: on


def create_longest_case(rng: Generator, problem: SlowProblem = SLOW_KMEANS_PROBLEM) -> Case:
    """Scale `problem` randomly. It needs nearly the 100 iterations that the contracts allow."""
    X = np.array(problem.coordinates)[:, None] * rng.uniform(1, 2)
    return Case(X=X, centers=X[: problem.k], skip_shrinking=True)


def generate_many_swap_cases() -> Iterator[Case]:
    """Yield the cases on which PAM needs many swaps, and many passes."""
    for coordinates in (MANY_SWAP_COORDINATES, MANY_PASS_COORDINATES):
        case = distance_matrices.create_case(np.reshape(coordinates, (-1, 2)))
        yield case.replace(medoids=np.arange(4), skip_shrinking=True)


def generate_evenly_spaced_points(rng: Generator, n: int) -> Array:
    """Generate `n` sorted values from 1 to 2. Centres at the first few take n / 2 iterations."""
    return (1 + (np.arange(n) + rng.uniform(0, 0.4, n)) / n)[:, None]


def generate_monotonic_shift_cases(rng: Generator, n: int) -> Iterator[Case]:
    """Yield cases of `n` points whose centres move one way, with and without a stationary one."""
    X = np.cumsum(rng.uniform(1, 2, (n, 1)), axis=0)
    outlier = np.array([[99.0]])
    yield Case(X=X, centers=X[:2] - 0.2)
    yield Case(X=X, centers=X[-2:] + 0.2)
    yield Case(X=np.vstack([X, outlier]), centers=np.vstack([X[:2], outlier]))
    yield Case(X=np.vstack([X, outlier]), centers=np.vstack([outlier, X[:2]]))


def create_symmetric_case(rng: Generator, n: int) -> Case:
    """Create 2 × `n` mirrored pairs on an ellipse: centre shifts cancel, and sizes stay equal."""
    angles = (np.arange(2 * n) + rng.uniform(0.2, 0.8, 2 * n)) * np.pi / (2 * n)
    upper_half = np.column_stack([9 * np.cos(angles), 6 * np.sin(angles)])
    center = np.array([1.0, 3.0])
    return Case(X=np.vstack([upper_half, -upper_half]), centers=np.array([center, -center]))


def generate_convergence_cases(rng: Generator) -> Iterator[Case]:
    """Draw from `rng` cases on which a faulty convergence test stops early."""
    # Two points exchange labels, so the cluster sizes do not change.
    X = np.array([[5, 1], [3, 1], [1, 0], [3, 6], [6, 9], [1, 0]])
    yield Case(X=X, centers=X[:2])
    # Centres move one way from the dense end of a line, for 15 to 30 iterations. At the smallest
    # scale their shifts are below a loose tolerance.
    for n, k, scale in [(30, 5, -1), (30, 6, 1), (30, 6, -1e-5), (32, 5, -1)]:
        spacings = rng.uniform(0.5, 1.5, n) * np.geomspace(1, 100, n)
        X = scale * np.cumsum(spacings)[:, None]
        yield Case(X=rng.permutation(X), centers=rng.permutation(X[:k]))
