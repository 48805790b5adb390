"""Exercise 6: minmax.

Read   chapter 3, "Units"
       chapters/03-units/ on the site that `kmlearn learn` opens
Check  kmlearn grade minmax
Stuck  kmlearn hint minmax

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def minmax(X):
    """Return X with each column rescaled to run from 0 to 1.

    From each value subtract its column's minimum, then divide by that column's
    range: its maximum minus its minimum. A constant column has no range to
    divide by, and becomes zeros.

    Args:
        X: (n, d) array: n points, one to a row.

    Returns:
        (n, d) array of values from 0 to 1.

    Example:
        Column 0 runs from 10 to 50, so 20 becomes (20 - 10) / 40.

        >>> minmax(np.array([[10, 7], [20, 7], [50, 7]]))
        array([[0.  , 0.  ],
               [0.25, 0.  ],
               [1.  , 0.  ]])
    """
    raise NotImplementedError  # Replace this line with your code.
