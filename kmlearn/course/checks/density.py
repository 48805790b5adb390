"""Check DBSCAN labels against the definition, for any numbering and any choice of border."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.algorithms.dbscan import NOISE
from kmlearn.algorithms.distances import euclidean
from kmlearn.core.formatting import format_points
from kmlearn.grading.exercise import Case


@dataclass(frozen=True)
class DensityRule:
    """The definition of a core point, in parts that a mistake can replace.

    Attributes:
        are_neighbors: Maps X and eps to the (n, n) mask of the pairs within eps.
        count_offset: Is added to each point's number of neighbours.
    """

    are_neighbors: Callable[[Array, float], Array] = lambda X, eps: euclidean(X, X) <= eps
    count_offset: float = 0

    def count_neighbors(self, X: Array, eps: float) -> Array:
        return self.are_neighbors(X, eps).sum(axis=1) + self.count_offset

    def find_core_points(self, X: Array, eps: float, min_samples: int) -> Array:
        return self.count_neighbors(X, eps) >= min_samples


CORRECT_RULE = DensityRule()


class DensityGraph:
    """The neighbours of each point of a case, and the structure that follows from them.

    Attributes:
        is_neighbor: (n, n) mask of the pairs within eps.
        is_core: (n,) mask of the core points.
        is_reached_by: (n, n) mask of the pairs whose second point is a core point within eps.
        is_noise: (n,) mask of the points that no core point reaches.
        is_border: (n,) mask of the other points that are not core.
        is_core_connected: (n, n) mask of the pairs of core points in one cluster.
    """

    def __init__(self, case: Case, rule: DensityRule = CORRECT_RULE) -> None:
        self.X = case.X
        self.is_neighbor = rule.are_neighbors(case.X, case.eps)
        self.is_core = rule.find_core_points(case.X, case.eps, case.min_samples)
        self.is_reached_by = self.is_neighbor & self.is_core
        self.is_noise = ~self.is_reached_by.any(axis=1)
        self.is_border = ~self.is_noise & ~self.is_core
        self.is_core_connected = compute_closure(self.is_reached_by & self.is_core[:, None])

    def describe_violation(self, labels: Array) -> str | None:
        """Describe the first way in which `labels` break the definition, if any."""
        shares_label = labels[:, None] == labels
        are_both_core = self.is_core[:, None] & self.is_core
        violations = {
            "{} is a core point, so it cannot be noise.": self.is_core & (labels == NOISE),
            "No core point is within eps of {}, so it is noise.": self.is_noise & (labels != NOISE),
            "{} are core points within eps of each other, so they share a cluster.": (
                are_both_core & self.is_neighbor & ~shares_label
            ),
            "No chain of core points connects {}, so they are in different clusters.": (
                are_both_core & shares_label & ~self.is_core_connected
            ),
            "{} is a border point, so it needs the label of a core point within eps.": (
                self.is_border & ~(self.is_reached_by & shares_label).any(axis=1)
            ),
        }
        for template, mask in violations.items():
            if mask.any():
                return template.format(format_points(self.X[np.argwhere(mask)[0]]))
        return None


def compute_closure(is_adjacent: Array) -> Array:
    """Return the (n, n) mask of the pairs that a path in the graph `is_adjacent` connects."""
    is_connected = is_adjacent
    while ((extended := is_connected | (is_connected @ is_connected)) != is_connected).any():
        is_connected = extended
    return is_connected
