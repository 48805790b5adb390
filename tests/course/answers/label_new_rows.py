"""Model-written answers to `label_new_rows`."""

import math
import statistics

import numpy as np

import kmlearn as km


def right_earlier_exercise(X, centers, X_new):
    return km.assign((X_new - X.mean(axis=0)) / X.std(axis=0, ddof=1), centers)


def right_loops_using_n(X, centers, X_new):
    columns = X.T.tolist()
    labels = []
    for row in X_new.tolist():
        z = [
            (x - statistics.fmean(c)) / statistics.pstdev(c)
            for x, c in zip(row, columns, strict=False)
        ]
        labels.append(min(range(len(centers)), key=lambda j: math.dist(z, centers[j])))
    return labels


def right_weighted_distance_in_float32(X, centers, X_new):
    X = X.astype(np.float32)
    offsets = X_new[:, None] - (centers * X.std(axis=0) + X.mean(axis=0))
    return (offsets**2 / X.var(axis=0)).sum(axis=2).argmin(axis=1).astype(np.int32)


def wrong_own_statistics(X, centers, X_new):
    return km.assign(km.zscore(X_new), centers)


def wrong_own_statistics__standard_deviation_only(X, centers, X_new):
    std = X_new.std(axis=0)
    return km.assign((X_new - X.mean(axis=0)) / np.where(std == 0, 1, std), centers)


def wrong_own_statistics__numpy(X, centers, X_new):
    scaled = (X_new - X_new.mean(axis=0)) / X_new.std(axis=0)
    return np.linalg.norm(scaled[:, None] - centers, axis=2).argmin(axis=1)


def wrong_no_scaling(X, centers, X_new):
    return km.assign(X_new, centers)


def wrong_pooled_statistics(X, centers, X_new):
    return km.assign(km.zscore(np.vstack([X, X_new]))[len(X) :], centers)


def wrong_original_units(X, centers, X_new):
    return km.assign(X_new, centers * X.std(axis=0) + X.mean(axis=0))


def wrong_centers_scaled_again(X, centers, X_new):
    mean, std = X.mean(axis=0), X.std(axis=0)
    return km.assign((X_new - mean) / std, (centers - mean) / std)


def wrong_not_centered(X, centers, X_new):
    return km.assign(X_new / X.std(axis=0), centers)


def wrong_not_divided(X, centers, X_new):
    return km.assign(X_new - X.mean(axis=0), centers)


def wrong_divides_by_variance(X, centers, X_new):
    return km.assign((X_new - X.mean(axis=0)) / X.var(axis=0), centers)


def wrong_no_axis(X, centers, X_new):
    return km.assign((X_new - X.mean()) / X.std(), centers)


def wrong_labels_training_rows(X, centers, X_new):
    return km.assign(km.zscore(X), centers)


def unnamed_manhattan(X, centers, X_new):
    return km.manhattan((X_new - X.mean(axis=0)) / X.std(axis=0), centers).argmin(axis=1)


def unnamed_median(X, centers, X_new):
    return km.assign((X_new - np.median(X, axis=0)) / X.std(axis=0), centers)


def unnamed_clipped_to_training_range(X, centers, X_new):
    clipped = X_new.clip(X.min(axis=0), X.max(axis=0))
    return km.assign((clipped - X.mean(axis=0)) / X.std(axis=0), centers)


def unnamed_nearest_training_row(X, centers, X_new):
    scaled_new = (X_new - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    return km.assign(km.zscore(X), centers)[km.assign(scaled_new, km.zscore(X))]


def unnamed_z_scores_clipped(X, centers, X_new):
    return km.assign(((X_new - X.mean(axis=0)) / X.std(axis=0)).clip(-3, 3), centers)
