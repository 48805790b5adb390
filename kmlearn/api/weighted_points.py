"""The validated input of a k-means problem, which all runs on it share."""

from dataclasses import dataclass, replace
from typing import Self

from numpy.typing import ArrayLike

from kmlearn.core import validation
from kmlearn.core.alignment import FeatureNames, align_rows, get_feature_names
from kmlearn.core.precision import measure_magnitude
from kmlearn.core.types import Floats


@dataclass(frozen=True, eq=False)
class WeightedPoints:
    """Points whose sums of squares fit in float64.

    Attributes:
        X: (n, d) points. They may share memory with the caller's array.
        weights: (n,) their weights.
        feature_names: the column labels, if the points came as a DataFrame.
    """

    X: Floats
    weights: Floats
    feature_names: FeatureNames

    @classmethod
    def validate(cls, X: ArrayLike, weights: ArrayLike | None = None) -> Self:
        """Validate the arguments X and `weights` of a public function."""
        points, magnitude = validation.validate_and_measure_points(X)
        validation.validate_magnitude(magnitude)
        weights = validation.validate_weights(align_rows(weights, X, "weights"), len(points))
        return cls(points, weights, get_feature_names(X))

    def copy(self) -> Self:
        """Copy X, for a generator that must not see later changes to the caller's array."""
        return replace(self, X=self.X.copy())

    def validate_centers(self, centers: ArrayLike, name: str = "centers") -> Floats:
        """Convert `centers` to a new array, with no more rows than there are distinct points."""
        centers = validation.validate_matching_points(
            self.X, centers, name, feature_names=self.feature_names
        )
        validation.validate_magnitude(measure_magnitude(centers), name)
        self.validate_cluster_count(len(centers))
        return centers

    def validate_cluster_count(self, k: int) -> int:
        """Convert k to an int, if that many distinct points have a positive weight."""
        return validation.validate_cluster_count(k, self.X, self.weights)
