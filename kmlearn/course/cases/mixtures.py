"""Generate and simplify cases for the E step of a Gaussian mixture."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

from kmlearn.course.cases import random_data
from kmlearn.grading.exercise import Case

# Every point lies this close to some component, so no row of densities underflows, even in float32.
MAX_SQUARED_MAHALANOBIS_DISTANCE = 36
MAX_CONDITION_NUMBER = 100


def compute_quadratic_forms(case: Case, matrices: Array) -> Array:
    """Compute (x − mean)ᵀ M (x − mean) for each point and component, with M from `matrices`."""
    offsets = case.X[:, None] - case.means
    return np.einsum("nkd,kde,nke->nk", offsets, matrices, offsets)


def is_valid_mixture_case(case: Case) -> bool:
    """Return whether `case` is well conditioned, with every point near some component."""
    eigenvalues = np.linalg.eigvalsh(case.covariances)
    if not (eigenvalues[:, 0] * MAX_CONDITION_NUMBER > eigenvalues[:, -1]).all():
        return False
    distances = compute_quadratic_forms(case, np.linalg.inv(case.covariances)).min(axis=1)
    has_valid_weights = case.weights.min() > 0 and abs(case.weights.sum() - 1) < 1e-12
    return has_valid_weights and distances.max() <= MAX_SQUARED_MAHALANOBIS_DISTANCE


def rescale_mixture(case: Case, factor: float) -> Case:
    """Return `case` with its unit of length multiplied by `factor`."""
    return case.replace(
        X=case.X * factor, means=case.means * factor, covariances=case.covariances * factor**2
    )


def normalize_mixture(case: Case) -> Case:
    """Rescale `case` so that its components' standard deviations are about 2."""
    return rescale_mixture(case, 2 / np.sqrt(case.covariances.diagonal(axis1=1, axis2=2).mean()))


def generate_weights(rng: Generator, k: int) -> Array:
    """Generate `k` positive multiples of 0.1 that sum to 1."""
    return (1 + rng.multinomial(10 - k, rng.dirichlet(np.ones(k)))) / 10


def generate_mixture_cases(rng: Generator) -> Iterator[Case]:
    """Draw from `rng` overlapping components with unequal, correlated covariances."""
    for n, k, d in [(3, 2, 2), (3, 3, 3), (4, 2, 1), (1, 3, 2), (4, 1, 2), (5, 2, 4), (20, 4, 2)]:
        for scale in (None, None, *random_data.SCALES):
            factors = rng.integers(-1, 2, (k, d, d), dtype=np.int64)
            ridges = (rng.permutation(k)[:, None, None] + 1) * np.eye(d, dtype=np.int64)
            means = random_data.generate_integer_points(rng, k, d, limit=2)
            offsets = random_data.generate_integer_points(rng, n, d, limit=2)
            case = Case(
                X=means[rng.integers(k, size=n)] + offsets,
                weights=generate_weights(rng, k),
                means=means,
                covariances=factors @ factors.mT + ridges,
            )
            if scale:
                case.X = case.X + random_data.generate_float_points(rng, n, d, 0.5)
                case.means = means + random_data.generate_float_points(rng, k, d, 0.5)
                case = rescale_mixture(case, scale / 7)
            yield case


def simplify_mixture_case(case: Case) -> Iterator[Case]:
    """Yield `case` without one component, and with its values rounded to small integers."""
    for component in range(len(case.weights)) if len(case.weights) > 2 else ():
        weights = np.delete(case.weights, component)
        weights[weights.argmin()] += case.weights[component]
        yield case.replace(
            weights=weights.round(2),
            means=np.delete(case.means, component, axis=0),
            covariances=np.delete(case.covariances, component, axis=0),
        )
    if (case.X % 1).any():
        normalized = vars(normalize_mixture(case))
        names = ("X", "means", "covariances")
        yield case.replace(**{name: normalized[name].round() + 0.0 for name in names})
