"""Provide one small run of every algorithm that the player can show."""

import numpy as np

import kmlearn as km

TRUE_CENTERS = [(0, 0), (6, 1), (2, 6)]
X = np.random.default_rng(0).normal(np.repeat(TRUE_CENTERS, [9, 6, 5], axis=0), 0.9)


def iterate_user_lloyd(X, centers):
    """Yield three iterations, reusing one array. The player hides this docstring."""
    labels = np.zeros(len(X), dtype=int)
    for _ in range(3):
        labels[:] = km.assign(X, centers)
        centers = km.update(X, labels, centers)
        yield labels, centers


def iterate_user_merges(X):
    members = [{row} for row in range(len(X))]
    for merge in km.linkage_steps(X):
        yield members[merge.left], members[merge.right], merge.height
        members.append(members[merge.left] | members[merge.right])


RUNS = {
    "lloyd": lambda X: km.lloyd_steps(X, X[:3]),
    "refill": lambda X: km.lloyd_steps(X, [X[0], X[1], X.max(axis=0) + 9]),
    "skipping": lambda X: km.lloyd_steps(X, X[:3], skip=True),
    "kmedians": lambda X: km.kmedians_steps(X, X[:3]),
    "kmeanspp": lambda X: km.kmeanspp_steps(X, 3, rng=0),
    "build": lambda X: km.kmedoids_steps(X, 3, init="build"),
    "swap": lambda X: km.kmedoids_steps(X, 3, init=[0, 1, 2]),
    "average": lambda X: km.linkage_steps(X, "average"),
    "single": lambda X: km.linkage_steps(X, "single"),
    "relocate": lambda X: km.relocate_steps(X, X[:5], rng=0),
    "mixture": lambda X: km.gaussian_mixture_steps(X, 3, rng=0),
    "dbscan": lambda X: km.dbscan_steps(X, 0.15 * np.ptp(X, axis=0).max(), min_samples=4),
    "user lloyd": lambda X: iterate_user_lloyd(X, X[:3]),
    "user agglomerate": iterate_user_merges,
}


def replay_labels(recording):
    labels = np.full(len(recording["points"]), -1)
    for frame in recording["frames"]:
        for label, rows in frame["labelChanges"]:
            labels[rows] = label
        yield labels.copy()
