"""The results of k-means, k-medians and k-medoids."""

import os
import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmlearn.api.centers import predict_labels
from kmlearn.core.alignment import FeatureNames
from kmlearn.core.formatting import format_count
from kmlearn.core.types import Floats, Ints

MAX_LISTED_VALUES = 10
MAX_HISTORY_SIZE = 10_000  # points, and coordinates of centres, up to which `lloyd` keeps a history

type History = deque[tuple[NDArray[np.uint16], Floats]]


class ConvergenceWarning(UserWarning):
    """The algorithm reached `max_iter` before it converged."""


def warn_unconverged(max_iter: int) -> None:
    """Issue a `ConvergenceWarning` about `max_iter`, at the first caller outside kmlearn."""
    warnings.warn(
        f"stopped at max_iter={max_iter} before it converged: pass a larger max_iter",
        ConvergenceWarning,
        skip_file_prefixes=(f"{Path(__file__).parents[1]}{os.sep}",),
    )


class _ClusteringPairMixin:
    """A result that unpacks as the `(labels, centers)` that the course's exercises return."""

    labels: Ints
    centers: Floats

    def __iter__(self) -> Iterator[Any]:
        return iter((self.labels, self.centers))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __len__(self) -> int:
        return len(tuple(self))


@dataclass(frozen=True, eq=False, repr=False)
class KMeansResult(_ClusteringPairMixin):
    """A k-means clustering, with the fields of R's `kmeans()`. It unpacks as `labels, centers`.

    With weights, the sums of squares are weighted and `sizes` is not.

    Attributes:
        labels: (n,) each point's cluster, which is always its nearest centre.
        centers: (k, d) the centres.
        sizes: (k,) how many points each cluster has: never 0.
        withinss: (k,) each cluster's sum of squared distances to its centre.
        tot_withinss: their total, the objective that k-means lowers.
        betweenss: the part of `totss` that the clusters explain: totss − tot_withinss.
        totss: the sum of squared distances to the mean of all points.
        n_iter: the iterations of the last Lloyd run, with the one that found no change.
        converged: false if the run stopped at `max_iter` instead.
        feature_names: the column labels of X, or None if it was no DataFrame.
    """

    labels: Ints
    centers: Floats
    sizes: Ints
    withinss: Floats
    tot_withinss: float
    betweenss: float
    totss: float
    n_iter: int
    converged: bool
    feature_names: FeatureNames = None

    def predict(self, X: ArrayLike) -> Ints:
        """Label each row of X with its nearest centre. Scale X exactly as the fitted data was."""
        return predict_labels(X, self.centers, self.feature_names, "euclidean")

    def __repr__(self) -> str:
        explained_fraction = self.betweenss / self.totss if self.totss else 0
        status = "converged" if self.converged else "not converged"
        return (
            f"k-means: {format_partition(self.labels, len(self.sizes))}, "
            f"{status} after {format_count(self.n_iter, 'iteration')}\n"
            f"  sizes         {format_integers(self.sizes)}\n"
            f"  tot_withinss  {self.tot_withinss:.6g}\n"
            f"  betweenss     {self.betweenss:.6g} ({explained_fraction:.1%} of totss)"
        )


@dataclass(frozen=True, eq=False, repr=False)
class LloydResult(KMeansResult):
    """The `KMeansResult` of `lloyd`, which can also stand in for the exercise's generator.

    Iterating over it, or calling `next`, gives `(labels, centers)` after each update. That history
    is kept for up to 10,000 points and 10,000 coordinates of centres. `lloyd_steps` has no limit.
    """

    _history: History | None = field(default=None, kw_only=True)

    def __iter__(self) -> Iterator[tuple[Ints, Floats]]:
        return iter([_copy_iteration(*iteration) for iteration in self._get_history()])

    def __next__(self) -> tuple[Ints, Floats]:
        if not self._get_history():
            raise StopIteration
        return _copy_iteration(*self._get_history().popleft())

    def _get_history(self) -> History:
        if self._history is None:
            raise ValueError(
                "lloyd keeps no history of so large a run: read its .labels and .centers, "
                "or iterate over lloyd_steps"
            )
        return self._history


@dataclass(frozen=True, eq=False, repr=False)
class KMediansResult(_ClusteringPairMixin):
    """A k-medians clustering. It unpacks as `labels, centers`.

    Attributes:
        labels: (n,) each point's nearest centre, by Manhattan distance.
        centers: (k, d) each cluster's median, column by column.
        cost: the total Manhattan distance from points to their centres.
        feature_names: the column labels of X, or None if it was no DataFrame.
    """

    labels: Ints
    centers: Floats
    cost: float
    feature_names: FeatureNames = None

    def predict(self, X: ArrayLike) -> Ints:
        """Label each row of X with its nearest centre, by Manhattan distance."""
        return predict_labels(X, self.centers, self.feature_names, "manhattan")

    def __repr__(self) -> str:
        k = len(self.centers)
        return (
            f"k-medians: {format_partition(self.labels, k)}\n"
            f"  sizes  {format_integers(np.bincount(self.labels, minlength=k))}\n"
            f"  cost   {self.cost:.6g}"
        )


@dataclass(frozen=True, eq=False, repr=False)
class KMedoidsResult:
    """A k-medoids clustering that no single swap improves.

    Attributes:
        labels: (n,) each point's nearest medoid, as an index into `medoids`.
        medoids: (k,) the medoids' row indices.
        cost: the total distance from points to their medoids.
    """

    labels: Ints
    medoids: Ints
    cost: float

    def __repr__(self) -> str:
        return (
            f"k-medoids: {format_partition(self.labels, len(self.medoids))}\n"
            f"  medoids  {format_integers(self.medoids)}\n"
            f"  sizes    {format_integers(np.bincount(self.labels))}\n"
            f"  cost     {self.cost:.6g}"
        )


def _copy_iteration(labels: NDArray[np.uint16], centers: Floats) -> tuple[Ints, Floats]:
    return labels.astype(np.intp), centers.copy()


def format_partition(labels: Ints, k: int) -> str:
    """Format the length of `labels` and k, as in "6 points in 2 clusters"."""
    return f"{format_count(len(labels), 'point')} in {format_count(k, 'cluster')}"


def format_integers(values: Ints) -> str:
    """Join the first MAX_LISTED_VALUES of `values` with commas."""
    listed = ", ".join(map(str, values[:MAX_LISTED_VALUES]))
    return listed + ", ..." * (len(values) > MAX_LISTED_VALUES)
