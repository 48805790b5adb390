"""Time `gaussian_mixture` and `dbscan` beside scikit-learn, and compare their results.

Run with `python -m tests.benchmarks.mixture_density`. It prints two Markdown tables.
"""

import time
import warnings
from statistics import geometric_mean

import numpy as np
from sklearn.cluster import DBSCAN
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import NearestNeighbors

import kmlearn as km

MIXTURE_SHAPES = [(150, 4, 3), (1_000, 2, 5), (10_000, 8, 8), (20_000, 40, 5), (200_000, 3, 10)]
DBSCAN_SHAPES = [(150, 4), (800, 2), (5_000, 2), (20_000, 8), (10_000, 50), (300_000, 2)]
SEEDS = range(3)


def draw_points(n, d, k, seed):
    """Draw `n` points from `k` tilted, overlapping Gaussians of unequal weight."""
    rng = np.random.default_rng(seed)
    sizes = rng.multinomial(n, rng.dirichlet(np.full(k, 5)))
    components = [
        rng.normal(size=(size, d)) @ rng.normal(size=(d, d)) + rng.normal(scale=6, size=d)
        for size in sizes
    ]
    return rng.permutation(np.vstack(components))


def measure(function):
    """Return the least duration of up to five calls of `function`, and its result."""
    durations = []
    while len(durations) < 5 and sum(durations) < 1:
        start = time.perf_counter()
        result = function()
        durations.append(time.perf_counter() - start)
    return min(durations), result


def format_range(values):
    return f"{values.min():z.3f} to {values.max():z.3f}"


def benchmark_mixtures():
    print("| n × d, k | kmlearn | Speed, one start | Gain | Speed, five starts | Gain |")
    print("| --- " * 6 + "|")
    speedups = []
    for n, d, k in MIXTURE_SHAPES:
        rows = []
        for seed in SEEDS:
            X = draw_points(n, d, k, seed)
            duration, fit = measure(lambda: km.gaussian_mixture(X, k, rng=seed))
            rows.append([duration])
            for n_init in (1, 5):
                peer = GaussianMixture(k, n_init=n_init, random_state=seed)
                peer_duration, _ = measure(lambda: peer.fit(X))
                rows[-1] += [peer_duration / duration, fit.log_likelihood / n - peer.score(X)]
        durations, single, single_gains, multiple, multiple_gains = np.array(rows).T
        speedups.append([geometric_mean(single), geometric_mean(multiple)])
        print(
            f"| {n:,} × {d}, {k} | {geometric_mean(durations) * 1e3:,.0f} ms "
            f"| {speedups[-1][0]:.1f}× | {format_range(single_gains)} "
            f"| {speedups[-1][1]:.1f}× | {format_range(multiple_gains)} |"
        )
    single, multiple = map(geometric_mean, np.transpose(speedups))
    print(f"| Geometric mean | | {single:.1f}× | | {multiple:.1f}× | |\n")


def benchmark_dbscan():
    print("| n × d | kmlearn | scikit-learn | Speed |\n| --- | --- | --- | --- |")
    speedups = []
    for n, d in DBSCAN_SHAPES:
        X, min_samples = draw_points(n, d, 6, seed=0), min(2 * d + 1, 20)
        k_distances = NearestNeighbors(n_neighbors=min_samples).fit(X).kneighbors(X[:500])[0][:, -1]
        eps = 1.0001 * np.quantile(k_distances, 0.9)
        km.dbscan(X[:2_000], eps)  # loads the kernels
        duration, fit = measure(lambda: km.dbscan(X, eps, min_samples))
        peers = [DBSCAN(eps, min_samples=min_samples, n_jobs=n_jobs) for n_jobs in (1, -1)]
        peer_duration = min(measure(lambda: peer.fit(X))[0] for peer in peers)
        assert np.array_equal(fit.labels, peers[0].labels_)
        speedups.append(peer_duration / duration)
        print(
            f"| {n:,} × {d} | {duration * 1e3:,.1f} ms | {peer_duration * 1e3:,.1f} ms "
            f"| {speedups[-1]:.1f}× |"
        )
    print(f"| Geometric mean | | | {geometric_mean(speedups):.1f}× |")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    benchmark_mixtures()
    benchmark_dbscan()
