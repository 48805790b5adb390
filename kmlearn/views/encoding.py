"""Encode an animation as compact JSON data, which `web/scenes.js` decodes."""

from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.core.formatting import format_prose
from kmlearn.core.types import Floats
from kmlearn.views.frames.frame import Animation, Frame
from kmlearn.views.palette import UNASSIGNED, blend_colors
from kmlearn.views.projection import Projection
from kmlearn.views.viewport import Json

COORDINATE_DIGITS = 4  # significant digits, relative to the size of the view


class AnimationEncoder:
    """Encodes frames in the coordinates of `projection`, rounded to the precision of `bounds`."""

    def __init__(self, projection: Projection, bounds: list[list[float]]) -> None:
        self.projection = projection
        magnitudes = np.floor(np.log10(np.ptp(bounds, axis=0)))
        self.decimals = (COORDINATE_DIGITS - magnitudes).astype(int).tolist()

    def encode_animation(self, animation: Animation) -> Json:
        """Encode `animation`. Each frame stores only the labels and colours that it changes."""
        n = len(self.projection.X)
        labels, colors = np.full(n, UNASSIGNED), np.full(n, "")
        # Without a zero baseline, the values may differ only in their later digits.
        value_digits = 3 if animation.has_zero_baseline else 5
        frames = []
        for frame in animation.frames:
            encoded = self._encode_frame(frame, value_digits)
            encoded["label_changes"], labels = _encode_changes(labels, frame.labels), frame.labels
            if frame.responsibilities is not None:
                previous_colors, colors = colors, blend_colors(frame.responsibilities)
                encoded["color_changes"] = _encode_changes(previous_colors, colors)
            frames.append(convert_keys_to_camel_case(encoded))
        return {
            "valueName": animation.value_name,
            "valueRange": _compute_value_range(animation),
            "style": convert_keys_to_camel_case(asdict(animation.style)),
            "leafOrder": animation.leaf_order,
            "frames": frames,
        }

    def _encode_frame(self, frame: Frame, value_digits: int) -> Json:
        optional_fields: Json = {
            "ringed_rows": frame.ringed_rows,
            "ringed_centers": frame.ringed_centers,
            "removed_centers": self._encode_positions(frame.removed_centers),
            "arrows": [self._encode_positions(arrow) for arrow in frame.arrows],
            "link": frame.link,
            "frontier_rows": frame.frontier_rows,
            "is_final": frame.is_final,
        }
        has_value = np.isfinite(frame.value)
        encoded = {
            "phase": frame.phase,
            "sentence": frame.sentence,
            "value": _round_significant(frame.value, 8) if has_value else 0,
            "value_text": format_prose(frame.value, digits=value_digits) if has_value else "",
            "centers": self._encode_positions(frame.centers),
            **{name: value for name, value in optional_fields.items() if value},
        }
        if frame.measured_rows is not None:
            encoded["measured_rows"] = frame.measured_rows
        if frame.probabilities is not None:
            encoded["probabilities"] = [_round_significant(p, 3) for p in frame.probabilities]
        if frame.branch:
            vertices, encoded["leaf_range"] = frame.branch
            encoded["branch"] = [[round(x, 2), _round_significant(y, 5)] for x, y in vertices]
        if frame.components:
            axes = self.projection.compute_ellipse_axes(frame.components.covariances)
            encoded["ellipse_axes"] = [self.round_coordinates(pair) for pair in axes]
            if self.projection.kind == "line":
                peaks = self.projection.compute_density_peaks(*frame.components)
                encoded["density_peaks"] = [_round_significant(peak, 4) for peak in peaks]
        return encoded

    def _encode_positions(self, positions: ArrayLike) -> list[list[float] | None]:
        matrix = np.reshape(positions, (-1, self.projection.X.shape[1]))
        return self.round_coordinates(self.projection.transform(matrix))

    def round_coordinates(self, coordinates: Floats) -> list[list[float] | None]:
        """Round the (m, 2) plot `coordinates`. A row that is not finite becomes None."""
        x_decimals, y_decimals = self.decimals
        return [
            [round(x, x_decimals), round(y, y_decimals)] if np.isfinite(x + y) else None
            for x, y in coordinates.tolist()
        ]


def convert_keys_to_camel_case(fields: Json) -> Json:
    """Return `fields` with JavaScript's spelling of each key."""
    return {
        key.partition("_")[0] + key.title().partition("_")[2].replace("_", ""): value
        for key, value in fields.items()
    }


def _encode_changes(previous: np.ndarray, current: np.ndarray) -> list[tuple[Any, list[int]]]:
    """Return (value, rows) for each value that rows have in `current` and not in `previous`."""
    rows_by_value: dict[Any, list[int]] = {}
    rows = np.flatnonzero(previous != current)
    for row, value in zip(rows.tolist(), current[rows].tolist(), strict=True):
        rows_by_value.setdefault(value, []).append(row)
    return sorted(rows_by_value.items())


def _compute_value_range(animation: Animation) -> list[float]:
    """Return the limits of the y axis for the chart of `animation`."""
    values = [frame.value for frame in animation.frames if np.isfinite(frame.value)]
    if animation.has_zero_baseline or not values:
        values.append(0)
    low, high = float(min(values)), float(max(values))
    if animation.has_zero_baseline:
        return [low, high if high > low else low + 1]
    padding = 0.05 * max(high - low, 1)
    return [low - padding, high + padding]


def _round_significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
