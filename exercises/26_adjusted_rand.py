"""Exercise 26: adjusted_rand.

Read   chapter 14, "Validating a clustering"
       chapters/14-validation/ on the site that `kmlearn learn` opens
Check  kmlearn grade adjusted_rand
Stuck  kmlearn hint adjusted_rand

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def adjusted_rand(a, b):
    """Return the adjusted Rand index of two labelings of the same points.

    Build the contingency table: entry [i, j] counts the points that have label i
    in a and label j in b. A group of m points holds m * (m - 1) / 2 pairs. Count
    the pairs in each cell, in each row total and in each column total, and sum
    them to get in_both, in_a and in_b. With total for the pairs of all n points,

        by_chance = in_a * in_b / total
        maximum = (in_a + in_b) / 2
        index = (in_both - by_chance) / (maximum - by_chance)

    Args:
        a: (n,) array of labels that count from 0, all in use.
        b: (n,) array of the same kind. It may have another number of clusters.
            maximum - by_chance is never 0.

    Returns:
        One number: 1 for the same partition, however it is numbered, and about 0
        for unrelated ones. It can be negative.

    Example:
        The table is [[2, 1], [0, 1], [0, 1]], so in_both = 1, in_a = 3, in_b = 4
        and total = 10. The index is (1 - 1.2) / (3.5 - 1.2).

        >>> round(adjusted_rand(np.array([0, 0, 0, 1, 2]), np.array([0, 0, 1, 1, 1])), 3)
        -0.087
    """
    raise NotImplementedError  # Replace this line with your code.
