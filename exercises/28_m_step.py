"""Exercise 28: m_step.

Read   chapter 15, "Gaussian mixtures and EM"
       chapters/15-mixtures/ on the site that `kmlearn learn` opens
Check  kmlearn grade m_step
Stuck  kmlearn hint m_step

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def m_step(X, responsibilities):
    """Return the (weights, means, covariances) that fit the given responsibilities.

    For component j, take r = responsibilities[:, j]. Its size is sum(r), and

        weight = size / n
        mean = (the sum of r[i] * X[i]) / size
        covariance = (the sum of r[i] * outer(X[i] - mean, X[i] - mean)) / size

    Divide by size, not size - 1, and add nothing to the diagonal.

    Args:
        X: (n, d) array: n points, one to a row, with d >= 2.
        responsibilities: (n, k) array of probabilities. Each row sums to 1, and no
            column is all zeros.

    Returns:
        weights: (k,) array that sums to 1.
        means: (k, d) array.
        covariances: (k, d, d) array.

    Example:
        Component 0 has (0, 0) and half of (6, 3), so its size is 1.5 and its mean
        is (2, 1). Its first variance is (1 * 2**2 + 0.5 * 4**2) / 1.5 = 8.

        >>> X = np.array([[0, 0], [6, 3], [9, 0]])
        >>> weights, means, covariances = m_step(X, np.array([[1, 0], [0.5, 0.5], [0, 1]]))
        >>> weights, means.round(9).tolist()
        (array([0.5, 0.5]), [[2.0, 1.0], [8.0, 1.0]])
        >>> covariances[0]
        array([[8., 4.],
               [4., 2.]])
    """
    raise NotImplementedError  # Replace this line with your code.
