"""Generate problems on relocating centres and on skipping distance calculations."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.split_merge import compute_merge_costs
from kmlearn.course.problems.blocks import (
    POINT_NAMES,
    Block,
    Formula,
    Table,
    format_list,
    format_names,
    format_result,
    format_value,
)
from kmlearn.course.problems.problem import (
    Problem,
    create_choice_question,
    create_numeric_question,
    create_selection_question,
    require,
    require_unique_minimum,
)
from kmlearn.course.problems.sampling import draw_distinct_values

PAIRS = [(0, 1), (0, 2), (1, 2)]


def generate_merge_cost_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the cheapest merge, which is not of the closest centres."""
    centers, sizes = draw_distinct_values(rng, 3, 12), rng.integers(1, 10, 3).astype(float)
    centers = rng.permutation(centers)
    distances = np.array([abs(centers[a] - centers[b]) for a, b in PAIRS])
    costs = np.array([compute_merge_costs(centers[:, None], sizes, a)[b] for a, b in PAIRS])
    require(costs.argmin() != distances.argmin())
    require_unique_minimum([costs, distances])
    best = int(costs.argmin())
    options = [f"{a} and {b}" for a, b in PAIRS]
    explanations = [
        f"That merge raises the cost by {format_value(cost)}. Another is cheaper." for cost in costs
    ]
    explanations[distances.argmin()] = (
        "Those centres are the closest, but the sizes count too: a small cluster is cheap to move."
    )
    mistakes = {
        "That is the squared distance between the centres. Multiply it by the product of the "
        "sizes over their sum.": distances[best] ** 2,
        "You have not squared the distance between the centres.": costs[best] / distances[best],
        "You have multiplied by the sizes, but not divided by their sum.": (
            costs[best] * sizes[list(PAIRS[best])].sum()
        ),
    }
    questions = [
        create_choice_question("Which merge raises the cost W least?", options, best, explanations),
        create_numeric_question("By how much does it raise W?", costs[best], mistakes),
    ]
    statement: list[Block] = [
        "Three clusters lie on a line. To free a centre for use elsewhere, two must merge.",
        Table(["Cluster", 0, 1, 2], [["Size", *sizes], ["Centre", *centers]]),
    ]
    solution: list[Block] = [
        "Merging clusters of m and n points raises the cost by m × n / (m + n), times the "
        "squared distance between their centres.",
        *(
            Formula(
                f"{a} and {b}: {sizes[a]:g} × {sizes[b]:g} / {sizes[a] + sizes[b]:g} × "
                f"{distance:g}² {format_result(cost)}"
            )
            for (a, b), distance, cost in zip(PAIRS, distances, costs, strict=True)
        ),
        f"Merging {options[best]} is the cheapest, although their centres are not the closest.",
    ]
    return Problem(statement, questions, solution)


def generate_bounds_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the points that Hamerly's bounds skip after centres move."""
    shifts = rng.permutation(draw_distinct_values(rng, 3, 4))
    labels, upper = rng.integers(0, 3, 5), rng.integers(1, 7, 5)
    lower = upper + rng.integers(2, 10, 5)
    own_shifts = shifts[labels]
    other_shifts = np.where(np.eye(3), 0, shifts).max(axis=1)[labels]
    new_upper, new_lower = upper + own_shifts, lower - other_shifts
    is_skipped = new_upper < new_lower
    require((new_upper != new_lower).all() and new_lower.min() > 0 and 2 <= is_skipped.sum() <= 3)
    mistakes = {
        "You have not allowed for the point's own centre moving away. Add its movement to the "
        "upper bound.": upper < new_lower,
        "You have not allowed for another centre moving nearer. Subtract the largest movement "
        "of the others from the lower bound.": new_upper < lower,
        "Those are the points that must be measured again.": ~is_skipped,
    }
    prompt = "Which points are certain to keep their labels, so that they can be skipped?"
    question = create_selection_question(prompt, POINT_NAMES[:5], is_skipped, mistakes)
    statement: list[Block] = [
        "The table gives each point's cluster, and its distances to its own centre and to the "
        f"next nearest. Then an update moves centres 0, 1 and 2 by {format_list(shifts)}, in "
        "unknown directions.",
        Table(
            ["Point", *POINT_NAMES[:5]],
            [["Cluster", *labels], ["Own centre", *upper], ["Next nearest", *lower]],
        ),
    ]
    rows = [
        [
            POINT_NAMES[index],
            f"{upper[index]} + {own_shifts[index]:g} = {new_upper[index]:g}",
            f"{lower[index]} − {other_shifts[index]:g} = {new_lower[index]:g}",
            "yes" if is_skipped[index] else "no",
        ]
        for index in range(5)
    ]
    solution: list[Block] = [
        "Assume the worst. The point's own centre moved straight away from it, which gives an "
        "upper bound on that distance. The other centre that moved most came straight towards "
        "it, which gives a lower bound on the distance to every other centre.",
        Table(["", "Upper", "Lower", "Skip?"], rows),
        f"For {format_names(is_skipped)} the upper bound is still below the lower bound, so no "
        "other centre can be nearer.",
    ]
    return Problem(statement, [question], solution)
