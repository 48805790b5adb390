"""Model-written answers to `adjusted_rand`."""

import itertools
import math
from collections import Counter

import numpy as np


def right_contingency_table(a, b):
    table = np.zeros((a.max() + 1, b.max() + 1))
    for i, j in zip(a, b, strict=False):
        table[i, j] += 1
    sizes = table, table.sum(axis=1), table.sum(axis=0), len(a)
    in_both, in_a, in_b, total = (np.sum(m * (m - 1) / 2) for m in sizes)
    expected = in_a * in_b / total
    return (in_both - expected) / ((in_a + in_b) / 2 - expected)


def right_every_pair(a, b):
    pairs = itertools.combinations(range(len(a)), 2)
    counts = Counter((bool(a[i] == a[j]), bool(b[i] == b[j])) for i, j in pairs)
    tp, fn, fp, tn = (counts[key] for key in itertools.product([True, False], repeat=2))
    return 2 * (tp * tn - fn * fp) / ((tp + fn) * (fn + tn) + (tp + fp) * (fp + tn))


def right_ordered_pairs_in_int32(a, b):
    in_both, in_a, in_b, total = (
        np.sum((labels[:, None] == labels) & (labels[:, None] >= 0), dtype=np.int32)
        - np.int32(len(a))
        for labels in (a * len(b) + b, a, b, np.zeros_like(a))
    )
    return (2 * (in_both * total - in_a * in_b)) / ((in_a + in_b) * total - 2 * in_a * in_b)


def count_pairs(a, b, pair_formula=lambda m: math.comb(m, 2)):
    labelings = zip(a, b, strict=False), a, b, [0] * len(a)
    return [sum(map(pair_formula, Counter(labels).values())) for labels in labelings]


def compute_index(in_both, in_a, in_b, total):
    expected = in_a * in_b / total
    return (in_both - expected) / ((in_a + in_b) / 2 - expected)


def wrong_plain_rand(a, b):
    pairs = itertools.combinations(range(len(a)), 2)
    return np.mean([(a[i] == a[j]) == (b[i] == b[j]) for i, j in pairs])


def wrong_equal_labels(a, b):
    return (a == b).sum() / len(a)


def wrong_squared_counts(a, b):
    return compute_index(*count_pairs(a, b, lambda m: m**2 / 2))


def wrong_squared_counts__total_only(a, b):
    return compute_index(*count_pairs(a, b)[:3], len(a) ** 2)


def wrong_counts_self_pairs(a, b):
    return compute_index(*count_pairs(a, b, lambda m: m * (m + 1) / 2))


def wrong_wrong_total(a, b):
    return compute_index(*count_pairs(a, b)[:3], len(a))


def wrong_pairs_counted_twice(a, b):
    return compute_index(*count_pairs(a, b)[:3], len(a) * (len(a) - 1))


def wrong_not_adjusted(a, b):
    in_both, in_a, in_b, total = count_pairs(a, b)
    return (in_both - in_a * in_b / total) / ((in_a + in_b) / 2)


def wrong_wrong_maximum(a, b):
    in_both, in_a, in_b, total = count_pairs(a, b)
    return (in_both - in_a * in_b / total) / (in_a + in_b - in_a * in_b / total)


def wrong_integer_truncation(a, b):
    in_both, in_a, in_b, total = count_pairs(a, b)
    expected = in_a * in_b // total
    return (in_both - expected) / ((in_a + in_b) / 2 - expected)


def wrong_diagonal_only(a, b):
    in_both = sum(math.comb(m, 2) for m in Counter(a[a == b]).values())
    return compute_index(in_both, *count_pairs(a, b)[1:])


def wrong_negative_clipped(a, b):
    return max(0, compute_index(*count_pairs(a, b)))


def unnamed_labels_joined_as_text(a, b):
    in_both = count_pairs([f"{i}{j}" for i, j in zip(a, b, strict=False)], b)[1]
    return compute_index(in_both, *count_pairs(a, b)[1:])


def unnamed_cell_index_from_the_wrong_labeling(a, b):
    in_both = count_pairs(a * (a.max() + 1) + b, b)[1]
    return compute_index(in_both, *count_pairs(a, b)[1:])


def unnamed_geometric_mean(a, b):
    in_both, in_a, in_b, total = count_pairs(a, b)
    return (in_both - in_a * in_b / total) / (np.sqrt(in_a * in_b) - in_a * in_b / total)


def unnamed_at_most_ten_clusters(a, b):
    return compute_index(count_pairs(10 * a + b, b)[1], *count_pairs(a, b)[1:])
