"""Scale features, so that none dominates the distances by its units alone."""

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms import scaling
from kmlearn.core import validation
from kmlearn.core.precision import choose_units, remove_rounding_noise
from kmlearn.core.types import Floats


def zscore(X: ArrayLike, ddof: int = 1) -> Floats:
    """Standardise each column: (x − mean) / sd.

    Args:
        X: (n, d) points.
        ddof: the variance divides by n − ddof. R's `scale` uses 1, and scikit-learn 0.

    Returns:
        (n, d) scaled points. A constant column becomes zeros, also if it varies by the rounding
            error of its dtype.

    Examples:
        >>> zscore([[10, 0.1 + 0.2], [20, 0.3], [30, 0.3]])
        array([[-1.,  0.],
               [ 0.,  0.],
               [ 1.,  0.]])
    """
    points, _ = prepare_columns(X)
    ddof = validation.validate_integer(ddof, "ddof", minimum=0)
    if ddof >= max(len(points), 2):
        raise ValueError(f"ddof must be less than the number of rows, {len(points)}, not {ddof}")
    return scaling.zscore(points, min(ddof, len(points) - 1))  # a single row is constant


def minmax(X: ArrayLike) -> Floats:
    """Map each column onto 0 to 1: (x − min) / (max − min).

    Args:
        X: (n, d) points.

    Returns:
        (n, d) scaled points. A constant column becomes zeros, also if it varies by the rounding
            error of its dtype.

    Examples:
        >>> minmax([[10, 7], [20, 7], [50, 7]])
        array([[0.  , 0.  ],
               [0.25, 0.  ],
               [1.  , 0.  ]])
    """
    return scaling.minmax(prepare_columns(X)[0])


def prepare_columns(X: ArrayLike) -> tuple[Floats, Floats]:
    """Validate X, and return it without rounding noise, divided by a unit for each column.

    Also return those units, which are powers of two in which squares fit in float64.
    """
    points = remove_rounding_noise(validation.validate_points(X), X)
    units = choose_units(np.maximum(points.max(axis=0), -points.min(axis=0)))
    return points / units, units
