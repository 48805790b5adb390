"""Generate problems on medoids and on PAM's SWAP phase."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.kmedoids import assign_to_medoids, find_best_swap, medoid
from kmlearn.core.types import Ints
from kmlearn.course.problems.blocks import (
    POINT_NAMES,
    Block,
    Formula,
    Table,
    create_matrix_table,
    format_total,
)
from kmlearn.course.problems.problem import (
    Problem,
    create_choice_question,
    create_numeric_question,
    require,
    require_unique_minimum,
)
from kmlearn.course.problems.sampling import draw_distance_matrix

POINT_COUNT = 5
NAMES = POINT_NAMES[:POINT_COUNT]


def generate_medoid_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on a medoid, where squared distances would choose another."""
    D = draw_distance_matrix(rng, POINT_COUNT)
    totals, squared_totals = D.sum(axis=1), (D**2).sum(axis=1)
    require_unique_minimum([totals, squared_totals])
    index = medoid(D, np.arange(POINT_COUNT))
    require(index != squared_totals.argmin())
    explanations = [
        f"The distances from {name} add up to {total:g}. Another point has a smaller total."
        for name, total in zip(NAMES, totals, strict=True)
    ]
    explanations[squared_totals.argmin()] = (
        "That point has the least sum of squared distances. A medoid minimises the sum of the "
        "distances themselves."
    )
    mistakes = {
        "You have squared the distances. Add them as they are.": squared_totals[index],
        "That is its mean distance to the others. The cost is the sum.": totals[index] / 4,
    }
    questions = [
        create_choice_question("Which point is the medoid?", NAMES, index, explanations),
        create_numeric_question(
            "What is the cluster's cost with that medoid?", totals[index], mistakes
        ),
    ]
    statement: list[Block] = [
        "Five points form one cluster. These are the distances between them.",
        create_matrix_table(D),
    ]
    solution: list[Block] = [
        "The medoid is the point with the least total distance to the others. Add up each row.",
        *(Formula(f"{name}: {format_total(row)}") for name, row in zip(NAMES, D, strict=True)),
        f"{NAMES[index]} has the least total, so it is the medoid, and the cost is "
        f"{totals[index]:g}.",
    ]
    return Problem(statement, questions, solution)


def generate_best_swap_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the best swap, where an earlier one also lowers the cost."""
    D = draw_distance_matrix(rng, POINT_COUNT)
    medoids = np.sort(rng.permutation(POINT_COUNT)[:2])
    require_unique_minimum(D[:, medoids])
    _, cost = assign_to_medoids(D, medoids)
    swaps = [(j, row) for j in range(2) for row in range(POINT_COUNT) if row not in medoids]
    candidates = [np.sort([medoids[1 - index], row]) for index, row in swaps]
    nearest = np.array([D[candidate].min(axis=0) for candidate in candidates])
    costs = nearest.sum(axis=1)
    require_unique_minimum(costs)
    require((costs[: costs.argmin()] < cost).any())
    best_swap = find_best_swap(D, medoids)
    assert best_swap is not None
    best = swaps.index(best_swap)
    options = [f"{NAMES[medoids[index]]} for {NAMES[row]}" for index, row in swaps]
    explanations = [
        f"That lowers the cost to {new_cost:g}, but PAM compares all the swaps and takes the best."
        if new_cost < cost
        else f"That gives a cost of {new_cost:g}, which is no improvement."
        for new_cost in costs
    ]
    cost_mistakes = {
        "You have squared the distances. k-medoids adds them as they are.": (
            (D[medoids].min(axis=0) ** 2).sum()
        ),
        "You have added the distances to both medoids. Each point counts only its nearer one.": (
            D[medoids].sum()
        ),
    }
    removed = medoids[best_swap[0]]
    new_cost_mistakes = {
        "That is how much the swap saves. Give the cost that remains.": cost - costs[best],
        f"You have left out {NAMES[removed]}. It is no longer a medoid, so its distance counts.": (
            costs[best] - nearest[best, removed]
        ),
    }
    questions = [
        create_numeric_question("What is the cost now?", cost, cost_mistakes),
        create_choice_question(
            "Which medoid does PAM swap for which point?", options, best, explanations
        ),
        create_numeric_question(
            "What is the cost after that swap?", costs[best], new_cost_mistakes
        ),
    ]
    statement: list[Block] = [
        f"These are the distances between five points. The medoids are {_format_pair(medoids)}.",
        create_matrix_table(D),
    ]
    rows = [
        [option, _format_pair(candidate), format_total(np.delete(distances, candidate))]
        for option, candidate, distances in zip(options, candidates, nearest, strict=True)
    ]
    solution: list[Block] = [
        "The cost adds up each point's distance to its nearer medoid. The medoids themselves "
        "add 0, which leaves three terms.",
        Formula(format_total(np.delete(D[medoids].min(axis=0), medoids))),
        "Do the same for each of the six possible swaps.",
        Table(["Swap", "Medoids", "Cost"], rows),
        f"The best swap is {options[best]}. It lowers the cost from {cost:g} to {costs[best]:g}.",
    ]
    return Problem(statement, questions, solution)


def _format_pair(rows: Ints) -> str:
    return " and ".join(NAMES[row] for row in rows)
