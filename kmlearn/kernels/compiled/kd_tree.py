"""A k-d tree that finds the points within a radius, and from which points can be removed.

The tree is complete and implicit: node i has the children 2i and 2i + 1, the root is node 1,
and each node covers a range of positions in `order`.
"""

from typing import NamedTuple

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.compiled.compiler import compile_exact, compile_kernel, compile_reduction
from kmlearn.kernels.threads import run_in_chunks

MAX_LEAF_SIZE = 256
MAX_DEPTH = 64


class KDTree(NamedTuple):
    """Points sorted into nested boxes. A position is an index into `order`."""

    order: Ints  # (n,) the row of X at each position
    points: Floats  # (n, d) in that order
    columns: Floats  # (d, n) transposed for SIMD; a leaf keeps its active points in its first slots
    starts: Ints  # each node's first position
    stops: Ints
    lows: Floats  # (nodes, d) the corners of each node's bounding box
    highs: Floats
    active_counts: Ints  # for each node, the points that have not been removed
    slot_positions: Ints  # (n,) the position of the point in each slot of `columns`


def build_tree(X: Floats) -> KDTree:
    """Build a tree over the rows of `X`, splitting each node at the median of its widest side."""
    n, d = X.shape
    leaf_size = min(MAX_LEAF_SIZE, 16 + 8 * d)
    depth = ((n - 1) // leaf_size).bit_length()
    starts, stops = np.zeros((2, 2 << depth), dtype=np.intp)
    lows, highs = np.empty((2, 2 << depth, d))
    stops[1] = n
    order, points = np.arange(n), X.copy()
    for level in range(depth + 1):
        first = 1 << level
        run_in_chunks(
            lambda start, stop, first=first: _split_nodes(  # type: ignore[misc]
                points, order, starts, stops, lows, highs, first + start, first + stop
            ),
            first,
            30 * d * n / first,
        )
    columns = points.T.copy()
    return KDTree(order, points, columns, starts, stops, lows, highs, stops - starts, np.arange(n))


@compile_kernel
def _split_nodes(
    points: Floats,
    order: Ints,
    starts: Ints,
    stops: Ints,
    lows: Floats,
    highs: Floats,
    first_node: int,
    stop_node: int,
) -> None:
    """Compute the boxes from `first_node` to `stop_node`, and partition each node's `points`."""
    for node in range(first_node, stop_node):
        start, stop = starts[node], stops[node]
        low, high = lows[node], highs[node]
        for feature in range(len(low)):
            low[feature], high[feature] = np.inf, -np.inf
        for position in range(start, stop):
            for feature in range(len(low)):
                value = points[position, feature]
                low[feature] = value if value < low[feature] else low[feature]
                high[feature] = value if value > high[feature] else high[feature]
        if 2 * node < len(starts):
            widest = 0
            for feature in range(len(low)):
                if high[feature] - low[feature] > high[widest] - low[widest]:
                    widest = feature
            middle = (start + stop) // 2
            _partition_rows(points, order, widest, start, stop - 1, middle)
            starts[2 * node], stops[2 * node] = start, middle
            starts[2 * node + 1], stops[2 * node + 1] = middle, stop


@compile_kernel
def _partition_rows(
    points: Floats, order: Ints, feature: int, first: int, last: int, target: int
) -> None:
    """Quickselect: put the row that sorting on `feature` would put at `target` there."""
    state = first + last
    while first < last:
        state = (state * 48271 + 1) % 2147483647  # a pseudo-random pivot suits any row order
        pivot = points[first + state % (last - first + 1), feature]
        left, right = first, last
        while left <= right:
            while points[left, feature] < pivot:
                left += 1
            while points[right, feature] > pivot:
                right -= 1
            if left <= right:
                order[left], order[right] = order[right], order[left]
                for j in range(points.shape[1]):
                    points[left, j], points[right, j] = points[right, j], points[left, j]
                left, right = left + 1, right - 1
        if right < target:
            first = left
        if target < left:
            last = right


@compile_exact
def find_neighbors(
    tree: KDTree, query: int, squared_radius: float, stack: Ints, sums: Floats, neighbors: Ints
) -> int:
    """Write the active positions near position `query` to `neighbors`, until that is full.

    Args:
        tree: the tree to search.
        query: the position of the centre of the search.
        squared_radius: the largest squared distance of a neighbour.
        stack: a buffer of `MAX_DEPTH` integers.
        sums: a buffer of `MAX_LEAF_SIZE` floats.
        neighbors: the output.

    Returns:
        The number of positions written.
    """
    point, count = tree.points[query], 0
    stack[0], stack_size = 1, 1
    while stack_size:
        stack_size -= 1
        node = stack[stack_size]
        start, stop = tree.starts[node], tree.stops[node]
        if tree.active_counts[node] == 0:
            continue
        if not start <= query < stop and _is_box_beyond(tree, node, point, squared_radius):
            continue
        if 2 * node < len(tree.starts):
            is_right = query >= tree.stops[2 * node]  # that child is searched first
            stack[stack_size], stack[stack_size + 1] = 2 * node + 1 - is_right, 2 * node + is_right
            stack_size += 2
            continue
        stop = start + tree.active_counts[node]
        if _scan_leaf(tree.columns, start, stop, point, squared_radius, sums):
            for slot in range(start, stop):
                if sums[slot - start] <= squared_radius:
                    neighbors[count] = tree.slot_positions[slot]
                    count += 1
                    if count == len(neighbors):
                        return count
    return count


@compile_reduction
def _is_box_beyond(tree: KDTree, node: int, point: Floats, squared_radius: float) -> bool:
    """Return whether all of the box of `node` is beyond `squared_radius` from `point`."""
    total = 0.0
    for feature in range(len(point)):
        below = tree.lows[node, feature] - point[feature]
        above = point[feature] - tree.highs[node, feature]
        distance = below if below > above else above
        total += distance * distance if distance > 0 else 0.0
    return total * (1 - 1e-9) > squared_radius  # the margin covers the order of summation


@compile_exact
def _scan_leaf(
    columns: Floats, start: int, stop: int, point: Floats, squared_radius: float, sums: Floats
) -> bool:
    """Fill `sums` with squared distances from `point`. Return False if none can be in range."""
    for i in range(stop - start):
        sums[i] = 0.0
    for f in range(0, len(point) - 3, 4):
        p0, p1, p2, p3 = point[f], point[f + 1], point[f + 2], point[f + 3]
        t0, t1 = columns[f, start:stop], columns[f + 1, start:stop]
        t2, t3 = columns[f + 2, start:stop], columns[f + 3, start:stop]
        in_range_count = 0
        for i in range(len(t0)):
            a, b, c, d = t0[i] - p0, t1[i] - p1, t2[i] - p2, t3[i] - p3
            sums[i] = total = sums[i] + a * a + b * b + c * c + d * d
            in_range_count += total <= squared_radius
        if in_range_count == 0:
            return False
    for f in range(len(point) - len(point) % 4, len(point)):
        p0, t0 = point[f], columns[f, start:stop]
        for i in range(len(t0)):
            sums[i] += (t0[i] - p0) * (t0[i] - p0)
    return True


@compile_kernel
def remove_point(tree: KDTree, position: int) -> None:
    """Exclude the active point at `position` from later searches of `tree`."""
    node = 1
    tree.active_counts[node] -= 1
    while 2 * node < len(tree.starts):
        node = 2 * node + (position >= tree.stops[2 * node])
        tree.active_counts[node] -= 1
    slot, last = tree.starts[node], tree.starts[node] + tree.active_counts[node]
    while tree.slot_positions[slot] != position:
        slot += 1
    tree.slot_positions[slot] = tree.slot_positions[last]
    for feature in range(len(tree.columns)):
        tree.columns[feature, slot] = tree.columns[feature, last]
