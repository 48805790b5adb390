"""Draw every kind of figure that the tutorial shows, for your own data.

Each function draws on the matplotlib axes that you pass as `ax=`, or on a new figure, and returns
the axes. Clusters have the same colours and markers here as in the player, and everything else
follows your matplotlib style, light or dark. A figure can show up to 500 clusters; the first 20
have distinct colours. The label −1 means noise, and is grey.

Examples:
    >>> import kmlearn as km
    >>> from kmlearn import plots
    >>> X = [[0, 0], [1, 0], [4, 3], [5, 3]]
    >>> fit = km.kmeans(X, 2, rng=0)
    >>> ax = plots.clusters(X, fit.labels, fit.centers, boundaries=True)
"""

from kmlearn.plots.convergence import costs, spread, steps
from kmlearn.plots.distributions import densities
from kmlearn.plots.hierarchy import dendrogram
from kmlearn.plots.matrices import crosstab, heatmap
from kmlearn.plots.model_selection import (
    elbow,
    gap,
    k_distances,
    mean_silhouette,
    silhouette,
    stability,
)
from kmlearn.plots.scatter import clusters, mixture
from kmlearn.views.palette import GREY, color, marker

__all__ = [
    "GREY",
    "clusters",
    "color",
    "costs",
    "crosstab",
    "dendrogram",
    "densities",
    "elbow",
    "gap",
    "heatmap",
    "k_distances",
    "marker",
    "mean_silhouette",
    "mixture",
    "silhouette",
    "spread",
    "stability",
    "steps",
]
