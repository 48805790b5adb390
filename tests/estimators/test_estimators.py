import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.cluster import AgglomerativeClustering, KMeans as SklearnKMeans
from sklearn.datasets import load_iris, make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from kmlearn.estimators import DBSCAN, Agglomerative, GaussianMixture, KMeans, KMedoids

# scikit-learn expects its own KMeans to fail this check.
EXPECTED_FAILURES = {
    "check_sample_weight_equivalence_on_dense_data": "the random initialisation differs"
}


@pytest.mark.parametrize(
    "model",
    [KMeans(), KMeans(3, init="random"), KMedoids(), Agglomerative(), DBSCAN(), GaussianMixture()],
    ids=repr,
)
def test_check_estimator_passes(model):
    results = check_estimator(
        model, expected_failed_checks=EXPECTED_FAILURES, on_fail=None, on_skip=None
    )
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


@pytest.mark.parametrize("model", [KMeans(random_state=0), KMedoids()], ids=repr)
def test_a_grid_search_over_a_pipeline_finds_the_true_k(model):
    X, y = make_blobs(90, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    pipeline = make_pipeline(StandardScaler(), model)
    k = f"{pipeline.steps[-1][0]}__n_clusters"
    search = GridSearchCV(pipeline, {k: [2, 3, 5]}, scoring="adjusted_rand_score", cv=3)
    assert search.fit(X, y).best_params_ == {k: 3}


def test_kmeans_from_given_centers_matches_scikit_learn_on_a_data_frame():
    X = load_iris(as_frame=True).data
    initial_centers, weights = X.to_numpy()[[0, 60, 120]], np.arange(1, 151)
    actual, expected = (
        KMeans(3, init=initial_centers).fit(X),
        SklearnKMeans(3, init=initial_centers, tol=0).fit(X),
    )
    assert_array_equal(actual.predict(X), expected.labels_)
    assert_allclose(actual.transform(X), expected.transform(X))
    assert actual.score(X, None, weights) == pytest.approx(expected.score(X, None, weights))


def test_kmedoids_predicts_from_distances_to_the_training_points():
    X, X_new = np.random.default_rng(0).normal(size=(2, 40, 3))
    precomputed_model = KMedoids(3, metric="precomputed").fit(cdist(X, X))
    assert_array_equal(
        precomputed_model.predict(cdist(X_new, X)), KMedoids(3).fit(X).predict(X_new)
    )


def test_agglomerative_matches_scikit_learn():
    X = np.random.default_rng(0).normal(size=(60, 3))
    actual, expected = Agglomerative(4).fit_predict(X), AgglomerativeClustering(4).fit_predict(X)
    assert adjusted_rand_score(actual, expected) == 1


POINTS = np.random.default_rng(0).normal(size=(120, 3))


@pytest.mark.parametrize(
    "model",
    [KMedoids(metric="precomputed"), Agglomerative(linkage="average", metric="precomputed")],
    ids=repr,
)
def test_check_estimator_passes_with_precomputed_distances(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    # check_clustering ignores the pairwise tag and passes 50 × 2 points, which must be rejected.
    assert {r["check_name"] for r in results if r["status"] == "failed"} == {"check_clustering"}


@pytest.mark.parametrize("model", [KMeans(9), KMedoids(9)], ids=repr)
def test_the_global_seed_makes_a_fit_repeatable(model):
    X, state = np.random.default_rng(0).normal(size=(600, 5)), np.random.get_state()  # noqa: NPY002
    labelings = []
    for seed in [0, 0, 1]:
        np.random.seed(seed)  # noqa: NPY002
        labelings.append(model.fit_predict(X).tolist())
    np.random.set_state(state)  # noqa: NPY002
    assert labelings[0] == labelings[1] != labelings[2]


def test_kmeans_matches_scikit_learn_with_all_its_parameters(capsys):
    def choose_rows(X, n_clusters, random_state):
        return X[random_state.choice(len(X), n_clusters, replace=False)]

    options = {"init": choose_rows, "n_init": 4, "max_iter": 50, "tol": 0.01, "random_state": 3}
    options |= {"algorithm": "elkan", "copy_x": False, "verbose": 1}
    actual, expected = (
        estimator_class(5, **options).fit(POINTS.copy())
        for estimator_class in [KMeans, SklearnKMeans]
    )
    assert_array_equal(actual.labels_, expected.labels_)
    assert (actual.n_iter_, actual.inertia_) == (expected.n_iter_, pytest.approx(expected.inertia_))
    assert "Lloyd step" in capsys.readouterr().err


@pytest.mark.parametrize("model", [KMeans(3), KMedoids(3)], ids=repr)
@pytest.mark.parametrize("container", [np.asarray, pd.DataFrame])
def test_float32_is_kept(model, container):
    X = container(POINTS.astype(np.float32))
    assert model.fit_transform(X).dtype == model.cluster_centers_.dtype == np.float32
    assert_array_equal(model.predict(X), model.labels_)


def test_kmeans_aligns_init_and_weights_by_label():
    data_frame = pd.DataFrame(POINTS, columns=list("abc")).sort_values("a")
    weights = pd.Series(np.arange(120.0), name="weight")
    actual = KMeans(3, init=data_frame[:3][list("cab")]).fit(data_frame, sample_weight=weights)
    X = data_frame.to_numpy()
    expected = SklearnKMeans(3, init=X[:3], tol=0).fit(X, sample_weight=data_frame.index)
    assert_allclose(actual.cluster_centers_, expected.cluster_centers_)


def test_kmedoids_predicts_its_own_labels_on_ties():
    X = np.random.default_rng(0).integers(5, size=(60, 2))
    for metric in ["l1", "chebyshev"]:
        model = KMedoids(5, metric=metric).fit(X)
        assert_array_equal(model.predict(X), model.labels_)


@pytest.mark.parametrize("metric", ["l2", "cityblock", "cosine", "chebyshev"])
def test_distance_threshold_matches_scikit_learn(metric):
    options = {"linkage": "complete", "metric": metric, "distance_threshold": 1.5}
    actual = Agglomerative(None, **options).fit(POINTS)
    expected = AgglomerativeClustering(None, **options).fit(POINTS)
    assert adjusted_rand_score(actual.labels_, expected.labels_) == 1
    assert (actual.n_clusters_, actual.n_leaves_) == (expected.n_clusters_, expected.n_leaves_)
    assert_array_equal(actual.children_, expected.children_)
    assert_allclose(actual.distances_, expected.distances_, atol=1e-12)


def test_clusters_exactly_at_the_threshold_are_not_merged():
    model = Agglomerative(None, linkage="single", distance_threshold=4)
    assert model.fit_predict([[0], [1], [5]]).tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("model", "X", "message"),
    [
        (KMeans(), scipy.sparse.csr_array(POINTS), "KMeans does not support sparse input"),
        (KMedoids(), scipy.sparse.csr_matrix(POINTS), "sparse input"),
        (Agglomerative(), scipy.sparse.coo_array(POINTS), "sparse input"),
        (Agglomerative(connectivity=np.eye(120)), POINTS, "does not support connectivity"),
        (Agglomerative(distance_threshold=1), POINTS, "exactly one of"),
        (Agglomerative(metric="chebyshev"), POINTS, "needs Euclidean"),
        (KMeans(algorithm="full"), POINTS, "algorithm must be one of"),
        (KMeans(3, init=POINTS[:2]), POINTS, "init has 2 centres"),
        (KMeans(), pd.DataFrame({"id": [2**60 + 1, 2**60 + 2], "x": 0.5}), "offset"),
    ],
)
def test_unsupported_input_is_rejected_with_the_cause(model, X, message):
    with pytest.raises((TypeError, ValueError), match=message):
        model.fit(X)
