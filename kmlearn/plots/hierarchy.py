"""Draw the dendrogram of a linkage matrix."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from kmlearn.api.linkage import cut
from kmlearn.core.formatting import format_prose
from kmlearn.core.types import Floats, Ints
from kmlearn.plots.axes import add_annotation, escape_mathtext, get_foreground_color, prepare_axes
from kmlearn.plots.validation import MAX_GROUPS, Names, validate_texts
from kmlearn.views.dendrogram_layout import compute_branch_vertices, compute_leaf_order
from kmlearn.views.palette import GREY, color, marker

MAX_NUMBERED_LEAVES = 40


def dendrogram(
    Z: ArrayLike,
    k: int | None = None,
    *,
    height: float | None = None,
    names: Names = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a linkage matrix as a tree, with each merge at its height.

    Args:
        Z: (n − 1, 4) the result of `kmlearn.linkage`.
        k: show the cut into k clusters, in the colours of `clusters(X, kmlearn.cut(Z, k))`.
        height: show the cut at this height instead, as in `kmlearn.cut(Z, height=height)`.
        names: a string for each point. By default, up to 40 points show their row indices.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> ax = dendrogram([[0, 1, 1.0, 2], [2, 3, 4.0, 3]], k=2, names="abc")
        >>> [leaf.get_text() for leaf in ax.get_xticklabels()]
        ['c', 'a', 'b']
    """
    has_cut = k is not None or height is not None
    labels = cut(Z, k, height=height) if has_cut else cut(Z, 1)
    matrix, n, cluster_count = np.asarray(Z, dtype=float), len(labels), labels.max() + 1
    leaf_names = validate_texts(range(n) if names is None else names, "names", n)
    leaf_order = compute_leaf_order(matrix)

    ax = prepare_axes(ax, "points", "merge height")
    branches = LineCollection(
        list(compute_branch_vertices(matrix)),
        colors=_get_branch_colors(matrix, labels) if has_cut else get_foreground_color(),
        linewidths=1.5 if n <= MAX_NUMBERED_LEAVES else 1,
    )
    ax.add_collection(branches)
    top = 1.05 * matrix[:, 2].max(initial=height or 0) or 1
    ax.set(xlim=(-0.5 - n / 50, n - 0.5 + n / 50), ylim=(0, top), xticks=[])
    ax.xaxis.labelpad = 7
    ax.spines["bottom"].set_visible(False)
    if n <= MAX_NUMBERED_LEAVES or names is not None:
        rotation = 90 if max(map(len, leaf_names)) * n > MAX_NUMBERED_LEAVES else 0
        texts = [escape_mathtext(leaf_names[row]) for row in leaf_order]
        ax.set_xticks(range(n), texts, rotation=rotation)
        ax.tick_params(axis="x", length=0, pad=7)
    if has_cut:
        text = f"k = {cluster_count}"
        if height is None:
            merge_count = n - cluster_count
            height = np.r_[0, matrix[:, 2], top][merge_count : merge_count + 2].mean()
        else:
            text = f"height {format_prose(height)}: {text}"
        _draw_cut(ax, height, text, labels[leaf_order])
    return ax


def _get_branch_colors(Z: Floats, labels: Ints) -> list[str]:
    """Return the cluster's colour for each merge of `Z` below the cut, and grey for the others."""
    n, k = len(labels), labels.max() + 1
    node_labels = labels.tolist()
    for left in Z[: n - k, 0].astype(int):
        node_labels.append(node_labels[left])
    return [color(label) for label in node_labels[n:]] + [GREY] * (k - 1)


def _draw_cut(ax: Axes, height: float, text: str, leaf_labels: Ints) -> None:
    ax.axhline(height, color=get_foreground_color(), linestyle="--", linewidth=1)
    add_annotation(ax, text, (ax.get_xlim()[1], height), (0, 3), ha="right")
    for label in range(min(int(leaf_labels.max()) + 1, MAX_GROUPS)):
        x = np.flatnonzero(leaf_labels == label).astype(float)
        if len(leaf_labels) > MAX_NUMBERED_LEAVES:  # markers for every leaf would overlap
            x = x.mean(keepdims=True)
        y = np.zeros(len(x))
        ax.scatter(x, y, 30, color(label), marker=marker(label), clip_on=False, zorder=3)
