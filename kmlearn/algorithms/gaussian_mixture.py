"""A Gaussian mixture, fitted by expectation-maximisation (EM).

The model's density is p(x) = Σⱼ wⱼ N(x; μⱼ, Σⱼ). EM alternates two
steps, and neither lowers the log-likelihood Σᵢ log p(xᵢ) (Dempster,
Laird and Rubin, 1977).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kmlearn.core.types import Floats, Snapshot

# The weights (k,), means (k, d) and covariances (k, d, d).
type Mixture = tuple[Floats, Floats, Floats]

RIDGE = 1e-10  # in the units of X, squared


@dataclass(frozen=True, eq=False)
class MixtureStep(Snapshot):
    """The state after one step of EM.

    Attributes:
        phase: `"expectation"` or `"maximization"`.
        weights: (k,) each component's fraction of the points.
        means: (k, d) the components' means.
        covariances: (k, d, d) their covariance matrices.
        responsibilities: (n, k) from the latest expectation step.
        log_likelihood: Σ log p(x) under this step's parameters.
    """

    phase: Literal["expectation", "maximization"]
    weights: Floats
    means: Floats
    covariances: Floats
    responsibilities: Floats
    log_likelihood: float


def compute_log_densities(
    X: Floats,
    means: Floats,
    covariances: Floats,
) -> Floats:
    """Return (n, k) values of log N(x; μ, Σ) for rows x of `X`."""
    L = np.linalg.cholesky(covariances)  # Σ = L Lᵀ
    offsets = X.T - means[:, :, None]  # x − μ, as (k, d, n)
    whitened = np.linalg.inv(L) @ offsets
    squared = (whitened**2).sum(axis=1).T  # (x − μ)ᵀ Σ⁻¹ (x − μ)
    log_det = 2 * np.log(L.diagonal(axis1=1, axis2=2)).sum(axis=1)
    return -(squared + log_det + X.shape[1] * np.log(2 * np.pi)) / 2


def e_step(
    X: Floats,
    weights: Floats,
    means: Floats,
    covariances: Floats,
) -> tuple[Floats, float]:
    """Return the responsibilities and log-likelihood of `X`."""
    log_densities = compute_log_densities(X, means, covariances)
    log_joint = np.log(weights) + log_densities
    # Factor out each row's largest term, or exp could give 0 / 0.
    largest = log_joint.max(axis=1, keepdims=True)
    joint = np.exp(log_joint - largest)
    total = joint.sum(axis=1, keepdims=True)
    return joint / total, float((largest + np.log(total)).sum())


def m_step(X: Floats, responsibilities: Floats) -> Mixture:
    """Return the best mixture for `X`, given `responsibilities`."""
    R = responsibilities.T + 1e-100  # (k, n); no size is exactly 0
    sizes = R.sum(axis=1)
    fractions = R / sizes[:, None]
    means = fractions @ X
    offsets = X.T - means[:, :, None]  # x − μ, as (k, d, n)
    covariances = (fractions[:, None] * offsets) @ offsets.mT
    return sizes / sizes.sum(), means, covariances


def add_ridge(covariances: Floats) -> Floats:
    """Raise each variance in `covariances`, so that none is 0."""
    diagonal = np.eye(covariances.shape[1])
    return covariances + RIDGE * diagonal * (1 + covariances)


def iterate_em(
    X: Floats,
    R: Floats,
    tolerance: float = 1e-5,
    *,
    e_step: Callable[..., tuple[Floats, float]] = e_step,
    m_step: Callable[..., Mixture] = m_step,
) -> Iterator[MixtureStep]:
    """Yield each step of EM on `X`, from responsibilities `R`."""
    previous = -np.inf
    while True:
        weights, means, covariances = m_step(X, R)
        mixture = weights, means, add_ridge(covariances)
        new_R, log_L = e_step(X, *mixture)
        yield MixtureStep("maximization", *mixture, R, log_L)

        R = new_R
        yield MixtureStep("expectation", *mixture, R, log_L)

        if log_L - previous <= tolerance * len(X):
            return
        previous = log_L
