"""Exercise 14: elbow.

Read   chapter 7, "How many clusters?"
       chapters/07-how-many/ on the site that `kmlearn learn` opens
Check  kmlearn grade elbow
Stuck  kmlearn hint elbow

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def elbow(ks, costs):
    """Return the k at the elbow of a cost curve.

    Plot each cost against its k, and draw a straight line from the first point
    to the last. The elbow is the point that lies farthest below that line. At
    least one lies below it; others may lie above. On a tie, either will do.

    Args:
        ks: (m,) array of increasing integers, at least three. They need not
            start at 1, or be evenly spaced.
        costs: (m,) array of the cost for each k, decreasing as k increases.

    Returns:
        One of the values in `ks`.

    Example:
        The line passes through 100, 80, 60 and 20, so the costs lie 0, 30, 35
        and 0 below it.

        >>> elbow(np.array([2, 3, 4, 6]), np.array([100, 50, 25, 20]))
        4
    """
    raise NotImplementedError  # Replace this line with your code.
