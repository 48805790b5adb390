"""Exercise: the maximisation step for a Gaussian mixture."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.core.formatting import format_numbers
from kmlearn.course.cases import random_data
from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.mistakes.causes import TRUNCATION_CAUSES, add_causes
from kmlearn.course.mistakes.common import create_small_constant_mistake, is_correct_or_truncated
from kmlearn.grading.diagnosis.mistakes import are_close
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import ArraySchema, FloatArray, TupleSchema

type Mixture = tuple[Array, Array, Array]
# Maps X and one component's (n,) responsibilities to its weight, mean or covariance matrix.
type Estimator = Callable[[Array, Array], Any]


def m_step(X: Array, responsibilities: Array) -> Mixture:
    """Return the (weights, means, covariances) that fit the given responsibilities.

    For component j, take r = responsibilities[:, j]. Its size is sum(r), and

        weight = size / n
        mean = (the sum of r[i] * X[i]) / size
        covariance = (the sum of r[i] * outer(X[i] - mean, X[i] - mean)) / size

    Divide by size, not size - 1, and add nothing to the diagonal.

    Args:
        X: (n, d) array: n points, one to a row, with d >= 2.
        responsibilities: (n, k) array of probabilities. Each row sums to 1, and no
            column is all zeros.

    Returns:
        weights: (k,) array that sums to 1.
        means: (k, d) array.
        covariances: (k, d, d) array.

    Example:
        Component 0 has (0, 0) and half of (6, 3), so its size is 1.5 and its mean
        is (2, 1). Its first variance is (1 * 2**2 + 0.5 * 4**2) / 1.5 = 8.

        >>> X = np.array([[0, 0], [6, 3], [9, 0]])
        >>> weights, means, covariances = m_step(X, np.array([[1, 0], [0.5, 0.5], [0, 1]]))
        >>> weights, means.round(9).tolist()
        (array([0.5, 0.5]), [[2.0, 1.0], [8.0, 1.0]])
        >>> covariances[0]
        array([[8., 4.],
               [4., 2.]])
    """
    return km.m_step(X, responsibilities)


HINTS = (
    "This is `update` with soft labels: every point belongs to every component, in proportion to "
    "its responsibility. Take one component at a time, and find its mean before its covariance.",
    "With r = responsibilities[:, j], r @ X is the weighted sum of the points. np.outer(v, v) "
    "makes a (d, d) matrix from a vector v, where v @ v would make one number.",
    "For each j: size = r.sum(), mean = r @ X / size and offsets = X - mean. The covariance is "
    "(r[:, None] * offsets).T @ offsets / size. Collect the three results in three arrays.",
)

PART_SCHEMAS = {
    "weights": FloatArray("k", power=0),
    "means": FloatArray("k d"),
    "covariances": FloatArray("k d d", power=2),
}
MIN_COMPONENT_SIZE = 0.1


def generate_cases(rng: Generator) -> Iterator[Case]:
    for n, k, d in [(4, 2, 2), (3, 3, 3), (5, 2, 3), (4, 1, 2), (6, 5, 4)]:
        for X in random_data.generate_point_sets(rng, [(n, d)]):
            tenths = rng.multinomial(10, rng.dirichlet(np.full(k, 2.0), n))
            yield Case(X=X, responsibilities=tenths / 10)
    for X in random_data.generate_point_sets(rng, [(24, 2)]):
        # Overlapping components along the first feature. The smallest responsibilities are tiny.
        positions = (X[:, :1] - X[:, 0].min()) / np.ptp(X[:, 0])
        joint = np.exp(-10 * (positions - rng.permutation([0.1, 0.5, 1.2])) ** 2)
        yield Case(X=X, responsibilities=joint / joint.sum(axis=1, keepdims=True))
    # Hard assignments, as integers.
    for X in random_data.generate_point_sets(rng, [(7, 2)]):
        yield Case(X=X, responsibilities=np.eye(3, dtype=int)[rng.permutation(7) % 3])


def is_valid_case(case: Case) -> bool:
    responsibilities = case.responsibilities
    return (
        case.X.shape[1] > 1
        and (responsibilities > 0).sum(axis=0).min() > 1
        and len(case.X) > 2
        and np.abs(responsibilities.sum(axis=1) - 1).max() < 1e-12
        and responsibilities.sum(axis=0).min() >= MIN_COMPONENT_SIZE
    )


def simplify_case(case: Case) -> Iterator[Case]:
    """Yield `case` with its last two components merged, and with responsibilities in tenths."""
    responsibilities = case.responsibilities
    if responsibilities.shape[1] > 2:
        merged = responsibilities[:, -2:].sum(axis=1)
        yield case.replace(responsibilities=np.column_stack([responsibilities[:, :-2], merged]))
    elif (responsibilities != responsibilities.round(1)).any():
        yield case.replace(responsibilities=responsibilities.round(1))


def is_part_close(part: str, actual: Any, expected: Array, case: Case) -> bool:
    """Compare the result's `part` at the scale of `case.X`, as responsibilities have no unit."""
    return PART_SCHEMAS[part].is_close(actual, expected, Case(X=case.X))


def check_result(actual: Mixture, expected: Mixture, case: Case) -> None:
    summaries = {
        "weights": "Your weights are wrong.",
        "means": "Your weights are right, but not your means.",
        "covariances": "Your weights and means are right, but not your covariances.",
    }
    for (part, summary), *values in zip(summaries.items(), actual, expected, strict=True):
        if not is_part_close(part, values[0], values[1], case):
            sizes = format_numbers(case.responsibilities.sum(axis=0))
            raise IncorrectResultError(f"{summary} The component sizes are {sizes}.")


def compute_mean(X: Array, r: Array) -> Array:
    return r @ X / r.sum()


def compute_scatter(X: Array, r: Array, origin: Any = None) -> Array:
    """Sum the outer products of `X - origin`, weighted by `r`. The default is the weighted mean."""
    offsets = X - (compute_mean(X, r) if origin is None else origin)
    return (r[:, None] * offsets).T @ offsets


def estimate_each_component(estimate: Estimator, case: Case) -> Array:
    return np.array([estimate(case.X, r) for r in case.responsibilities.T])


def create_part_mistakes(
    name: str, part: str, explanation: str, *estimators: Estimator
) -> Iterator[Mistake]:
    """Create the mistake `name` of computing `part` of the result by one of `estimators`.

    Later parts are ignored, since they depend on this one.
    """
    index = list(PART_SCHEMAS).index(part)

    def matches_result(estimate: Estimator, actual: Any, case: Case) -> bool | None:
        faulty = estimate_each_component(estimate, case)
        if not np.isfinite(faulty).all():
            return None
        if not is_part_close(part, np.asarray(actual[index], dtype=float), faulty, case):
            return False
        correct = m_step(case.X, case.responsibilities)[index]
        return not is_part_close(part, faulty, correct, case) or None

    for estimate in estimators:
        yield Mistake(
            name, explanation, matches_result=partial(matches_result, estimate), use_raw_result=True
        )


def has_hard_means(actual: Mixture, case: Case) -> bool | None:
    """Return whether each mean in `actual` is that of the points most likely to be its own."""
    is_likeliest = case.responsibilities == case.responsibilities.max(axis=1, keepdims=True)
    if is_likeliest.sum() > len(case.X) or not is_likeliest.any(axis=0).all():
        return None
    means = estimate_each_component(compute_mean, case.replace(responsibilities=1.0 * is_likeliest))
    return is_part_close("means", actual[1], means, case)


def is_permuted(actual: Any, case: Case) -> bool:
    expected = m_step(case.X, case.responsibilities)
    return any(are_close(list(parts), list(expected)) for parts in permutations(actual))


def has_truncated_parts(actual: Mixture, case: Case) -> bool:
    weights, means, covariances = m_step(case.X, case.responsibilities)
    are_means_correct = is_part_close("means", actual[1], means, case)
    part, expected = (actual[2], covariances) if are_means_correct else (actual[1], means)
    return is_part_close("weights", actual[0], weights, case) and is_correct_or_truncated(
        part, expected
    )


MISTAKES = (
    Mistake(
        "wrong-order",
        "Your three arrays are right, but in another order. Return (weights, means, covariances).",
        matches_result=is_permuted,
        use_raw_result=True,
    ),
    *create_part_mistakes(
        "weights-not-normalized",
        "weights",
        "Your code returns the sizes themselves. A weight is a size divided by the number of "
        "points, so that the weights sum to 1.",
        lambda X, r: r.sum(),
    ),
    Mistake(
        "hard-labels",
        "Your answers match giving each point wholly to its likeliest component, as k-means "
        "would. Every point counts in every component, in proportion to its responsibility.",
        matches_result=has_hard_means,
        use_raw_result=True,
    ),
    *create_part_mistakes(
        "divides-by-n",
        "means",
        "Your means match dividing the weighted sum by the number of points, which pulls them "
        "towards 0. Divide by the component's size.",
        lambda X, r: r @ X / len(X),
    ),
    *create_part_mistakes(
        "not-divided",
        "means",
        "Your means are the weighted sums. Each must be divided by its component's size.",
        lambda X, r: r @ X,
    ),
    *create_part_mistakes(
        "divides-by-n",
        "covariances",
        "Your covariances match dividing by the number of points, which makes them too small. "
        "Divide by the component's size.",
        lambda X, r: compute_scatter(X, r) / len(X),
    ),
    *create_part_mistakes(
        "not-divided",
        "covariances",
        "Your covariances are the weighted sums. Each must be divided by its component's size.",
        compute_scatter,
    ),
    *create_part_mistakes(
        "unweighted-covariance",
        "covariances",
        "Your covariances count every point in full. Each outer product must be multiplied by "
        "the point's responsibility, just as each point is for the mean.",
        lambda X, r: compute_scatter(X, np.ones(len(X)), compute_mean(X, r)) / r.sum(),
        lambda X, r: compute_scatter(X, np.ones(len(X)), compute_mean(X, r)) / len(X),
        lambda X, r: compute_scatter(X, np.ones(len(X)), compute_mean(X, r)) / (len(X) - 1),
        lambda X, r: np.cov(X.T),
        lambda X, r: np.cov(X.T, bias=True),
    ),
    *create_part_mistakes(
        "overall-mean",
        "covariances",
        "Your covariances match offsets from the mean of all the points. Each component's "
        "covariance is taken about its own mean.",
        lambda X, r: compute_scatter(X, r, X.mean(axis=0)) / r.sum(),
    ),
    *create_part_mistakes(
        "not-centered",
        "covariances",
        "Your covariances match outer products of the points themselves. Subtract the "
        "component's mean from each point first.",
        lambda X, r: compute_scatter(X, r, 0) / r.sum(),
    ),
    *create_part_mistakes(
        "squared-responsibilities",
        "covariances",
        "Your covariances match multiplying both factors of each outer product by the "
        "responsibility, which squares it. It must appear once.",
        lambda X, r: compute_scatter(X, r**2, compute_mean(X, r)) / r.sum(),
    ),
    *create_part_mistakes(
        "bias-correction",
        "covariances",
        "Your covariances match an unbiased estimate, such as np.cov makes by default. The M step "
        "maximises the likelihood, and so divides by the size itself.",
        lambda X, r: compute_scatter(X, r) / (r.sum() - 1 if abs(r.sum() - 1) > 0.01 else np.nan),
        lambda X, r: compute_scatter(X, r) / (r.sum() - r @ r / r.sum()),
    ),
    *create_part_mistakes(
        "diagonal-only",
        "covariances",
        "Your covariances hold only each feature's variance. The entries off the diagonal say how "
        "two features vary together, and come from the outer product.",
        lambda X, r: np.diag(compute_scatter(X, r).diagonal()) / r.sum(),
        lambda X, r: compute_scatter(X, r).diagonal() / r.sum(),
    ),
    *create_part_mistakes(
        "inner-product",
        "covariances",
        "Your covariances match the inner product of each offset with itself, which is one "
        "number. The outer product is a (d, d) matrix: .T does nothing to a vector.",
        lambda X, r: np.full((X.shape[1],) * 2, compute_scatter(X, r).trace() / r.sum()),
        lambda X, r: compute_scatter(X, r).trace() / r.sum(),
    ),
    *add_causes(
        Mistake(
            "integer-truncation",
            "Your values are truncated to integers.",
            matches_result=has_truncated_parts,
        ),
        *TRUNCATION_CAUSES,
    ),
    create_small_constant_mistake(
        lambda case: case.replace(X=case.X * (10 / np.abs(case.X).max()))
    ),
)

EXERCISE = Exercise(
    reference_solution=m_step,
    chapter=CHAPTERS[15],
    picture="mixture",
    hints=HINTS,
    argument_schemas={"X": FloatArray("n d"), "responsibilities": ArraySchema("n k")},
    result_schema=TupleSchema(**PART_SCHEMAS),
    cases=generate_cases,
    edge_cases={
        "a single component": lambda case: case.responsibilities.shape[1] == 1,
        "responsibilities of only 0 and 1": lambda case: not (case.responsibilities % 1).any(),
    },
    is_valid_case=is_valid_case,
    simplify_case=simplify_case,
    check_result=check_result,
    mistakes=MISTAKES,
)
