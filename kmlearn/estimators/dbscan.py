"""DBSCAN as a scikit-learn estimator."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.api.dbscan import dbscan
from kmlearn.estimators.base import BaseClusterer, convert_metric


class DBSCAN(BaseClusterer):
    """`dbscan` as an estimator.

    Args:
        eps: the greatest distance between neighbours.
        min_samples: the neighbours that make a core point, itself included.
        metric: any that `dbscan` or scikit-learn's `pairwise_distances` takes.
        algorithm: has no effect, because the input's size selects the search.
        leaf_size: has no effect.
        n_jobs: has no effect, because large inputs always use every core.

    Attributes:
        labels_: (n,) each training point's cluster, or −1 for noise.
        core_sample_indices_: the rows of the core points.
        components_: those rows of the training data.

    Examples:
        >>> DBSCAN(eps=1, min_samples=2).fit_predict([[0], [1], [5]])
        array([ 0,  0, -1])
    """

    def __init__(
        self,
        eps: float = 0.5,
        *,
        min_samples: int = 5,
        metric: str | Callable[..., float] = "euclidean",
        algorithm: str = "auto",
        leaf_size: int = 30,
        n_jobs: int | None = None,
    ) -> None:
        self.eps = eps
        self.min_samples = min_samples
        self.metric = metric
        self.algorithm = algorithm
        self.leaf_size = leaf_size
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Cluster the rows of X. `y` is ignored."""
        X = self._validate_training_data(X)
        data, metric = convert_metric(X, self.metric)
        result = dbscan(data, self.eps, self.min_samples, metric=metric)
        self.labels_, self.core_sample_indices_ = result.labels, np.flatnonzero(result.is_core)
        self.components_ = np.asarray(X)[result.is_core]
        return self
