"""Model-written answers to `minmax`."""

import numpy as np


def replace_zeros(ranges):
    return np.where(ranges == 0, 1, ranges)


def right_numpy(X):
    return (X - X.min(axis=0)) / replace_zeros(np.ptp(X, axis=0))


def right_loops(X):
    scaled = X.tolist()
    for j, column in enumerate(X.T):
        low, high = min(column), max(column)
        for row in scaled:
            row[j] = 0 if low == high else (row[j] - low) / (high - low)
    return scaled


def right_nan_to_num(X):
    shifted = (X - X.min(axis=0)).astype(np.float32)
    return np.nan_to_num(shifted / shifted.max(axis=0))


def wrong_divides_by_maximum(X):
    return (X - X.min(axis=0)) / replace_zeros(X.max(axis=0))


def wrong_divides_by_maximum__alone(X):
    return X / X.max(axis=0)


def wrong_one_range_for_all(X):
    return (X - X.min()) / replace_zeros(X.max() - X.min())


def wrong_nan_for_constant_column(X):
    return (X - X.min(axis=0)) / np.ptp(X, axis=0)


def wrong_constant_column_not_zero(X):
    ranges = np.ptp(X, axis=0)
    return np.where(ranges == 0, 0.5, (X - X.min(axis=0)) / replace_zeros(ranges))


def wrong_integer_truncation(X):
    scaled = np.zeros_like(X)
    scaled[:] = (X - X.min(axis=0)) / replace_zeros(np.ptp(X, axis=0))
    return scaled


def wrong_by_row(X):
    return [(row - row.min()) / replace_zeros(np.ptp(row)) for row in X]


def wrong_not_shifted(X):
    return X / replace_zeros(np.ptp(X, axis=0))


def wrong_subtracts_mean(X):
    return (X - X.mean(axis=0)) / replace_zeros(np.ptp(X, axis=0))


def wrong_missing_brackets(X):
    return (X - X.min(axis=0)) / X.max(axis=0) - X.min(axis=0)


def unnamed_upside_down(X):
    return (X.max(axis=0) - X) / replace_zeros(np.ptp(X, axis=0))


def wrong_constant_column_crashes(X):
    scaled = []
    for column in X.T.tolist():
        scaled.append([(value - min(column)) / (max(column) - min(column)) for value in column])
    return np.transpose(scaled)


def scale_with_initial_bounds(low, high, X):
    for row in X:
        low, high = np.minimum(low, row), np.maximum(high, row)
    return (X - low) / np.where(high > low, high - low, 1)


def wrong_fixed_starting_value(X):
    return scale_with_initial_bounds(999, -999, X)


def wrong_fixed_starting_value__zero(X):
    return scale_with_initial_bounds(np.inf, 0, X)


def wrong_flat_list(X):
    return [(x - min(column)) / (np.ptp(column) or 1) for column in X.T for x in column]


def wrong_last_row_repeated(X):
    matrix = [[0] * X.shape[1]] * len(X)
    for j, column in enumerate(X.T):
        for i, value in enumerate(column):
            matrix[i][j] = (value - column.min()) / (np.ptp(column) or 1)
    return matrix
