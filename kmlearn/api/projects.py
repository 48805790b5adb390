"""Reference answers to the course's projects, which the answers to later exercises may call."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmlearn.api.centers import assign
from kmlearn.api.kmeans import DEFAULT_MAX_ITER, kmeans, run_restarts
from kmlearn.api.kmeans_solver import KMeansSolver
from kmlearn.api.model_selection import silhouette
from kmlearn.api.results import KMeansResult
from kmlearn.api.scaling import prepare_columns, zscore
from kmlearn.api.weighted_points import WeightedPoints
from kmlearn.core import validation
from kmlearn.core.alignment import get_feature_names
from kmlearn.core.types import Ints, RNGLike

MAX_SEGMENT_COUNT = 8


def warehouses(X: ArrayLike, demand: ArrayLike, centers: ArrayLike) -> KMeansResult:
    """Run Lloyd's algorithm from `centers`, with each point weighted by its `demand`.

    Args:
        X: (n, d) the towns' positions.
        demand: (n,) their weights.
        centers: (k, d) the warehouses' initial positions.

    Examples:
        >>> labels, centers = warehouses([0, 2, 9], demand=[3, 1, 5], centers=[2, 9])
        >>> centers.ravel()
        array([0.5, 9. ])
    """
    points = WeightedPoints.validate(X, demand)
    return run_restarts(KMeansSolver(points), [points.validate_centers(centers)], DEFAULT_MAX_ITER)


def quantize(image: ArrayLike, k: int, rng: RNGLike = None) -> NDArray[np.uint8]:
    """Reduce `image` to at most k colours, by k-means on its pixels.

    Args:
        image: (height, width, channels) uint8 values, with at least k different colours.
        k: the number of colours.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.

    Examples:
        >>> import numpy as np
        >>> quantize(np.uint8([[[0, 0, 0], [20, 20, 40], [250, 0, 0]]]), k=2).tolist()
        [[[10, 10, 20], [10, 10, 20], [250, 0, 0]]]
    """
    image = np.asarray(image)
    if image.ndim != 3 or image.dtype != np.uint8:
        raise ValueError(
            "image must be a uint8 array of shape (height, width, channels), "
            f"not {image.dtype} of shape {image.shape}"
        )
    result = kmeans(image.reshape(-1, image.shape[2]), k, rng=rng)
    return result.centers.round().astype(np.uint8)[result.labels].reshape(image.shape)


def segment(X: ArrayLike, rng: RNGLike = None) -> Ints:
    """Standardise X, run k-means for k from 2 to 8, and keep the best mean silhouette's labels.

    Args:
        X: (n, d) points, in any units.
        rng: a seed, a NumPy `Generator`, or None for a fresh one.

    Examples:
        >>> len(set(segment([0, 1, 20, 21, 40, 41, 42])))
        3
    """
    scaled, rng = zscore(X), validation.validate_rng(rng)
    max_k = max(2, min(MAX_SEGMENT_COUNT, len(np.unique(scaled, axis=0))))
    candidates = [kmeans(scaled, k, rng=rng).labels for k in range(2, max_k + 1)]
    return max(candidates, key=lambda labels: silhouette(scaled, labels).mean())


def label_new_rows(X: ArrayLike, centers: ArrayLike, X_new: ArrayLike) -> Ints:
    """Standardise `X_new` by the means and standard deviations of X, and assign it to `centers`.

    Args:
        X: (n, d) the raw points that were clustered.
        centers: (k, d) centres that were fitted on `zscore(X)`.
        X_new: (m, d) raw new points.

    Examples:
        >>> label_new_rows([0, 10, 20], centers=[-1, 1], X_new=[18, 19])
        array([1, 1])
    """
    (points, units), names = prepare_columns(X), get_feature_names(X)
    centers = validation.validate_matching_points(points, centers, "centers", feature_names=names)
    new_points = validation.validate_matching_points(points, X_new, "X_new", feature_names=names)
    offsets, new_offsets = points - points[0], new_points / units - points[0]
    sd = offsets.std(axis=0, ddof=min(1, len(points) - 1))
    return assign((new_offsets - offsets.mean(axis=0)) / np.where(sd > 0, sd, np.inf), centers)
