"""Model-written answers to `kmeanspp`."""

import math

import numpy as np

import kmlearn as km


def sample_centers(X, k, rng, compute_weights, first=None, with_replacement=True):
    rows = [rng.integers(len(X)) if first is None else first]
    D = np.linalg.norm(X[:, None] - X, axis=2)
    while len(rows) < k:
        weights = compute_weights(D[:, rows])
        weights[rows] *= with_replacement
        rows.append(rng.multinomial(1, weights / weights.sum()).argmax())
    return X[rows]


def compute_d_squared(D):
    return D.min(axis=1) ** 2


def right_choice(X, k, rng):
    centers = [rng.choice(X)]
    for _ in range(k - 1):
        weights = km.euclidean(X, centers).min(axis=1) ** 2
        centers.append(rng.choice(X, p=weights / weights.sum()))
    return np.array(centers)


def right_cumulative_sum(X, k, rng):
    points = X.tolist()
    centers = [points[int(rng.random() * len(points))]]
    while len(centers) < k:
        weights = [min(math.dist(point, c) for c in centers) ** 2 for point in points]
        threshold, i = rng.uniform(0, sum(weights)), 0
        while threshold >= weights[i]:
            threshold -= weights[i]
            i += 1
        centers.append(points[i])
    return centers


def right_exponential_keys_in_row_order(X, k, rng):
    chosen, nearest = np.zeros(len(X), dtype=bool), np.full(len(X), np.inf)
    row = rng.permutation(len(X))[0]
    for _ in range(k):
        chosen[row] = True
        nearest = np.minimum(nearest, ((X - X[row]) ** 2).sum(axis=1))
        row = np.argmax(nearest / rng.exponential(size=len(X)))
    return X[chosen].astype(np.float32)


def wrong_not_squared(X, k, rng):
    return sample_centers(X, k, rng, lambda D: D.min(axis=1))


def wrong_squared_twice(X, k, rng):
    return sample_centers(X, k, rng, lambda D: compute_d_squared(D**2))


def wrong_always_farthest(X, k, rng):
    return sample_centers(X, k, rng, lambda D: np.eye(len(D))[compute_d_squared(D).argmax()])


def wrong_uniform(X, k, rng):
    return X[rng.choice(len(X), k, replace=False)]


def wrong_uniform__with_repeats(X, k, rng):
    return X[rng.integers(len(X), size=k)]


def wrong_newest_center_only(X, k, rng):
    return sample_centers(X, k, rng, lambda D: D[:, -1] ** 2)


def wrong_first_center_only(X, k, rng):
    return sample_centers(X, k, rng, lambda D: D[:, 0] ** 2)


def wrong_sum_over_centers(X, k, rng):
    return sample_centers(X, k, rng, lambda D: (D**2).sum(axis=1))


def wrong_sum_over_centers__mean_then_squared(X, k, rng):
    return sample_centers(X, k, rng, lambda D: D.mean(axis=1) ** 2, with_replacement=False)


def wrong_farthest_center(X, k, rng):
    return sample_centers(X, k, rng, lambda D: D.max(axis=1) ** 2)


def wrong_fixed_first_center(X, k, rng):
    return sample_centers(X, k, rng, compute_d_squared, first=0)


def wrong_row_numbers(X, k, rng):
    return [
        (center == X).all(axis=1).argmax()
        for center in sample_centers(X, k, rng, compute_d_squared)
    ]


def wrong_ignores_rng(X, k, rng):
    return sample_centers(X, k, np.random.default_rng(), compute_d_squared)


def unnamed_never_starts_at_the_last_row(X, k, rng):
    return sample_centers(X, k, rng, compute_d_squared, first=rng.integers(len(X) - 1))


def unnamed_newest_and_not_squared(X, k, rng):
    return sample_centers(X, k, rng, lambda D: D[:, -1].copy())


def unnamed_one_number_for_all_picks(X, k, rng):
    rows, probability = [rng.integers(len(X))], rng.random()
    while len(rows) < k:
        totals = np.cumsum(((X[:, None] - X[rows]) ** 2).sum(axis=2).min(axis=1))
        rows.append(np.searchsorted(totals, probability * totals[-1]))
    return X[rows]


def wrong_farthest_center__no_repeats(X, k, rng):
    return sample_centers(X, k, rng, lambda D: D.max(axis=1) ** 2 * D.all(axis=1))


def wrong_always_farthest__no_repeats(X, k, rng):
    rows = [rng.integers(len(X))]
    while len(rows) < k:
        other_rows = [row for row in range(len(X)) if row not in rows]
        rows.append(max(other_rows, key=lambda row: min(math.dist(X[row], X[c]) for c in rows)))
    return X[rows]


def wrong_fixed_first_center__returned_last(X, k, rng):
    return sample_centers(X, k, rng, compute_d_squared, first=0)[::-1]


def unnamed_a_little_weight_for_every_point(X, k, rng):
    return sample_centers(
        X,
        k,
        rng,
        lambda D: (compute_d_squared(D) + compute_d_squared(D).mean() / 10) * D.all(axis=1),
    )


def unnamed_never_starts_from_the_last_row(X, k, rng):
    rows = [rng.integers(max(1, len(X) - 1))]
    while len(rows) < k:
        weights = km.euclidean(X, X[rows]).min(axis=1) ** 2
        rows.append(rng.choice(len(X), p=weights / weights.sum()))
    return X[rows]
