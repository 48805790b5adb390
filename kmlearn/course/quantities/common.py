"""List the intermediate values that several exercises share."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from kmlearn.grading.diagnosis.quantity import Quantity, create_quantity

MAX_SUBSET_POINT_COUNT = 8


def list_distance_quantities(
    X: np.ndarray, Y: np.ndarray, final_form: Literal["distance", "square", "either"] = "either"
) -> Iterator[Quantity]:
    """Yield the steps to the Euclidean distances between the rows of `X` and `Y`.

    `final_form` is the form that later steps need, which makes the other form transitional.
    """
    differences = X[:, None] - Y
    squares = (differences**2).sum(axis=2)
    yield create_quantity(X, Y, differences, differences**2)
    yield create_quantity(
        squares, transitional_name="a squared distance" * (final_form == "distance")
    )
    yield create_quantity(
        squares**0.5, transitional_name="a plain distance" * (final_form == "square")
    )


def list_expansion_quantities(X: np.ndarray, Y: np.ndarray) -> Iterator[Quantity]:
    """Yield the terms of ‖x‖² − 2 x·y + ‖y‖², and the sums of them that rank the rows of `Y`."""
    x_squares, y_squares, dots = (X**2).sum(axis=1)[:, None], (Y**2).sum(axis=1), X @ Y.T
    yield create_quantity(X**2, Y**2, X[:, None] * Y, 2 * X, 2 * Y, dots, 2 * dots)
    yield create_quantity(x_squares, y_squares, x_squares + y_squares, x_squares - 2 * dots)
    yield create_quantity(y_squares - 2 * dots, y_squares / 2, y_squares / 2 - dots)


def list_manhattan_terms(X: np.ndarray, Y: np.ndarray) -> Iterator[Quantity]:
    differences = X[:, None] - Y
    yield create_quantity(X, Y, differences, np.abs(differences).sum(axis=2))


def list_subsets(point_count: int) -> np.ndarray:
    """Return a mask for each non-empty subset, or none if `point_count` exceeds the limit.

    Listing a value for every possible cluster stops a wrong choice of members from being
    reported at the line that only averages them.
    """
    subset_count = 2**point_count if point_count <= MAX_SUBSET_POINT_COUNT else 0
    return (np.arange(1, subset_count)[:, None] >> np.arange(point_count)) % 2 == 1


def compute_distances(X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    return np.linalg.norm(X[:, None] - Y, axis=2)
