"""Select the kernel for a linkage method, and arrange its merges as a linkage matrix."""

from collections.abc import Iterable, Iterator

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked import linkage as chunked_linkage
from kmlearn.kernels.compiled.compiler import compile_kernel
from kmlearn.kernels.compiled.distances import compute_distances
from kmlearn.kernels.compiled.matrix_linkage import find_matrix_merges
from kmlearn.kernels.compiled.spanning_tree import find_spanning_edges
from kmlearn.kernels.compiled.ward import find_ward_merges

_number_clusters = compile_kernel(chunked_linkage.number_clusters)


def find_merges(X: Floats, method: str, metric: str) -> Iterator[Floats]:
    """Yield the merges of `X` under `method` and `metric`, as arrays of (row, row, height)."""
    if metric == "precomputed":
        if method == "single":  # one pass over the matrix, which NumPy already makes quickly
            yield from chunked_linkage.find_merges(X, method, metric)
        else:
            yield from find_matrix_merges(X.copy(), np.ones(len(X)), method)
        return

    # Duplicates merge first. Left in, they would all have the same nearest neighbour.
    originals = _find_first_occurrences(X)
    is_original = originals == np.arange(len(X))
    rows, duplicates = is_original.nonzero()[0], (~is_original).nonzero()[0]
    yield np.column_stack([originals[duplicates], duplicates, np.zeros(len(duplicates))])

    X, sizes = X[rows], np.bincount(originals)[rows].astype(float)
    if method == "single":
        batches = find_spanning_edges(X, metric)
    elif method == "ward":
        batches = find_ward_merges(X, sizes)
    else:
        batches = find_matrix_merges(compute_distances(X, X, metric), sizes, method)
    for merges in batches:
        merges[:, :2] = rows[merges[:, :2].astype(np.intp)]
        yield merges


def build_linkage_matrix(merges: Iterable[Floats]) -> Floats:
    """Sort the arrays of `merges` by height, and number the clusters as SciPy does."""
    Z = chunked_linkage.sort_merges(merges)
    _number_clusters(Z, np.arange(2 * len(Z) + 1))
    return Z


def _find_first_occurrences(X: Floats) -> Ints:
    """Find, for each row of `X`, the first row that is equal to it."""
    if np.diff(np.sort(X[:, 0])).all():
        return np.arange(len(X))
    row_bytes = (X + 0.0).view(f"V{X[0].nbytes}").ravel()  # adding 0.0 turns −0.0 into 0.0
    _, first_rows, inverse = np.unique(row_bytes, return_index=True, return_inverse=True)
    return first_rows[inverse]
