"""k-medoids by PAM, on points under any metric or on precomputed distances."""

from collections.abc import Callable, Iterator, Set

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kmlearn.algorithms import kmedoids as textbook
from kmlearn.algorithms.kmedoids import MedoidStep, iterate_pam
from kmlearn.api.distance_matrix import validate_distance_matrix
from kmlearn.api.metrics import compute_distance_matrix, prepare_metric_input
from kmlearn.api.results import KMedoidsResult
from kmlearn.core import validation
from kmlearn.core.iteration import get_last_step
from kmlearn.core.progress import report_progress
from kmlearn.core.types import Floats, Ints, RNGLike
from kmlearn.kernels.selection import load_operations, select_backend

MIN_SAMPLE_SIZE = 256  # the points that init="sample" builds on, or 2k if that is more


def kmedoids(
    X: ArrayLike,
    k: int,
    *,
    metric: str = "euclidean",
    init: str | ArrayLike = "sample",
    rng: RNGLike = None,
    backend: str = "auto",
    progress: bool = False,
) -> KMedoidsResult:
    """Choose k of the points, lowering Σ d(x, its nearest medoid) until no single swap helps.

    Up to 256 points, the medoids and clusters are those of R's `pam`, also on tied distances.
    For more points, pass `init="build"`, and `backend="reference"` if even ties that rounding
    decides must agree. A point that is tied between medoids goes to the one in the lowest row.

    Args:
        X: (n, d) points, or distances if `metric` is `"precomputed"`. At most 20,000 points.
        k: the number of clusters.
        metric: `"euclidean"`, `"manhattan"`, `"correlation"`, `"cosine"` or `"precomputed"`.
        init: `"build"`, k row indices, or `"sample"`, which is BUILD on a few hundred random
            points.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.
        progress: show the step and its cost on standard error.

    Examples:
        >>> kmedoids([0, 1, 2, 10, 11, 12], k=2)
        k-medoids: 6 points in 2 clusters
          medoids  4, 1
          sizes    3, 3
          cost     4
    """
    steps = report_progress(
        _create_pam_steps(X, k, metric, init, rng, backend, copy=False),
        progress,
        lambda count, step: f"k-medoids step {count}: cost {step.cost:.6g}",
    )
    last = get_last_step(steps)
    return KMedoidsResult(last.labels.copy(), last.medoids.copy(), last.cost)


def kmedoids_steps(
    X: ArrayLike,
    k: int,
    *,
    metric: str = "euclidean",
    init: str | ArrayLike = "sample",
    rng: RNGLike = None,
    backend: str = "auto",
) -> Iterator[MedoidStep]:
    """Yield each addition and swap of `kmedoids`, whose arguments it takes, except `progress`.

    The call itself computes all the distances.

    Examples:
        >>> for step in kmedoids_steps([0, 1, 2, 10, 11, 13], k=2, init=[0, 1]):
        ...     print(step.phase, step.medoids, step.cost)
        build [0 1] 32.0
        swap [4 1] 5.0
    """
    return _create_pam_steps(X, k, metric, init, rng, backend, copy=True)


def pam(D: ArrayLike, medoids: ArrayLike) -> Ints:
    """Run the SWAP phase of `kmedoids` alone, on distances, from the given medoids.

    Args:
        D: (n, n) distances.
        medoids: (k,) row indices to start from.

    Returns:
        (k,) row indices that no single swap improves.

    Examples:
        >>> pam([[0, 1, 5], [1, 0, 4], [5, 4, 0]], medoids=[2])
        array([1])
    """
    D = validate_distance_matrix(D, "D")
    medoids = validation.validate_unique_indices(
        _convert_to_row_indices(medoids), "medoids", len(D)
    )
    operations = _create_operations(D, select_backend("auto", "kmedoids", len(D)))
    return get_last_step(iterate_pam(D, len(medoids), medoids, **operations)).medoids.copy()


def medoid(D: ArrayLike, members: ArrayLike) -> int:
    """Find the member m with the least Σ D[m, x] over the members x: the first listed, on a tie.

    Args:
        D: (n, n) distances.
        members: the group's row indices.

    Returns:
        A row index of D.

    Examples:
        >>> medoid([[0, 1, 5], [1, 0, 4], [5, 4, 0]], members=[0, 1, 2])
        1
    """
    D = validate_distance_matrix(D, "D")
    return textbook.medoid(
        D, validation.validate_indices(_convert_to_row_indices(members), "members", len(D))
    )


def _create_pam_steps(
    X: ArrayLike, k: int, metric: str, init: str | ArrayLike, rng: RNGLike, backend: str, copy: bool
) -> Iterator[MedoidStep]:
    """Validate the arguments of `kmedoids`. With `copy`, the steps never read the caller's X."""
    data = prepare_metric_input(X, metric, alternative="kmeans or kmedians")
    n, k, rng = len(data.X), validation.validate_integer(k, "k"), validation.validate_rng(rng)
    medoids = None
    if isinstance(init, str):
        validation.validate_choice(init, "init", ["sample", "build"])
    else:
        medoids = validation.validate_unique_indices(
            _convert_to_row_indices(init), "init", n, length=k
        )
    backend = select_backend(backend, "kmedoids", n)
    D = compute_distance_matrix(data, backend)
    if copy and D is data.X:
        D = D.copy()
    validation.require_distinct_points(k, _count_distinct_points(D, limit=k))

    is_sampled = medoids is None and init == "sample" and n > max(MIN_SAMPLE_SIZE, 2 * k)
    operations = _create_operations(D, backend, is_eager=is_sampled)
    if is_sampled:
        find_addition = operations.get("find_addition", textbook.find_best_addition)
        operations["find_addition"] = _restrict_to_sample(find_addition, D, k, rng)
    return iterate_pam(D, k, medoids, **operations)


def _create_operations(D: Floats, backend: str, is_eager: bool = False) -> dict[str, Callable]:
    """Return the keyword arguments of `iterate_pam` for the distances D on `backend`.

    If `is_eager`, a fast backend takes any improving swap in place of the best.
    """
    if backend == "reference":
        return {}
    table = load_operations(backend).SwapTable(D)
    find_swap = table.find_eager_swap if is_eager else table.find_best_swap
    return {"assign": table.assign, "find_addition": table.find_addition, "find_swap": find_swap}


def _restrict_to_sample(find_addition: Callable, D: Floats, k: int, rng: Generator) -> Callable:
    """Wrap `find_addition` to see only a random sample of D: nearly as good, and far quicker."""
    sample = np.sort(rng.permutation(len(D))[: max(MIN_SAMPLE_SIZE, 2 * k)])
    sample_distances = D[np.ix_(sample, sample)]
    return lambda _, medoids: sample[find_addition(sample_distances, sample.searchsorted(medoids))]


def _count_distinct_points(D: Floats, limit: int) -> int:
    """Count the points at a positive distance from each other, up to `limit`."""
    is_uncounted = np.ones(len(D), dtype=bool)
    for count in range(limit):
        if not is_uncounted.any():
            return count
        is_uncounted &= D[is_uncounted.argmax()] > 0
    return limit


def _convert_to_row_indices(rows: ArrayLike) -> ArrayLike:
    """Convert a set or a boolean mask to row indices, and leave other `rows` as they are."""
    if isinstance(rows, Set):
        return sorted(rows)
    return np.flatnonzero(rows) if np.asarray(rows).dtype == bool else rows
