"""A Gaussian mixture as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp

from kmlearn.algorithms.gaussian_mixture import compute_log_densities
from kmlearn.api.em_steps import e_step
from kmlearn.api.gaussian_mixture import count_parameters, gaussian_mixture
from kmlearn.core.chunking import split_rows
from kmlearn.core.types import Floats, Ints
from kmlearn.core.validation import validate_choice, validate_points
from kmlearn.estimators.base import (
    BaseClusterer,
    RandomStateLike,
    convert_random_state,
    validate_n_clusters,
)


class GaussianMixture(BaseClusterer):
    """`gaussian_mixture` as an estimator.

    Args:
        n_components: the number of components. The default is 2, where scikit-learn has 1.
        covariance_type: must be `"full"`.
        n_init: the number of initialisations, or None to let the search decide.
        max_iter: the most iterations in the final run.
        tol: the gain in mean log-likelihood below which EM stops.
        random_state: a seed, a generator, or None for NumPy's global state.

    Attributes:
        labels_: (n,) each training point's most probable component.
        weights_: (k,) the components' probabilities.
        means_: (k, d) their means.
        covariances_: (k, d, d) their covariance matrices.
        lower_bound_: the mean log-likelihood of the training points.
        n_iter_: the iterations of the final run.
        converged_: false if that run stopped at `max_iter`.

    Examples:
        >>> model = GaussianMixture(2, random_state=0).fit([[0], [1], [2], [20], [24], [28]])
        >>> model.weights_
        array([0.5, 0.5])
    """

    def __init__(
        self,
        n_components: int = 2,
        *,
        covariance_type: str = "full",
        n_init: int | None = None,
        max_iter: int = 1_000,
        tol: float = 1e-5,
        random_state: RandomStateLike = None,
    ) -> None:
        self.n_components = n_components
        self.covariance_type = covariance_type
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Fit the mixture to the rows of X. `y` is ignored."""
        validate_choice(self.covariance_type, "covariance_type", ["full"])
        X = self._validate_training_data(X)
        result = gaussian_mixture(
            X,
            validate_n_clusters(self.n_components, X, "n_components"),
            n_init=self.n_init,
            max_iter=self.max_iter,
            tol=self.tol,
            rng=convert_random_state(self.random_state),
        )
        self.weights_, self.means_ = result.weights, result.means
        self.covariances_, self.labels_ = result.covariances, result.labels
        self.lower_bound_ = result.log_likelihood / len(result.labels)
        self.n_iter_, self.converged_ = result.n_iter, result.converged
        return self

    def predict(self, X: ArrayLike) -> Ints:
        """Label each row of X with its most probable component."""
        return self.predict_proba(X).argmax(axis=1)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the (m, k) responsibilities for the rows of X."""
        return e_step(self._validate_new_data(X), self.weights_, self.means_, self.covariances_)

    def score_samples(self, X: ArrayLike) -> Floats:
        """Return the log-density of each row of X."""
        points = validate_points(self._validate_new_data(X))
        log_densities = [
            compute_log_densities(points[rows], self.means_, self.covariances_)
            for rows in split_rows(len(points), self.means_.size)
        ]
        return logsumexp(np.vstack(log_densities) + np.log(self.weights_), axis=1)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """Return the mean log-density of the rows of X. `y` is ignored."""
        return float(self.score_samples(X).mean())

    def bic(self, X: ArrayLike) -> float:
        """Return the Bayesian information criterion on X. Lower is better."""
        scores = self.score_samples(X)
        return float(count_parameters(*self.means_.shape) * np.log(len(scores)) - 2 * scores.sum())

    def aic(self, X: ArrayLike) -> float:
        """Return Akaike's information criterion on X. Lower is better."""
        return float(2 * count_parameters(*self.means_.shape) - 2 * self.score_samples(X).sum())
