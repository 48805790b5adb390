"""Project points with any number of features onto two axes."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.core.alignment import FeatureNames, get_feature_names
from kmlearn.core.types import Floats
from kmlearn.core.validation import validate_matching_points
from kmlearn.views.columns import Columns, drop_unselected_text_columns, select_columns

DOT_PLOT_BIN_COUNT = 60
SUBSPACE_DIMENSION, SUBSPACE_ITERATIONS = 32, 5
MAX_EQUAL_SCALE_RANGE_RATIO = 4

type AxisKind = Literal["line", "equal", "independent"]


@dataclass(frozen=True)
class Projection:
    """An orthogonal projection from the feature space to plot coordinates.

    Attributes:
        X: (n, d) the points.
        origin: (d,) the position that maps to (0, 0).
        basis: (d, 2) the directions of the x and y axes.
        titles: the titles of the two axes.
        kind: `"line"` for a dot plot of one feature, `"equal"` for two axes with one scale, or
            `"independent"` for two axes whose ranges differ too much for that.
        note: a warning for the reader if the projection discards dimensions.
        feature_names: the column labels of `X`, if it was a DataFrame.
    """

    X: Floats
    origin: Floats
    basis: Floats
    titles: tuple[str, str]
    kind: AxisKind
    note: str = ""
    feature_names: FeatureNames = None

    @property
    def is_lossless(self) -> bool:
        """Whether every feature is shown, so that Voronoi boundaries can be drawn."""
        return not self.note

    @property
    def points(self) -> Floats:
        """The (n, 2) plot coordinates of `X`."""
        coordinates = self.transform(self.X)
        if self.kind == "line":
            coordinates[:, 1] = compute_dot_heights(coordinates[:, 0], np.ptp(coordinates[:, 0]))
        return coordinates

    def validate_positions(self, positions: ArrayLike, name: str) -> Floats:
        """Convert `positions`, the argument called `name`, to an array with the columns of `X`."""
        return validate_matching_points(self.X, positions, name, feature_names=self.feature_names)

    def transform(self, positions: Floats) -> Floats:
        """Map `positions` of shape (..., d) to plot coordinates of shape (..., 2)."""
        return (positions - self.origin) @ self.basis

    def compute_ellipse_axes(self, covariances: Floats) -> Floats:
        """Map (k, d, d) `covariances` to (k, 2, 2): two conjugate semi-axes of each 1σ ellipse.

        They are the columns of the Cholesky factor, which, unlike eigenvectors, change
        continuously with the covariance, so that the player can interpolate them.
        """
        projected = self.basis.T @ covariances @ self.basis
        axes = np.zeros_like(projected)
        axes[:, 0, 0] = np.sqrt(projected[:, 0, 0])
        np.divide(projected[:, 0, 1], axes[:, 0, 0], out=axes[:, 0, 1], where=axes[:, 0, 0] > 0)
        axes[:, 1, 1] = np.sqrt(np.maximum(projected[:, 1, 1] - axes[:, 0, 1] ** 2, 0))
        return axes

    def compute_density_peaks(self, weights: Floats, covariances: Floats) -> Floats:
        """Compute each peak density from `weights` and `covariances`, in points per bin."""
        bin_width = (np.ptp(self.transform(self.X)[:, 0]) or 1) / DOT_PLOT_BIN_COUNT
        deviations = self.compute_ellipse_axes(covariances)[:, 0, 0]
        # A narrower component has all its points in one bin.
        return len(self.X) * weights / np.maximum(np.sqrt(2 * np.pi) * deviations / bin_width, 1)


def create_projection(X: ArrayLike, columns: Columns = None) -> Projection:
    """Project `X` onto `columns`. By default, more than two features are reduced by PCA."""
    table, columns = drop_unselected_text_columns(X, columns)
    return replace(_project_columns(table, columns), feature_names=get_feature_names(table))


def _project_columns(X: ArrayLike, columns: Columns) -> Projection:
    points, names, selected = select_columns(X, columns)
    d = points.shape[1]
    if columns is None and d > 2:
        return _create_pca_projection(points)

    if len(selected) > 2:
        raise ValueError(f"columns must name one or two columns to draw, not {len(selected)}")
    basis = np.zeros((d, 2))
    basis[selected, range(len(selected))] = 1
    note = ""
    if (shown_count := len(set(selected))) < d:
        note = f"This shows {shown_count} of the {d} features. The algorithm uses them all."
    if len(selected) == 1:
        return Projection(points, np.zeros(d), basis, (names[selected[0]], ""), "line", note)
    titles = names[selected[0]], names[selected[1]]
    kind = _select_axis_kind(points[:, selected])
    return Projection(points, np.zeros(d), basis, titles, kind, note)


def _select_axis_kind(coordinates: Floats) -> AxisKind:
    smaller, larger = np.sort(np.ptp(coordinates, axis=0))
    is_degenerate = smaller <= 1e-12 * larger  # only rounding error would be magnified
    is_comparable = larger <= MAX_EQUAL_SCALE_RANGE_RATIO * smaller
    return "equal" if is_degenerate or is_comparable else "independent"


def _create_pca_projection(X: Floats) -> Projection:
    origin = X.mean(axis=0)
    centered = (X - origin) / (np.ptp(X, axis=0).max() or 1)
    basis = _compute_principal_directions(centered)
    scores, total = centered @ basis, np.sum(centered**2)
    first, second = np.sum(scores**2, axis=0) / total if total else (1, 0)
    titles = (
        f"principal component 1 ({_format_variance_fraction(first)})",
        f"component 2 ({_format_variance_fraction(second)})",
    )
    note = (
        f"This projection of {X.shape[1]} features keeps "
        f"{_format_variance_fraction(first + second)} of their variance. "
        "The algorithm uses them all, so points that look close may not be."
    )
    return Projection(X, origin, basis, titles, _select_axis_kind(scores), note)


def _format_variance_fraction(fraction: float) -> str:
    """Format `fraction` as a percentage, with one decimal where it would round to 0% or 100%."""
    is_extreme = 0.0005 < min(fraction, 1 - fraction) < 0.005
    return f"{fraction:.1%}" if is_extreme else f"{fraction:.0%}"


def _compute_principal_directions(centered: Floats) -> Floats:
    """Compute the (d, 2) leading directions of `centered` by subspace iteration, in O(nd)."""
    d = centered.shape[1]
    subspace = np.random.default_rng(0).normal(size=(d, min(d, SUBSPACE_DIMENSION)))
    for _ in range(SUBSPACE_ITERATIONS):
        subspace = np.linalg.qr(centered.T @ (centered @ subspace)).Q
    reduced = centered @ subspace
    basis = subspace @ np.linalg.eigh(reduced.T @ reduced).eigenvectors[:, [-1, -2]]
    # An eigenvector's sign is arbitrary. Fixing it gives the same plot on every platform.
    return basis * np.sign(basis[np.abs(basis).argmax(axis=0), [0, 1]])


def compute_dot_heights(values: Floats, axis_range: float) -> Floats:
    """Number `values` 1, 2, … within each bin of a dot plot that spans `axis_range`."""
    bins = np.round((values - values.min()) / (axis_range or 1) * DOT_PLOT_BIN_COUNT)
    order = np.argsort(bins, kind="stable")
    heights = np.empty(len(values))
    heights[order] = np.arange(len(values)) - np.searchsorted(bins[order], bins[order]) + 1
    return heights
