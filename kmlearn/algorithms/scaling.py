"""Scale features, so that none dominates by its units alone."""

import numpy as np

from kmlearn.core.types import Floats


def zscore(X: Floats, ddof: int = 1) -> Floats:
    """Standardise each column of X: (x − mean) / sd.

    The variance divides by n − ddof. A constant column becomes zeros.
    """
    X = X - X[0]  # changes no z-score, but a constant is now exactly 0
    sd = X.std(axis=0, ddof=ddof)
    return (X - X.mean(axis=0)) / np.where(sd > 0, sd, 1)


def minmax(X: Floats) -> Floats:
    """Map each column of X onto 0 to 1: (x − min) / (max − min).

    A constant column becomes zeros.
    """
    low, high = X.min(axis=0), X.max(axis=0)
    return (X - low) / np.where(high > low, high - low, 1)
