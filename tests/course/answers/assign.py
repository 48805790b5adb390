"""Model-written answers to `assign`."""

import math

import numpy as np

import kmlearn as km


def right_earlier_exercise(X, centers):
    return km.euclidean(X, centers).argmin(axis=1)


def right_loops_last_tie(X, centers):
    labels = []
    for x in X:
        minimum = math.inf
        for j, center in enumerate(centers):
            if math.dist(x, center) <= minimum:
                minimum, label = math.dist(x, center), j
        labels.append(label)
    return labels


def right_product_in_float32(X, centers):
    X, centers = X.astype(np.float32), centers.astype(np.float32)
    return np.argmax(2 * centers @ X.T - (centers**2).sum(axis=1)[:, None], axis=0).astype(float)


def wrong_farthest_center(X, centers):
    return km.euclidean(X, centers).argmax(axis=1)


def wrong_farthest_center__sorted(X, centers):
    return np.argsort(km.euclidean(X, centers))[:, -1]


def wrong_wrong_axis(X, centers):
    return km.euclidean(X, centers).argmin(axis=0)


def wrong_manhattan(X, centers):
    return [np.argmin([sum(abs(x - center)) for center in centers]) for x in X]


def wrong_returns_distances(X, centers):
    return km.euclidean(X, centers).min(axis=1)


def wrong_returns_centers(X, centers):
    return [min(centers, key=lambda center: math.dist(x, center)) for x in X]


def wrong_counts_from_one(X, centers):
    return km.euclidean(X, centers).argmin(axis=1) + 1


def wrong_no_axis(X, centers):
    return np.argmin(km.euclidean(X, centers))


def wrong_summed_before_squaring(X, centers):
    return ((X[:, None] - centers).sum(axis=2) ** 2).argmin(axis=1)


def wrong_no_square(X, centers):
    return (X[:, None] - centers).sum(axis=2).argmin(axis=1)


def wrong_two_columns_only(X, centers):
    return km.euclidean(X[:, :2], centers[:, :2]).argmin(axis=1)


def wrong_handed_over(X, centers):
    return km.assign(X, centers)


def unnamed_farthest_by_manhattan(X, centers):
    return km.manhattan(X, centers).argmax(axis=1)


def wrong_fixed_starting_value__not_quite_infinity(X, centers):
    return np.minimum(km.euclidean(X, centers) ** 2, 1e9).argmin(axis=1)


def solve_with_initial_minimum(limit, X, centers):
    labels = np.zeros(len(X), dtype=int)
    for i, x in enumerate(X):
        minimum = limit
        for j, center in enumerate(centers):
            if np.linalg.norm(x - center) < minimum:
                minimum, labels[i] = np.linalg.norm(x - center), j
    return labels


def wrong_fixed_starting_value(X, centers):
    return solve_with_initial_minimum(999, X, centers)


def wrong_always_first(X, centers):
    return solve_with_initial_minimum(0, X, centers)


def wrong_always_first__one_norm(X, centers):
    return [np.argmin(np.linalg.norm(x - centers)) for x in X]


def unnamed_overflows(X, centers):
    return (km.euclidean(X, centers) ** 2).astype(np.float16).argmin(axis=1)


def unnamed_underflows(X, centers):
    return np.exp(-km.euclidean(X, centers)).argmax(axis=1)


def wrong_always_last(X, centers):
    labels = []
    for x in X:
        minimum = math.inf
        for j, center in enumerate(centers):
            if math.dist(x, center) < minimum:
                label = j
        labels.append(label)
    return labels
