"""Generate problems on agglomerative clustering: merges, cuts and dendrograms."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms.linkage import cut, iterate_linkage
from kmlearn.core.formatting import join_items
from kmlearn.core.types import Floats, Ints
from kmlearn.course.problems.blocks import (
    POINT_NAMES,
    Block,
    Table,
    create_matrix_table,
    format_list,
    format_mean,
    format_value,
)
from kmlearn.course.problems.figures import plot_dendrogram
from kmlearn.course.problems.problem import (
    Problem,
    create_numeric_question,
    create_selection_question,
    require,
    require_unique_minimum,
)
from kmlearn.course.problems.sampling import draw_distance_matrix, draw_distinct_values
from kmlearn.views.dendrogram_layout import compute_leaf_order

LINKAGE_RULES: dict[str, tuple[str, Callable[[Floats], float]]] = {
    "single": ("smallest", np.min),
    "complete": ("largest", np.max),
    "average": ("mean", np.mean),
}
LEAF_COUNT = 7


def generate_merge_heights_problem(rng: Generator, method: str) -> Problem:
    """Draw from `rng` a problem on the four merge heights of five points under `method`."""
    D = draw_distance_matrix(rng, 5)
    linkages = {name: np.array(list(iterate_linkage(D, name))) for name in LINKAGE_RULES}
    Z, statistic = linkages[method], LINKAGE_RULES[method][0]
    mistakes = {
        f"Those are the heights of {name} linkage, which takes the {other_statistic} distance "
        f"between two clusters' points. {method.capitalize()} linkage takes the {statistic}.": (
            linkages[name][:, 2]
        )
        for name, (other_statistic, _) in LINKAGE_RULES.items()
        if name != method
    }
    if method == "single":
        mistakes[
            "Those are the four smallest distances. One of them is between two points that "
            "are already in the same cluster, so it causes no merge."
        ] = np.sort(D[np.triu_indices(5, 1)])[:4]
    if method == "average":
        mistakes[
            "You have averaged two rows of the matrix equally, although their clusters differ "
            "in size. Take the mean over all pairs of points."
        ] = _compute_wpgma_heights(D, Z)
    labels = ["1st", "2nd", "3rd", "4th"]
    question = create_numeric_question("At what height is each merge?", Z[:, 2], mistakes, labels)
    statement: list[Block] = [
        f"These are the distances between five points. Cluster them with {method} linkage.",
        create_matrix_table(D),
    ]
    solution = [
        f"Always merge the two closest clusters. In {method} linkage, the distance between two "
        f"clusters is the {statistic} distance from a point of one to a point of the other.",
        *_explain_merges(D, Z, method),
    ]
    return Problem(statement, [question], solution)


def generate_cut_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on one of three clusters in a seven-point linkage matrix."""
    Z, k = _draw_linkage_matrix(rng), 3
    point = int(rng.integers(LEAF_COUNT))
    expected, too_few, too_many = (
        (labels := cut(Z, count)) == labels[point] for count in (k, k + 1, k - 1)
    )
    require(expected.sum() >= 3 and too_few.sum() >= 2)
    mistakes = {
        "That is one merge too few, which leaves 4 clusters. Apply n − k = 4 rows.": too_few,
        "That is one merge too many, which leaves 2 clusters. Apply n − k = 4 rows.": too_many,
        f"Include point {point} itself.": expected & (np.arange(LEAF_COUNT) != point),
    }
    names = [str(index) for index in range(LEAF_COUNT)]
    prompt = f"Which points make up the cluster that contains point {point}?"
    question = create_selection_question(prompt, names, expected, mistakes)
    statement: list[Block] = [
        "This is the linkage matrix of seven points, numbered 0 to 6. As in SciPy, row i "
        f"creates cluster 7 + i. Cut the tree into k = {k} clusters.",
        Table(["Row", "Left", "Right", "Height", "Size"], [[i, *row] for i, row in enumerate(Z)]),
    ]
    members = _list_members(Z)
    rows = [
        [index, LEAF_COUNT + index, format_list(members[LEAF_COUNT + index])]
        for index in range(LEAF_COUNT - k)
    ]
    solution: list[Block] = [
        "There are 7 clusters at first, and each merge leaves one fewer. So apply the first "
        "7 − 3 = 4 rows. A number above 6 stands for all the points of an earlier row.",
        Table(["Row", "Creates", "Points"], rows),
        f"The clusters are {_format_clusters(cut(Z, k), names)}.",
        plot_dendrogram(Z, names, "The tree, cut above its fourth merge.", Z[3:5, 2].mean()),
    ]
    return Problem(statement, [question], solution)


def generate_dendrogram_problem(rng: Generator) -> Problem:
    """Draw from `rng` a problem on a cut of a dendrogram, and where two of its leaves join."""
    Z = _draw_linkage_matrix(rng)
    heights, members = Z[:, 2], _list_members(Z)
    cut_height = int(rng.integers(2, 10))
    require(heights[0] < cut_height < heights[-1] and cut_height not in heights)
    merge_count = int((heights < cut_height).sum())
    labels = cut(Z, LEAF_COUNT - merge_count)
    cluster_count, order = labels.max() + 1, compute_leaf_order(Z)
    names = [POINT_NAMES[position] for position in np.argsort(order)]
    first, second = order[(position := rng.integers(LEAF_COUNT - 1)) : position + 2]
    first_heights, second_heights = (
        heights[[leaf in cluster for cluster in members[LEAF_COUNT:]]] for leaf in (first, second)
    )
    join_height = np.intersect1d(first_heights, second_heights)[0]
    count_mistakes = {
        "That is the number of merges below the cut. Count the vertical lines that the cut "
        "crosses.": merge_count,
        "That is the number of merges above the cut. Undoing them leaves one more cluster than "
        "that.": cluster_count - 1,
    }
    height_mistakes = {
        "That is where one of them first merges with something else. Neighbouring leaves need "
        "not be close: follow both up until they meet.": min(first_heights[0], second_heights[0]),
        "That is the last merge of the whole tree. These two meet lower down.": heights[-1],
    }
    pair = f"{names[first]} and {names[second]}"
    questions = [
        create_numeric_question(
            f"How many clusters does a cut at height {cut_height} give?",
            cluster_count,
            count_mistakes,
        ),
        create_numeric_question(
            f"At what height do {pair} first share a cluster?", join_height, height_mistakes
        ),
    ]
    cluster_names = ["".join(sorted(names[leaf] for leaf in cluster)) for cluster in members]
    alt = "A dendrogram. " + " ".join(
        f"{', '.join(cluster_names[left])} joins {', '.join(cluster_names[right])} at {height}."
        for left, right, height, _ in Z.astype(int)
    )
    statement: list[Block] = [
        "This is the dendrogram of seven points.",
        plot_dendrogram(Z, names, alt),
    ]
    solution: list[Block] = [
        f"Draw a horizontal line at height {cut_height}. Each vertical line that it crosses "
        "leads down to one cluster, which may be a single point.",
        plot_dendrogram(Z, names, f"The dendrogram, cut at height {cut_height}.", cut_height),
        f"It crosses {cluster_count}: {_format_clusters(labels, names)}.",
        f"Follow {pair} upwards. The lowest horizontal bar that lies above both and connects "
        f"them is at height {join_height:g}.",
    ]
    return Problem(statement, questions, solution)


def _draw_linkage_matrix(rng: Generator) -> Floats:
    """Draw from `rng` a tree over LEAF_COUNT points, with distinct integer heights."""
    sizes, rows = dict.fromkeys(range(LEAF_COUNT), 1), []
    for index, height in enumerate(draw_distinct_values(rng, LEAF_COUNT - 1, 10), LEAF_COUNT):
        left, right = sorted(rng.permutation(list(sizes))[:2].tolist())
        sizes[index] = sizes.pop(left) + sizes.pop(right)
        rows.append([left, right, height, sizes[index]])
    return np.array(rows)


def _list_members(Z: Floats) -> list[list[int]]:
    """Return the sorted points of every cluster of `Z`, indexed by cluster number."""
    members = [[leaf] for leaf in range(len(Z) + 1)]
    for left, right in Z[:, :2].astype(int):
        members.append(sorted(members[left] + members[right]))
    return members


def _format_clusters(labels: Ints, names: Sequence[str]) -> str:
    clusters = [sorted(np.array(names)[labels == label]) for label in np.unique(labels)]
    return join_items(f"{{{', '.join(cluster)}}}" for cluster in sorted(clusters))


def _compute_wpgma_heights(D: Floats, Z: Floats) -> Floats:
    """Return the heights of the merges in `Z` if each update ignored the clusters' sizes."""
    weights, pairs = list(np.eye(len(D))), Z[:, :2].astype(int)
    for left, right in pairs:
        weights.append((weights[left] + weights[right]) / 2)
    return np.array([weights[left] @ D @ weights[right] for left, right in pairs])


def _explain_merges(D: Floats, Z: Floats, method: str) -> list[Block]:
    """Describe each merge of `Z` with its matrix. Reject the draw if the closest pair is tied."""
    members, (statistic, reduce) = _list_members(Z), LINKAGE_RULES[method]
    names = ["".join(POINT_NAMES[point] for point in cluster) for cluster in members]
    active, blocks = list(range(len(D))), list[Block]()
    for index, (left, right) in enumerate(Z[:, :2].astype(int).tolist()):
        matrix = np.array([[reduce(D[members[a]][:, members[b]]) for b in active] for a in active])
        np.fill_diagonal(matrix, 0)
        if len(active) > 2:
            require_unique_minimum(matrix[np.triu_indices(len(active), 1)])
            blocks += [create_matrix_table(matrix, [names[a] for a in active])] if index else []
        distances = D[members[left]][:, members[right]]
        text = f"Merge {index + 1} joins {names[left]} and {names[right]} at height "
        if distances.size == 1:
            text += format_value(Z[index, 2])
        elif method == "average":
            text += format_mean(distances)
        else:
            text += f"{format_value(Z[index, 2])}, the {statistic} of {format_list(distances)}"
        blocks.append(text + (". The distances are now:" if len(active) > 3 else "."))
        active = sorted({*active, len(D) + index} - {left, right}, key=names.__getitem__)
    return blocks
