"""Create the playground, in which the reader drags the centres and runs Lloyd's algorithm."""

from numpy.typing import ArrayLike

from kmlearn.api.centers import assign, wcss
from kmlearn.core import validation
from kmlearn.core.formatting import format_prose
from kmlearn.views.fallback import render_fallback, render_scatter_plot
from kmlearn.views.viewport import create_limited_projection, create_view
from kmlearn.views.widget import Widget, create_widget

MAX_POINTS = 1000
MAX_CENTERS = 16

# The nouns and status messages for each value of the `words` parameter.
TERMS = {
    "tables": {
        "center": "table",
        "point": "person",
        "points": "people",
        "background": "floor",
        "update": "Each table moves to the middle of its crowd, and each person chooses again.",
        "refill": "An empty table jumps to the person who costs the most.",
        "convergence": "Every table is in the middle of its crowd, so the algorithm stops.",
    },
    "centres": {
        "center": "centre",
        "point": "point",
        "points": "points",
        "background": "plot",
        "update": "Each centre moves to its cluster's centroid, and the points are reassigned.",
        "refill": "The centre of an empty cluster moves to the point with the highest cost.",
        "convergence": "Every centre is at its cluster's centroid: the algorithm has converged.",
    },
}


def playground(
    X: ArrayLike, centers: ArrayLike, *, title: str | None = None, words: str = "tables"
) -> Widget:
    """Show draggable centres among the points, with their Voronoi boundaries and the cost.

    Args:
        X: (n, 2) at most 1,000 points.
        centers: (k, 2) the initial positions of at most 16 centres.
        title: the heading.
        words: `"tables"` for people and tables in a room, or `"centres"` for points on axes.
    """
    projection = create_limited_projection(X, None, MAX_POINTS)
    points = projection.X
    if points.shape[1] != 2:
        raise ValueError(f"X must have 2 columns for the playground, not {points.shape[1]}")
    initial_centers = projection.validate_positions(centers, "centers")
    if (k := validation.validate_cluster_count(len(initial_centers), points)) > MAX_CENTERS:
        raise ValueError(f"centers has {k} rows, and the limit is {MAX_CENTERS}")
    terms = TERMS[validation.validate_choice(words, "words", TERMS)]

    title = f"Place the {terms['center']}s" if title is None else str(title)
    view = create_view(projection, initial_centers)
    if words == "tables":
        view["titles"] = None
    config = {
        "title": title,
        "terms": terms,
        "view": view,
        "points": points.tolist(),
        "centers": initial_centers.tolist(),
        "maxPoints": MAX_POINTS,
        "maxCenters": MAX_CENTERS,
    }
    labels = assign(points, initial_centers)
    caption = (
        f"Each {terms['point']} goes with the nearest {terms['center']}, at a cost of "
        f"{format_prose(wcss(points, labels, initial_centers))}. "
        f"On a screen, with JavaScript, the {terms['center']}s can be dragged."
    )
    image = render_scatter_plot(view, points.tolist(), labels, [initial_centers.tolist()])
    return create_widget("km-playground", config, render_fallback(title, image, caption))
