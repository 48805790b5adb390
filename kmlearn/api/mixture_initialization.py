"""Choose the responsibilities from which EM starts.

The first candidate is a k-means clustering. Each further one puts the components on small
neighbourhoods, from which they grow along the local shape of the data. That finds the stretched
and unequal clusters that k-means cuts across.
"""

from itertools import islice
from typing import Any

import numpy as np

from kmlearn.algorithms.gaussian_mixture import RIDGE, MixtureStep, iterate_em
from kmlearn.api.distances import euclidean
from kmlearn.api.initialization import kmeanspp
from kmlearn.api.kmeans import kmeans
from kmlearn.core.iteration import get_last_step
from kmlearn.core.types import Floats

type Operations = dict[str, Any]  # the functions e_step and m_step

TRIAL_TOLERANCE = 1e-3  # of a point's log-likelihood; also the difference at which two fits agree
KMEANS_TOLERANCE = 1e-3  # EM refines the clustering anyway
MAX_TRIAL_STEPS = 100
MAX_TRIALS = 10
MIN_AGREEING_TRIALS = 3
MIN_SAMPLE_SIZE = 1_000
SAMPLE_ROWS_PER_MEAN_COORDINATE = 15


def choose_responsibilities(
    X: Floats, k: int, n_init: int | None, rng: np.random.Generator, operations: Operations
) -> Floats:
    """Return the (n, k) initial responsibilities that lead to the best mixture.

    Args:
        X: (n, d) standardised points, at least `k` of them distinct.
        k: the number of components.
        n_init: the number of candidates, or None to stop once three of them reach the best fit.
        rng: the source of randomness.
        operations: the backend's keyword arguments for `iterate_em`.
    """
    n, d = X.shape
    deviations = X.std(axis=0)
    z_scores = X / np.where(deviations, deviations, 1)
    labels = kmeans(z_scores, k, n_init=1, relocate=False, tol=KMEANS_TOLERANCE, rng=rng).labels
    partition = (labels == np.arange(k)[:, None]).astype(float).T
    if k == 1 or n_init == 1:
        return partition
    sample_size = max(MIN_SAMPLE_SIZE, SAMPLE_ROWS_PER_MEAN_COORDINATE * k * d)
    if n <= 2 * sample_size:
        return _run_trials(X, z_scores, partition, n_init, rng, operations)[0]

    # The sample has a row of every k-means cluster, so it has k distinct points.
    rows = np.union1d(rng.choice(n, sample_size, replace=False), partition.argmax(axis=0))
    _, best = _run_trials(X[rows], z_scores[rows], partition[rows], n_init, rng, operations)
    if np.array_equal(best.responsibilities.argmax(axis=1), labels[rows]):
        return partition
    from_sample, log_likelihood = operations["e_step"](
        X, best.weights, best.means, best.covariances
    )
    # A sample misrepresents a tiny cluster that k-means found in the whole of X.
    from_kmeans = next(iterate_em(X, partition, **operations))
    return from_sample if log_likelihood > from_kmeans.log_likelihood else partition


def refine_responsibilities(X: Floats, memberships: Floats, operations: Operations) -> Floats:
    """Return the responsibilities after one iteration from the unnormalised `memberships`."""
    _, expectation = islice(iterate_em(X, memberships, **operations), 2)
    return expectation.responsibilities


def _run_trials(
    X: Floats,
    z_scores: Floats,
    partition: Floats,
    n_init: int | None,
    rng: np.random.Generator,
    operations: Operations,
) -> tuple[Floats, MixtureStep]:
    """Run EM on X from `partition` and other candidates. Return the best, and its last step."""

    def run_trial(initial: Floats) -> MixtureStep:
        steps = iterate_em(X, initial, TRIAL_TOLERANCE, **operations)
        return get_last_step(islice(steps, MAX_TRIAL_STEPS))

    best_initial, best = partition, run_trial(partition)
    allowed_degeneracy, agreeing_count = _measure_degeneracy(best), 1
    for _ in range((n_init or MAX_TRIALS) - 1):
        neighborhoods = _draw_neighborhoods(z_scores, partition.shape[1], rng)
        initial = refine_responsibilities(X, neighborhoods, operations)
        last = run_trial(initial)
        # A component that collapses has a high likelihood, but describes nothing.
        if (_measure_degeneracy(last) <= allowed_degeneracy).all():
            gain = (last.log_likelihood - best.log_likelihood) / len(X)
            if gain > 2 * TRIAL_TOLERANCE:
                best_initial, best, agreeing_count = initial, last, 1
            elif gain > -2 * TRIAL_TOLERANCE:
                agreeing_count += 1
        if n_init is None and agreeing_count >= MIN_AGREEING_TRIALS:
            break
    return best_initial, best


def _draw_neighborhoods(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Return (n, k) indicators of the rows of `X` nearest to each of `k` k-means++ seeds."""
    n, d = X.shape
    distances = euclidean(kmeanspp(X, k, rng, trials=3), X)
    size = min(max(n // (4 * k), 2 * d + 2), n // k)
    radii = np.partition(distances, size - 1, axis=1)[:, size - 1, None]
    # The margin keeps tied distances together in any units.
    return (distances <= radii * (1 + 1e-9)).astype(float).T


def _measure_degeneracy(step: MixtureStep) -> np.ndarray:
    """Count the undersized components of `step`, and their directions with no variance."""
    n, d = len(step.responsibilities), step.means.shape[1]
    variances = np.linalg.eigvalsh(step.covariances)
    return np.array([(step.weights * n < 2 * d + 1).sum(), (variances < 100 * RIDGE).sum()])
