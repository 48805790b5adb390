"""Agglomerative clustering as a scikit-learn estimator."""

from collections.abc import Callable
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.api.linkage import cut, linkage
from kmlearn.core.validation import validate_non_negative
from kmlearn.estimators.base import BaseClusterer, convert_metric, validate_n_clusters


class Agglomerative(BaseClusterer):
    """`linkage` and `cut` as an estimator, with the parameters of `AgglomerativeClustering`.

    Args:
        n_clusters: the number of clusters, or None with a `distance_threshold`.
        linkage: `"ward"`, `"complete"`, `"average"` or `"single"`.
        metric: any that `linkage` or scikit-learn's `pairwise_distances` takes.
        distance_threshold: clusters at this distance or more are not merged.
        connectivity: must be None, because connectivity constraints are not supported.
        memory: has no effect.
        compute_full_tree: has no effect, because the whole tree is always computed.
        compute_distances: has no effect, because `distances_` is always set.

    Attributes:
        labels_: (n,) each training point's cluster.
        n_clusters_: the number of clusters.
        n_leaves_: n, the number of training points.
        merges_: (n − 1, 4) the linkage matrix.
        children_: its first two columns, as integers.
        distances_: its heights.

    Examples:
        >>> Agglomerative(n_clusters=2, linkage="single").fit_predict([[0], [1], [5]])
        array([0, 0, 1])
    """

    def __init__(
        self,
        n_clusters: int | None = 2,
        *,
        linkage: str = "ward",
        metric: str | Callable[..., float] = "euclidean",
        distance_threshold: float | None = None,
        connectivity: None = None,
        memory: Any = None,
        compute_full_tree: str | bool = "auto",
        compute_distances: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.linkage = linkage
        self.metric = metric
        self.distance_threshold = distance_threshold
        self.connectivity = connectivity
        self.memory = memory
        self.compute_full_tree = compute_full_tree
        self.compute_distances = compute_distances

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Cluster the rows of X. `y` is ignored."""
        self._validate_parameters()
        X = self._validate_training_data(X)
        k = None if self.n_clusters is None else validate_n_clusters(self.n_clusters, X)
        data, metric = convert_metric(X, self.metric)
        Z = self.merges_ = linkage(data, self.linkage, metric=metric)
        self.children_, self.distances_ = Z[:, :2].astype(np.intp), Z[:, 2]
        self.n_clusters_ = k or 1 + int(np.sum(Z[:, 2] >= cast(float, self.distance_threshold)))
        self.n_leaves_, self.n_connected_components_ = len(Z) + 1, 1
        self.labels_ = cut(Z, self.n_clusters_)
        return self

    def _validate_parameters(self) -> None:
        if self.connectivity is not None:
            raise ValueError(
                "Agglomerative does not support connectivity constraints: leave connectivity=None, "
                "or use scikit-learn's AgglomerativeClustering"
            )
        if (self.n_clusters is None) == (self.distance_threshold is None):
            raise ValueError(
                "exactly one of n_clusters and distance_threshold must be None, but they are "
                f"{self.n_clusters!r} and {self.distance_threshold!r}"
            )
        if self.distance_threshold is not None:
            validate_non_negative(self.distance_threshold, "distance_threshold")
        if self.linkage == "ward" and self.metric not in ("euclidean", "l2", "precomputed"):
            raise ValueError(f"Ward's method needs Euclidean distances, not metric={self.metric!r}")
