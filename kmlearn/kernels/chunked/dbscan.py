"""Count neighbours in NumPy, in bounded memory."""

import numpy as np

from kmlearn.algorithms import dbscan as textbook
from kmlearn.core.types import Floats, Ints

GROUP_SIZE = 128  # rows of Y that share a bounding box
CHUNK_SIZE = 512  # rows of X that are compared with a group at once


def count_neighbors(X: Floats, Y: Floats, eps: float) -> Ints:
    """Count the rows of `Y` within `eps` of each row of `X`, skipping distant groups of `Y`."""
    if len(Y) <= 4:
        return textbook.count_neighbors(X, Y, eps)
    X = np.asfortranarray(X)
    counts = np.zeros(len(X), dtype=np.intp)
    pending = [(np.arange(len(X)), Y)]
    while pending:
        rows, group = pending.pop()
        low, high = group.min(axis=0), group.max(axis=0)
        widest = (high - low).argmax()
        values = X[rows, widest]
        rows = rows[(low[widest] - values <= eps) & (values - high[widest] <= eps)]
        if len(group) > GROUP_SIZE:
            halves = np.array_split(group[group[:, widest].argsort()], 2)
            pending += [(rows, half) for half in halves]
            continue
        for start in range(0, len(rows), CHUNK_SIZE):
            chunk = rows[start : start + CHUNK_SIZE]
            counts[chunk] += textbook.count_neighbors(np.asfortranarray(X[chunk]), group, eps)
    return counts
