"""Match labelled arguments by label, as pandas does, so that a different order is harmless.

Arguments without labels, such as arrays and lists, are matched by position.
"""

from collections.abc import Hashable
from typing import Any

type FeatureNames = tuple[Hashable, ...] | None

MAX_LISTED_LABELS = 6


def get_feature_names(X: Any) -> FeatureNames:
    """Return the column labels of X, or None if it is no DataFrame."""
    return tuple(X.columns) if hasattr(X, "columns") else None


def align_columns(Y: Any, feature_names: FeatureNames, name: str, other_name: str = "X") -> Any:
    """Reorder the columns of Y, the argument `name`, to the `feature_names` of `other_name`.

    Y may also be a list of Series, one for each row.

    Raises:
        ValueError: both have column labels, and these do not correspond one to one.
    """
    if feature_names is None:
        return Y
    if isinstance(Y, list | tuple):
        return [
            align_columns(row.to_frame().T, feature_names, name, other_name).iloc[0]
            if hasattr(row, "to_frame")
            else row
            for row in Y
        ]
    names = get_feature_names(Y)
    if names is None or names == feature_names:
        return Y
    if len(names) == len(feature_names) == len(set(names)) and set(names) == set(feature_names):
        return Y[list(feature_names)]
    if _is_default_numbering(names) != _is_default_numbering(feature_names):
        return Y  # one of them wraps a bare array
    raise ValueError(
        f"{name} has the columns {_format_labels(names)}, but {other_name} has "
        f"{_format_labels(feature_names)}: rename them, or pass {name}.to_numpy() to match "
        "them by position"
    )


def align_rows(values: Any, X: Any, name: str, other_name: str = "X") -> Any:
    """Reorder the Series `values`, the argument `name`, to the index of X.

    Raises:
        ValueError: both have an index, and these do not correspond one to one.
    """
    if not (hasattr(values, "iloc") and hasattr(X, "iloc")) or values.index.equals(X.index):
        return values
    # Series(array) has labels that may only mean positions, so both readings are plausible.
    wraps_array = getattr(values, "name", None) is None and _is_default_numbering(values.index)
    if not wraps_array and len(values) == len(X) and values.index.is_unique and X.index.is_unique:
        positions = values.index.get_indexer(X.index)
        if positions.min() >= 0:
            return values.iloc[positions]
    raise ValueError(
        f"the index of {name} ({_format_labels(values.index)}) does not match that of "
        f"{other_name} ({_format_labels(X.index)}): pass {name}.loc[{other_name}.index] to match "
        f"rows by label, or {name}.to_numpy() to match them by position"
    )


def _is_default_numbering(labels: Any) -> bool:
    return list(labels) == list(range(len(labels)))


def _format_labels(labels: Any) -> str:
    listed = ", ".join(map(repr, labels[:MAX_LISTED_LABELS]))
    return listed + ", ..." * (len(labels) > MAX_LISTED_LABELS)
