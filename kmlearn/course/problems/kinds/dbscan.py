"""Generate problems on DBSCAN's three kinds of point."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.dbscan import NOISE, count_neighbors, iterate_dbscan
from kmlearn.algorithms.distances import euclidean
from kmlearn.core.iteration import get_last_step
from kmlearn.course.problems.blocks import (
    POINT_NAMES,
    Block,
    Table,
    create_point_table,
    format_names,
)
from kmlearn.course.problems.figures import plot_grid
from kmlearn.course.problems.problem import Problem, create_selection_question, require
from kmlearn.course.problems.sampling import draw_grid_points

EPS = 1.5  # No distance on the integer grid equals it.
MIN_SAMPLES = 4
NAMES = POINT_NAMES[:9]


def generate_core_points_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the core points and the border points among nine."""
    X = draw_grid_points(rng, len(NAMES), 6, 4)
    X = X[np.lexsort(X.T[::-1])]
    counts = count_neighbors(X, X, EPS)
    require(2 <= (counts >= MIN_SAMPLES).sum() <= 4 and counts.max() > MIN_SAMPLES)
    result = get_last_step(iterate_dbscan(X, EPS, MIN_SAMPLES))
    is_core, is_noise = result.is_core, result.labels == NOISE
    is_border = ~is_core & ~is_noise
    core_mistakes = {
        "A point counts in its own neighbourhood, so it needs only 3 others.": counts > MIN_SAMPLES,
        "You have included the border points. A core point needs 4 points in its own "
        "neighbourhood.": ~is_noise,
    }
    border_mistakes = {
        "You have included noise. A border point must lie within eps of a core point; a "
        "neighbour of another kind is not enough.": ~is_core,
        "You have included the core points. A border point is not itself a core point.": ~is_noise,
        "Those points are noise: no core point is within eps of them.": is_noise,
    }
    questions = [
        create_selection_question("Which are core points?", NAMES, is_core, core_mistakes),
        create_selection_question("Which are border points?", NAMES, is_border, border_mistakes),
    ]
    statement: list[Block] = [
        f"Run DBSCAN on these nine points, with Euclidean distance, eps = {EPS} and "
        f"min_samples = {MIN_SAMPLES}. A neighbourhood includes the point itself.",
        create_point_table(X),
        plot_grid(X, "The nine points of the table, on a grid."),
    ]
    kinds = np.where(is_core, "core", np.where(is_border, "border", "noise"))
    rows = [
        [name, " ".join(np.array(list(NAMES))[is_near]), count, kind]
        for name, is_near, count, kind in zip(
            NAMES, euclidean(X, X) <= EPS, counts, kinds, strict=True
        )
    ]
    solution: list[Block] = [
        "One step along the grid has length 1, and one diagonal step √2 ≈ 1.41. Both are within "
        "eps, and nothing longer is. List each point's neighbourhood.",
        Table(["", "Neighbourhood", "Size", "Kind"], rows),
        f"{format_names(is_core)} have at least {MIN_SAMPLES} points in theirs, so they are core "
        "points. Any other point with a core point in its neighbourhood is a border point: "
        f"here {format_names(is_border)}. That leaves {format_names(is_noise)} as noise.",
    ]
    return Problem(statement, questions, solution)
