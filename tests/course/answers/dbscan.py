"""Model-written answers to `dbscan`."""

import math

import numpy as np

import kmlearn as km


def right_stack(X, eps, min_samples):
    is_core, is_neighbor = km.find_core_points(X, eps, min_samples), km.euclidean(X, X) <= eps
    labels = np.full(len(X), -1)
    for seed in np.flatnonzero(is_core):
        stack = [seed]
        while stack:
            new_rows = np.flatnonzero(is_neighbor[stack.pop()] & (labels == -1))
            labels[new_rows] = seed
            stack += [row for row in new_rows if is_core[row]]
    return labels


def right_recursive_last_cluster_wins(X, eps, min_samples):
    neighbors = [[j for j, y in enumerate(X) if math.dist(x, y) <= eps] for x in X]
    labels, visited = [-1] * len(X), set()

    def expand(row, label):
        if row not in visited and len(neighbors[row]) >= min_samples:
            visited.add(row)
            for neighbor in neighbors[row]:
                labels[neighbor] = label
                expand(neighbor, label)

    for row in reversed(range(len(X))):
        expand(row, 10 * row)
    return labels


def right_components_and_nearest_core(X, eps, min_samples):
    D = np.linalg.norm(X[:, None] - X, axis=2)
    is_core = (eps >= D).sum(axis=1) >= min_samples
    core_distances = np.where(is_core, D, np.inf)
    labels = np.arange(len(X))
    for _ in X:
        labels = np.where(core_distances <= eps, labels, len(X)).min(axis=1)
    return np.where(core_distances.min(axis=1) <= eps, labels[core_distances.argmin(axis=1)], -1.0)


def grow_clusters(is_neighbor, is_core, can_expand=None, max_depth=1000):
    can_expand = is_core if can_expand is None else can_expand
    labels = np.full(len(is_core), -1)
    for seed in np.flatnonzero(is_core):
        if labels[seed] == -1:
            labels[seed], frontier = seed, [seed]
            for _ in range(max_depth):
                is_new = is_neighbor[frontier].any(axis=0) & (labels == -1)
                labels[is_new] = seed
                if not len(frontier := np.flatnonzero(is_new & can_expand)):
                    break
    return labels


def cluster_graph(is_neighbor, min_samples, **options):
    return grow_clusters(is_neighbor, is_neighbor.sum(axis=1) >= min_samples, **options)


def cluster_points(X, eps, min_samples, **options):
    return cluster_graph(km.euclidean(X, X) <= eps, min_samples, **options)


def wrong_strict_count(X, eps, min_samples):
    is_neighbor = km.euclidean(X, X) <= eps
    return grow_clusters(is_neighbor, is_neighbor.sum(axis=1) > min_samples)


def wrong_excludes_itself(X, eps, min_samples):
    return cluster_graph((km.euclidean(X, X) <= eps) & ~np.eye(len(X), dtype=bool), min_samples)


def wrong_counts_itself_twice(X, eps, min_samples):
    return cluster_points(X, eps, min_samples - 1)


def wrong_strict_radius(X, eps, min_samples):
    return cluster_graph(km.euclidean(X, X) < eps, min_samples)


def wrong_drops_duplicates(X, eps, min_samples):
    D = km.euclidean(X, X)
    return cluster_graph((D > 0) & (eps >= D), min_samples - 1)


def wrong_squared_distances(X, eps, min_samples):
    return cluster_graph(((X[:, None] - X) ** 2).sum(axis=2) <= eps, min_samples)


def wrong_squared_eps(X, eps, min_samples):
    return cluster_points(X, eps**2, min_samples)


def wrong_manhattan(X, eps, min_samples):
    return cluster_graph(km.manhattan(X, X) <= eps, min_samples)


def wrong_ignores_min_samples(X, eps, min_samples):
    return cluster_points(X, eps, 1)


def wrong_noise_not_marked(X, eps, min_samples):
    return cluster_points(X, eps, min_samples) + 1


def wrong_one_label_for_all(X, eps, min_samples):
    return np.minimum(cluster_points(X, eps, min_samples), 0)


def wrong_expands_from_border(X, eps, min_samples):
    return cluster_points(X, eps, min_samples, can_expand=True)


def wrong_expands_from_border__union_find(X, eps, min_samples):
    is_core, labels = km.find_core_points(X, eps, min_samples), np.arange(len(X))
    is_reached = (km.euclidean(X, X) <= eps) & is_core
    for i, j in np.argwhere(is_reached):
        labels[labels == labels[i]] = labels[j]
    return np.where(is_reached.any(axis=1), labels, -1)


def wrong_border_as_noise(X, eps, min_samples):
    is_core = km.find_core_points(X, eps, min_samples)
    return np.where(is_core, cluster_points(X, eps, min_samples), -1)


def wrong_early_noise(X, eps, min_samples):
    is_core, D = km.find_core_points(X, eps, min_samples), km.euclidean(X, X)
    labels = {}
    for seed in range(len(X)):
        if seed not in labels:
            labels[seed], queue = (seed, [seed]) if is_core[seed] else (-1, [])
            for row in queue:
                for neighbor in np.flatnonzero(D[row] <= eps):
                    if neighbor not in labels:
                        labels[neighbor] = seed
                        queue += [neighbor] * int(is_core[neighbor])
    return [labels[row] for row in range(len(X))]


def wrong_overwrites_border(X, eps, min_samples):
    labels, is_core = cluster_points(X, eps, min_samples), km.find_core_points(X, eps, min_samples)
    return np.where(~is_core & (np.arange(len(X)) > labels), -1, labels)


def wrong_direct_neighbors_only(X, eps, min_samples):
    return cluster_points(X, eps, min_samples, max_depth=1)


def wrong_direct_neighbors_only__overwriting(X, eps, min_samples):
    labels = np.full(len(X), -1)
    for row in np.flatnonzero(km.find_core_points(X, eps, min_samples)):
        if labels[row] == -1:
            labels[km.euclidean(X, X)[row] <= eps] = row
    return labels


def wrong_incomplete_expansion(X, eps, min_samples):
    labels = np.full(len(X), -1)
    for row in np.flatnonzero(km.find_core_points(X, eps, min_samples)):
        label = row if labels[row] == -1 else labels[row]
        labels[(km.euclidean(X, X)[row] <= eps) & (labels == -1)] = label
    return labels


def wrong_incomplete_expansion__depth_limit(X, eps, min_samples):
    return cluster_points(X, eps, min_samples, max_depth=20)


def unnamed_small_clusters_become_noise(X, eps, min_samples):
    labels = cluster_points(X, eps, min_samples)
    return np.where((labels[:, None] == labels).sum(axis=1) <= min_samples, -1, labels)


def unnamed_noise_joins_nearest_cluster(X, eps, min_samples):
    labels = cluster_points(X, eps, min_samples)
    distances = np.where(labels >= 0, km.euclidean(X, X), np.inf)
    return np.where(distances.min(axis=1) <= 2 * eps, labels[distances.argmin(axis=1)], -1)


def unnamed_border_joins_nearest_centroid(X, eps, min_samples):
    labels, is_core = cluster_points(X, eps, min_samples), km.find_core_points(X, eps, min_samples)
    clusters = np.unique(labels[is_core])
    for row in np.flatnonzero(~is_core & (labels >= 0)):
        centroids = [X[is_core & (labels == cluster)].mean(axis=0) for cluster in clusters]
        labels[row] = clusters[km.assign(X[[row]], centroids)[0]]
    return labels


def unnamed_clusters_below_min_samples_become_noise(X, eps, min_samples):
    labels = cluster_points(X, eps, min_samples)
    return np.where((labels[:, None] == labels).sum(axis=1) < min_samples, -1, labels)
