"""Exercise 5: zscore.

Read   chapter 3, "Units"
       chapters/03-units/ on the site that `kmlearn learn` opens
Check  kmlearn grade zscore
Stuck  kmlearn hint zscore

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def zscore(X):
    """Return X standardised: each column converted to z-scores.

    From each value subtract its column's mean, then divide by that column's
    standard deviation. The standard deviation may use n or n - 1: both pass.
    A constant column has no spread to divide by, and becomes zeros.

    Args:
        X: (n, d) array of at least two points. The standard deviation of a
            constant column will come out as exactly 0, with no rounding error.

    Returns:
        (n, d) array of z-scores.

    Example:
        Column 0 has mean 20 and, using n - 1, standard deviation 10.

        >>> zscore(np.array([[10, 7], [20, 7], [30, 7]]))
        array([[-1.,  0.],
               [ 0.,  0.],
               [ 1.,  0.]])
    """
    raise NotImplementedError  # Replace this line with your code.
