"""List the intermediate values of the exercises that evaluate a clustering."""

from collections.abc import Iterator

import numpy as np

from kmlearn.course.quantities.common import compute_distances, list_distance_quantities
from kmlearn.grading.case import Case
from kmlearn.grading.diagnosis.quantity import Quantity, create_quantity


def list_elbow_quantities(case: Case) -> Iterator[Quantity]:
    """Yield the terms of the vertical and perpendicular distances to the chord of `case`."""
    ks, costs = case.ks.astype(float), case.costs
    yield create_quantity(costs, costs[:, None] - costs)
    rescaled = [(values - values.min()) / np.ptp(values) for values in (ks, costs)]
    for x, y in [(ks, costs), rescaled, (rescaled[0], costs)]:
        width, height = x[-1] - x[0], y[-1] - y[0]
        slope, length = height / width, np.hypot(width, height)
        line = y[0] + slope * (x - x[0])
        depths = line - y
        yield create_quantity(
            x, y, 1 - x, 1 - y, line, depths, depths * width, depths * width / length
        )
        yield create_quantity(slope, slope**2, slope**2 + 1, length / width, y[0] - slope * x[0])
        yield create_quantity(
            height**2, length**2, length, np.arctan(slope), x[-1] * y[0] - y[-1] * x[0]
        )
        yield create_quantity(x[-1] * y[0], y[-1] * x[0], height * x - width * y, slope * x - y)
        yield create_quantity(width / length, height / length, depths / length, rescaled[0] * y[-1])
        for dx, dy in [(x, y), (x - x[0], y - y[0]), (x - x[-1], y - y[-1])]:
            yield create_quantity(
                slope * dx, height * dx, width * dy, height * dx / length, width * dy / length
            )


def list_silhouette_quantities(case: Case) -> Iterator[Quantity]:
    yield from list_distance_quantities(case.X, case.X, "distance")
    membership = case.labels[:, None] == np.unique(case.labels)
    totals = compute_distances(case.X, case.X) @ membership
    means = totals / (membership.sum(axis=0) - membership)
    a = means[membership][:, None]
    b = np.where(membership, np.inf, means).min(axis=1, keepdims=True)
    yield create_quantity(totals, means, b - a, (b - a) / np.maximum(a, b))
    yield create_quantity(np.minimum(a, b) / np.maximum(a, b))


def list_adjusted_rand_quantities(case: Case) -> Iterator[Quantity]:
    pairs = np.triu_indices(len(case.a), 1)
    same_in_a, same_in_b = ((labels[:, None] == labels)[pairs] for labels in (case.a, case.b))
    pair_count = np.float64(len(same_in_a))
    counts = np.array([same_in_a.sum(), same_in_b.sum(), (same_in_a & same_in_b).sum()])
    expected, maximum, index = counts[0] * counts[1] / pair_count, counts[:2].mean(), counts[2]
    terms = np.array([expected, maximum, index - expected, maximum - expected, *counts])
    yield create_quantity(terms, 2 * terms, terms / pair_count, terms[2] / terms[3])
