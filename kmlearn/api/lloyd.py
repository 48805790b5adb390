"""Lloyd's algorithm from given initial centres."""

from collections import deque
from collections.abc import Iterator

from numpy.typing import ArrayLike

from kmlearn.algorithms.lloyd import LloydStep
from kmlearn.api.kmeans_solver import KMeansSolver
from kmlearn.api.results import MAX_HISTORY_SIZE, History, LloydResult
from kmlearn.api.weighted_points import WeightedPoints
from kmlearn.core.validation import validate_integer, validate_non_negative


def lloyd(
    X: ArrayLike,
    centers: ArrayLike,
    *,
    max_iter: int = 300,
    tol: float = 0,
    weights: ArrayLike | None = None,
    backend: str = "auto",
    progress: bool = False,
) -> LloydResult:
    """Run Lloyd's algorithm from `centers`, lowering Σ w ‖x − c‖² until no label changes.

    A point that is tied between centres goes to the lower-numbered one. The centre of a cluster
    that loses all its points moves to the point that costs the most.

    Args:
        X: (n, d) points.
        centers: (k, d) initial centres.
        max_iter: the maximum number of updates. Stopping there warns.
        tol: if positive, also stop once the centres' squared movements add up to at most `tol`
            times the mean variance of the features, as scikit-learn does.
        weights: (n,) how much each point counts. A weight of 2 is the same point twice.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.
        progress: show the step and its cost on standard error.

    Examples:
        >>> lloyd([0, 2, 3, 10], centers=[0, 2])
        k-means: 4 points in 2 clusters, converged after 4 iterations
          sizes         3, 1
          tot_withinss  4.66667
          betweenss     52.0833 (91.8% of totss)
    """
    points = WeightedPoints.validate(X, weights)
    centers, max_iter = points.validate_centers(centers), validate_integer(max_iter, "max_iter")
    tol, solver = validate_non_negative(tol, "tol"), KMeansSolver(points, backend)
    is_small = max(len(points.X), centers.size) <= MAX_HISTORY_SIZE
    history: History | None = deque() if is_small else None
    run = solver.run_lloyd(centers, max_iter, tol=tol, progress=progress, history=history)
    return LloydResult(**vars(solver.create_result(run)), _history=history)


def lloyd_steps(
    X: ArrayLike,
    centers: ArrayLike,
    *,
    max_iter: int = 300,
    weights: ArrayLike | None = None,
    skip: bool | None = None,
    backend: str = "auto",
) -> Iterator[LloydStep]:
    """Yield each half-step of `lloyd`. The last is an assignment.

    Args:
        X: (n, d) points.
        centers: (k, d) initial centres.
        max_iter: the maximum number of updates. The steps end there without a warning.
        weights: (n,) how much each point counts.
        skip: whether to skip points that cannot have changed cluster. It changes only the speed
            and each step's `measured`. By default, large inputs do.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.

    Examples:
        >>> for step in lloyd_steps([0, 2, 10], centers=[0, 10]):
        ...     print(step.phase, step.labels, step.cost)
        assign [0 0 1] 4.0
        update [0 0 1] 2.0
        assign [0 0 1] 2.0
    """
    points = WeightedPoints.validate(X, weights).copy()
    centers, max_iter = points.validate_centers(centers), validate_integer(max_iter, "max_iter")
    return KMeansSolver(points, backend, skip).iterate_lloyd(centers, max_iter)
