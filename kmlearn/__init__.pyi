# The public names. Type checkers read this file, and so does __init__.py.

from kmlearn import datasets as datasets, estimators as estimators, plots as plots
from kmlearn.algorithms.dbscan import DBSCANStep as DBSCANStep
from kmlearn.algorithms.gaussian_mixture import MixtureStep as MixtureStep
from kmlearn.algorithms.kmeanspp import SeedStep as SeedStep
from kmlearn.algorithms.kmedians import MedianStep as MedianStep
from kmlearn.algorithms.kmedoids import MedoidStep as MedoidStep
from kmlearn.algorithms.linkage import Merge as Merge
from kmlearn.algorithms.lloyd import LloydStep as LloydStep
from kmlearn.algorithms.relocate import RelocateStep as RelocateStep
from kmlearn.api.centers import (
    assign as assign,
    centroid as centroid,
    update as update,
    wcss as wcss,
)
from kmlearn.api.cluster_validation import (
    GapResult as GapResult,
    adjusted_rand as adjusted_rand,
    gap_statistic as gap_statistic,
    stability as stability,
)
from kmlearn.api.dbscan import (
    DBSCANResult as DBSCANResult,
    dbscan as dbscan,
    dbscan_steps as dbscan_steps,
    find_core_points as find_core_points,
)
from kmlearn.api.distances import (
    correlation as correlation,
    cosine as cosine,
    euclidean as euclidean,
    manhattan as manhattan,
)
from kmlearn.api.em_steps import e_step as e_step, m_step as m_step
from kmlearn.api.gaussian_mixture import (
    gaussian_mixture as gaussian_mixture,
    gaussian_mixture_steps as gaussian_mixture_steps,
)
from kmlearn.api.initialization import (
    kmeanspp as kmeanspp,
    kmeanspp_steps as kmeanspp_steps,
    random_partition as random_partition,
    random_points as random_points,
)
from kmlearn.api.kmeans import (
    kmeans as kmeans,
    relocate_steps as relocate_steps,
    restarts as restarts,
)
from kmlearn.api.kmedians import kmedians as kmedians, kmedians_steps as kmedians_steps
from kmlearn.api.kmedoids import (
    kmedoids as kmedoids,
    kmedoids_steps as kmedoids_steps,
    medoid as medoid,
    pam as pam,
)
from kmlearn.api.linkage import (
    agglomerate as agglomerate,
    cluster_distance as cluster_distance,
    cut as cut,
    linkage as linkage,
    linkage_steps as linkage_steps,
)
from kmlearn.api.lloyd import lloyd as lloyd, lloyd_steps as lloyd_steps
from kmlearn.api.mixture_result import MixtureResult as MixtureResult
from kmlearn.api.model_selection import elbow as elbow, silhouette as silhouette
from kmlearn.api.projects import (
    label_new_rows as label_new_rows,
    quantize as quantize,
    segment as segment,
    warehouses as warehouses,
)
from kmlearn.api.results import (
    ConvergenceWarning as ConvergenceWarning,
    KMeansResult as KMeansResult,
    KMediansResult as KMediansResult,
    KMedoidsResult as KMedoidsResult,
    LloydResult as LloydResult,
)
from kmlearn.api.scaling import minmax as minmax, zscore as zscore
from kmlearn.reports.notebook import check as check
from kmlearn.views.player import play as play
