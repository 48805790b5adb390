"""Define how an exercise declares the values and expressions of its correct solutions."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Quantity(NamedTuple):
    """Hold numbers that a correct solution may compute on one case.

    Attributes:
        values: The numbers, in any shape.
        transitional_name: Set if the numbers are correct only until they are squared or their
            root is taken. It is a noun phrase for one of them, such as "a squared distance".
    """

    values: np.ndarray
    transitional_name: str = ""


def create_quantity(*arrays: ArrayLike, transitional_name: str = "") -> Quantity:
    """Return one Quantity that holds the elements of all `arrays`."""
    values = np.concatenate([np.ravel(array).astype(float) for array in arrays])
    return Quantity(values, transitional_name)


class FormulaTemplate(NamedTuple):
    """Hold a correct expression that may replace one of the answer's with the same type.

    Attributes:
        template: The code, with placeholders for the answer's variables. The name of a parameter
            stands for any variable of that argument's shape. The others are {index}, {indices},
            {vector} and {matrix}. A digit, as in {indices2}, allows a second variable.
        kind: The type of the expression's elements.
        ndim: The number of axes of its value.
    """

    template: str
    kind: Literal["bool", "int", "float"]
    ndim: int
