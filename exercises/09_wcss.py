"""Exercise 9: wcss.

Read   chapter 4, "Lloyd's algorithm"
       chapters/04-lloyd/ on the site that `kmlearn learn` opens
Check  kmlearn grade wcss
Stuck  kmlearn hint wcss

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def wcss(X, labels, centers):
    """Return the within-cluster sum of squares: the cost that k-means minimises.

    It is also called the k-means objective, the inertia or the SSE. Square the
    Euclidean distance from each point to the centre that its label names, and
    sum the squares. Use the labels and centres as they are given: that centre
    need not be the nearest, nor its cluster's mean. An empty cluster adds nothing.

    Args:
        X: (n, d) array: n points, one to a row.
        labels: (n,) array: each point's cluster, from 0 to k - 1.
        centers: (k, d) array: row j is the centre of cluster j.

    Returns:
        A single number.

    Example:
        The points are 1, 2 and 5 from their centres, and 1 + 4 + 25 = 30.

        >>> X = np.array([[0, 0], [3, 0], [9, 9]])
        >>> wcss(X, np.array([0, 0, 1]), np.array([[1, 0], [6, 5]]))
        30.0
    """
    raise NotImplementedError  # Replace this line with your code.
