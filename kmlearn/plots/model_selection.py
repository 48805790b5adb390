"""Draw the figures for choosing the number of clusters, and DBSCAN's `eps`."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
lazy from scipy.spatial import KDTree

from kmlearn.api.model_selection import elbow as find_elbow
from kmlearn.core.formatting import format_prose, join_items
from kmlearn.core.types import Floats
from kmlearn.core.validation import (
    validate_integer,
    validate_non_negative,
    validate_points,
    validate_vector,
)
from kmlearn.plots.axes import (
    add_annotation,
    draw_rings,
    escape_mathtext,
    format_cost_ticks,
    get_foreground_color,
    prepare_axes,
)
from kmlearn.plots.validation import Names, validate_groups
from kmlearn.views.palette import GREY, color


def elbow(ks: ArrayLike, costs: ArrayLike, *, mark: bool = True, ax: Axes | None = None) -> Axes:
    """Draw the cost against k, with the elbow: the k farthest below the chord from end to end.

    Args:
        ks: the numbers of clusters that were tried.
        costs: the cost for each.
        mark: whether to draw the chord and ring the elbow.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> ax = elbow([1, 2, 3, 4, 5], [100, 55, 12, 10, 9])
        >>> ax.texts[0].get_text()
        'elbow: k = 3'
    """
    x, y = _sort_by_k(ks, costs, "costs")
    index = np.searchsorted(x, find_elbow(x, y)) if mark else None
    ax = _draw_curve(ax, x, y, "cost")
    format_cost_ticks(ax.yaxis)
    ax.update_datalim([(x[0], 0)])
    ax.autoscale_view()
    if index is not None:
        chord = x[[0, -1]], y[[0, -1]]
        ax.plot(*chord, color=GREY, linestyle="--", linewidth=1, zorder=1)
        ax.vlines(x[index], y[index], np.interp(x[index], *chord), color=color(4), linewidth=1.5)
        draw_rings(ax, [(x[index], y[index])])
        add_annotation(ax, f"elbow: k = {x[index]:g}", (x[index], y[index]), (10, 7))
    return ax


def mean_silhouette(ks: ArrayLike, means: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw the mean silhouette coefficient against k, and ring the peak.

    Args:
        ks: the numbers of clusters that were tried.
        means: the mean coefficient for each.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> ax = mean_silhouette([2, 3, 4], [0.58, 0.46, 0.39])
        >>> ax.texts[0].get_text()
        'peak: k = 2'
    """
    x, y = _sort_by_k(ks, means, "means")
    ax = _draw_curve(ax, x, y, "mean silhouette coefficient")
    ax.set_ylim(min(0, y.min() - 0.05), y.max() + 0.25 * max(abs(y.max()), 0.1))
    _mark_peaks(ax, x, y)
    return ax


def stability(ks: ArrayLike, scores: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw the stability under resampling against k, and ring the peak.

    Args:
        ks: the numbers of clusters that were tried.
        scores: the result of `kmlearn.stability(X, ks)`.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> ax = stability([2, 3, 4], [1.0, 1.0, 0.7])
        >>> ax.texts[0].get_text()
        'peak: k = 2 and 3'
    """
    x, y = _sort_by_k(ks, scores, "scores")
    ax = _draw_curve(ax, x, y, "mean adjusted Rand index")
    ax.set_ylim(min(0, y.min() - 0.05), 1.15)
    _mark_peaks(ax, x, y)
    return ax


def gap(result: Any, *, ax: Axes | None = None) -> Axes:
    """Draw the gap statistic against k, with bars of one standard error, and ring the chosen k.

    Args:
        result: the result of `kmlearn.gap_statistic`.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> import kmlearn as km
        >>> X = [0, 0.1, 0.3, 0.4, 10, 10.1, 10.3, 10.4]
        >>> gap(km.gap_statistic(X, [1, 2, 3], rng=0)).texts[0].get_text()
        'chosen: k = 2'
    """
    if not all(hasattr(result, field) for field in ("ks", "gaps", "standard_errors", "k")):
        raise TypeError(f"result must be a result of gap_statistic, not a {type(result).__name__}")
    x, y = _sort_by_k(result.ks, result.gaps, "result.gaps")
    _, errors = _sort_by_k(result.ks, result.standard_errors, "result.standard_errors")
    ax = _draw_curve(ax, x, y, "gap statistic")
    ax.errorbar(x, y, errors, fmt="none", ecolor=color(0), elinewidth=1, capsize=3)
    ax.margins(y=0.16)
    index = int(np.searchsorted(x, result.k))
    draw_rings(ax, [(x[index], y[index])])
    top = x[index], y[index] + errors[index]
    add_annotation(ax, f"chosen: k = {result.k}", top, (0, 10), ha=_get_alignment(x, index))
    return ax


def k_distances(
    X: ArrayLike, min_samples: int = 5, eps: float | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw each point's distance to its `min_samples`-th nearest point, in increasing order.

    A point counts itself, as in `kmlearn.dbscan`, so it is a core point exactly when this distance
    is at most `eps`. The bend of the curve suggests a value for `eps`.

    Args:
        X: (n, d) the points.
        min_samples: as in `kmlearn.dbscan`.
        eps: a radius to mark, with the number of core points that it gives.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> ax = k_distances([0, 1, 3, 10], min_samples=2, eps=2)
        >>> ax.lines[0].get_ydata().tolist(), ax.texts[0].get_text()
        ([1.0, 1.0, 2.0, 7.0], 'eps = 2: 3 of 4 are core points')
    """
    points, min_samples = validate_points(X), validate_integer(min_samples, "min_samples")
    n = len(points)
    if min_samples > n:
        raise ValueError(f"min_samples is {min_samples}, but X has only {n} points")
    eps = None if eps is None else validate_non_negative(eps, "eps")
    distances = np.sort(KDTree(points).query(points, [min_samples], workers=-1)[0][:, 0])

    ax = prepare_axes(ax, "points, sorted", f"k-distance, k = {min_samples}")
    ax.plot(np.arange(1, n + 1), distances, color=color(0), linewidth=2)
    ax.locator_params(axis="x", integer=True)
    if eps is not None:
        ax.axhline(eps, color=get_foreground_color(), linestyle="--", linewidth=1)
        core_count = np.count_nonzero(distances <= eps)
        text = f"eps = {format_prose(eps)}: {core_count:,} of {n:,} are core points"
        add_annotation(ax, text, (1, eps), (0, 4))
    ax.set_ylim(0, 1.12 * max(distances[-1], eps or 0) or 1)
    return ax


def silhouette(
    widths: ArrayLike, labels: ArrayLike, *, names: Names = None, ax: Axes | None = None
) -> Axes:
    """Draw each point's silhouette coefficient as a bar, by cluster and in decreasing order.

    Args:
        widths: the result of `kmlearn.silhouette(X, labels)`.
        labels: each point's cluster.
        names: a name for each cluster.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> ax = silhouette([0.8, 0.6, 0.7, -0.1], [0, 0, 1, 1])
        >>> ax.texts[0].get_text()
        'mean 0.50'
    """
    values = validate_vector(widths, "widths")
    if np.abs(values).max() > 1:
        raise ValueError("widths must lie between -1 and 1: pass kmlearn.silhouette(X, labels)")
    groups = validate_groups(labels, len(values), names, X=widths)
    ax = prepare_axes(ax, "silhouette coefficient", "points")
    spacing, offset, midpoints = 0.03 * len(values), 0.0, []
    for label in groups.names:
        bars = np.sort(values[groups.labels == label])[::-1]
        edges = offset + np.arange(len(bars) + 1)
        ax.stairs(bars, edges, orientation="horizontal", fill=True, color=color(label))
        midpoints.append(edges.mean())
        offset = edges[-1] + spacing
    ax.set_yticks(midpoints, map(escape_mathtext, groups.names.values()))
    ax.tick_params(axis="y", length=0)
    ax.set(xlim=(min(0, values.min() - 0.05), 1), ylim=(offset, -3 * spacing))
    mean = values.mean()
    ax.vlines(mean, -spacing, offset, color=get_foreground_color(), linestyle="--", linewidth=1)
    add_annotation(ax, f"mean {mean:.2f}", (mean, -spacing), (0, 3), ha="center")
    return ax


def _sort_by_k(ks: ArrayLike, values: ArrayLike, parameter: str) -> tuple[Floats, Floats]:
    x = validate_vector(ks, "ks")
    order = np.argsort(x)
    return x[order], validate_vector(values, parameter, len(x))[order]


def _draw_curve(ax: Axes | None, ks: Floats, values: Floats, ylabel: str) -> Axes:
    ax = prepare_axes(ax, "number of clusters, k", ylabel)
    ax.plot(ks, values, color=color(0), marker="o", markersize=5, linewidth=2, zorder=3)
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]))
    ax.margins(0.06)
    return ax


def _mark_peaks(ax: Axes, ks: Floats, values: Floats) -> None:
    indices = np.flatnonzero(values == values.max())
    draw_rings(ax, np.column_stack([ks[indices], values[indices]]))
    text = f"peak: k = {join_items(f'{k:g}' for k in ks[indices])}"
    position = ks[indices[0]], values.max()
    add_annotation(ax, text, position, (0, 11), ha=_get_alignment(ks, indices[0]))


def _get_alignment(ks: Floats, index: int) -> str:
    """Return the horizontal alignment that keeps a text at `ks[index]` inside the axes."""
    return "left" if ks[index] <= (ks[0] + ks[-1]) / 2 else "right"
