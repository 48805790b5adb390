"""Find each point's nearest centre, and bounds on its distances to the nearest two."""

from typing import Any

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.chunked.nearest_centers import BOUND_TOLERANCE, MIN_DISTANCE, resolve_ties
from kmlearn.kernels.compiled.compiler import (
    as_kernel_input,
    compile_allocating_kernel,
    compile_kernel,
    compile_reduction,
)
from kmlearn.kernels.compiled.tiles import (
    FLOAT32_EPSILON,
    FLOAT32_MAX_COORDINATE,
    FLOAT32_MIN_DISTANCE,
    Values,
    fill_squared_distances,
)
from kmlearn.kernels.threads import run_in_chunks

CENTERS_PER_PASS = 4
MAX_TILE_SIZE = 480
MAX_TILE_VALUES = 80_000  # fewer points go in a tile if it would not fit in the CPU cache
MAX_FLOAT32_DISTANCE = 1e18  # a lower bound on any distance whose square overflowed


def assign(X: Floats, centers: Floats) -> Ints:
    """Return the labels that the textbook `assign` gives to `X` and `centers`."""
    labels = assign_untied(X, centers)
    resolve_ties(X, (labels < 0).nonzero()[0], centers, labels)
    return labels


def assign_untied(X: Values, centers: Floats) -> Ints:
    """Label the rows of `X` with the nearest of `centers`, or with −1 if rounding could matter.

    A row also gets −1 if it is not finite, or if its squared distances overflow or underflow.
    """
    search, centers = CenterSearch(X), centers.copy()
    labels = np.empty(len(X), dtype=np.intp)

    def assign_rows(start: int, stop: int) -> None:
        rows, (upper, lower) = np.arange(stop - start), np.empty((2, stop - start))
        nearest = np.zeros(len(rows), dtype=get_label_type(len(centers)))
        arguments = search.X[start:stop], search.origin, search.scale, search.tiles, rows, centers
        tie_count = find_two_nearest(*arguments, nearest, upper, lower)
        labels[start:stop] = nearest
        if tie_count:
            labels[start:stop][~(upper < lower)] = -1

    run_in_chunks(assign_rows, len(X), search.gather_cost + search.estimate_search_cost(centers))
    return labels


def get_label_type(k: int) -> type[np.integer[Any]]:
    """Return the dtype of labels for `k` centres. Narrow ones pass between cores' caches faster."""
    return np.uint16 if k <= 2**16 else np.intp


class CenterSearch:
    """The arguments of `find_two_nearest` for the points `X`.

    Attributes:
        origin: a point of X. The float32 coordinates of x are (x − `origin`) × `scale`.
        tiles: those coordinates for all of X, once `store_tiles` has been called.
        gather_cost: the arithmetic terms that copying a point into a tile takes.
    """

    def __init__(self, X: Values) -> None:
        self.X, self.origin = as_kernel_input(X), X[len(X) // 2].astype(float)
        with np.errstate(all="ignore"):  # an extreme scale only sends the search to float64
            extent = np.abs(X[:: len(X) // 32 + 1] - self.origin).max()
            extent = extent or np.abs(X - self.origin).max() or 1.0
            self.scale = FLOAT32_MAX_COORDINATE / extent
        feature_count = X.shape[1]
        self.tile_size = max(
            96, min(MAX_TILE_SIZE, MAX_TILE_VALUES // feature_count // 64 * 64 - 32)
        )
        self.tiles = np.empty((0, feature_count, self.tile_size), np.float32)
        self.gather_cost = 8 * feature_count + 20

    def estimate_search_cost(self, centers: Floats) -> float:
        """Estimate the arithmetic terms that comparing a point with `centers` takes."""
        return 0.4 * len(centers) * (centers.shape[1] + 5) + 20

    def store_tiles(self) -> None:
        """Fill `tiles`, so that a search over consecutive rows need not copy them."""
        X, rows, size = self.X, np.arange(len(self.X)), self.tile_size
        self.tiles = np.empty((-(-len(X) // size), X.shape[1], size), np.float32)

        def fill_tiles(start: int, stop: int) -> None:
            tile_rows = rows[start * size : stop * size]
            _gather_tiles(X, tile_rows, self.origin, self.scale, self.tiles[start:stop])

        run_in_chunks(fill_tiles, len(self.tiles), size * self.gather_cost)


@compile_allocating_kernel
def find_two_nearest(
    X: Values,
    origin: Floats,
    scale: float,
    tiles: Values,
    rows: Ints,
    centers: Floats,
    labels: Ints,
    upper: Floats,
    lower: Floats,
) -> int:
    """Label the given `rows` of `X`, and return how many are tied to within float64 rounding.

    `upper` receives an upper bound on the distance to the nearest of `centers`, and `lower` a
    lower bound on the distance to the second nearest. The search is in float32, and is repeated
    in float64 for each row whose bounds overlap. Unless `tiles` is empty, it holds `rows`,
    which are then consecutive.
    """
    _, feature_count, tile_size = tiles.shape
    buffer = np.empty((1, feature_count, tile_size), np.float32)
    block = np.empty((CENTERS_PER_PASS + 3, tile_size), np.float32)
    nearest, least, second = block[-3], block[-2], block[-1]
    scaled_centers, errors = np.empty(centers.shape, np.float32), np.empty(len(centers))
    _scale_centers(centers, origin, scale, scaled_centers, errors)
    tolerance = (feature_count + 16) * FLOAT32_EPSILON / 2
    upper_factor, lower_factor = (1 + tolerance) / scale, (1 - tolerance) / scale
    tie_count = 0
    for start in range(0, len(rows), tile_size):
        tile_rows, first_row = rows[start : start + tile_size], rows[start]
        if len(tiles) == 0:
            _gather_tiles(X, tile_rows, origin, scale, buffer)
        tile, count = tiles[start // tile_size] if len(tiles) else buffer[0], len(tile_rows)
        for j in range(count):
            nearest[j], least[j], second[j] = 0, np.inf, np.inf
        for first_center in range(0, len(centers), CENTERS_PER_PASS):
            points = scaled_centers[first_center : first_center + CENTERS_PER_PASS]
            fill_squared_distances(points, tile, count, block)
            for i in range(len(points), CENTERS_PER_PASS):
                for j in range(count):
                    block[i, j] = np.inf
            _update_minima(block, first_center, count, nearest, least, second)
        for j in range(count):
            least[j], second[j] = np.sqrt(least[j]), np.sqrt(second[j])
        for j in range(count):
            row, label = (
                np.uintp(first_row + j if len(tiles) else tile_rows[j]),
                int(nearest[j]),
            )
            error = errors[np.uintp(label)]
            own = least[j] * upper_factor + error
            other = min(second[j], MAX_FLOAT32_DISTANCE) * lower_factor - error
            if not own < other:
                label, own, other = _search_in_float64(X[row], centers)
                tie_count += not own < other
            upper[row], lower[row] = own, other
            if labels[row] != label:  # a write would evict the labels from other cores' caches
                labels[row] = label
    return tie_count


@compile_reduction
def _search_in_float64(point: Values, centers: Floats) -> tuple[int, float, float]:
    """Return the nearest of `centers` to `point`, with the bounds of `find_two_nearest`."""
    nearest, least, second = 0, np.inf, np.inf
    for center in range(len(centers)):
        square = 0.0
        for f in range(len(point)):
            difference = point[f] - centers[center, f]
            square += difference * difference
        if square < least:
            nearest, least, second = center, square, least
        elif square < second:
            second = square
    upper = np.sqrt(least) * (1 + BOUND_TOLERANCE) + MIN_DISTANCE
    return nearest, upper, np.sqrt(second) * (1 - BOUND_TOLERANCE)


@compile_kernel
def _scale_centers(
    centers: Floats, origin: Floats, scale: float, scaled: Values, errors: Floats
) -> None:
    """Fill `scaled` with the float32 `centers`, and `errors` with the distance error near each."""
    for center in range(len(centers)):
        square = 0.0
        for f in range(len(origin)):
            scaled[center, f] = coordinate = (centers[center, f] - origin[f]) * scale
            square += coordinate * coordinate
        error = 2 * FLOAT32_EPSILON * np.sqrt(square) + FLOAT32_MIN_DISTANCE
        errors[center] = error / scale + MIN_DISTANCE


@compile_kernel
def _gather_tiles(X: Values, rows: Ints, origin: Floats, scale: float, tiles: Values) -> None:
    """Write (x − `origin`) × `scale` for the given `rows` of `X` to the columns of `tiles`."""
    for index in range(len(tiles)):
        tile, tile_rows = tiles[index], rows[index * tiles.shape[2] :]
        for j in range(min(tiles.shape[2], len(tile_rows))):
            point = X[np.uintp(tile_rows[j])]
            for f in range(len(point)):
                tile[f, j] = (point[f] - origin[f]) * scale


@compile_kernel
def _update_minima(
    block: Values, first_center: int, count: int, nearest: Values, least: Values, second: Values
) -> None:
    """Merge a `block` of squared distances, one row per centre, into each point's least two."""
    for j in range(count):
        center, smallest, next_smallest = nearest[j], least[j], second[j]
        for i in range(CENTERS_PER_PASS):
            square = block[i, j]
            larger = smallest if square < smallest else square
            next_smallest = larger if larger < next_smallest else next_smallest
            center = np.float32(first_center + i) if square < smallest else center
            smallest = square if square < smallest else smallest
        nearest[j], least[j], second[j] = center, smallest, next_smallest
