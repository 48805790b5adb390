"""Draw the layers of a scatter plot. Positions are (m, 2) plot coordinates."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba

from kmlearn.core.types import Floats, Ints
from kmlearn.plots.axes import (
    count_outside_columns,
    get_background_color,
    get_foreground_color,
    prepare_axes,
)
from kmlearn.views.frames.frame import Components, find_finite_rows
from kmlearn.views.palette import GREY, NOISE_MARKER, color, marker
from kmlearn.views.projection import Projection
from kmlearn.views.viewport import MIN_DOT_PLOT_HEIGHT

LEGEND_COLUMN_INCHES = 1
ELLIPSE_STANDARD_DEVIATIONS = (1, 2)
UNIT_CIRCLE = np.column_stack([f(np.linspace(0, 2 * np.pi, 65)) for f in (np.cos, np.sin)])


def prepare_projection_axes(
    ax: Axes | None, projection: Projection, coordinates: Floats, legend_entry_count: int = 0
) -> Axes:
    """Prepare `ax` to show all `coordinates`, with the titles and aspect of `projection`.

    Width is reserved for a legend of `legend_entry_count` entries, if that goes beside the axes.
    """
    ax = prepare_axes(ax, *projection.titles)
    low, high = coordinates.min(axis=0), coordinates.max(axis=0)
    if projection.kind == "line":
        low[1], high[1] = -0.5, max(high[1], MIN_DOT_PLOT_HEIGHT)
        ax.set_yticks([])
        ax.spines["left"].set_visible(False)
    if projection.kind == "equal":
        # Widen the limits to the aspect ratio of the axes, which equal scales would shrink.
        size = np.array(ax.bbox.size)
        legend_width = count_outside_columns(legend_entry_count) * LEGEND_COLUMN_INCHES
        size[0] = max(size[0] - legend_width * ax.figure.dpi, size[0] / 2)
        half_range = size * np.max((high - low) / size) / 2
        low, high = (low + high) / 2 - half_range, (low + high) / 2 + half_range
        ax.set_aspect("equal")
    ax.update_datalim([low, high])
    ax.margins(0.08)
    return ax


def compute_marker_areas(n: int) -> Floats:
    """Return the marker area for each of `n` points: smaller for more points."""
    return np.full(n, np.clip(220 / np.sqrt(n), 3, 42))


def draw_points(
    ax: Axes,
    points: Floats,
    labels: Ints,
    areas: Floats,
    *,
    colors: np.ndarray | None = None,
    is_hollow: np.ndarray | None = None,
    has_noise: bool = False,
) -> dict[int, Artist]:
    """Draw `points` on `ax` with the marker of their `labels`, and return each label's artist.

    Args:
        areas: (n,) the marker areas.
        colors: (n,) colours to use in place of the clusters'.
        is_hollow: (n,) which markers to draw unfilled.
        has_noise: whether a negative label is noise, drawn as a cross, or only unassigned.
    """
    is_hollow = np.zeros(len(points), dtype=bool) if is_hollow is None else is_hollow

    def draw_subset(mask: np.ndarray, **style: Any) -> Artist:
        x, y = points[mask].T
        return ax.scatter(x, y, s=areas[mask], alpha=0.85, zorder=3, **style)

    artists = {}
    for label in np.unique(labels).tolist():
        is_member = labels == label
        if label < 0 and has_noise:
            artists[label] = draw_subset(is_member, color=GREY, marker=NOISE_MARKER, linewidths=0.9)
            continue
        is_filled = is_member & ~is_hollow
        fill = color(label) if colors is None else colors[is_filled].tolist()
        artists[label] = draw_subset(is_filled, color=fill, marker=marker(label), linewidths=0)
        if (is_member & is_hollow).any():
            style = {"facecolors": "none", "edgecolors": color(label), "linewidths": 0.9}
            draw_subset(is_member & is_hollow, marker=marker(label), **style)
    return artists


def draw_centers(ax: Axes, centers: Floats, area: float = 130) -> None:
    """Draw `centers` on `ax` as outlined markers of at most `area` square points."""
    area = np.clip(5 * area / max(len(centers), 1), 30, area)
    for label, (x, y) in enumerate(centers):
        for edge_color, width in [(get_background_color(), 3.5), (get_foreground_color(), 1.4)]:
            outline: dict[str, Any] = {"edgecolors": edge_color, "linewidths": width}
            ax.scatter(x, y, area, color(label), marker=marker(label), zorder=4, **outline)


def draw_spokes(ax: Axes, points: Floats, labels: Ints, centers: Floats) -> None:
    """Join each of `points` on `ax` to the row of `centers` that `labels` gives."""
    is_assigned = labels >= 0
    segments = np.stack([points[is_assigned], centers[labels[is_assigned]]], axis=1)
    colors = [color(label) for label in labels[is_assigned]]
    ax.add_collection(LineCollection(list(segments), colors=colors, linewidths=0.8, alpha=0.45))


def draw_components(
    ax: Axes, projection: Projection, means: Floats, components: Components
) -> None:
    """Draw the Gaussians at `means` on `ax`: as ellipses, or in a dot plot as densities."""
    ellipse_axes = projection.compute_ellipse_axes(components.covariances)
    if projection.kind == "line":
        z = np.linspace(-4, 4, 81)
        peaks = projection.compute_density_peaks(*components)
        outlines = [
            [np.column_stack([mean[0] + z * axes[0, 0], peak * np.exp(-(z**2) / 2)])]
            for mean, axes, peak in zip(means, ellipse_axes, peaks, strict=True)
        ]
    else:
        outlines = [
            [mean + scale * UNIT_CIRCLE @ axes for scale in ELLIPSE_STANDARD_DEVIATIONS]
            for mean, axes in zip(means, ellipse_axes, strict=True)
        ]
    for label, polygons in enumerate(outlines):
        fill = to_rgba(color(label), 0.08)
        collection = PolyCollection(polygons, facecolors=fill, edgecolors=color(label), zorder=2)
        ax.add_collection(collection, autolim=False)


def draw_voronoi_cells(ax: Axes, centers: Floats) -> None:
    """Shade the Euclidean Voronoi cell of each finite row of `centers` on `ax`."""
    # The bounding polygon extends far beyond the view, so that the limits can be changed later.
    half_size = [5 * size or 1 for size in ax.dataLim.size]
    bounds = ax.dataLim.p0 + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * half_size
    labels = find_finite_rows(centers)
    cells = PolyCollection(
        [compute_voronoi_cell(bounds, center, centers[labels]) for center in centers[labels]],
        facecolors=[to_rgba(color(label), 0.09) for label in labels],
        edgecolors=GREY,
        linewidths=0.9,
        zorder=0,
    )
    ax.add_collection(cells, autolim=False)


def compute_voronoi_cell(polygon: Floats, center: Floats, other_centers: Floats) -> Floats:
    """Clip `polygon` to the region that is nearer to `center` than to any of `other_centers`."""
    for other in other_centers:
        excess = (polygon - (center + other) / 2) @ (other - center)
        vertices = []
        for i in range(len(polygon)):
            if (excess[i - 1] > 0) != (excess[i] > 0):
                fraction = excess[i - 1] / (excess[i - 1] - excess[i])
                vertices.append(polygon[i - 1] + fraction * (polygon[i] - polygon[i - 1]))
            if excess[i] <= 0:
                vertices.append(polygon[i])
        polygon = np.array(vertices).reshape(-1, 2)
    return polygon
