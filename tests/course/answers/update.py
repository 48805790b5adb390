"""Model-written answers to `update`."""

import numpy as np

import kmlearn as km


def right_masks(X, labels, centers):
    new_centers = centers.astype(float)
    for j in set(labels):
        new_centers[j] = km.centroid(X[labels == j])
    return new_centers


def right_lists(X, labels, centers):
    groups = [[] for center in centers]
    for x, label in zip(X, labels, strict=False):
        groups[label].append(x)
    return [sum(group) / len(group) if group else centers[j] for j, group in enumerate(groups)]


def right_one_hot(X, labels, centers):
    members = np.eye(len(centers), dtype=np.float32)[labels].T
    counts = members.sum(axis=1, keepdims=True)
    return np.where(counts > 0, members @ X.astype(np.float32) / counts, centers)


def update_each_cluster(compute_center, X, labels, centers):
    new_centers = centers.astype(float)
    for j in set(labels):
        new_centers[j] = compute_center(X[labels == j])
    return new_centers


def wrong_integer_truncation(X, labels, centers):
    new_centers = centers.copy()
    for j in set(labels):
        new_centers[j] = X[labels == j].mean(axis=0)
    return new_centers


def wrong_empty_gives_nan(X, labels, centers):
    return np.array([X[labels == j].mean(axis=0) for j in range(len(centers))])


def wrong_empty_dropped(X, labels, centers):
    return [X[labels == j].mean(axis=0) for j in np.unique(labels)]


def wrong_empty_dropped__from_the_end(X, labels, centers):
    return update_each_cluster(km.centroid, X, labels, centers)[: labels.max() + 1]


def wrong_empty_gives_zeros(X, labels, centers):
    return update_each_cluster(km.centroid, X, labels, np.zeros(centers.shape))


def wrong_no_axis(X, labels, centers):
    return update_each_cluster(np.mean, X, labels, centers)


def wrong_median(X, labels, centers):
    return update_each_cluster(lambda members: np.median(members, axis=0), X, labels, centers)


def wrong_sum_not_mean(X, labels, centers):
    return update_each_cluster(sum, X, labels, centers)


def wrong_wrong_count(X, labels, centers):
    return update_each_cluster(lambda members: sum(members) / len(X), X, labels, centers)


def wrong_ignores_labels(X, labels, centers):
    return [X.mean(axis=0) for center in centers]


def wrong_centers_unmoved(X, labels, centers):
    update_each_cluster(km.centroid, X, labels, centers)
    return centers


def wrong_changed_input(X, labels, centers):
    new_centers = np.asarray(centers, dtype=float)
    for j in set(labels):
        new_centers[j] = X[labels == j].mean(axis=0)
    return new_centers


def unnamed_assigns_afresh(X, labels, centers):
    return update_each_cluster(km.centroid, X, km.assign(X, centers), centers)


def wrong_empty_crashes(X, labels, centers):
    return [km.centroid(X[labels == j]) for j in range(len(centers))]


def wrong_flat_list(X, labels, centers):
    new_centers = []
    for j, center in enumerate(centers):
        new_centers.extend(X[labels == j].mean(axis=0) if j in labels else center)
    return new_centers


def wrong_empty_gives_nan__from_lists(X, labels, centers):
    return [np.mean(list(X[labels == j]), axis=0) for j in range(len(centers))]
