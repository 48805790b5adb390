"""Exercise 25: label_new_rows.

Read   chapter 11, "Choosing a method"
       chapters/11-choosing/ on the site that `kmlearn learn` opens
Check  kmlearn grade label_new_rows
Stuck  kmlearn hint label_new_rows

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def label_new_rows(X, centers, X_new):
    """Return the label of each new row, for centres that were fitted on z-scores.

    X was standardised and then clustered, so `centers` holds z-scores, while X_new
    is in the original units. Standardise X_new with the column means and standard
    deviations of X, and give each row the index of its nearest centre, by
    Euclidean distance. A row's label must not depend on the other new rows.

    The standard deviation may use n or n - 1: both give the same labels here.

    Args:
        X: (n, d) array of the training data, in its original units. No column
            is constant.
        centers: (k, d) array of centres that were fitted on the z-scores of X.
        X_new: (m, d) array of one or more new rows, in the units of X.

    Returns:
        (m,) array of labels: integers from 0 to k - 1.

    Example:
        X has the means (20, 2) and the standard deviations (10, 1), so the new
        rows become (-0.8, -1) and (-0.7, 0). Both are nearest to centre 0.

        >>> X = np.array([[10, 1], [20, 3], [30, 2]])
        >>> centers = np.array([[-1, -1], [0.5, 0.5]])
        >>> label_new_rows(X, centers, np.array([[12, 1], [13, 2]]))
        array([0, 0])
    """
    raise NotImplementedError  # Replace this line with your code.
