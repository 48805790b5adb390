"""Exercise 17: medoid.

Read   chapter 9, "Outliers"
       chapters/09-outliers/ on the site that `kmlearn learn` opens
Check  kmlearn grade medoid
Stuck  kmlearn hint medoid

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def medoid(D, members):
    """Return the member with the smallest total distance to the members.

    Rows that are not members play no part. On a tie, either member will do.

    Args:
        D: (n, n) distance matrix: D[i, j] is the distance between points i and j.
        members: (m,) array of one or more row indices of D, in any order.

    Returns:
        A row index of D: one of the values in `members`.

    Example:
        Among the members, row 1 has a total of 3 + 4 = 7, row 2 has 3 + 1 = 4
        and row 3 has 4 + 1 = 5.

        >>> D = np.array([[0, 2, 5, 6], [2, 0, 3, 4], [5, 3, 0, 1], [6, 4, 1, 0]])
        >>> medoid(D, np.array([1, 2, 3]))
        2
    """
    raise NotImplementedError  # Replace this line with your code.
