"""Exercise 18: pam.

Read   chapter 9, "Outliers"
       chapters/09-outliers/ on the site that `kmlearn learn` opens
Check  kmlearn grade pam
Stuck  kmlearn hint pam

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def pam(D, medoids):
    """Return medoids that no single swap improves, starting from the given ones.

    The cost of some medoids is the sum, over all the points, of the distance to
    the nearest medoid. A swap replaces one medoid with any point that is not a
    medoid. Make swaps that lower the cost until there are none: that can take
    dozens of swaps. Classic PAM makes the best swap each time, but any order will
    do here. Your result must cost no more than the initial medoids.

    Args:
        D: (n, n) distance matrix: D[i, j] is the distance between points i and j.
        medoids: (k,) array of distinct row indices of D, with 1 <= k < n.

    Returns:
        k distinct row indices of D, in any order.

    Example:
        Row 0 costs 0 + 1 + 5 = 6. Swapping it for row 1 gives 1 + 0 + 4 = 5, and
        no swap improves on that.

        >>> pam(np.array([[0, 1, 5], [1, 0, 4], [5, 4, 0]]), np.array([0]))
        array([1])
    """
    raise NotImplementedError  # Replace this line with your code.
