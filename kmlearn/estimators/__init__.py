"""The algorithms as scikit-learn estimators, for a `Pipeline` or a grid search."""

from kmlearn.estimators.agglomerative import Agglomerative
from kmlearn.estimators.dbscan import DBSCAN
from kmlearn.estimators.gaussian_mixture import GaussianMixture
from kmlearn.estimators.kmeans import KMeans
from kmlearn.estimators.kmedoids import KMedoids

__all__ = ["DBSCAN", "Agglomerative", "GaussianMixture", "KMeans", "KMedoids"]
