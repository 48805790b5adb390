"""Generate problems on the distance between two rows."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.distances import correlation, cosine, euclidean, manhattan
from kmlearn.core.types import Floats
from kmlearn.course.problems.blocks import (
    Block,
    Formula,
    Table,
    format_operand,
    format_result,
    format_squares,
    format_total,
    format_value,
    is_exact,
)
from kmlearn.course.problems.problem import Problem, create_numeric_question, require
from kmlearn.course.problems.sampling import draw_deviations

HEADER = ["Feature", 1, 2, 3, 4]


def generate_distances_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on two rows' integer Euclidean and Manhattan distances."""
    x, y = rng.integers(0, 10, (2, 4)).astype(float)
    differences = x - y
    require(differences.min() < 0 < differences.max() and differences.all())
    require(is_exact(np.linalg.norm(differences), 0))
    euclidean_distance = euclidean(x[None], y[None]).item()
    manhattan_distance = manhattan(x[None], y[None]).item()
    euclidean_mistakes = {
        "That is the squared distance. Take its square root.": euclidean_distance**2,
        "That is the Manhattan distance. Square the differences, add them, and take the "
        "square root.": manhattan_distance,
        "You have added the differences before squaring, so opposite signs cancelled. "
        "Square each one first.": abs(differences.sum()),
    }
    manhattan_mistakes = {
        "Differences of opposite sign have cancelled. Take the absolute value of each one "
        "before you add.": abs(differences.sum()),
        "That is only the largest difference. Add all four.": np.abs(differences).max(),
        "That is the Euclidean distance. Manhattan distance has no squares.": euclidean_distance,
    }
    questions = [
        create_numeric_question(
            "What is their Euclidean distance?", euclidean_distance, euclidean_mistakes
        ),
        create_numeric_question(
            "What is their Manhattan distance?", manhattan_distance, manhattan_mistakes
        ),
    ]
    solution: list[Block] = [
        "Subtract the rows, feature by feature.",
        Table(HEADER, [["x − y", *differences]]),
        "For the Euclidean distance, add the squares and take the square root. Squaring "
        "removes the signs.",
        Formula(format_squares(differences)),
        Formula(f"√{euclidean_distance**2:.0f} {format_result(euclidean_distance)}"),
        "For the Manhattan distance, add the absolute values.",
        Formula(format_total(np.abs(differences))),
    ]
    return Problem(_describe_rows(x, y), questions, solution)


def generate_correlation_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on correlation distance, with integer means and a rational r."""
    u, v = draw_deviations(rng, 4, 3), draw_deviations(rng, 4, 3)
    squared_norms = float((u @ u) * (v @ v))
    require(is_exact(np.sqrt(squared_norms), 0) and 0 < (u @ v) ** 2 < squared_norms)
    x_mean, y_mean = rng.integers(3, 8, 2)
    x, y = u + x_mean, v + y_mean
    distance = correlation(x[None], y[None]).item()
    r = 1 - distance
    mistakes = {
        "That is the correlation r itself. The distance is 1 − r.": r,
        "That is the cosine distance. Subtract each row's own mean first.": (
            cosine(x[None], y[None])
        ),
        "The denominator lacks its square root: divide by √(Σu² × Σv²).": (
            1 - u @ v / squared_norms
        ),
        "That is 1 + r. Check the signs: the distance is 1 − r, which is above 1 when r is "
        "negative.": 1 + r,
    }
    question = create_numeric_question("What is their correlation distance?", distance, mistakes)
    solution: list[Block] = [
        f"The mean of x is {x_mean}, and that of y is {y_mean}. Subtract each row's own mean, "
        "and multiply the results feature by feature.",
        Table(HEADER, [[f"u = x − {x_mean}", *u], [f"v = y − {y_mean}", *v], ["u × v", *u * v]]),
        Formula(f"Σuv = {format_total(u * v)}"),
        Formula(f"Σu² = {format_squares(u)}"),
        Formula(f"Σv² = {format_squares(v)}"),
        "Pearson's correlation is r = Σuv / √(Σu² × Σv²), and the distance is 1 − r.",
        Formula(f"r = {format_value(u @ v)} / √{squared_norms:g} {format_result(r)}"),
        Formula(f"1 − {format_operand(r)} {format_result(distance)}"),
    ]
    return Problem(_describe_rows(x, y), [question], solution)


def _describe_rows(x: Floats, y: Floats) -> list[Block]:
    return ["Two rows, x and y, have four features each.", Table(HEADER, [["x", *x], ["y", *y]])]
