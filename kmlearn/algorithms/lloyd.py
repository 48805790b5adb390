"""Lloyd's algorithm: assign, update, and repeat until no label changes.

Neither step can raise the cost, and there are finitely many labellings,
so the loop ends, at a local minimum. One iteration takes O(nkd) time.

X is (n, d), `centers` (k, d), and `labels` and `weights` (n,). Without
`weights`, every point counts once.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from kmlearn.core.iteration import get_last_step
from kmlearn.core.types import Floats, Ints, Snapshot, Weights


@dataclass(frozen=True, eq=False)
class LloydStep(Snapshot):
    """The state after one half-step of Lloyd's algorithm.

    Attributes:
        phase: `"assign"`, `"update"`, or `"refill"` when an empty
            cluster got a new centre.
        labels: (n,) each point's cluster.
        centers: (k, d) the centres.
        cost: the within-cluster sum of squares.
        measured: set by `lloyd_steps` to the rows whose distances the
            latest assignment computed.
    """

    phase: Literal["assign", "update", "refill"]
    labels: Ints
    centers: Floats
    cost: float
    measured: Ints | None = field(default=None, repr=False)


def centroid(X: Floats) -> Floats:
    """Compute the mean of the rows of X: (x₁ + … + xₙ) / n."""
    return X.sum(axis=0) / len(X)


def compute_weighted_mean(X: Floats, weights: Floats) -> Floats:
    """Compute Σ w·x / Σ w over the rows x of X."""
    origin = X[weights.argmax()]  # so a large offset loses no digits
    return origin + weights @ (X - origin) / weights.sum()


def assign(X: Floats, centers: Floats) -> Ints:
    """Label each row of X with the index of its nearest centre."""
    differences = X[:, None, :] - centers[None, :, :]  # (n, k, d)
    squared_distances = (differences**2).sum(axis=2)  # (n, k)
    return squared_distances.argmin(axis=1)


def update(
    X: Floats, labels: Ints, centers: Floats, weights: Weights = None
) -> Floats:
    """Move each of `centers` to the mean of the rows labelled with it."""
    weights = np.ones(len(X)) if weights is None else weights
    means = centers.astype(float)  # a copy
    for cluster in range(len(centers)):
        members = labels == cluster
        if weights[members].any():  # an empty cluster keeps its centre
            means[cluster] = compute_weighted_mean(
                X[members], weights[members]
            )
    return means


def compute_point_costs(
    X: Floats, labels: Ints, centers: Floats, weights: Weights = None
) -> Floats:
    """Compute w‖x − c‖² for each row x of X and its labelled centre c."""
    costs = ((X - centers[labels]) ** 2).sum(axis=1)
    return costs if weights is None else weights * costs


def wcss(
    X: Floats, labels: Ints, centers: Floats, weights: Weights = None
) -> float:
    """Compute the within-cluster sum of squares of X, Σ w‖x − c‖²."""
    return float(compute_point_costs(X, labels, centers, weights).sum())


def find_empty_clusters(
    labels: Ints, k: int, weights: Weights = None
) -> list[int]:
    """List those of the k clusters in `labels` whose weight is 0."""
    return (np.bincount(labels, weights, k) == 0).nonzero()[0].tolist()


def refill(
    X: Floats, labels: Ints, centers: Floats, weights: Weights = None
) -> Floats:
    """Move each empty cluster's centre to the highest-cost row of X."""
    centers = centers.astype(float)  # a copy
    costs = compute_point_costs(X, labels, centers, weights)
    for cluster in find_empty_clusters(labels, len(centers), weights):
        if not costs.any():
            raise ValueError(
                f"X has fewer than k={len(centers)} distinct rows "
                "at float64 precision"
            )
        centers[cluster] = X[costs.argmax()]
        # Points near the new centre now have a low cost, so the next
        # empty cluster's centre goes elsewhere.
        new_labels = np.full_like(labels, cluster)
        new_costs = compute_point_costs(X, new_labels, centers, weights)
        costs = np.minimum(costs, new_costs)
    return centers


def iterate_lloyd(
    X: Floats,
    centers: Floats,
    weights: Weights = None,
    max_iter: int = 300,
    *,
    assign: Callable = assign,
    update: Callable = update,
    wcss: Callable = wcss,
    find_empty_clusters: Callable = find_empty_clusters,
) -> Iterator[LloydStep]:
    """Yield each half-step from `centers`, up to `max_iter` updates."""
    previous = np.full(len(X), -1)
    for iteration in range(max_iter + 1):
        labels = assign(X, centers)
        cost = wcss(X, labels, centers, weights)
        yield LloydStep("assign", labels, centers, cost)

        while find_empty_clusters(labels, len(centers), weights):
            centers = refill(X, labels, centers, weights)
            labels = assign(X, centers)
            cost = wcss(X, labels, centers, weights)
            yield LloydStep("refill", labels, centers, cost)

        if (labels == previous).all() or iteration == max_iter:
            return
        previous = labels

        centers = update(X, labels, centers, weights)
        cost = wcss(X, labels, centers, weights)
        yield LloydStep("update", labels, centers, cost)


def run_lloyd(
    X: Floats, centers: Floats, weights: Weights = None, max_iter: int = 300
) -> LloydStep:
    """Run `iterate_lloyd` on X from `centers`, and return the last step."""
    return get_last_step(iterate_lloyd(X, centers, weights, max_iter))
