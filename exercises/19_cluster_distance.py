"""Exercise 19: cluster_distance.

Read   chapter 10, "Bottom up"
       chapters/10-bottom-up/ on the site that `kmlearn learn` opens
Check  kmlearn grade cluster_distance
Stuck  kmlearn hint cluster_distance

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def cluster_distance(A, B, method):
    """Return the distance between two clusters, by the given linkage method.

    Take the Euclidean distance from every point of A to every point of B.
    "single" is the minimum of those, "complete" the maximum, "average" the mean.

    Args:
        A: (n, d) array of one or more points.
        B: (m, d) array of one or more points.
        method: "single", "complete" or "average".

    Returns:
        One number.

    Example:
        The distances are 5, 9, 4 and 8.

        >>> A, B = np.array([[0], [1]]), np.array([[5], [9]])
        >>> [cluster_distance(A, B, m) for m in ("single", "complete", "average")]
        [4.0, 9.0, 6.5]
    """
    raise NotImplementedError  # Replace this line with your code.
