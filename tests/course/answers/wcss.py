"""Model-written answers to `wcss`."""

import math

import numpy as np

import kmlearn as km


def right_indexing(X, labels, centers):
    return ((X - centers[labels]) ** 2).sum()


def right_loops(X, labels, centers):
    total = 0
    for x, label in zip(X, labels, strict=False):
        total += math.dist(x, centers[label]) ** 2
    return total


def right_matrix_in_float32(X, labels, centers):
    squares = np.square(km.euclidean(X, centers).astype(np.float32))
    return sum(squares[labels == j, j].sum() for j in range(len(centers)))


def wrong_not_squared(X, labels, centers):
    return np.linalg.norm(X - centers[labels], axis=1).sum()


def wrong_not_squared__absolute(X, labels, centers):
    return np.abs(X - centers[labels]).sum()


def wrong_mean_not_sum(X, labels, centers):
    return ((X - centers[labels]) ** 2).mean()


def wrong_sum_of_cluster_means(X, labels, centers):
    return sum(((X[labels == j] - centers[j]) ** 2).sum(axis=1).mean() for j in set(labels))


def wrong_root_of_total(X, labels, centers):
    return np.linalg.norm(X - centers[labels])


def wrong_square_of_total(X, labels, centers):
    return np.linalg.norm(X - centers[labels], axis=1).sum() ** 2


def wrong_summed_before_squaring(X, labels, centers):
    return ((X - centers[labels]).sum(axis=1) ** 2).sum()


def wrong_nearest_center(X, labels, centers):
    return (km.euclidean(X, centers).min(axis=1) ** 2).sum()


def wrong_every_center(X, labels, centers):
    return (km.euclidean(X, centers) ** 2).sum()


def wrong_ignores_centers(X, labels, centers):
    return sum(((X[labels == j] - X[labels == j].mean(axis=0)) ** 2).sum() for j in set(labels))


def wrong_one_term_only(X, labels, centers):
    for j, center in enumerate(centers):
        total = ((X[labels == j] - center) ** 2).sum()
    return total


def wrong_not_added_up(X, labels, centers):
    return ((X - centers[labels]) ** 2).sum(axis=1)


def unnamed_mean_distance(X, labels, centers):
    return np.linalg.norm(X - centers[labels], axis=1).mean()


def wrong_not_squared__one_norm_for_each_cluster(X, labels, centers):
    return sum(np.linalg.norm(X[labels == j] - centers[j]) for j in set(labels))
