"""Exercise 3: manhattan.

Read   chapter 2, "What is close?"
       chapters/02-distance/ on the site that `kmlearn learn` opens
Check  kmlearn grade manhattan
Stuck  kmlearn hint manhattan

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def manhattan(X, Y):
    """Return the Manhattan distance from every point of X to every point of Y.

    For two points, take the absolute difference in each feature, and sum those:
    it is the length of a walk along a grid of streets.

    Args:
        X: (n, d) array: n points, one to a row.
        Y: (m, d) array: m points, one to a row.

    Returns:
        (n, m) array: entry [i, j] is the distance from X[i] to Y[j].

    Example:
        From (0, 0) to (3, -4) is 3 across and 4 down, which makes 7.

        >>> X = np.array([[0, 0], [3, 1]])
        >>> manhattan(X, np.array([[3, -4], [3, 1], [1, 2]]))
        array([[7., 4., 3.],
               [5., 0., 3.]])
    """
    raise NotImplementedError  # Replace this line with your code.
