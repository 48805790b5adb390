"""Model-written answers to `euclidean`."""

import math

import numpy as np


def right_broadcast(X, Y):
    return np.sqrt(((X[:, None] - Y) ** 2).sum(axis=2))


def right_loops(X, Y):
    matrix = []
    for x in X:
        row = []
        for y in Y:
            total = 0
            for a, b in zip(x, y, strict=False):
                total += (a - b) * (a - b)
            row.append(total**0.5)
        matrix.append(row)
    return matrix


def right_product_in_float32(X, Y):
    X, Y = X.astype(np.float32), Y.astype(np.float32)
    squares = (X * X).sum(axis=1)[:, None] - 2 * X @ Y.T + (Y * Y).sum(axis=1)
    return np.sqrt(np.maximum(squares, 0))


def right_standard_library(X, Y):
    return np.array([[math.dist(x, y) for y in Y] for x in X], dtype=np.float32)


def wrong_no_root(X, Y):
    return ((X[:, None] - Y) ** 2).sum(axis=2)


def wrong_no_root__product(X, Y):
    return (X * X).sum(axis=1)[:, None] - 2 * X @ Y.T + (Y * Y).sum(axis=1)


def wrong_summed_before_squaring(X, Y):
    return [[math.sqrt(sum(x - y) ** 2) for y in Y] for x in X]


def wrong_manhattan(X, Y):
    return np.sqrt((X[:, None] - Y) ** 2).sum(axis=2)


def wrong_transposed(X, Y):
    return np.linalg.norm(X - Y[:, None], axis=2)


def wrong_no_square(X, Y):
    return np.sqrt((X[:, None] - Y).sum(axis=2))


def wrong_mean_not_sum(X, Y):
    return np.sqrt(((X[:, None] - Y) ** 2).mean(axis=2))


def wrong_two_columns_only(X, Y):
    return [[math.hypot(x[0] - y[0], x[1] - y[1]) for y in Y] for x in X]


def wrong_row_by_row(X, Y):
    return np.sqrt(((X - Y) ** 2).sum(axis=1))


def wrong_integer_truncation(X, Y):
    matrix = np.zeros((len(X), len(Y)), dtype=X.dtype)
    for i, x in enumerate(X):
        matrix[i] = np.linalg.norm(Y - x, axis=1)
    return matrix


def wrong_negative_under_root(X, Y):
    return np.sqrt((X * X).sum(axis=1)[:, None] - 2 * X @ Y.T + (Y * Y).sum(axis=1))


def unnamed_transposed_squares(X, Y):
    return ((X - Y[:, None]) ** 2).sum(axis=2)


def wrong_no_root__halved(X, Y):
    return ((X[:, None] - Y) ** 2).sum(axis=2) ** 1 / 2


def unnamed_extra_axis(X, Y):
    return [np.linalg.norm(X[:, None] - Y, axis=2)]


def wrong_flat_list(X, Y):
    return [np.linalg.norm(x - y) for x in X for y in Y]


def wrong_no_axis(X, Y):
    return np.linalg.norm(X[:, None] - Y)


def wrong_no_axis__for_each_row(X, Y):
    D = np.zeros((len(X), len(Y)))
    for i, x in enumerate(X):
        D[i] = np.sqrt(np.sum((x - Y) ** 2))
    return D


def wrong_no_axis__nor_pairs(X, Y):
    return np.linalg.norm(X - Y)


def wrong_wrong_axis(X, Y):
    return np.linalg.norm(X[:, None] - Y, axis=1)


def wrong_last_row_repeated(X, Y):
    matrix = [[0] * len(Y)] * len(X)
    for i, x in enumerate(X):
        for j, y in enumerate(Y):
            matrix[i][j] = np.linalg.norm(x - y)
    return matrix
