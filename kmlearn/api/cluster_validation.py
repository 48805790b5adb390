"""Validate a clustering against known labels, against noise, and under resampling."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms import adjusted_rand as textbook
from kmlearn.algorithms.gap_statistic import compute_gaps, find_first_plateau
from kmlearn.algorithms.stability import compute_stability
from kmlearn.api.centers import assign
from kmlearn.api.kmeans import kmeans
from kmlearn.core import validation
from kmlearn.core.alignment import align_rows
from kmlearn.core.precision import choose_unit, measure_magnitude
from kmlearn.core.types import Floats, Ints, RNGLike


@dataclass(frozen=True, eq=False)
class GapResult:
    """The gap statistic for several numbers of clusters.

    Attributes:
        ks: the numbers of clusters that were tried.
        gaps: for each, the references' mean log cost minus the data's. A cost of 0 gives infinity.
        standard_errors: for each, the standard deviation of the references' log costs, times
            √(1 + 1 / n_references).
        k: the first of `ks` whose gap is at least the next gap minus its standard error. If there
            is none, the last: try larger values.
    """

    ks: Ints
    gaps: Floats
    standard_errors: Floats
    k: int


def adjusted_rand(a: ArrayLike, b: ArrayLike) -> float:
    """Compute the adjusted Rand index: 1 for the same partition, and about 0 for chance.

    Args:
        a: (n,) labels of any type. −1 is a label like any other.
        b: (n,) labels of any type, for the same points.

    Examples:
        >>> adjusted_rand([0, 0, 1, 1], ["b", "b", "a", "a"])
        1.0
    """
    n = len(a) if hasattr(a, "__len__") else np.size(a)  # type: ignore[arg-type]
    if n == 0:
        raise ValueError("a has no labels")
    return textbook.adjusted_rand(
        validation.encode_labels(a, n, "a"),
        validation.encode_labels(align_rows(b, a, "b", "a"), n, "b"),
    )


def gap_statistic(
    X: ArrayLike, ks: Iterable[int], *, n_references: int = 20, rng: RNGLike = None
) -> GapResult:
    """Choose k by comparing the k-means cost of X with that of uniform noise.

    Args:
        X: (n, d) points.
        ks: increasing numbers of clusters, each below n. Begin at 1 to allow for "no clusters".
        n_references: the number of uniform data sets. They fill the box around X that is aligned
            with its principal components.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.

    Examples:
        >>> X = np.r_[np.arange(10), 100 + np.arange(10)]
        >>> gap_statistic(X, range(1, 5), rng=0).k
        2
    """
    points, ks = _validate_points_and_ks(X, ks)
    if ks[-1] == len(points) or any(low > high for low, high in pairwise(ks)):
        raise ValueError(f"ks must increase, and stay below the {len(points)} rows of X, not {ks}")
    if not np.ptp(points, axis=0).any():
        raise ValueError("X has only 1 distinct point, so there is no region to draw noise from")
    n_references = validation.validate_integer(n_references, "n_references", minimum=2)
    generator = validation.validate_rng(rng)

    def compute_costs(sample: Floats) -> Floats:
        return np.array([kmeans(sample, k, n_init=1, rng=generator).tot_withinss for k in ks])

    with np.errstate(divide="ignore"):
        gaps, errors = compute_gaps(points, compute_costs, n_references, generator)
    return GapResult(np.array(ks), gaps, errors, ks[find_first_plateau(gaps, errors)])


def stability(
    X: ArrayLike, ks: Iterable[int], *, n_resamples: int = 10, rng: RNGLike = None
) -> Floats:
    """Measure how well k-means fits on bootstrap resamples of X agree, for each k.

    Args:
        X: (n, d) points.
        ks: numbers of clusters. One cluster is always perfectly stable, so begin at 2.
        n_resamples: the number of resamples for each k.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.

    Returns:
        For each k, the mean adjusted Rand index between the fits' labels for all of X.

    Examples:
        >>> stability(np.r_[np.arange(10), 100 + np.arange(10)], [2], rng=0)
        array([1.])
    """
    points, ks = _validate_points_and_ks(X, ks)
    n_resamples = validation.validate_integer(n_resamples, "n_resamples", minimum=2)
    generator = validation.validate_rng(rng)

    def fit_and_label(k: int, resample: Floats) -> Ints:
        k = validation.count_distinct_rows(resample, limit=k)  # a resample may have fewer than k
        return assign(points, kmeans(resample, k, n_init=1, rng=generator).centers)

    return np.array(
        [compute_stability(points, partial(fit_and_label, k), n_resamples, generator) for k in ks]
    )


def _validate_points_and_ks(X: ArrayLike, ks: Any) -> tuple[Floats, list[int]]:
    """Return X in a unit whose squares fit in float64, and `ks` as a list of distinct integers."""
    points = validation.validate_points(X)
    if not isinstance(ks, Iterable):
        raise TypeError(f"ks must be several numbers of clusters, such as range(1, 9), not {ks!r}")
    counts = [validation.validate_integer(k, "each of ks") for k in ks]
    if not counts or len(set(counts)) < len(counts):
        raise ValueError(f"ks must hold at least one value, and none twice, not {counts}")
    validation.validate_cluster_count(max(counts), points)
    return points / choose_unit(measure_magnitude(points)), counts
