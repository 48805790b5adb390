"""Exercise 24: segment.

Read   chapter 13, "Projects"
       chapters/13-projects/ on the site that `kmlearn learn` opens
Check  kmlearn grade segment
Stuck  kmlearn hint segment

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def segment(X, rng):
    """Return labels that sort a shop's customers into their hidden groups.

    There are from 2 to 8 groups, and you are not told how many. The features are
    in different units, such as pounds and visits. Once they are standardised, the
    groups are well separated, and the mean silhouette is highest at the true k.

    You may call km.kmeans. If you run Lloyd's algorithm yourself, initialise it
    with k-means++, or keep the best of at least 20 random initialisations: a
    single one often misses a group.

    Args:
        X: (n, d) array with a row for each customer. No column is constant.
        rng: a NumPy random Generator, for everything that is random.

    Returns:
        (n,) array of integers, equal for customers in the same group. Which
        integers you use is up to you.

    Example:
        By pounds alone these nine would split into low and high spenders. As
        z-scores the visits count too, and part the first three from the next three.

        >>> pounds = [1000, 1001, 1003, 1001, 1002, 1004, 9000, 9002, 9003]
        >>> visits = [1, 1, 1, 5, 5, 5, 1, 1, 1]
        >>> labels = segment(np.column_stack([pounds, visits]), np.random.default_rng(0))
        >>> sorted(np.flatnonzero(labels == j).tolist() for j in set(labels))
        [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
    """
    raise NotImplementedError  # Replace this line with your code.
