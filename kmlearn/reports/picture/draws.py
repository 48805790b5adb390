"""Draw the results of random functions, which are correct or not only over many calls."""

from collections import Counter

import numpy as np

import kmlearn as km
from kmlearn import plots
from kmlearn.grading.case import copy_arguments
from kmlearn.plots.axes import prepare_axes
from kmlearn.reports.picture.panels import (
    MARK_COLOR,
    ComparisonPanels,
    describe_marks,
    get_visible_slice,
)
from kmlearn.reports.picture.points import CENTER_RING_AREA
from kmlearn.views.projection import create_projection

MAX_BAR_COUNT = 12
MAX_CALL_COUNT = 10
MAX_Z_SCORE = 3
OVERSAMPLING_FACTOR = 8  # reduces the sampling error of the expected counts


def draw_random_centers(panels: ComparisonPanels) -> str:
    """Draw in `panels` the invalid call if there is one, or else the frequency of each outcome."""
    if panels.step is not None or not panels.case.rng.is_sample:
        return _draw_single_call(panels)
    panels.expected = _sample_reference(panels, OVERSAMPLING_FACTOR * panels.case.rng.call_count)
    return _draw_frequencies(panels)


def _draw_single_call(panels: ComparisonPanels) -> str:
    X, is_invalid = panels.case.X, np.array([])
    for ax, draws in panels:
        centers = draws[min(panels.step or 0, len(draws) - 1)]
        plots.clusters(X, None, centers, ax=ax)
        if panels.is_marked(ax):
            is_invalid = panels.find_differences(km.euclidean(centers, X).min(axis=1), 0)
            is_invalid |= np.tril(km.euclidean(centers, centers) == 0, -1).any(axis=1)
            panels.draw_rings(create_projection(X).transform(centers[is_invalid]), CENTER_RING_AREA)
    marks = describe_marks(is_invalid, "centres repeated, or not points of X")
    return "One draw of the centres." + marks


def _draw_frequencies(panels: ComparisonPanels) -> str:
    """Draw in `panels` a bar for each sequence of rows, or for those whose counts differ most."""
    X, call_count = panels.case.X, panels.case.rng.call_count
    counters = [_count_outcomes(draws, X, call_count) for _, draws in panels]
    actual, expected = counters[0], counters[-1]

    def compute_z_score(rows: tuple[int, ...]) -> float:
        return abs(actual[rows] - expected[rows]) / np.sqrt(expected[rows] + 1)

    outcomes = sorted(sorted(actual | expected, key=compute_z_score)[-MAX_BAR_COUNT:])
    z_scores = np.array([compute_z_score(rows) for rows in outcomes])
    is_unlikely = panels.marks_differences & (z_scores > MAX_Z_SCORE)
    for (ax, _), counter in zip(panels, counters, strict=True):
        prepare_axes(ax, f"times in {call_count:,} draws", "rows of X, in the order chosen")
        counts = [counter[rows] for rows in outcomes]
        bars = ax.barh(range(len(outcomes)), counts, color=plots.color(0))
        ax.bar_label(bars, padding=3, size="small")
        ax.set_yticks(range(len(outcomes)), [" → ".join(map(str, rows)) for rows in outcomes])
        ax.set_ylim(len(outcomes) - 0.4, -0.6)
        ax.margins(x=0.1)
    for index in np.flatnonzero(is_unlikely):
        panels.hatch_bar(int(index))
    marks = describe_marks(is_unlikely, "counts that differ by more than chance", "Red bars")
    return "How often each choice of centres comes up." + marks


def _count_outcomes(
    draws: list[np.ndarray], X: np.ndarray, call_count: int
) -> Counter[tuple[int, ...]]:
    """Return the count of each sequence of rows of `X` in `draws`, scaled to `call_count` calls."""
    row_indices = km.assign(np.concatenate(draws), X).reshape(len(draws), -1)
    counts = Counter(map(tuple, row_indices.tolist()))
    return Counter({rows: round(count * call_count / len(draws)) for rows, count in counts.items()})


def draw_random_partitions(panels: ComparisonPanels) -> str:
    """Draw in `panels` one row of labels for each call."""
    k, visible = panels.case.k, get_visible_slice(panels.step or 0, MAX_CALL_COUNT)
    panels.expected = _sample_reference(panels, panels.case.rng.call_count)
    for ax, draws in panels:
        matrix = np.array(draws[visible])
        ax.imshow(matrix, cmap="Blues", vmin=0, vmax=k, aspect="auto", alpha=0.5)
        ax.set(xlabel="the label of each point", ylabel="call", xticks=[])
        ax.set_yticks(range(len(matrix)), [str(visible.start + i + 1) for i in range(len(matrix))])
        font_size = min(10, 260 / matrix.shape[1] / len(str(k - 1)) ** 0.5)
        for (row, column), label in np.ndenumerate(matrix):
            ax.text(column, row, str(label), ha="center", va="center", size=font_size)
    if panels.marks_differences:
        _mark_partitions(panels, panels.actual[visible])
    return f"The labels from one call after another, with k = {k}. Chance makes them differ."


def _mark_partitions(panels: ComparisonPanels, draws: list[np.ndarray]) -> None:
    is_constant = len(np.unique(draws, axis=0)) == 1
    for row, labels in enumerate(draws):
        unused_labels = np.setdiff1d(range(panels.case.k), labels)
        if unused_labels.size or (is_constant and row):
            panels.draw_box(0, row, width=len(labels))
            note = f" no {unused_labels[0]}" if unused_labels.size else " the same"
            panels.actual_axes.text(len(labels) - 0.5, row, note, va="center", color=MARK_COLOR)


def _sample_reference(panels: ComparisonPanels, call_count: int) -> list[np.ndarray]:
    arguments = copy_arguments(panels.exercise.get_arguments(panels.case))
    return [panels.exercise.reference_solution(*arguments) for _ in range(call_count)]
