"""Agglomerative clustering, and cutting its linkage matrix into clusters."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms import linkage as textbook
from kmlearn.algorithms.linkage import UPDATE_RULES, Merge, iterate_linkage
from kmlearn.api.metrics import (
    MetricInput,
    compute_distances,
    prepare_metric_input,
    rescale_pair,
    restore_scale,
)
from kmlearn.core import validation
from kmlearn.core.chunking import split_rows
from kmlearn.core.precision import choose_unit, divide_by_unit
from kmlearn.core.progress import report_progress
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.selection import load_operations, select_backend

MATRIX_FREE_METHODS = ("single", "ward")


def linkage(
    X: ArrayLike,
    method: str = "average",
    *,
    metric: str = "euclidean",
    backend: str = "auto",
    progress: bool = False,
) -> Floats:
    """Build the whole hierarchy, as a linkage matrix that `cut` and SciPy's `dendrogram` read.

    The distance between clusters A and B is, by `method`:

    - `"single"`: the least d(a, b);
    - `"complete"`: the greatest d(a, b);
    - `"average"`: the mean d(a, b);
    - `"ward"`: ‖mean(A) − mean(B)‖ · √(2 |A| |B| / (|A| + |B|)), which is R's `ward.D2`.

    Of equally close pairs any may merge first, but the same call always gives the same matrix.

    Args:
        X: (n, d) points, or distances if `metric` is `"precomputed"`. At most 20,000 points,
            except for single linkage, and Ward's on points, which need no n × n matrix.
        method: one of the four above.
        metric: `"euclidean"`, `"manhattan"`, `"correlation"`, `"cosine"` or `"precomputed"`.
        backend: `"auto"`, `"reference"`, `"chunked"` or `"compiled"`.
        progress: show the number of merges on standard error.

    Returns:
        (n − 1, 4) rows of left, right, height and size. Row i creates cluster n + i.

    Examples:
        >>> linkage([0, 1, 5], "single")
        array([[0., 1., 1., 2.],
               [2., 3., 4., 3.]])
    """
    data, backend = _validate_arguments(X, method, metric, backend)
    if backend != "reference":
        return _compute_linkage_matrix(data, method, backend, progress)
    merges = list(_iterate_merges(data, method, backend, progress))
    return np.array(merges, dtype=float).reshape(-1, 4)


def linkage_steps(
    X: ArrayLike,
    method: str = "average",
    *,
    metric: str = "euclidean",
    backend: str = "auto",
    progress: bool = False,
) -> Iterator[Merge]:
    """Yield each merge of `linkage`, whose arguments it takes, in order of height.

    Only the reference backend finds one merge at a time. The others find them all, out of order,
    before they yield the first.

    Examples:
        >>> next(linkage_steps([0, 1, 5]))
        Merge(left=0, right=1, height=1.0, size=2)
    """
    data, backend = _validate_arguments(X, method, metric, backend)
    data = MetricInput(data.X.copy(), data.metric, data.scale)
    return _iterate_merges(data, method, backend, progress)


def agglomerate(
    X: ArrayLike, method: str = "average"
) -> Iterator[tuple[list[int], list[int], float]]:
    """Yield each merge as `(a, b, height)`, where a and b list the two clusters' row indices.

    Args:
        X: (n, d) points, under Euclidean distance.
        method: as in `linkage`.

    Examples:
        >>> list(agglomerate([0, 1, 5], "average"))
        [([0], [1], 1.0), ([2], [0, 1], 4.5)]
    """
    points = validation.validate_points(X)
    # A constant column changes no distance, and keeps square data from looking precomputed.
    if len(points) == points.shape[1]:
        points = np.column_stack([points, np.zeros(len(points))])
    return _list_members(linkage_steps(points, method), len(points))


def cut(Z: ArrayLike, k: int | None = None, *, height: float | None = None) -> Ints:
    """Cut a hierarchy into k clusters, or at a height.

    With k, it applies the first n − k merges, so tied heights still give exactly k clusters.
    With `height`, it applies every merge of at most that height.

    Args:
        Z: (n − 1, 4) a linkage matrix, from `linkage` or from SciPy.
        k: the number of clusters, from 1 to n.
        height: the greatest height of a merge to apply.

    Returns:
        (n,) labels, numbered in order of first appearance, as R's `cutree` does.

    Examples:
        >>> Z = [[0, 1, 1.0, 2], [2, 3, 4.0, 3]]
        >>> cut(Z, k=2), cut(Z, height=4)
        (array([0, 0, 1]), array([0, 0, 0]))
    """
    if (k is None) == (height is None):
        raise TypeError("cut needs either k or height, and not both")
    Z = _validate_linkage_matrix(Z)
    n, heights = len(Z) + 1, Z[:, 2]
    if height is not None:
        is_applied = heights <= validation.validate_non_negative(height, "height")
        if (is_applied[1:] > is_applied[:-1]).any():
            raise ValueError(
                f"the heights of Z are not in increasing order around height={height}: pass k"
            )
        k = n - int(is_applied.sum())
    k = validation.validate_integer(k, "k")
    if k > n:
        raise ValueError(f"k is too large: {k} clusters asked for, but Z joins only {n} points")
    return textbook.cut(Z, k)


def cluster_distance(A: ArrayLike, B: ArrayLike, method: str) -> float:
    """Compute the distance between two clusters from its definition.

    Args:
        A: (n, d) the points of one cluster.
        B: (m, d) the points of the other.
        method: `"single"`, `"complete"` or `"average"`: the least, greatest or mean ‖a − b‖.

    Examples:
        >>> [cluster_distance([0, 1], [5], method) for method in ("single", "complete", "average")]
        [4.0, 5.0, 4.5]
    """
    validation.validate_choice(method, "method", ["single", "complete", "average"])
    A, B, unit = rescale_pair(*validation.validate_point_pair(A, B, "B", "A"))
    chunks = [A[rows] for rows in split_rows(len(A), B.size)]
    distances = [textbook.cluster_distance(chunk, B, method) for chunk in chunks]
    if method == "average" and len(chunks) > 1:
        return unit * float(np.average(distances, weights=[len(chunk) for chunk in chunks]))
    return unit * (min(distances) if method == "single" else max(distances))


def _validate_arguments(
    X: ArrayLike, method: str, metric: str, backend: str
) -> tuple[MetricInput, str]:
    """Validate `X`, `method` and `metric`, and return the input and the resolved `backend`."""
    validation.validate_choice(method, "method", UPDATE_RULES)
    needs_matrix = (
        method not in MATRIX_FREE_METHODS
        or backend == "reference"
        or (method, metric) == ("ward", "precomputed")
    )
    alternative = 'kmeans, or method="single" or "ward" on points with backend="auto",'
    data = prepare_metric_input(X, metric, alternative=alternative if needs_matrix else None)
    if method == "ward" and metric not in ("euclidean", "precomputed"):
        raise ValueError(f"Ward's method needs Euclidean distances, not metric={metric!r}")
    if (method, metric) == ("ward", "precomputed"):  # its update rule squares the distances
        unit = choose_unit(data.X.max())
        data = MetricInput(divide_by_unit(data.X, unit), metric, unit)
    return data, select_backend(backend, "linkage", len(data.X))


def _iterate_merges(
    data: MetricInput, method: str, backend: str, progress: bool
) -> Iterator[Merge]:
    """Yield the merges of `data` on `backend`, with heights in the caller's metric."""
    if backend != "reference":
        Z = _compute_linkage_matrix(data, method, backend, progress)
        for left, right, height, size in Z.tolist():
            yield Merge(int(left), int(right), height, int(size))
        return
    X, metric = data.X, data.metric
    D = X if metric == "precomputed" else compute_distances(X, X, metric, backend)
    merges = report_progress(
        iterate_linkage(D, method),
        progress,
        lambda count, _: _format_progress(count, data),
    )
    for merge in merges:
        if data.scale != 1:
            height = restore_scale(np.array([merge.height]), metric, data.scale).item()
            merge = merge._replace(height=height)
        yield merge


def _compute_linkage_matrix(data: MetricInput, method: str, backend: str, progress: bool) -> Floats:
    """Compute the linkage matrix of `data` on a fast `backend`, in the caller's metric."""
    kernels, batches = load_operations(backend), []

    def count_merges() -> Iterator[int]:
        merge_count = 0
        for batch in kernels.find_merges(data.X, method, data.metric):
            batches.append(batch)
            yield (merge_count := merge_count + len(batch))

    for _ in report_progress(
        count_merges(), progress, lambda _, count: _format_progress(count, data)
    ):
        pass
    Z = kernels.build_linkage_matrix(batches)
    restore_scale(Z[:, 2], data.metric, data.scale)
    return Z


def _format_progress(merge_count: int, data: MetricInput) -> str:
    return f"Linkage: {merge_count:,} of {len(data.X) - 1:,} merges"


def _list_members(merges: Iterator[Merge], n: int) -> Iterator[tuple[list[int], list[int], float]]:
    """Replace the cluster numbers in `merges` of n points with lists of row indices."""
    members = {row: [row] for row in range(n)}
    for cluster, merge in enumerate(merges, start=n):
        left, right = members.pop(merge.left), members.pop(merge.right)
        members[cluster] = left + right
        yield left, right, merge.height


def _validate_linkage_matrix(Z: ArrayLike) -> Floats:
    if getattr(Z, "shape", None) == (0, 4):  # the hierarchy of a single point
        return np.empty((0, 4))
    Z = validation.validate_points(Z, "Z")
    if Z.shape[1] != 4:
        raise ValueError(f"Z must be a linkage matrix of shape (n − 1, 4), not {Z.shape}")
    pairs, n = Z[:, :2], len(Z) + 1
    exists = (pairs >= 0) & (pairs < n + np.arange(n - 1)[:, None]) & (pairs % 1 == 0)
    if not exists.all():
        raise ValueError(f"row {exists.argmin() // 2} of Z merges a cluster that does not exist")
    if (counts := np.bincount(pairs.astype(int).ravel())).max() > 1:
        raise ValueError(f"Z is not a linkage matrix: it merges cluster {counts.argmax()} twice")
    return Z
