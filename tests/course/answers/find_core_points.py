"""Model-written answers to `find_core_points`."""

import math

import numpy as np

import kmlearn as km


def right_earlier_exercise(X, eps, min_samples):
    return (km.euclidean(X, X) <= eps).sum(axis=1) >= min_samples


def right_loops_as_integers(X, eps, min_samples):
    mask = []
    for i, x in enumerate(X):
        other_count = sum(math.dist(x, y) <= eps for j, y in enumerate(X) if j != i)
        mask.append(int(other_count + 1 >= min_samples))
    return mask


def right_expanded_squares_in_float32(X, eps, min_samples):
    X = X.astype(np.float32)
    norms = (X**2).sum(axis=1)
    outside_counts = (norms[:, None] - 2 * X @ X.T + norms > eps**2).sum(axis=0)
    return len(X) - outside_counts > min_samples - 1


def count_neighbors(X, eps):
    return (km.euclidean(X, X) <= eps).sum(axis=1)


def wrong_strict_count(X, eps, min_samples):
    return count_neighbors(X, eps) > min_samples


def wrong_excludes_itself(X, eps, min_samples):
    return count_neighbors(X, eps) - 1 >= min_samples


def wrong_excludes_itself__positive_distances(X, eps, min_samples):
    D = km.euclidean(X, X)
    return ((D > 0) & (eps >= D)).sum(axis=1) >= min_samples


def wrong_counts_itself_twice(X, eps, min_samples):
    return count_neighbors(X, eps) + 1 >= min_samples


def wrong_strict_radius(X, eps, min_samples):
    return (km.euclidean(X, X) < eps).sum(axis=1) >= min_samples


def wrong_drops_duplicates(X, eps, min_samples):
    D = km.euclidean(X, X)
    return ((D > 0) & (eps >= D)).sum(axis=1) + 1 >= min_samples


def wrong_squared_distances(X, eps, min_samples):
    return (((X[:, None] - X) ** 2).sum(axis=2) <= eps).sum(axis=1) >= min_samples


def wrong_squared_eps(X, eps, min_samples):
    return count_neighbors(X, eps**2) >= min_samples


def wrong_manhattan(X, eps, min_samples):
    return (km.manhattan(X, X) <= eps).sum(axis=1) >= min_samples


def wrong_returns_indices(X, eps, min_samples):
    return [i for i, count in enumerate(count_neighbors(X, eps)) if count >= min_samples]


def wrong_returns_points(X, eps, min_samples):
    return X[count_neighbors(X, eps) >= min_samples]


def wrong_returns_counts(X, eps, min_samples):
    return count_neighbors(X, eps)


def wrong_exact_count(X, eps, min_samples):
    return count_neighbors(X, eps) == min_samples


def wrong_inverted(X, eps, min_samples):
    return count_neighbors(X, eps) < min_samples


def unnamed_chebyshev(X, eps, min_samples):
    return (np.abs(X[:, None] - X).max(axis=2) <= eps).sum(axis=1) >= min_samples


def unnamed_two_features_only(X, eps, min_samples):
    return count_neighbors(X[:, :2], eps) >= min_samples


def unnamed_later_rows_only(X, eps, min_samples):
    return np.triu(km.euclidean(X, X) <= eps).sum(axis=1) >= min_samples


def unnamed_absolute_tolerance(X, eps, min_samples):
    return count_neighbors(X, eps + 1e-3) >= min_samples


def unnamed_rounded_distances(X, eps, min_samples):
    return (km.euclidean(X, X).round(4) <= eps).sum(axis=1) >= min_samples
