"""Draw the labels of new rows, and the adjusted Rand index of two labelings."""

from kmlearn import plots
from kmlearn.course.exercises.label_new_rows import standardize_points
from kmlearn.grading.feedback.formatting import format_value
from kmlearn.reports.picture.panels import ComparisonPanels
from kmlearn.reports.picture.points import mark_labels
from kmlearn.views.projection import create_projection


def draw_new_rows(panels: ComparisonPanels) -> str:
    """Draw in `panels` the new rows as z-scores, above the training rows."""
    X, centers, X_new = panels.case.X, panels.case.centers, panels.case.X_new
    scaled_new_rows = standardize_points(X_new, X)
    panels.case = panels.case.replace(X=scaled_new_rows)
    is_planar = X.shape[1] == 2
    training_points = create_projection(scaled_new_rows).transform(standardize_points(X, X))
    for ax, labels in panels:
        plots.clusters(scaled_new_rows, labels, centers, boundaries=is_planar, spokes=True, ax=ax)
        if is_planar:
            ax.scatter(
                training_points[:, 0], training_points[:, 1], s=12, color=plots.GREY, zorder=1
            )
    caption = "The new rows, standardised by the statistics of X, each joined to its centre."
    caption += " Grey dots are the rows of X." * is_planar
    return caption + mark_labels(panels, panels.actual, panels.expected)


def draw_contingency_table(panels: ComparisonPanels) -> str:
    a, b = panels.case.a, panels.case.b
    for ax, index in panels:
        plots.crosstab(a, b, names=[str(label) for label in range(a.max() + 1)], ax=ax)
        ax.set(xlabel="label in b", ylabel="label in a", title=format_value(index))
    return (
        "The index, above the contingency table that it comes from. A cell of m points holds "
        "m(m − 1)/2 pairs that both labelings put together."
    )
