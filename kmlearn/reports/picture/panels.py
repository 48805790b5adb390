"""Provide two panels with shared axis limits, and the marks for differences between them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from numpy.typing import ArrayLike

from kmlearn.grading.exercise import Exercise
from kmlearn.grading.schemas import FloatArray
from kmlearn.grading.verdict import Comparison

MARK_COLOR = "#d7191c"


class ComparisonPanels:
    """Hold the axes for the actual and the expected result of `comparison`.

    Attributes:
        actual: The answer's result, or None if there is nothing to draw.
        marks_differences: Whether to mark differences. A correct answer may differ from the
            reference, so only a failure is marked.
        mark_count: The number of marks drawn so far.
    """

    def __init__(
        self, figure: Figure, exercise: Exercise, comparison: Comparison, is_failure: bool
    ) -> None:
        self.actual_axes, self.expected_axes = figure.subplots(1, 2)
        self.exercise = exercise
        self.case, self.step = comparison.case, comparison.step
        self.has_error = comparison.error is not None
        has_no_steps = isinstance(comparison.actual, list) and not comparison.actual
        self.actual: Any = None if has_no_steps else comparison.actual
        self.expected = comparison.expected
        self.marks_differences = is_failure and self.actual is not None
        self.mark_count = 0

    def __iter__(self) -> Iterator[tuple[Axes, Any]]:
        """Yield the axes and the result of each panel that has a result."""
        if self.actual is not None:
            yield self.actual_axes, self.actual
        yield self.expected_axes, self.expected

    def is_marked(self, ax: Axes) -> bool:
        """Return whether differences are marked in `ax`."""
        return self.marks_differences and ax is self.actual_axes

    def find_differences(
        self, actual: ArrayLike, expected: ArrayLike, power: int = 1
    ) -> np.ndarray:
        """Return a mask of where `actual` and `expected` differ by more than the tolerance."""
        differences = np.abs(np.subtract(actual, expected, dtype=float))
        tolerance = FloatArray("", power).compute_tolerance(self.case)
        return self.marks_differences & (differences > tolerance)

    def draw_rings(self, positions: ArrayLike, area: float = 170) -> None:
        """Mark `positions` in the actual panel with rings of `area` square points."""
        x, y = np.reshape(positions, (-1, 2)).T
        self.actual_axes.scatter(
            x, y, area, facecolors="none", edgecolors=MARK_COLOR, linewidths=1.6, zorder=7
        )
        self.mark_count += len(x)

    def draw_box(self, column: int, row: int, width: int = 1) -> None:
        """Mark `width` cells of the actual panel's matrix, starting at `column` in `row`."""
        corner = column - 0.44, row - 0.44
        box = Rectangle(corner, width - 0.12, 0.88, fill=False, color=MARK_COLOR, lw=2)
        self.actual_axes.add_patch(box)
        self.mark_count += 1

    def hatch_bar(self, index: int) -> None:
        """Mark the bar at `index` in the actual panel."""
        bar = self.actual_axes.patches[index]
        bar.set(edgecolor=MARK_COLOR, facecolor="none", hatch="//", linewidth=2)
        self.mark_count += 1

    def highlight_text(self, text: Text) -> None:
        text.set_color(MARK_COLOR)
        self.mark_count += 1

    def finalize(self, placeholder: str) -> None:
        """Title the panels and equalise their limits. `placeholder` replaces a missing result."""
        actual_axes, expected_axes = self.actual_axes, self.expected_axes
        if self.marks_differences and actual_axes.get_title() != expected_axes.get_title():
            self.highlight_text(actual_axes.title)
        for ax, label in [(actual_axes, "Yours"), (expected_axes, "Expected")]:
            ax.title.set_text(f"{label}: {ax.get_title()}" if ax.get_title() else label)
        if self.actual is None:
            actual_axes.set_axis_off()
            options: dict[str, Any] = {"ha": "center", "va": "center", "parse_math": False}
            actual_axes.text(
                0.5, 0.5, placeholder, transform=actual_axes.transAxes, alpha=0.7, **options
            )
        else:
            expected_axes.update_datalim(actual_axes.dataLim.corners())
            expected_axes.autoscale_view()
            actual_axes.set(xlim=expected_axes.get_xlim(), ylim=expected_axes.get_ylim())


def describe_marks(mask: np.ndarray, subject: str, mark_name: str = "Red rings") -> str:
    """Return a sentence for the caption on the marks in `mask`, or "" if there are none."""
    count = np.count_nonzero(mask)
    return f" {mark_name}: {subject} ({count} of {mask.size})." if count else ""


def get_visible_slice(index: int, length: int) -> slice:
    """Return the earliest slice of `length` items that contains `index`."""
    start = max(0, index - length + 1)
    return slice(start, start + length)
