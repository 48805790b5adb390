"""Generate problems on scaling features."""

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.distances import squared_euclidean
from kmlearn.algorithms.lloyd import assign
from kmlearn.algorithms.scaling import minmax, zscore
from kmlearn.course.problems.blocks import (
    Block,
    Formula,
    Table,
    format_list,
    format_mean,
    format_result,
    format_squares,
    format_tuple,
    is_exact,
)
from kmlearn.course.problems.problem import (
    Problem,
    create_choice_question,
    create_numeric_question,
    require,
    require_unique_minimum,
)
from kmlearn.course.problems.sampling import draw_deviations, draw_distinct_values


def generate_zscore_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on one z-score, with an integer mean and standard deviation."""
    deviations = draw_deviations(rng, 5, 7)
    variance = float(deviations @ deviations) / 4
    sd = np.sqrt(variance)
    require(is_exact(sd, 0) and sd > 1)
    mean = rng.integers(8, 16)
    values = deviations + mean
    value, z = values[0], zscore(values[:, None])[0, 0]
    values = rng.permutation(values)
    sd_mistakes = {
        "That is the variance. Take its square root.": variance,
        "You have divided by n = 5. The sample standard deviation divides by n − 1.": values.std(),
        "You have not divided the sum of squares by n − 1 before taking the root.": 2 * sd,
    }
    z_mistakes = {
        "You have divided by the variance. Divide by its square root, s.": z / sd,
        "That uses a standard deviation with n in place of n − 1.": (value - mean) / values.std(),
        "The sign is reversed. Subtract the mean from the value.": -z,
        "You have not subtracted the mean.": value / sd,
        "That is the deviation from the mean. Divide it by s.": value - mean,
    }
    questions = [
        create_numeric_question(
            "What is the sample standard deviation s, with n − 1?", sd, sd_mistakes
        ),
        create_numeric_question(f"What is the z-score of the value {value:g}?", z, z_mistakes),
    ]
    solution: list[Block] = [
        "Find the mean, and subtract it from each value.",
        Formula(f"mean = {format_mean(values)}"),
        f"The deviations are {format_list(values - mean)}. Add their squares, divide by "
        "n − 1 = 4, and take the square root.",
        Formula(format_squares(values - mean)),
        Formula(f"s = √({4 * variance:g} / 4) = {sd:g}"),
        "A z-score counts how many standard deviations a value lies above the mean.",
        Formula(f"z = ({value:g} − {mean}) / {sd:g} {format_result(z)}"),
    ]
    statement = [f"A feature has the values {format_list(values)}."]
    return Problem(statement, questions, solution)


def generate_minmax_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on one of five values after min–max scaling."""
    values = rng.permutation(draw_distinct_values(rng, 5, 25))
    index = rng.integers(5)
    value, low, high = values[index], values.min(), values.max()
    scaled = minmax(values[:, None])[index, 0]
    require(0.1 <= scaled <= 0.9)
    mistakes = {
        "You have only divided by the maximum. Subtract the minimum, and divide by the "
        "range.": value / high,
        "You have divided by the maximum. Divide by the range, max − min.": (value - low) / high,
        "You have not subtracted the minimum from the value.": value / (high - low),
        "That measures down from the maximum. The minimum must become 0.": 1 - scaled,
    }
    question = create_numeric_question(f"What does the value {value:g} become?", scaled, mistakes)
    statement = [
        f"A feature has the values {format_list(values)}. Min–max scaling maps them onto 0 to 1."
    ]
    solution = [
        f"The minimum, {low:g}, becomes 0, and the maximum, {high:g}, becomes 1. For any other "
        "value, subtract the minimum and divide by the range.",
        Formula(
            f"({value:g} − {low:g}) / ({high:g} − {low:g}) = "
            f"{value - low:g} / {high - low:g} {format_result(scaled)}"
        ),
    ]
    return Problem(statement, [question], solution)


def generate_new_row_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on the label of a raw row, given standardised centres."""
    means = np.array([rng.integers(35, 50), rng.integers(12, 20)])
    sds = np.array([rng.choice([5, 8, 10]), rng.choice([2, 3, 4])])
    z = rng.choice([-2, -1, 1, 2], 2).astype(float)
    row = means + z * sds
    centers = rng.integers(-1, 2, (3, 2)).astype(float)
    require(len(set(map(tuple, centers))) == 3 and (centers.min(0) * centers.max(0) < 0).all())
    distances = squared_euclidean(z[None], centers)[0]
    require_unique_minimum(distances)
    label, unscaled_label = assign(np.array([z, row]), centers)
    require(label != unscaled_label)
    mistakes = {
        "Those are the deviations from the means. Divide each by its standard deviation.": (
            row - means
        ),
        "You have not subtracted the means.": row / sds,
        "The signs are reversed. Subtract the mean from the value.": -z,
        "A row that is standardised by its own mean always becomes 0. Use the statistics of "
        "the training data.": [0, 0],
    }
    explanations = [
        f"The row's squared distance to that centre is {distance:g}. Another is nearer."
        for distance in distances
    ]
    explanations[unscaled_label] = (
        "That centre is nearest to the raw row. The centres are in z-scores, so compare them "
        "with the standardised row."
    )
    options = [f"Cluster {cluster}" for cluster in range(3)]
    questions = [
        create_numeric_question("What are the new row's z-scores?", z, mistakes, ["age", "visits"]),
        create_choice_question("Which cluster does it join?", options, label, explanations),
    ]
    center_rows = [[f"Centre {cluster}", *center] for cluster, center in enumerate(centers)]
    statement: list[Block] = [
        "k-means was fitted on standardised features, so its centres are in z-scores. "
        f"A new customer is {row[0]:g} years old and has made {row[1]:g} visits.",
        Table(
            ["", "Age", "Visits"],
            [["Training mean", *means], ["Training standard deviation", *sds], *center_rows],
        ),
    ]
    solution: list[Block] = [
        "Standardise the row with the means and standard deviations of the training data.",
        Formula(f"age: ({row[0]:g} − {means[0]}) / {sds[0]} {format_result(z[0])}"),
        Formula(f"visits: ({row[1]:g} − {means[1]}) / {sds[1]} {format_result(z[1])}"),
        f"Then find the squared distance from {format_tuple(z)} to each centre.",
        *(Formula(f"centre {j}: {format_squares(z - center)}") for j, center in enumerate(centers)),
        f"Centre {label} is the nearest, so the row joins cluster {label}.",
    ]
    return Problem(statement, questions, solution)
