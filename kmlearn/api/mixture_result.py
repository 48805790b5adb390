"""The result of `gaussian_mixture`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.api.results import format_partition
from kmlearn.core import validation
from kmlearn.core.alignment import FeatureNames
from kmlearn.core.formatting import format_count
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.gaussian_mixture import e_step


@dataclass(frozen=True, eq=False, repr=False)
class MixtureResult:
    """A fitted Gaussian mixture.

    Attributes:
        weights: (k,) each component's probability. They add up to 1.
        means: (k, d) the components' means.
        covariances: (k, d, d) their covariance matrices.
        responsibilities: (n, k) the probability that each component generated each point.
        labels: (n,) each point's most probable component.
        log_likelihood: Σ log p(x), the total over the points.
        bic: the Bayesian information criterion. Lower is better.
        n_iter: the iterations of EM in the final run.
        converged: false if that run stopped at `max_iter`.
        feature_names: the column labels of X, or None if it was no DataFrame.
    """

    weights: Floats
    means: Floats
    covariances: Floats
    responsibilities: Floats
    labels: Ints
    log_likelihood: float
    bic: float
    n_iter: int
    converged: bool
    feature_names: FeatureNames = None

    def predict(self, X: ArrayLike) -> Ints:
        """Label each row of X with its most probable component."""
        return self.predict_proba(X).argmax(axis=1)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the (m, k) responsibilities for the rows of X."""
        X = validation.validate_matching_points(
            self.means, X, "X", "the fitted data", self.feature_names
        )
        return e_step(X, self.weights, self.means, self.covariances)[0]

    def __repr__(self) -> str:
        status = "converged" if self.converged else "not converged"
        return (
            f"Gaussian mixture: {format_partition(self.labels, len(self.weights))}, "
            f"{status} after {format_count(self.n_iter, 'iteration')}\n"
            f"  weights         {np.array2string(self.weights, precision=3, threshold=10)}\n"
            f"  log_likelihood  {self.log_likelihood:.6g}\n"
            f"  bic             {self.bic:.6g}"
        )
