"""Exercise: the best of several initialisations."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_distinct, join_items
from kmlearn.course.cases import random_data, slow_convergence
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.checks.lloyd_variants import CLUSTERING_SCHEMA, Clustering
from kmlearn.course.checks.ties import has_unique_trajectory
from kmlearn.course.mistakes.causes import (
    ITERATION_LIMIT_CAUSE,
    RETURN_IN_LOOP_CAUSE,
    ZERO_MINIMUM_CAUSE,
    add_causes,
)
from kmlearn.course.mistakes.common import (
    create_finite_sentinel_mistake,
    create_swapped_pair_mistake,
    create_zero_sentinel_mistake,
)
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake, cache_by_case
from kmlearn.grading.schemas import TOLERANCE, FloatArray

# Maps the final costs of the runs to the index of one run.
type RunSelector = Callable[[list[float]], Any]


def restarts(X: Array, starts: Array) -> Clustering:
    """Run Lloyd's algorithm from each initialisation, and return the lowest-cost run.

    Take each run to convergence, where the labels stop changing: that can take up
    to 100 iterations. Its cost is the within-cluster sum of squares there. If
    several runs share the lowest cost, any of them will do. km.lloyd(X, centers)
    makes one whole run, and its result has the fields `labels`, `centers` and
    `tot_withinss`, the cost.

    Args:
        X: (n, d) array: n points, one to a row.
        starts: (r, k, d) array: starts[i] holds the k initial centres of run i.
            No cluster will become empty.

    Returns:
        (labels, centers): the (n,) and (k, d) arrays that the best run ends with.

    Example:
        The first run ends with {0, 2} and {10, 12, 24}, at a cost of 116.7.
        The second ends with {0, 2, 10, 12} and {24}, at 104, and so it wins.

        >>> X = np.array([[0], [2], [10], [12], [24]])
        >>> labels, centers = restarts(X, np.array([[[1], [11]], [[10], [24]]]))
        >>> print(labels, centers.tolist())
        [0 0 0 0 1] [[6.0], [24.0]]
    """
    best_run = km.restarts(X, starts)
    return best_run.labels, best_run.centers


HINTS = (
    "Loop over the initialisations, and run Lloyd's algorithm from each. As you go, keep the best "
    "run so far together with its cost.",
    "Begin with best_cost = np.inf, which any run will beat. When a run beats it, replace both "
    "the run and the cost that you keep.",
    "For each start, take run = km.lloyd(X, start). If run.tot_withinss < best_cost, keep run "
    "and its cost. After the loop, return the kept run's labels and centers.",
)


def generate_cases(rng: Generator) -> Iterator[Case]:
    for scale in (1, 0.001, 3000.0):
        for order in ([2, 0, 1], [0, 2, 1], [1, 2, 0]):
            yield create_three_minima_case(rng, scale, order)
    for X in random_data.generate_point_sets(rng, [(12, 2), (16, 4)]):
        starts = [random_data.sample_initial_centers(rng, X, 3) for _ in range(5)]
        yield Case(X=X, starts=np.array(starts))
    for n, d, k, run_count in [(30, 2, 4, 3), (3, 2, 2, 2), (5, 3, 1, 2)]:
        X = random_data.generate_float_points(rng, n, d)
        starts = [random_data.sample_extreme_centers(rng, X, k) for _ in range(run_count)]
        yield Case(X=X, starts=np.array(starts))
    # Plain and squared distances rank these two runs differently.
    X = np.array([[0], [0], [0], [4], [4], [4], [10]]) + rng.integers(-9, 9)
    yield Case(X=X, starts=rng.permutation(X[[[0, 3], [3, 6]]]))
    longest_case = slow_convergence.create_longest_case(rng)
    X = 0.001 + longest_case.X / 1e6
    yield Case(X=X, starts=X[None, : len(longest_case.centers)], skip_shrinking=True)


def create_three_minima_case(rng: Generator, scale: float, order: list[int]) -> Case:
    """Create three runs with different local minima, multiplied by `scale` and put in `order`.

    Before reordering, run 0 has the lowest final cost but not the lowest initial cost.
    """
    X, starts = np.array([0, 4, 9, 15]), np.array([[2, 9, 20], [0, 4, 15], [0, 4, 9]])
    offset = rng.integers(-9, 9)
    return Case(X=(X[:, None] + offset) * scale, starts=(starts[order, :, None] + offset) * scale)


def is_valid_case(case: Case) -> bool:
    """Return whether each run of `case` has one result, and n > k, so that costs exceed 0."""
    has_more_points_than_centers = len(case.X) > case.starts.shape[1]
    return has_more_points_than_centers and all(
        has_unique_trajectory(case.X, centers) for centers in case.starts
    )


@cache_by_case
def compute_runs(case: Case) -> list[km.KMeansResult]:
    return [km.lloyd(case.X, centers) for centers in case.starts]


def matches_selected_run(select_run: RunSelector, actual: Clustering, case: Case) -> bool:
    """Return whether `actual` is the run that `select_run` chooses, or another of equal cost."""
    runs = compute_runs(case)
    cost = runs[select_run([run.tot_withinss for run in runs])].tot_withinss
    return any(
        math.isclose(run.tot_withinss, cost, rel_tol=TOLERANCE)
        and CLUSTERING_SCHEMA.is_close(actual, (run.labels, run.centers), case)
        for run in runs
    )


def check_result(actual: Clustering, expected: Clustering, case: Case) -> None:
    if CLUSTERING_SCHEMA.is_close(actual, expected, case):
        return
    if not matches_selected_run(np.argmin, actual, case):
        costs = [km.wcss(case.X, *actual), *(run.tot_withinss for run in compute_runs(case))]
        actual_cost, *run_costs = format_distinct(costs)
        raise IncorrectResultError(
            f"Your answer costs {actual_cost}, and the converged runs cost {join_items(run_costs)}."
        )


def create_selection_mistake(name: str, select_run: RunSelector, explanation: str) -> Mistake:
    return Mistake(name, explanation, matches_result=partial(matches_selected_run, select_run))


def create_baseline_mistake(get_baseline_index: Callable[[int], int], description: str) -> Mistake:
    """Create the mistake of keeping run i if it costs less than run `get_baseline_index(i)`."""

    def select_run(costs: list[float]) -> int:
        improvements = (i for i in range(1, len(costs)) if costs[i] < costs[get_baseline_index(i)])
        return max(improvements, default=0)

    return Mistake(
        "best-cost-forgotten",
        f"Your code compares each run with {description}. Compare it with the best so far.",
        matches_result=partial(matches_selected_run, select_run),
        applies_to=has_distinct_costs,
    )


def has_distinct_costs(case: Case) -> bool:
    costs = np.sort([run.tot_withinss for run in compute_runs(case)])
    return bool((np.diff(costs) > TOLERANCE * costs[1:]).all())


def selects_by_initial_cost(actual: Clustering, case: Case) -> bool:
    initial_costs = [
        km.wcss(case.X, km.assign(case.X, centers), centers) for centers in case.starts
    ]
    return matches_selected_run(lambda costs: np.argmin(initial_costs), actual, case)


def matches_any_state(actual: Clustering, states: Iterable[Any], case: Case) -> bool:
    """Return whether `actual` equals the `labels` and `centers` of one of `states`."""
    return any(
        CLUSTERING_SCHEMA.is_close(actual, (state.labels, state.centers), case) for state in states
    )


def is_unconverged_state(actual: Clustering, case: Case) -> bool | None:
    if matches_any_state(actual, compute_runs(case), case):
        return None
    steps = (step for centers in case.starts for step in km.lloyd_steps(case.X, centers))
    return matches_any_state(actual, steps, case)


def has_initial_centers(actual: Clustering, case: Case) -> bool:
    return any(
        CLUSTERING_SCHEMA.is_close(actual, (run.labels, centers), case)
        for run, centers in zip(compute_runs(case), case.starts, strict=True)
    )


def mixes_runs(actual: Clustering, case: Case) -> bool | None:
    runs = compute_runs(case)
    if matches_any_state(actual, runs, case):
        return None
    pairs = product(runs, repeat=2)
    return any(CLUSTERING_SCHEMA.is_close(actual, (a.labels, b.centers), case) for a, b in pairs)


MISTAKES = (
    create_selection_mistake(
        "last-run",
        lambda costs: -1,
        "Your code always returns the last run, whatever its cost. It must keep the best run so "
        "far, with that run's cost, and return what it kept.",
    ),
    create_selection_mistake(
        "worst-run",
        np.argmax,
        "Your code keeps the highest cost, but the lower the cost, the better the clustering.",
    ),
    *add_causes(
        create_selection_mistake(
            "first-run", lambda costs: 0, "Your code always returns the first run."
        ),
        RETURN_IN_LOOP_CAUSE,
        ZERO_MINIMUM_CAUSE,
    ),
    create_baseline_mistake(lambda i: 0, "the first"),
    create_baseline_mistake(lambda i: i - 1, "the one before"),
    Mistake(
        "cost-of-start",
        "Your code picks the initialisation with the lowest cost before it is run. Compare the "
        "costs after convergence.",
        matches_result=selects_by_initial_cost,
        applies_to=lambda case: case.starts.dtype.kind == "f",  # integers give ties
    ),
    Mistake(
        "returns-start",
        "Your centres are a run's initial centres. Return those that it converged to.",
        matches_result=has_initial_centers,
    ),
    *add_causes(
        Mistake(
            "unfinished-run",
            "Yours is a state from partway through a run. Continue each run until its labels "
            "stop changing.",
            matches_result=is_unconverged_state,
            min_matching_failures=1,
        ),
        ITERATION_LIMIT_CAUSE,
    ),
    Mistake(
        "mixed-runs",
        "Your labels come from one run and your centres from another. When a run is the best so "
        "far, keep both, and return what you kept.",
        matches_result=mixes_runs,
    ),
    create_swapped_pair_mistake(partial(matches_selected_run, np.argmin)),
    create_zero_sentinel_mistake(
        "the lowest cost",
        matches_result=lambda actual, case: all(part is None for part in actual),
        use_raw_result=True,
    ),
    create_finite_sentinel_mistake("X", "starts"),
)

EXERCISE = Exercise(
    reference_solution=restarts,
    chapter=CHAPTERS[5],
    picture="clustering",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d"), "starts": FloatArray("r k d")},
    result_schema=CLUSTERING_SCHEMA,
    cases=generate_cases,
    edge_cases={"a single cluster": lambda case: case.starts.shape[1] == 1},
    is_valid_case=is_valid_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
