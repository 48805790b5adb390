"""Generate problems on the k-means cost and the decomposition of the total sum of squares."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.distances import squared_euclidean
from kmlearn.algorithms.lloyd import assign, centroid, compute_point_costs, update, wcss
from kmlearn.core.types import Floats
from kmlearn.course.problems.blocks import (
    POINT_NAMES,
    Block,
    Formula,
    Table,
    create_point_table,
    format_mean,
    format_names,
    format_result,
    format_squares,
    format_total,
    format_tuple,
)
from kmlearn.course.problems.figures import plot_grid, plot_number_line
from kmlearn.course.problems.problem import (
    Problem,
    create_numeric_question,
    require,
    require_unique_minimum,
)
from kmlearn.course.problems.sampling import draw_distinct_values

UNSQUARED_EXPLANATION = "You have added the distances. Square each one before you add."


def generate_cost_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the cost of two clusters whose means are integers."""
    labels = np.array([0, 0, 0, 1, 1])
    centers = np.array([rng.integers(3, 5, 2), [rng.integers(6, 9), rng.integers(2, 7)]], float)
    u, v, w = rng.integers(-2, 3, (3, 2))
    X = centers[labels] + [u, v, -u - v, w, -w]
    require(X.min() >= 1 and X.max() <= 9 and len(set(map(tuple, X))) == len(X))
    require((assign(X, centers) == labels).all())
    require_unique_minimum(squared_euclidean(X, centers))
    cost, point_costs = wcss(X, labels, centers), compute_point_costs(X, labels, centers)
    require(point_costs.all())
    mistakes = {
        UNSQUARED_EXPLANATION: np.sqrt(point_costs).sum(),
        "That is the mean squared distance. The cost is the sum.": cost / len(X),
        "You have averaged within each cluster. Add all five squared distances.": (
            (np.bincount(labels, point_costs) / np.bincount(labels)).sum()
        ),
        "That adds the differences in x and y without squaring them.": (
            np.abs(X - centers[labels]).sum()
        ),
        "That measures from the mean of all five points. Use each point's own centre.": (
            _compute_totss(X)
        ),
    }
    prompt = "What is the cost W, the within-cluster sum of squares?"
    question = create_numeric_question(prompt, cost, mistakes)
    statement: list[Block] = [
        "Five points lie in two clusters. Each centre is the mean of its cluster.",
        create_point_table(X, ["Cluster", *labels]),
        plot_grid(X, "The five points of the table, coloured by cluster.", labels),
    ]
    rows = [
        [name, format_tuple(point), format_tuple(center), format_squares(point - center)]
        for name, point, center in zip(POINT_NAMES, X, centers[labels], strict=False)
    ]
    solution: list[Block] = [
        f"The mean of A, B and C is {format_tuple(centers[0])}, and that of D and E is "
        f"{format_tuple(centers[1])}. Find each point's squared distance to its own centre.",
        Table(["", "Point", "Centre", "Squared distance"], rows),
        "The cost is their sum.",
        Formula(f"W = {format_total(point_costs)}"),
    ]
    return Problem(statement, [question], solution)


def generate_decomposition_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the within and between sums of squares of six values."""
    values = draw_distinct_values(rng, 6, 16)
    sizes = rng.permutation([2, 4])
    require(values.sum() % 6 == 0 and values[: sizes[0]].sum() % sizes[0] == 0)
    X, labels = values[:, None], np.repeat([0, 1], sizes)
    centers, mean = update(X, labels, X[:2]), values.mean()
    require((centers % 1 == 0).all() and (assign(X, centers) == labels).all())
    require_unique_minimum(squared_euclidean(X, centers))
    within, total = wcss(X, labels, centers), _compute_totss(X)
    between, offsets = total - within, np.abs(centers[:, 0] - mean)
    within_mistakes = {
        UNSQUARED_EXPLANATION: np.abs(X - centers[labels]).sum(),
        "That is the total sum of squares. Measure from each point's own centre.": total,
    }
    between_mistakes = {
        "Each centre counts once for every point in its cluster. Multiply its squared distance "
        "by the cluster's size.": offsets @ offsets,
        "That is the squared distance between the centres. Measure from each centre to the "
        "overall mean, and weight by size.": offsets.sum() ** 2,
        "You have measured from the midpoint of the centres. Use the mean of all six points.": (
            len(X) * (offsets.sum() / 2) ** 2
        ),
    }
    fraction_mistakes = {
        "That is the fraction left within the clusters. Divide between by total.": within / total,
        "You have divided by the within sum. Divide by the total.": between / within,
    }
    questions = [
        create_numeric_question(
            "What is the within-cluster sum of squares?", within, within_mistakes
        ),
        create_numeric_question(
            "What is the between-cluster sum of squares?", between, between_mistakes
        ),
        create_numeric_question(
            "What fraction of the total sum of squares do the clusters explain?",
            between / total,
            fraction_mistakes,
        ),
    ]
    statement: list[Block] = [
        "Six points on a line lie in two clusters.",
        create_point_table(X, ["Cluster", *labels]),
        plot_number_line(X, "The six points of the table, coloured by cluster.", labels),
    ]
    terms = (f"{size} × {offset:g}²" for size, offset in zip(sizes, offsets, strict=True))
    solution: list[Block] = [
        "Find each cluster's centre, and the overall mean.",
        *(
            Formula(f"{format_names(labels == j)}: {format_mean(values[labels == j])}")
            for j in range(2)
        ),
        Formula(f"all: {values.sum():g} / 6 = {mean:g}"),
        "Within: add the squared distances from the points to their own centres.",
        Formula(format_squares(X - centers[labels])),
        "Between: for each cluster, multiply its size by the squared distance from its centre to "
        "the overall mean.",
        Formula(f"{' + '.join(terms)} {format_result(between)}"),
        f"The total is within + between = {total:g}, and the clusters explain the between part.",
        Formula(f"{between:g} / {total:g} {format_result(between / total)}"),
    ]
    return Problem(statement, questions, solution)


def _compute_totss(X: Floats) -> float:
    return wcss(X, np.zeros(len(X), dtype=np.intp), centroid(X)[None])
