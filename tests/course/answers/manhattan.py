"""Model-written answers to `manhattan`."""

import numpy as np


def right_broadcast(X, Y):
    return np.abs(X[:, None] - Y).sum(axis=2)


def right_loops(X, Y):
    return [[sum(max(a, b) - min(a, b) for a, b in zip(x, y, strict=False)) for y in Y] for x in X]


def right_column_by_column(X, Y):
    matrix = np.zeros((len(X), len(Y)), dtype=np.float32)
    for j in range(X.shape[1]):
        matrix += abs(np.subtract.outer(X[:, j], Y[:, j]))
    return matrix


def wrong_absolute_value_of_sum(X, Y):
    return np.abs((X[:, None] - Y).sum(axis=2))


def wrong_no_absolute_value(X, Y):
    return (X[:, None] - Y).sum(axis=2)


def wrong_no_absolute_value__reversed(X, Y):
    return [[sum(y - x) for y in Y] for x in X]


def wrong_euclidean(X, Y):
    return np.linalg.norm(X[:, None] - Y, axis=2)


def wrong_largest_only(X, Y):
    return np.abs(X[:, None] - Y).max(axis=2)


def wrong_mean_not_sum(X, Y):
    return np.abs(X[:, None] - Y).mean(axis=2)


def wrong_squared(X, Y):
    return ((X[:, None] - Y) ** 2).sum(axis=2)


def wrong_extra_root(X, Y):
    return np.sqrt(np.abs(X[:, None] - Y).sum(axis=2))


def wrong_transposed(X, Y):
    return [[abs(x - y).sum() for x in X] for y in Y]


def wrong_row_by_row(X, Y):
    return np.abs(X - Y).sum(axis=1)


def wrong_integer_truncation(X, Y):
    return np.abs(X[:, None] - Y).sum(axis=2).astype(int)


def unnamed_absolute_values_first(X, Y):
    return (np.abs(X)[:, None] - np.abs(Y)).sum(axis=2)


def wrong_flat_list(X, Y):
    return [sum(abs(x - y)) for x in X for y in Y]


def wrong_no_axis(X, Y):
    return [np.abs(x - Y).sum() for x in X]


def wrong_wrong_axis(X, Y):
    return [np.abs(x - Y).sum(axis=0) for x in X]


def wrong_last_row_repeated(X, Y):
    matrix = [[0] * len(Y)] * len(X)
    for i, x in enumerate(X):
        for j, y in enumerate(Y):
            matrix[i][j] = np.abs(x - y).sum()
    return matrix
