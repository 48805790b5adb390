"""Draw matrices as coloured cells: the data as a heatmap, and a contingency table."""

from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba
from numpy.typing import ArrayLike

from kmlearn.api.scaling import zscore
from kmlearn.core.types import Floats
from kmlearn.plots.axes import escape_mathtext, get_background_color, prepare_axes
from kmlearn.plots.validation import Groups, Names, validate_groups
from kmlearn.views.columns import select_columns
from kmlearn.views.palette import GREY, color

CHARACTERS_PER_INCH = 13
MAX_TICKS = 30
MAX_TABLE_ROWS = 40
OUTLIER_FRACTION = 0.02  # of the values, at each end of the colour scale
MAX_RANGE_RATIO = 1.5  # of the full range to the range without outliers, before clipping
MIN_COLUMN_RANGE_FRACTION = 0.15  # of the colour scale, before columns are standardised
DIVERGING_COLORMAP = LinearSegmentedColormap.from_list(
    "diverging", ["#08457e", "#56a0d8", "#f3f1ec", "#ee9a4d", "#9c3400"]
)


def heatmap(
    X: ArrayLike,
    labels: ArrayLike | None = None,
    *,
    names: Names = None,
    standardize: bool | None = None,
    colorbar: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the data matrix, with a colour for each value.

    All columns share one colour scale. If a few outliers would take up much of it, the scale
    covers the 2nd to the 98th percentile, and the colour bar ends in an arrow.

    Args:
        X: (n, d) the points.
        labels: each point's cluster. With labels, the rows are ordered by cluster.
        names: a name for each cluster.
        standardize: whether to show each column's z-scores. By default that is done if the units
            differ so much that most columns would have a single colour.
        colorbar: whether to draw the colour bar.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> ax = heatmap([[9, 8], [1, 2], [8, 9]], [1, 0, 1])
        >>> ax.images[0].get_array().tolist()
        [[1.0, 2.0], [9.0, 8.0], [8.0, 9.0]]
    """
    values, titles, _ = select_columns(X)
    n, d = values.shape
    groups = None if labels is None else validate_groups(labels, n, names, X=X)
    order = np.argsort(groups.labels, kind="stable") if groups else np.arange(n)
    if standardize is None:
        standardize = _has_mixed_units(values)
    if standardize:
        values = zscore(values)
    low, high = _compute_color_limits(values)

    ax = prepare_axes(ax, "feature", "rows, by cluster" if groups else "row")
    image = ax.imshow(
        values[order],
        cmap=DIVERGING_COLORMAP if low < 0 < high else "cividis",
        norm=Normalize(low, high),
        aspect="auto",
        interpolation="nearest",
    )
    ax.spines[:].set_visible(False)
    ax.locator_params(integer=True)
    if groups:
        _draw_cluster_bands(ax, groups, d)
    if colorbar:
        extend: Any = ["neither", "min", "max", "both"][
            (values.min() < low) + 2 * (values.max() > high)
        ]
        label = "z-score within the feature" if standardize else "value"
        bar = ax.figure.colorbar(image, ax=ax, label=label, aspect=30, extend=extend)
        bar.ax.spines[:].set_visible(False)
        bar.ax.tick_params(color=GREY, labelsize="small")
    if d <= MAX_TICKS:
        _set_column_labels(ax, titles)
    return ax


def crosstab(
    labels: ArrayLike, truth: ArrayLike, *, names: Names = None, ax: Axes | None = None
) -> Axes:
    """Draw the contingency table of clusters against known groups, with shaded counts.

    Args:
        labels: each point's cluster.
        truth: each point's known group, such as its species. A Series' name labels the axis.
        names: a name for each cluster.
        ax: the axes to draw on. By default, a new figure.

    Returns:
        The axes.

    Examples:
        >>> ax = crosstab([0, 0, 1, 1], ["cat", "cat", "cat", "dog"])
        >>> [count.get_text() for count in ax.texts]
        ['2', '0', '1', '1']
    """
    rows = validate_groups(labels, None, names)
    columns = validate_groups(truth, len(rows.labels), X=labels, parameter="truth")
    if max(len(rows.names), len(columns.names)) > MAX_TABLE_ROWS:
        raise ValueError(f"labels and truth may each have at most {MAX_TABLE_ROWS} groups")

    counts = np.zeros((len(rows.names), len(columns.names)), dtype=int)
    indices = [np.searchsorted(list(groups.names), groups.labels) for groups in (rows, columns)]
    np.add.at(counts, tuple(indices), 1)
    cell_colors = [
        [to_rgba(color(label), 0.05 + 0.6 * count / counts.max()) for count in row]
        for label, row in zip(rows.names, counts, strict=True)
    ]
    ax = prepare_axes(ax, str(getattr(truth, "name", None) or "known group"), "found by clustering")
    edges = (np.arange(size + 1) - 0.5 for size in counts.shape[::-1])
    ax.pcolormesh(*edges, cell_colors, edgecolor=get_background_color())
    font_size = "medium" if max(counts.shape) <= 12 else "x-small"
    for (row, column), count in np.ndenumerate(counts):
        alpha = 1 if count else 0.55
        ax.text(column, row, str(count), ha="center", va="center", alpha=alpha, size=font_size)
    ax.set_ylim(len(counts) - 0.5, -0.5)
    ax.set_yticks(range(len(counts)), map(escape_mathtext, rows.names.values()))
    _set_column_labels(ax, list(columns.names.values()))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    return ax


def _compute_color_limits(values: Floats) -> tuple[float, float]:
    """Return limits for `values` that ignore outliers, and are symmetric if they enclose 0."""
    low, high = values.min(), values.max()
    fractions = [OUTLIER_FRACTION, 1 - OUTLIER_FRACTION]
    robust_low, robust_high = np.quantile(values, fractions, method="nearest")
    if high - low > MAX_RANGE_RATIO * (robust_high - robust_low) > 0:
        low, high = robust_low, robust_high
    return (-max(-low, high), max(-low, high)) if low < 0 < high else (low, high)


def _has_mixed_units(values: Floats) -> bool:
    """Return whether half the columns of `values` that vary span little of the colour scale."""
    ranges = np.ptp(values, axis=0)
    if len(values) < 3 or not ranges.any():
        return False
    low, high = _compute_color_limits(values)
    median_range = np.quantile(ranges[ranges > 0], 0.5, method="lower")
    return bool(median_range < MIN_COLUMN_RANGE_FRACTION * (high - low))


def _draw_cluster_bands(ax: Axes, groups: Groups, column_count: int) -> None:
    """Draw a coloured band beside the rows of each of `groups`, and a line between them."""
    _, sizes = np.unique(groups.labels, return_counts=True)
    ends = np.cumsum(sizes) - 0.5
    left, right = -0.5 - 0.06 * column_count, column_count - 0.5
    colors = [color(label) for label in groups.names]
    ax.barh(ends - sizes / 2, 0.04 * column_count, height=sizes, left=left, color=colors)
    ax.hlines(ends[:-1], left, right, color=get_background_color(), linewidth=2)
    ax.set(xlim=(left, right), ylim=(ends[-1], -0.5))
    if len(sizes) <= MAX_TICKS:
        ax.set_yticks(ends - sizes / 2, map(escape_mathtext, groups.names.values()))
    ax.tick_params(axis="y", length=0)


def _set_column_labels(ax: Axes, names: list[str]) -> None:
    """Write `names` below the columns of `ax`, wrapped or rotated so that they do not overlap."""
    width = int(CHARACTERS_PER_INCH * ax.bbox.width / ax.figure.dpi / len(names))
    if all(len(word) <= width for name in names for word in name.split()):
        texts = [escape_mathtext(fill(name, width or 1)) for name in names]
        ax.set_xticks(range(len(names)), texts)
    else:
        texts, rotation = [escape_mathtext(name) for name in names], 35 if width > 2 else 60
        ax.set_xticks(
            range(len(names)), texts, rotation=rotation, ha="right", rotation_mode="anchor"
        )
