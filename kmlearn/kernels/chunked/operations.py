"""The operations of the chunked backend. `compiled.operations` exports these names too."""

from kmlearn.kernels.chunked.distances import compute_distances, compute_silhouette
from kmlearn.kernels.chunked.gaussian_mixture import e_step, m_step
from kmlearn.kernels.chunked.kmedoids import SwapTable
from kmlearn.kernels.chunked.linkage import build_linkage_matrix, find_merges
from kmlearn.kernels.chunked.lloyd import compute_withinss, create_lloyd_operations
from kmlearn.kernels.chunked.nearest_centers import assign
from kmlearn.kernels.chunked.seeding import choose_seeds
from kmlearn.kernels.chunked.split_merge import (
    bisect_clusters,
    compute_least_merge_costs,
    merge_cheapest_pairs,
)

__all__ = [
    "SwapTable",
    "assign",
    "bisect_clusters",
    "build_linkage_matrix",
    "choose_seeds",
    "compute_distances",
    "compute_least_merge_costs",
    "compute_silhouette",
    "compute_withinss",
    "create_lloyd_operations",
    "e_step",
    "find_merges",
    "m_step",
    "merge_cheapest_pairs",
]
