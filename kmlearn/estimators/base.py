"""Input handling that all the estimators share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics import pairwise_distances
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from kmlearn.api.distance_matrix import reject_oversized_matrix
from kmlearn.api.metrics import METRICS
from kmlearn.core.alignment import align_columns, get_feature_names
from kmlearn.core.precision import get_column_dtypes
from kmlearn.core.types import Floats, RNGLike
from kmlearn.core.validation import validate_integer

type RandomStateLike = RNGLike | np.random.RandomState

METRIC_ALIASES: dict[Any, str] = {"l1": "manhattan", "cityblock": "manhattan", "l2": "euclidean"}


class BaseClusterer(ClusterMixin, BaseEstimator):
    """A clusterer that checks X as scikit-learn does, and leaves its conversion to kmlearn."""

    def _validate_training_data(self, X: ArrayLike) -> Any:
        """Check X, record its features, and return it in a form for kmlearn's functions."""
        X = self._validate_data_shape(X, reset=True)
        self._feature_names = get_feature_names(X)
        return X

    def _validate_new_data(self, X: ArrayLike) -> Any:
        """Check X against the fitted features, and return it with its columns in their order."""
        check_is_fitted(self)
        X = self._validate_data_shape(X, reset=False)
        return align_columns(X, self._feature_names, "X", "the fitted data")

    def _validate_data_shape(self, X: ArrayLike, reset: bool) -> Any:
        if hasattr(X, "toarray"):
            raise TypeError(
                f"{type(self).__name__} does not support sparse input: pass X.toarray(), or "
                "reduce the features first with TruncatedSVD"
            )
        # kmlearn's own error for NaN among points names the row and column.
        array = validate_data(self, X, reset=reset, ensure_all_finite=self._is_precomputed())
        if self._is_precomputed() and array.min() < -0.1 * array.max():  # more than rounding
            check_non_negative(array, f'{type(self).__name__} with metric="precomputed"')
        # The array has lost a DataFrame's labels and dtypes, and any list's exact integers.
        return X if hasattr(X, "iloc") or isinstance(X, list | tuple) else array

    def _is_precomputed(self) -> bool:
        return getattr(self, "metric", None) == "precomputed"

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self._is_precomputed()
        if tags.transformer_tags:
            tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def validate_n_clusters(n_clusters: Any, X: Any, name: str = "n_clusters") -> int:
    """Convert `n_clusters`, the parameter `name`, to an int of at most the rows of X."""
    n_clusters = validate_integer(n_clusters, name)
    if len(X) < n_clusters:
        raise ValueError(f"n_samples={len(X)} is fewer than {name}={n_clusters}")
    return n_clusters


def convert_random_state(random_state: RandomStateLike) -> RNGLike:
    """Convert `random_state` to an `rng`. As in scikit-learn, None draws from the global state."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(2**31 - 1))
    return random_state


def convert_metric(X: Any, metric: Any) -> tuple[Any, str]:
    """Return X and `metric` for kmlearn, precomputing distances under metrics that it lacks."""
    metric = METRIC_ALIASES.get(metric, metric)
    if metric in METRICS:
        return X, metric
    reject_oversized_matrix(len(X), "Euclidean distance with KMeans")
    return pairwise_distances(X, metric=metric), "precomputed"


def match_input_dtype(values: Floats, X: Any) -> NDArray[Any]:
    """Cast `values` to float32 if X is float32, as scikit-learn's estimators do."""
    is_float32 = all(dtype == np.float32 for dtype in get_column_dtypes(X, 1))
    return values.astype(np.float32) if is_float32 else values
