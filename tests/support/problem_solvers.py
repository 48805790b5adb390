"""Solve each kind of problem from what its statement displays, without kmlearn's algorithms.

A solver takes a `Statement` and returns one answer for each question: numbers, the label of an
option, or a set of labels. It also asserts that no decision on the way is tied.
"""

import re
import statistics
from fractions import Fraction
from itertools import combinations, product

import numpy as np
from scipy import stats
from scipy.cluster import hierarchy, vq
from scipy.spatial import distance
from sklearn import metrics
from sklearn.cluster import DBSCAN
from sklearn.preprocessing import StandardScaler

from kmlearn.course.problems.blocks import Figure, Table, format_value
from kmlearn.course.problems.kinds.method_choice import SHAPES

NAMES = np.array(list("ABCDEFGHIJ"))


def parse_numbers(text):
    return [float(match.replace("−", "-")) for match in re.findall(r"−?\d+(?:\.\d+)?", text)]


class Statement:
    """Hold the text, tables and figures that the reader of `problem` sees."""

    def __init__(self, problem):
        self.text = " ".join(block for block in problem.statement if isinstance(block, str))
        self.prompts = [question.prompt for question in problem.questions]
        self.numbers = parse_numbers(self.text)
        self.figures = [block for block in problem.statement if isinstance(block, Figure)]
        self.tables = [block for block in problem.statement if isinstance(block, Table)]

    @property
    def values(self):
        """The first table's cells as they are displayed, without its headers."""
        rows = self.tables[0].rows
        return np.array([parse_numbers(" ".join(map(format_value, row[1:]))) for row in rows])


def find_untied_minimum(values):
    """Return the index of the minimum along the last axis of `values`."""
    ordered = np.sort(np.asarray(values, dtype=float), axis=-1)
    assert (ordered[..., 1] - ordered[..., 0] > 1e-6).all()
    return np.argmin(values, axis=-1)


def assign_points(X, centers):
    return find_untied_minimum(distance.cdist(X, centers))


def compute_cost(X, labels):
    """Compute the cost of `labels` on X from pairwise distances, with no centres."""
    clusters = [X[labels == label] for label in np.unique(labels)]
    return sum(distance.pdist(points, "sqeuclidean").sum() / len(points) for points in clusters)


def select_names(mask):
    return set(NAMES[: len(mask)][mask])


def solve_centroid(statement):
    return [[statistics.mean(row) for row in statement.values]]


def solve_nearest_center(statement):
    centers = np.reshape(statement.numbers, (2, 2))
    return [select_names(assign_points(statement.values.T, centers) == 0)]


def solve_distances(statement):
    return [distance.euclidean(*statement.values), distance.cityblock(*statement.values)]


def solve_correlation(statement):
    return [1 - statistics.correlation(*statement.values)]


def solve_zscore(statement):
    values, (value,) = statement.numbers, parse_numbers(statement.prompts[1])
    return [statistics.stdev(values), stats.zscore(values, ddof=1)[values.index(value)]]


def solve_minmax(statement):
    values, (value,) = statement.numbers[:5], parse_numbers(statement.prompts[0])
    assert value in values
    return [np.interp(value, [min(values), max(values)], [0, 1])]


def solve_lloyd_iteration(statement):
    centers = np.reshape(statement.numbers, (2, 2))
    new_centers, _ = vq.kmeans2(statement.values.T, centers, iter=1, minit="matrix")
    return [*solve_nearest_center(statement), *new_centers]


def solve_cost(statement):
    return [compute_cost(statement.values[:2].T, statement.values[2])]


def solve_local_minimum(statement):
    X, initial_centers = np.split(np.array(statement.numbers)[:, None], [5])
    centers, labels = vq.kmeans2(X, initial_centers, iter=5, minit="matrix")
    assert (assign_points(X, centers) == labels).all()
    cost, (other_cost,) = compute_cost(X, labels), parse_numbers(statement.prompts[2])
    split_costs = [compute_cost(X, np.arange(5) >= size) for size in range(1, 5)]
    assert np.isclose(split_costs, other_cost).any()
    best = find_untied_minimum([cost, other_cost])
    return [centers, cost, ["This run", "The other run"][best]]


def solve_empty_cluster(statement):
    X, centers = np.split(np.array(statement.numbers)[:, None], [5])
    (empty,) = {0, 1, 2} - set(assign_points(X, centers))
    centers[empty] = X[find_untied_minimum(-vq.vq(X, centers)[1])]
    return [["c₀", "c₁", "c₂"][empty], (vq.vq(X, centers)[1] ** 2).sum()]


def solve_kmeanspp(statement):
    X = statement.values.T
    weights = dict(zip(NAMES, np.rint(vq.vq(X, X[:2])[1] ** 2).astype(int), strict=False))
    name = re.search(r"that (\w) becomes", statement.prompts[0])[1]
    return [Fraction(weights[name], sum(weights.values()))]


def solve_elbow(statement):
    (costs,) = statement.values
    # The triangle on a fixed base has the largest area where its apex is farthest from the base.
    areas = [
        np.linalg.det([[0, costs[0], 1], [i, costs[i], 1], [6, costs[6], 1]]) for i in range(7)
    ]
    return [f"k = {find_untied_minimum(np.negative(areas)) + 1}"]


def solve_silhouette(statement):
    x, labels = statement.values
    index = list(NAMES).index(statement.text[-2])
    distances = [np.abs(x[labels == label] - x[index]) for label in range(3)]
    a = distances.pop(int(labels[index])).sum() / 2
    b = min(values.mean() for values in distances)
    return [a, b, metrics.silhouette_samples(x[:, None], labels)[index]]


def solve_decomposition(statement):
    x, labels = statement.values
    within = compute_cost(x[:, None], labels)
    between = stats.f_oneway(x[labels == 0], x[labels == 1]).statistic * within / (len(x) - 2)
    return [within, between, statistics.correlation(x, labels) ** 2]


def solve_medoid(statement):
    totals = [sum(row) for row in statement.values]
    return [NAMES[find_untied_minimum(totals)], min(totals)]


def solve_best_swap(statement):
    rows = dict(zip(NAMES, statement.values, strict=False))
    medoids = set(re.search(r"are (\w) and (\w)\.", statement.text).groups())
    costs = {
        frozenset(pair): sum(map(min, rows[pair[0]], rows[pair[1]], strict=True))
        for pair in combinations(rows, 2)
    }
    swaps = list(product(medoids, rows.keys() - medoids))
    swap_costs = [costs[frozenset(medoids ^ set(swap))] for swap in swaps]
    assert min(swap_costs) < costs[frozenset(medoids)]
    best = " for ".join(swaps[find_untied_minimum(swap_costs)])
    return [costs[frozenset(medoids)], best, min(swap_costs)]


def solve_merge_heights(statement):
    method = re.search(r"with (\w+) linkage", statement.text)[1]
    heights, reversed_heights = (
        hierarchy.linkage(distance.squareform(D), method)[:, 2]
        for D in (statement.values, statement.values[::-1, ::-1])
    )
    assert np.allclose(heights, reversed_heights)
    assert len(set(heights)) == 4
    return [heights]


def solve_cut(statement):
    hierarchy.is_valid_linkage(statement.values, throw=True)
    labels = hierarchy.fcluster(statement.values, statement.numbers[-1], "maxclust")
    (point,) = parse_numbers(statement.prompts[0])
    return [set(map(str, np.flatnonzero(labels == labels[int(point)])))]


def solve_dendrogram(statement):
    """Solve `statement` from its alternative text, as a reader with a screen reader must."""
    D = np.zeros((7, 7))
    merges = re.findall(r"([A-G, ]+) joins ([A-G, ]+) at (\d+)", statement.figures[0].alt)
    for left, right, height in merges:
        D[np.ix_(*(np.isin(NAMES[:7], list(side)) for side in (left, right)))] = int(height)
    D += D.T
    (cut_height,) = parse_numbers(statement.prompts[0])
    assert cut_height not in D
    labels = hierarchy.fcluster(hierarchy.single(distance.squareform(D)), cut_height, "distance")
    pair = [list(NAMES).index(name) for name in re.findall(r"\b[A-G]\b", statement.prompts[1])]
    return [labels.max(), D[*pair]]


def solve_method_choice(statement):
    """Cluster the pixels in the figure of `statement`. k-medoids tries every pair."""
    (figure,) = statement.figures
    X = np.array(re.findall(r"M(\d+) (\d+)h", figure.svg), dtype=float)
    (shape,) = (shape for shape in SHAPES if shape.alt == figure.alt)
    _, groups = shape.draw_points(np.random.default_rng(0))  # The labels are the same for any seed.
    D = distance.cdist(X, X)
    medoids = np.unravel_index(np.minimum(D[:, None], D).sum(axis=2).argmin(), D.shape)
    starts = [[0, -1], [0, 10], [20, 40], [np.argmin(X[:, 0]), np.argmax(X[:, 0])]]
    runs = [vq.kmeans2(X, X[rows], minit="matrix")[1] for rows in starts]
    clusterings = {
        "k-means": min(runs, key=lambda labels: compute_cost(X, labels)),
        "k-medoids": D[list(medoids)].argmin(axis=0),
        "single linkage": hierarchy.fcluster(hierarchy.linkage(X, "single"), 2, "maxclust"),
    }

    def separates_groups(labels):
        first, second = set(labels[groups == 0]), set(labels[groups == 1])
        return not first & second

    return [{method for method, labels in clusterings.items() if separates_groups(labels)}]


def solve_new_row(statement):
    means, sds, *centers = statement.values
    scaler = StandardScaler().fit([means - sds, means + sds])
    (z,) = scaler.transform([statement.numbers])
    return [z, f"Cluster {assign_points([z], centers)[0]}"]


def solve_merge_cost(statement):
    sizes, centers = statement.values
    labels = np.repeat([0, 1, 2], sizes.astype(int))
    pairs = list(combinations(range(3), 2))
    costs = [compute_cost(centers[labels, None], np.isin(labels, pair)) for pair in pairs]
    return [" and ".join(map(str, pairs[find_untied_minimum(costs)])), min(costs)]


def solve_bounds(statement):
    """Put the centres of `statement` on a line, and try every direction of movement."""
    moves = np.array(list(product([-1, 1], repeat=3))) * statement.numbers[-3:]
    keeps_label = []
    for label, own_distance, other_distance in statement.values.T:
        centers = np.where(np.arange(3) == label, own_distance, other_distance)
        distances = np.abs(centers + moves)
        margins = np.delete(distances, int(label), axis=1).min(axis=1) - distances[:, int(label)]
        assert margins.min() != 0
        keeps_label.append(margins.min() > 0)
    return [select_names(keeps_label)]


def solve_adjusted_rand(statement):
    points = [cell for cell, count in np.ndenumerate(statement.values) for _ in range(int(count))]
    is_equal = np.array([np.equal(*pair) for pair in combinations(points, 2)])
    pair_counts = [*is_equal.sum(axis=0), is_equal.all(axis=1).sum()]
    return [pair_counts, metrics.adjusted_rand_score(*np.transpose(points))]


def solve_gap_statistic(statement):
    gaps, errors = ([Fraction(str(value)) for value in row] for row in statement.values)
    margins = [gaps[i] - gaps[i + 1] + errors[i + 1] for i in range(5)]
    assert 0 not in margins
    return [f"k = {[margin > 0 for margin in margins].index(True) + 1}"]


def solve_e_step(statement):
    weights, means, sds = statement.values
    x = parse_numbers(statement.prompts[0])[-1]
    assert set(np.abs(x - means) / sds) <= {z for z, _ in statement.tables[1].rows}
    joint = weights * stats.norm.pdf(x, means, sds)
    return [joint[0] / joint.sum()]


def solve_m_step(statement):
    x, (r,) = statement.tables[0].header[1:], statement.values
    sample = np.repeat(x, np.rint(10 * r).astype(int)).tolist()
    return [Fraction(len(sample), 40), statistics.mean(sample), statistics.pvariance(sample)]


def solve_core_points(statement):
    X, (eps, min_samples) = statement.values.T, statement.numbers
    assert eps not in distance.pdist(X)
    model = DBSCAN(eps, min_samples=int(min_samples)).fit(X)
    core_names = set(NAMES[model.core_sample_indices_])
    return [core_names, select_names(model.labels_ >= 0) - core_names]
