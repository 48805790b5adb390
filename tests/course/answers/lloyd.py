"""Model-written answers to `lloyd`."""

import math

import numpy as np

import kmlearn as km


def right_earlier_exercises(X, centers):
    previous = None
    while not np.array_equal(labels := km.assign(X, centers), previous):
        centers, previous = km.update(X, labels, centers), labels
        yield labels, centers


def right_lists_last_tie(X, centers):
    indices, history = range(len(centers)), []
    while True:
        labels = [min(reversed(indices), key=lambda j: math.dist(x, centers[j])) for x in X]
        groups = [[x for i, x in enumerate(X) if labels[i] == j] for j in indices]
        centers = [tuple(sum(group) / len(group)) for group in groups]
        yield [labels, centers]
        if labels in history:
            break
        history.append(labels)


def right_until_centers_stop(X, centers):
    X = X.astype(np.float32)
    while True:
        labels = ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1).astype(np.int32)
        new_centers = np.array([X[labels == j].mean(axis=0) for j in range(len(centers))])
        yield labels, new_centers
        if np.allclose(new_centers, centers):
            return
        centers = new_centers


def right_in_place_until_the_cost_converges(X, centers):
    centers, old_cost = centers.astype(float), np.inf
    while True:
        labels = km.assign(X, centers)
        centers[:] = km.update(X, labels, centers)
        yield labels, centers.copy()
        if (cost := km.wcss(X, labels, centers)) == old_cost:
            break
        old_cost = cost


def run_iteration(X, centers):
    labels = km.euclidean(X, centers).argmin(axis=1)
    return labels, np.array([X[labels == j].mean(axis=0) for j in range(len(centers))])


def iterate_until(should_stop, X, centers):
    while True:
        labels, new_centers = run_iteration(X, centers)
        yield labels, new_centers
        if should_stop(centers, new_centers):
            return
        centers = new_centers


def wrong_stops_early__one_array(X, centers):
    centers = centers.astype(float)
    while True:
        old_centers = centers
        labels, centers[:] = run_iteration(X, centers)
        yield labels, centers.copy()
        if np.allclose(old_centers, centers):
            return


def wrong_stops_early__signed(X, centers):
    yield from iterate_until(lambda old, new: (new - old).max() < 1e-6, X, centers)


def wrong_stops_early__last_center(X, centers):
    yield from iterate_until(lambda old, new: np.allclose(old[-1], new[-1]), X, centers)


def wrong_stops_early__loose_tolerance(X, centers):
    yield from iterate_until(lambda old, new: np.abs(new - old).max() < 1e-3, X, centers)


def wrong_keeps_going(X, centers):
    for _ in range(5):
        labels, centers = run_iteration(X, centers)
        yield labels, centers


def wrong_never_stops(X, centers):
    while True:
        labels, centers = run_iteration(X, centers)
        yield labels, centers


def wrong_reused_array(X, centers):
    shared = centers.astype(float)
    for labels, shared[:] in iterate_until(np.allclose, X, centers):
        yield labels, shared


def wrong_returns_instead_of_yielding(X, centers):
    return list(iterate_until(np.allclose, X, centers))[-1]


def wrong_centers_not_carried(X, centers):
    for _ in range(2):
        yield run_iteration(X, centers)


def wrong_yields_before_update(X, centers):
    for labels, new_centers in iterate_until(np.allclose, X, centers):
        yield labels, centers
        centers = new_centers


def wrong_integer_truncation(X, centers):
    for labels, new_centers in iterate_until(np.allclose, X, centers):
        yield labels, new_centers.astype(centers.dtype)


def wrong_yields_last_only(X, centers):
    yield list(iterate_until(np.allclose, X, centers))[-1]


def wrong_swapped_pair(X, centers):
    for labels, new_centers in iterate_until(np.allclose, X, centers):
        yield new_centers, labels


def unnamed_medians_for_one_iteration(X, centers):
    labels = km.assign(X, centers)
    yield labels, [np.median(X[labels == j], axis=0) for j in range(len(centers))]


def wrong_stops_early__moves_cancel(X, centers):
    yield from iterate_until(lambda old, new: abs((new - old).sum()) < 1e-12, X, centers)


def wrong_stops_early__no_first_iteration(X, centers):
    previous = np.zeros(len(X))
    while np.any((labels := km.assign(X, centers)) != previous):
        centers, previous = km.update(X, labels, centers), labels
        yield labels, centers


def wrong_stops_early__forty_iterations_at_most(X, centers):
    for _ in range(40):
        labels = km.assign(X, centers)
        centers = km.update(X, labels, centers)
        yield labels, centers
        if np.array_equal(km.assign(X, centers), labels):
            return


def iterate_with_limit(X, centers, max_iterations, assign=km.assign):
    previous = None
    for _ in range(max_iterations):
        labels = assign(X, centers)
        if np.array_equal(labels, previous):
            return
        centers, previous = km.update(X, labels, centers), labels
        yield labels, centers


def wrong_stops_early__an_iteration_for_each_point(X, centers):
    return iterate_with_limit(X, centers, len(X))


def wrong_stops_early__ninety_iterations(X, centers):
    return iterate_with_limit(X, centers, 90)


def wrong_fixed_starting_value(X, centers):
    return iterate_with_limit(
        X, centers, 100, lambda X, C: np.minimum(km.euclidean(X, C), 999).argmin(axis=1)
    )


def wrong_stops_early__equal_sums(X, centers):
    previous = None
    while (labels := km.assign(X, centers)).sum() != previous:
        centers, previous = km.update(X, labels, centers), labels.sum()
        yield labels, centers
