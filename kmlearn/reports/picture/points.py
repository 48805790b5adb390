"""Draw the results that lie among the points: labels, centres, medoids and merges."""

import numpy as np
from matplotlib.axes import Axes
from scipy.optimize import linear_sum_assignment

import kmlearn as km
from kmlearn import plots
from kmlearn.grading.feedback.formatting import format_value
from kmlearn.plots.axes import add_annotation
from kmlearn.reports.picture.panels import MARK_COLOR, ComparisonPanels, describe_marks
from kmlearn.views.projection import create_projection

CENTER_RING_AREA = 520
JITTER = 0.25
MAX_NUMBERED_POINT_COUNT = 20

type Clustering = tuple[np.ndarray, np.ndarray]


def draw_centroid(panels: ComparisonPanels) -> str:
    X = panels.case.X
    for ax, point in panels:
        plots.clusters(X, np.zeros(len(X), int), point[None], spokes=True, ax=ax)
        ax.set_title(format_value(point))
    if panels.marks_differences:
        mark_centers(panels, panels.actual[None], panels.expected[None])
    return "The points, each joined to their mean. It is where they would balance."


def draw_labels(panels: ComparisonPanels) -> str:
    has_centers = hasattr(panels.case, "centers")
    caption = _draw_center_labels(panels) if has_centers else _draw_arbitrary_labels(panels)
    return caption + mark_labels(panels, panels.actual, panels.expected)


def _draw_center_labels(panels: ComparisonPanels) -> str:
    X, centers = panels.case.X, panels.case.centers
    for ax, labels in panels:
        plots.clusters(X, labels, centers, boundaries=X.shape[1] <= 2, ax=ax)
    return "Each point has the colour and shape of the centre that its label names."


def _draw_arbitrary_labels(panels: ComparisonPanels) -> str:
    """Draw in `panels` labels of any numbering, in the colours of the expected clusters."""
    caption = "Colour and shape show each point's cluster."
    if hasattr(panels.case, "groups"):  # The groups are visible only after scaling.
        jitter = np.random.default_rng(0).uniform(-JITTER, JITTER, panels.case.X.shape)
        panels.case = panels.case.replace(X=km.zscore(panels.case.X) + jitter)
        caption += " The features are z-scored, and the points jittered so that all show."
    if panels.actual is not None:
        panels.actual = align_labels(panels.actual, panels.expected)
    for ax, labels in panels:
        plots.clusters(panels.case.X, labels, ax=ax)
        ax.set_title(f"k = {len(np.unique(labels))}")
    return caption


def draw_centers(panels: ComparisonPanels) -> str:
    for ax, centers in panels:
        plots.clusters(panels.case.X, panels.case.labels, centers, spokes=True, ax=ax)
    marks = mark_centers(panels, panels.actual, panels.expected)
    return "The large marks are the new centres." + marks


def draw_final_clustering(panels: ComparisonPanels) -> str:
    if hasattr(panels.case, "starts"):  # Each start numbers its clusters differently.
        for ax, clustering in panels:
            ax.set_title(f"cost {format_value(km.wcss(panels.case.X, *clustering))}")
        if panels.actual is not None:
            panels.actual = _align_clustering(panels.actual, panels.expected)
    caption = "The final clusters, with their centres outlined."
    if hasattr(panels.case, "demand"):
        caption += " A town's size shows its demand."
    return caption + _draw_clusterings(panels)


def draw_iterations(panels: ComparisonPanels) -> str:
    """Draw in `panels` the first wrong iteration, or else the last, with each centre's path."""
    projection, last_steps = create_projection(panels.case.X), []
    for ax, steps in panels:
        visible_steps = steps if panels.step is None else steps[: panels.step + 1]
        positions = [panels.case.centers, *(centers for _, centers in visible_steps)]
        paths = projection.transform(np.array(positions))
        for label in range(paths.shape[1]):
            ax.plot(*paths[:, label].T, ".-", color=plots.color(label), linewidth=1.2, zorder=2)
        has_ended = panels.step is None or len(steps) <= panels.step
        prefix = f"{_describe_ending(panels, ax)} " * has_ended
        ax.set_title(f"{prefix}after iteration {len(visible_steps)}")
        last_steps.append(visible_steps[-1])
    panels.actual, panels.expected = last_steps if len(last_steps) == 2 else (None, *last_steps)
    return "Lines show how the centres have moved." + _draw_clusterings(panels)


def _describe_ending(panels: ComparisonPanels, ax: Axes) -> str:
    return "error" if panels.has_error and ax is panels.actual_axes else "stops"


def _draw_clusterings(panels: ComparisonPanels) -> str:
    sizes = getattr(panels.case, "demand", None)
    for ax, (labels, centers) in panels:
        plots.clusters(panels.case.X, labels, centers, sizes=sizes, ax=ax)
    if not panels.marks_differences:
        return ""
    label_pair, center_pair = zip(panels.actual, panels.expected, strict=True)
    return mark_labels(panels, *label_pair) + mark_centers(panels, *center_pair)


def draw_medoids(panels: ComparisonPanels) -> str:
    X, D = panels.case.X, panels.case.D
    projection = create_projection(X)
    members = getattr(panels.case, "members", np.arange(len(D)))
    for ax, result in panels:
        medoids = np.sort(np.atleast_1d(result))
        distances = D[np.ix_(members, medoids)]
        labels = np.full(len(D), -1)
        labels[members] = distances.argmin(axis=1)
        plots.clusters(X, labels, X[medoids], spokes=True, ax=ax)
        for row in medoids:
            add_annotation(ax, f"row {row}", projection.transform(X[row]), (12, 9))
        ax.set_title(f"total distance {format_value(distances.min(axis=1).sum())}")
    caption = "Points whose distances are in D, each joined to its medoid."
    if not panels.marks_differences:
        return caption
    medoids = np.atleast_1d(panels.actual)
    is_unexpected = ~np.isin(medoids, panels.expected)
    panels.draw_rings(projection.transform(X[medoids[is_unexpected]]), CENTER_RING_AREA)
    return caption + describe_marks(is_unexpected, "medoids that differ")


def draw_merges(panels: ComparisonPanels) -> str:
    """Draw in `panels` the first wrong merge, or else the last, with the merges before it."""
    X, positions = panels.case.X, create_projection(panels.case.X).points
    index = len(panels.expected) - 1 if panels.step is None else panels.step
    panel_labels = []
    for ax, merges in panels:
        labels = np.full(len(X), -1)
        for a, b, _ in merges[:index]:
            _draw_link(ax, positions[a], positions[b], plots.GREY)
        if index < len(merges):
            a, b, height = merges[index]
            a, b = sorted([a, b], key=min)
            labels[a], labels[b] = 0, 1
            labels[np.intersect1d(a, b)] = 2
            _draw_link(ax, positions[a], positions[b], "black")
            ax.set_title(f"merge {index + 1}, at height {format_value(height)}")
        else:
            ax.set_title(f"{_describe_ending(panels, ax)} after merge {len(merges)}")
        plots.clusters(X, labels, numbered=len(X) <= MAX_NUMBERED_POINT_COUNT, ax=ax)
        panel_labels.append(labels)
    is_different = panels.marks_differences & (panel_labels[0] != panel_labels[-1])
    panels.draw_rings(positions[is_different])
    return (
        f"With {panels.case.method} linkage, the two coloured clusters merge. Grey lines are "
        f"earlier merges.{describe_marks(is_different, 'points that are merged differently')}"
    )


def _draw_link(ax: Axes, a: np.ndarray, b: np.ndarray, color: str) -> None:
    """Draw a line between the closest pair of the positions `a` and `b`."""
    i, j = divmod(km.euclidean(a, b).argmin(), len(b))
    ax.plot(*np.array([a[i], b[j]]).T, color=color, linewidth=1.3, zorder=2)


def draw_scalar(panels: ComparisonPanels) -> str:
    """Draw in `panels` a scalar result as the title above the points that it summarises."""
    case = panels.case
    for ax, result in panels:
        ax.set_title(format_value(result))
    if hasattr(case, "A"):
        return _draw_pair_distances(panels)
    for ax, _ in panels:
        plots.clusters(case.X, case.labels, case.centers, spokes=True, ax=ax)
    return "Square the length of each line, and add them all up."


def _draw_pair_distances(panels: ComparisonPanels) -> str:
    A, B, method = panels.case.A, panels.case.B, panels.case.method
    X, distances = np.vstack([A, B]), km.euclidean(A, B)
    positions = create_projection(X).points
    for ax, result in panels:
        plots.clusters(X, [0] * len(A) + [1] * len(B), names=["A", "B"], ax=ax)
        match_color = MARK_COLOR if panels.is_marked(ax) else "black"
        for (i, j), distance in np.ndenumerate(distances):
            color, width = (match_color, 2) if np.isclose(distance, result) else (plots.GREY, 0.3)
            ax.plot(*positions[[i, len(A) + j]].T, color=color, linewidth=width)
    return (
        f"Every pair across A and B, for {method} linkage. A heavy line is as long as the answer."
    )


def mark_labels(panels: ComparisonPanels, actual: np.ndarray, expected: np.ndarray) -> str:
    """Mark the points whose `actual` and `expected` labels differ, and return a caption."""
    if not panels.marks_differences:
        return ""
    is_different = actual != expected
    panels.draw_rings(create_projection(panels.case.X).points[is_different])
    return describe_marks(is_different, "labels that differ")


def mark_centers(panels: ComparisonPanels, actual: np.ndarray, expected: np.ndarray) -> str:
    """Draw an arrow from each wrong `actual` centre to the `expected` one, and return a caption."""
    if not panels.marks_differences:
        return ""
    projection = create_projection(panels.case.X)
    is_different = panels.find_differences(actual, expected).any(axis=1)
    starts, ends = (projection.transform(centers[is_different]) for centers in (actual, expected))
    panels.draw_rings(starts, CENTER_RING_AREA)
    arrow = {"arrowstyle": "->", "color": MARK_COLOR, "shrinkA": 0, "shrinkB": 0, "lw": 1.4}
    for start, end in zip(starts, ends, strict=True):
        panels.actual_axes.annotate("", end, start, arrowprops=arrow, zorder=8)
    return describe_marks(
        is_different, "centres that differ, pointing to the expected ones", "Red arrows"
    )


def _match_clusters(labels: np.ndarray, expected: np.ndarray, k: int) -> np.ndarray:
    """Return the permutation of `k` clusters under which `labels` agrees most with `expected`."""
    contingency = np.zeros((k, k))
    np.add.at(contingency, (labels, expected), 1)
    return linear_sum_assignment(contingency, maximize=True)[1]


def align_labels(labels: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Return `labels` renumbered to agree as much as possible with `expected`."""
    _, labels = np.unique(labels, return_inverse=True)
    return _match_clusters(labels, expected, int(max(labels.max(), expected.max())) + 1)[labels]


def _align_clustering(actual: Clustering, expected: Clustering) -> Clustering:
    labels, centers = actual
    permutation = _match_clusters(labels, expected[0], len(centers))
    return permutation[labels], centers[permutation.argsort()]
