"""Model-written answers to `cut`."""

import numpy as np


def apply_merges(Z, rows):
    labels = np.arange(len(Z) + 1)
    for i in rows:
        labels[np.isin(labels, Z[i, :2])] = len(Z) + 1 + i
    return labels


def right_replay(Z, k):
    return apply_merges(Z, range(len(Z) + 1 - k))


def right_union_find(Z, k):
    n = len(Z) + 1
    parent = {int(child): n + i for i, row in enumerate(Z[: n - k]) for child in row[:2]}
    numbers, labels = {}, []
    for node in range(n):
        while node in parent:
            node = parent[node]
        labels.append(numbers.setdefault(node, len(numbers) + 1))
    return labels


def right_top_down_any_tie(Z, k):
    n = len(Z) + 1

    def get_leaves(node):
        return (
            [node] if node < n else [i for child in Z[node - n, :2] for i in get_leaves(int(child))]
        )

    roots = [2 * n - 2]
    while len(roots) < k:
        highest = max((node for node in roots if node >= n), key=lambda node: Z[node - n, 2])
        roots.remove(highest)
        roots += Z[highest - n, :2].astype(int).tolist()
    labels = np.zeros(n)
    for label, node in enumerate(roots):
        labels[get_leaves(node)] = label
    return labels


def wrong_one_merge_too_many(Z, k):
    return apply_merges(Z, range(len(Z))[: len(Z) + 2 - k])


def wrong_one_merge_too_many__crashes_at_the_top(Z, k):
    return apply_merges(Z, range(len(Z) + 2 - k))


def wrong_one_merge_too_few(Z, k):
    return apply_merges(Z, range(len(Z) - k))


def wrong_one_merge_too_few__negative_slice(Z, k):
    return apply_merges(Z, range(len(Z))[: len(Z) - k])


def wrong_cuts_by_height(Z, k):
    return apply_merges(Z, np.flatnonzero(Z[:, 2] <= Z[len(Z) - k, 2]) if k <= len(Z) else [])


def wrong_cuts_by_height__below_the_next(Z, k):
    return apply_merges(Z, np.flatnonzero(Z[:, 2] < (Z[1 - k, 2] if k > 1 else np.inf)))


def wrong_cuts_by_height__k_as_height(Z, k):
    return apply_merges(Z, np.flatnonzero(Z[:, 2] <= k))


def wrong_direct_children_only(Z, k):
    n = len(Z) + 1
    labels = np.arange(2 * n - 1)
    for i in range(n - k):
        labels[int(Z[i, 0])] = labels[int(Z[i, 1])] = n + i
    return labels[:n]


def wrong_makes_k_merges(Z, k):
    return apply_merges(Z, range(len(Z))[:k])


def unnamed_new_clusters_numbered_from_n_minus_one(Z, k):
    labels = np.arange(len(Z) + 1)
    for i in range(len(Z) + 1 - k):
        labels[np.isin(labels, Z[i, :2])] = len(Z) + i
    return labels


def unnamed_equal_runs(Z, k):
    return np.arange(len(Z) + 1) * k // (len(Z) + 1)


def wrong_returns_groups(Z, k):
    n = len(Z) + 1
    groups = {row: [row] for row in range(n)}
    for i in range(n - k):
        groups[n + i] = groups.pop(int(Z[i, 0])) + groups.pop(int(Z[i, 1]))
    return list(groups.values())
