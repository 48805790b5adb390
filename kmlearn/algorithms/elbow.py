"""The elbow method: the k after which more clusters save little."""

import numpy as np

from kmlearn.core.types import Floats


def elbow(ks: Floats, costs: Floats) -> int:
    """Find the one of `ks` at which `costs` is farthest below its chord.

    The chord is the straight line from the first (k, cost) to the
    last. A tie goes to the earlier k.
    """
    slope = (costs[-1] - costs[0]) / (ks[-1] - ks[0])
    chord = costs[0] + slope * (ks - ks[0])
    depths = chord - costs
    tolerance = 1e-15 * np.abs(costs).max()  # rounding is still a tie
    is_deepest = depths >= depths.max() - tolerance
    return int(ks[is_deepest.argmax()])
