"""Model-written answers to `agglomerate`."""

import itertools
import math
import statistics

import numpy as np

import kmlearn as km


def generate_merges(X, distance, pairs=itertools.combinations, left=1):
    clusters = [[i] for i in range(len(X))]
    while len(clusters) > left:
        a, b = min(pairs(clusters, 2), key=lambda pair: distance(X[pair[0]], X[pair[1]]))
        yield a, b, distance(X[a], X[b])
        clusters = [rows for rows in clusters if rows not in (a, b)] + [a + b]


def create_linkage(method, distance=math.dist):
    reduce = {"single": min, "complete": max, "average": statistics.fmean}[method]
    return lambda A, B: reduce([distance(a, b) for a in A.tolist() for b in B.tolist()])


def merge_with_matrix_updates(X, method, average):
    D = np.linalg.norm(X[:, None] - X, axis=2)
    np.fill_diagonal(D, np.inf)
    rows = [np.array([i], dtype=np.int32) for i in range(len(X))]
    for _ in range(len(X) - 1):
        j, i = np.unravel_index(D.argmin(), D.shape)
        yield rows[i], rows[j], D[i, j]
        if method == "average":
            D[i] = average(D[i], D[j], len(rows[i]), len(rows[j]))
        else:
            D[i] = (np.minimum if method == "single" else np.maximum)(D[i], D[j])
        D[:, i] = D[i]
        D[j] = D[:, j] = D[i, i] = np.inf
        rows[i] = np.concatenate([rows[i], rows[j]])


def right_earlier_exercise(X, method):
    yield from generate_merges(X, lambda A, B: km.cluster_distance(A, B, method))


def right_updated_matrix(X, method):
    yield from merge_with_matrix_updates(X, method, lambda p, q, m, n: (m * p + n * q) / (m + n))


def right_sets_last_tie(X, method):
    clusters = [{i} for i in range(len(X))]
    while len(clusters) > 1:
        height = math.inf
        for i in range(len(clusters)):
            for j in range(i):
                pairs = [math.dist(X[p], X[q]) for p in clusters[i] for q in clusters[j]]
                linkage = {"single": min(pairs), "complete": max(pairs)}
                if (distance := linkage.get(method, sum(pairs) / len(pairs))) <= height:
                    height, best = distance, (i, j)
        a, b = clusters.pop(best[0]), clusters.pop(best[1])
        clusters.append(a | b)
        yield [a, frozenset(b), np.float32(height)]


def wrong_merges_with_itself(X, method):
    D = km.euclidean(X, X)
    for _ in range(len(X) - 1):
        i, j = np.unravel_index(D.argmin(), D.shape)
        yield [i], [j], D[i, j]


def wrong_merges_with_itself__inner_loop_from_i(X, method):
    clusters = [[i] for i in range(len(X))]
    while len(clusters) > 1:
        pairs = itertools.combinations_with_replacement(range(len(clusters)), 2)
        height, i, j = min(
            (create_linkage(method)(X[clusters[i]], X[clusters[j]]), i, j) for i, j in pairs
        )
        yield clusters[i], clusters[j], height
        clusters[i] = clusters[i] + clusters[j]
        del clusters[j]


def wrong_average_ignores_sizes(X, method):
    yield from merge_with_matrix_updates(X, method, lambda p, q, m, n: (p + q) / 2)


def wrong_squared_heights(X, method):
    yield from generate_merges(X, create_linkage(method, lambda a, b: math.dist(a, b) ** 2))


def wrong_squared_heights__afterwards(X, method):
    for a, b, height in generate_merges(X, create_linkage(method)):
        yield a, b, height**2


def wrong_stops_early(X, method):
    yield from generate_merges(X, create_linkage(method), left=2)


def wrong_stops_early__after_one(X, method):
    yield from itertools.islice(generate_merges(X, create_linkage(method)), 1)


def wrong_centroid_distance(X, method):
    def compute_centroid_distance(A, B):
        return np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))

    yield from generate_merges(
        X, compute_centroid_distance if method == "average" else create_linkage(method)
    )


def wrong_min_max_swapped(X, method):
    yield from generate_merges(
        X, create_linkage({"single": "complete", "complete": "single"}.get(method, method))
    )


def wrong_ignores_method(X, method):
    yield from generate_merges(X, create_linkage("single"))


def wrong_yields_after_merging(X, method):
    for a, b, height in generate_merges(X, create_linkage(method)):
        yield a + b, b, height


def wrong_returns_instead_of_yielding(X, method):
    return list(generate_merges(X, create_linkage(method)))


def wrong_reused_array(X, method):
    for a, b, height in generate_merges(X, create_linkage(method)):
        rows = list(a)
        yield rows, b, height
        rows.extend(b)


def unnamed_neighbours_in_the_list_only(X, method):
    yield from generate_merges(
        X, create_linkage(method), pairs=lambda clusters, _: itertools.pairwise(clusters)
    )


def unnamed_manhattan(X, method):
    yield from generate_merges(
        X, create_linkage(method, lambda a, b: np.abs(np.subtract(a, b)).sum())
    )


def unnamed_skips_zero_distances(X, method):
    yield from generate_merges(X, lambda A, B: create_linkage(method)(A, B) or 1e9)


def wrong_fixed_starting_value(X, method):
    clusters = [[row] for row in range(len(X))]
    while len(clusters) > 1:
        minimum, pair = 9999, (0, 1)
        for j in range(len(clusters)):
            for i in range(j):
                distance = km.cluster_distance(X[clusters[i]], X[clusters[j]], method)
                if distance < minimum:
                    minimum, pair = distance, (i, j)
        b, a = clusters.pop(pair[1]), clusters.pop(pair[0])
        yield a, b, minimum
        clusters.append(a + b)


def wrong_fixed_starting_value__on_the_diagonal(X, method):
    clusters = [[row] for row in range(len(X))]
    while len(clusters) > 1:
        pairs = itertools.product(clusters, repeat=2)
        distances = [
            (9999 if a is b else km.cluster_distance(X[a], X[b], method), a, b) for a, b in pairs
        ]
        height, a, b = min(distances)
        yield a, b, height
        clusters = [rows for rows in clusters if rows not in (a, b)] + [a + b]
