"""Define each cluster's colour and marker, for both the figures and the player.

The first eight colours follow Okabe and Ito's palette for colour-blind readers, with a violet and
a darker yellow in place of black and yellow. All are visible on light and dark backgrounds. The
numbers of colours and markers are coprime, so the first 140 clusters have distinct pairs.
"""

import numpy as np

from kmlearn.core.types import Floats

COLORS = [
    *["#1f83c9", "#e69f00", "#009e73", "#cc79a7", "#d55e00"],
    *["#56b4e9", "#8f6fe0", "#a8a22e", "#8c5a3c", "#e0245e"],
    *["#62c63c", "#25c7bd", "#c436c9", "#4a55d6", "#f7918a"],
    *["#46792a", "#c9a277", "#bba6f5", "#22747f", "#9c4470"],
]
GREY = "#8b929c"

# Each matplotlib marker as a relative SVG path, about the size of the unit circle.
MARKER_PATHS = {
    "o": "m-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z",
    "s": "m-.9-.9h1.8v1.8h-1.8z",
    "^": "m0-1.35 1.25 2.2h-2.5z",
    "D": "m0-1.25 1.25 1.25-1.25 1.25-1.25-1.25z",
    "v": "m0 1.35 1.25-2.2h-2.5z",
    "P": "m-.45-1.2h.9v.75h.75v.9h-.75v.75h-.9v-.75h-.75v-.9h.75z",
    "X": "m0-.6.55-.55.6.6-.55.55.55.55-.6.6-.55-.55-.55.55-.6-.6.55-.55-.55-.55.6-.6z",
}
NOISE_MARKER, NOISE_PATH = "x", "m-.9-.9 1.8 1.8m0-1.8-1.8 1.8"

UNASSIGNED = -1
RESPONSIBILITY_LEVELS = 10  # quantisation keeps the number of distinct colours small


def color(cluster: int) -> str:
    """Return the colour for the label `cluster`. A negative label, as for noise, is grey.

    Examples:
        >>> color(1)
        '#e69f00'
    """
    return GREY if cluster < 0 else COLORS[cluster % len(COLORS)]


def marker(cluster: int) -> str:
    """Return the matplotlib marker for the label `cluster`.

    Examples:
        >>> marker(1)
        's'
    """
    return list(MARKER_PATHS)[max(cluster, 0) % len(MARKER_PATHS)]


def blend_colors(responsibilities: Floats) -> np.ndarray:
    """Return n hex colours: the clusters' colours, weighted by the (n, k) `responsibilities`."""
    n, k = responsibilities.shape
    weights = np.round(responsibilities * RESPONSIBILITY_LEVELS)
    weights[np.arange(n), responsibilities.argmax(axis=1)] += ~weights.any(axis=1)
    channels = np.array([list(bytes.fromhex(color(label)[1:])) for label in range(k)])
    blended = np.rint(weights @ channels / weights.sum(axis=1, keepdims=True)).astype(int)
    codes, inverse = np.unique(blended @ [1 << 16, 1 << 8, 1], return_inverse=True)
    return np.array([f"#{code:06x}" for code in codes])[inverse]
