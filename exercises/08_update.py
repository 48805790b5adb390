"""Exercise 8: update.

Read   chapter 4, "Lloyd's algorithm"
       chapters/04-lloyd/ on the site that `kmlearn learn` opens
Check  kmlearn grade update
Stuck  kmlearn hint update

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def update(X, labels, centers):
    """Return new centres: each the mean of the points that have its label.

    Go by the labels, even where another centre is nearer. An empty cluster has
    no mean, and keeps the centre that it had.

    Args:
        X: (n, d) array: n points, one to a row.
        labels: (n,) array: each point's cluster, from 0 to k - 1.
        centers: (k, d) array: the current centres.

    Returns:
        (k, d) new array: row j is the centre of cluster j. It may hold
        fractions even when X and `centers` hold integers.

    Example:
        Cluster 0 has (0, 0) and (3, 4), cluster 1 is empty, and cluster 2 has (8, 1).

        >>> X = np.array([[0, 0], [8, 1], [3, 4]])
        >>> update(X, np.array([0, 2, 0]), np.array([[1, 1], [5, 5], [9, 0]]))
        array([[1.5, 2. ],
               [5. , 5. ],
               [8. , 1. ]])
    """
    raise NotImplementedError  # Replace this line with your code.
