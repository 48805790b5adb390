"""k-medoids as a scikit-learn estimator."""

from collections.abc import Callable
from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.metrics import pairwise_distances

from kmlearn.api.distances import compute_pairwise_distances
from kmlearn.api.kmedoids import kmedoids
from kmlearn.api.metrics import METRICS
from kmlearn.core.types import Floats, Ints
from kmlearn.core.validation import validate_points
from kmlearn.estimators.base import (
    METRIC_ALIASES,
    BaseClusterer,
    RandomStateLike,
    convert_metric,
    convert_random_state,
    match_input_dtype,
    validate_n_clusters,
)


class KMedoids(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseClusterer):
    """`kmedoids` as an estimator.

    Args:
        n_clusters: the number of clusters.
        metric: any that `kmedoids` or scikit-learn's `pairwise_distances` takes. With
            `"precomputed"`, new data is the distances from new points to the training points.
        init: as in `kmedoids`.
        random_state: a seed, a `RandomState`, a `Generator`, or None for NumPy's global state.

    Attributes:
        labels_: (n,) each training point's cluster.
        medoid_indices_: (k,) the medoids' rows in the training data.
        cluster_centers_: those rows.
        inertia_: the total distance from points to their medoids.

    Examples:
        >>> KMedoids(n_clusters=2).fit([[0], [1], [2], [10], [11], [12]]).medoid_indices_
        array([4, 1])
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        metric: str | Callable[..., float] = "euclidean",
        init: str | ArrayLike = "sample",
        random_state: RandomStateLike = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.metric = metric
        self.init = init
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Cluster the rows of X. `y` is ignored."""
        X = self._validate_training_data(X)
        k, rng = validate_n_clusters(self.n_clusters, X), convert_random_state(self.random_state)
        data, metric = convert_metric(X, self.metric)
        result = kmedoids(data, k, metric=metric, init=self.init, rng=rng)
        self.labels_, self.medoid_indices_ = result.labels, result.medoids
        self.cluster_centers_ = match_input_dtype(validate_points(X)[result.medoids], X)
        self.inertia_, self._n_features_out = result.cost, k
        return self

    def predict(self, X: ArrayLike) -> Ints:
        """Label each row of X with its nearest medoid: on a tie, the one in the lowest row."""
        distances = self._compute_distances(self._validate_new_data(X))
        order = self.medoid_indices_.argsort()
        return order[distances[:, order].argmin(axis=1)]

    def transform(self, X: ArrayLike) -> Floats:
        """Compute the distance from each row of X to each medoid."""
        X = self._validate_new_data(X)
        return match_input_dtype(self._compute_distances(X), X)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """Return minus the total distance from the rows of X to their nearest medoids."""
        return -float(self._compute_distances(self._validate_new_data(X)).min(axis=1).sum())

    def _compute_distances(self, X: Any) -> Floats:
        metric: Any = METRIC_ALIASES.get(self.metric, self.metric)
        if metric == "precomputed":
            return validate_points(X)[:, self.medoid_indices_]
        if metric in METRICS:
            return compute_pairwise_distances(X, self.cluster_centers_, metric)
        return pairwise_distances(validate_points(X), self.cluster_centers_, metric=metric)
