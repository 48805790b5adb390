"""Model-written answers to `silhouette`."""

import math
from statistics import fmean

import numpy as np

import kmlearn as km


def right_masks(X, labels):
    D = km.euclidean(X, X)
    widths = np.zeros(len(X))
    for i, own in enumerate(labels):
        cluster_members = labels == own
        if cluster_members.sum() > 1:
            a = D[i, cluster_members].sum() / (cluster_members.sum() - 1)
            b = min(D[i, labels == j].mean() for j in range(labels.max() + 1) if j != own)
            widths[i] = (b - a) / max(a, b)
    return widths


def right_plain_python(X, labels):
    widths = []
    for i, point in enumerate(X.tolist()):
        visited = {}
        for j, other in enumerate(X.tolist()):
            if j != i:
                visited.setdefault(labels[j], []).append(math.dist(point, other))
        if labels[i] not in visited:
            widths.append(0)
            continue
        a = fmean(visited.pop(labels[i]))
        b = min(map(fmean, visited.values()))
        widths.append(1 - a / b if a < b else b / a - 1)
    return tuple(widths)


def right_matrix_products(X, labels):
    squares = (X**2).sum(axis=1)
    D = np.sqrt(np.maximum(squares[:, None] + squares - 2 * X @ X.T, 0))
    is_member = labels[:, None] == np.unique(labels)
    totals, sizes = D @ is_member, is_member.sum(axis=0)
    a = totals[is_member] / np.maximum(sizes[labels] - 1, 1)
    b = np.where(is_member, np.inf, totals / sizes).min(axis=1)
    return np.where(sizes[labels] > 1, (b - a) / np.maximum(a, b), 0).astype(np.float32)


def compute_widths(X, labels, width, singleton_width=0.0, distance=km.euclidean):
    """Apply `width` to the distances from each point to its own and to the other clusters."""
    widths = []
    for i, row in enumerate(distance(X, X)):
        own = np.delete(row, i)[np.delete(labels, i) == labels[i]]
        others = [row[labels == j] for j in np.unique(labels) if j != labels[i]]
        widths.append(
            width(own, others) if len(own) or singleton_width is None else singleton_width
        )
    return widths


def compute_width(a, b):
    return (b - a) / max(a, b)


def compute_point_width(own, others):
    return compute_width(own.mean(), min(map(np.mean, others)))


def compute_width_with_self(own, others):
    return compute_point_width(np.append(own, 0), others)


def compute_pooled_width(own, others):
    return compute_width(own.mean(), np.concatenate(others).mean())


def wrong_counts_itself(X, labels):
    return compute_widths(X, labels, compute_width_with_self)


def wrong_counts_itself__even_alone(X, labels):
    return compute_widths(X, labels, compute_width_with_self, singleton_width=None)


def wrong_one_when_alone(X, labels):
    return compute_widths(X, labels, compute_point_width, singleton_width=1)


def wrong_nan_when_alone(X, labels):
    return compute_widths(X, labels, compute_point_width, singleton_width=None)


def wrong_centroid_distances(X, labels):
    D = km.euclidean(X, [X[labels == j].mean(axis=0) for j in np.unique(labels)])
    return [
        compute_width(row[own], np.delete(row, own).min()) if (labels == own).sum() > 1 else 0
        for row, own in zip(D, labels, strict=True)
    ]


def wrong_divides_by_b(X, labels):
    return compute_widths(X, labels, lambda own, others: 1 - own.mean() / min(map(np.mean, others)))


def wrong_divides_by_a(X, labels):
    return compute_widths(X, labels, lambda own, others: min(map(np.mean, others)) / own.mean() - 1)


def wrong_pools_others(X, labels):
    return compute_widths(X, labels, compute_pooled_width)


def wrong_pools_others__mean_of_means(X, labels):
    return compute_widths(
        X, labels, lambda own, others: compute_point_width(own, [list(map(np.mean, others))])
    )


def wrong_farthest_cluster(X, labels):
    return compute_widths(
        X, labels, lambda own, others: compute_width(own.mean(), max(map(np.mean, others)))
    )


def wrong_nearest_point(X, labels):
    return compute_widths(
        X, labels, lambda own, others: compute_width(own.mean(), min(map(min, others)))
    )


def wrong_reversed_sign(X, labels):
    return -np.array(compute_widths(X, labels, compute_point_width))


def wrong_squared_distances(X, labels):
    return compute_widths(
        X, labels, compute_point_width, distance=lambda X, Y: km.euclidean(X, Y) ** 2
    )


def wrong_drops_duplicates(X, labels):
    return compute_widths(
        X, labels, lambda own, rest: compute_point_width(own[own > 0], rest) if own.any() else 0
    )


def wrong_returns_mean(X, labels):
    return np.mean(compute_widths(X, labels, compute_point_width))


def unnamed_pools_and_counts_itself(X, labels):
    return compute_widths(
        X, labels, lambda own, others: compute_pooled_width(np.append(own, 0), others)
    )


def unnamed_manhattan(X, labels):
    return compute_widths(X, labels, compute_point_width, distance=km.manhattan)


def unnamed_never_negative(X, labels):
    return np.maximum(compute_widths(X, labels, compute_point_width), 0)


def solve_with_initial_minimum(
    minimum, X, labels, measure_distances=lambda x, Y: np.linalg.norm(x - Y, axis=1)
):
    result = np.zeros(len(X))
    for i, label in enumerate(labels):
        if (size := (labels == label).sum()) > 1:
            a = np.sum(measure_distances(X[i], X[labels == label])) / (size - 1)
            others = [X[labels == j] for j in set(labels) - {label}]
            b = min(minimum, *(np.sum(measure_distances(X[i], Y)) / len(Y) for Y in others))
            result[i] = (b - a) / max(a, b)
    return result


def wrong_fixed_starting_value(X, labels):
    return solve_with_initial_minimum(9999, X, labels)


def wrong_fixed_starting_value__zero(X, labels):
    return solve_with_initial_minimum(0, X, labels)


def wrong_no_axis(X, labels):
    return solve_with_initial_minimum(np.inf, X, labels, lambda x, Y: np.linalg.norm(x - Y))
