"""Render the static SVG that replaces a widget in print, and in a browser without JavaScript."""

from html import escape
from itertools import zip_longest

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.views.palette import MARKER_PATHS, UNASSIGNED, color, marker
from kmlearn.views.viewport import Json

WIDTH, HEIGHT, MARGIN = 400, 280, 24
CENTER_RADIUS = 8
OUTLINE_ATTRIBUTES = 'stroke="currentColor" stroke-width="1.5" vector-effect="non-scaling-stroke"'


def render_recording_fallback(recording: Json) -> str:
    """Render the end of `recording`: its clusters, with the centres' trails or the dendrogram."""
    view, frames, points = recording["view"], recording["frames"], recording["points"]
    branches = [frame["branch"] for frame in frames if "branch" in frame]
    # The last merge leaves a single cluster, so three clusters are drawn.
    shown_frames = frames[:-2] if len(branches) > 2 else frames
    labels = np.full(len(points), UNASSIGNED)
    for frame in shown_frames:
        for label, rows in frame["labelChanges"]:
            labels[rows] = label

    trail_frames = frames if recording["style"]["hasTrails"] else frames[-1:]
    images = render_scatter_plot(view, points, labels, [frame["centers"] for frame in trail_frames])
    if branches:
        images += _render_dendrogram(np.array(branches))
    caption = f"The clusters at step {len(shown_frames):,} of {len(frames):,}."
    if (first := frames[0]["valueText"]) and (last := frames[-1]["valueText"]):
        caption += f" {recording['valueName']}: {first} at the first step, {last} at the last."
    return render_fallback(recording["title"], images, f"{caption} {view['note']}")


def render_fallback(title: str, images: str, caption: str) -> str:
    """Wrap the SVG markup `images` with the plain text `title` and `caption`."""
    return f'<div class="km-fallback"><b>{escape(title)}</b>{images}{escape(caption)}</div>'


def render_scatter_plot(view: Json, points: list, labels: Ints, center_history: list) -> str:
    """Render `points` by `labels` in `view`. `center_history` lists the centres at each step."""

    def to_pixels(coordinates: list) -> Floats:
        bounds = np.array(view["bounds"])
        return _convert_to_pixels(np.array(coordinates), bounds, view["kind"] == "equal")

    pixels, radius = to_pixels(points), round(min(11 / len(points) ** 0.25, 5), 1)
    marks = [_render_markers(label, pixels[labels == label], radius) for label in np.unique(labels)]
    for label, positions in enumerate(zip_longest(*center_history)):
        if positions[-1]:
            vertices = to_pixels([position for position in positions if position])
            trail = " ".join(f"{x:.0f},{y:.0f}" for x, y in vertices)
            marks += [
                f'<polyline points="{trail}" fill="none" stroke-dasharray="2 3" '
                f"{OUTLINE_ATTRIBUTES}/>",
                _render_markers(label, vertices[-1:], CENTER_RADIUS, OUTLINE_ATTRIBUTES),
            ]
    alt_text = f"{len(points):,} points, each in the colour and shape of its cluster."
    return _render_svg(alt_text, "".join(marks), *view["titles"] or ("", ""))


def _render_dendrogram(vertices: Floats) -> str:
    low, high = vertices.min(axis=(0, 1)), vertices.max(axis=(0, 1))
    margin = 0.05 * np.where(high > low, high - low, 1)
    bounds = np.array([low - margin, high + margin])
    path = "".join(
        f"M{a[0]:.1f} {a[1]:.0f}V{b[1]:.0f}H{d[0]:.1f}V{d[1]:.0f}"
        for a, b, _, d in _convert_to_pixels(vertices, bounds, has_equal_scales=False)
    )
    marks = f'<path d="{path}" fill="none" stroke="currentColor"/>'
    return _render_svg("The dendrogram of the merges.", marks, "points", "merge height")


def _convert_to_pixels(coordinates: Floats, bounds: Floats, has_equal_scales: bool) -> Floats:
    scales = np.array([WIDTH, HEIGHT]) / np.ptp(bounds, axis=0)
    scales = scales.min() if has_equal_scales else scales
    return (coordinates - bounds.mean(axis=0)) * scales * [1, -1] + [WIDTH / 2, HEIGHT / 2]


def _render_markers(label: int, pixels: Floats, radius: float, attributes: str = "") -> str:
    path = "".join(f"M{x:.1f} {y:.1f}{MARKER_PATHS[marker(label)]}" for x, y in pixels / radius)
    return f'<path d="{path}" transform="scale({radius})" fill="{color(label)}" {attributes}/>'


def _render_svg(alt_text: str, marks: str, x_title: str, y_title: str) -> str:
    return (
        f'<svg role="img" aria-label="{alt_text}" font-size="14" text-anchor="middle" '
        f'viewBox="-{MARGIN} 0 {WIDTH + 2 * MARGIN} {HEIGHT + MARGIN}">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="currentColor" fill-opacity=".04"/>{marks}'
        f'<text x="{WIDTH / 2}" y="{HEIGHT + 17}">{escape(x_title)}</text>'
        f'<text x="{-HEIGHT / 2}" y="-8" transform="rotate(-90)">{escape(y_title)}</text></svg>'
    )
