"""Define a test case, and the exception that rejects a result."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

import numpy as np

MIN_SAMPLE_CALL_COUNT = 21
MAX_CACHED_RESULTS = 4096  # per function


class Case(SimpleNamespace):
    """The arguments of one call, and any other values that its check needs.

    A case with the attribute `skip_shrinking` is never shrunk. Cases compare by identity and
    must not be modified, so that they can be cache keys.
    """

    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__  # type: ignore[assignment]

    def replace(self, **changes: Any) -> Case:
        """Return a copy with the values in `changes`."""
        return Case(**vars(self) | changes)


class RngArgument(NamedTuple):
    """An `rng` argument: one Generator with the seed `value`, shared by `call_count` calls."""

    value: int
    call_count: int = 1

    @property
    def is_sample(self) -> bool:
        """Whether there are enough calls to test a distribution."""
        return self.call_count >= MIN_SAMPLE_CALL_COUNT


class IncorrectResultError(Exception):
    """A result that breaks the contract.

    Attributes:
        message: The reason, if it is more specific than a difference in value.
        step: The index of the step or draw to show.
        expected: The value to show as expected, in place of the reference solution's.
    """

    def __init__(self, message: str = "", step: int | None = None, expected: Any = None) -> None:
        self.message = message
        self.step = step
        self.expected = expected


def cache_by_case[F: Callable[..., Any]](function: F) -> F:
    """Cache `function`, which takes a Case. Callers must not modify its results.

    The cases of one seed are the same objects for every student of a class.
    """
    return cast(F, lru_cache(MAX_CACHED_RESULTS)(function))


def get_rng_argument(case: Case) -> RngArgument | None:
    """Return the RngArgument in `case`, if it has one."""
    return next((value for value in vars(case).values() if isinstance(value, RngArgument)), None)


def copy_arguments(arguments: Iterable[Any]) -> list[Any]:
    """Return `arguments` with each array copied and a new Generator for each RngArgument."""
    return [_copy_argument(value) for value in arguments]


def _copy_argument(value: Any) -> Any:
    if isinstance(value, RngArgument):
        return np.random.default_rng(value.value)
    return value.copy() if isinstance(value, np.ndarray) else value
