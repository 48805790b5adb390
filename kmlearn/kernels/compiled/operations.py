"""The operations of the compiled backend. Each module is imported on first use."""

lazy from kmlearn.kernels.compiled.distances import compute_distances, compute_silhouette
lazy from kmlearn.kernels.compiled.gaussian_mixture import e_step, m_step
lazy from kmlearn.kernels.compiled.kmedoids import SwapTable
lazy from kmlearn.kernels.compiled.linkage import build_linkage_matrix, find_merges
lazy from kmlearn.kernels.compiled.lloyd import compute_withinss, create_lloyd_operations
lazy from kmlearn.kernels.compiled.nearest_centers import assign, assign_untied
lazy from kmlearn.kernels.compiled.seeding import choose_seeds
lazy from kmlearn.kernels.compiled.split_merge import (
    bisect_clusters,
    compute_least_merge_costs,
    merge_cheapest_pairs,
)

__all__ = [
    "SwapTable",
    "assign",
    "assign_untied",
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
