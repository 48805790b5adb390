"""Convert the example in an exercise's contract to cases, so that every example is graded."""

import re
from typing import Any, cast

import numpy as np
from numpy.random import Generator

from kmlearn.grading.exercise import Case, Exercise, RngArgument

# The doctest module would parse these lines too, but importing it takes longer than grading.
EXAMPLE_LINE_PATTERN = re.compile(r"^ *(?:>>>|\.\.\.) (.*)$", re.MULTILINE)


def create_example_cases(exercise: Exercise) -> list[Case]:
    """Run the example in the contract of `exercise`, and return a case for each call in it."""
    cases = []

    def record_call(*arguments: Any) -> Any:
        values = zip(exercise.parameters, map(_convert_argument, arguments), strict=True)
        cases.append(Case(**dict(values), **exercise.example_context))
        return exercise.reference_solution(*arguments)

    source = "\n".join(EXAMPLE_LINE_PATTERN.findall(exercise.contract))
    exec(source, {"np": np, "print": lambda *values: None, exercise.name: record_call})
    return cases


def _convert_argument(value: Any) -> Any:
    """Replace a generator `value` with its seed, and widen Pyodide's int32 arrays."""
    if isinstance(value, Generator):
        return RngArgument(cast(Any, value.bit_generator.seed_seq).entropy)
    if isinstance(value, np.ndarray) and value.dtype.kind == "i":
        return value.astype(np.int64)
    return value
