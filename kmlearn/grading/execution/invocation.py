"""Call an answer's function on one case, and record its result and the faults of the call."""

from collections.abc import Callable, Iterator
from itertools import islice
from types import FunctionType
from typing import Any

import numpy as np

from kmlearn.grading.case import RngArgument, copy_arguments
from kmlearn.grading.execution.limits import MAX_STEPS
from kmlearn.grading.execution.protocol import CallMode, Message
from kmlearn.grading.execution.serialization import deserialize, serialize

REPLAYED_DRAW_COUNT = 10
RNG_CONSTRUCTOR_NAMES = {"default_rng", "Generator", "RandomState", "Random"}


def invoke_function(
    function: Callable[..., Any],
    reply: Message | None = None,
    *,
    arguments: list[Any],
    mode: str,
    max_steps: int | None,
    before_call: Callable[[], Any] = lambda: None,
) -> Message:
    """Call `function`, and return a reply with its serialized "value" and its "faults".

    Args:
        function: The function to call. Its exceptions propagate.
        reply: The dict to fill. After an exception it holds the steps yielded so far.
        arguments: The serialized arguments.
        mode: The CallMode.
        max_steps: The number of steps to take from a generator, if not all.
        before_call: Called before each call of `function`.
    """
    reply = {} if reply is None else reply
    faults = reply.setdefault("faults", {})
    originals = deserialize(arguments)
    copies = copy_arguments(originals)
    try:
        if mode == CallMode.DRAWS:
            _collect_draws(function, copies, originals, reply, before_call)
        else:
            before_call()
            result = function(*copies)
            if mode == CallMode.STEPS:
                _collect_steps(result, max_steps, reply)
            else:
                reply["value"] = serialize(result)
    finally:
        for index, (original, copy) in enumerate(zip(originals, copies, strict=True)):
            if isinstance(original, np.ndarray) and _is_modified(original, copy):
                faults.setdefault("changed-input", [index, serialize(copy)])
    return reply


def _is_modified(original: np.ndarray, copy: np.ndarray) -> bool:
    """Return whether `copy` differs from `original` in shape or value. 0.0 equals -0.0."""
    if original.shape != copy.shape:
        return True
    return original.tobytes() != copy.tobytes() and bool((original != copy).any())


def _collect_steps(result: Any, max_steps: int | None, reply: Message) -> None:
    """Store a snapshot of each step of the iterator `result` in `reply`."""
    faults = reply["faults"]
    if not isinstance(result, Iterator):
        if result is not None:
            faults["returns-instead-of-yielding"] = True
        reply["value"] = serialize(result)
        return
    steps = []
    snapshots = reply["value"] = []
    for step in islice(result, max_steps or MAX_STEPS + 1):
        steps.append(step)
        snapshots.append(serialize(step))
    if len(steps) > MAX_STEPS:
        faults["never-stops"] = True
    for index, (step, snapshot) in enumerate(zip(steps, snapshots, strict=True)):
        if not _are_identical(current := serialize(step), snapshot):
            faults["reused-array"] = [index, current]
            return


def _collect_draws(
    function: Callable[..., Any],
    arguments: list[Any],
    originals: list[Any],
    reply: Message,
    before_call: Callable[[], Any],
) -> None:
    """Store repeated results of `function` in `reply`, then replay some from the same seed."""

    def draw(values: list[Any]) -> Any:
        before_call()
        return serialize(function(*values))

    call_counts = (value.call_count for value in originals if isinstance(value, RngArgument))
    draws = [draw(arguments) for _ in range(max(call_counts, default=1))]
    replay_arguments = copy_arguments(originals)
    is_rng_unused = _get_rng_states(arguments) == _get_rng_states(replay_arguments)
    if is_rng_unused and _constructs_rng(function):
        reply["faults"]["own-generator"] = True  # Evidence for the diagnosis, not a failure.
    first_draws = draws[:REPLAYED_DRAW_COUNT]
    if not _are_identical([draw(replay_arguments) for _ in first_draws], first_draws):
        reply["faults"]["ignores-rng"] = True
    reply["value"] = draws


def _are_identical(first: Any, second: Any) -> bool:
    """Return whether the serialized `first` and `second` are equal. NaN equals NaN."""
    return first == second or repr(first) == repr(second)


def _get_rng_states(arguments: list[Any]) -> list[Any]:
    return [rng.bit_generator.state for rng in arguments if isinstance(rng, np.random.Generator)]


def _constructs_rng(function: Callable[..., Any]) -> bool:
    names = function.__code__.co_names if isinstance(function, FunctionType) else ()
    return not RNG_CONSTRUCTOR_NAMES.isdisjoint(names)
