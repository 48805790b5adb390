"""Convert a matplotlib figure to inline SVG, in which black and white follow the page's theme."""

import io
import re
from base64 import b64decode, b64encode
from itertools import count
from typing import Any

import numpy as np
from matplotlib.collections import Collection, PathCollection
from matplotlib.figure import Figure
from PIL import Image

STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.linewidth": 0.6,
    "axes.titlesize": 11,
    "figure.constrained_layout.use": True,
    "figure.max_open_warning": 0,
    "font.size": 10,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
}
# Each marker takes about 40 bytes, so a larger collection is smaller as an image.
MAX_VECTOR_MARKERS = 500
RASTER_DPI = 150
SIMPLIFICATIONS = [
    (r"(?s)^.*?<svg [^>]*?(viewBox=\"[^\"]*\")[^>]*>", r"<svg \1>"),
    # In a page, the figure's own style sheet would apply to everything.
    (r"(?s)<metadata>.*?</metadata>|<style.*?</style>|<!--.*?-->", ""),
    (r"\s*\n\s*", " "),
    (r"> <(?!tspan)", "><"),
    (r"xlink:href", "href"),
    (r"'DejaVu Sans'[^;\"]*", "system-ui, sans-serif"),
    (r' transform="rotate\(-0 [^"]*"', ""),
    (r"#000000", "currentColor"),
    (r"#ffffff", "var(--md-default-bg-color)"),
]
REFERENCE = re.compile(r'(href="#|url\(#)([^")]+)')
_MARKER = r'<(?:use href="[^"]*" x="[^"]*" y|path d)="[^"]*"'
# `opacity` is left out, because on a group it would no longer show where markers overlap.
_STYLE = r'(?: clip-path="[^"]*")? style="(?![^"]*(?<!-)opacity)[^"]*"'
SAME_STYLE_MARKERS = re.compile(rf"{_MARKER}(?P<style>{_STYLE})/>(?:{_MARKER}(?P=style)/>)+")
_id_counter = count()


def render_svg(figure: Figure) -> str:
    """Return the SVG of `figure`, with ids that are unique within the page."""
    for ax in figure.axes:
        for collection in ax.collections:
            _optimize_collection(collection)
    buffer = io.StringIO()
    figure.savefig(buffer, format="svg", dpi=RASTER_DPI, transparent=True)
    svg = buffer.getvalue()
    for pattern, replacement in SIMPLIFICATIONS:
        svg = re.sub(pattern, replacement, svg)
    svg = _renumber_ids(svg)
    svg = re.sub(r'data:image/png;base64,([^"]*)', _convert_to_webp, svg)
    svg = SAME_STYLE_MARKERS.sub(_group_markers, svg)
    return re.sub(r' (?:d|x|y)="[^"]*"', _round_coordinates, svg)


def _optimize_collection(collection: Collection) -> None:
    marker_count = max(np.size(collection.get_offsets()) // 2, len(collection.get_paths()))
    if marker_count > MAX_VECTOR_MARKERS:
        collection.set_rasterized(True)
    # Given one size for all, matplotlib defines the marker once and not at every point.
    if isinstance(collection, PathCollection) and len(set(sizes := collection.get_sizes())) == 1:
        collection.set_sizes(sizes[:1])


def _renumber_ids(svg: str) -> str:
    """Replace each referenced id in `svg` with a unique one, and remove the other ids."""
    new_ids = {old: f"svg{next(_id_counter)}" for _, old in REFERENCE.findall(svg)}
    svg = REFERENCE.sub(lambda link: link[1] + new_ids[link[2]], svg)
    return re.sub(
        r' id="([^"]+)"',
        lambda match: f' id="{new_ids[match[1]]}"' if match[1] in new_ids else "",
        svg,
    )


def _convert_to_webp(png: re.Match[str]) -> str:
    """Return the data URL `png` as WebP, which is lossless for at most 256 colours."""
    image, webp = Image.open(io.BytesIO(b64decode(png[1]))).convert("RGBA"), io.BytesIO()
    if image.getchannel("A").getextrema()[0] == 0:  # Markers: only antialiasing adds colours.
        image = image.quantize(64)
    image.save(webp, "webp", lossless=image.getcolors() is not None, quality=85, method=2)
    return f"data:image/webp;base64,{b64encode(webp.getvalue()).decode()}"


def _group_markers(markers: re.Match[str]) -> str:
    return f"<g{markers['style']}>{markers[0].replace(markers['style'], '')}</g>"


def _round_coordinates(attribute: re.Match[str]) -> str:
    return re.sub(r"(\.\d\d)\d+", r"\1", attribute[0])
