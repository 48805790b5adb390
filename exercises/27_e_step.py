"""Exercise 27: e_step.

Read   chapter 15, "Gaussian mixtures and EM"
       chapters/15-mixtures/ on the site that `kmlearn learn` opens
Check  kmlearn grade e_step
Stuck  kmlearn hint e_step

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def e_step(X, weights, means, covariances):
    """Return the responsibilities: each point's probability of each component.

    For a component with the mean m and the covariance matrix S, a point x has

        q = (x - m) @ inv(S) @ (x - m)
        density = exp(-q / 2) / sqrt((2 * pi) ** d * det(S))

    Multiply each density by its component's weight. Then divide each point's k
    products by their sum. np.linalg has `inv` and `det`.

    Add no small number to a covariance or to a sum. No point is so far away that
    all its densities underflow to 0, so logarithms are optional.

    Args:
        X: (n, d) array: n points, one to a row.
        weights: (k,) array of positive numbers that sum to 1.
        means: (k, d) array: row j is the mean of component j.
        covariances: (k, d, d) array of symmetric, positive definite matrices.

    Returns:
        (n, k) array: entry [i, j] is the responsibility of component j for X[i].
        Each row sums to 1.

    Example:
        Both components have q = 1 at the point 1, but the second is twice as wide,
        so its density is half as high. The products are as 0.6 to 0.4 / 2.

        >>> weights, means = np.array([0.6, 0.4]), np.array([[0], [3]])
        >>> e_step(np.array([[1]]), weights, means, np.array([[[1]], [[4]]]))
        array([[0.75, 0.25]])
    """
    raise NotImplementedError  # Replace this line with your code.
