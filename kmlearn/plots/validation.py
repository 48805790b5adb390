"""Validate the labels, names and row selections that figures accept."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmlearn.algorithms.dbscan import NOISE
from kmlearn.core.alignment import align_rows
from kmlearn.core.types import Ints
from kmlearn.core.validation import encode_labels

type Names = Iterable[object] | None

MAX_GROUPS = 500


class Groups(NamedTuple):
    """Each point's integer label, each label's name, and whether the user gave those names."""

    labels: Ints
    names: dict[int, str]
    are_named: bool


def validate_groups(
    labels: Any, n: int | None, names: Names = None, *, X: Any = None, parameter: str = "labels"
) -> Groups:
    """Convert `labels` to integers. Integers keep their values; others are numbered in order.

    Args:
        labels: one label of any type for each point.
        n: the number of points, or None for any number.
        names: the name of each label from 0 on.
        X: the table to whose index a Series of labels is aligned.
        parameter: the name of the argument, for error messages.
    """
    labels = align_rows(labels, X, parameter)
    if n is None:
        n = len(labels) if hasattr(labels, "__len__") else 0
    codes = encode_labels(labels, n, parameter)
    if not n:
        raise ValueError(f"{parameter} is empty")
    if (group_count := codes.max() + 1) > MAX_GROUPS:
        raise ValueError(
            f"{parameter} has {group_count:,} different values: the limit is {MAX_GROUPS}"
        )
    values = np.asarray(labels)
    is_integer = values.dtype.kind in "iuf" and bool(np.all(values == values.round()))
    if is_integer:
        codes, prefix = values.astype(np.intp), "cluster " if parameter == "labels" else ""
        label_names = {
            j: "noise" if j == NOISE else f"{prefix}{j}" for j in np.unique(codes).tolist()
        }
    else:
        label_names = dict(enumerate(map(str, values[np.unique(codes, return_index=True)[1]])))
    if names is None:
        return Groups(codes, label_names, are_named=not is_integer)

    names = [str(name) for name in names]
    if max(label_names) >= len(names):
        raise ValueError(
            f"names must name clusters 0 to {max(label_names)}, but has {len(names)} names"
        )
    label_names = {j: names[j] if j >= 0 else name for j, name in label_names.items()}
    return Groups(codes, label_names, are_named=True)


def validate_texts(values: Iterable[object], parameter: str, n: int) -> list[str]:
    """Convert `values`, the argument called `parameter`, to one string for each of `n` points."""
    texts = [str(value) for value in values]
    if len(texts) != n:
        raise ValueError(f"{parameter} has {len(texts)} entries, but there are {n} points")
    return texts


def validate_row_selection(selection: ArrayLike, parameter: str, n: int) -> Ints:
    """Convert `selection`, row indices or a mask passed as `parameter`, to indices below `n`."""
    index = np.atleast_1d(selection)
    try:
        return np.arange(n)[index] if index.size else np.arange(0)
    except IndexError:
        raise ValueError(
            f"{parameter} must be row indices from 0 to {n - 1}, or a mask of {n} booleans"
        ) from None
