"""Compute the region of a projection that a widget shows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.core.types import Floats
from kmlearn.views.columns import Columns, select_columns
from kmlearn.views.projection import Projection, create_projection

type Json = dict[str, Any]

MARGIN_FRACTION = 0.09
MIN_DOT_PLOT_HEIGHT = 4


def create_limited_projection(X: ArrayLike, columns: Columns, max_points: int) -> Projection:
    """Project `X` onto `columns`, after checking that it has at most `max_points` rows."""
    if (n := len(select_columns(X, columns)[0])) > max_points:
        raise ValueError(
            f"X has {n:,} points, and at most {max_points:,} can be shown: "
            "run the algorithm on a random sample of the rows"
        )
    return create_projection(X, columns)


def create_view(projection: Projection, extra_coordinates: Floats) -> Json:
    """Return the axis titles of `projection`, and bounds around its points.

    The bounds also enclose `extra_coordinates`, which are (m, 2) plot coordinates.
    """
    coordinates = np.vstack([projection.points, extra_coordinates])
    low, high = coordinates.min(axis=0), coordinates.max(axis=0)
    if projection.kind == "line":
        high[1] = max(high[1], MIN_DOT_PLOT_HEIGHT)
        low[1] = -0.1 * high[1]
    spans = high - low
    margin = MARGIN_FRACTION * np.where(spans > 0, spans, spans.max() or np.abs(high).max() or 1)
    margin += 4 * np.spacing(np.abs(high))  # at a large offset, a small margin would round to 0
    return {
        "bounds": [(low - margin).tolist(), (high + margin).tolist()],
        "titles": list(projection.titles),
        "kind": projection.kind,
        "note": projection.note,
    }
