"""Exercise 20: agglomerate.

Read   chapter 10, "Bottom up"
       chapters/10-bottom-up/ on the site that `kmlearn learn` opens
Check  kmlearn grade agglomerate
Stuck  kmlearn hint agglomerate

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def agglomerate(X, method):
    """Yield the n - 1 merges that join all the points into one cluster.

    Every point starts as a cluster of its own. Each step merges the two clusters
    that are closest, as in the exercise cluster_distance. On a tie, any of the
    closest pairs will do.

    Args:
        X: (n, d) array of at least two points. Some may be duplicates.
        method: "single", "complete" or "average".

    Yields:
        (a, b, height) for each merge. a and b are the two clusters just before
        it, in either order, each as a list, tuple or set of row indices of X.
        height is the distance between them. Do not change a list or set after
        you have yielded it.

    Example:
        Rows 0 and 1 are 1 apart. They are 5 and 4 from row 2, which averages 4.5.

        >>> list(agglomerate(np.array([[0], [1], [5]]), "average"))
        [([0], [1], 1.0), ([2], [0, 1], 4.5)]
    """
    raise NotImplementedError  # Replace this line with your code.
