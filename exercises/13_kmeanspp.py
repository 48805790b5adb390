"""Exercise 13: kmeanspp.

Read   chapter 6, "k-means++"
       chapters/06-kmeanspp/ on the site that `kmlearn learn` opens
Check  kmlearn grade kmeanspp
Stuck  kmlearn hint kmeanspp

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def kmeanspp(X, k, rng):
    """Return k of the points as initial centres, chosen by k-means++.

    The first centre is a row of X, each row equally likely. For every later one,
    let D be a point's Euclidean distance to the nearest centre chosen so far:
    draw one row, with probability proportional to D².

    Draw only from `rng`, in any way you like. The grader calls your function
    many times, and counts which centres come up, in whatever order.

    Args:
        X: (n, d) array of points, at least k of them distinct.
        k: the number of centres, 1 or more.
        rng: a NumPy random Generator.

    Returns:
        (k, d) array of centres: the points themselves, not their row indices.

    Example:
        If 0 comes first, D² is 0, 1 and 9, so the next centre is 1 with
        probability 1/10 and 3 with probability 9/10.

        >>> kmeanspp(np.array([[0], [1], [3]]), 2, np.random.default_rng(0)).shape
        (2, 1)
    """
    raise NotImplementedError  # Replace this line with your code.
