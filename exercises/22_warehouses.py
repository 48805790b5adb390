"""Exercise 22: warehouses.

Read   chapter 13, "Projects"
       chapters/13-projects/ on the site that `kmlearn learn` opens
Check  kmlearn grade warehouses
Stuck  kmlearn hint warehouses

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def warehouses(X, demand, centers):
    """Return the final (labels, centers) of Lloyd's algorithm, weighted by demand.

    Each town goes to the warehouse that is nearest by Euclidean distance (on a
    tie, either will do). Each warehouse then moves to the weighted mean of its
    towns: the sum of demand * position, divided by the sum of their demand.
    Repeat until no label changes, which can take up to 100 iterations. No
    warehouse is ever left without a town.

    Write the weighting yourself: km.lloyd with `weights=` would do the whole job.

    Args:
        X: (n, d) array of the towns' positions.
        demand: (n,) array of each town's demand: positive, not always an integer.
        centers: (k, d) array of the warehouses' initial positions.

    Returns:
        labels: (n,) array of the index of each town's warehouse.
        centers: (k, d) array of the warehouses' final positions, in the same order.

    Example:
        The first warehouse ends at (3 * 0 + 1 * 2) / (3 + 1) = 0.5.

        >>> X, demand = np.array([[0], [2], [9]]), np.array([3, 1, 1])
        >>> labels, centers = warehouses(X, demand, np.array([[2], [9]]))
        >>> labels.tolist(), centers.tolist()
        ([0, 0, 1], [[0.5], [9.0]])
    """
    raise NotImplementedError  # Replace this line with your code.
