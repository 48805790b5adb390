"""Draw the results of the E step and the M step of a Gaussian mixture."""

from types import SimpleNamespace

import numpy as np

from kmlearn import plots
from kmlearn.core.formatting import format_numbers
from kmlearn.reports.picture.panels import ComparisonPanels, describe_marks
from kmlearn.reports.picture.points import CENTER_RING_AREA, mark_centers
from kmlearn.reports.picture.values import draw_matrix
from kmlearn.views.projection import create_projection


def draw_responsibilities(panels: ComparisonPanels) -> str:
    return draw_matrix(panels, "row of X", "component", "responsibilities")


def draw_components(panels: ComparisonPanels) -> str:
    X, responsibilities = panels.case.X, panels.case.responsibilities
    for ax, (weights, means, covariances) in panels:
        mixture = SimpleNamespace(
            weights=weights,
            means=means,
            covariances=_clip_eigenvalues(covariances),
            responsibilities=responsibilities,
        )
        plots.mixture(X, mixture, ax=ax)
        ax.set_title(f"weights {format_numbers(weights)}")
    caption = "Each component's mean, with ellipses at one and two standard deviations."
    if not panels.marks_differences:
        return caption
    # The tolerance depends on the scale of X alone, since responsibilities have no unit.
    panels.case = panels.case.replace(responsibilities=None)
    _, actual_means, actual_covariances = panels.actual
    _, expected_means, expected_covariances = panels.expected
    if sentence := mark_centers(panels, actual_means, expected_means):
        return caption + sentence
    differences = panels.find_differences(actual_covariances, expected_covariances, power=2)
    is_different = np.any(differences, axis=(1, 2))
    panels.draw_rings(create_projection(X).transform(actual_means[is_different]), CENTER_RING_AREA)
    return caption + describe_marks(is_different, "components whose covariance differs")


def _clip_eigenvalues(covariances: np.ndarray) -> np.ndarray:
    """Return the nearest positive semidefinite `covariances`, since a wrong one has no ellipse."""
    eigenvalues, eigenvectors = np.linalg.eigh((covariances + covariances.mT) / 2)
    return eigenvectors * eigenvalues.clip(min=0)[:, None] @ eigenvectors.mT
