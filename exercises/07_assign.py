"""Exercise 7: assign.

Read   chapter 4, "Lloyd's algorithm"
       chapters/04-lloyd/ on the site that `kmlearn learn` opens
Check  kmlearn grade assign
Stuck  kmlearn hint assign

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def assign(X, centers):
    """Return, for each point, the index of its nearest centre.

    Distance is Euclidean. A centre's index is its row in `centers`, counting
    from 0. If several centres are equally near, any of them will do.

    Args:
        X: (n, d) array: n points, one to a row.
        centers: (k, d) array: k centres, one to a row.

    Returns:
        (n,) array of labels: integers from 0 to k - 1.

    Example:
        The point (0, 0) is 8 from centre 0 and 5 from centre 1, so its label is 1.

        >>> assign(np.array([[0, 0], [9, 1], [3, 5]]), np.array([[8, 0], [3, 4]]))
        array([1, 0, 1])
    """
    raise NotImplementedError  # Replace this line with your code.
