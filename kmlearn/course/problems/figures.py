"""Render the figures of problems as small SVG images, in the surrounding text's colour."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

import numpy as np

from kmlearn.algorithms.distances import euclidean
from kmlearn.core.types import Floats, Ints
from kmlearn.course.problems.blocks import POINT_NAMES, SUBSCRIPTS, Figure, format_value
from kmlearn.views import palette
from kmlearn.views.dendrogram_layout import compute_branch_vertices, compute_leaf_order

WIDTH = 300  # All lengths are in CSS pixels. This width fits a phone without scaling.
MARGIN = 26
CELL_SIZE = 26
PANEL_SIZE = 136
LABEL_OFFSETS = np.array([[12, -11], [13, 12], [-13, -12], [-13, 12]])
LABEL_CLEARANCE = 16
GRID_STYLE = 'stroke-opacity=".18"'
DASHED_STYLE = f'stroke="{palette.COLORS[4]}" stroke-width="2" stroke-dasharray="6 4"'


def plot_grid(
    X: Floats, alt: str, labels: Ints | None = None, centers: Floats | None = None
) -> Figure:
    """Plot the named points `X` on a square grid from the origin, with `labels` and `centers`."""
    centers = np.empty((0, 2)) if centers is None else centers
    columns, rows = np.ceil(np.vstack([X, centers]).max(axis=0)).astype(int) + 1
    scale, origin = np.array([CELL_SIZE, -CELL_SIZE]), np.array([MARGIN, rows * CELL_SIZE + 8])
    (left, bottom), (right, top) = origin, origin + scale * [columns, rows]
    xs, ys = range(left, right + 1, CELL_SIZE), range(bottom, top - 1, -CELL_SIZE)
    lines = [[(x, top), (x, bottom)] for x in xs] + [[(left, y), (right, y)] for y in ys]
    elements = [_render_lines(lines, GRID_STYLE)]
    elements += [_render_text(x, bottom + 16, str(value)) for value, x in enumerate(xs[:-1])]
    elements += [_render_text(left - 11, y + 4, str(value)) for value, y in enumerate(ys[:-1])]
    elements += [_render_text(right, bottom + 16, "x"), _render_text(left - 11, top + 4, "y")]
    positions, center_positions = origin + scale * X, origin + scale * centers
    for index, (x, y) in enumerate(positions):
        elements.append(_render_marker(x, y, None if labels is None else labels[index]))
    elements += [_render_cross(x, y, index) for index, (x, y) in enumerate(center_positions)]
    names = [*POINT_NAMES[: len(X)], *(f"c{digit}" for digit in SUBSCRIPTS[: len(centers)])]
    elements += _render_names(np.vstack([positions, center_positions]), names)
    return Figure(_wrap_svg(elements, right + 10, bottom + 22), alt)


def plot_number_line(
    X: Floats, alt: str, labels: Ints | None = None, centers: Floats | None = None
) -> Figure:
    """Plot the named points of the (n, 1) `X` on a line, with `labels`, and `centers` below it."""
    positions = np.append(X, [] if centers is None else centers)
    xs = np.interp(positions, [positions.min(), positions.max()], [14, WIDTH - 14])
    elements = [_render_lines([[(2, 28), (WIDTH - 2, 28)]], 'stroke-opacity=".5"')]
    for index, x in enumerate(xs[: len(X)]):
        elements.append(_render_marker(x, 28, None if labels is None else labels[index]))
        elements.append(_render_text(x, 15, POINT_NAMES[index]))
        # The smaller font keeps consecutive two-digit values apart.
        elements += ['<g font-size="11">', _render_text(x, 49, format_value(X[index, 0])), "</g>"]
    for index, x in enumerate(xs[len(X) :]):
        elements += [_render_cross(x, 64, index), _render_text(x, 84, f"c{SUBSCRIPTS[index]}")]
    return Figure(_wrap_svg(elements, WIDTH, 56 if centers is None else 90), alt)


def plot_costs(costs: Floats, alt: str, *, has_chord: bool = False) -> Figure:
    """Plot `costs` against k from 1, with the line between the two ends if `has_chord`."""
    left, bottom, top = MARGIN, 160, 24
    xs = np.linspace(left + 16, WIDTH - 30, len(costs))
    points = list(zip(xs, np.interp(costs, [0, costs.max()], [bottom, top]), strict=True))
    elements = [
        _render_lines([[(left, top - 6), (left, bottom), (WIDTH - 4, bottom)]]),
        _render_lines([points], f'stroke="{palette.color(0)}" stroke-width="2"'),
        _render_text(left - 8, 12, "Cost"),
        _render_text(WIDTH - 8, bottom + 16, "k"),
    ]
    if has_chord:
        elements.append(_render_lines([[points[0], points[-1]]], DASHED_STYLE))
    for k, (x, y) in enumerate(points, 1):
        elements += [_render_marker(x, y, 0, 4), _render_text(x, bottom + 16, str(k))]
    return Figure(_wrap_svg(elements, WIDTH, bottom + 22), alt)


def plot_dendrogram(
    Z: Floats, names: Sequence[str], alt: str, cut_height: float | None = None
) -> Figure:
    """Plot the linkage matrix `Z`, with a name for each point and a line at `cut_height`."""
    unit, max_height = 17, int(np.ceil(Z[-1, 2]))
    bottom, spacing = max_height * unit + 26, (WIDTH - MARGIN - 44) / len(Z)
    origin, scale = np.array([MARGIN + 22, bottom]), np.array([spacing, -unit])
    ys = range(bottom, bottom - max_height * unit - 1, -unit)
    elements = [
        _render_lines([[(MARGIN, y), (WIDTH, y)] for y in ys], GRID_STYLE),
        _render_lines(origin + scale * compute_branch_vertices(Z), 'stroke-width="2"'),
        _render_text(MARGIN - 2, 12, "Height"),
    ]
    elements += [_render_text(MARGIN - 12, y + 4, str(height)) for height, y in enumerate(ys)]
    for position, leaf in enumerate(compute_leaf_order(Z)):
        elements.append(_render_text(origin[0] + position * spacing, bottom + 16, names[leaf]))
    if cut_height is not None:
        y = bottom - cut_height * unit
        elements.append(_render_lines([[(MARGIN, y), (WIDTH, y)]], DASHED_STYLE))
    return Figure(_wrap_svg(elements, WIDTH, bottom + 22), alt)


def plot_scatter(X: Floats, alt: str) -> Figure:
    """Plot the unlabelled points `X`, with the same scale on both axes."""
    return Figure(_render_panel(X, np.full(len(X), -1), "", 230), alt)


def plot_clusterings(X: Floats, labels_by_title: Mapping[str, Ints], alt: str) -> Figure:
    """Plot the points `X` once for each labelling in `labels_by_title`."""
    panels = (
        _render_panel(X, labels, title, PANEL_SIZE) for title, labels in labels_by_title.items()
    )
    return Figure("".join(panels), alt)


def _render_panel(X: Floats, labels: Ints, title: str, size: int) -> str:
    """Render `X` in a frame whose longer side is `size`. A negative label has the text's colour."""
    top, padding = (20 if title else 1), 8
    offsets = (X - [X[:, 0].min(), X[:, 1].max()]) * [1, -1]
    offsets *= (size - 2 * padding) / offsets.max()
    width, height = offsets.max(axis=0) + 2 * padding
    positions = np.rint(offsets + np.array([(size - width) / 2, top]) + padding).astype(int)
    right, bottom = size - 1, top + height
    frame = [(1, top), (right, top), (right, bottom), (1, bottom), (1, top)]
    elements = [_render_lines([frame], 'stroke-opacity=".3"'), _render_text(size / 2, 13, title)]
    for label in np.unique(labels):
        # A very short line is drawn as its caps, with far less markup than a circle.
        dots = "".join(f"M{x} {y}h.1" for x, y in positions[labels == label])
        color = "currentColor" if label < 0 else palette.color(label)
        cap = "square" if label == 1 else "round"
        elements.append(
            f'<path d="{dots}" stroke="{color}" stroke-width="4.5" stroke-linecap="{cap}"/>'
        )
    return _wrap_svg(elements, size, int(bottom) + 2)


def _render_lines(lines: Iterable[Iterable[Sequence[float]]], style: str = "") -> str:
    path = "".join("M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in line) for line in lines)
    return f'<g fill="none" stroke="currentColor"><path d="{path}" {style}/></g>'


def _render_text(x: float, y: float, text: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>' if text else ""


def _render_names(positions: Floats, names: Sequence[str]) -> Iterator[str]:
    """Render each of `names` beside its position, at the first of LABEL_OFFSETS that is clear."""
    obstacles = positions
    for position, name in zip(positions, names, strict=True):
        corners = position + LABEL_OFFSETS
        clearances = euclidean(corners, obstacles).min(axis=1)
        x, y = corners[np.minimum(clearances, LABEL_CLEARANCE).argmax()]
        obstacles = np.vstack([obstacles, [x, y]])
        yield _render_text(x, y + 4, name)


def _render_marker(x: float, y: float, label: int | None, radius: float = 5) -> str:
    path = palette.MARKER_PATHS[palette.marker(label or 0)]
    color = "currentColor" if label is None else palette.color(label)
    transform = f"translate({x:.0f} {y:.0f}) scale({radius})"
    return f'<path transform="{transform}" d="M0 0{path}" fill="{color}"/>'


def _render_cross(x: float, y: float, label: int) -> str:
    strokes = [[(x - 6, y - 6), (x + 6, y + 6)], [(x - 6, y + 6), (x + 6, y - 6)]]
    return _render_lines(strokes, f'stroke="{palette.color(label)}" stroke-width="3"')


def _wrap_svg(elements: Iterable[str], width: int, height: int) -> str:
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" height="{height}" aria-hidden="true" '
        f'fill="currentColor" font-size="13" text-anchor="middle">{"".join(elements)}</svg>'
    )
