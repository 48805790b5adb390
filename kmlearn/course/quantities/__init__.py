"""List the intermediate values that correct solutions of each exercise compute.

The grader reports the first float of an answer that is not listed here and that leads to no
listed one. Signs are ignored. Listing too much can miss a faulty line; too little can report
a correct one. An exercise needs no entry, and a function may yield nothing for a large case.
"""

from collections.abc import Callable, Iterable

from kmlearn.course.quantities import centers, distances, mixtures, scaling, validation
from kmlearn.grading.case import Case
from kmlearn.grading.diagnosis.quantity import Quantity

QUANTITY_FUNCTIONS: dict[str, Callable[[Case], Iterable[Quantity]]] = {
    "centroid": centers.list_centroid_quantities,
    "euclidean": distances.list_euclidean_quantities,
    "manhattan": distances.list_manhattan_quantities,
    "correlation": distances.list_correlation_quantities,
    "zscore": scaling.list_zscore_quantities,
    "minmax": scaling.list_minmax_quantities,
    "assign": centers.list_assign_quantities,
    "update": centers.list_update_quantities,
    "wcss": centers.list_wcss_quantities,
    "lloyd": centers.list_lloyd_quantities,
    "restarts": centers.list_restarts_quantities,
    "kmeanspp": centers.list_kmeanspp_quantities,
    "elbow": validation.list_elbow_quantities,
    "silhouette": validation.list_silhouette_quantities,
    "kmedians": centers.list_kmedians_quantities,
    "medoid": distances.list_medoid_quantities,
    "pam": distances.list_pam_quantities,
    "cluster_distance": distances.list_cluster_distance_quantities,
    "agglomerate": distances.list_agglomerate_quantities,
    "warehouses": centers.list_warehouses_quantities,
    "label_new_rows": scaling.list_new_row_quantities,
    "adjusted_rand": validation.list_adjusted_rand_quantities,
    "e_step": mixtures.list_e_step_quantities,
    "m_step": mixtures.list_m_step_quantities,
    "find_core_points": distances.list_neighborhood_quantities,
    "dbscan": distances.list_neighborhood_quantities,
}


def list_quantities(name: str, case: Case) -> list[Quantity]:
    """Return the quantities of the exercise `name` on `case`."""
    return list(QUANTITY_FUNCTIONS[name](case)) if name in QUANTITY_FUNCTIONS else []
