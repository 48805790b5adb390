"""The simulated towns and cafés of the tutorial's examples. None of them is real."""

import numpy as np

from kmlearn.datasets.dataset import Dataset
from kmlearn.datasets.simulated import blobs


def towns() -> Dataset:
    """Return the positions of 45 simulated towns, and each one's weekly demand.

    The first two columns are the position and the third is the demand. Three cities order more
    than all the other towns together.
    """
    rng = np.random.default_rng(3)
    positions = blobs([[60, 60], [150, 150], [240, 70]], sizes=14, spread=24, rng=rng).X
    small_towns = np.c_[positions, rng.integers(1, 8, len(positions))]
    cities = [[25, 25, 90], [105, 175, 60], [280, 40, 120]]
    columns = ("east (km)", "north (km)", "demand (loads a week)")
    return Dataset(np.vstack([small_towns, cities]).round(), columns)


def cafes() -> Dataset:
    """Return hourly customer counts from 7:00 to 20:00, a row for each of 24 simulated cafés.

    `labels` says when a café is busiest. Each kind comes in every size, from tiny to huge.
    """
    hours = np.arange(7, 21)
    labels = np.repeat([0, 1, 2], 8)
    peak_hours = np.array([8.5, 13, 18.5])[labels, None]
    sizes = np.tile(np.geomspace(12, 150, 8), 3)[:, None]
    expected = sizes * (0.6 + np.exp(-(((hours - peak_hours) / 2) ** 2)))
    counts = np.random.default_rng(0).poisson(expected).astype(float)
    columns = tuple(f"{hour}:00" for hour in hours)
    return Dataset(counts, columns, labels, ("breakfast", "lunch", "evening"))
