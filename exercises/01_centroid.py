"""Exercise 1: centroid.

Read   chapter 1, "Lunch tables"
       chapters/01-lunch-tables/ on the site that `kmlearn learn` opens
Check  kmlearn grade centroid
Stuck  kmlearn hint centroid

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own.
"""

import numpy as np


def centroid(X):
    """Return the mean point of X.

    Its first coordinate is the mean of the points' first coordinates, its
    second the mean of their second, and so on.

    Args:
        X: (n, d) array: n points, one to a row, each with d coordinates.
            A column is also called a feature.

    Returns:
        (d,) array: one mean for each column. It may hold fractions even
        when X holds integers.

    Example:
        Here (0 + 2 + 7) / 3 = 3 and (1 + 1 + 4) / 3 = 2.

        >>> centroid(np.array([[0, 1], [2, 1], [7, 4]]))
        array([3., 2.])
    """
    raise NotImplementedError  # Replace this line with your code.
