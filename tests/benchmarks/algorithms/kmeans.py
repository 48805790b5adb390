"""Benchmark `kmeans`, `lloyd` and `assign`."""

from statistics import geometric_mean, mean

import faiss
import numpy as np
from bkmeans import BKMeans
from scipy.spatial.distance import cdist
from sklearn import datasets
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin

import kmlearn as km
from tests.benchmarks.algorithms.data import generate_mixture, generate_separated_mixture
from tests.benchmarks.algorithms.timing import (
    Comparison,
    format_milliseconds,
    print_comparisons,
    print_header,
    print_row,
    time_call,
)

# Shapes are (n, d, k).
KMEANS_SHAPES = [(500, 3, 6), (3000, 5, 25), (5000, 32, 12), (20_000, 10, 50), (50_000, 64, 20)]
LLOYD_SHAPES = [
    *[(2000, 2, 5), (2000, 64, 10), (5000, 2, 15), (10_000, 8, 30), (10_000, 300, 20)],
    *[(20_000, 32, 5), (50_000, 16, 50), (50_000, 64, 100), (100_000, 2, 100)],
    *[(250_000, 3, 3), (250_000, 16, 16), (250_000, 64, 8)],
]
ASSIGN_SHAPES = [
    *[(200_000, 2, 20), (300_000, 8, 20), (100_000, 16, 200), (100_000, 50, 20)],
    *[(50_000, 128, 10), (20_000, 300, 20), (20_000, 300, 100)],
]
FAISS_SHAPES = [(100_000, 2, 100), (50_000, 16, 50), (50_000, 64, 100), (20_000, 300, 50)]
FAISS_ITERATION_COUNT = 20
FITTERS = {
    "kmlearn": lambda X, k, seed: km.kmeans(X, k, rng=seed).centers,
    "scikit-learn": lambda X, k, seed: (
        KMeans(k, n_init=10, random_state=seed).fit(X).cluster_centers_
    ),
    "bkmeans": lambda X, k, seed: BKMeans(n_clusters=k, random_state=seed).fit(X).cluster_centers_,
}


def benchmark_kmeans(options, rng):
    print_header("`kmeans`: ms (runs that found every cluster)", "k", *FITTERS, "Ratio")
    ratios, success_totals, run_total = [], dict.fromkeys(FITTERS, 0), 0
    for name, X, labels in _iterate_labelled_sets(options.sipu, rng):
        true_centers = np.array([X[labels == label].mean(axis=0) for label in np.unique(labels)])
        seeds = rng.integers(2**31, size=2 if len(X) >= 50_000 else 10).tolist()
        durations, cells = {}, []
        for library in FITTERS:
            durations[library], fits = _time_fits(library, X, len(true_centers), seeds)
            success_count = sum(_finds_every_cluster(centers, true_centers) for centers in fits)
            success_totals[library] += success_count
            cells.append(
                f"{format_milliseconds(durations[library])} ({success_count}/{len(seeds)})"
            )
        ratios.append(_compute_ratio(durations))
        run_total += len(seeds)
        print_row(name, len(true_centers), *cells, f"{ratios[-1]:.1f}×")
    totals = [f"({count}/{run_total})" for count in success_totals.values()]
    print_row("**Geometric mean**", "", *totals, f"**{geometric_mean(ratios):.1f}×**")


def benchmark_real_data(options, rng):
    print_header("`kmeans` on real data", "k", "Mean cost against scikit-learn", "Ratio")
    seeds = rng.integers(2**31, size=20).tolist()
    for name, ks in {"iris": [3, 8], "wine": [3, 8], "digits": [10, 25]}.items():
        X = getattr(datasets, f"load_{name}")().data
        for k in ks:
            durations, costs = {}, {}
            for library in FITTERS:
                durations[library], fits = _time_fits(library, X, k, seeds)
                costs[library] = mean(_compute_cost(X, centers) for centers in fits)
            excess = costs["kmlearn"] / costs["scikit-learn"] - 1
            print_row(name, k, f"{excess:+z.2%}", f"{_compute_ratio(durations):.1f}×")


def benchmark_large_k(options, rng):
    print_header("k on 3,000 × 8", "`kmeans`, ms", "One plain start, ms", "Multiple", "Cost")
    X = rng.normal(size=(3000, 8))
    for k in [10, 100, 500, 1000, 2000]:
        seconds, fit = time_call(lambda: km.kmeans(X, k, rng=0))
        plain_seconds, plain = time_call(lambda: km.kmeans(X, k, n_init=1, relocate=False, rng=0))
        durations = map(format_milliseconds, [seconds, plain_seconds])
        excess = fit.tot_withinss / plain.tot_withinss - 1
        print_row(f"{k:,}", *durations, f"{seconds / plain_seconds:.1f}", f"{excess:+z.1%}")


def benchmark_lloyd(options, rng):
    def create_comparison(name, X, centers):
        def fit(algorithm):
            return KMeans(len(centers), init=centers, n_init=1, tol=0, algorithm=algorithm).fit(X)

        return Comparison(
            name,
            lambda: km.lloyd(X, centers),
            {"Lloyd": lambda: fit("lloyd"), "Elkan": lambda: fit("elkan")},
            lambda actual, expected: np.isclose(actual.tot_withinss, expected.inertia_, rtol=1e-9),
        )

    problems = _iterate_problems(LLOYD_SHAPES, rng)
    print_comparisons("`lloyd`", (create_comparison(*problem) for problem in problems), 2)


def benchmark_faiss(options, rng):
    def fit_faiss(X, centers):
        model = faiss.Kmeans(
            X.shape[1], len(centers), niter=FAISS_ITERATION_COUNT, max_points_per_centroid=len(X)
        )
        model.train(X, init_centroids=centers)
        return model.centroids

    def iterate_comparisons():
        for name, X, centers in _iterate_problems(FAISS_SHAPES, rng):
            X32, centers32 = X.astype(np.float32), centers.astype(np.float32)
            yield Comparison(
                name,
                lambda: km.lloyd(X, centers, max_iter=FAISS_ITERATION_COUNT).tot_withinss,
                {"faiss": lambda: fit_faiss(X32, centers32)},
                lambda cost, expected: np.isclose(cost, _compute_cost(X, expected), rtol=0.01),
            )

    print_comparisons(f"`lloyd`, {FAISS_ITERATION_COUNT} iterations", iterate_comparisons())


def benchmark_assign(options, rng):
    def create_comparison(name, X, centers):
        model = KMeans(len(centers), init=centers, n_init=1).fit(centers)
        peers = {
            "`predict`": lambda: model.predict(X),
            "`pairwise_distances_argmin`": lambda: pairwise_distances_argmin(X, centers),
        }
        return Comparison(name, lambda: km.assign(X, centers), peers, np.array_equal)

    problems = _iterate_problems(ASSIGN_SHAPES, rng)
    print_comparisons("`assign`", (create_comparison(*problem) for problem in problems))


def _iterate_problems(shapes, rng):
    """Yield a name, points and initial centres for each (n, d, k) of `shapes`."""
    for n, d, k in shapes:
        X, _ = generate_mixture(n, d, k, rng)
        yield f"{n:,} × {d}, k = {k}", X, X[rng.choice(n, k, replace=False)]


def _iterate_labelled_sets(directory, rng):
    """Yield the name, points and labels of each set in `directory`, then of each mixture."""
    for path in sorted(directory.glob("*.npz")) if directory else []:
        with np.load(path) as data:
            yield path.stem, data["X"].astype(float), data["labels"]
    for n, d, k in KMEANS_SHAPES:
        yield f"{n:,} × {d}", *generate_separated_mixture(n, d, k, rng)


def _time_fits(library, X, k, seeds):
    """Return the mean time of fitting k centres to X with `library`, and each seed's centres."""
    seconds, fits = time_call(lambda: [FITTERS[library](X, k, seed) for seed in seeds], 1)
    return seconds / len(seeds), fits


def _compute_ratio(durations):
    return min(durations["scikit-learn"], durations["bkmeans"]) / durations["kmlearn"]


def _compute_cost(X, centers):
    return cdist(X, centers, "sqeuclidean").min(axis=1).sum()


def _finds_every_cluster(centers, true_centers):
    """Check for a centroid index of 0: each centre of either set is some other centre's nearest."""
    D = cdist(centers, true_centers)
    return len(set(D.argmin(axis=0))) == len(set(D.argmin(axis=1))) == len(true_centers)
