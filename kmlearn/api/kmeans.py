"""Run k-means: choose sets of initial centres, refine each, and keep the lowest-cost result."""

from collections.abc import Iterable, Iterator
from typing import cast

from numpy.random import Generator
from numpy.typing import ArrayLike

from kmlearn.algorithms import initialization, kmeans as textbook
from kmlearn.algorithms.relocate import RelocateStep
from kmlearn.api.distance_matrix import reject_distance_matrix
from kmlearn.api.kmeans_solver import KMeansSolver, LloydRun
from kmlearn.api.results import KMeansResult
from kmlearn.api.weighted_points import WeightedPoints
from kmlearn.core.iteration import get_last_step
from kmlearn.core.progress import report_progress
from kmlearn.core.types import Floats, RNGLike
from kmlearn.core.validation import (
    validate_choice,
    validate_integer,
    validate_non_negative,
    validate_rng,
)
from kmlearn.kernels.chunked.multistart import MAX_MULTISTART_POINTS, choose_multistart_centers
from kmlearn.kernels.selection import count_equivalent_points

INITIALIZATIONS = ("k-means++", "random", "random-partition")
DEFAULT_MAX_ITER = 10_000  # large data with no clusters can take over a thousand iterations
DISTANCE_MATRIX_ADVICE = 'use kmedoids or linkage, with metric="precomputed"'


def kmeans(
    X: ArrayLike,
    k: int,
    *,
    init: str = "k-means++",
    n_init: int | None = None,
    relocate: bool = True,
    max_iter: int = DEFAULT_MAX_ITER,
    tol: float = 0,
    weights: ArrayLike | None = None,
    rng: RNGLike = None,
    backend: str = "auto",
    progress: bool = False,
) -> KMeansResult:
    """Search for the k clusters with the least Σ w ‖x − c‖².

    Ties are broken as in `lloyd`, and of equally good runs the first is kept.

    Args:
        X: (n, d) points.
        k: the number of clusters.
        init: `"k-means++"` (the greedy variant), `"random"` or `"random-partition"`.
        n_init: the number of starts. By default 10 without `relocate`. With it, 1. On up to
            550 points that one is the best of 16 short runs, or there are 4 for another `init`.
        relocate: move redundant centres to where they are needed, as `relocate_steps` shows.
            False gives textbook restarts.
        max_iter: the maximum number of updates in a run of Lloyd's algorithm, 10,000 by default.
            Stopping there warns.
        tol: if positive, a run also stops once its centres hardly move, as in `lloyd`.
        weights: (n,) how much each point counts. A weight of 2 is the same point twice.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.
        progress: show the step and its cost on standard error.

    Examples:
        >>> result = kmeans([0, 1, 10, 11, 20, 21], k=3)
        >>> sorted(result.centers.ravel().tolist()), result.tot_withinss
        ([0.5, 10.5, 20.5], 1.5)
    """
    points = WeightedPoints.validate(X, weights)
    reject_distance_matrix(points.X, X, DISTANCE_MATRIX_ADVICE)
    k, init = points.validate_cluster_count(k), validate_choice(init, "init", INITIALIZATIONS)
    is_small = count_equivalent_points(points.X) <= MAX_MULTISTART_POINTS  # many local minima
    is_multistart = is_small and relocate and n_init is None and init == "k-means++"
    if n_init is None:
        n_init = 10 if not relocate else 4 if is_small and not is_multistart else 1
    n_init, max_iter = validate_integer(n_init, "n_init"), validate_integer(max_iter, "max_iter")
    tol, rng = validate_non_negative(tol, "tol"), validate_rng(rng)

    solver = KMeansSolver(points, backend)
    starts: Iterable[Floats] = (_choose_centers(solver, init, k, rng) for _ in range(n_init))
    if is_multistart:
        starts = [choose_multistart_centers(points.X, k, rng, points.weights)]
    if relocate:
        starts = (_relocate_centers(solver, centers, rng, progress) for centers in starts)
    return run_restarts(solver, starts, max_iter, tol, progress)


def restarts(
    X: ArrayLike,
    starts: Iterable[ArrayLike],
    *,
    max_iter: int = DEFAULT_MAX_ITER,
    backend: str = "auto",
) -> KMeansResult:
    """Run `lloyd` from each of `starts`, and return the lowest-cost run: the first, on a tie.

    Args:
        X: (n, d) points.
        starts: one or more (k, d) arrays of initial centres.
        max_iter: the maximum number of updates in a run, 10,000 by default.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.

    Examples:
        >>> labels, centers = restarts([0, 1, 10, 11, 20, 21], starts=[[0, 1, 15], [0, 10, 20]])
        >>> labels
        array([0, 0, 1, 1, 2, 2])
    """
    points = WeightedPoints.validate(X)
    initial_centers = [
        points.validate_centers(centers, f"starts[{index}]") for index, centers in enumerate(starts)
    ]
    if not initial_centers:
        raise ValueError("starts is empty: give at least one set of centres")
    max_iter = validate_integer(max_iter, "max_iter")
    return run_restarts(KMeansSolver(points, backend), initial_centers, max_iter)


def relocate_steps(
    X: ArrayLike,
    centers: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    rng: RNGLike = None,
    backend: str = "auto",
) -> Iterator[RelocateStep]:
    """Yield each move by which `kmeans` escapes a local minimum.

    The last step is the best found. `kmeans` then runs Lloyd's algorithm from it to the end.

    Args:
        X: (n, d) points.
        centers: (k, d) initial centres.
        weights: (n,) how much each point counts.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.

    Examples:
        >>> steps = list(relocate_steps([0, 1, 10, 11, 20, 21], centers=[0, 1, 15], rng=0))
        >>> steps[0].cost, steps[-1].cost
        (101.0, 1.5)
    """
    points = WeightedPoints.validate(X, weights).copy()
    centers, rng = points.validate_centers(centers), validate_rng(rng)
    return KMeansSolver(points, backend).iterate_relocation(centers, rng)


def run_restarts(
    solver: KMeansSolver,
    starts: Iterable[Floats],
    max_iter: int,
    tol: float = 0,
    progress: bool = False,
) -> KMeansResult:
    """Return the best run of `solver` from the validated `starts`. See `lloyd` for the rest."""

    def run_from_centers(X: Floats, centers: Floats) -> LloydRun:
        return solver.run_lloyd(centers, max_iter, tol=tol, progress=progress)

    return solver.create_result(
        cast(LloydRun, textbook.restarts(solver.X, starts, run=run_from_centers))
    )


def _choose_centers(solver: KMeansSolver, init: str, k: int, rng: Generator) -> Floats:
    if init == "random":
        return initialization.choose_random_points(solver.X, k, rng, solver.weights)
    if init == "random-partition":
        return initialization.compute_partition_means(solver.X, k, rng, solver.weights)
    return solver.choose_greedy_centers(k, rng)


def _relocate_centers(
    solver: KMeansSolver, centers: Floats, rng: Generator, progress: bool
) -> Floats:
    steps = report_progress(
        solver.iterate_relocation(centers, rng),
        progress,
        lambda count, step: f"Relocation step {count}: cost {step.cost:.6g}",
    )
    return get_last_step(steps).centers.copy()
