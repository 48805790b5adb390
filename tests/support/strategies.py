"""Generate numerically difficult points, at sizes on both sides of the backend thresholds."""

import numpy as np
from hypothesis import strategies as st

POINT_KINDS = {
    "normal": lambda X, rng: X,
    "clustered": lambda X, rng: X + 6 * rng.integers(4, size=(len(X), 1)),
    "ties": lambda X, rng: np.round(2 * X),
    "duplicates": lambda X, rng: X[rng.integers(len(X) // 4 + 2, size=len(X))],
    "huge offset": lambda X, rng: X + 1e9,
    "huge constant column": lambda X, rng: np.column_stack([X, np.full(len(X), 1e20 / 3)]),
    "tiny units": lambda X, rng: X * 1e-100,
    "huge units": lambda X, rng: X * 1e100,
    "mixed columns": lambda X, rng: X * 10.0 ** rng.integers(-8, 9, size=X.shape[1]),
    "mixed rows": lambda X, rng: X * 10.0 ** rng.choice([-6, 0, 9], size=(len(X), 1)),
    "tight and far apart": lambda X, rng: X * 1e-4 + 1e5 * rng.integers(3, size=(len(X), 1)),
    "outlier": lambda X, rng: np.vstack([X[1:], X[:1] * 1e15]),
}


def generate_points(kind, n, d, rng):
    """Generate n points with d features, of a `kind` in `POINT_KINDS`."""
    return POINT_KINDS[kind](rng.normal(size=(n, d)), rng)


@st.composite
def point_samples(draw, sizes=(5, 12, 60, 400), widths=(1, 2, 3, 10)):
    """Draw points with one of `sizes` and `widths`, and a seeded generator for the test."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    kind, n, d = (draw(st.sampled_from(list(options))) for options in [POINT_KINDS, sizes, widths])
    return generate_points(kind, n, d, rng), rng


def choose_distinct_rows(X, max_count, rng):
    """Choose the indices of 1 to `max_count` rows of X that differ from each other."""
    rows = np.unique(X, axis=0, return_index=True)[1]
    return rng.permutation(rows)[: rng.integers(1, max_count + 1)]
