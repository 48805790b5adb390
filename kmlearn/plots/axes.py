"""Create and decorate axes in the shared style. Colours come from matplotlib's current style."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgba
from matplotlib.figure import FigureBase
from numpy.typing import ArrayLike

from kmlearn.core.formatting import format_prose
from kmlearn.views.palette import GREY

type PanelAxes = Axes | Sequence[Axes] | np.ndarray | None
type LegendEntry = tuple[Artist, str]

MAX_LEGEND_ENTRIES = 24
MAX_INSIDE_LEGEND_ENTRIES = 5
MAX_LEGEND_ROWS = 14
MAX_BOLD_RINGS = 8
MAX_OPAQUE_RINGS = 50


def get_foreground_color() -> str:
    """Return the current style's text colour."""
    return plt.rcParams["text.color"]


def get_background_color() -> str:
    """Return the current style's axes colour, or white if that is transparent."""
    background = plt.rcParams["axes.facecolor"]
    return background if to_rgba(background)[3] else "white"


def escape_mathtext(text: object) -> str:
    """Escape the dollar signs in `text`, which matplotlib would parse as a formula."""
    return str(text).replace("$", r"\$")


def prepare_axes(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    """Style `ax`, or the axes of a new figure if it is None, and set `xlabel` and `ylabel`."""
    if ax is None:
        _, ax = plt.subplots(figsize=(6, 4), layout="constrained")
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
    ax.set(xlabel=escape_mathtext(xlabel), ylabel=escape_mathtext(ylabel))
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(GREY)
    ax.tick_params(color=GREY, labelsize="small")
    ax.locator_params(nbins=5)
    return ax


def prepare_panels(ax: PanelAxes, count: int, *, height: float) -> np.ndarray:
    """Return `count` axes: those in `ax`, a grid that replaces a single `ax`, or a new figure's.

    `height` is that of one row of a new figure, in inches.
    """
    column_count = 2 if count == 4 else min(3, count)
    row_count = -(-count // column_count)
    if ax is None:
        size = min(8, 4 * column_count), height * row_count
        figure = plt.figure(figsize=size, layout="constrained")
        return np.array([figure.add_subplot(row_count, column_count, i + 1) for i in range(count)])
    if isinstance(ax, Axes) and count > 1:
        subplot_spec = ax.get_subplotspec()
        if subplot_spec is None:
            raise ValueError(f"ax must be a subplot, or a list of {count} axes")
        grid = subplot_spec.subgridspec(row_count, column_count)
        axes = np.array([ax.figure.add_subplot(grid[i]) for i in range(count)])
        ax.remove()
        return axes
    axes = np.array(ax, dtype=object).ravel()
    if len(axes) != count:
        raise ValueError(f"ax holds {len(axes)} axes, but there are {count} panels to draw")
    return axes


def format_cost_ticks(axis: Axis) -> None:
    """Write the ticks of a linear `axis` in full, without an offset or a power of ten."""
    if axis.get_scale() == "linear":
        axis.set_major_formatter(lambda value, _: format_prose(value, digits=6))


def count_outside_columns(entry_count: int) -> int:
    """Count the columns of a legend of `entry_count` entries that goes beside its axes, or 0."""
    is_outside = MAX_INSIDE_LEGEND_ENTRIES < entry_count <= MAX_LEGEND_ENTRIES
    return -(-entry_count // MAX_LEGEND_ROWS) if is_outside else 0


def add_legend(parent: Axes | FigureBase, entries: Sequence[LegendEntry]) -> None:
    """Add a legend of at most MAX_LEGEND_ENTRIES `entries` to `parent`.

    A figure's legend goes below its panels, and a long legend of one axes goes beside them.
    """
    if not 0 < len(entries) <= MAX_LEGEND_ENTRIES:
        return
    placement: dict[str, Any] = {}
    if not isinstance(parent, Axes):
        placement = {"loc": "outside lower center", "ncols": min(len(entries), 6)}
    elif column_count := count_outside_columns(len(entries)):
        placement = {"loc": "center left", "bbox_to_anchor": (1, 0.5), "ncols": column_count}
    handles, texts = zip(*entries, strict=True)
    parent.legend(
        handles,
        [escape_mathtext(text) for text in texts],
        fontsize="small",
        facecolor=get_background_color(),
        edgecolor="none",
        framealpha=0.75,
        handlelength=1.2,
        handletextpad=0.5,
        labelspacing=0.3,
        columnspacing=1,
        **placement,
    )


def draw_rings(ax: Axes, coordinates: ArrayLike, area: float = 190) -> None:
    """Draw a ring of `area` square points on `ax` around each of the (m, 2) `coordinates`."""
    x, y = np.transpose(coordinates)
    width = 1.3 if len(x) <= MAX_BOLD_RINGS else 0.6
    edge_color = to_rgba(get_foreground_color(), 1 if len(x) <= MAX_OPAQUE_RINGS else 0.25)
    ax.scatter(x, y, s=area, facecolors="none", edgecolors=edge_color, linewidths=width, zorder=5)


def add_annotation(
    ax: Axes, text: object, position: ArrayLike, offset: tuple[float, float], **style: Any
) -> None:
    """Write `text` on `ax`, `offset` typographic points from the data coordinates `position`."""
    x, y = np.asarray(position)
    style = {"fontsize": "small", "zorder": 6, **style}
    ax.annotate(escape_mathtext(text), (x, y), offset, textcoords="offset points", **style)
