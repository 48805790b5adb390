"""The two steps of expectation-maximisation for a Gaussian mixture."""

from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms import gaussian_mixture as textbook
from kmlearn.core import validation
from kmlearn.core.alignment import align_rows
from kmlearn.core.conversion import convert_to_floats
from kmlearn.core.types import Floats
from kmlearn.kernels.selection import load_operations, select_backend


def e_step(X: ArrayLike, weights: ArrayLike, means: ArrayLike, covariances: ArrayLike) -> Floats:
    """Compute the responsibilities: rᵢⱼ is proportional to wⱼ N(xᵢ; μⱼ, Σⱼ).

    Args:
        X: (n, d) points.
        weights: (k,) the components' probabilities.
        means: (k, d) their means.
        covariances: (k, d, d) symmetric, positive definite matrices.

    Returns:
        (n, k) probabilities. Each row adds up to 1.

    Examples:
        >>> e_step([1], weights=[0.25, 0.75], means=[0, 2], covariances=[[[1]], [[1]]])
        array([[0.25, 0.75]])
    """
    points, means = validation.validate_point_pair(X, means, "means")
    k, d = means.shape
    weights = validation.validate_weights(weights, k)
    with np.errstate(divide="ignore"):  # the logarithm of a weight of 0
        return select_steps(points, k).e_step(
            points, weights, means, _validate_covariances(covariances, k, d)
        )[0]


def m_step(X: ArrayLike, responsibilities: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """Refit each component to all the points, weighted by its responsibilities.

    Args:
        X: (n, d) points.
        responsibilities: (n, k) probabilities whose rows add up to 1.

    Returns:
        (k,) weights, (k, d) means and (k, d, d) covariances, with no regularisation.

    Examples:
        >>> weights, means, covariances = m_step([0, 4, 9], [[1, 0], [1, 0], [0, 1]])
        >>> means.ravel(), covariances.ravel().round(9)
        (array([2., 9.]), array([4., 0.]))
    """
    points = validation.validate_points(X)
    aligned = align_rows(responsibilities, X, "responsibilities")
    R = validate_responsibilities(aligned, "responsibilities", len(points))
    return select_steps(points, R.shape[1]).m_step(points, R)


def select_steps(X: Floats, k: int, backend: str = "auto") -> ModuleType:
    """Return the module whose `e_step` and `m_step` suit `k` components on X, and `backend`."""
    backend = select_backend(backend, "gaussian_mixture", X.size * k)
    return textbook if backend == "reference" else load_operations(backend)


def validate_responsibilities(values: ArrayLike, name: str, n: int) -> Floats:
    """Convert `values`, the argument `name`, to an (n, k) array with no negative element."""
    array = validation.validate_points(values, name)
    if len(array) != n:
        raise ValueError(f"{name} must have a row for each of {n} points, not {len(array)}")
    if array.min() < 0:
        raise ValueError(f"{name} has a negative value in row {array.min(axis=1).argmin()}")
    return array


def _validate_covariances(covariances: ArrayLike, k: int, d: int) -> Floats:
    """Convert `covariances` to k positive definite matrices of d × d."""
    if np.shape(covariances) != (k, d, d):
        raise ValueError(f"covariances must have shape {(k, d, d)}, not {np.shape(covariances)}")
    matrices = convert_to_floats(np.reshape(covariances, (k, -1)), "covariances").reshape(k, d, d)
    try:
        deviations = np.linalg.norm(np.linalg.cholesky(matrices), axis=2)
    except np.linalg.LinAlgError:
        raise ValueError("covariances must all be positive definite") from None
    if (abs(matrices - matrices.mT) > 1e-5 * deviations[:, None] * deviations[:, :, None]).any():
        raise ValueError("covariances must all be symmetric")
    return matrices
