"""Draw whole runs: their steps side by side, their costs, and the distribution of final costs."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

from kmlearn.core.formatting import format_prose
from kmlearn.core.validation import validate_vector
from kmlearn.plots import layers
from kmlearn.plots.axes import (
    PanelAxes,
    add_legend,
    draw_rings,
    escape_mathtext,
    format_cost_ticks,
    get_foreground_color,
    prepare_axes,
    prepare_panels,
)
from kmlearn.views.columns import Columns
from kmlearn.views.frames.builders import create_animation
from kmlearn.views.frames.frame import Frame, Style, compute_mark_coordinates
from kmlearn.views.frames.step_reader import MAX_STEPS, read_steps, validate_step_index
from kmlearn.views.palette import blend_colors, color, marker
from kmlearn.views.projection import Projection, compute_dot_heights, create_projection

DEFAULT_PANEL_COUNT = 6
MAX_LINE_MARKERS = 40
HALO_COLOR = color(6)


def steps(
    X: ArrayLike,
    steps: Iterable[Any],
    *,
    at: Iterable[int] | None = None,
    columns: Columns = None,
    ax: PanelAxes = None,
) -> np.ndarray:
    """Draw selected steps of a run, one in each panel.

    Args:
        X: (n, d) the points that the algorithm ran on.
        steps: a generator or a list of at most 2,000 steps, as for `kmlearn.play`.
        at: the indices of the steps to draw; -1 is the last. By default up to six, or one for
            each given axes, evenly spaced. The titles count from 1, as the player does.
        columns: one or two columns to show, by name or index.
        ax: one axes for each panel, or one to divide among them. By default, a new figure.

    Returns:
        An array of axes.

    Examples:
        >>> import kmlearn as km
        >>> X = [0, 2, 10]
        >>> [ax.get_title() for ax in steps(X, km.lloyd_steps(X, [0, 10]), at=[0, 1])]
        ['1. assign: cost 4', '2. update: cost 2']
    """
    projection = create_projection(X, columns)
    animation = create_animation(projection.X, read_steps(projection.X, steps).steps)
    step_count = len(animation.frames)
    if at is None:
        is_single = ax is None or isinstance(ax, Axes)
        panel_count = DEFAULT_PANEL_COUNT if is_single else np.size(np.array(ax))
        at = np.linspace(0, step_count - 1, min(panel_count, step_count)).round().astype(int)
    indices = [validate_step_index(index, "at", step_count) for index in at]
    if not indices:
        raise ValueError("at is empty: pass at least one step index")

    frames = [animation.frames[index] for index in indices]
    coordinates = np.vstack([projection.points, compute_mark_coordinates(projection, frames)])
    axes = prepare_panels(ax, len(indices), height=2.6)
    for panel, index, frame in zip(axes, indices, frames, strict=True):
        layers.prepare_projection_axes(panel, projection, coordinates)
        _draw_frame(panel, projection, frame, animation.style)
        value = f"{animation.short_value_name} {format_prose(frame.value)}"
        panel.set_title(f"{index + 1}. {frame.phase}: {value}", fontsize="medium")
    if ax is None:
        for panel in axes:
            panel.label_outer()
    return axes


def _draw_frame(ax: Axes, projection: Projection, frame: Frame, style: Style) -> None:
    points, centers = projection.points, projection.transform(frame.centers)
    areas = 0.7 * layers.compute_marker_areas(len(points))
    if style.voronoi_metric == "euclidean" and projection.is_lossless:
        layers.draw_voronoi_cells(ax, centers)
    if style.has_spokes:
        layers.draw_spokes(ax, points, frame.labels, centers)
    if frame.components:
        layers.draw_components(ax, projection, centers, frame.components)
    if frame.probabilities is not None:
        scale = min(4 * areas.sum(), 600 / frame.probabilities.max())
        x, y = points.T
        ax.scatter(x, y, s=scale * frame.probabilities, color=HALO_COLOR, alpha=0.25, linewidths=0)
    if style.eps and frame.frontier_rows and projection.kind != "line":
        cluster_color = color(frame.labels[frame.frontier_rows[0]])
        neighborhoods = EllipseCollection(
            2 * style.eps,
            2 * style.eps,
            0,
            units="xy",
            offsets=points[frame.frontier_rows],
            offset_transform=ax.transData,
            facecolors=to_rgba(cluster_color, 0.05),
            edgecolors=to_rgba(cluster_color, 0.5),
            linewidths=0.6,
        )
        ax.add_collection(neighborhoods, autolim=False)
    is_hollow = None if style.core_rows is None else ~np.isin(range(len(points)), style.core_rows)
    colors = None if frame.responsibilities is None else blend_colors(frame.responsibilities)
    layers.draw_points(
        ax,
        points,
        frame.labels,
        areas,
        colors=colors,
        is_hollow=is_hollow,
        has_noise=frame.is_final,
    )
    layers.draw_centers(ax, centers, area=80)
    draw_rings(ax, points[frame.ringed_rows], area=2.5 * areas[0] + 30)
    draw_rings(ax, centers[frame.ringed_centers], area=300)


def costs(steps: Iterable[Any], *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the cost after each step. To compare runs, draw each on the same axes with a label.

    Args:
        steps: at most 2,000 steps that have a `cost`, or the costs themselves.
        label: the name of this run, for the legend.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> import kmlearn as km
        >>> ax = costs(km.lloyd_steps([0, 2, 10], [0, 10]))
        >>> ax.lines[0].get_ydata()
        array([4., 2., 2.])
    """
    raw_costs = [getattr(step, "cost", step) for step in islice(steps, MAX_STEPS + 1)]
    if len(raw_costs) > MAX_STEPS:
        raise ValueError(f"steps has more than {MAX_STEPS:,} steps, the most that can be shown")
    values = validate_vector(raw_costs, "the costs of steps")
    ax = prepare_axes(ax, "step", "cost")
    format_cost_ticks(ax.yaxis)
    run_index = len(ax.lines)
    ax.plot(
        np.arange(len(values)) + 1,
        values,
        color=color(run_index),
        marker=marker(run_index) if len(values) <= MAX_LINE_MARKERS else "",
        markersize=4.5,
        label=label,
    )
    ax.update_datalim([(1, 0)])
    ax.autoscale_view()
    ax.locator_params(axis="x", integer=True)
    if label is not None:
        add_legend(ax, list(zip(*ax.get_legend_handles_labels(), strict=True)))
    return ax


def spread(costs: Mapping[str, ArrayLike], *, log: bool = False, ax: Axes | None = None) -> Axes:
    """Draw a dot plot of final costs for each named set of runs, with a triangle at its mean.

    Args:
        costs: the costs of the runs, by name. A DataFrame gives a row for each column.
        log: whether to use a logarithmic axis.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> ax = spread({"random": [5.1, 5.1, 9.7], "k-means++": [5.1, 5.1, 5.1]})
        >>> [name.get_text() for name in ax.texts]
        ['random: mean 6.63', 'k-means++: mean 5.1']
    """
    if not hasattr(costs, "items") or not len(costs):
        raise ValueError('costs must map names to costs, as in {"random": [5.1, 9.7]}')
    rows = {name: validate_vector(row, f"costs[{name!r}]") for name, row in costs.items()}
    all_costs = np.concatenate(list(rows.values()))
    if log and all_costs.min() <= 0:
        raise ValueError("costs must be above 0 for a logarithmic axis")

    transform = np.log if log else np.asarray
    axis_range = np.ptp(transform(all_costs))
    dot_heights = [compute_dot_heights(transform(row), axis_range) for row in rows.values()]
    spacing = 0.6 / max(12, *(heights.max() for heights in dot_heights))
    ax, foreground = prepare_axes(ax, "final cost", "runs"), get_foreground_color()
    for index, ((name, row), heights) in enumerate(zip(rows.items(), dot_heights, strict=True)):
        y = index - spacing * heights
        ax.scatter(row, y, 18, color(index), marker=marker(index), alpha=0.8, linewidths=0)
        ax.axhline(index, color=foreground, alpha=0.2, linewidth=0.8)
        ax.scatter(row.mean(), index + 0.05, 30, foreground, marker="^", linewidths=0)
        text = f"{escape_mathtext(name)}: mean {format_prose(row.mean())}"
        ax.text(0.01, index + 0.22, text, transform=ax.get_yaxis_transform(), fontsize="small")
    if log:
        ax.set_xscale("log")
    format_cost_ticks(ax.xaxis)
    ax.set(ylim=(len(rows) - 0.68, -0.68), yticks=[])
    ax.spines["left"].set_visible(False)
    return ax
