"""The reference reproduces what R computes."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris

import kmlearn as km

R_RESULTS = json.loads(Path(__file__).with_name("results_from_r.json").read_text(encoding="utf-8"))
PENG, IRIS = R_RESULTS["peng"], R_RESULTS["iris"]
SCALED = km.zscore(load_iris().data)
METHODS = {"single": "single", "complete": "complete", "average": "average", "ward": "ward.D2"}


def assert_same_fit(result, fit):
    assert_array_equal(result.labels, fit["cluster"])
    assert_array_equal(result.sizes, fit["size"])
    for field in ["centers", "withinss", "tot.withinss", "betweenss", "totss"]:
        assert_allclose(getattr(result, field.replace(".", "_")), fit[field], rtol=1e-12)


def test_half_steps_on_pengs_data_match_r():
    steps = km.lloyd_steps(PENG["X"], PENG["start_centers"])
    for step, expected in zip(steps, PENG["half_steps"], strict=True):
        assert step.phase == expected["step"]
        assert_array_equal(step.labels, expected["labels"])
        assert_allclose(step.centers, expected["centers"], rtol=1e-12)
        assert step.cost == pytest.approx(expected["sse"], rel=1e-12)


def test_lloyd_result_on_pengs_data_matches_r():
    result = km.lloyd(PENG["X"], PENG["start_centers"])
    assert_same_fit(result, PENG["kmeans"])
    assert (result.n_iter, result.converged) == (PENG["kmeans"]["iter"], True)


@pytest.mark.parametrize("sample", R_RESULTS["castillo"])
def test_castillos_fits_are_fixed_points_and_kmeans_costs_no_more(sample):
    for fit in sample["fits"]:
        assert_same_fit(km.lloyd(sample["X"], fit["centers"]), fit)
        result = km.kmeans(sample["X"], len(fit["size"]), rng=0)
        assert result.tot_withinss <= fit["tot.withinss"] * (1 + 1e-12)


def test_zscore_matches_scale_in_r():
    assert_allclose(SCALED[0], IRIS["first_scaled_row"], rtol=1e-12)


@pytest.mark.parametrize(
    ("k", "expected_cost"), list(enumerate(IRIS["best_tot_withinss"], start=1))
)
def test_kmeans_cost_on_iris_matches_r(k, expected_cost):
    cost = km.kmeans(SCALED, k, n_init=10, rng=0).tot_withinss
    assert expected_cost * (1 - 1e-12) <= cost <= expected_cost * (1 + (1e-12 if k <= 3 else 0.01))


def test_sizes_and_silhouette_of_three_iris_clusters_match_r():
    result = km.kmeans(SCALED, 3, n_init=10, rng=0)
    assert sorted(result.sizes) == sorted(IRIS["kmeans3"]["sizes"])
    widths = km.silhouette(SCALED, result.labels)
    assert widths.mean() == pytest.approx(IRIS["kmeans3"]["silhouette"])


@pytest.mark.parametrize("pam", IRIS["pam"], ids=lambda pam: f"{pam['metric']}-{pam['k']}")
@pytest.mark.parametrize("init", ["build", "sample"])
def test_pam_build_and_swap_match_r(pam, init):
    steps = list(km.kmedoids_steps(SCALED, pam["k"], metric=pam["metric"], init=init))
    last_build_step, last = steps[pam["k"] - 1], steps[-1]
    assert sorted(last_build_step.medoids) == sorted(pam["build_medoids"])
    assert sorted(last.medoids) == sorted(pam["medoids"])
    assert (last_build_step.cost, last.cost) == pytest.approx(
        (pam["build_total"], pam["swap_total"])
    )
    widths = km.silhouette(SCALED, last.labels, metric=pam["metric"])
    assert widths.mean() == pytest.approx(pam["silhouette"])


@pytest.mark.parametrize("case", IRIS["outlier"], ids=lambda c: f"{c['scaling']}-{c['rows']}")
def test_costs_with_castillos_outlier_match_r(case):
    X = load_iris().data
    X[0, 0] = case["spike"]
    X = getattr(km, case["scaling"])(X)[: case["rows"]]
    assert km.kmedoids(X, 3).cost == pytest.approx(case["pam_total"])
    assert km.kmeans(X, 3, n_init=10, rng=0).tot_withinss == pytest.approx(case["kmeans_cost"])


@pytest.mark.parametrize(("method", "r_method"), METHODS.items())
def test_linkage_and_cut_match_hclust_and_cutree(method, r_method):
    Z, expected = km.linkage(PENG["X"], method), PENG["hclust"][r_method]
    assert_array_equal(Z[:, :2], expected["merge"])
    assert_allclose(Z[:, 2], expected["height"], rtol=1e-11)
    assert_array_equal(km.cut(Z, 3), expected["cutree3"])

    Z, expected = km.linkage(SCALED, method), IRIS["hclust"][r_method]
    assert_allclose(np.flip(Z[-10:, 2]), expected["top10_heights"], rtol=1e-11)
    assert_array_equal(km.cut(Z, 3), expected["cutree3"])


@pytest.mark.parametrize("case", R_RESULTS["tied_pam"]["cases"])
def test_pam_breaks_ties_as_r_does(case):
    result = km.kmedoids(case["X"], case["k"], metric=case["metric"])
    assert_array_equal(result.medoids[result.labels], case["medoid_of_each_point"])
