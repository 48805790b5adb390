"""Draw the distribution of each feature, in the whole data set and in each cluster."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from kmlearn.core.types import Floats
from kmlearn.plots.axes import (
    MAX_INSIDE_LEGEND_ENTRIES,
    LegendEntry,
    PanelAxes,
    add_legend,
    prepare_axes,
    prepare_panels,
)
from kmlearn.plots.validation import Groups, Names, validate_groups
from kmlearn.views.columns import Columns, select_columns
from kmlearn.views.palette import GREY, color

LINE_STYLES = ["-", "--", "-.", ":"]
MAX_PANELS = 24
RANKED_PANEL_COUNT = 12
MAX_GROUPS_WITH_TOTAL = 6
BANDWIDTH_FACTOR = 0.75  # of Scott's rule, which oversmooths data with several modes


def densities(
    X: ArrayLike,
    labels: ArrayLike | None = None,
    *,
    columns: Columns = None,
    names: Names = None,
    ax: PanelAxes = None,
) -> Axes | np.ndarray:
    """Draw a kernel density estimate of each feature: in grey for all points, and by cluster.

    All curves of a feature share one bandwidth, so the coloured curves add up to the grey one.
    With more than six clusters the grey curve is omitted, because it would dwarf the others.

    Args:
        X: (n, d) the points.
        labels: each point's cluster. Without labels, only the grey curve is drawn.
        columns: up to 24 columns to show, by name or index. By default all of them or, if `X` has
            more than 24, the 12 with the highest fraction of their variance between clusters.
        names: a name for each cluster, for the legend.
        ax: one axes for each column, or one to divide among them. By default, a new figure.

    Returns:
        An array of axes, or the axes itself if there is one column.

    Examples:
        >>> X = [[1, 10], [2, 12], [3, 11], [7, 30], [8, 35], [9, 31]]
        >>> [ax.get_xlabel() for ax in densities(X, [0, 0, 0, 1, 1, 1])]
        ['x₁', 'x₂']
    """
    points, titles, selected = select_columns(X, columns)
    groups = None if labels is None else validate_groups(labels, len(points), names, X=X)
    is_ranked = len(selected) > MAX_PANELS and columns is None
    if groups and is_ranked:
        selected = _rank_features(points, groups)[:RANKED_PANEL_COUNT]
    if len(selected) > MAX_PANELS:
        raise ValueError(
            f"X has {len(selected)} columns: choose at most {MAX_PANELS} with columns="
        )

    axes = prepare_panels(ax, len(selected), height=2.4 if len(selected) <= 6 else 1.7)
    for panel, column in zip(axes, selected, strict=True):
        prepare_axes(panel, titles[column], "density")
        entries = _draw_feature(panel, points[:, column], groups)
    if groups and ax is None and len(axes) > 1:
        add_legend(axes[0].figure, entries)
    elif groups:
        if len(entries) <= MAX_INSIDE_LEGEND_ENTRIES:
            axes[0].set_ylim(top=1.3 * axes[0].get_ylim()[1])
        add_legend(axes[0], entries)
    if is_ranked and ax is None:
        title = f"The {len(selected)} of {len(titles)} features that best separate the clusters"
        axes[0].figure.suptitle(title)
    return axes if len(axes) > 1 else axes[0]


def _rank_features(points: Floats, groups: Groups) -> list[int]:
    """Order the columns of `points` by the fraction of their variance between `groups`."""
    within = sum(
        np.var(members := points[groups.labels == label], axis=0) * len(members)
        for label in groups.names
    )
    total = points.var(axis=0) * len(points)
    within_fractions = np.divide(within, total, out=np.ones_like(total), where=total > 0)
    return np.argsort(within_fractions, kind="stable").tolist()


def _draw_feature(ax: Axes, values: Floats, groups: Groups | None) -> list[LegendEntry]:
    margin = 0.2 * np.ptp(values) or 1
    grid = np.linspace(values.min() - margin, values.max() + margin, 150)
    bandwidth = BANDWIDTH_FACTOR * values.std() * len(values) ** -0.2

    def draw_curve(sample: Floats, line_color: str, line_style: str) -> Artist:
        if np.ptp(values) == 0:
            return ax.axvline(sample[0], color=line_color, linestyle=line_style)
        heights = _estimate_density(sample, bandwidth, grid) * len(sample) / len(values)
        outline = np.r_[grid[0], grid, grid[-1]], np.r_[0, heights, 0]
        ax.fill(*outline, color=line_color, alpha=0.2, linewidth=0)
        return ax.plot(grid, heights, color=line_color, linestyle=line_style, linewidth=1.5)[0]

    entries = []
    if not groups or len(groups.names) <= MAX_GROUPS_WITH_TOTAL:
        entries.append((draw_curve(values, GREY, "-"), "all points"))
    if groups:
        for label, name in groups.names.items():
            line_style = LINE_STYLES[label % len(LINE_STYLES)]
            entries.append(
                (draw_curve(values[groups.labels == label], color(label), line_style), name)
            )
    ax.set(xlim=grid[[0, -1]], ylim=(0, None), yticks=[])
    return entries


def _estimate_density(sample: Floats, bandwidth: float, grid: Floats) -> Floats:
    """Evaluate the Gaussian kernel density estimate of `sample` with `bandwidth` on `grid`."""
    sums = [np.exp(-(((x - sample) / bandwidth) ** 2) / 2).mean() for x in grid]
    return np.array(sums) / (bandwidth * np.sqrt(2 * np.pi))
