"""The simulated people of the tutorial's examples. None of them is real."""

import numpy as np

from kmlearn.datasets.dataset import Dataset
from kmlearn.datasets.simulated import blobs


def lunch_room() -> Dataset:
    """Return the positions of fifty simulated people and three tables in a 16 × 10 m room."""
    clusters = blobs([[3.5, 3.0], [7.0, 7.5], [12.5, 4.0]], sizes=[17, 14, 19], spread=1.1, rng=4)
    tables = np.array([[1.0, 8.5], [3.0, 9.0], [6.0, 1.0]])
    return Dataset(clusters.X.round(1), ("east (m)", "north (m)"), clusters.labels, start=tables)


def customers() -> Dataset:
    """Return a shop's 180 simulated customers, shuffled, with four features in different units.

    `labels` says who is a corporate, leisure or student customer, which no column does.
    """
    columns = ("weekday visits", "weekend visits", "age (years)", "spend (£)")
    means = [[46, 9, 42, 2600], [13, 28, 61, 1150], [40, 42, 22, 950]]
    spreads = np.array([[6, 3.5, 5, 480], [4.5, 5, 5.5, 330], [6, 5, 2, 290]])
    rng = np.random.default_rng(2)
    segments = blobs(means, sizes=[50, 70, 60], spread=spreads, rng=rng)
    assert segments.labels is not None
    order = rng.permutation(len(segments.X))
    X = segments.X[order].round().clip(min=0)
    return Dataset(X, columns, segments.labels[order], ("corporate", "leisure", "student"))


def listeners() -> Dataset:
    """Return the monthly hours that four fictional listeners give to four music genres.

    Each listener is a group of one, so `names` names the rows. The first has a different
    nearest neighbour by Euclidean, Manhattan and correlation distance.
    """
    hours = np.array([[8, 6, 2, 4], [6, 4, 4, 6], [8, 6, 8, 4], [16, 12, 4, 8]], dtype=float)
    names = ("Ada", "Ben", "Cleo", "Dev")
    return Dataset(hours, ("pop", "rock", "jazz", "folk"), np.arange(len(names)), names)


def audience() -> Dataset:
    """Return forty simulated listeners with two tastes, each shared by light and heavy users.

    The columns are those of `listeners`. `labels` is the taste.
    """
    rng = np.random.default_rng(0)
    tastes = np.array([[0.33, 0.29, 0.17, 0.21], [0.18, 0.21, 0.33, 0.28]])
    labels = np.tile([0, 1], 20)
    hours = np.repeat([24, 76], 20) * rng.uniform(0.75, 1.25, 40)
    X = hours[:, None] * rng.normal(tastes[labels], 0.015)
    return Dataset(X.round(1), listeners().columns, labels, ("pop and rock", "jazz and folk"))
