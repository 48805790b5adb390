"""Generate problems on the two steps of Lloyd's algorithm."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.distances import manhattan, squared_euclidean
from kmlearn.algorithms.lloyd import assign, centroid, update
from kmlearn.core.types import Floats
from kmlearn.course.problems.blocks import (
    POINT_NAMES,
    SUBSCRIPTS,
    Block,
    Formula,
    Table,
    create_point_table,
    format_mean,
    format_names,
    format_squares,
    format_tuple,
)
from kmlearn.course.problems.figures import plot_grid
from kmlearn.course.problems.problem import (
    Problem,
    Question,
    create_numeric_question,
    create_selection_question,
    require,
    require_unique_minimum,
)
from kmlearn.course.problems.sampling import draw_grid_points

MEDIAN_EXPLANATION = "That is the median of each coordinate. The centroid takes the mean."
SUM_EXPLANATION = "Those are the sums. Divide each by the number of points that you added."


def generate_centroid_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the mean of five points."""
    X = draw_grid_points(rng, 5)
    center = centroid(X)
    mistakes = {
        SUM_EXPLANATION: X.sum(axis=0),
        MEDIAN_EXPLANATION: np.median(X, axis=0),
        "That is halfway between the extremes, which ignores the points in between. "
        "Every point counts in a mean.": (X.min(axis=0) + X.max(axis=0)) / 2,
        "You have exchanged x and y.": center[::-1],
    }
    question = create_numeric_question(
        "Where is their centroid (mean point)?", center, mistakes, "xy"
    )
    statement: list[Block] = [
        "Five points form one cluster.",
        create_point_table(X),
        plot_grid(X, "The five points of the table, on a grid."),
    ]
    solution: list[Block] = [
        "Take each coordinate separately: add the five values, and divide by 5.",
        *_explain_mean(X),
        f"The centroid is {format_tuple(center)}. It need not be one of the points.",
        plot_grid(X, "The centroid, among the five points.", centers=center[None]),
    ]
    return Problem(statement, [question], solution)


def generate_nearest_center_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on which of six points are nearer to the first of two centres."""
    X, centers = _draw_points_and_centers(rng, 6)
    require_unique_minimum(manhattan(X, centers))
    mistakes = {
        "That is the result of adding the differences in x and y as they are. For the "
        "straight-line distance, square each difference before you add.": (
            manhattan(X, centers).argmin(axis=1) == 0
        )
    }
    question = _create_assignment_question(X, centers, mistakes)
    statement = _describe_initial_state(
        X, centers, "Each point joins the nearer one, by straight-line distance."
    )
    solution = [
        *_explain_assignment(X, centers),
        plot_grid(X, "Each point in its centre's colour.", assign(X, centers), centers),
    ]
    return Problem(statement, [question], solution)


def generate_iteration_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on one iteration, with clusters of three and four points."""
    X, centers = _draw_points_and_centers(rng, 7)
    labels = assign(X, centers)
    new_centers = update(X, labels, centers)
    questions = [_create_assignment_question(X, centers, {})]
    update_steps: list[Block] = []
    for cluster, old_center in enumerate(centers):
        members, name = X[labels == cluster], f"c{SUBSCRIPTS[cluster]}"
        mistakes = {
            "That is the old centre. The update moves it to the mean of its points.": old_center,
            "You have averaged the old centre in with its points. A centre is not a data point, "
            "so leave it out.": centroid(np.vstack([members, old_center])),
            f"You have divided by all 7 points. This cluster has {len(members)}.": (
                members.sum(axis=0) / len(X)
            ),
            SUM_EXPLANATION: members.sum(axis=0),
            MEDIAN_EXPLANATION: np.median(members, axis=0),
        }
        prompt = f"Where is {name} after the update?"
        questions.append(create_numeric_question(prompt, new_centers[cluster], mistakes, "xy"))
        update_steps.append(f"Move {name} to the mean of {format_names(labels == cluster)}.")
        update_steps += _explain_mean(members)
    task = "Run one iteration of Lloyd's algorithm: assign the points, then update the centres."
    solution = [
        *_explain_assignment(X, centers),
        *update_steps,
        plot_grid(X, "Each new centre, in the middle of its points.", labels, new_centers),
    ]
    return Problem(_describe_initial_state(X, centers, task), questions, solution)


def _draw_points_and_centers(rng: Generator, point_count: int) -> tuple[Floats, Floats]:
    """Draw `point_count` points and two centres, each of which is nearest to three or more."""
    X, centers = np.split(draw_grid_points(rng, point_count + 2), [point_count])
    require(np.bincount(assign(X, centers), minlength=2).min() >= point_count // 2)
    require_unique_minimum(squared_euclidean(X, centers))
    return X, centers


def _describe_initial_state(X: Floats, centers: Floats, task: str) -> list[Block]:
    first, second = map(format_tuple, centers)
    return [
        f"The centres are c₀ = {first} and c₁ = {second}. {task}",
        create_point_table(X),
        plot_grid(X, "The points of the table and the two centres, on a grid.", centers=centers),
    ]


def _create_assignment_question(
    X: Floats, centers: Floats, mistakes: dict[str, np.ndarray]
) -> Question:
    labels = assign(X, centers)
    mistakes = mistakes | {"Those are the points that are nearer to c₁.": labels == 1}
    return create_selection_question(
        "Which points join c₀?", POINT_NAMES[: len(X)], labels == 0, mistakes
    )


def _explain_assignment(X: Floats, centers: Floats) -> list[Block]:
    labels = assign(X, centers)
    rows = [
        [name, *map(format_squares, point - centers), f"c{SUBSCRIPTS[label]}"]
        for name, point, label in zip(POINT_NAMES, X, labels, strict=False)
    ]
    return [
        "Find each point's squared distance to each centre: (difference in x)² + (difference "
        "in y)². The smaller square is the smaller distance, so no square root is needed.",
        Table(["", "To c₀", "To c₁", "Joins"], rows),
        f"So {format_names(labels == 0)} join c₀.",
    ]


def _explain_mean(X: Floats) -> list[Block]:
    return [
        Formula(f"{name} = {format_mean(values)}") for name, values in zip("xy", X.T, strict=True)
    ]
