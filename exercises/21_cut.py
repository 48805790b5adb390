"""Exercise 21: cut.

Read   chapter 10, "Bottom up"
       chapters/10-bottom-up/ on the site that `kmlearn learn` opens
Check  kmlearn grade cut
Stuck  kmlearn hint cut

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def cut(Z, k):
    """Return the labels of the k clusters that the first n - k merges leave.

    The n points are the clusters 0 to n - 1. Row i of Z is (a, b, height, size):
    it merges the clusters a and b into a new cluster, whose index is n + i.
    Heights never decrease, but they may be equal, and there must still be exactly
    k clusters.

    Args:
        Z: (n - 1, 4) array of floats, the linkage matrix of n >= 2 points.
        k: the number of clusters, from 1 to n.

    Returns:
        (n,) array of integers, equal for points in the same cluster. Which
        integers you use is up to you.

    Example:
        Row 0 joins the points 0 and 2 as cluster 4, and row 1 adds point 3 to it.

        >>> cut(np.array([[0, 2, 1.0, 2], [3, 4, 2.5, 3], [1, 5, 7.0, 4]]), 2)
        array([0, 1, 0, 0])
    """
    raise NotImplementedError  # Replace this line with your code.
