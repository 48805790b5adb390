"""Density-based clustering with DBSCAN."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmlearn.algorithms import dbscan as textbook
from kmlearn.algorithms.dbscan import NOISE, DBSCANStep
from kmlearn.api.metrics import MetricInput, compute_distances, prepare_metric_input
from kmlearn.api.results import format_integers, format_partition
from kmlearn.core import validation
from kmlearn.core.chunking import split_rows
from kmlearn.core.iteration import get_last_step
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked import dbscan as chunked
from kmlearn.kernels.selection import Backend, select_backend

MAX_RADIUS = 1e150  # exceeds every distance in a MetricInput, and can still be squared


@dataclass(frozen=True, eq=False, repr=False)
class DBSCANResult:
    """A density-based clustering. As an array, it is its labels.

    Attributes:
        labels: (n,) each point's cluster, or −1 for noise.
        is_core: (n,) whether each point is a core point.
    """

    labels: Ints
    is_core: NDArray[np.bool]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.labels, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        sizes = np.bincount(self.labels[self.labels != NOISE])
        return (
            f"DBSCAN: {format_partition(self.labels, len(sizes))}\n"
            f"  sizes  {format_integers(sizes) or 'none'}\n"
            f"  core   {self.is_core.sum()}\n"
            f"  noise  {(self.labels == NOISE).sum()}"
        )


def dbscan(
    X: ArrayLike,
    eps: float,
    min_samples: int = 5,
    *,
    metric: str = "euclidean",
    backend: str = "auto",
) -> DBSCANResult:
    """Find the connected regions of high density. It needs no n × n matrix.

    Clusters are numbered in the order of their first core point. A border point that several
    clusters reach joins the lowest-numbered one, as in scikit-learn.

    Args:
        X: (n, d) points, or distances if `metric` is `"precomputed"`.
        eps: the greatest distance between neighbours.
        min_samples: the neighbours that make a core point. A point counts itself.
        metric: as for `linkage`. `"manhattan"` and `"precomputed"` take O(n²) time.
        backend: as for `kmeans`.

    Examples:
        >>> dbscan([0, 1, 2, 4, 8, 12, 13, 14], eps=2, min_samples=3).labels
        array([ 0,  0,  0,  0, -1,  1,  1,  1])
    """
    data, radius, min_samples, backend = _validate_arguments(X, eps, min_samples, metric, backend)
    if backend == "compiled" and data.metric == "euclidean":
        from kmlearn.kernels.compiled.dbscan import label_points

        return DBSCANResult(*label_points(data.X, radius, min_samples))
    last = get_last_step(_iterate_steps(data, radius, min_samples, backend))
    return DBSCANResult(last.labels.copy(), last.is_core.copy())


def dbscan_steps(
    X: ArrayLike,
    eps: float,
    min_samples: int = 5,
    *,
    metric: str = "euclidean",
    backend: str = "auto",
) -> Iterator[DBSCANStep]:
    """Yield each step of `dbscan`, which has the same arguments.

    Examples:
        >>> for step in dbscan_steps([0, 1, 2, 9], eps=1, min_samples=3):
        ...     print(step.phase, step.labels)
        core [-1 -1 -1 -1]
        start [-1  0 -1 -1]
        expand [ 0  0  0 -1]
    """
    data, radius, min_samples, backend = _validate_arguments(X, eps, min_samples, metric, backend)
    steps = _iterate_steps(replace(data, X=data.X.copy()), radius, min_samples, backend)
    return (replace(step, eps=float(eps)) for step in steps)


def find_core_points(X: ArrayLike, eps: float, min_samples: int = 5) -> NDArray[np.bool]:
    """Mark the rows of X that have at least `min_samples` points within `eps`, itself included.

    Examples:
        >>> find_core_points([0, 1, 2, 9], eps=1, min_samples=3)
        array([False,  True, False, False])
    """
    return dbscan(X, eps, min_samples).is_core


def _validate_arguments(
    X: ArrayLike, eps: Any, min_samples: Any, metric: str, backend: str
) -> tuple[MetricInput, float, int, Backend]:
    """Return the input, `eps` in the input's base metric, `min_samples` and the backend."""
    if not 0 < validation.validate_non_negative(eps, "eps") < math.inf:
        raise ValueError(f"eps must be positive and finite, not {eps!r}")
    min_samples = validation.validate_integer(min_samples, "min_samples")
    data = prepare_metric_input(X, metric, may_be_condensed=False)
    radius = float(eps) / data.scale
    if data.metric == "sqeuclidean":
        data, radius = replace(data, metric="euclidean"), math.sqrt(radius)
    if data.metric == "euclidean":
        radius = min(radius, MAX_RADIUS)
    n = len(data.X)
    return data, radius, min(min_samples, n + 1), select_backend(backend, "dbscan", n)


def _iterate_steps(
    data: MetricInput, radius: float, min_samples: int, backend: Backend
) -> Iterator[DBSCANStep]:
    """Run the textbook loop with the neighbour count that suits `data` and `backend`."""
    points: NDArray[Any] = data.X
    count_neighbors = textbook.count_neighbors
    if data.metric != "euclidean":
        points, count_neighbors = np.arange(len(data.X)), _create_row_counter(data)
    elif backend != "reference":
        count_neighbors = chunked.count_neighbors
    return textbook.iterate_dbscan(points, radius, min_samples, count_neighbors=count_neighbors)


def _create_row_counter(data: MetricInput) -> Callable[..., Ints]:
    """Return a `count_neighbors` for any metric, whose points are row indices into `data`."""

    def get_distances(rows: Ints) -> Floats:
        if data.metric == "precomputed":
            return data.X[rows]
        return compute_distances(data.X[rows], data.X, data.metric)

    def count_neighbors(all_rows: Ints, rows: Ints, eps: float) -> Ints:
        counts = np.zeros(len(all_rows), dtype=np.intp)
        for chunk in split_rows(len(rows), len(all_rows)):
            counts += (get_distances(rows[chunk]) <= eps).sum(axis=0)
        return counts

    return count_neighbors
