import pytest
from sklearn import cluster, mixture

from kmlearn import datasets
from kmlearn.estimators import DBSCAN, GaussianMixture


@pytest.mark.parametrize(
    ("metric", "eps"),
    [("euclidean", 0.45), ("manhattan", 0.75), ("cosine", 0.0005), ("chebyshev", 0.35)],
)
def test_dbscan_matches_scikit_learn(metric, eps):
    X = datasets.iris().X
    actual, expected = (model(eps, metric=metric).fit(X) for model in (DBSCAN, cluster.DBSCAN))
    assert actual.labels_.tolist() == expected.labels_.tolist()
    assert actual.components_.tolist() == expected.components_.tolist()


def test_mixture_scores_match_scikit_learn():
    X = datasets.customers().X
    actual = GaussianMixture(3, random_state=0).fit(X)
    expected = mixture.GaussianMixture(3, means_init=actual.means_, tol=1e-9).fit(X)
    assert actual.score_samples(X) == pytest.approx(expected.score_samples(X), abs=1e-2)
    assert actual.predict(X).tolist() == expected.predict(X).tolist()
    assert [actual.bic(X), actual.aic(X)] == pytest.approx([expected.bic(X), expected.aic(X)])
