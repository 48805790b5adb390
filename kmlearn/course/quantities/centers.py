"""List the intermediate values of the exercises on k-means and its variants."""

from collections.abc import Iterator

import numpy as np

import kmlearn as km
from kmlearn.course.quantities.common import (
    compute_distances,
    list_distance_quantities,
    list_expansion_quantities,
    list_manhattan_terms,
    list_subsets,
)
from kmlearn.grading.case import Case
from kmlearn.grading.diagnosis.quantity import Quantity, create_quantity


def list_centroid_quantities(case: Case) -> Iterator[Quantity]:
    X = case.X
    yield create_quantity(X, X.sum(axis=0), X.mean(axis=0), X / len(X), 1 / len(X))


def list_assign_quantities(case: Case) -> Iterator[Quantity]:
    yield from list_distance_quantities(case.X, case.centers)
    yield from list_expansion_quantities(case.X, case.centers)


def list_update_quantities(case: Case) -> Iterator[Quantity]:
    subsets = list_subsets(len(case.X))
    if len(subsets):
        sums = subsets @ case.X
        yield create_quantity(case.centers, sums, sums / subsets.sum(axis=1, keepdims=True))


def list_wcss_quantities(case: Case) -> Iterator[Quantity]:
    yield from list_distance_quantities(case.X, case.centers, "square")
    yield _create_cost_quantity(case.X, case.labels, case.centers)


def _create_cost_quantity(X: np.ndarray, labels: np.ndarray, centers: np.ndarray) -> Quantity:
    """Return the sums of squares of X about `centers`: by cluster, by feature and in total."""
    squares = (X - centers[labels]) ** 2
    by_cluster = np.eye(len(centers))[labels].T @ squares
    cluster_totals = by_cluster.sum(axis=1)
    return create_quantity(
        by_cluster, cluster_totals, cluster_totals**0.5, squares.sum(axis=0), squares.sum()
    )


def _list_iteration_quantities(
    X: np.ndarray, initial_centers: np.ndarray, weights: np.ndarray
) -> Iterator[Quantity]:
    """Yield the mean under `weights` of each subset of X, and the distances to those means."""
    subset_weights = list_subsets(len(X)) * weights
    if len(subset_weights):
        sums, totals = subset_weights @ X, subset_weights.sum(axis=1, keepdims=True)
        yield create_quantity(X * weights[:, None], sums, totals, subset_weights / totals)
        yield from list_distance_quantities(X, np.vstack([initial_centers, sums / totals]))


def list_lloyd_quantities(case: Case) -> Iterator[Quantity]:
    return _list_iteration_quantities(case.X, case.centers, np.ones(len(case.X)))


def list_warehouses_quantities(case: Case) -> Iterator[Quantity]:
    return _list_iteration_quantities(case.X, case.centers, case.demand)


def list_restarts_quantities(case: Case) -> Iterator[Quantity]:
    X = case.X
    steps = [step for initial_centers in case.starts for step in km.lloyd_steps(X, initial_centers)]
    # One plain Lloyd run has no choices, so its own centres stand in for those of all subsets.
    centers = np.vstack([step.centers for step in steps])
    yield from list_distance_quantities(X, centers, "square")
    yield from _list_iteration_quantities(X, centers, np.ones(len(X)))
    for step in steps:
        yield _create_cost_quantity(X, step.labels, step.centers)
        yield create_quantity(np.eye(len(step.centers))[step.labels].T @ X, step.cost / len(X))


def list_kmedians_quantities(case: Case) -> Iterator[Quantity]:
    medians = [np.median(case.X[subset], axis=0) for subset in list_subsets(len(case.X))]
    if medians:
        yield from list_manhattan_terms(case.X, np.vstack([case.centers, *medians]))
        yield create_quantity(case.X[:, None] + case.X)


def list_kmeanspp_quantities(case: Case) -> Iterator[Quantity]:
    subsets = list_subsets(len(case.X))
    if len(subsets):
        yield from list_distance_quantities(case.X, case.X, "square")
        squares = compute_distances(case.X, case.X) ** 2
        weights = np.where(subsets[:, None], squares, np.inf).min(axis=2)
        probabilities = weights / weights.sum(axis=1, keepdims=True)
        yield create_quantity(probabilities, probabilities.cumsum(axis=1), 1 / len(case.X))
        yield create_quantity(weights.cumsum(axis=1))
