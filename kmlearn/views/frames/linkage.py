"""Build the frames of agglomerative clustering: each merge, in the plot and in the dendrogram."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kmlearn.algorithms.distances import euclidean, manhattan
from kmlearn.algorithms.linkage import Merge
from kmlearn.core.formatting import format_count, format_indices, format_prose
from kmlearn.core.types import Floats, Ints
from kmlearn.views.dendrogram_layout import compute_branch_vertices, compute_leaf_order
from kmlearn.views.frames.frame import Animation, Branch, Frame, Style
from kmlearn.views.palette import UNASSIGNED

MAX_LISTED_MEMBERS = 3

type Link = tuple[int, int]


class RowMerge(NamedTuple):
    """A merge as the exercise `agglomerate` yields it: two arrays of rows, and a height."""

    a: Ints
    b: Ints
    height: float


def animate_linkage(X: Floats, steps: Sequence[Merge]) -> Animation:
    """Build a frame for each of `steps` on `X`. Single linkage is recognised by its heights."""
    merges = convert_to_row_merges(len(X), steps)
    links = _find_single_links(X, merges, euclidean) or _find_single_links(X, merges, manhattan)
    is_single = len(links) > 1  # the first merge is the same under every method
    return _animate_merges(X, merges, links, "Single linkage" if is_single else "Linkage")


def animate_user_linkage(X: Floats, steps: Sequence[RowMerge]) -> Animation:
    """Build a frame for each of `steps` on the points `X`. They may be wrong."""
    return _animate_merges(X, steps, [], "Your agglomerate")


def convert_to_row_merges(n: int, merges: Sequence[Merge]) -> list[RowMerge]:
    """Replace the cluster numbers in `merges` of `n` points with the rows of those clusters."""
    members = {row: np.array([row]) for row in range(n)}
    row_merges = []
    for cluster, merge in enumerate(merges, n):
        a, b = members.pop(merge.left, None), members.pop(merge.right, None)
        if a is None or b is None or len(a) + len(b) != merge.size:
            raise ValueError(f"steps must be merges of X's {n:,} points, from the first merge on")
        members[cluster] = np.concatenate([a, b])
        row_merges.append(RowMerge(a, b, merge.height))
    return row_merges


def describe_cluster(rows: Ints) -> str:
    """Name the cluster of `rows` by its members, or by its size past MAX_LISTED_MEMBERS."""
    if len(rows) == 1:
        return f"row {rows[0]}"
    if len(rows) <= MAX_LISTED_MEMBERS:
        return f"the cluster of {format_indices('row', sorted(rows))}"
    return f"a cluster of {len(rows):,} points"


def _find_single_links(
    X: Floats, merges: Sequence[RowMerge], compute_distances: Callable[[Floats, Floats], Floats]
) -> list[Link]:
    """Return the closest rows of `X` in each of `merges`, or [] if a height differs from that."""
    if len(merges) != len(X) - 1:
        return []
    links = []
    for a, b, height in merges:
        distances = compute_distances(X[a], X[b])
        if not np.isclose(distances.min(), height, rtol=1e-6, atol=0):
            return []
        i, j = np.unravel_index(distances.argmin(), distances.shape)
        links.append((int(a[i]), int(b[j])))
    return links


def _animate_merges(
    X: Floats, merges: Sequence[RowMerge], links: list[Link], title: str
) -> Animation:
    n = len(X)
    Z, matrix_rows = _create_linkage_matrix(n, merges)
    leaf_order, vertices = compute_leaf_order(Z), compute_branch_vertices(Z)
    leaf_ranges, cluster_labels = _compute_leaf_ranges(Z, leaf_order), _compute_stable_labels(Z)
    labels = np.full(n, UNASSIGNED)
    frames = []
    for index, ((a, b, height), row) in enumerate(zip(merges, matrix_rows, strict=True)):
        action = (
            f"At height {format_prose(height)}, "
            f"{describe_cluster(a)} merges with {describe_cluster(b)}"
        )
        frame = Frame(
            "merge", f"{action}, but they were one cluster already.", height, labels, X[:0]
        )
        if row is None:
            frames.append(replace(frame, ringed_rows=np.union1d(a, b).tolist()))
            continue
        start, _, end = leaf_ranges[row]
        labels = labels.copy()
        labels[leaf_order[start:end]] = cluster_labels[n + row]
        link = links[index] if links else None
        if link and len(a) + len(b) > 2:
            action += f", because rows {min(link)} and {max(link)} are that close"
        sentence = f"{action}. That leaves {format_count(n - row - 1, 'cluster')}."
        branch = Branch(vertices[row], leaf_ranges[row])
        frames.append(replace(frame, sentence=sentence, labels=labels, link=link, branch=branch))
    style = Style(annotations="rows", has_hulls=not links)
    return Animation(
        title, "Merge height", frames, style, leaf_order=leaf_order, short_value_name="height"
    )


def _create_linkage_matrix(n: int, merges: Sequence[RowMerge]) -> tuple[Floats, list[int | None]]:
    """Return a full linkage matrix of `n` points that starts with `merges`, and each merge's row.

    The row is None for a merge of a cluster with itself. Clusters that `merges` leaves separate
    are merged at the end, so that every leaf has a position.
    """
    point_clusters = np.arange(n)
    matrix: list[tuple[int, int, float, int]] = []

    def merge_points(a: int, b: int, height: float) -> int | None:
        left, right = sorted(point_clusters[[a, b]])
        if left == right:
            return None
        is_member = (point_clusters == left) | (point_clusters == right)
        point_clusters[is_member] = n + len(matrix)
        matrix.append((left, right, height, is_member.sum()))
        return len(matrix) - 1

    rows = [merge_points(a[0], b[0], height) for a, b, height in merges]
    for point in range(n):
        merge_points(0, point, 0.0)
    return np.array(matrix, dtype=float).reshape(-1, 4), rows


def _compute_leaf_ranges(Z: Floats, leaf_order: list[int]) -> list[tuple[int, int, int]]:
    """Compute `Branch.leaf_range` for each merge in `Z`."""
    starts = np.argsort(leaf_order).tolist()
    leaf_ranges = []
    for left, right, size in Z[:, [0, 1, 3]].astype(int).tolist():
        leaf_ranges.append((starts[left], starts[right], starts[left] + size))
        starts.append(starts[left])
    return leaf_ranges


def _compute_stable_labels(Z: Floats) -> list[int]:
    """Label every cluster of `Z` so that one child of each merge has its parent's label.

    That is the child with the lowest row, as in `cut`, unless it is a single point. Labels are
    assigned from the root, so that the last few clusters have the first few colours.
    """
    n, children = len(Z) + 1, Z[:, :2].astype(int).tolist()
    lowest_rows = list(range(n))
    for left, right in children:
        lowest_rows.append(min(lowest_rows[left], lowest_rows[right]))
    labels, next_label = [0] * (2 * n - 1), 1
    for row in reversed(range(n - 1)):
        first, second = sorted(children[row], key=lambda child: (child < n, lowest_rows[child]))
        labels[first], labels[second] = labels[n + row], next_label
        next_label += second >= n
    return labels
