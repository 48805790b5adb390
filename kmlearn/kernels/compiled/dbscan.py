"""DBSCAN on a k-d tree, in O(n) memory however many neighbours each point has.

Counting stops at `min_samples`, and a point leaves the tree when a cluster reaches it, so dense
regions are cheap in both passes.
"""

import math

import numpy as np
from numpy.typing import NDArray

from kmlearn.algorithms.dbscan import NOISE
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.compiled.compiler import compile_kernel
from kmlearn.kernels.compiled.kd_tree import (
    MAX_DEPTH,
    MAX_LEAF_SIZE,
    KDTree,
    build_tree,
    find_neighbors,
    remove_point,
)
from kmlearn.kernels.threads import MAX_CHUNK_COST, run_in_chunks


def label_points(X: Floats, eps: float, min_samples: int) -> tuple[Ints, NDArray[np.bool]]:
    """Return the labels and the core mask of `X`, as the last step of `iterate_dbscan` has them."""
    n, d = X.shape
    tree, squared_radius = build_tree(X), _compute_squared_radius(eps)
    query_cost = d * (n // 8 + 200)  # an upper estimate: it sets how often Ctrl-C is handled

    counts = np.empty(n, dtype=np.intp)

    def count_chunk(start: int, stop: int) -> None:
        neighbors = np.empty(min(min_samples, n), dtype=np.intp)
        _count_neighbors(tree, start, stop, squared_radius, *_create_buffers(), neighbors, counts)

    run_in_chunks(count_chunk, n, query_cost)
    is_core = counts >= min_samples

    positions = np.empty(n, dtype=np.intp)
    positions[tree.order] = np.arange(n)
    seeds = positions[is_core[positions]]  # in row order, which numbers the clusters
    labels, queue = np.full(n, NOISE), np.empty(n, dtype=np.intp)
    state, buffers = np.array([0, 0, 0, NOISE]), _create_buffers()
    max_queries = 10 * MAX_CHUNK_COST // query_cost + 1
    while _grow_clusters(
        tree, squared_radius, *buffers, is_core, seeds, labels, queue, state, max_queries
    ):
        pass
    return labels[positions], is_core[positions]


def _create_buffers() -> tuple[Ints, Floats]:
    """Allocate the `stack` and `sums` arguments of `find_neighbors`."""
    return np.empty(MAX_DEPTH, dtype=np.intp), np.empty(MAX_LEAF_SIZE)


def _compute_squared_radius(eps: float) -> float:
    """Return the largest float whose rounded square root is at most `eps`."""
    squared = eps * eps
    while math.sqrt(squared) <= eps:
        squared = math.nextafter(squared, math.inf)
    while math.sqrt(squared) > eps:
        squared = math.nextafter(squared, 0)
    return squared


@compile_kernel
def _count_neighbors(
    tree: KDTree,
    start: int,
    stop: int,
    squared_radius: float,
    stack: Ints,
    sums: Floats,
    neighbors: Ints,
    counts: Ints,
) -> None:
    """Fill `counts[start:stop]` with numbers of neighbours, up to `len(neighbors)`."""
    for query in range(start, stop):
        counts[query] = find_neighbors(tree, query, squared_radius, stack, sums, neighbors)


@compile_kernel
def _grow_clusters(
    tree: KDTree,
    squared_radius: float,
    stack: Ints,
    sums: Floats,
    is_core: NDArray[np.bool],
    seeds: Ints,
    labels: Ints,
    queue: Ints,
    state: Ints,
    max_queries: int,
) -> bool:
    """Continue the breadth-first search that `state` records. Return whether work remains."""
    head, tail, seed_index, cluster = state[0], state[1], state[2], state[3]
    for _ in range(max_queries):
        if head < tail:
            query = queue[head]
            head += 1
        else:
            while seed_index < len(seeds) and labels[seeds[seed_index]] != NOISE:
                seed_index += 1
            if seed_index == len(seeds):
                return False
            query, cluster = seeds[seed_index], cluster + 1
        if is_core[query]:
            count = find_neighbors(tree, query, squared_radius, stack, sums, queue[tail:])
            for index in range(tail, tail + count):
                labels[queue[index]] = cluster
                remove_point(tree, queue[index])
            tail += count
    state[0], state[1], state[2], state[3] = head, tail, seed_index, cluster
    return True
