"""The (n, m) distances from the rows of X, (n, d), to Y, (m, d)."""

import numpy as np

from kmlearn.core.types import Floats


def squared_euclidean(X: Floats, Y: Floats) -> Floats:
    """Compute ‖x − y‖² = Σ (xᵢ − yᵢ)² for each x in X and y in Y."""
    differences = X[:, None, :] - Y[None, :, :]  # (n, m, d)
    return (differences**2).sum(axis=2)


def euclidean(X: Floats, Y: Floats) -> Floats:
    """Compute ‖x − y‖ = √Σ (xᵢ − yᵢ)² for each x in X and y in Y."""
    return np.sqrt(squared_euclidean(X, Y))


def manhattan(X: Floats, Y: Floats) -> Floats:
    """Compute Σ |xᵢ − yᵢ| for each x in X and y in Y."""
    differences = X[:, None, :] - Y[None, :, :]  # (n, m, d)
    return np.abs(differences).sum(axis=2)


def cosine(X: Floats, Y: Floats) -> Floats:
    """Compute 1 − cos θ between the non-zero rows of X and Y."""
    # For unit vectors, ‖u − v‖² = 2 − 2 cos θ. Unlike 1 − u·v, this
    # is exactly 0 between equal rows.
    return squared_euclidean(normalize_rows(X), normalize_rows(Y)) / 2


def correlation(X: Floats, Y: Floats) -> Floats:
    """Compute 1 − r between the non-constant rows of X and Y."""
    # Pearson's r is the cosine of the angle between centred rows.
    return cosine(center_rows(X), center_rows(Y))


def normalize_rows(X: Floats) -> Floats:
    """Scale each row of X to length 1."""
    return X / np.linalg.norm(X, axis=1, keepdims=True)


def center_rows(X: Floats) -> Floats:
    """Shift each row of X to mean 0."""
    return X - X.mean(axis=1, keepdims=True)
