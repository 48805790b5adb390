"""Describe, simplify and classify cases that consist of `X`, `labels` and `centers`."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray as Array

from kmlearn.course.cases.edge_cases import SINGLE_CLUSTER, SINGLE_FEATURE
from kmlearn.grading.exercise import Case
from kmlearn.grading.schemas import FloatArray, IndexArray

LABELED_POINT_SCHEMAS = {
    "X": FloatArray("n d"),
    "labels": IndexArray("n", target_axis="k"),
    "centers": FloatArray("k d"),
}


def get_empty_cluster_mask(case: Case) -> Array:
    """Return a (k,) mask of the centres that no label of `case` refers to."""
    return np.bincount(case.labels, minlength=len(case.centers)) == 0


def has_empty_cluster(case: Case) -> bool:
    return bool(get_empty_cluster_mask(case).any())


def drop_each_cluster(case: Case) -> Iterator[Case]:
    """Yield copies of `case` that each lack one centre and its points."""
    for label in range(len(case.centers)):
        if (is_kept := case.labels != label).any():
            yield Case(
                X=case.X[is_kept],
                labels=case.labels[is_kept] - (case.labels[is_kept] > label),
                centers=np.delete(case.centers, label, axis=0),
            )


LABELED_POINT_EDGE_CASES = {
    "an empty cluster": has_empty_cluster,
    **SINGLE_CLUSTER,
    **SINGLE_FEATURE,
}
