"""Exercise 10: lloyd.

Read   chapter 4, "Lloyd's algorithm"
       chapters/04-lloyd/ on the site that `kmlearn learn` opens
Check  kmlearn grade lloyd
Stuck  kmlearn hint lloyd

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def lloyd(X, centers):
    """Run Lloyd's algorithm, yielding (labels, centers) after each iteration.

    An iteration assigns each point to a nearest centre, moves each centre to the
    mean of its points, and then yields those labels with the updated centres.
    There is always a first iteration. Continue until the labels stop changing,
    which can take up to 100 iterations; it is fine to yield the last state twice.
    Do not change an array after you have yielded it.

    Args:
        X: (n, d) array: n points, one to a row.
        centers: (k, d) array: the initial centres. No cluster will become empty.

    Yields:
        (labels, centers): an (n,) and a (k, d) array.

    Example:
        Once the centres have moved to 0 and 6, the point 2 changes cluster.

        >>> X = np.array([[0], [2], [10]])
        >>> for labels, centers in lloyd(X, np.array([[0], [3]])):
        ...     print(labels, centers.tolist())
        [0 1 1] [[0.0], [6.0]]
        [0 0 1] [[1.0], [10.0]]
    """
    raise NotImplementedError  # Replace this line with your code.
