"""List the intermediate values of the exercises on distances, medoids and linkage."""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np

from kmlearn.course.quantities.common import (
    compute_distances,
    list_distance_quantities,
    list_expansion_quantities,
    list_manhattan_terms,
    list_subsets,
)
from kmlearn.grading.case import Case
from kmlearn.grading.diagnosis.quantity import Quantity, create_quantity

MAX_MEDOID_SET_COUNT = 200


def list_euclidean_quantities(case: Case) -> Iterator[Quantity]:
    yield from list_distance_quantities(case.X, case.Y, "distance")
    yield from list_expansion_quantities(case.X, case.Y)


def list_manhattan_quantities(case: Case) -> Iterator[Quantity]:
    return list_manhattan_terms(case.X, case.Y)


def list_correlation_quantities(case: Case) -> Iterator[Quantity]:
    rows = np.vstack([case.X, case.Y])
    d = rows.shape[1]
    centered = rows - rows.mean(axis=1, keepdims=True)
    products = centered @ centered.T
    yield create_quantity(
        rows, rows.sum(axis=1), rows.mean(axis=1), centered, centered[:, None] * centered
    )
    yield create_quantity(1 - np.corrcoef(rows), rows[:, None] * rows)
    for divisor in (1, d, d - 1):
        variances = np.diag(products) / divisor
        scaled = centered / variances[:, None] ** 0.5
        variance_products = np.outer(variances, variances)
        yield create_quantity(
            products / divisor, variances**0.5, variance_products, variance_products**0.5
        )
        yield create_quantity(scaled, scaled[:, None] * scaled, scaled @ scaled.T)


def list_medoid_quantities(case: Case) -> Iterator[Quantity]:
    totals, member_count = case.D[:, case.members].sum(axis=1), len(case.members)
    yield create_quantity(case.D, totals, totals / member_count, totals / max(member_count - 1, 1))


def list_pam_quantities(case: Case) -> Iterator[Quantity]:
    D, k = case.D, len(case.medoids)
    if comb(len(D), k) <= MAX_MEDOID_SET_COUNT:
        costs = np.array([D[:, rows].min(axis=1).sum() for rows in combinations(range(len(D)), k)])
        yield create_quantity(
            D, D[:, :, None] - D[:, None], costs, costs / len(D), costs[:, None] - costs
        )


def list_cluster_distance_quantities(case: Case) -> Iterator[Quantity]:
    yield from list_distance_quantities(case.A, case.B, "distance")
    D = compute_distances(case.A, case.B)
    yield create_quantity(
        D.sum(), D.mean(), D.sum(axis=0), D.sum(axis=1), D.mean(axis=0), D.mean(axis=1)
    )


def list_agglomerate_quantities(case: Case) -> Iterator[Quantity]:
    subsets = list_subsets(len(case.X)).astype(float)
    if 0 < len(subsets) < 2**7:
        yield from list_distance_quantities(case.X, case.X, "distance")
        totals, sizes = subsets @ compute_distances(case.X, case.X) @ subsets.T, subsets.sum(axis=1)
        yield create_quantity(totals, totals / sizes, totals / np.outer(sizes, sizes))


def list_neighborhood_quantities(case: Case) -> Iterator[Quantity]:
    yield from list_distance_quantities(case.X, case.X)
    yield create_quantity(case.eps, case.eps**2)
