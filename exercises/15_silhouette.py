"""Exercise 15: silhouette.

Read   chapter 7, "How many clusters?"
       chapters/07-how-many/ on the site that `kmlearn learn` opens
Check  kmlearn grade silhouette
Stuck  kmlearn hint silhouette

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def silhouette(X, labels):
    """Return each point's silhouette coefficient, or width: (b - a) / max(a, b).

    a is the point's mean Euclidean distance to the other points of its own
    cluster. For b, take its mean distance to the points of each other cluster in
    turn: b is the smallest of those means. A point that is alone in its cluster
    has a width of 0.

    Args:
        X: (n, d) array of points. Some may be duplicates, but a and b are never
            both 0.
        labels: (n,) array of clusters 0 to k - 1, all in use. k is at least 2.

    Returns:
        (n,) array of widths, each from -1 to 1.

    Example:
        The point 0 has a = 2 and b = 10, and 2 has a = 2 and b = 8. 10 is alone.

        >>> silhouette(np.array([[0], [2], [10]]), np.array([0, 0, 1]))
        array([0.8 , 0.75, 0.  ])
    """
    raise NotImplementedError  # Replace this line with your code.
