"""Exercise: the expectation step for a Gaussian mixture."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_numbers, format_point, join_items
from kmlearn.course.cases.edge_cases import SINGLE_FEATURE, SINGLE_POINT
from kmlearn.course.cases.mixtures import (
    compute_quadratic_forms,
    generate_mixture_cases,
    is_valid_mixture_case,
    normalize_mixture,
    simplify_mixture_case,
)
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.common import create_small_constant_mistake
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import TOLERANCE, ArraySchema, FloatArray


def e_step(X: Array, weights: Array, means: Array, covariances: Array) -> Array:
    """Return the responsibilities: each point's probability of each component.

    For a component with the mean m and the covariance matrix S, a point x has

        q = (x - m) @ inv(S) @ (x - m)
        density = exp(-q / 2) / sqrt((2 * pi) ** d * det(S))

    Multiply each density by its component's weight. Then divide each point's k
    products by their sum. np.linalg has `inv` and `det`.

    Add no small number to a covariance or to a sum. No point is so far away that
    all its densities underflow to 0, so logarithms are optional.

    Args:
        X: (n, d) array: n points, one to a row.
        weights: (k,) array of positive numbers that sum to 1.
        means: (k, d) array: row j is the mean of component j.
        covariances: (k, d, d) array of symmetric, positive definite matrices.

    Returns:
        (n, k) array: entry [i, j] is the responsibility of component j for X[i].
        Each row sums to 1.

    Example:
        Both components have q = 1 at the point 1, but the second is twice as wide,
        so its density is half as high. The products are as 0.6 to 0.4 / 2.

        >>> weights, means = np.array([0.6, 0.4]), np.array([[0], [3]])
        >>> e_step(np.array([[1]]), weights, means, np.array([[[1]], [[4]]]))
        array([[0.75, 0.25]])
    """
    return km.e_step(X, weights, means, covariances)


HINTS = (
    "First write a helper that gives the density of one point under one component. The rest is "
    "Bayes' rule: weight times density, divided by the point's total over all the components.",
    "With offset = x - mean, q is offset @ np.linalg.inv(S) @ offset. Fill an (n, k) array of "
    "floats with two loops. Its sum(axis=1, keepdims=True) holds each point's total.",
    "Set joint[i, j] = weights[j] * density(X[i], means[j], covariances[j]), and return "
    "joint / joint.sum(axis=1, keepdims=True).",
)

RESULT_SCHEMA = FloatArray("n k", power=0)


def normalize_rows(joint: Array) -> Array:
    return joint / joint.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class EStepFormula:
    """The correct formula, in parts that a mistake can replace."""

    invert: Callable[[Array], Array] = np.linalg.inv
    exponent_factor: float = -0.5
    determinant_power: float = -0.5
    uses_weights: bool = True
    transform_covariances: Callable[[Array], Array] = np.asarray
    normalize: Callable[[Array], Array] = normalize_rows

    def compute_densities(self, case: Case) -> Array:
        covariances = self.transform_covariances(case.covariances)
        exponents = self.exponent_factor * compute_quadratic_forms(case, self.invert(covariances))
        constant = (2 * np.pi) ** (-case.X.shape[1] / 2)
        return constant * np.linalg.det(covariances) ** self.determinant_power * np.exp(exponents)

    def __call__(self, X: Array, weights: Array, means: Array, covariances: Array) -> Array:
        densities = self.compute_densities(Case(X=X, means=means, covariances=covariances))
        return self.normalize(densities * weights if self.uses_weights else densities)


def check_result(actual: Array, expected: Array, case: Case) -> None:
    if not RESULT_SCHEMA.is_close(actual, expected, case):
        row = np.abs(actual - expected).max(axis=1).argmax()
        densities = join_items(
            f"{value:.3g}" for value in EStepFormula().compute_densities(case)[row]
        )
        raise IncorrectResultError(f"At {format_point(case.X[row])} the densities are {densities}.")


def explain_missing_determinant(case: Case) -> str:
    return (
        "Your answers match densities that are not divided by the square root of the "
        f"determinant, here of {format_numbers(np.linalg.det(case.covariances))}. A wide "
        "component spreads the same probability over more space, so its density is lower."
    )


def has_unique_maxima(case: Case) -> bool:
    responsibilities = e_step(case.X, case.weights, case.means, case.covariances)
    is_maximum = responsibilities >= responsibilities.max(axis=1, keepdims=True) - TOLERANCE
    return is_maximum.sum() == len(case.X)


MISTAKES = (
    Mistake(
        "ignores-weights",
        lambda case: (
            "Your answers match normalising the densities alone. Each must first be multiplied by "
            f"its component's weight, here {format_numbers(case.weights)}: a larger component is "
            "the likelier source of any point."
        ),
        EStepFormula(uses_weights=False),
    ),
    Mistake("no-determinant", explain_missing_determinant, EStepFormula(determinant_power=0)),
    Mistake(
        "no-root",
        "Your answers match dividing by the determinant itself. The density divides by its "
        "square root.",
        EStepFormula(determinant_power=-1),
    ),
    Mistake(
        "multiplies-by-determinant",
        "Your answers match multiplying by the square root of the determinant. It belongs in the "
        "denominator: a wider component has a lower density.",
        EStepFormula(determinant_power=0.5),
    ),
    Mistake(
        "wrong-axis",
        "Your columns sum to 1, so your code normalises over the points. Each point shares its "
        "probability among the components, so it is each row that must sum to 1.",
        EStepFormula(normalize=lambda joint: joint / joint.sum(axis=0)),
    ),
    Mistake(
        "no-axis",
        "Your whole matrix sums to 1, as it does after dividing by a sum with no axis. Each row "
        "must sum to 1 by itself.",
        EStepFormula(normalize=lambda joint: joint / joint.sum()),
    ),
    Mistake(
        "not-normalized",
        "Your answers are the products of weight and density. Each row must still be divided by "
        "its sum, to become probabilities.",
        EStepFormula(normalize=np.asarray),
    ),
    Mistake(
        "hard-labels",
        "Your code gives each point wholly to its likeliest component, as k-means would. A "
        "responsibility is a probability, and every component gets its share.",
        (
            EStepFormula(normalize=lambda joint: np.eye(joint.shape[1])[joint.argmax(axis=1)]),
            EStepFormula(normalize=lambda joint: joint.argmax(axis=1)),
        ),
        applies_to=has_unique_maxima,
    ),
    Mistake(
        "transposed",
        "Your responsibilities are right, but the matrix is transposed. It has a row for each "
        "point and a column for each component.",
        EStepFormula(normalize=lambda joint: normalize_rows(joint).T),
    ),
    Mistake(
        "returns-logarithms",
        "Your answers are the logarithms of the responsibilities. Convert them back at the end.",
        EStepFormula(normalize=lambda joint: np.log(normalize_rows(joint))),
        applies_to=lambda case: len(case.weights) > 1,
    ),
    Mistake(
        "no-inverse",
        "Your answers match a q made with the covariance matrix itself. It needs the inverse: the "
        "wider a component is, the nearer a point counts as being.",
        EStepFormula(invert=np.asarray),
    ),
    Mistake(
        "no-inverse",
        "Your answers match a q that is the plain squared distance. The inverse of the covariance "
        "matrix must stand between the two offsets.",
        EStepFormula(invert=lambda covariances: np.eye(covariances.shape[1]) + 0 * covariances),
    ),
    Mistake(
        "elementwise-inverse",
        "Your answers match taking 1 / S entry by entry, which is not the inverse of a matrix. "
        "np.linalg.inv computes that.",
        EStepFormula(invert=lambda covariances: 1 / covariances),
        applies_to=lambda case: case.covariances.all(),
    ),
    Mistake(
        "wrong-exponent",
        "Your answers match exp(−q). The exponent is half of that, −q / 2.",
        EStepFormula(exponent_factor=-1),
    ),
    Mistake(
        "wrong-exponent",
        "Your answers match exp(q / 2), which grows with the distance from the mean. The exponent "
        "is negative.",
        EStepFormula(exponent_factor=0.5),
    ),
    Mistake(
        "diagonal-only",
        "Your answers match using only the variances, on the diagonal of each covariance matrix. "
        "The other entries say how the features vary together, and tilt the component.",
        EStepFormula(
            transform_covariances=lambda covariances: covariances * np.eye(covariances.shape[1])
        ),
    ),
    create_small_constant_mistake(normalize_mixture),
)

EXERCISE = Exercise(
    reference_solution=e_step,
    chapter=CHAPTERS[15],
    picture="responsibilities",
    hints=HINTS,
    # None is a FloatArray, because shrinking would rescale the points and not the covariances.
    argument_schemas={
        "X": ArraySchema("n d"),
        "weights": ArraySchema("k"),
        "means": ArraySchema("k d"),
        "covariances": ArraySchema("k d d"),
    },
    result_schema=RESULT_SCHEMA,
    cases=generate_mixture_cases,
    edge_cases={"a single component": lambda case: len(case.weights) == 1}
    | SINGLE_POINT
    | SINGLE_FEATURE,
    is_valid_case=is_valid_mixture_case,
    simplify_case=simplify_mixture_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
