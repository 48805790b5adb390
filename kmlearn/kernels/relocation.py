"""Provide the operations of `iterate_relocation` from either fast backend."""

from types import ModuleType

import numpy as np

from kmlearn.algorithms.lloyd import LloydStep
from kmlearn.algorithms.split_merge import MIN_SPLIT_GAIN_RATIO, Split
from kmlearn.core.types import Floats


class RelocationOperations:
    """Replacements for `find_splits` and `merge_centers`, built on a backend's `operations`."""

    def __init__(self, operations: ModuleType) -> None:
        self.operations = operations

    def find_splits(
        self, X: Floats, state: LloydStep, weights: Floats, limit: int, rng: np.random.Generator
    ) -> list[Split]:
        """Find up to `limit` splits of clusters in `state` that may save the cost of a merge."""
        labels, centers = state.labels, state.centers
        if limit == 0 or len(centers) == 1:
            return []
        masses = np.bincount(labels, weights, len(centers))
        least_cost = self.operations.compute_least_merge_costs(centers, masses).min()
        axes = rng.standard_normal(centers.shape)
        savings, halves = self.operations.bisect_clusters(X, labels, centers, weights, axes)
        return [
            Split(cluster, savings[cluster], halves[cluster])
            for cluster in (-savings).argsort(kind="stable")[:limit].tolist()
            if savings[cluster] > MIN_SPLIT_GAIN_RATIO * least_cost
        ]

    def merge_centers(self, state: LloydStep, weights: Floats, k: int) -> Floats:
        """Merge the cheapest pair of the clusters in `state` until k centres are left."""
        masses = np.bincount(state.labels, weights, len(state.centers))
        return self.operations.merge_cheapest_pairs(state.centers, masses, k)
