"""Choose the rows that greedy k-means++ chooses, with one pass over the points for each pick."""

import numpy as np

from kmlearn.algorithms.kmeanspp import compute_probabilities
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.compiled.compiler import as_kernel_input, compile_kernel, compile_reduction
from kmlearn.kernels.compiled.tiles import TILE_SIZE, create_tiles, fill_squared_distances
from kmlearn.kernels.threads import run_in_chunks


def choose_seeds(X: Floats, k: int, rng: np.random.Generator, weights: Floats, trials: int) -> Ints:
    """Return the `k` rows of `X` that `iterate_kmeanspp` picks with the same arguments."""
    X, weights, tiles = as_kernel_input(X), as_kernel_input(weights), create_tiles(X)
    # For each tile and candidate: D² if that candidate is chosen, and the tile's cost then.
    trial_distances = np.full((len(tiles), trials, TILE_SIZE), 1.0)
    tile_costs = np.empty((trials, len(tiles)))
    tile_costs[0] = np.add.reduceat(weights, np.arange(0, len(X), TILE_SIZE))
    d_squared, points = np.full((len(tiles), TILE_SIZE), np.inf), np.empty((trials, X.shape[1]))
    chosen, candidates, best = np.empty(k, dtype=np.intp), np.empty(trials, dtype=np.intp), 0

    def evaluate_tiles(start: int, stop: int) -> None:
        previous = best if pick > 0 else -1
        arguments = points[: len(uniforms)], tiles, weights, previous, start, stop
        _evaluate_candidates(*arguments, d_squared, trial_distances, tile_costs)

    for pick in range(k):
        uniforms = rng.random(trials if pick > 0 else 1)
        if not _draw_rows(
            X, weights, trial_distances, tile_costs, best, uniforms, candidates, points
        ):
            compute_probabilities(tile_costs[best])  # raises: every point is on a centre
        run_in_chunks(evaluate_tiles, len(tiles), TILE_SIZE * len(uniforms) * (X.shape[1] + 4))
        best = _find_cheapest_trial(tile_costs, len(uniforms))
        chosen[pick] = candidates[best]
    return chosen


@compile_kernel
def _draw_rows(
    X: Floats,
    weights: Floats,
    trial_distances: Floats,
    tile_costs: Floats,
    best: int,
    uniforms: Floats,
    rows: Ints,
    points: Floats,
) -> bool:
    """Draw `rows` and their `points` in proportion to their costs under the outcome `best`.

    Each of `uniforms` selects a tile, then a row in it. Return False if the total cost is 0.
    """
    costs, total = tile_costs[best], 0.0
    for cost in costs:
        total += cost
    if total == 0:
        return False
    for draw in range(len(uniforms)):
        remainder, tile, row = uniforms[draw] * total, 0, 0
        for index in range(len(costs)):
            if costs[index] > 0:
                tile = index
                if remainder < costs[index]:
                    break
                remainder -= costs[index]
        for index in range(tile * TILE_SIZE, min((tile + 1) * TILE_SIZE, len(X))):
            cost = weights[index] * trial_distances[tile, best, index - tile * TILE_SIZE]
            if cost > 0:
                row, remainder = index, remainder - cost
                if remainder < 0:
                    break
        rows[draw] = row
        for f in range(X.shape[1]):
            points[draw, f] = X[row, f]
    return True


@compile_reduction
def _evaluate_candidates(
    points: Floats,
    tiles: Floats,
    weights: Floats,
    previous: int,
    start: int,
    stop: int,
    d_squared: Floats,
    trial_distances: Floats,
    tile_costs: Floats,
) -> None:
    """Copy trial `previous` to `d_squared`, then fill `trial_distances` for `points`."""
    for tile in range(start, stop):
        tile_weights = weights[tile * TILE_SIZE : (tile + 1) * TILE_SIZE]
        current, count = d_squared[tile], len(tile_weights)
        if previous >= 0:
            for j in range(count):
                current[j] = trial_distances[tile, previous, j]
        fill_squared_distances(points, tiles[tile], count, trial_distances[tile])
        for trial in range(len(points)):
            squares, cost = trial_distances[tile, trial], 0.0
            for j in range(count):
                squares[j] = square = squares[j] if squares[j] < current[j] else current[j]
                cost += tile_weights[j] * square
            tile_costs[trial, tile] = cost


@compile_reduction
def _find_cheapest_trial(tile_costs: Floats, trial_count: int) -> int:
    """Find which of the first `trial_count` rows of `tile_costs` has the least sum."""
    best, least = 0, np.inf
    for trial in range(trial_count):
        total = 0.0
        for tile in range(tile_costs.shape[1]):
            total += tile_costs[trial, tile]
        if total < least:
            best, least = trial, total
    return best
