"""Find the cluster splits and merges of relocation, with no sorting and no k × k matrix."""

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.split_merge import BIN_COUNT, POWER_ITERATION_COUNT
from kmlearn.kernels.compiled.compiler import (
    as_kernel_input,
    compile_allocating_kernel,
    compile_kernel,
    compile_reduction,
)
from kmlearn.kernels.compiled.tiles import fill_squared_row
from kmlearn.kernels.threads import run_in_chunks


def bisect_clusters(
    X: Floats, labels: Ints, centers: Floats, weights: Floats, axes: Floats
) -> tuple[Floats, Floats]:
    """Cut each cluster across its principal axis, estimated from its row of the random `axes`.

    Returns:
        The (k,) savings, and the (k, 2, d) centres of the halves.
    """
    X, weights, k = as_kernel_input(X), as_kernel_input(weights), len(centers)
    members, starts = np.empty(len(X), dtype=np.intp), np.zeros(k + 2, dtype=np.intp)
    _group_rows(as_kernel_input(labels), weights, members, starts)
    savings, halves = np.zeros(k), centers[:, None].repeat(2, axis=1)
    run_in_chunks(
        lambda start, stop: _fill_bisections(
            X, weights, members, starts, axes, start, stop, savings, halves
        ),
        row_count=k,
        row_cost=len(X) / k * (20 * X.shape[1] + 150),
    )
    return savings, halves


def compute_least_merge_costs(centers: Floats, masses: Floats) -> Floats:
    """Compute, for each of `centers` with `masses`, the cost of its cheapest merge."""
    points, tile, inverses = centers.copy(), centers.T.copy(), 1 / masses
    costs = np.empty(len(centers))

    def search_chunk(start: int, stop: int) -> None:
        _fill_merge_costs(points, tile, inverses, start, stop, np.empty(len(points)), costs)

    run_in_chunks(search_chunk, len(centers), row_cost=len(centers) * (2 * centers.shape[1] + 10))
    return costs


def merge_cheapest_pairs(centers: Floats, masses: Floats, k: int) -> Floats:
    """Merge the cheapest pair of `centers` with `masses` until k centres are left."""
    bounds, centers = compute_least_merge_costs(centers, masses), centers.copy()
    _merge_centers(
        centers, centers.T.copy(), 1 / masses, bounds, len(centers) - k, np.empty(len(bounds))
    )
    # The last centres replace the removed ones, so the others keep their labels and bounds.
    is_removed = bounds == np.inf
    centers[:k][is_removed[:k]] = centers[k:][~is_removed[k:]]
    return centers[:k]


@compile_kernel
def _group_rows(labels: Ints, weights: Floats, members: Ints, starts: Ints) -> None:
    """Sort the rows of positive weight: cluster c is `members[starts[c]:starts[c + 1]]`."""
    for row in range(len(labels)):
        starts[labels[row] + 2] += weights[row] > 0
    for cluster in range(2, len(starts)):
        starts[cluster] += starts[cluster - 1]
    for row in range(len(labels)):
        if weights[row] > 0:
            members[starts[labels[row] + 1]] = row
            starts[labels[row] + 1] += 1


@compile_allocating_kernel
def _fill_bisections(
    X: Floats,
    weights: Floats,
    members: Ints,
    starts: Ints,
    axes: Floats,
    start: int,
    stop: int,
    savings: Floats,
    halves: Floats,
) -> None:
    """Fill `savings` for clusters `start` to `stop`, and move both `halves` from their centre."""
    product, histogram = np.empty(X.shape[1]), np.empty((3, BIN_COUNT))
    for cluster in range(start, stop):
        rows, center, axis = (
            members[starts[cluster] : starts[cluster + 1]],
            halves[cluster, 0],
            axes[cluster],
        )
        positions = np.empty(len(rows))
        if _project_on_principal_axis(X, weights, rows, center, axis, product, positions):
            savings[cluster], below, above = _find_best_cut(positions, weights, rows, histogram)
            for f in range(len(axis)):
                halves[cluster, 1, f] = center[f] + above * axis[f]
                halves[cluster, 0, f] = center[f] + below * axis[f]


@compile_reduction
def _project_on_principal_axis(
    X: Floats,
    weights: Floats,
    rows: Ints,
    center: Floats,
    axis: Floats,
    product: Floats,
    positions: Floats,
) -> bool:
    """Refine `axis` by power iteration, and fill `positions`. Return False if `rows` has none."""
    for iteration in range(POWER_ITERATION_COUNT + 1):
        for f in range(len(axis)):
            product[f] = 0.0
        for i in range(len(rows)):
            point, position = X[rows[i]], 0.0
            for f in range(len(axis)):
                position += (point[f] - center[f]) * axis[f]
            positions[i], moment_weight = position, position * weights[rows[i]]
            if iteration < POWER_ITERATION_COUNT:
                for f in range(len(axis)):
                    product[f] += moment_weight * (point[f] - center[f])
        if iteration < POWER_ITERATION_COUNT and not _normalize_vector(product, axis):
            return False
    return True


@compile_kernel
def _normalize_vector(vector: Floats, out: Floats) -> bool:
    """Write `vector` scaled to length 1 to `out`, without overflow. Return False if it is zero."""
    largest = square = 0.0
    for value in vector:
        largest = max(largest, abs(value))
    if largest == 0:
        return False
    for value in vector:
        square += (value / largest) * (value / largest)
    for f in range(len(vector)):
        out[f] = vector[f] / largest / np.sqrt(square)
    return True


@compile_kernel
def _find_best_cut(
    positions: Floats, weights: Floats, rows: Ints, histogram: Floats
) -> tuple[float, float, float]:
    """Cut `positions` between two bins: return the saving, and the means below and above."""
    masses, moments, masses_above = histogram[0], histogram[1], histogram[2]
    low, high = np.inf, -np.inf
    for position in positions:
        low, high = min(low, position), max(high, position)
    if not high > low:
        return 0.0, 0.0, 0.0
    bin_count = min(BIN_COUNT, 4 * len(rows))
    for index in range(bin_count):
        masses[index] = moments[index] = 0.0
    for i in range(len(rows)):
        index = int((positions[i] - low) / (high - low) * (bin_count - 1))
        masses[index] += weights[rows[i]]
        moments[index] += weights[rows[i]] * positions[i]

    total_mass = total_moment = 0.0
    for index in range(bin_count - 1, -1, -1):
        masses_above[index] = total_mass
        total_mass, total_moment = total_mass + masses[index], total_moment + moments[index]
    best, mass, moment = (0.0, 0.0, 0.0), 0.0, 0.0
    for index in range(bin_count - 1):
        mass, moment = mass + masses[index], moment + moments[index]
        below, above = moment / mass, (total_moment - moment) / masses_above[index]
        saving = (above - below) * (above - below) * (mass * masses_above[index] / total_mass)
        if saving > best[0]:
            best = saving, below, above
    return best


@compile_kernel
def _fill_merge_costs(
    centers: Floats,
    tile: Floats,
    inverses: Floats,
    start: int,
    stop: int,
    squares: Floats,
    costs: Floats,
) -> None:
    """Fill `costs` with the cost of the cheapest merge of each centre from `start` to `stop`."""
    for a in range(start, stop):
        costs[a] = _find_cheapest_merge(centers, tile, inverses, a, squares)[1]


@compile_kernel
def _find_cheapest_merge(
    centers: Floats, tile: Floats, inverses: Floats, a: int, squares: Floats
) -> tuple[int, float]:
    """Find the best centre to merge with `a`, and the cost. `inverses` holds 1 / mass, or NaN."""
    fill_squared_row(centers[a], tile, len(centers), squares)
    partner, least = a, np.inf
    for b in range(len(centers)):
        if squares[b] < least * (inverses[a] + inverses[b]) and b != a:
            partner, least = b, squares[b] / (inverses[a] + inverses[b])
    return partner, least


@compile_kernel
def _merge_centers(
    centers: Floats, tile: Floats, inverses: Floats, bounds: Floats, count: int, squares: Floats
) -> None:
    """Make `count` merges as `merge_centers` does, giving each removed centre an infinite bound."""
    while count > 0:
        a = len(bounds) - 1
        for index in range(a, -1, -1):
            if bounds[index] <= bounds[a]:
                a = index
        b, cost = _find_cheapest_merge(centers, tile, inverses, a, squares)
        if cost > bounds[a]:
            bounds[a] = cost
            continue
        a, b = min(a, b), max(a, b)
        fraction = inverses[a] / (inverses[a] + inverses[b])  # b's part of the total mass
        for f in range(len(tile)):
            centers[a, f] += (centers[b, f] - centers[a, f]) * fraction
            tile[f, a] = centers[a, f]
        inverses[a], inverses[b], bounds[b] = fraction * inverses[b], np.nan, np.inf
        count -= 1
