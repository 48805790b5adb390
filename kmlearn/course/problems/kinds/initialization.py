"""Generate problems on the initial centres: local minima, empty clusters and k-means++."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.distances import squared_euclidean
from kmlearn.algorithms.kmeanspp import compute_probabilities
from kmlearn.algorithms.lloyd import (
    assign,
    find_empty_clusters,
    iterate_lloyd,
    refill,
    run_lloyd,
    wcss,
)
from kmlearn.course.problems.blocks import (
    POINT_NAMES,
    Block,
    Formula,
    Table,
    create_point_table,
    format_list,
    format_mean,
    format_names,
    format_result,
    format_squares,
    format_total,
)
from kmlearn.course.problems.figures import plot_grid, plot_number_line
from kmlearn.course.problems.problem import (
    Problem,
    create_choice_question,
    create_numeric_question,
    require,
    require_unique_minimum,
)
from kmlearn.course.problems.sampling import draw_distinct_values, draw_grid_points

CENTER_NAMES = ["c₀", "c₁", "c₂"]


def generate_local_minimum_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on two runs on five values that end at different minima."""
    values = np.cumsum(rng.integers([1, 1, 3, 3, 1], [4, 5, 8, 8, 5])).astype(float)
    require(values[:3].sum() % 3 == 0 and values[2:].sum() % 3 == 0)
    X = values[:, None]
    initial_centers, other_initial_centers = rng.permutation([X[:2], X[-2:]])
    steps, other_result = (
        list(iterate_lloyd(X, initial_centers)),
        run_lloyd(X, other_initial_centers),
    )
    final, updates = steps[-1], [step for step in steps if step.phase == "update"]
    require(len(updates) == 2 and abs(final.cost - other_result.cost) >= 1)
    for step in steps:
        require_unique_minimum(squared_euclidean(X, step.centers))
    center_mistakes = {
        "Those are the centres after one iteration. Assign again: a label still changes.": (
            updates[0].centers
        ),
        "That is the other local minimum, which this start does not reach.": other_result.centers,
    }
    residuals = X - final.centers[final.labels]
    cost_mistakes = {
        "You have added the distances. Square each one first.": np.abs(residuals).sum(),
        "That is the cost after one iteration, before convergence.": updates[0].cost,
        "That is the mean squared distance. The cost is the sum.": final.cost / len(X),
    }
    options = ["This run", "The other run"]
    best_index = int(other_result.cost < final.cost)
    questions = [
        create_numeric_question(
            "Where do the centres end?", final.centers, center_mistakes, CENTER_NAMES[:2]
        ),
        create_numeric_question("What is the final cost W?", final.cost, cost_mistakes),
        create_choice_question(
            f"Another run ends with W = {other_result.cost:g}. Which should you keep?",
            options,
            best_index,
            ["That run has the higher cost. Keep the one with the lower cost."] * 2,
        ),
    ]
    statement: list[Block] = [
        f"Five points lie on a line, at {format_list(X)}. Run Lloyd's algorithm from "
        f"c₀ = {initial_centers[0, 0]:g} and c₁ = {initial_centers[1, 0]:g} "
        "until no label changes.",
        plot_number_line(
            X, "The five points and the two initial centres.", centers=initial_centers
        ),
    ]
    solution: list[Block] = []
    for iteration, step in enumerate(updates, 1):
        groups = [values[step.labels == cluster] for cluster in range(2)]
        solution.append(
            f"Iteration {iteration}. c₀ is nearest to {format_list(groups[0])}, and c₁ to "
            f"{format_list(groups[1])}. Move each centre to the mean of its points."
        )
        solution += [
            Formula(f"{name} = {format_mean(group) if len(group) > 1 else format_list(group)}")
            for name, group in zip(CENTER_NAMES, groups, strict=False)
        ]
    solution += [
        "The next assignment changes no label, so the run has converged. Add the squared "
        "distances from the points to their centres.",
        Formula(f"W = {format_squares(residuals)}"),
        plot_number_line(X, "The final clusters and centres.", final.labels, final.centers),
        f"Both runs end at a local minimum. Keep {options[best_index].lower()}, because "
        f"{min(final.cost, other_result.cost):g} is less than "
        f"{max(final.cost, other_result.cost):g}.",
    ]
    return Problem(statement, questions, solution)


def generate_empty_cluster_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on an empty cluster, and the cost after its centre moves."""
    X = draw_distinct_values(rng, 5, 18)[:, None]
    centers = draw_distinct_values(rng, 3, 18)[:, None]
    labels = assign(X, centers)
    require(
        len(empty_clusters := find_empty_clusters(labels, 3)) == 1 and np.diff(centers.T).min() > 1
    )
    empty, new_centers = empty_clusters[0], refill(X, labels, centers)
    distances = np.abs(X - centers[labels])[:, 0]
    require_unique_minimum(-distances)
    require_unique_minimum(squared_euclidean(X, centers))
    require_unique_minimum(squared_euclidean(X, new_centers))
    new_labels, target = assign(X, new_centers), distances.argmax()
    require(not find_empty_clusters(new_labels, 3))
    cost, old_cost = wcss(X, new_labels, new_centers), wcss(X, labels, centers)
    residuals = X - new_centers[new_labels]
    mistakes = {
        "That is the cost before the centre moves.": old_cost,
        f"You have moved only {POINT_NAMES[target]} to the new centre. Assign every point "
        "again: it is now the nearest for another point too.": old_cost - distances[target] ** 2,
        "You have added the distances. Square each one first.": np.abs(residuals).sum(),
    }
    questions = [
        create_choice_question(
            "Which centre gets no points?",
            CENTER_NAMES,
            empty,
            [f"That is the nearest centre for {format_names(labels == j)}." for j in range(3)],
        ),
        create_numeric_question(
            "Move it onto the point that costs the most, and assign again. What is the cost W "
            "now, before any update?",
            cost,
            mistakes,
        ),
    ]
    statement: list[Block] = [
        f"Five points lie on a line, at {format_list(X)}. The centres c₀, c₁ and c₂ start at "
        f"{format_list(centers)}. Assign each point to its nearest centre.",
        plot_number_line(X, "The five points and the three initial centres.", centers=centers),
    ]
    solution: list[Block] = [
        create_point_table(
            X, ["Centre", *(CENTER_NAMES[label] for label in labels)], ["Cost", *distances**2]
        ),
        f"No point joins {CENTER_NAMES[empty]}. A point's cost is its squared distance to its "
        f"centre, and {POINT_NAMES[target]} has the highest, so {CENTER_NAMES[empty]} moves to "
        f"{X[target, 0]:g}. Assign every point again.",
        create_point_table(
            X, ["Centre", *(CENTER_NAMES[j] for j in new_labels)], ["Cost", *residuals[:, 0] ** 2]
        ),
        Formula(f"W = {format_total(residuals**2)}"),
    ]
    return Problem(statement, questions, solution)


def generate_kmeanspp_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the probability that a point becomes the third centre."""
    X = draw_grid_points(rng, 6, 7, 5)
    target = int(rng.integers(2, 6))
    name, distances = POINT_NAMES[target], squared_euclidean(X, X[:2])
    require_unique_minimum(distances)
    d_squared = distances.min(axis=1)
    probability = compute_probabilities(d_squared)[target]
    require(probability >= 0.1)
    is_candidate = d_squared > 0
    faulty_weights = {
        "You have weighted by the distance D. k-means++ weights by its square.": np.sqrt(d_squared),
        "You have measured only from B. D is the distance to the nearest of all the centres so "
        "far.": distances[:, 1] * is_candidate,
        "You have added the squared distances to both centres. Keep only the smaller.": (
            distances.sum(axis=1) * is_candidate
        ),
        "That gives each remaining point the same probability. Weight each by D².": is_candidate,
    }
    mistakes = {
        explanation: compute_probabilities(weights)[target]
        for explanation, weights in faulty_weights.items()
    }
    mistakes["That is D². Divide it by the sum of D² over all the points."] = d_squared[target]
    prompt = f"What is the probability that {name} becomes the third centre?"
    question = create_numeric_question(prompt, probability, mistakes)
    statement: list[Block] = [
        "k-means++ has chosen A as its first centre and B as its second. It now draws one more.",
        create_point_table(X),
        plot_grid(X, "The six points of the table, with centres on A and B.", centers=X[:2]),
    ]
    rows = [
        [POINT_NAMES[index], *map(format_squares, X[index] - X[:2]), d_squared[index]]
        for index in range(2, 6)
    ]
    solution: list[Block] = [
        "For each point, D² is the squared distance to the nearer of the two centres. "
        "A and B themselves have D² = 0.",
        Table(["", "To A", "To B", "D²"], rows),
        "A point's probability is its D² divided by the sum of them all.",
        Formula(f"ΣD² = {format_total(d_squared[2:])}"),
        Formula(
            f"P({name}) = {d_squared[target]:g} / {d_squared.sum():g} {format_result(probability)}"
        ),
    ]
    return Problem(statement, [question], solution)
