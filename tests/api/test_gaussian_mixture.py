import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st
from scipy.special import logsumexp
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris, load_wine
from sklearn.mixture import GaussianMixture

import kmlearn as km
from kmlearn import datasets


def draw_mixture(seed, k, d, max_size=150):
    rng = np.random.default_rng(seed)
    return np.vstack(
        [
            rng.normal(size=(rng.integers(40, max_size), d)) @ rng.normal(size=(d, d))
            + rng.normal(scale=5, size=d)
            for _ in range(k)
        ]
    )


@settings(max_examples=10)
@given(seed=st.integers(0, 10_000), k=st.integers(1, 4), d=st.integers(1, 3))
def test_likelihood_and_responsibilities_match_scipy(seed, k, d):
    X = draw_mixture(seed, k, d)
    fit = km.gaussian_mixture(X, k, rng=seed)
    components = zip(fit.weights, fit.means, fit.covariances, strict=True)
    log_joint = np.array(
        [np.log(w) + multivariate_normal(m, c, True).logpdf(X) for w, m, c in components]
    ).T
    log_densities = logsumexp(log_joint, axis=1, keepdims=True)
    assert fit.log_likelihood == pytest.approx(log_densities.sum())
    assert fit.responsibilities == pytest.approx(np.exp(log_joint - log_densities), abs=1e-7)
    assert km.e_step(X, fit.weights, fit.means, fit.covariances) == pytest.approx(
        fit.responsibilities, abs=1e-7
    )
    assert fit.predict(X).tolist() == fit.labels.tolist()


@pytest.mark.parametrize(
    ("X", "k"),
    [
        (load_iris().data, 3),
        (load_wine().data, 3),
        (datasets.stretched().X, 3),
        (datasets.unequal().X, 3),
        (datasets.customers().X, 3),
        (datasets.strays().X, 4),
        (datasets.blobs([[0, 0], [1e7, 0], [0, 1e7]]).X, 3),
        (draw_mixture(1, 5, 3), 5),
        (draw_mixture(2, 4, 2, max_size=5_000), 4),
        (datasets.blobs([[0, 0], [9, 0], [60, 60]], sizes=[4_000, 4_000, 6]).X, 3),
    ],
)
def test_likelihood_is_at_least_scikit_learns(X, k):
    model = GaussianMixture(k, random_state=0).fit(X)
    fit = km.gaussian_mixture(X, k, rng=0)
    assert fit.log_likelihood / len(X) >= model.score(X) - 1e-5
    penalty = model.bic(X) + 2 * model.score(X) * len(X)
    assert fit.bic + 2 * fit.log_likelihood == pytest.approx(penalty)


def test_m_step_matches_numpys_weighted_covariance():
    X, R = draw_mixture(0, 1, 3)[:40], np.random.default_rng(0).dirichlet([1, 1], 40)
    weights, means, covariances = km.m_step(X, R)
    assert weights == pytest.approx(R.mean(axis=0))
    assert means[1] == pytest.approx(np.average(X, axis=0, weights=R[:, 1]))
    assert covariances[1] == pytest.approx(np.cov(X.T, aweights=R[:, 1], ddof=0))


@pytest.mark.parametrize("scales", [[1e-9] * 4, [1e-60, 1, 1e3, 1e60]])
def test_the_fit_does_not_depend_on_units_or_offset(scales):
    X = datasets.iris().X
    expected = km.gaussian_mixture(X, 3, rng=0)
    actual = km.gaussian_mixture((X + 1e6) * scales, 3, rng=0)
    assert actual.labels.tolist() == expected.labels.tolist()
    shift = len(X) * np.log(scales).sum()
    assert actual.log_likelihood + shift == pytest.approx(expected.log_likelihood, abs=1e-3)


@pytest.mark.parametrize(
    "X",
    [
        np.repeat([[0, 0], [5, 5], [9, 1]], 30, axis=0),
        np.c_[np.repeat([0, 9, 20], 30) + np.tile(np.linspace(0, 1, 30), 3), np.full(90, 0.1)],
        np.outer(np.repeat([0, 9, 20], 30) + np.tile(np.linspace(0, 1, 30), 3), [1, 2, 3]),
    ],
    ids=["duplicates", "constant feature", "collinear features"],
)
def test_singular_data_gives_a_finite_fit(X):
    fit = km.gaussian_mixture(X, 3, rng=0)
    assert km.adjusted_rand(fit.labels, np.repeat([0, 1, 2], 30)) == 1
    assert np.isfinite(fit.bic)
    assert fit.predict(X).tolist() == fit.labels.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_a_collapsed_component_is_not_preferred(seed):
    iris = datasets.iris()
    assert km.adjusted_rand(km.gaussian_mixture(iris.X, 3, rng=seed).labels, iris.labels) > 0.9


def test_steps_never_lower_the_likelihood_and_end_in_the_result():
    X = draw_mixture(3, 4, 2)
    steps = list(km.gaussian_mixture_steps(X, 4, rng=0))
    assert np.diff([step.log_likelihood for step in steps]).min() >= -1e-6
    assert all(np.allclose(step.responsibilities.sum(axis=1), 1) for step in steps)
    assert np.array_equal(steps[-1].means, km.gaussian_mixture(X, 4, rng=0).means)


@pytest.mark.parametrize("backend", ["chunked", "compiled"])
def test_each_backend_matches_the_textbook(backend):
    X = draw_mixture(4, 6, 7, max_size=2_000)
    init = np.arange(len(X)) * 6 // len(X)
    expected, actual = (
        km.gaussian_mixture(X, 6, init=init, backend=name) for name in ("reference", backend)
    )
    assert actual.n_iter == expected.n_iter
    assert actual.covariances == pytest.approx(expected.covariances, abs=1e-8)


def test_stopping_at_max_iter_warns():
    with pytest.warns(km.ConvergenceWarning, match="max_iter=1"):
        assert not km.gaussian_mixture(datasets.iris().X, 3, max_iter=1, rng=0).converged


def test_predict_aligns_columns_by_name():
    data_frame = pd.DataFrame(datasets.customers().X, columns=list("abcd"))
    fit = km.gaussian_mixture(data_frame, 3, rng=0)
    assert fit.predict(data_frame[list("dcba")]).tolist() == fit.labels.tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: km.gaussian_mixture([2, 2, 7, 7], 3), "2 distinct"),
        (lambda: km.gaussian_mixture([0, 1, 2], 2, init=[0, 0, 0]), "init"),
        (lambda: km.e_step([0], [1], [[0]], [[[-1]]]), "positive definite"),
        (lambda: km.m_step([0, 1], [[1, 0]]), "responsibilities"),
    ],
)
def test_invalid_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
