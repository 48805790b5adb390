"""Select the backend that runs an operation. Every size threshold is in this module."""

import importlib
import math
from functools import cache
from types import ModuleType
from typing import Literal, NamedTuple, get_args

from kmlearn.core.types import Floats

type Backend = Literal["reference", "chunked", "compiled"]


class Thresholds(NamedTuple):
    """The least input sizes at which `"auto"` selects each fast backend."""

    chunked: int
    compiled: float


MAX_FEATURES_PER_POINT = 100
THRESHOLDS = {
    # The size is the number of points: for k-means, as `count_equivalent_points` gives it.
    "kmeans": Thresholds(chunked=200, compiled=2_000),
    "kmeanspp": Thresholds(chunked=200, compiled=math.inf),
    "kmedoids": Thresholds(chunked=257, compiled=1_000),
    "linkage": Thresholds(chunked=200, compiled=2_000),
    "dbscan": Thresholds(chunked=400, compiled=500),
    # The size is the number of terms: pairs of rows × features.
    "assign": Thresholds(chunked=10_000, compiled=2_000_000),
    "distances": Thresholds(chunked=8_000, compiled=10_000_000),
    "silhouette": Thresholds(chunked=100_000, compiled=10_000_000),
    "gaussian_mixture": Thresholds(chunked=30_000, compiled=40_000),
}


def count_equivalent_points(X: Floats) -> int:
    """Count the rows of `X`, or more if it has over `MAX_FEATURES_PER_POINT` features."""
    return max(len(X), X.size // MAX_FEATURES_PER_POINT)


def select_backend(backend: str, operation: str, size: int) -> Backend:
    """Resolve the `backend` argument of a public function.

    Args:
        backend: `"auto"`, or the name of a backend.
        operation: a key of `THRESHOLDS`.
        size: the input's size, in the unit of that key.

    Raises:
        ValueError: `backend` is unknown, or is `"compiled"` and Numba cannot be imported.
    """
    match backend:
        case "auto":
            thresholds = THRESHOLDS[operation]
            if size >= thresholds.compiled and can_import_numba():
                return "compiled"
            return "chunked" if size >= thresholds.chunked else "reference"
        case "compiled" if not can_import_numba():
            raise ValueError(
                'backend="compiled" needs Numba, which cannot be imported: use backend="auto"'
            )
        case "reference" | "chunked" | "compiled":
            return backend
    names = ", ".join(map(repr, ["auto", *get_args(Backend.__value__)]))
    raise ValueError(f"backend must be one of {names}, not {backend!r}")


@cache
def load_operations(backend: str) -> ModuleType:
    """Import the module with the operations of `backend`: `"chunked"` or `"compiled"`."""
    if backend == "compiled":
        from kmlearn.kernels.compiled import operations as compiled_operations

        return compiled_operations
    from kmlearn.kernels.chunked import operations

    return operations


@cache
def can_import_numba() -> bool:
    """Import Numba, and return whether that succeeded."""
    try:
        importlib.import_module("numba")
    except ImportError, OSError:  # OSError: LLVM's shared library could not be loaded
        return False
    return True
