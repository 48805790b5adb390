"""k-means as a scikit-learn estimator."""

from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_random_state

from kmlearn.api.centers import assign
from kmlearn.api.distances import euclidean
from kmlearn.api.kmeans import DEFAULT_MAX_ITER, kmeans, run_restarts
from kmlearn.api.kmeans_solver import KMeansSolver
from kmlearn.api.results import KMeansResult
from kmlearn.api.weighted_points import WeightedPoints
from kmlearn.core.types import Floats, Ints
from kmlearn.core.validation import validate_choice, validate_integer, validate_non_negative
from kmlearn.estimators.base import (
    BaseClusterer,
    RandomStateLike,
    convert_random_state,
    match_input_dtype,
    validate_n_clusters,
)

DEFAULT_CALLABLE_N_INIT = 10


class KMeans(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseClusterer):
    """`kmeans` as an estimator, with the parameters of scikit-learn's `KMeans`.

    Args:
        n_clusters: the number of clusters.
        init: a name that `kmeans` takes, an array of initial centres, or a callable
            `init(X, n_clusters, random_state)`. The last two run Lloyd's algorithm alone.
        n_init: the number of starts. `"auto"` is the default of `kmeans`, or 10 for a callable.
        relocate: as in `kmeans`.
        max_iter: the maximum number of updates in a run.
        tol: as in `lloyd`. With 0, a run ends when no label changes.
        verbose: show progress on standard error.
        random_state: a seed, a `RandomState`, a `Generator`, or None for NumPy's global state.
        copy_x: has no effect, because X is never changed.
        algorithm: `"lloyd"` or `"elkan"`. It has no effect, because both give the same result.

    Attributes:
        labels_: (n,) each training point's cluster.
        cluster_centers_: (k, d) the centres, in float32 if X was.
        inertia_: the within-cluster sum of squares.
        n_iter_: the iterations of the last Lloyd run.

    Examples:
        >>> model = KMeans(n_clusters=2, random_state=0).fit([[0], [1], [10], [11]])
        >>> model.inertia_
        1.0
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        init: str | ArrayLike | Callable[..., ArrayLike] = "k-means++",
        n_init: int | str = "auto",
        relocate: bool = True,
        max_iter: int = DEFAULT_MAX_ITER,
        tol: float = 0.0,
        verbose: int = 0,
        random_state: RandomStateLike = None,
        copy_x: bool = True,
        algorithm: str = "lloyd",
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.relocate = relocate
        self.max_iter = max_iter
        self.tol = tol
        self.verbose = verbose
        self.random_state = random_state
        self.copy_x = copy_x
        self.algorithm = algorithm

    def fit(self, X: ArrayLike, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """Cluster the rows of X, weighted by `sample_weight`. `y` is ignored."""
        validate_choice(self.algorithm, "algorithm", ["lloyd", "elkan"])
        X = self._validate_training_data(X)
        result = self._run_kmeans(X, _expand_weights(sample_weight, X))
        self.labels_, self.cluster_centers_ = result.labels, match_input_dtype(result.centers, X)
        if self.cluster_centers_ is not result.centers:  # rounding the centres can break a tie
            self.labels_ = assign(X, self.cluster_centers_)
        self.inertia_, self.n_iter_ = result.tot_withinss, result.n_iter
        self._n_features_out = len(result.centers)
        return self

    def predict(self, X: ArrayLike) -> Ints:
        """Label each row of X with its nearest centre."""
        return assign(self._validate_new_data(X), self.cluster_centers_)

    def transform(self, X: ArrayLike) -> Floats:
        """Compute the distance from each row of X to each centre."""
        X = self._validate_new_data(X)
        return match_input_dtype(euclidean(X, self.cluster_centers_), X)

    def score(self, X: ArrayLike, y: Any = None, sample_weight: ArrayLike | None = None) -> float:
        """Return minus the sum of squares of X about the centres, weighted by `sample_weight`."""
        X = self._validate_new_data(X)
        points = WeightedPoints.validate(X, _expand_weights(sample_weight, X))
        centers = self.cluster_centers_.astype(float)
        withinss = KMeansSolver(points).compute_withinss(assign(points.X, centers), centers)
        return -float(withinss.sum())

    def _run_kmeans(self, X: Any, weights: ArrayLike | None) -> KMeansResult:
        k, progress = validate_n_clusters(self.n_clusters, X), bool(self.verbose)
        n_init = None if self.n_init == "auto" else validate_integer(self.n_init, "n_init")
        max_iter = validate_integer(self.max_iter, "max_iter")
        tol = validate_non_negative(self.tol, "tol")
        if isinstance(self.init, str):
            return kmeans(
                X,
                k,
                init=self.init,
                n_init=n_init,
                relocate=self.relocate,
                max_iter=max_iter,
                tol=tol,
                weights=weights,
                rng=convert_random_state(self.random_state),
                progress=progress,
            )
        points = WeightedPoints.validate(X, weights)
        starts = self._generate_initial_centers(points, k, n_init or DEFAULT_CALLABLE_N_INIT)
        return run_restarts(KMeansSolver(points), starts, max_iter, tol, progress)

    def _generate_initial_centers(
        self, points: WeightedPoints, k: int, count: int
    ) -> Iterator[Floats]:
        """Yield the array `init` once, or `count` results of the callable `init`."""
        starts: Any = [self.init]
        if callable(self.init):
            seed = self.random_state
            if isinstance(seed, np.random.Generator):
                seed = int(seed.integers(2**31))
            random_state = check_random_state(seed)
            X = points.X.copy()  # the callable may write to it
            starts = (self.init(X, k, random_state=random_state) for _ in range(count))
        for init_result in starts:
            centers = points.validate_centers(init_result, "init")
            if len(centers) != k:
                raise ValueError(f"init has {len(centers)} centres, but n_clusters={k}")
            yield centers


def _expand_weights(sample_weight: Any, X: Any) -> ArrayLike | None:
    """Repeat a scalar `sample_weight`, which scikit-learn accepts, for each row of X."""
    return np.full(len(X), sample_weight) if np.isscalar(sample_weight) else sample_weight
