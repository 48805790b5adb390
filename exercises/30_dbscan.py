"""Exercise 30: dbscan.

Read   chapter 16, "Density: DBSCAN"
       chapters/16-dbscan/ on the site that `kmlearn learn` opens
Check  kmlearn grade dbscan
Stuck  kmlearn hint dbscan

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def dbscan(X, eps, min_samples):
    """Return the DBSCAN label of each point, with -1 for noise.

    Core points are as in find_core_points: at least min_samples points, including
    the point itself, lie at a Euclidean distance of at most eps. Core points that
    are within eps of each other share a cluster, and so do chains of them.

    Any other point within eps of a core point is a border point. It joins that
    point's cluster (any one, if there are several), but does not extend it. The
    remaining points are noise.

    Args:
        X: (n, d) array: n points, one to a row.
        eps: the radius of a neighbourhood, above 0.
        min_samples: the number of neighbours that makes a core point, 1 or more.

    Returns:
        (n,) array of integers: -1 for noise, and otherwise equal for points in the
        same cluster. Which integers you use for the clusters is up to you.

    Example:
        1 and 2 are core points, 0 and 3 are their border points, and 9 is noise.

        >>> dbscan(np.array([[0], [1], [2], [3], [9]]), 1.5, 3)
        array([ 0,  0,  0,  0, -1])
    """
    raise NotImplementedError  # Replace this line with your code.
