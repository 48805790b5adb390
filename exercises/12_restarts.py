"""Exercise 12: restarts.

Read   chapter 5, "Bad starts"
       chapters/05-bad-starts/ on the site that `kmlearn learn` opens
Check  kmlearn grade restarts
Stuck  kmlearn hint restarts

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def restarts(X, starts):
    """Run Lloyd's algorithm from each initialisation, and return the lowest-cost run.

    Take each run to convergence, where the labels stop changing: that can take up
    to 100 iterations. Its cost is the within-cluster sum of squares there. If
    several runs share the lowest cost, any of them will do. km.lloyd(X, centers)
    makes one whole run, and its result has the fields `labels`, `centers` and
    `tot_withinss`, the cost.

    Args:
        X: (n, d) array: n points, one to a row.
        starts: (r, k, d) array: starts[i] holds the k initial centres of run i.
            No cluster will become empty.

    Returns:
        (labels, centers): the (n,) and (k, d) arrays that the best run ends with.

    Example:
        The first run ends with {0, 2} and {10, 12, 24}, at a cost of 116.7.
        The second ends with {0, 2, 10, 12} and {24}, at 104, and so it wins.

        >>> X = np.array([[0], [2], [10], [12], [24]])
        >>> labels, centers = restarts(X, np.array([[[1], [11]], [[10], [24]]]))
        >>> print(labels, centers.tolist())
        [0 0 0 0 1] [[6.0], [24.0]]
    """
    raise NotImplementedError  # Replace this line with your code.
