"""Exercise 29: find_core_points.

Read   chapter 16, "Density: DBSCAN"
       chapters/16-dbscan/ on the site that `kmlearn learn` opens
Check  kmlearn grade find_core_points
Stuck  kmlearn hint find_core_points

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def find_core_points(X, eps, min_samples):
    """Return a mask of the core points: those with at least min_samples neighbours.

    A point's neighbours are the points at a Euclidean distance of at most eps. The
    point itself is one of them, as in scikit-learn, and so is each duplicate of it.

    Args:
        X: (n, d) array: n points, one to a row.
        eps: the radius of a neighbourhood, above 0.
        min_samples: the number of neighbours that makes a core point, 1 or more.

    Returns:
        (n,) array of booleans: True for each core point.

    Example:
        The point 2 has the neighbours 0, 2 and 3. The points 0 and 3 have two
        each, and 9 has only itself.

        >>> find_core_points(np.array([[0], [2], [3], [9]]), 2.0, 3)
        array([False,  True, False, False])
    """
    raise NotImplementedError  # Replace this line with your code.
