"""Exercise 4: correlation.

Read   chapter 2, "What is close?"
       chapters/02-distance/ on the site that `kmlearn learn` opens
Check  kmlearn grade correlation
Stuck  kmlearn hint correlation

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def correlation(X, Y):
    """Return the correlation distance, 1 - r, from every row of X to every row of Y.

    To get Pearson's r for two rows, first centre each row: subtract its own mean.
    With a and b for the centred rows,

        r = sum(a * b) / sqrt(sum(a * a) * sum(b * b))

    So rows that rise and fall together are at distance 0, and opposites at 2.

    Args:
        X: (n, d) array. No row is constant.
        Y: (m, d) array. No row is constant.

    Returns:
        (n, m) array: entry [i, j] is 1 - r for X[i] and Y[j].

    Example:
        (1, 2, 3) and (4, 8, 6) become (-1, 0, 1) and (-2, 2, 0), so
        r = 2 / sqrt(2 * 8) = 0.5.

        >>> correlation(np.array([[1, 2, 3]]), np.array([[4, 8, 6], [9, 5, 1]]))
        array([[0.5, 2. ]])
    """
    raise NotImplementedError  # Replace this line with your code.
