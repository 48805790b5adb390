"""Model-written answers to `random_partition`."""

import numpy as np


def right_one_of_each_then_shuffle(X, k, rng):
    return rng.permutation(np.concatenate([np.arange(k), rng.integers(k, size=len(X) - k)]))


def right_draw_again(X, k, rng):
    while True:
        labels = [int(rng.random() * k) for x in X]
        if len(set(labels)) == k:
            return labels


def right_shuffled_round_robin(X, k, rng):
    return rng.permutation(len(X)) % k


def right_repair_from_the_largest(X, k, rng):
    labels = rng.choice(k, len(X))
    for j in range(k):
        if j not in labels:
            labels[np.argmax(labels == np.bincount(labels).argmax())] = j
    return labels.astype(float)


def right_random_sizes(X, k, rng):
    boundaries = np.sort(rng.choice(len(X) - 1, k - 1, replace=False))
    return np.searchsorted(boundaries, rng.permutation(len(X)))


def wrong_label_unused(X, k, rng):
    return rng.integers(k, size=len(X))


def wrong_label_unused__never_the_last(X, k, rng):
    return rng.integers(0, k - 1, len(X))


def wrong_label_too_high(X, k, rng):
    return rng.permutation(len(X)) % k + 1


def wrong_not_random(X, k, rng):
    return np.arange(len(X)) % k


def wrong_not_random__first_points(X, k, rng):
    return np.concatenate([np.arange(k), rng.integers(k, size=len(X) - k)])


def wrong_ignores_rng(X, k, rng):
    return np.random.default_rng().permutation(len(X)) % k


def wrong_uneven_labels(X, k, rng):
    other_labels = np.round(rng.uniform(0, k - 1, len(X) - k))
    return rng.permutation(np.concatenate([np.arange(k), other_labels]))


def wrong_same_groups(X, k, rng):
    return rng.permutation(k)[np.arange(len(X)) % k]


def unnamed_one_label_too_few(X, k, rng):
    return rng.permutation(len(X) - 1) % k


def wrong_one_draw_for_all(X, k, rng):
    return rng.permutation([*range(k)] + [rng.integers(k)] * (len(X) - k))


def wrong_ignores_rng__own_seed(X, k, rng):
    return np.random.default_rng(42).permutation(len(X)) % k
