"""Model-written answers to `cluster_distance`."""

import math

import numpy as np

import kmlearn as km


def right_matrix(A, B, method):
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](km.euclidean(A, B))


def right_sorted_pairs(A, B, method):
    pairs = sorted(math.dist(a, b) for a in A for b in B)
    if method == "average":
        return sum(pairs) / len(pairs)
    return pairs[0 if method == "single" else -1]


def right_row_by_row(A, B, method):
    reduce = getattr(np, {"single": "min", "complete": "max", "average": "mean"}[method])
    return np.float32(reduce([reduce(np.linalg.norm(B - a, axis=1)) for a in A]))


def select_by_method(method, single, complete, average):
    return {"single": single, "complete": complete, "average": average}[method]


def compute_centroid_distance(A, B):
    return np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))


def wrong_min_max_swapped(A, B, method):
    D = km.euclidean(A, B)
    return select_by_method(method, D.max(), D.min(), D.mean())


def wrong_centroid_distance(A, B, method):
    D = km.euclidean(A, B)
    return select_by_method(method, D.min(), D.max(), compute_centroid_distance(A, B))


def wrong_centroid_distance__every_method(A, B, method):
    return compute_centroid_distance(A, B)


def wrong_squared_distances(A, B, method):
    D = ((A[:, None] - B) ** 2).sum(axis=2)
    return select_by_method(method, D.min(), D.max(), D.mean())


def wrong_squared_distances__root_last(A, B, method):
    D = ((A[:, None] - B) ** 2).sum(axis=2)
    return np.sqrt(select_by_method(method, D.min(), D.max(), D.mean()))


def wrong_manhattan(A, B, method):
    D = km.manhattan(A, B)
    return select_by_method(method, D.min(), D.max(), D.mean())


def wrong_not_divided_by_pairs(A, B, method):
    D = km.euclidean(A, B)
    return select_by_method(method, D.min(), D.max(), D.sum() / (len(A) + len(B)))


def wrong_not_divided_by_pairs__sum(A, B, method):
    D = km.euclidean(A, B)
    return select_by_method(method, D.min(), D.max(), D.sum())


def wrong_ignores_method(A, B, method):
    return km.euclidean(A, B).min()


def wrong_squared_distances__also_swapped(A, B, method):
    D = km.euclidean(A, B) ** 2
    return select_by_method(method, D.max(), D.min(), D.mean())


def unnamed_skips_zeros(A, B, method):
    D = km.euclidean(A, B)
    return select_by_method(method, min(D[D > 0], default=0), D.max(), D.mean())


def unnamed_median(A, B, method):
    D = km.euclidean(A, B)
    return select_by_method(method, D.min(), D.max(), np.median(D))


def solve_with_initial_minimum(minimum, A, B, method):
    D = km.euclidean(A, B)
    return {"single": min(minimum, *D.flat), "complete": D.max(), "average": D.mean()}[method]


def wrong_fixed_starting_value(A, B, method):
    return solve_with_initial_minimum(999, A, B, method)


def wrong_fixed_starting_value__zero(A, B, method):
    return solve_with_initial_minimum(0, A, B, method)


def wrong_no_axis(A, B, method):
    distances = [np.linalg.norm(a - B) for a in A]
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](distances)
