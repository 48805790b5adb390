"""Exercise: the adjusted Rand index of two labelings."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_number
from kmlearn.course.cases import random_data
from kmlearn.course.chapters import CHAPTERS
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import FloatArray, IndexArray


def adjusted_rand(a: Array, b: Array) -> float:
    """Return the adjusted Rand index of two labelings of the same points.

    Build the contingency table: entry [i, j] counts the points that have label i
    in a and label j in b. A group of m points holds m * (m - 1) / 2 pairs. Count
    the pairs in each cell, in each row total and in each column total, and sum
    them to get in_both, in_a and in_b. With total for the pairs of all n points,

        by_chance = in_a * in_b / total
        maximum = (in_a + in_b) / 2
        index = (in_both - by_chance) / (maximum - by_chance)

    Args:
        a: (n,) array of labels that count from 0, all in use.
        b: (n,) array of the same kind. It may have another number of clusters.
            maximum - by_chance is never 0.

    Returns:
        One number: 1 for the same partition, however it is numbered, and about 0
        for unrelated ones. It can be negative.

    Example:
        The table is [[2, 1], [0, 1], [0, 1]], so in_both = 1, in_a = 3, in_b = 4
        and total = 10. The index is (1 - 1.2) / (3.5 - 1.2).

        >>> round(adjusted_rand(np.array([0, 0, 0, 1, 2]), np.array([0, 0, 1, 1, 1])), 3)
        -0.087
    """
    return km.adjusted_rand(a, b)


HINTS = (
    "Everything comes from the contingency table, so build that first. Then write a helper that "
    "takes some counts and returns the total number of pairs within them.",
    "Start from np.zeros((a.max() + 1, b.max() + 1)), and add 1 at [i, j] for each i, j in "
    "zip(a, b). Its sums along axis 1 and axis 0 are the cluster sizes in a and in b.",
    "With count_pairs(m) = np.sum(m * (m - 1) / 2), apply it to the table, to its row sums, to its "
    "column sums and to n. Then follow the three lines of the formula.",
)

RESULT_SCHEMA = FloatArray("", power=0)
# Products of two pair counts must fit in Pyodide's 32-bit integers, even if each is doubled.
MAX_POINT_COUNT = 60


class PairCounts(NamedTuple):
    """The numbers of pairs that share a label in both labelings, in each, and in total."""

    in_both: float
    in_a: float
    in_b: float
    total: float

    @property
    def by_chance(self) -> float:
        return self.in_a * self.in_b / self.total

    @property
    def maximum(self) -> float:
        return (self.in_a + self.in_b) / 2

    def compute_index(self, by_chance: float | None = None, maximum: float | None = None) -> float:
        """Compute the index, with `by_chance` or `maximum` in place of the correct term."""
        by_chance = self.by_chance if by_chance is None else by_chance
        maximum = self.maximum if maximum is None else maximum
        return (self.in_both - by_chance) / (maximum - by_chance)


def build_contingency_table(a: Array, b: Array) -> Array:
    table = np.zeros((a.max() + 1, b.max() + 1))
    np.add.at(table, (a, b), 1)
    return table


def count_pairs(
    a: Array, b: Array, pair_formula: Callable[[Array], Array] = lambda m: m * (m - 1) / 2
) -> PairCounts:
    """Sum `pair_formula` over the cells and the margins of the table of `a` and `b`."""
    table = build_contingency_table(a, b)
    sizes = table, table.sum(axis=1), table.sum(axis=0), table.sum()
    return PairCounts(*(np.sum(pair_formula(size)) for size in sizes))


def generate_cases(rng: Generator) -> Iterator[Case]:
    shapes = [(4, 2, 2), (5, 2, 3), (6, 3, 2), (7, 3, 3), (12, 2, 5), (20, 4, 3), (30, 12, 13)]
    for n, a_cluster_count, b_cluster_count in [*shapes, (MAX_POINT_COUNT, 3, 4)]:
        a = random_data.generate_labels(rng, n, a_cluster_count)
        yield Case(a=a, b=random_data.generate_labels(rng, n, b_cluster_count))
        # The same partition renumbered, then with a quarter of its labels redrawn.
        b = (a + 1) % a_cluster_count
        yield Case(a=a, b=b)
        b = np.where(rng.random(n) < 0.25, rng.integers(b_cluster_count, size=n), b)
        yield Case(a=a, b=renumber_labels(b))
    # Worse than chance.
    yield Case(a=np.array([0, 0, 1, 1]), b=np.array([0, 1, 0, 1]))
    # Cells collide if the two labels are joined as text, or as 10 * a + b.
    yield Case(a=np.array([*range(12), 1, 11, 0, 2]), b=np.array([*range(12), 11, 1, 0, 1]))
    labels = random_data.generate_labels(rng, 6, 3)
    for trivial_labels in (np.zeros(6, dtype=int), rng.permutation(6)):
        yield Case(a=labels, b=trivial_labels, skip_shrinking=True)
        yield Case(a=trivial_labels, b=labels, skip_shrinking=True)


def renumber_labels(labels: Array) -> Array:
    return np.unique(labels, return_inverse=True)[1]


def has_single_cluster(case: Case) -> bool:
    return not (case.a.any() and case.b.any())


def is_valid_case(case: Case) -> bool:
    if len(case.a) < 3 or not all(np.bincount(labels).all() for labels in (case.a, case.b)):
        return False
    if has_single_cluster(case) and not hasattr(case, "skip_shrinking"):
        return False  # Its index is always 0, so it would make a poor example.
    counts = count_pairs(case.a, case.b)
    return counts.maximum > counts.by_chance


def simplify_case(case: Case) -> Iterator[Case]:
    """Yield `case` without one point, renumbered so that every label stays in use."""
    for row in reversed(range(len(case.a))):
        yield Case(
            a=renumber_labels(np.delete(case.a, row)), b=renumber_labels(np.delete(case.b, row))
        )


def check_result(actual: Array, expected: float, case: Case) -> None:
    if not RESULT_SCHEMA.is_close(actual, expected, case):
        in_both, in_a, in_b, total = map(format_number, count_pairs(case.a, case.b))
        raise IncorrectResultError(
            f"Here in_both = {in_both}, in_a = {in_a}, in_b = {in_b} and total = {total}."
        )


def create_formula_mistake(
    name: str, template: str, *formulas: Callable[[PairCounts, int], float]
) -> Mistake:
    """Create the mistake `name` of computing one of `formulas`, which take pair counts and n.

    `template` can quote {n} and the correct {by_chance} and {maximum}.
    """

    def apply_formula(formula: Callable[[PairCounts, int], float], a: Array, b: Array) -> float:
        return formula(count_pairs(a, b), len(a))

    def explain_mistake(case: Case) -> str:
        counts = count_pairs(case.a, case.b)
        by_chance, maximum = format_number(counts.by_chance), format_number(counts.maximum)
        return template.format(n=len(case.a), by_chance=by_chance, maximum=maximum)

    def has_nonzero_denominators(case: Case) -> bool:
        return all(abs(apply_formula(formula, case.a, case.b)) < 1e6 for formula in formulas)

    implementations = tuple(partial(apply_formula, formula) for formula in formulas)
    return Mistake(name, explain_mistake, implementations, applies_to=has_nonzero_denominators)


def compute_with_pair_formula(pair_formula: Callable[[Array], Array], a: Array, b: Array) -> float:
    return count_pairs(a, b, pair_formula).compute_index()


def compute_from_diagonal(a: Array, b: Array) -> float:
    diagonal = build_contingency_table(a, b).diagonal()
    return count_pairs(a, b)._replace(in_both=np.sum(diagonal * (diagonal - 1) / 2)).compute_index()


MISTAKES = (
    create_formula_mistake(
        "plain-rand",
        "Your answers match the plain Rand index, the fraction of pairs on which a and b agree. "
        "That is high even for random labels, so the adjusted index subtracts what chance alone "
        "would give: by_chance = {by_chance}.",
        lambda counts, n: 1 + 2 * (counts.in_both - counts.maximum) / counts.total,
    ),
    Mistake(
        "equal-labels",
        "Your answers match the fraction of points whose two labels are equal. But the numbering "
        "of clusters is arbitrary: what counts is which pairs of points share a label.",
        lambda a, b: np.mean(a == b),
    ),
    Mistake(
        "squared-counts",
        "Your answers match m² for the pairs in a group of m points, which also pairs each point "
        "with itself. There are m(m − 1)/2 pairs of distinct points.",
        partial(compute_with_pair_formula, np.square),
    ),
    create_formula_mistake(
        "squared-counts",
        "Your answers match a total made from n² = {n}², which also pairs each point with itself. "
        "There are n(n − 1)/2 pairs of distinct points.",
        lambda counts, n: counts._replace(total=n**2).compute_index(),
        lambda counts, n: counts._replace(total=n**2 / 2).compute_index(),
    ),
    Mistake(
        "counts-self-pairs",
        "Your answers match m(m + 1)/2 for the pairs in a group of m points, which also pairs each "
        "point with itself. There are m(m − 1)/2 pairs of distinct points.",
        partial(compute_with_pair_formula, lambda m: m * (m + 1) / 2),
    ),
    create_formula_mistake(
        "wrong-total",
        "Your answers match dividing in_a * in_b by n = {n}. Divide by the number of pairs, which "
        "gives by_chance = {by_chance}.",
        lambda counts, n: counts._replace(total=n).compute_index(),
    ),
    create_formula_mistake(
        "pairs-counted-twice",
        "Your answers match counting each pair twice in some terms, as m(m − 1) does, and once in "
        "the others. Count them the same way in all four.",
        lambda counts, n: counts._replace(total=2 * counts.total).compute_index(),
        lambda counts, n: counts._replace(total=counts.total / 2).compute_index(),
    ),
    create_formula_mistake(
        "not-adjusted",
        "Your answers match leaving `by_chance` out of the numerator, the denominator or both. "
        "It is {by_chance} here, and is subtracted from in_both and from maximum.",
        lambda counts, n: counts.compute_index(by_chance=0),
        lambda counts, n: (counts.in_both - counts.by_chance) / counts.maximum,
        lambda counts, n: counts.in_both / (counts.maximum - counts.by_chance),
    ),
    create_formula_mistake(
        "wrong-maximum",
        "Your answers match another value for `maximum`. It is the mean of in_a and in_b: "
        "{maximum}.",
        lambda counts, n: counts.compute_index(maximum=counts.in_a + counts.in_b),
        lambda counts, n: counts.compute_index(maximum=counts.in_a + counts.in_b / 2),
        lambda counts, n: counts.compute_index(maximum=max(counts.in_a, counts.in_b)),
        lambda counts, n: counts.compute_index(maximum=counts.total),
    ),
    create_formula_mistake(
        "integer-truncation",
        "Your answers match rounding a term down, as // does. Here by_chance = {by_chance} and "
        "maximum = {maximum}: neither need be an integer.",
        lambda counts, n: counts.compute_index(by_chance=np.floor(counts.by_chance)),
        lambda counts, n: counts.compute_index(maximum=np.floor(counts.maximum)),
        lambda counts, n: counts.compute_index(*np.floor([counts.by_chance, counts.maximum])),
    ),
    Mistake(
        "diagonal-only",
        "Your answers match counting in_both on the diagonal of the contingency table only. The "
        "numbering of clusters is arbitrary, so every cell counts.",
        compute_from_diagonal,
    ),
    create_formula_mistake(
        "negative-clipped",
        "Your answers are never negative, but the index is below 0 when a and b agree on fewer "
        "pairs than chance would: here by_chance = {by_chance}.",
        lambda counts, n: max(counts.compute_index(), 0),
        lambda counts, n: abs(counts.compute_index()),
    ),
)

EXERCISE = Exercise(
    reference_solution=adjusted_rand,
    chapter=CHAPTERS[14],
    picture="contingency",
    hints=HINTS,
    argument_schemas={"a": IndexArray("n"), "b": IndexArray("n")},
    result_schema=RESULT_SCHEMA,
    cases=generate_cases,
    edge_cases={
        "a single cluster": has_single_cluster,
        "a cluster for every point": lambda case: max(*case.a, *case.b) == len(case.a) - 1,
    },
    is_valid_case=is_valid_case,
    simplify_case=simplify_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
