"""DBSCAN: a cluster is a connected region of high density.

A core point has at least `min_samples` points within `eps`, itself
included. A cluster holds every point that a chain of core points
reaches. The rest is noise (Ester, Kriegel, Sander and Xu, 1996).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from kmlearn.core.types import Floats, Ints, Snapshot

NOISE = -1


@dataclass(frozen=True, eq=False)
class DBSCANStep(Snapshot):
    """The state after one step of DBSCAN.

    Attributes:
        phase: `"core"` for the first step, then `"start"` or `"expand"`.
        labels: (n,) each point's cluster, or −1 if none reached it.
        is_core: (n,) whether each point is a core point.
        frontier: the rows of the core points that this step used.
        eps: the radius of a neighbourhood.
    """

    phase: Literal["core", "start", "expand"]
    labels: Ints
    is_core: NDArray[np.bool]
    frontier: Ints
    eps: float


def count_neighbors(X: Floats, Y: Floats, eps: float) -> Ints:
    """Count the rows of `Y` within `eps` of each row of `X`."""
    squared = np.zeros((len(Y), len(X)))
    for feature in range(X.shape[1]):
        squared += (X[:, feature] - Y[:, feature, None]) ** 2
    return (np.sqrt(squared) <= eps).sum(axis=0)


def iterate_dbscan(
    X: Floats,
    eps: float,
    min_samples: int,
    *,
    count_neighbors: Callable[..., Ints] = count_neighbors,
) -> Iterator[DBSCANStep]:
    """Grow each cluster of `X` outwards from one core point."""
    is_core = count_neighbors(X, X, eps) >= min_samples
    labels, frontier = np.full(len(X), NOISE), np.arange(0)
    yield DBSCANStep("core", labels, is_core, frontier, eps)

    while (seeds := np.flatnonzero(is_core & (labels < 0))).size:
        cluster, frontier = labels.max() + 1, seeds[:1]
        labels = labels.copy()
        labels[frontier] = cluster
        yield DBSCANStep("start", labels, is_core, frontier, eps)

        while frontier.size:
            is_near = count_neighbors(X, X[frontier], eps) > 0
            is_new = is_near & (labels == NOISE)
            labels = np.where(is_new, cluster, labels)
            yield DBSCANStep("expand", labels, is_core, frontier, eps)
            # A border point joins, but does not extend the cluster.
            frontier = np.flatnonzero(is_new & is_core)
