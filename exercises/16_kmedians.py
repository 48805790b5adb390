"""Exercise 16: kmedians.

Read   chapter 9, "Outliers"
       chapters/09-outliers/ on the site that `kmlearn learn` opens
Check  kmlearn grade kmedians
Stuck  kmlearn hint kmedians

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def kmedians(X, centers):
    """Return the final (labels, centers) of k-medians, from the given initial centres.

    This is Lloyd's algorithm with two changes. Each point goes to the centre that
    is nearest by Manhattan distance (on a tie, either will do). Each centre then
    moves to the median of its points, feature by feature, as np.median gives it.
    Repeat until no label changes, which can take up to 100 iterations. No cluster
    ever becomes empty.

    Args:
        X: (n, d) array of points.
        centers: (k, d) array of initial centres.

    Returns:
        labels: (n,) array of the index of each point's centre.
        centers: (k, d) array of the final centres, in their initial order.

    Example:
        The median of 0 and 1 is 0.5. That of 8, 9 and 13 is 9.

        >>> X = np.array([[0], [1], [8], [9], [13]])
        >>> labels, centers = kmedians(X, np.array([[0], [8]]))
        >>> labels.tolist(), centers.tolist()
        ([0, 0, 1, 1, 1], [[0.5], [9.0]])
    """
    raise NotImplementedError  # Replace this line with your code.
