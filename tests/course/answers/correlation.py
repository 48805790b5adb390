"""Model-written answers to `correlation`."""

import statistics

import numpy as np


def normalize_rows(X):
    return X / np.linalg.norm(X, axis=1, keepdims=True)


def center_rows(X):
    return X - X.mean(axis=1, keepdims=True)


def right_unit_rows(X, Y):
    return 1 - normalize_rows(center_rows(X)) @ normalize_rows(center_rows(Y)).T


def right_corrcoef(X, Y):
    return 1 - np.corrcoef(X, Y, dtype=np.float32)[: len(X), len(X) :]


def right_standard_library(X, Y):
    return [[1 - statistics.correlation(x, y) for y in Y.tolist()] for x in X.tolist()]


def right_from_raw_sums(X, Y):
    matrix = np.empty((len(X), len(Y)))
    for i, x in enumerate(X):
        for j, y in enumerate(Y):
            matrix[i, j] = 1 - ((x * y).mean() - x.mean() * y.mean()) / (x.std() * y.std() + 1e-14)
    return matrix


def wrong_r_itself(X, Y):
    return np.corrcoef(X, Y)[: len(X), len(X) :]


def wrong_not_centered(X, Y):
    return 1 - normalize_rows(X) @ normalize_rows(Y).T


def wrong_centered_by_column(X, Y):
    return 1 - normalize_rows(X - X.mean(axis=0)) @ normalize_rows(Y - Y.mean(axis=0)).T


def wrong_one_mean_for_all(X, Y):
    return 1 - normalize_rows(X - X.mean()) @ normalize_rows(Y - Y.mean()).T


def wrong_sign_lost(X, Y):
    return 1 - abs(np.corrcoef(X, Y)[: len(X), len(X) :])


def wrong_mixed_counts(X, Y):
    return [[1 - np.cov(x, y)[0, 1] / x.std() / y.std() for y in Y] for x in X]


def wrong_sum_not_mean(X, Y):
    return 1 - center_rows(X) @ center_rows(Y).T / np.outer(X.std(axis=1), Y.std(axis=1))


def wrong_no_root(X, Y):
    return [[1 - a @ b / (a @ a * (b @ b)) for b in center_rows(Y)] for a in center_rows(X)]


def wrong_whole_corrcoef(X, Y):
    return 1 - np.corrcoef(X, Y)


def wrong_transposed(X, Y):
    return 1 - np.corrcoef(X, Y)[len(X) :, : len(X)]


def wrong_row_by_row(X, Y):
    return 1 - (normalize_rows(center_rows(X)) * normalize_rows(center_rows(Y))).sum(axis=1)


def wrong_integer_truncation(X, Y):
    return (1 - np.corrcoef(X, Y)[: len(X), len(X) :]).astype(X.dtype)


def unnamed_cosine_itself(X, Y):
    return normalize_rows(X) @ normalize_rows(Y).T


def wrong_not_centered__in_the_products(X, Y):
    return [[1 - (x * y).mean() / x.std() / y.std() for y in Y] for x in X]


def wrong_flat_list(X, Y):
    return [1 - np.corrcoef(x, y)[0, 1] for x in X for y in Y]


def wrong_no_axis(X, Y):
    A, B = X - X.mean(axis=1, keepdims=True), Y - Y.mean(axis=1, keepdims=True)
    return 1 - A @ B.T / np.linalg.norm(A) / np.linalg.norm(B)


def wrong_last_row_repeated(X, Y):
    matrix = [[0] * len(Y)] * len(X)
    for i, x in enumerate(X):
        for j, y in enumerate(Y):
            matrix[i][j] = 1 - np.corrcoef(x, y)[0, 1]
    return matrix


def unnamed_small_number_in_the_divisor(X, Y):
    A, B = X - X.mean(axis=1, keepdims=True), Y - Y.mean(axis=1, keepdims=True)
    return 1 - A @ B.T / np.sqrt(np.outer((A**2).sum(axis=1), (B**2).sum(axis=1)) + 1e-8)
