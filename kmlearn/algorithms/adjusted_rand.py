"""The adjusted Rand index: agreement of two labelings beyond chance.

It counts the pairs of points that both labelings put together
(Hubert and Arabie, 1985).
"""

import numpy as np

from kmlearn.core.types import Ints


def count_pairs(labels: Ints) -> int:
    """Count the pairs of points that have equal `labels`."""
    _, sizes = np.unique(labels, return_counts=True)
    return sum(size * (size - 1) // 2 for size in sizes.tolist())


def adjusted_rand(a: Ints, b: Ints) -> float:
    """Return the adjusted Rand index of the labels `a` and `b`."""
    total = len(a) * (len(a) - 1) // 2
    in_a, in_b = count_pairs(a), count_pairs(b)
    if in_a == in_b and in_a in (0, total):
        return 1.0  # equal labelings for which the formula is 0 / 0
    cells = a.astype(np.int64) * (b.max() + 1) + b
    in_both = count_pairs(cells)
    expected = in_a * in_b / total
    maximum = (in_a + in_b) / 2
    return (in_both - expected) / (maximum - expected)
