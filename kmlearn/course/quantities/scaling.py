"""List the intermediate values of the exercises on feature scaling."""

from collections.abc import Iterator

import numpy as np

from kmlearn.course.quantities.common import list_distance_quantities
from kmlearn.grading.case import Case
from kmlearn.grading.diagnosis.quantity import Quantity, create_quantity


def list_zscore_quantities(case: Case) -> Iterator[Quantity]:
    X = case.X
    centered = X - X.mean(axis=0)
    yield create_quantity(X, X.sum(axis=0), X.mean(axis=0), np.ptp(X, axis=0), X - X[0])
    yield create_quantity(centered, centered**2, (centered**2).sum(axis=0))
    for ddof in (0, 1):
        deviations = X.std(axis=0, ddof=ddof)
        yield create_quantity(deviations, 1 / deviations, centered / deviations)
        yield create_quantity(deviations**2, transitional_name="a variance")


def list_minmax_quantities(case: Case) -> Iterator[Quantity]:
    shifted, ranges = case.X - case.X.min(axis=0), np.ptp(case.X, axis=0)
    yield create_quantity(case.X, shifted, ranges, 1 / ranges, shifted / ranges)


def list_new_row_quantities(case: Case) -> Iterator[Quantity]:
    yield from list_zscore_quantities(case)
    centered = case.X_new - case.X.mean(axis=0)
    yield create_quantity(case.X_new, centered)
    for ddof in (0, 1):
        deviations = case.X.std(axis=0, ddof=ddof)
        yield from list_distance_quantities(centered / deviations, case.centers)
        yield create_quantity(
            case.centers * deviations, case.centers * deviations + case.X.mean(axis=0)
        )
