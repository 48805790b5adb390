"""Model-written answers to `kmedians`."""

import statistics

import numpy as np

import kmlearn as km


def compute_median(points):
    return np.median(points, axis=0)


def run_to_convergence(
    X, centers, distance=km.manhattan, compute_center=compute_median, iteration_count=100
):
    for _ in range(iteration_count):
        labels = distance(X, centers).argmin(axis=1)
        new_centers = np.array([compute_center(X[labels == j]) for j in range(len(centers))])
        if np.array_equal(new_centers, centers):
            break
        centers = new_centers
    return labels, new_centers


def right_until_centers_stop(X, centers):
    return run_to_convergence(X, centers)


def right_plain_python_last_tie(X, centers):
    points, centers, labels = X.tolist(), centers.tolist(), None
    while True:
        previous, labels = labels, []
        for point in points:
            distances = [sum(abs(p - q) for p, q in zip(point, c, strict=True)) for c in centers]
            labels.append(max(j for j, value in enumerate(distances) if value == min(distances)))
        if labels == previous:
            return [labels, centers]
        for j in range(len(centers)):
            members = [point for point, label in zip(points, labels, strict=True) if label == j]
            centers[j] = [statistics.median(column) for column in zip(*members, strict=True)]


def right_moves_only_when_nearer(X, centers):
    rows = np.arange(len(X))
    labels = np.abs(X[:, None] - centers).sum(axis=2).argmin(axis=1)
    while True:
        centers = np.stack([np.percentile(X[labels == j], 50, axis=0) for j in np.unique(labels)])
        D = np.abs(X[:, None] - centers).sum(axis=2)
        is_nearer = D.min(axis=1) < D[rows, labels]
        if not is_nearer.any():
            return labels.astype(np.int32), centers.astype(np.float32)
        labels[is_nearer] = D.argmin(axis=1)[is_nearer]


def wrong_mean_update(X, centers):
    return run_to_convergence(X, centers, compute_center=lambda points: points.mean(axis=0))


def wrong_euclidean_assignment(X, centers):
    return run_to_convergence(X, centers, distance=km.euclidean)


def wrong_euclidean_assignment__last_tie(X, centers):
    labels, centers = run_to_convergence(X, centers[::-1], distance=km.euclidean)
    return len(centers) - 1 - labels, centers[::-1]


def wrong_plain_kmeans(X, centers):
    return run_to_convergence(X, centers, km.euclidean, lambda points: points.mean(axis=0))


def wrong_one_middle_value(X, centers):
    return run_to_convergence(
        X, centers, compute_center=lambda points: np.sort(points, axis=0)[len(points) // 2]
    )


def wrong_no_axis(X, centers):
    return run_to_convergence(
        X, centers, compute_center=lambda points: np.full(X.shape[1], np.median(points))
    )


def wrong_integer_truncation(X, centers):
    return run_to_convergence(
        X, centers, compute_center=lambda points: compute_median(points).astype(centers.dtype)
    )


def wrong_stops_early(X, centers):
    return run_to_convergence(X, centers, iteration_count=1)


def wrong_stops_early__after_three(X, centers):
    return run_to_convergence(X, centers, iteration_count=3)


def unnamed_largest_difference(X, centers):
    return run_to_convergence(X, centers, distance=lambda X, Y: np.abs(X[:, None] - Y).max(axis=2))


def unnamed_ignores_the_start(X, centers):
    return run_to_convergence(X, X[: len(centers)])


def wrong_stops_early__fifty_iterations(X, centers):
    return run_to_convergence(X, centers, iteration_count=50)


def wrong_fixed_starting_value(X, centers):
    return run_to_convergence(
        X, centers, distance=lambda X, C: np.minimum(km.manhattan(X, C), 9999)
    )


def wrong_mean_update__ten_iterations(X, centers):
    return run_to_convergence(
        X, centers, compute_center=lambda points: points.mean(axis=0), iteration_count=10
    )


def wrong_swapped_pair(X, centers):
    return run_to_convergence(X, centers)[::-1]


def wrong_stops_early__old_labels_of_zero(X, centers):
    previous_labels = np.zeros(len(X))
    while not np.array_equal(labels := km.manhattan(X, centers).argmin(axis=1), previous_labels):
        centers, previous_labels = (
            np.array([compute_median(X[labels == j]) for j in range(len(centers))]),
            labels,
        )
    return labels, centers
