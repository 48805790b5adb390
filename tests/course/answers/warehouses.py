"""Model-written answers to `warehouses`."""

import math

import numpy as np

import kmlearn as km


def compute_weighted_mean(towns, demand):
    return demand @ towns / demand.sum()


def run_to_convergence(
    X,
    demand,
    centers,
    compute_center=compute_weighted_mean,
    distance=km.euclidean,
    iteration_count=100,
):
    for _ in range(iteration_count):
        labels = distance(X, centers).argmin(axis=1)
        previous_labels, centers = centers, centers.astype(float)
        for j in np.unique(labels):
            centers[j] = compute_center(X[labels == j], demand[labels == j])
        if np.array_equal(previous_labels, centers):
            break
    return labels, centers


def right_until_centers_stop(X, demand, centers):
    return run_to_convergence(X, demand, centers)


def right_running_totals_last_tie(X, demand, centers):
    centers, labels = centers.tolist(), None
    while True:
        order = range(len(centers) - 1, -1, -1)
        nearest = [min(order, key=lambda j: math.dist(town, centers[j])) for town in X]
        if nearest == labels:
            return labels, centers
        labels, sums, totals = nearest, np.zeros(np.shape(centers)), [0] * len(centers)
        for town, weight, label in zip(X, demand, labels, strict=True):
            sums[label] += weight * town
            totals[label] += weight
        centers = [tuple(row / total) for row, total in zip(sums, totals, strict=True)]


def right_fractions(X, demand, centers):
    for _ in range(100):
        labels = km.assign(X, centers)
        fractions = np.eye(len(centers))[labels].T * demand
        centers = fractions / fractions.sum(axis=1, keepdims=True) @ X
    return [labels.astype(float), centers.astype(np.float32)]


def wrong_ignores_demand(X, demand, centers):
    result = km.lloyd(X, centers)
    return result.labels, result.centers


def wrong_divides_by_count(X, demand, centers):
    return run_to_convergence(X, demand, centers, lambda towns, weight: weight @ towns / len(towns))


def wrong_divides_by_count__empty_gives_nan(X, demand, centers):
    for _ in range(30):
        labels = np.linalg.norm(X[:, None] - centers, axis=2).argmin(axis=1)
        weighted_sums = X * demand[:, None]
        centers = np.array([weighted_sums[labels == j].mean(axis=0) for j in range(len(centers))])
    return labels, centers


def wrong_divides_by_all_demand(X, demand, centers):
    return run_to_convergence(
        X, demand, centers, lambda towns, weight: weight @ towns / demand.sum()
    )


def wrong_demand_only_at_the_end(X, demand, centers):
    labels = km.lloyd(X, centers).labels
    return labels, [
        compute_weighted_mean(X[labels == j], demand[labels == j]) for j in range(len(centers))
    ]


def wrong_integer_truncation(X, demand, centers):
    return run_to_convergence(
        X, demand, centers, lambda *members: compute_weighted_mean(*members).astype(centers.dtype)
    )


def wrong_stops_early(X, demand, centers):
    return run_to_convergence(X, demand, centers, iteration_count=1)


def wrong_handed_over(X, demand, centers):
    result = km.lloyd(X, centers, weights=demand)
    return result.labels, result.centers


def unnamed_squared_demand(X, demand, centers):
    return run_to_convergence(X, demand**2, centers)


def wrong_manhattan_assignment(X, demand, centers):
    return run_to_convergence(X, demand, centers, distance=km.manhattan)


def wrong_stops_early__twenty_five_iterations(X, demand, centers):
    return run_to_convergence(X, demand, centers, iteration_count=25)


def wrong_fixed_starting_value(X, demand, centers):
    return run_to_convergence(
        X, demand, centers, distance=lambda X, C: np.minimum(km.euclidean(X, C) ** 2, 1e9)
    )


def wrong_swapped_pair(X, demand, centers):
    return run_to_convergence(X, demand, centers)[::-1]


def wrong_stops_early__old_labels_of_zero(X, demand, centers):
    previous_centers = np.zeros(len(X))
    while not np.array_equal(previous_centers, labels := km.assign(X, centers)):
        towns = [labels == j for j in range(len(centers))]
        centers, previous_centers = (
            np.array([compute_weighted_mean(X[mask], demand[mask]) for mask in towns]),
            labels,
        )
    return labels, centers
