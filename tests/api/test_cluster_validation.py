import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st
from sklearn.metrics import adjusted_rand_score

import kmlearn as km
from kmlearn import datasets

THREE_BLOBS = datasets.blobs([[0, 0], [9, 0], [4, 8]], sizes=60).X


@given(st.lists(st.tuples(st.integers(-1, 3), st.sampled_from("abc")), min_size=1))
def test_adjusted_rand_matches_scikit_learn(pairs):
    a, b = map(list, zip(*pairs, strict=True))
    assert km.adjusted_rand(a, b) == pytest.approx(adjusted_rand_score(a, b), abs=1e-12)


def test_adjusted_rand_handles_many_points_and_many_clusters():
    a = np.arange(200_000)
    for b in (a // 2, a // 150_000):
        assert km.adjusted_rand(a // 3, b) == pytest.approx(adjusted_rand_score(a // 3, b))


def test_adjusted_rand_aligns_series_by_index():
    a = pd.Series([0, 0, 1, 1, 2])
    assert km.adjusted_rand(a, a.iloc[[4, 0, 2, 1, 3]]) == 1


def test_adjusted_rand_names_a_length_mismatch():
    with pytest.raises(ValueError, match=r"^b "):
        km.adjusted_rand([0, 1], [0, 1, 1])


@pytest.mark.parametrize(
    ("X", "expected"),
    [
        (THREE_BLOBS, 3),
        (THREE_BLOBS * 1e-8 + 1, 3),
        (datasets.uniform(80).X, 1),
        (np.repeat([0, 9], 10), 2),
    ],
)
def test_gap_statistic_finds_the_number_of_clusters(X, expected):
    ks = range(1, min(5, len(np.unique(X))) + 1)
    assert km.gap_statistic(X, ks, n_references=10, rng=0).k == expected


def test_the_gap_at_one_cluster_matches_its_closed_form():
    X = np.random.default_rng(0).normal(size=500)
    result = km.gap_statistic(X, [1], n_references=100, rng=0)
    assert result.gaps[0] == pytest.approx(np.log(np.ptp(X) ** 2 / 12 / X.var()), abs=0.02)
    # The sample variance of n uniform values has a relative standard error of √(0.8 / n).
    assert result.standard_errors[0] == pytest.approx(np.sqrt(0.8 / 500), rel=0.2)


def test_stability_peaks_at_the_true_k_and_is_repeatable():
    scores = km.stability(THREE_BLOBS, [2, 3, 5], rng=0)
    assert scores[1] == 1 > max(scores[0], scores[2]) + 0.1
    assert scores.tolist() == km.stability(THREE_BLOBS, [2, 3, 5], rng=0).tolist()


def test_stability_handles_a_resample_with_fewer_than_k_distinct_points():
    assert 0 <= km.stability([0, 1, 5, 9], [4], rng=0)[0] < 1


@pytest.mark.parametrize("function", [km.gap_statistic, km.stability])
@pytest.mark.parametrize("ks", [[], [0, 1], [1.5], 3, [2, 2]])
def test_invalid_ks_are_named(function, ks):
    with pytest.raises((ValueError, TypeError), match="ks"):
        function(THREE_BLOBS, ks)
