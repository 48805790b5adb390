"""Choose the number of clusters: the elbow and the silhouette."""

from collections.abc import Sized

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms.elbow import elbow as find_elbow
from kmlearn.algorithms.silhouette import silhouette as compute_silhouette
from kmlearn.api.distance_matrix import count_points
from kmlearn.api.metrics import (
    MetricInput,
    compute_distance_matrix,
    prepare_metric_input,
)
from kmlearn.core import validation
from kmlearn.core.alignment import align_rows
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.selection import load_operations, select_backend


def elbow(ks: ArrayLike, costs: ArrayLike) -> int:
    """Find the k whose cost lies farthest below the line from the first point to the last.

    A tie goes to the earlier k, so a curve that never dips below the line gives the first.

    Args:
        ks: (m,) the numbers of clusters that were tried, in order.
        costs: (m,) the cost for each.

    Examples:
        >>> elbow([1, 2, 3, 4, 5], [100, 60, 20, 15, 12])
        3
    """
    costs = align_rows(costs, ks, "costs", "ks")
    ks = validation.validate_vector(ks, "ks")
    costs = validation.validate_vector(costs, "costs", length=len(ks))
    is_monotonic = (np.diff(ks) > 0).all() or (np.diff(ks) < 0).all()
    if len(ks) < 2 or not is_monotonic or (ks % 1).any() or ks.min() < 1:
        raise ValueError("ks must be two or more distinct whole numbers from 1 up, in order")
    return find_elbow(ks, costs)


def silhouette(X: ArrayLike, labels: ArrayLike, *, metric: str = "euclidean") -> Floats:
    """Compute each point's silhouette width, s = (b − a) / max(a, b).

    a is the point's mean distance to the others in its cluster, and b is its mean distance to
    the points of the nearest other cluster. It takes n² distances, but never holds them all.

    Args:
        X: (n, d) points, or distances if `metric` is `"precomputed"`.
        labels: (n,) labels of any type, for at least two clusters.
        metric: `"euclidean"`, `"manhattan"`, `"correlation"`, `"cosine"` or `"precomputed"`.

    Returns:
        (n,) widths from −1 to 1. It is 0 for a point alone in its cluster, and when a = b.

    Examples:
        >>> silhouette([0, 1, 5], labels=[0, 0, 1])
        array([0.8 , 0.75, 0.  ])
    """
    has_label_per_row = isinstance(labels, Sized) and len(labels) == count_points(X, False)
    data = prepare_metric_input(X, metric, may_be_condensed=not has_label_per_row)
    if len(data.X) == count_points(X, False):
        labels = align_rows(labels, X, "labels")
    labels = validation.encode_labels(labels, len(data.X))
    if labels.max() == 0:
        raise ValueError("labels names only one cluster, and a silhouette needs at least 2")
    return _compute_silhouette(data, labels)


def _compute_silhouette(data: MetricInput, labels: Ints) -> Floats:
    """Compute the widths of `data` under the encoded `labels`."""
    n, is_precomputed = len(labels), data.metric == "precomputed"
    backend = (
        "reference" if is_precomputed else select_backend("auto", "silhouette", n * data.X.size)
    )
    if backend == "reference":
        return compute_silhouette(compute_distance_matrix(data), labels)
    metric = "angular" if data.metric == "sqeuclidean" else data.metric
    return load_operations(backend).compute_silhouette(data.X, labels, metric)
