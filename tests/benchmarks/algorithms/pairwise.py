"""Benchmark what needs the distances between all pairs: k-medoids, linkage and the silhouette."""

import fastcluster
import kmedoids
import numpy as np
import quitefastmst
from scipy.spatial.distance import cdist
from sklearn import metrics

import kmlearn as km
from tests.benchmarks.algorithms.data import generate_mixture
from tests.benchmarks.algorithms.timing import Comparison, print_comparisons

KMEDOIDS_SHAPES = [
    *[(1000, 2, 5), (1000, 16, 20), (2000, 8, 10), (2000, 8, 200), (4000, 2, 30), (4000, 32, 5)],
    *[(8000, 4, 10), (8000, 16, 50)],
]
MAX_KMEDOIDS_COST_RATIO = 1.02  # the two libraries may end in different local minima
LINKAGE_POINT_COUNT = 8000
LINKAGE_FEATURE_COUNTS = [2, 10, 50]


def benchmark_kmedoids(options, rng):
    def create_comparison(n, d, k):
        X, _ = generate_mixture(n, d, k, rng)

        def fit(thread_count):
            D = metrics.euclidean_distances(X) if d > 8 else cdist(X, X)
            return kmedoids.fasterpam(D.T, k, random_state=0, n_cpu=thread_count)  # .T is faster

        return Comparison(
            f"{n:,} × {d}, k = {k}",
            lambda: km.kmedoids(X, k, rng=0),
            {"1 thread": lambda: fit(1), "2 threads": lambda: fit(2)},
            lambda actual, expected: actual.cost < MAX_KMEDOIDS_COST_RATIO * expected.loss,
        )

    print_comparisons("`kmedoids`", (create_comparison(*shape) for shape in KMEDOIDS_SHAPES))


def benchmark_linkage(options, rng):
    def create_comparison(method, X):
        peers = {"matrix": lambda: fastcluster.linkage(X, method)}
        if method in ("single", "ward"):
            peers["vector"] = lambda: fastcluster.linkage_vector(X, method)
        name = f"{method}, {len(X):,} × {X.shape[1]}"
        return Comparison(name, lambda: km.linkage(X, method), peers, np.allclose)

    samples = _generate_linkage_samples(rng)
    methods = ["single", "complete", "average", "ward"]
    print_comparisons("`linkage`", (create_comparison(m, X) for m in methods for X in samples), 2)


def benchmark_spanning_tree(options, rng):
    comparisons = (
        Comparison(
            f"{len(X):,} × {X.shape[1]}",
            lambda: km.linkage(X, "single")[:, 2],
            {"quitefastmst": lambda: quitefastmst.mst_euclid(X)[0]},
            np.allclose,
        )
        for X in _generate_linkage_samples(rng)
    )
    print_comparisons("Single linkage", comparisons)


def benchmark_distances(options, rng):
    def iterate_comparisons():
        for n, d in [(150, 4), (2000, 50), (6000, 8)]:
            X, labels = generate_mixture(n, d, 10, rng)
            Y = X[: n // 2] + 0.5
            for metric in ["euclidean", "manhattan", "correlation"]:
                yield Comparison(
                    f"`{metric}`, {n:,} × {d}",
                    lambda: getattr(km, metric)(X, Y),
                    {"scikit-learn": lambda: metrics.pairwise_distances(X, Y, metric=metric)},
                    np.allclose,
                )
            yield Comparison(
                f"`silhouette`, {n:,} × {d}",
                lambda: km.silhouette(X, labels),
                {"scikit-learn": lambda: metrics.silhouette_samples(X, labels)},
                np.allclose,
            )

    print_comparisons("Distances to n / 2 points, and the silhouette", iterate_comparisons())


def _generate_linkage_samples(rng):
    return [generate_mixture(LINKAGE_POINT_COUNT, d, 10, rng)[0] for d in LINKAGE_FEATURE_COUNTS]
