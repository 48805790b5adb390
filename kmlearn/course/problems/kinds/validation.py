"""Generate problems on validation: the adjusted Rand index and the gap statistic."""

from math import comb

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.adjusted_rand import adjusted_rand
from kmlearn.algorithms.gap_statistic import find_first_plateau
from kmlearn.course.problems.blocks import (
    Block,
    Formula,
    Table,
    format_list,
    format_result,
    format_total,
    format_value,
)
from kmlearn.course.problems.problem import (
    Problem,
    create_choice_question,
    create_numeric_question,
    require,
    require_unique_minimum,
)

POINT_COUNT = 10
PAIR_COUNT = comb(POINT_COUNT, 2)


def generate_adjusted_rand_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the pair counts and adjusted Rand index of a 2 × 3 table."""
    counts = rng.multinomial(POINT_COUNT, [0.3, 0.1, 0.07, 0.05, 0.2, 0.28]).reshape(2, 3)
    counts = counts[:, rng.permutation(3)]
    group_sizes = [counts.sum(axis=1), counts.sum(axis=0), counts[counts > 0]]
    require(min(group_sizes[0].min(), group_sizes[1].min()) >= 2)
    classes, clusters = np.divmod(np.repeat(np.arange(6), counts.ravel()), 3)
    index = adjusted_rand(classes, clusters)
    require(index >= 0.1)
    pairs = [sizes * (sizes - 1) // 2 for sizes in group_sizes]
    A, B, T = totals = np.array([terms.sum() for terms in pairs])
    E, maximum = A * B / PAIR_COUNT, (A + B) / 2
    count_mistakes = {
        "You have counted each pair twice. A group of m points holds m(m − 1)/2 pairs.": 2 * totals,
        "You have used m²/2. A point makes no pair with itself, so use m(m − 1)/2.": (
            totals + POINT_COUNT / 2
        ),
        "You have exchanged A and B. A counts within the rows, which are the classes.": [B, A, T],
    }
    index_mistakes = {
        "That is the plain Rand index, the fraction of pairs on which the two agree. It does not "
        "subtract chance.": (PAIR_COUNT + 2 * T - A - B) / PAIR_COUNT,
        "That is the purity, which counts points and not pairs.": (
            counts.max(axis=0).sum() / POINT_COUNT
        ),
        "You have left out the expected value E. Subtract it above and below.": T / maximum,
        "Subtract E from the denominator too.": (T - E) / maximum,
    }
    questions = [
        create_numeric_question(
            "How many pairs of points share a class (A), a cluster (B), and both (T)?",
            totals,
            count_mistakes,
            "ABT",
        ),
        create_numeric_question("What is the adjusted Rand index?", index, index_mistakes),
    ]
    statement: list[Block] = [
        "This contingency table counts ten points by known class and by cluster.",
        Table(["Cluster", 0, 1, 2], [["Class P", *counts[0]], ["Class Q", *counts[1]]]),
    ]
    solution: list[Block] = [
        "A group of m points holds m(m − 1)/2 pairs. Count them for the row totals "
        f"({format_list(group_sizes[0])}), the column totals ({format_list(group_sizes[1])}), "
        f"and the non-empty cells ({format_list(group_sizes[2])}).",
        *(
            Formula(f"{name} = {format_total(terms)}")
            for name, terms in zip("ABT", pairs, strict=True)
        ),
        f"Ten points make {PAIR_COUNT} pairs, so by chance T would be about",
        Formula(f"E = {A} × {B} / {PAIR_COUNT} {format_result(E)}"),
        f"The index is (T − E) / ((A + B)/2 − E), where (A + B)/2 = {maximum:g}.",
        Formula(
            f"ARI = ({T} − {format_value(E)}) / ({maximum:g} − {format_value(E)}) "
            f"≈ {format_value(index)}"
        ),
    ]
    return Problem(statement, questions, solution)


def generate_gap_statistic_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on Tibshirani's k among six gaps, where a later gap is larger."""
    rise_count = rng.integers(1, 4)
    changes = np.append(rng.integers(3, 7, rise_count), rng.integers(-2, 3, 5 - rise_count))
    # The gaps and errors are in tenths, so that every comparison is exact.
    gaps, errors = np.cumsum([rng.integers(1, 4), *changes]), rng.integers(1, 4, 6)
    thresholds = gaps[1:] - errors[1:]
    require(gaps.min() > 0 and (gaps[:-1] != thresholds).all())
    index = find_first_plateau(gaps.astype(float), errors.astype(float))
    require(index == rise_count and gaps[index + 1] > gaps[index])
    require_unique_minimum(-gaps)
    comparisons = [
        f"{gaps[i] / 10:g} {'<' if gaps[i] < threshold else '≥'} {gaps[i + 1] / 10:g} − "
        f"{errors[i + 1] / 10:g}"
        for i, threshold in enumerate(thresholds[: index + 1])
    ]
    explanations = [
        f"The next gap is larger by more than its standard error ({comparisons[i]}), so go on."
        if i < index
        else "A smaller k already satisfies Gap(k) ≥ Gap(k + 1) − s(k + 1). Stop at the first."
        for i in range(6)
    ]
    explanations[gaps.argmax()] = (
        "That is the largest gap. The rule stops earlier, at the first k that the next one does "
        "not beat by more than its standard error."
    )
    options = [f"k = {k}" for k in range(1, 7)]
    question = create_choice_question(
        "Which k does Tibshirani's rule choose?", options, index, explanations
    )
    statement: list[Block] = [
        "These are the gap statistics of one data set, with their standard errors s.",
        Table(["k", *range(1, 7)], [["Gap", *gaps / 10], ["s", *errors / 10]]),
    ]
    solution: list[Block] = [
        "Take the smallest k with Gap(k) ≥ Gap(k + 1) − s(k + 1).",
        *(
            Formula(f"k = {i + 1}: {comparison}, so {'stop' if i == index else 'go on'}")
            for i, comparison in enumerate(comparisons)
        ),
        f"The rule chooses k = {index + 1}. The next gap is larger, but by less than its "
        "standard error.",
    ]
    return Problem(statement, [question], solution)
