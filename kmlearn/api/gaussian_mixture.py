"""Fit a Gaussian mixture by EM, in any units."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms import gaussian_mixture as textbook
from kmlearn.algorithms.gaussian_mixture import MixtureStep
from kmlearn.api.em_steps import select_steps, validate_responsibilities
from kmlearn.api.mixture_initialization import (
    Operations,
    choose_responsibilities,
    refine_responsibilities,
)
from kmlearn.api.mixture_result import MixtureResult
from kmlearn.api.results import warn_unconverged
from kmlearn.core import validation
from kmlearn.core.alignment import align_rows, get_feature_names
from kmlearn.core.iteration import get_last_step
from kmlearn.core.precision import remove_rounding_noise
from kmlearn.core.types import Floats, RNGLike

MAX_COVARIANCE_ELEMENTS = 20_000_000  # k × d × d
MIN_RELATIVE_SPACING = 1e-13  # of a feature's range; closer values differ only by rounding


def gaussian_mixture(
    X: ArrayLike,
    k: int,
    *,
    init: ArrayLike | None = None,
    n_init: int | None = None,
    max_iter: int = 1_000,
    tol: float = 1e-5,
    rng: RNGLike = None,
    backend: str = "auto",
) -> MixtureResult:
    """Fit k Gaussian components with full covariances, by expectation-maximisation.

    The labels do not depend on any feature's units or offset. Each variance is raised by 1e-10 of
    its feature's squared scale, so duplicates and constant features give a finite likelihood.

    Args:
        X: (n, d) points. k × d² may be at most 20 million.
        k: the number of components.
        init: (n,) labels or (n, k) responsibilities to start from, in place of a search.
        n_init: the number of initialisations to try. The first is k-means. By default the search
            ends when three agree, or after ten. One that ends with more collapsed components than
            the first is discarded. On large inputs the search uses a sample.
        max_iter: the most iterations in the final run. Stopping there warns.
        tol: the gain in mean log-likelihood for a point below which EM stops.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.
        backend: as for `kmeans`.

    Examples:
        >>> fit = gaussian_mixture([0, 1, 2, 20, 24, 28], 2, rng=0)
        >>> np.sort(fit.means.ravel()).round(2)
        array([ 1., 24.])
    """
    run = _prepare_run(X, k, init, n_init, max_iter, tol, rng, backend)
    steps = run.iterate()
    step_count, last = get_last_step(enumerate(islice(steps, 2 * run.max_iter), start=1))
    converged = next(steps, None) is None
    if not converged:
        warn_unconverged(run.max_iter)
    step = run.restore_units(last)
    (n, k), d = step.responsibilities.shape, step.means.shape[1]
    return MixtureResult(
        weights=step.weights.copy(),
        means=step.means.copy(),
        covariances=step.covariances.copy(),
        responsibilities=step.responsibilities.copy(order="K"),
        labels=step.responsibilities.argmax(axis=1),
        log_likelihood=step.log_likelihood,
        bic=float(count_parameters(k, d) * np.log(n) - 2 * step.log_likelihood),
        n_iter=step_count // 2,
        converged=converged,
        feature_names=get_feature_names(X),
    )


def gaussian_mixture_steps(
    X: ArrayLike,
    k: int,
    *,
    init: ArrayLike | None = None,
    n_init: int | None = None,
    max_iter: int = 1_000,
    tol: float = 1e-5,
    rng: RNGLike = None,
    backend: str = "auto",
) -> Iterator[MixtureStep]:
    """Yield each step of the final run of `gaussian_mixture`, which has the same arguments.

    The search for an initialisation runs at the call, and the steps are then lazy.

    Examples:
        >>> steps = gaussian_mixture_steps([0, 1, 2, 20, 24, 28], 2, init=[0, 0, 0, 1, 1, 1])
        >>> [step.phase for step in steps]
        ['maximization', 'expectation', 'maximization', 'expectation']
    """
    run = _prepare_run(X, k, init, n_init, max_iter, tol, rng, backend)
    return (run.restore_units(step) for step in islice(run.iterate(), 2 * run.max_iter))


def count_parameters(k: int, d: int) -> int:
    """Count the free parameters of a mixture of `k` components in `d` dimensions."""
    return (k - 1) + k * d + k * d * (d + 1) // 2


@dataclass(frozen=True, eq=False)
class _EMRun:
    """The validated inputs of one run of EM. The caller's points are `X * scales + offsets`."""

    X: Floats
    offsets: Floats
    scales: Floats
    responsibilities: Floats
    max_iter: int
    tolerance: float
    operations: Operations

    def iterate(self) -> Iterator[MixtureStep]:
        """Yield the steps in standardised units."""
        return textbook.iterate_em(self.X, self.responsibilities, self.tolerance, **self.operations)

    def restore_units(self, step: MixtureStep) -> MixtureStep:
        """Convert a `step` of `iterate` to the caller's units."""
        return MixtureStep(
            step.phase,
            step.weights,
            step.means * self.scales + self.offsets,
            (step.covariances + step.covariances.mT) / 2 * np.outer(self.scales, self.scales),
            step.responsibilities,
            float(step.log_likelihood - len(self.X) * np.log(self.scales).sum()),
        )


def _prepare_run(
    X: ArrayLike,
    k: Any,
    init: ArrayLike | None,
    n_init: Any,
    max_iter: Any,
    tol: Any,
    rng: RNGLike,
    backend: str,
) -> _EMRun:
    """Validate the arguments of `gaussian_mixture`, and choose the initial responsibilities."""
    points = remove_rounding_noise(validation.validate_points(X), X)
    k, d = validation.validate_cluster_count(k, points), points.shape[1]
    if k * d * d > MAX_COVARIANCE_ELEMENTS:
        raise ValueError(
            f"k={k} covariances of {d:,} features have {k * d * d:,} elements, above the limit of "
            f"{MAX_COVARIANCE_ELEMENTS:,}: reduce the features first, or use kmeans"
        )
    n_init = None if n_init is None else validation.validate_integer(n_init, "n_init")
    max_iter = validation.validate_integer(max_iter, "max_iter")
    tol = validation.validate_non_negative(tol, "tol")
    generator = validation.validate_rng(rng)
    module = select_steps(points, k, backend)
    operations: Operations = {"e_step": module.e_step, "m_step": module.m_step}

    offsets, scales = _measure_features(points)
    standardized = (np.asfortranarray(points) - offsets) / scales
    if init is None:
        initial = choose_responsibilities(standardized, k, n_init, generator, operations)
    else:
        initial = _validate_init(align_rows(init, X, "init"), len(points), k)
        if not np.allclose(initial.sum(axis=1), 1):
            initial = refine_responsibilities(standardized, initial, operations)
    return _EMRun(standardized, offsets, scales, initial, max_iter, tol, operations)


def _measure_features(X: Floats) -> tuple[Floats, Floats]:
    """Return the median of each column of X, and its width without empty intervals.

    The standard deviation would grow with the distance between clusters, or to an outlier, until
    the ridge exceeded the variance within a cluster.
    """
    medians, scales = np.empty(X.shape[1]), np.ones(X.shape[1])
    for feature, column in enumerate(X.T):
        values = np.sort(column)
        medians[feature], spacings = values[len(values) // 2], np.diff(values)
        value_range = values[-1] - values[0]
        validation.validate_magnitude(value_range, f"column {feature} of X")
        spacings = spacings[spacings > MIN_RELATIVE_SPACING * value_range]
        if len(spacings):
            middle = (len(spacings) - 1) // 2
            scales[feature] = np.partition(spacings, middle)[middle] * len(spacings)
    return medians, scales


def _validate_init(init: ArrayLike, n: int, k: int) -> Floats:
    """Convert `init`, labels or responsibilities, to a new (n, k) array."""
    if np.ndim(init) == 1:
        labels = validation.validate_indices(init, "init", k, n)
        responsibilities = (labels[:, None] == np.arange(k)).astype(float)
    else:
        responsibilities = validate_responsibilities(init, "init", n).copy()
    if responsibilities.shape[1] != k or not responsibilities.any(axis=0).all():
        raise ValueError(f"init must give some point to each of the k={k} components")
    return responsibilities
