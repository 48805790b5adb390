"""Draw scatter plots of a clustering and of a Gaussian mixture."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from kmlearn.api.centers import assign
from kmlearn.core.alignment import align_rows
from kmlearn.core.types import Floats
from kmlearn.core.validation import validate_vector
from kmlearn.plots import layers
from kmlearn.plots.axes import (
    LegendEntry,
    add_annotation,
    add_legend,
    draw_rings,
    escape_mathtext,
    get_foreground_color,
)
from kmlearn.plots.validation import (
    Groups,
    Names,
    validate_groups,
    validate_row_selection,
    validate_texts,
)
from kmlearn.views.columns import Columns
from kmlearn.views.frames.frame import Components
from kmlearn.views.palette import COLORS, GREY, NOISE_MARKER, blend_colors, color, marker
from kmlearn.views.projection import Projection, create_projection

MAX_GROUPS_WITHOUT_LEGEND = 8


def clusters(
    X: ArrayLike,
    labels: ArrayLike | None = None,
    centers: ArrayLike | None = None,
    *,
    columns: Columns = None,
    boundaries: bool = False,
    spokes: bool = False,
    names: Names = None,
    sizes: ArrayLike | None = None,
    highlight: ArrayLike | None = None,
    is_core: ArrayLike | None = None,
    numbered: bool | Iterable[object] = False,
    legend: bool | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw points in the colour and marker of their cluster.

    One feature is drawn as a dot plot. More than two are projected onto their first two principal
    components, and the axis titles state the fraction of the variance in each.

    Args:
        X: (n, d) the points. A DataFrame's column names label the axes.
        labels: each point's cluster, as a number or a string. Negative labels are noise, drawn as
            grey crosses. By default a point takes its nearest centre, or is grey without `centers`.
        centers: (k, d) the centres. For medoids, pass `X[medoids]`.
        columns: one or two columns to show, by name or index.
        boundaries: whether to draw the Voronoi boundaries between the centres.
        spokes: whether to join each point to its centre.
        names: a name for each cluster, for the legend.
        sizes: a weight for each point, shown as its area.
        highlight: rows to ring, as indices or a mask.
        is_core: DBSCAN's mask of core points. The others, the border points, are drawn hollow.
        numbered: True to write each point's row index beside it, or one string for each point.
        legend: whether to draw a legend, of up to 24 entries. By default there is one on a new
            figure, and on given axes if there are names, `is_core` or more than eight clusters.
        title: a title above the axes.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> X = [[0, 0], [1, 0], [4, 3], [5, 3]]
        >>> ax = clusters(X, [0, 0, 1, 1], [[0.5, 0], [4.5, 3]], boundaries=True)
        >>> ax.get_xlabel()
        'x₁'
    """
    projection = create_projection(X, columns)
    n = len(projection.X)
    positions = _validate_centers(projection, centers, boundaries, spokes)
    has_labels = labels is not None
    if not has_labels:
        labels = assign(projection.X, positions) if len(positions) else np.full(n, -1)
    groups = validate_groups(labels, n, names, X=X)
    if 0 < len(positions) <= max(groups.names):
        raise ValueError(
            f"labels go up to {max(groups.names)}, but there are only {len(positions)} centers"
        )
    areas = _compute_weighted_areas(n, align_rows(sizes, X, "sizes"))
    ringed_rows = _validate_optional_rows(highlight, X, "highlight", n)
    is_border = None
    if is_core is not None:
        is_border = ~np.isin(np.arange(n), _validate_optional_rows(is_core, X, "is_core", n))
    annotations = _get_annotations(n, numbered)
    if legend is None:
        legend = is_core is not None or _needs_legend(groups, is_new_figure=ax is None)
    has_legend = legend and (has_labels or len(positions) > 0)
    entries = _create_legend_entries(groups, is_core is not None) if has_legend else []

    points, center_points = projection.points, projection.transform(positions)
    coordinates = np.vstack([points, center_points])
    ax = layers.prepare_projection_axes(ax, projection, coordinates, len(entries))
    if boundaries:
        layers.draw_voronoi_cells(ax, center_points)
    if spokes:
        layers.draw_spokes(ax, points, groups.labels, center_points)
    layers.draw_points(ax, points, groups.labels, areas, is_hollow=is_border, has_noise=has_labels)
    layers.draw_centers(ax, center_points)
    draw_rings(ax, points[ringed_rows], area=2.5 * np.median(areas) + 90)
    for text, point in zip(annotations, points, strict=False):
        add_annotation(ax, text, point, (5, 4))
    add_legend(ax, entries)
    if title:
        ax.set_title(escape_mathtext(title))
    return ax


def mixture(
    X: ArrayLike,
    fit: Any,
    *,
    columns: Columns = None,
    names: Names = None,
    legend: bool | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a Gaussian mixture, with each point's colour blended by its responsibilities.

    Each component has ellipses at one and two standard deviations. For one feature, it has its
    weighted density instead. More than two features are projected as in `clusters`.

    Args:
        X: (n, d) the points that the mixture was fitted to.
        fit: the result of `kmlearn.gaussian_mixture`, or one of its steps.
        columns: one or two columns to show, by name or index.
        names: a name for each component, for the legend.
        legend: whether to draw a legend, with the same default as in `clusters`.
        title: a title above the axes.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> import kmlearn as km
        >>> X = [0, 1, 2, 10, 11, 13]
        >>> mixture(X, km.gaussian_mixture(X, 2, rng=0)).get_xlabel()
        'x'
    """
    if not all(hasattr(fit, field) for field in ("means", "covariances", "responsibilities")):
        raise TypeError(f"fit must be a result of gaussian_mixture, not a {type(fit).__name__}")
    projection = create_projection(X, columns)
    n, k = fit.responsibilities.shape
    if n != len(projection.X):
        raise ValueError(f"fit is of {n:,} points, but X has {len(projection.X):,}")
    means = projection.transform(projection.validate_positions(fit.means, "fit.means"))
    components = Components(fit.weights, fit.covariances)
    default_names = [f"component {label}" for label in range(k)]
    groups = validate_groups(range(k), k, default_names if names is None else names)
    if legend is None:
        legend = _needs_legend(groups._replace(are_named=names is not None), ax is None)
    entries = _create_legend_entries(groups) if legend else []

    points, extent = projection.points, means.copy()
    if projection.kind == "line":
        extent[:, 1] = projection.compute_density_peaks(*components)
    ax = layers.prepare_projection_axes(ax, projection, np.vstack([points, extent]), len(entries))
    layers.draw_components(ax, projection, means, components)
    labels, colors = fit.responsibilities.argmax(axis=1), blend_colors(fit.responsibilities)
    layers.draw_points(ax, points, labels, layers.compute_marker_areas(n), colors=colors)
    layers.draw_centers(ax, means, area=90)
    add_legend(ax, entries)
    if title:
        ax.set_title(escape_mathtext(title))
    return ax


def _validate_centers(
    projection: Projection, centers: ArrayLike | None, boundaries: bool, spokes: bool
) -> Floats:
    d = projection.X.shape[1]
    if centers is None:
        if boundaries or spokes:
            raise ValueError("boundaries and spokes need centers")
        return np.empty((0, d))
    if boundaries and not projection.is_lossless:
        raise ValueError(f"boundaries cannot be drawn in a projection of {d} columns: use spokes")
    return projection.validate_positions(centers, "centers")


def _validate_optional_rows(selection: Any, X: ArrayLike, parameter: str, n: int) -> np.ndarray:
    if getattr(selection, "dtype", None) == np.dtype(bool):
        selection = align_rows(selection, X, parameter)
    return validate_row_selection([] if selection is None else selection, parameter, n)


def _compute_weighted_areas(n: int, sizes: ArrayLike | None) -> Floats:
    areas = layers.compute_marker_areas(n)
    if sizes is None:
        return areas
    weights = validate_vector(sizes, "sizes", n)
    if weights.min() < 0 or weights.max() == 0:
        raise ValueError("sizes must not be negative, or all zero")
    return 4 + 10 * areas * weights / weights.max()


def _get_annotations(n: int, numbered: bool | Iterable[object]) -> list[str]:
    if isinstance(numbered, Iterable):
        return validate_texts(numbered, "numbered", n)
    return [str(row) for row in range(n if numbered else 0)]


def _needs_legend(groups: Groups, is_new_figure: bool) -> bool:
    minimum = 1 if is_new_figure else MAX_GROUPS_WITHOUT_LEGEND
    return groups.are_named or minimum < len(groups.names) <= len(COLORS) + 1


def _create_legend_entries(groups: Groups, has_point_types: bool = False) -> list[LegendEntry]:
    """Create an entry for each of `groups`, and for core and border points if `has_point_types`."""

    def create_handle(marker: str, color: str, **style: Any) -> Line2D:
        return Line2D([], [], linestyle="", marker=marker, markersize=5, color=color, **style)

    entries: list[LegendEntry] = [
        (create_handle(marker(label), color(label), markeredgewidth=0), name)
        for label, name in groups.names.items()
        if label >= 0
    ]
    if has_point_types:
        foreground = get_foreground_color()
        entries = entries if groups.are_named else []
        entries += [
            (create_handle("o", foreground), "core"),
            (create_handle("o", foreground, markerfacecolor="none"), "border"),
        ]
    noise_names = [name for label, name in groups.names.items() if label < 0]
    return entries + [(create_handle(NOISE_MARKER, GREY), name) for name in noise_names]
