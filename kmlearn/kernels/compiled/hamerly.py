"""Skip the points whose label cannot have changed, by the triangle inequality (Hamerly, 2010)."""

import numpy as np
from numpy.typing import NDArray

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.nearest_centers import BOUND_TOLERANCE, MIN_DISTANCE, resolve_ties
from kmlearn.kernels.compiled.compiler import compile_kernel, compile_reduction
from kmlearn.kernels.compiled.nearest_centers import (
    CenterSearch,
    find_two_nearest,
    get_label_type,
)
from kmlearn.kernels.threads import run_in_chunks

BOUND_UPDATE_COST = 20  # arithmetic terms for each point
MIN_POINTS_PER_CENTER = 30  # with fewer, the k² distances between centres are a net cost


class HamerlyBounds:
    """The assignment step for the points `X`, with bounds that carry over from call to call.

    If `skip` is True it measures only the points whose bounds overlap, and if False every point.
    If it is None, it also measures the others when that is faster than leaving them out.

    Attributes:
        upper: for each point, an upper bound on the distance to its own centre.
        lower: for each point, a lower bound on the distance to every other centre.
    """

    def __init__(self, X: Floats, skip: bool | None) -> None:
        self.skip, self.search = skip, CenterSearch(X)
        self.no_centers, self.no_tiles = np.empty((0, X.shape[1])), self.search.tiles
        self.search.store_tiles()
        self.labels = np.zeros(len(X), dtype=np.uint16)
        self.upper, self.lower = np.ones((2, len(X)))  # the first `assign` replaces them all
        self.all_rows = np.arange(len(X))
        self.centers, self.measured_fraction = self.no_centers, 1.0

    def assign(self, X: Floats, centers: Floats) -> Ints:
        """Return the textbook's labels for `X` and `centers`, in a narrow integer type."""
        centers, previous_centers = centers.copy(), self.centers
        self.centers = self.no_centers if self.skip is False else centers
        movements = measure_movements(previous_centers, centers, len(X))
        label_type = get_label_type(len(movements[0]))
        self.labels = labels = self.labels.astype(label_type, copy=False)
        search, upper, lower = self.search, self.upper, self.lower
        search_cost = search.estimate_search_cost(centers)
        # Above this fraction, searching all the stored tiles is faster than gathering some rows.
        max_fraction = 1 if self.skip else search_cost / (search_cost + search.gather_cost)

        def assign_tiles(first_tile: int, stop_tile: int) -> Ints:
            chunk = slice(first_tile * search.tile_size, stop_tile * search.tile_size)
            rows, tiles = self.all_rows[chunk], search.tiles[first_tile:stop_tile]
            overlaps = np.empty(len(rows), dtype=bool)
            count = update_bounds(labels[chunk], upper[chunk], lower[chunk], *movements, overlaps)
            if count < max_fraction * len(rows):
                rows, tiles = overlaps.nonzero()[0] + chunk.start, self.no_tiles
            arguments = search.X, search.origin, search.scale, tiles, rows, centers
            if count and find_two_nearest(*arguments, labels, upper, lower):
                resolve_ties(X, rows[~(upper[rows] < lower[rows])], centers, labels)
            return rows

        fraction = self.measured_fraction if len(centers) == len(previous_centers) else 1
        row_cost = BOUND_UPDATE_COST + search_cost * min(max(fraction, 0.02) / max_fraction, 1)
        self.measured_chunks = run_in_chunks(
            assign_tiles, len(search.tiles), row_cost * search.tile_size
        )
        self.measured_fraction = sum(map(len, self.measured_chunks)) / len(X)
        return labels.copy()

    def get_measured_rows(self) -> Ints:
        """Return the rows whose distances the latest `assign` computed."""
        return np.concatenate(self.measured_chunks)


def measure_movements(old: Floats, new: Floats, point_count: int) -> tuple[Floats, Floats, Floats]:
    """Compute the per-centre inputs of `update_bounds`, from the `old` and `new` centres."""
    matrix = np.zeros((3, max(len(old), len(new))))
    shifts, other_shifts, separations = matrix[0], matrix[1], matrix[2]
    _measure_shifts(old, new, shifts, other_shifts)
    if len(old) and point_count >= MIN_POINTS_PER_CENTER * len(new):
        _measure_separations(new, separations)
    return shifts, other_shifts, separations


@compile_kernel
def update_bounds(
    labels: Ints,
    upper: Floats,
    lower: Floats,
    shifts: Floats,
    other_shifts: Floats,
    separations: Floats,
    overlaps: NDArray[np.bool],
) -> int:
    """Loosen `upper` and `lower`, then mark and count the `overlaps`.

    For each centre, `shifts` is how far it moved, `other_shifts` is the
    farthest that any other moved, and `separations` is its distance to
    the nearest other.
    """
    overlap_count = 0
    for i in range(len(labels)):
        label = np.uintp(labels[i])  # unsigned: no negative-index check
        own = upper[i] + shifts[label]
        other = lower[i] - other_shifts[label]
        if other < separations[label] - own:
            other = separations[label] - own
        upper[i], lower[i] = own, other
        overlaps[i] = overlap = not own < other
        overlap_count += overlap
    return overlap_count


@compile_kernel
def _measure_shifts(old: Floats, new: Floats, shifts: Floats, other_shifts: Floats) -> None:
    """Fill `shifts` and `other_shifts`. A centre that is added or removed moves infinitely far."""
    largest = second_largest = 0.0
    for center in range(len(shifts)):
        square = np.inf
        if center < len(old) and center < len(new):
            square = 0.0
            for f in range(new.shape[1]):
                difference = new[center, f] - old[center, f]
                square += difference * difference
        shift = shifts[center] = np.sqrt(square) * (1 + BOUND_TOLERANCE) + MIN_DISTANCE
        largest, second_largest = max(largest, shift), max(second_largest, min(largest, shift))
    for center in range(len(shifts)):
        other_shifts[center] = second_largest if shifts[center] == largest else largest


@compile_reduction
def _measure_separations(centers: Floats, separations: Floats) -> None:
    """Fill `separations` with a lower bound on each centre's distance to the nearest other one."""
    for a in range(len(centers)):
        least = np.inf
        for b in range(a):
            square = 0.0
            for f in range(centers.shape[1]):
                difference = centers[a, f] - centers[b, f]
                square += difference * difference
            least, separations[b] = min(least, square), min(separations[b], square)
        separations[a] = least
    for a in range(len(centers)):
        separations[a] = np.sqrt(separations[a]) * (1 - BOUND_TOLERANCE)
