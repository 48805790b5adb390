"""The record that every data set function returns."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Dataset:
    """A data matrix and its metadata.

    Attributes:
        X: (n, d) floats, one row for each point.
        columns: What each column measures, ready for an axis label.
        labels: (n,) the true group of each row, counted from 0, if that is known. Noise is −1.
        names: What each true group is called, if the groups have names.
        start: (k, d) the initial centres that the tutorial uses, if it has any.
    """

    X: np.ndarray
    columns: tuple[str, ...] = ("x", "y")
    labels: np.ndarray | None = None
    names: tuple[str, ...] = ()
    start: np.ndarray | None = None
