"""Generate problems on choosing k: the elbow and the silhouette."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.distances import euclidean
from kmlearn.algorithms.elbow import elbow
from kmlearn.algorithms.silhouette import silhouette
from kmlearn.course.problems.blocks import (
    POINT_NAMES,
    Block,
    Formula,
    Table,
    create_point_table,
    format_mean,
    format_result,
)
from kmlearn.course.problems.figures import plot_costs, plot_number_line
from kmlearn.course.problems.problem import (
    Problem,
    create_choice_question,
    create_numeric_question,
    require,
    require_unique_minimum,
)
from kmlearn.course.problems.sampling import draw_distinct_values


def generate_elbow_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the elbow of seven costs whose chord has an integer slope."""
    steep_count = rng.integers(2, 5)
    drops = np.append(rng.integers(14, 32, steep_count), rng.integers(1, 6, 6 - steep_count))
    drops = np.sort(drops)[::-1]
    require(drops.sum() % 6 == 0 and drops.sum() < 90 and drops[0] > drops[1])
    ks, slope = np.arange(1, 8), drops.sum() // 6
    costs = (drops.sum() + rng.integers(4, 10) - np.cumsum([0, *drops])).astype(float)
    chord = costs[0] - slope * (ks - 1)
    depths = chord - costs
    require_unique_minimum(-depths)
    k = elbow(ks.astype(float), costs)
    require(k == steep_count + 1)
    explanations = [
        f"There the cost lies {depth:g} below the line from the first point to the last. "
        "Another k lies farther below it."
        for depth in depths
    ]
    explanations[0] = "The cost still falls steeply after k = 1."
    explanations[1] = (
        "That is where the biggest single drop ends, but the next drop is large too. "
        "The elbow is where the large drops stop."
    )
    explanations[-1] = "That is the lowest cost, but the best cost always falls as k grows."
    options = [f"k = {value}" for value in ks]
    prompt = "Where is the elbow, the k farthest below the line from the first point to the last?"
    question = create_choice_question(prompt, options, k - 1, explanations)
    statement: list[Block] = [
        "These are the k-means costs of one data set, for k from 1 to 7.",
        Table(["k", *ks], [["Cost", *costs]]),
        plot_costs(costs, "The costs of the table, plotted against k."),
    ]
    solution: list[Block] = [
        f"The line falls by ({costs[0]:g} − {costs[-1]:g}) / 6 = {slope} at each step. "
        "Subtract the cost from the line's height.",
        Table(["k", *ks], [["Line", *chord], ["Cost", *costs], ["Below", *depths]]),
        plot_costs(costs, "The costs, below the line that joins their ends.", has_chord=True),
        f"The largest difference is {depths.max():g}, so the elbow is at k = {k}.",
    ]
    return Problem(statement, [question], solution)


def generate_silhouette_problem(rng: Generator, sign: int) -> Problem:
    """Draw from `rng` a problem on a, b and the silhouette, which has `sign`, of one value."""
    X = draw_distinct_values(rng, 7, 18)[:, None]
    labels = np.repeat([0, 1, 2], rng.permutation([3, 2, 2]))
    own_cluster = np.bincount(labels).argmax()
    index = rng.choice(np.flatnonzero(labels == own_cluster))
    D = euclidean(X, X)
    s = silhouette(D, labels)[index]
    require(sign * s >= 0.1)
    name, distances = POINT_NAMES[index], D[index]
    own_distances = distances[(labels == own_cluster) & (distances > 0)]
    other_distances = {j: distances[labels == j] for j in range(3) if j != own_cluster}
    means = [values.mean() for values in other_distances.values()]
    require_unique_minimum(means)
    a, b, outside_distances = own_distances.mean(), min(means), distances[labels != own_cluster]
    a_mistakes = {
        f"You have counted {name} itself. Divide by the 2 other points, not by 3.": 2 * a / 3,
        "That is the sum of the distances. Take their mean.": 2 * a,
    }
    b_mistakes = {
        "You have pooled both other clusters. Take the mean for each one separately, and keep "
        "the smaller.": outside_distances.mean(),
        "That is the distance to the nearest single point. Take the mean over its cluster.": (
            outside_distances.min()
        ),
        "That is the farther of the other clusters. b uses the nearer.": max(means),
    }
    s_mistakes = {
        "The sign is reversed: the numerator is b − a.": -s,
        "You have divided by the smaller of a and b. Divide by the larger.": (b - a) / min(a, b),
        "That is b − a. Divide it by the larger of a and b.": b - a,
    }
    questions = [
        create_numeric_question(
            f"What is a, the mean distance from {name} within its cluster?", a, a_mistakes
        ),
        create_numeric_question(
            "What is b, its mean distance to the nearest other cluster?", b, b_mistakes
        ),
        create_numeric_question(f"What is the silhouette s of {name}?", s, s_mistakes),
    ]
    statement: list[Block] = [
        f"Seven points on a line lie in three clusters. Consider the point {name}.",
        create_point_table(X, ["Cluster", *labels]),
        plot_number_line(X, "The seven points of the table, coloured by cluster.", labels),
    ]
    interpretation = (
        f"It is positive, so {name} is nearer to its own cluster than to any other."
        if s > 0
        else f"It is negative, so {name} would fit better in the neighbouring cluster."
    )
    solution: list[Block] = [
        f"Average the distances from {name} to the two other points of its own cluster.",
        Formula(f"a = {format_mean(own_distances)}"),
        "Average its distances to each other cluster.",
        *(Formula(f"cluster {j}: {format_mean(values)}") for j, values in other_distances.items()),
        f"The smaller mean is b = {b:g}. The silhouette is (b − a) / max(a, b).",
        Formula(f"s = ({b:g} − {a:g}) / {max(a, b):g} {format_result(s)}"),
        interpretation,
    ]
    return Problem(statement, questions, solution)
