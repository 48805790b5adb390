"""Draw the results that are not points: matrices, features, silhouettes, a k and an image."""

import numpy as np

from kmlearn import plots
from kmlearn.grading.feedback.formatting import format_value
from kmlearn.plots.axes import prepare_axes
from kmlearn.reports.picture.panels import ComparisonPanels, describe_marks, get_visible_slice

# The largest part of a matrix whose numbers are still legible.
MAX_ROW_COUNT, MAX_COLUMN_COUNT = 8, 6


def draw_text(panels: ComparisonPanels) -> str:
    """Draw in `panels` each result as text, for an exercise that no other picture suits."""
    for ax, result in panels:
        text = ax.text(
            0.5, 0.5, format_value(result), ha="center", va="center", wrap=True, size="large"
        )
        ax.set(xticks=[], yticks=[])
        if panels.is_marked(ax):
            panels.highlight_text(text)
    return "The two results for the same input."


def draw_matrix(
    panels: ComparisonPanels,
    row_label: str = "row of X",
    column_label: str = "row of Y",
    subject: str = "distances",
) -> str:
    """Draw the part of each matrix of `subject` that contains the first difference."""
    is_different = _find_different_values(panels)
    first_row, first_column = map(int, np.unravel_index(is_different.argmax(), is_different.shape))
    visible = (
        get_visible_slice(first_row, MAX_ROW_COUNT),
        get_visible_slice(first_column, MAX_COLUMN_COUNT),
    )
    rows, columns = (
        range(size)[part] for size, part in zip(is_different.shape, visible, strict=True)
    )
    font_size = "x-large" if len(columns) <= 3 else "small"
    limits = [function(matrix[visible]) for _, matrix in panels for function in (np.min, np.max)]
    for ax, matrix in panels:
        ax.imshow(
            matrix[visible],
            cmap="Blues",
            alpha=0.5,
            aspect="auto",
            vmin=min(limits),
            vmax=max(limits),
        )
        ax.set(xlabel=column_label, ylabel=row_label)
        ax.set_xticks(range(len(columns)), map(str, columns))
        ax.set_yticks(range(len(rows)), map(str, rows))
        for (row, column), value in np.ndenumerate(matrix[visible]):
            ax.text(
                column,
                row,
                f"{round(float(value), 7) + 0:.5g}",
                ha="center",
                va="center",
                size=font_size,
            )
    for row, column in np.argwhere(is_different[visible]):
        panels.draw_box(column, row)
    extent = (
        "The matrix" if is_different[visible].size == is_different.size else "Part of the matrix"
    )
    return f"{extent} of {subject}." + describe_marks(
        is_different, "values that differ", "Red boxes"
    )


def draw_scaled_features(panels: ComparisonPanels) -> str:
    is_different = _find_different_values(panels)
    n, d = is_different.shape
    # The rows of each feature are spread vertically, so that equal values all show.
    heights = np.arange(d) + np.linspace(-0.25, 0.25, n)[:, None]
    for ax, matrix in panels:
        prepare_axes(ax, "value after scaling", "")
        for j in range(d):
            ax.scatter(matrix[:, j], heights[:, j], color=plots.color(j), marker=plots.marker(j))
        ax.set_yticks(range(d), [f"column {j}" for j in range(d)])
        ax.set_ylim(d - 0.5, -0.5)
        ax.grid(axis="x", alpha=0.3)
    if panels.marks_differences:
        positions = np.column_stack([panels.actual[is_different], heights[is_different]])
        panels.draw_rings(positions, area=130)
    return "The values of each column, once scaled." + describe_marks(
        is_different, "values that differ"
    )


def draw_silhouette(panels: ComparisonPanels) -> str:
    is_different = _find_different_values(panels)
    order = np.lexsort([-panels.expected, panels.case.labels])
    labels = np.unique(panels.case.labels, return_inverse=True)[1]
    for ax, widths in panels:
        prepare_axes(ax, "points, cluster by cluster", "silhouette coefficient")
        ax.bar(range(len(order)), widths[order], color=list(map(plots.color, labels[order])))
        ax.axhline(0, color=plots.GREY, linewidth=1)
        ax.set_xticks([])
    if panels.marks_differences:
        panels.draw_rings(np.column_stack([order.argsort(), panels.actual])[is_different], area=70)
    return "A bar for each point, in the same order." + describe_marks(
        is_different, "values that differ"
    )


def draw_elbow(panels: ComparisonPanels) -> str:
    ks, costs = panels.case.ks, panels.case.costs
    for ax, k in panels:
        plots.elbow(ks, costs, mark=False, ax=ax)
        ax.plot(ks[[0, -1]], costs[[0, -1]], "--", color=plots.GREY, linewidth=1)
        cost, chord_height = np.interp(k, ks, costs), np.interp(k, ks[[0, -1]], costs[[0, -1]])
        ax.plot([k, k], [cost, chord_height], "o-", color="black", markersize=4, zorder=4)
        if panels.is_marked(ax):
            panels.draw_rings([k, cost])
        ax.set_title(f"k = {float(k):g}")
    return (
        "The elbow is the k at which the black line, from the dashes down to the cost, is longest."
    )


def draw_image(panels: ComparisonPanels) -> str:
    def compute_squared_errors(image: np.ndarray) -> np.ndarray:
        return np.square(image.astype(float) - panels.case.image).sum(axis=-1)

    is_outlier = np.array([])
    for ax, image in panels:
        ax.imshow(image.clip(0, 255).astype(np.uint8), interpolation="nearest")
        ax.set(xticks=[], yticks=[])
        color_count = len(np.unique(image.reshape(-1, 3), axis=0))
        ax.set_title(f"{color_count} colours, error {compute_squared_errors(image).sum():,.0f}")
    if panels.marks_differences:
        max_expected_error = compute_squared_errors(panels.expected).max()
        is_outlier = compute_squared_errors(panels.actual) > max_expected_error
        panels.draw_rings(np.argwhere(is_outlier)[:, ::-1], area=40)
    marks = describe_marks(is_outlier, "pixels with a larger error than any expected one")
    return f"An image in k = {panels.case.k} colours, and its total squared error." + marks


def _find_different_values(panels: ComparisonPanels) -> np.ndarray:
    actual = panels.expected if panels.actual is None else panels.actual
    power = getattr(panels.exercise.result_schema, "power", 1)
    return panels.find_differences(actual, panels.expected, power)
