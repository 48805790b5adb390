"""Model-written answers to `zscore`."""

import statistics

import numpy as np


def replace_zeros(std):
    return np.where(std == 0, 1, std)


def right_numpy(X):
    return (X - X.mean(axis=0)) / replace_zeros(X.std(axis=0))


def right_standard_library(X):
    scaled = []
    for column in X.T.tolist():
        mean, sd = statistics.fmean(column), statistics.stdev(column)
        scaled.append([(value - mean) / sd if sd else 0 for value in column])
    return np.transpose(scaled).tolist()


def right_masked_float32(X):
    X = X.astype(np.float32)
    varies = X.max(axis=0) > X.min(axis=0)
    Z = np.zeros(X.shape)
    deviations = X[:, varies] - X[:, varies].mean(axis=0)
    Z[:, varies] = deviations / np.sqrt((deviations**2).sum(axis=0) / (len(X) - 1))
    return Z


def wrong_divides_by_variance(X):
    return (X - X.mean(axis=0)) / replace_zeros(X.var(axis=0, ddof=1))


def wrong_by_row(X):
    return (X - X.mean(axis=1, keepdims=True)) / replace_zeros(X.std(axis=1, keepdims=True))


def wrong_by_row__without_keepdims(X):
    return (X - X.mean(axis=1)) / replace_zeros(X.std(axis=1))


def wrong_one_mean_for_all(X):
    return (X - X.mean()) / replace_zeros(X.std())


def wrong_one_spread_for_all(X):
    return (X - X.mean(axis=0)) / replace_zeros(X.std())


def wrong_nan_for_constant_column(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def wrong_constant_column_not_zero(X):
    Z = X.astype(float)
    for column in Z.T:
        if column.std() > 0:
            column[:] = (column - column.mean()) / column.std()
    return Z


def wrong_integer_truncation(X):
    Z = X.copy()
    Z[:] = (X - X.mean(axis=0)) / replace_zeros(X.std(axis=0))
    return Z


def wrong_not_centered(X):
    return X / replace_zeros(X.std(axis=0))


def wrong_not_divided(X):
    return X - X.mean(axis=0)


def wrong_missing_brackets(X):
    return X - X.mean(axis=0) / replace_zeros(X.std(axis=0))


def unnamed_small_spreads_ignored(X):
    return (X - X.mean(axis=0)) / np.maximum(X.std(axis=0), 0.01)


def wrong_constant_column_crashes(X):
    scaled = []
    for column in X.T.tolist():
        mean, sd = statistics.fmean(column), statistics.stdev(column)
        scaled.append([(value - mean) / sd for value in column])
    return np.transpose(scaled)


def wrong_flat_list(X):
    return [(x - c.mean()) / (c.std() or 1) for row in X for x, c in zip(row, X.T, strict=True)]


def wrong_one_mean_for_all__spread_about_it(X):
    X = X - X.mean()
    return X / np.maximum(np.sqrt((X**2).sum(axis=0) / (len(X) - 1)), 1e-12)


def wrong_last_row_repeated(X):
    matrix = [[0] * X.shape[1]] * len(X)
    for j, column in enumerate(X.T):
        for i, value in enumerate(column):
            matrix[i][j] = (value - column.mean()) / (column.std() or 1)
    return matrix


def unnamed_small_number_in_the_divisor(X):
    return (X - X.mean(axis=0)) / (X.std(axis=0) + 1e-7)
