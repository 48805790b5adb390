"""Generate problems on the two steps of EM, for a mixture of two Gaussians on a line."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.gaussian_mixture import e_step, m_step
from kmlearn.course.problems.blocks import (
    Block,
    Formula,
    Table,
    format_result,
    format_total,
    format_value,
)
from kmlearn.course.problems.problem import Problem, create_numeric_question, require
from kmlearn.course.problems.sampling import draw_distinct_values

TABULATED_Z = np.array([0.5, 1, 1.5, 2])


def generate_e_step_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on one responsibility, with a table of exponentials."""
    weight_tenths = rng.choice([2, 3, 4, 6, 7, 8])
    weights = np.array([weight_tenths, 10 - weight_tenths]) / 10
    sds, z = rng.permutation([1.0, 2, 4])[:2], rng.choice(TABULATED_Z, 2, replace=False)
    x = float(rng.integers(4, 10))
    means = x + z * sds * [-1, 1]
    require((means % 1 == 0).all() and means.min() >= 0)
    responsibilities, _ = e_step(np.array([[x]]), weights, means[:, None], sds[:, None, None] ** 2)
    r = responsibilities[0, 0]
    require(0.1 <= r <= 0.9)
    exponentials = np.exp(-(z**2) / 2)
    terms = weights * exponentials / sds
    faulty_terms = {
        "You have left out the weights. Multiply each density by its component's weight.": (
            terms / weights
        ),
        "You have left out the factor 1/σ. A wider component has a lower peak.": terms * sds,
        "You have divided by the variance σ². The density's factor is 1/σ.": terms / sds,
        "That is the responsibility of component 1.": terms[::-1],
    }
    mistakes = {explanation: pair[0] / pair.sum() for explanation, pair in faulty_terms.items()}
    mistakes["That is only the numerator. Divide it by the sum for both components."] = terms[0]
    mistakes["That is a hard assignment, as in k-means. EM shares the point."] = round(r)
    prompt = f"What is the responsibility of component 0 for the point x = {x:g}?"
    question = create_numeric_question(prompt, r, mistakes)
    statement: list[Block] = [
        "A Gaussian mixture on a line has two components.",
        Table(
            ["Component", 0, 1],
            [["Weight w", *weights], ["Mean μ", *means], ["Standard deviation σ", *sds]],
        ),
        "A component's density is exp(−z²/2) / (σ√(2π)), where z = |x − μ| / σ.",
        Table(["z", "exp(−z²/2)"], [[z, f"{np.exp(-(z**2) / 2):.3f}"] for z in TABULATED_Z]),
    ]
    solution: list[Block] = [
        "Multiply each component's density at x by its weight. The factor √(2π) is the same "
        "for both and will cancel, so leave it out."
    ]
    rounded_terms = weights * exponentials.round(3) / sds
    for j in range(2):
        solution += [
            f"Component {j} has z = |{x:g} − {means[j]:g}| / {sds[j]:g} = {z[j]:g}.",
            Formula(
                f"{weights[j]:g} × {exponentials[j]:.3f} / {sds[j]:g} "
                f"{format_result(rounded_terms[j], 4)}"
            ),
        ]
    first, second = (format_value(term, 4) for term in rounded_terms)
    solution += [
        "The responsibility is component 0's fraction of the sum.",
        Formula(f"r = {first} / ({first} + {second}) {format_result(r)}"),
    ]
    return Problem(statement, [question], solution)


def generate_m_step_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on one component's weight, integer mean and variance."""
    x, tenths = draw_distinct_values(rng, 4, 9), draw_distinct_values(rng, 4, 9)[::-1]
    require(tenths @ x % tenths.sum() == 0 and tenths[0] > 5 > tenths[-1] and 5 not in tenths)
    r, size = tenths / 10, tenths.sum() / 10
    weights, means, covariances = m_step(x[:, None], np.column_stack([r, 1 - r]))
    weight, mean, variance = weights[0], means[0].item(), covariances[0].item()
    squares = (x - mean) ** 2
    weight_mistakes = {
        "That is the sum of the responsibilities. Divide it by the number of points.": size,
        "You have counted whole points. Add up the responsibilities instead.": (r > 0.5).mean(),
    }
    divisor_explanation = "You have divided by 4. Divide by the sum of the responsibilities."
    mean_mistakes = {
        divisor_explanation: r @ x / 4,
        "That is the plain mean. Weight each point by its responsibility.": x.mean(),
        "That is the mean of the points with r above 0.5, as in k-means. In EM every point "
        "counts in proportion to r.": x[r > 0.5].mean(),
    }
    variance_mistakes = {
        divisor_explanation: r @ squares / 4,
        "You have not weighted the squared deviations by the responsibilities.": squares.mean(),
        "You have measured from the plain mean. Use the component's new mean.": (
            r @ (x - x.mean()) ** 2 / size
        ),
        "That is the standard deviation. The variance is its square.": np.sqrt(variance),
    }
    questions = [
        create_numeric_question("What is its new weight?", weight, weight_mistakes),
        create_numeric_question("What is its new mean?", mean, mean_mistakes),
        create_numeric_question("What is its new variance?", variance, variance_mistakes),
    ]
    header = ["x", *x]
    statement: list[Block] = [
        "An E step gave one component of a Gaussian mixture these responsibilities r for the "
        "four points x of a data set. Run the M step for that component.",
        Table(header, [["r", *r]]),
    ]
    solution: list[Block] = [
        "The responsibilities add up to the component's effective number of points. Its weight "
        "is that fraction of all four.",
        Formula(f"Σr = {format_total(r)}"),
        Formula(f"w = {size:g} / 4 {format_result(weight)}"),
        "The mean and the variance are averages weighted by r, so divide each sum by Σr. The "
        "variance measures from the new mean μ.",
        Table(header, [["r × x", *r * x], ["(x − μ)²", *squares], ["r × (x − μ)²", *r * squares]]),
        Formula(f"μ = {r @ x:g} / {size:g} {format_result(mean)}"),
        Formula(f"σ² = {r @ squares:g} / {size:g} {format_result(variance)}"),
    ]
    return Problem(statement, questions, solution)
