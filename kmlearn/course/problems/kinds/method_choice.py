"""Generate problems on which methods recover the groups of a data set of a known shape."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.adjusted_rand import adjusted_rand
from kmlearn.algorithms.distances import euclidean
from kmlearn.algorithms.kmedoids import iterate_pam
from kmlearn.algorithms.linkage import cut, iterate_linkage
from kmlearn.api.kmeans import kmeans
from kmlearn.core.iteration import get_last_step
from kmlearn.core.types import Floats, Ints
from kmlearn.course.problems.blocks import Block, format_names
from kmlearn.course.problems.figures import plot_clusterings, plot_scatter
from kmlearn.course.problems.problem import Problem, create_selection_question, require

METHODS = ["k-means", "k-medoids", "single linkage"]
UNGROUPED = -1  # The label of an outlier or a bridging point, which may join any cluster.
MAX_FAILING_INDEX = 0.6  # A method's adjusted Rand index must be either 1 or at most this.


class Shape(NamedTuple):
    """Describe a family of data sets with two groups.

    Attributes:
        draw_points: Returns the points and their true labels.
        outcomes: For each of METHODS, whether it recovers the groups, and why.
    """

    draw_points: Callable[[Generator], tuple[Floats, Ints]]
    alt: str
    outcomes: list[tuple[bool, str]]


def generate_method_choice_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on which of METHODS recover two pictured groups."""
    shape = SHAPES[rng.integers(len(SHAPES))]
    X, groups = shape.draw_points(rng)
    angle = rng.uniform(-0.6, 0.6) + np.pi * rng.integers(2)
    X = X @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    D, is_grouped = euclidean(X, X), groups != UNGROUPED
    clusterings = [
        kmeans(X, 2, relocate=False, n_init=5, rng=rng).labels,
        get_last_step(iterate_pam(D, 2)).labels,
        cut(np.array(list(iterate_linkage(D, "single"))), 2),
    ]
    expected = [succeeds for succeeds, _ in shape.outcomes]
    for labels, succeeds in zip(clusterings, expected, strict=True):
        index = adjusted_rand(groups[is_grouped], labels[is_grouped])
        require(index == 1 if succeeds else index <= MAX_FAILING_INDEX)
    reasons = [
        f"{method.replace('single', 'Single')} {'succeeds' if succeeds else 'fails'}: {reason}"
        for method, (succeeds, reason) in zip(METHODS, shape.outcomes, strict=True)
    ]
    mistakes = {
        " ".join(np.array(reasons)[np.not_equal(selection, expected)]): selection
        for selection in product([False, True], repeat=len(METHODS))
        if any(selection) and list(selection) != expected
    }
    prompt = "Which methods separate the two groups, with k = 2?"
    question = create_selection_question(prompt, METHODS, expected, mistakes)
    statement: list[Block] = [
        "These points form two groups. Any stray points may go to either cluster. Assume that "
        "k-means and k-medoids reach their lowest cost.",
        plot_scatter(X, shape.alt),
    ]
    alt = f"Each method's result. The groups are separated by {format_names(expected, METHODS)}."
    solution: list[Block] = [
        *reasons,
        plot_clusterings(X, dict(zip(METHODS, clusterings, strict=True)), alt),
    ]
    return Problem(statement, [question], solution)


def _label_parts(first: Floats, second: Floats, *ungrouped: Floats) -> tuple[Floats, Ints]:
    parts = [first, second, *ungrouped]
    labels = np.repeat([0, 1, *[UNGROUPED] * len(ungrouped)], [len(part) for part in parts])
    return np.vstack(parts), labels


def _draw_arc(rng: Generator, radius: float, count: int, angle: float = 2 * np.pi) -> Floats:
    angles = np.linspace(0, angle, count, endpoint=False)
    return rng.normal(radius * np.column_stack([np.cos(angles), np.sin(angles)]), 0.12)


def _draw_disk(rng: Generator, x: float, radius: float, count: int) -> Floats:
    """Draw `count` evenly spread points within about `radius` of (`x`, 0)."""
    indices = np.arange(count) + 0.5
    points = radius * np.sqrt(indices / count) * np.exp(2.4j * indices)  # 2.4 is the golden angle.
    return rng.normal(np.column_stack([points.real + x, points.imag]), 0.08 * radius)


def _draw_rings(rng: Generator) -> tuple[Floats, Ints]:
    return _label_parts(_draw_arc(rng, rng.uniform(1, 2), 22), _draw_arc(rng, 4, 48))


def _draw_moons(rng: Generator) -> tuple[Floats, Ints]:
    first, second = (_draw_arc(rng, 4, 35, np.pi) for _ in range(2))
    return _label_parts(first, np.array([4, rng.uniform(0.8, 1.6)]) - second)


def _draw_stripes(rng: Generator) -> tuple[Floats, Ints]:
    line = np.column_stack([np.linspace(0, 12, 35), np.zeros(35)])
    offset = np.array([rng.uniform(-1, 1), rng.uniform(1.8, 2.4)])
    return _label_parts(rng.normal(line, 0.13), rng.normal(line + offset, 0.13))


def _draw_outliers(rng: Generator) -> tuple[Floats, Ints]:
    outliers = rng.normal([[26, -1.2], [27, 1.2]], 0.3)
    return _label_parts(_draw_disk(rng, 0, 1.2, 30), _draw_disk(rng, 4.5, 1.2, 30), outliers)


def _draw_bridge(rng: Generator) -> tuple[Floats, Ints]:
    bridge = rng.normal(np.column_stack([np.linspace(1.6, 5.4, 11), np.zeros(11)]), 0.05)
    outlier = np.array([[rng.choice([0, 7]), rng.choice([-1, 1]) * rng.uniform(3, 3.5)]])
    return _label_parts(_draw_disk(rng, 0, 1.5, 28), _draw_disk(rng, 7, 1.5, 28), bridge, outlier)


_STRAIGHT_BOUNDARY = (False, "two centres always divide the plane along a straight line.")
_SAME_BOUNDARY = (False, "two medoids always divide the plane along a straight line.")
_CHAINS = (True, "it follows chains of near neighbours, and no chain crosses between the groups.")
_COMPACT = (True, "each group is round and compact, so one centre serves it well.")
_CURVED_OUTCOMES = [_STRAIGHT_BOUNDARY, _SAME_BOUNDARY, _CHAINS]

SHAPES = [
    Shape(
        _draw_rings, "A small ring inside a large one, with empty space between.", _CURVED_OUTCOMES
    ),
    Shape(_draw_moons, "Two interlocking crescents that do not touch.", _CURVED_OUTCOMES),
    Shape(
        _draw_stripes,
        "Two parallel thin stripes, each about six times as long as the distance between them.",
        [
            (False, "cutting across both long groups costs less than separating them."),
            (False, "it prefers compact clusters, so it cuts across both groups."),
            _CHAINS,
        ],
    ),
    Shape(
        _draw_outliers,
        "Two round groups of 30 points side by side, and two outliers five times as far away.",
        [
            (False, "the outliers' squared distances are so large that they take a centre."),
            (True, "it does not square distances, so 30 points outweigh two outliers."),
            (False, "the outliers merge last, so the cut separates them from everything else."),
        ],
    ),
    Shape(
        _draw_bridge,
        "Two round groups joined by a thin, dense line of points, and one stray point nearby.",
        [
            _COMPACT,
            _COMPACT,
            (False, "the bridge chains the groups together, and the cut removes the stray point."),
        ],
    ),
]
