"""List the kinds of problem, and draw their instances from a seed."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kmlearn.course.problems.kinds import (
    acceleration,
    dbscan,
    distances,
    hierarchy,
    initialization,
    lloyd,
    medoids,
    method_choice,
    mixtures,
    model_selection,
    scaling,
    sums_of_squares,
    validation,
)
from kmlearn.course.problems.problem import Problem, RejectedDrawError

MAX_DRAWS = 20_000
MAX_REPEATS = 30
PRACTICE_COUNT = 30

type ProblemGenerator = Callable[[Generator], Problem]


class ProblemKind(NamedTuple):
    """Describe a kind of problem.

    Attributes:
        name: Its identifier. Readers' progress is stored under it, so it must never change.
        generators: One for each form of the problem, such as each linkage method. Instances of
            one form have the same sizes and need the same steps.
    """

    name: str
    chapter_number: int
    title: str
    generators: Sequence[ProblemGenerator]

    def draw_problem(self, rng: Generator, form_index: int = 0) -> Problem:
        """Draw from `rng` until the form at `form_index`, which wraps around, accepts a draw."""
        generator = self.generators[form_index % len(self.generators)]
        for _ in range(MAX_DRAWS):
            with suppress(RejectedDrawError):
                return generator(rng)
        raise RuntimeError(f"{self.name} rejected all of MAX_DRAWS={MAX_DRAWS} draws")

    def create_rng(self, *seeds: int) -> Generator:
        """Return a generator for the non-negative `seeds`, independent of every other kind's."""
        return np.random.default_rng([*self.name.encode(), *seeds])

    def draw_distinct(self, rng: Generator, form_indices: Iterable[int]) -> list[Problem]:
        """Draw a problem for each of `form_indices`.

        Within MAX_REPEATS further draws, each one's statement differs from all before it, and its
        answers differ from those of the one just before.
        """
        problems: list[Problem] = []
        for form_index in form_indices:
            for _ in range(MAX_REPEATS + 1):
                problem = self.draw_problem(rng, form_index)
                if not _is_repeat(problem, problems):
                    break
            problems.append(problem)
        return problems

    def draw_practice_set(self) -> list[Problem]:
        """Draw the chapter's PRACTICE_COUNT instances, with each form in turn."""
        return self.draw_distinct(self.create_rng(), range(PRACTICE_COUNT))


def _is_repeat(problem: Problem, earlier: Sequence[Problem]) -> bool:
    if earlier and problem.answers == earlier[-1].answers:
        return True
    return any(problem.statement == other.statement for other in earlier)


_MERGE_HEIGHT_FORMS = [
    partial(hierarchy.generate_merge_heights_problem, method=method)
    for method in hierarchy.LINKAGE_RULES
]
_SILHOUETTE_FORMS = [
    partial(model_selection.generate_silhouette_problem, sign=sign) for sign in (1, -1)
]

KINDS = [
    ProblemKind("centroid", 1, "The centroid", [lloyd.generate_centroid_problem]),
    ProblemKind("nearest-center", 1, "The nearest centre", [lloyd.generate_nearest_center_problem]),
    ProblemKind("distances", 2, "Two distances", [distances.generate_distances_problem]),
    ProblemKind("correlation", 2, "Correlation distance", [distances.generate_correlation_problem]),
    ProblemKind("zscore", 3, "A z-score", [scaling.generate_zscore_problem]),
    ProblemKind("minmax", 3, "Min–max scaling", [scaling.generate_minmax_problem]),
    ProblemKind("lloyd-iteration", 4, "One Lloyd iteration", [lloyd.generate_iteration_problem]),
    ProblemKind("cost", 4, "The cost", [sums_of_squares.generate_cost_problem]),
    ProblemKind(
        "local-minimum", 5, "Two local minima", [initialization.generate_local_minimum_problem]
    ),
    ProblemKind(
        "empty-cluster", 5, "An empty cluster", [initialization.generate_empty_cluster_problem]
    ),
    ProblemKind(
        "kmeanspp", 6, "k-means++ probabilities", [initialization.generate_kmeanspp_problem]
    ),
    ProblemKind("elbow", 7, "Reading an elbow", [model_selection.generate_elbow_problem]),
    ProblemKind("silhouette", 7, "A silhouette", _SILHOUETTE_FORMS),
    ProblemKind(
        "decomposition", 8, "Within and between", [sums_of_squares.generate_decomposition_problem]
    ),
    ProblemKind("medoid", 9, "The medoid", [medoids.generate_medoid_problem]),
    ProblemKind("best-swap", 9, "The best swap", [medoids.generate_best_swap_problem]),
    ProblemKind("merge-heights", 10, "Merge heights", _MERGE_HEIGHT_FORMS),
    ProblemKind("cut", 10, "Cutting a linkage matrix", [hierarchy.generate_cut_problem]),
    ProblemKind("dendrogram", 10, "Reading a dendrogram", [hierarchy.generate_dendrogram_problem]),
    ProblemKind(
        "method-choice", 11, "Choosing a method", [method_choice.generate_method_choice_problem]
    ),
    ProblemKind("new-row", 11, "Labelling a new row", [scaling.generate_new_row_problem]),
    ProblemKind("merge-cost", 12, "The cheapest merge", [acceleration.generate_merge_cost_problem]),
    ProblemKind("bounds", 12, "Skipping points", [acceleration.generate_bounds_problem]),
    ProblemKind(
        "adjusted-rand", 14, "An adjusted Rand index", [validation.generate_adjusted_rand_problem]
    ),
    ProblemKind(
        "gap-statistic", 14, "Tibshirani's rule", [validation.generate_gap_statistic_problem]
    ),
    ProblemKind("e-step", 15, "An E step", [mixtures.generate_e_step_problem]),
    ProblemKind("m-step", 15, "An M step", [mixtures.generate_m_step_problem]),
    ProblemKind("core-points", 16, "Core and border points", [dbscan.generate_core_points_problem]),
]


def get_chapter_kinds(chapter_number: int) -> list[ProblemKind]:
    """Return the kinds of problem in chapter `chapter_number`."""
    return [kind for kind in KINDS if kind.chapter_number == chapter_number]
