"""Interpret `metric=`: validate the input, and reduce each metric to one that backends implement.

Backends know only the keys of `BASE_METRICS`, on values whose squares fit in float64.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms import distances
from kmlearn.api.distance_matrix import (
    count_points,
    reject_condensed_distances,
    reject_distance_matrix,
    reject_oversized_matrix,
    validate_distance_matrix,
)
from kmlearn.core import validation
from kmlearn.core.chunking import split_rows
from kmlearn.core.conversion import convert_to_floats
from kmlearn.core.precision import (
    choose_unit,
    divide_by_unit,
    find_constant_columns,
    get_column_epsilons,
    measure_magnitude,
)
from kmlearn.core.types import Floats
from kmlearn.kernels.chunked.distances import clip_angular_distances
from kmlearn.kernels.selection import load_operations, select_backend

METRICS = ("euclidean", "manhattan", "correlation", "cosine", "precomputed")
BASE_METRICS = {
    "euclidean": distances.euclidean,
    "sqeuclidean": distances.squared_euclidean,
    "manhattan": distances.manhattan,
}


@dataclass(frozen=True, eq=False)
class MetricInput:
    """Validated input whose distances are `scale` times those of `metric` on X.

    Attributes:
        X: (n, d) points, or an (n, n) matrix. It may share memory with the caller's array.
        metric: a key of `BASE_METRICS`, or `"precomputed"`.
        scale: a power of two.
    """

    X: Floats
    metric: str
    scale: float


def prepare_metric_input(
    X: ArrayLike, metric: str, *, alternative: str | None = None, may_be_condensed: bool = True
) -> MetricInput:
    """Validate X as what `metric` says it is.

    Args:
        X: points, or distances if `metric` is `"precomputed"`.
        metric: one of `METRICS`.
        alternative: if given, the caller needs an n × n matrix, and this is what the error for
            too many points recommends.
        may_be_condensed: false if the caller knows that a 1-D X holds points.
    """
    if validation.validate_choice(metric, "metric", METRICS) == "precomputed":
        if alternative or not hasattr(X, "shape") or np.ndim(X) == 1:
            reject_oversized_matrix(count_points(X, True), alternative or "the points themselves")
        return MetricInput(validate_distance_matrix(X, "X"), metric, 1.0)
    values = convert_to_floats(X, "X")
    if values.ndim == 1 and may_be_condensed:
        reject_condensed_distances(values)
    if alternative:
        reject_oversized_matrix(len(values), alternative)
    points = values.reshape(len(values), -1)
    reject_distance_matrix(points, X, 'pass metric="precomputed"')
    return reduce_metric(points, metric, X)


def reduce_metric(X: Floats, metric: str, original: ArrayLike) -> MetricInput:
    """Express `metric` on the points X, converted from `original`, as a base metric."""
    if metric in BASE_METRICS:
        unit = choose_unit(measure_magnitude(X))
        return MetricInput(divide_by_unit(X, unit), metric, unit)
    directions = validate_directions(X, metric, original, "X")
    return MetricInput(convert_to_unit_vectors(directions, metric), "sqeuclidean", 0.5)


def validate_directions(X: Floats, metric: str, original: ArrayLike, name: str) -> Floats:
    """Rescale each row of X to a magnitude of 1, if the cosine or correlation `metric` exists.

    `original` is the argument, called `name`, that X was converted from.
    """
    if metric == "correlation":
        is_constant = find_constant_columns(X.T, get_column_epsilons(original, X.shape[1]).max())
        if is_constant.any():
            raise ValueError(
                f"row {is_constant.argmax()} of {name} is constant, so its correlation is undefined"
            )
        X = X - X[:, :1]  # so that a large offset loses no digits
    magnitudes = np.abs(X).max(axis=1, keepdims=True)
    if not magnitudes.all():
        raise ValueError(
            f"row {magnitudes.argmin()} of {name} is all zeros, so its cosine distance is undefined"
        )
    return X / magnitudes


def convert_to_unit_vectors(X: Floats, metric: str) -> Floats:
    """Return rows u for which the cosine or correlation `metric` on X is ‖u − v‖² / 2."""
    return distances.normalize_rows(distances.center_rows(X) if metric == "correlation" else X)


def compute_distances(X: Floats, Y: Floats, metric: str, backend: str = "auto") -> Floats:
    """Compute the base `metric` from each row of X to each row of Y, as a new (n, m) array."""
    backend = select_backend(backend, "distances", len(X) * Y.size)
    if backend != "reference":
        return load_operations(backend).compute_distances(X, Y, metric)
    # In column-major order NumPy adds up the features one by one, so rounding agrees with R's.
    X, Y, D = np.asfortranarray(X), np.asfortranarray(Y), np.empty((len(X), len(Y)))
    for columns in split_rows(*Y.shape):
        for rows in split_rows(len(X), Y[columns].size):
            D[rows, columns] = BASE_METRICS[metric](X[rows], Y[columns])
    return D


def compute_restored_distances(
    X: Floats, Y: Floats, metric: str, scale: float, backend: str = "auto"
) -> Floats:
    """Apply `compute_distances`, then `restore_scale`: in one pass, on a fast backend."""
    backend = select_backend(backend, "distances", len(X) * Y.size)
    if metric == "sqeuclidean" and backend != "reference":
        return load_operations(backend).compute_distances(X, Y, "angular")
    return restore_scale(compute_distances(X, Y, metric, backend), metric, scale)


def restore_scale(D: Floats, metric: str, scale: float) -> Floats:
    """Convert D in place from the base `metric` to the caller's, given a `MetricInput.scale`."""
    if scale != 1:
        D *= scale
    return clip_angular_distances(D) if metric == "sqeuclidean" else D


def compute_distance_matrix(data: MetricInput, backend: str = "auto") -> Floats:
    """Return the (n, n) distances among the points of `data`, which must not be written to."""
    if data.metric == "precomputed":
        return data.X
    return compute_restored_distances(data.X, data.X, data.metric, data.scale, backend)


def rescale_pair(X: Floats, Y: Floats) -> tuple[Floats, Floats, float]:
    """Return X and Y in a common unit in which their squares fit in float64, and that unit."""
    unit = choose_unit(max(measure_magnitude(X), measure_magnitude(Y)))
    return divide_by_unit(X, unit), divide_by_unit(Y, unit), unit
