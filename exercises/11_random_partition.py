"""Exercise 11: random_partition.

Read   chapter 5, "Bad starts"
       chapters/05-bad-starts/ on the site that `kmlearn learn` opens
Check  kmlearn grade random_partition
Stuck  kmlearn hint random_partition

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def random_partition(X, k, rng):
    """Return a random label for each point, with every one of the k labels used.

    Each point should be about as likely to get one label as another, and which
    points share a label should be random too. The cluster sizes may be equal or
    not. Draw from `rng` alone, in any way you like, so that the same seed gives
    the same labels.

    Args:
        X: (n, d) array. Only the number of points matters.
        k: the number of labels, from 1 to n.
        rng: a NumPy random Generator.

    Returns:
        (n,) array of labels: integers from 0 to k - 1, each at least once.

    Example:
        For five points and k = 3, [2, 0, 2, 1, 0] will do.
        [2, 0, 2, 2, 0] will not, since it lacks the label 1.

        >>> labels = random_partition(np.zeros((5, 2)), 3, np.random.default_rng(0))
        >>> len(labels), np.unique(labels)
        (5, array([0, 1, 2]))
    """
    raise NotImplementedError  # Replace this line with your code.
