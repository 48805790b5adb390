"""Model-written answers to `segment`."""

import numpy as np

import kmlearn as km


def cluster_each_k(X, rng, ks=range(2, 9)):
    return [km.kmeans(X, k, rng=rng).labels for k in ks]


def select_best_silhouette(X, clusterings):
    return max(clusterings, key=lambda labels: km.silhouette(X, labels).mean())


def right_kmeans(X, rng):
    return select_best_silhouette(km.zscore(X), cluster_each_k(km.zscore(X), rng))


def right_by_hand_from_one_start(X, rng):
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    clusterings = []
    for k in range(2, 9):
        centers = km.kmeanspp(Z, k, rng)
        for _ in range(5):
            labels = np.linalg.norm(Z[:, None] - centers, axis=2).argmin(axis=1)
            centers = km.update(Z, labels, centers)
        clusterings.append(labels)
    return (select_best_silhouette(Z, clusterings) + 1).tolist()


def right_linkage(X, rng):
    Z = km.minmax(X)
    linkage_matrix = km.linkage(Z, "average")
    return select_best_silhouette(Z, [km.cut(linkage_matrix, k) for k in range(2, 9)]).astype(float)


def wrong_no_scaling(X, rng):
    return select_best_silhouette(X, cluster_each_k(X, rng))


def wrong_no_scaling__only_for_the_score(X, rng):
    return select_best_silhouette(km.zscore(X), cluster_each_k(X, rng))


def wrong_no_scaling__only_for_kmeans(X, rng):
    return select_best_silhouette(X, cluster_each_k(km.zscore(X), rng))


def wrong_fixed_k(X, rng):
    return km.kmeans(km.zscore(X), 3, rng=rng).labels


def wrong_fixed_k__five_from_one_start(X, rng):
    return km.lloyd(km.zscore(X), km.random_points(km.zscore(X), 5, rng)).labels


def wrong_largest_k(X, rng):
    return cluster_each_k(km.zscore(X), rng)[-1]


def wrong_divides_by_variance(X, rng):
    return select_best_silhouette(X / X.var(axis=0), cluster_each_k(X / X.var(axis=0), rng))


def unnamed_stops_at_seven(X, rng):
    return select_best_silhouette(km.zscore(X), cluster_each_k(km.zscore(X), rng, range(2, 8)))


def unnamed_narrowest(X, rng):
    Z = km.zscore(X)
    return min(cluster_each_k(Z, rng), key=lambda labels: km.silhouette(Z, labels).mean())


def unnamed_first_two_columns(X, rng):
    return select_best_silhouette(km.zscore(X[:, :2]), cluster_each_k(km.zscore(X[:, :2]), rng))


def unnamed_starts_at_three(X, rng):
    return select_best_silhouette(km.zscore(X), cluster_each_k(km.zscore(X), rng, range(3, 9)))


def unnamed_skips_six(X, rng):
    return select_best_silhouette(
        km.zscore(X), cluster_each_k(km.zscore(X), rng, [2, 3, 4, 5, 7, 8])
    )


def unnamed_skips_seven(X, rng):
    return select_best_silhouette(
        km.zscore(X), cluster_each_k(km.zscore(X), rng, [2, 3, 4, 5, 6, 8])
    )


def right_twenty_random_starts(X, rng):
    Z = km.zscore(X)
    starts = [[km.random_points(Z, k, rng) for _ in range(20)] for k in range(2, 9)]
    return select_best_silhouette(Z, [km.restarts(Z, k_starts).labels for k_starts in starts])


def wrong_fixed_k__medians(X, rng):
    return km.kmedians(km.zscore(X), km.kmeanspp(km.zscore(X), 3, rng)).labels


def unnamed_one_random_start(X, rng):
    Z = km.zscore(X)
    return select_best_silhouette(
        Z, [km.lloyd(Z, km.random_points(Z, k, rng)).labels for k in range(2, 9)]
    )


def unnamed_stops_at_the_first_fall(X, rng):
    Z = km.zscore(X)
    best, *others = cluster_each_k(Z, rng)
    for labels in others:
        if select_best_silhouette(Z, [best, labels]) is best:
            break
        best = labels
    return best
