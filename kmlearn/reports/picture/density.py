"""Draw the core points and the clusters of DBSCAN."""

import numpy as np
from matplotlib.patches import Circle

from kmlearn import plots
from kmlearn.algorithms.dbscan import NOISE
from kmlearn.course.checks.density import DensityGraph
from kmlearn.reports.picture.panels import ComparisonPanels, describe_marks
from kmlearn.reports.picture.points import align_labels
from kmlearn.views.projection import create_projection


def draw_core_points(panels: ComparisonPanels) -> str:
    X = panels.case.X
    for ax, is_core in panels:
        plots.clusters(X, np.zeros(len(X), int), is_core=is_core, legend=False, ax=ax)
    is_different = panels.marks_differences & np.not_equal(panels.actual, panels.expected)
    return "Core points are solid, and the others hollow." + _mark_points(panels, is_different)


def draw_density_clusters(panels: ComparisonPanels) -> str:
    graph = DensityGraph(panels.case)
    is_different = np.zeros(len(graph.X), bool)
    if panels.actual is not None:
        labels = panels.actual = _align_clusters(panels.actual, panels.expected)
        # A border point may have the label of any cluster that reaches it.
        is_reached = (graph.is_reached_by & (labels[:, None] == panels.expected)).any(axis=1)
        is_different = panels.marks_differences & (labels != panels.expected) & ~is_reached
    for ax, labels in panels:
        plots.clusters(graph.X, labels, is_core=graph.is_core, legend=False, ax=ax)
    caption = "Core points are solid, other clustered points hollow, and noise is a grey cross."
    return caption + _mark_points(panels, is_different)


def _align_clusters(actual: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Renumber the clusters in `actual` to match `expected`, and keep its noise."""
    is_clustered = actual != NOISE
    aligned = np.full(len(actual), NOISE)
    if is_clustered.any():
        targets = np.where(expected == NOISE, expected.max() + 1, expected)
        aligned[is_clustered] = align_labels(actual[is_clustered], targets[is_clustered])
    return aligned


def _mark_points(panels: ComparisonPanels, is_different: np.ndarray) -> str:
    """Ring the points in `is_different`, and draw the neighbourhood of the first or of row 0."""
    X, eps = panels.case.X, panels.case.eps
    caption = f" eps = {eps:.3g}, min_samples = {panels.case.min_samples}."
    if X.shape[1] == 2:
        center = X[is_different.argmax()]
        for ax, _ in panels:
            ax.add_patch(Circle(center, eps, fill=False, color=plots.GREY, linestyle="--"))
            ax.set_aspect("equal", adjustable="box")
            ax.autoscale_view()
        caption += " The dashed circle has the radius eps."
    panels.draw_rings(create_projection(X).points[is_different])
    return caption + describe_marks(is_different, "points that differ")
