import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import zscore
from sklearn.preprocessing import minmax_scale

import kmlearn as km


@pytest.mark.parametrize("ddof", [0, 1])
def test_scalings_match_scipy_and_scikit_learn(ddof):
    X = np.random.default_rng(0).integers(1000, size=(30, 4))
    assert_allclose(km.zscore(X + 1e12, ddof), zscore(X, ddof=ddof), atol=1e-12)
    assert_allclose(km.minmax(X + 1e12), minmax_scale(X), atol=1e-12)


@pytest.mark.parametrize("scale", [km.zscore, km.minmax])
def test_a_constant_column_becomes_zeros(scale):
    assert_array_equal(scale([[0.1, 1], [0.1, 2], [0.1, 3]])[:, 0], 0)
    assert_array_equal(scale([[0.1, 7]]), [[0, 0]])


FLOAT32_NOISE = np.array([0.3, np.nextafter(np.float32(0.3), np.float32(1)), 0.3], np.float32)
PROPORTIONS = np.random.default_rng(0).dirichlet(np.ones(7), size=500)


@pytest.mark.parametrize("scale", [km.zscore, km.minmax])
@pytest.mark.parametrize(
    "X",
    [
        [0.1 + 0.2, 0.3, 0.3],
        np.array([0.1 + 0.2, 0.3, 0.3]) * -(2.0**700),
        PROPORTIONS.sum(axis=1),
        PROPORTIONS.astype(np.float32).sum(axis=1),
        FLOAT32_NOISE,
        pd.Series(FLOAT32_NOISE, dtype="Float32"),
        pd.DataFrame({"noise": FLOAT32_NOISE, "signal": [1.0, 2.0, 4.0]}),
    ],
)
def test_variation_within_the_rounding_of_the_dtype_becomes_zeros(scale, X):
    assert not scale(X)[:, 0].any()


@pytest.mark.parametrize(
    "X",
    [
        1e15 + np.arange(3.0),
        4e15 + np.arange(3.0),
        2**52 + np.arange(3),
        1 + 2.0**-40 * np.arange(3),
        np.float32(8e6) + np.arange(3, dtype=np.float32),
        np.arange(3) * 5e-324,
        [-1.7e308, 0, 1.7e308],
        pd.DataFrame({"signal": 1 + 2.0**-30 * np.arange(3), "noise": FLOAT32_NOISE}),
    ],
)
def test_real_variation_is_kept_at_any_offset_and_scale(X):
    assert_allclose(km.zscore(X)[:, 0], [-1, 0, 1], atol=1e-12)
    assert_allclose(km.minmax(X)[:, 0], [0, 0.5, 1])
