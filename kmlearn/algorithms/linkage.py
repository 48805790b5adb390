"""Agglomerative clustering: merge the two closest clusters, n − 1 times.

The methods differ only in what "closest" means. After a merge, the
distances to the new cluster follow from those to its two parts (Lance
and Williams, 1967), so the points are measured only once. Searching the
whole matrix for each merge takes O(n³) time in all.

Points are clusters 0 to n − 1, and merge i creates cluster n + i.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kmlearn.algorithms.distances import euclidean
from kmlearn.core.types import Floats, Ints


class Merge(NamedTuple):
    """One row of a linkage matrix, numbered as in SciPy.

    Attributes:
        left: the lower-numbered of the two clusters.
        right: the other one.
        height: the distance between them.
        size: how many points they hold together.
    """

    left: int
    right: int
    height: float
    size: int


def cluster_distance(A: Floats, B: Floats, method: str) -> float:
    """Compute the distance between clusters A and B from their points."""
    distances = euclidean(A, B)
    if method == "single":
        return float(distances.min())
    if method == "complete":
        return float(distances.max())
    return float(distances.mean())


def find_closest_pair(D: Floats) -> tuple[int, int]:
    """Find the row and the column of the smallest entry of D."""
    return divmod(int(D.argmin()), len(D))


# Each rule gives the distance from the union of clusters a and b to
# every cluster, from the distances D and the `sizes` before the merge.


def update_single(D: Floats, sizes: Ints, a: int, b: int) -> Floats:
    """Keep the nearer of the distances to a and to b."""
    return np.minimum(D[a], D[b])


def update_complete(D: Floats, sizes: Ints, a: int, b: int) -> Floats:
    """Keep the farther of the distances to a and to b."""
    return np.maximum(D[a], D[b])


def update_average(D: Floats, sizes: Ints, a: int, b: int) -> Floats:
    """Average the distances to a and to b, weighted by their `sizes`."""
    total = sizes[a] + sizes[b]
    return sizes[a] / total * D[a] + sizes[b] / total * D[b]


def update_ward(D: Floats, sizes: Ints, a: int, b: int) -> Floats:
    """Compute √(2 × the rise in the sum of squares) from D and `sizes`."""
    squares = (
        (sizes + sizes[a]) * D[a] ** 2
        + (sizes + sizes[b]) * D[b] ** 2
        - sizes * D[a, b] ** 2
    )
    return np.sqrt(squares / (sizes + sizes[a] + sizes[b]))


UPDATE_RULES = {
    "single": update_single,
    "complete": update_complete,
    "average": update_average,
    "ward": update_ward,
}


def iterate_linkage(D: Floats, method: str) -> Iterator[Merge]:
    """Yield each merge, given the (n, n) distances D between points."""
    n, update_distances = len(D), UPDATE_RULES[method]
    D = np.where(np.eye(n, dtype=bool), np.inf, D)
    ids, sizes = list(range(n)), np.ones(n, dtype=np.intp)
    height = 0.0
    for new_id in range(n, 2 * n - 1):
        a, b = find_closest_pair(D)
        height = max(height, float(D[a, b]))  # despite rounding
        left, right = sorted([ids[a], ids[b]])

        # Row a now stands for the union, and row b for nothing.
        D[a] = D[:, a] = update_distances(D, sizes, a, b)
        D[b] = D[:, b] = D[a, a] = np.inf
        ids[a], sizes[a] = new_id, sizes[a] + sizes[b]
        yield Merge(left, right, height, int(sizes[a]))


def cut(Z: Floats, k: int) -> Ints:
    """Label the k clusters left after the first n − k merges of Z."""
    n = len(Z) + 1
    pairs = Z[:, :2].astype(int).tolist()
    roots = list(range(2 * n - 1))  # the cluster that each ends up in
    for index in reversed(range(n - k)):  # parents before children
        left, right = pairs[index]
        roots[left] = roots[right] = roots[n + index]

    # Number the clusters in order of first appearance.
    distinct_roots = dict.fromkeys(roots[:n])
    labels = {root: label for label, root in enumerate(distinct_roots)}
    return np.array([labels[root] for root in roots[:n]])
