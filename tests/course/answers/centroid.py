"""Model-written answers to `centroid`."""

import statistics

import numpy as np


def right_numpy(X):
    return X.mean(axis=0)


def right_loops(X):
    totals = [0] * len(X[0])
    for row in X:
        for j, value in enumerate(row):
            totals[j] += value
    return [total / len(X) for total in totals]


def right_statistics(X):
    return tuple(statistics.fmean(column) for column in X.T.tolist())


def right_product_in_float32(X):
    return np.full(len(X), 1 / len(X), dtype=np.float32) @ X.astype(np.float32)


def wrong_no_axis(X):
    return np.mean(X)


def wrong_no_axis__repeated(X):
    return [X.mean() for column in X.T]


def wrong_wrong_axis(X):
    return [sum(row) / len(row) for row in X]


def wrong_median(X):
    return np.median(X, axis=0)


def wrong_sum_not_mean(X):
    return sum(X)


def wrong_wrong_count(X):
    return X.sum(axis=0) / X.size


def wrong_midrange(X):
    return (X.max(axis=0) + X.min(axis=0)) / 2


def wrong_integer_truncation(X):
    means = np.zeros_like(X[0])
    for j in range(X.shape[1]):
        means[j] = X[:, j].mean()
    return means


def wrong_extra_axis(X):
    return [X.mean(axis=0)]


def wrong_changed_input(X):
    total = X[0]
    for row in X[1:]:
        total += row
    return total / len(X)


def wrong_wrong_axis__median(X):
    return np.median(X, axis=1)
