"""Exercise 2: euclidean.

Read   chapter 2, "What is close?"
       chapters/02-distance/ on the site that `kmlearn learn` opens
Check  kmlearn grade euclidean
Stuck  kmlearn hint euclidean

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def euclidean(X, Y):
    """Return the Euclidean distance from every point of X to every point of Y.

    This is the straight-line distance. For two points, square the difference in
    each feature, sum the squares, and take the square root. A point is at
    distance 0 from itself.

    Args:
        X: (n, d) array: n points, one to a row.
        Y: (m, d) array: m points, one to a row.

    Returns:
        (n, m) array: entry [i, j] is the distance from X[i] to Y[j].

    Example:
        From (0, 0) to (3, 4) is the square root of 9 + 16, which is 5.

        >>> X = np.array([[0, 0], [3, 0]])
        >>> euclidean(X, np.array([[3, 4], [3, 0], [-5, 0]]))
        array([[5., 3., 5.],
               [4., 0., 8.]])
    """
    raise NotImplementedError  # Replace this line with your code.
