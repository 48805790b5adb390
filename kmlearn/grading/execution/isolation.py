"""Contain the side effects of an answer, and make its results repeatable."""

import builtins
import io
import itertools
import math
import operator
import os
import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, Self

import numpy as np
import numpy.random.bit_generator

import kmlearn
from kmlearn.grading.execution.limits import MAX_CAPTURED_CHARACTERS, MAX_OUTPUT_CHARACTERS
from kmlearn.grading.execution.protocol import OutputHandler

GLOBAL_SEED = 0x6B6D6C72  # Unlike any that a student would choose, so reseeding is detected.
PATCHABLE_MODULES = (builtins, math, random, np, np.linalg, np.random, kmlearn)

# Generators that repeat the draws of the two global ones while an answer leaves those alone.
_NUMPY_REPLICA, _PYTHON_REPLICA = np.random.RandomState(GLOBAL_SEED), random.Random(GLOBAL_SEED)


class OutputLimitExceeded(BaseException):
    """Stops an answer that prints too much. `except Exception` does not catch it."""


class OutputCapture(io.TextIOBase):
    """A standard output that forwards its text to an IsolatedEnvironment."""

    encoding = "utf-8"

    def __init__(self, environment: IsolatedEnvironment, buffer: BinaryIO) -> None:
        self.environment = environment
        self.buffer = buffer

    def write(self, text: str) -> int:
        self.environment.capture_output(text)
        return len(text)

    def fileno(self) -> int:
        return self.buffer.fileno()

    def reconfigure(self, **settings: Any) -> None:
        """Ignore `settings`. Programs written on Windows often set an encoding here."""


class NullShell:
    """Replaces `get_ipython` and the shell that it returns. Every method does nothing."""

    def __getattr__(self, name: str) -> Self:
        return self

    def __call__(self, *arguments: Any, **options: Any) -> Self:
        return self


def _display(*values: Any, **options: Any) -> None:
    print(*values, sep="\n")


NOTEBOOK_BUILTINS = {"display": _display, "clear_output": NullShell(), "get_ipython": NullShell()}


class IsolatedEnvironment:
    """The global state in which one answer runs.

    The answer's patches to PATCHABLE_MODULES are undone on leaving `activate`, and applied again
    on entering it. `on_output` receives the start of the output of each request.
    """

    def __init__(self, on_output: OutputHandler, working_directory: Path) -> None:
        self._on_output = on_output
        self._working_directory = working_directory
        self._request_output_length = self._total_output_length = 0
        self._entropy = itertools.count(1)
        self._patches: list[tuple[dict[str, Any], str, Any]] = [
            (vars(builtins), name, value) for name, value in NOTEBOOK_BUILTINS.items()
        ]

    @contextmanager
    def activate(self) -> Iterator[None]:
        """Apply this environment inside the `with` block."""
        self.start_request()
        with (
            Path(os.devnull).open("wb") as null_device,
            redirect_stdout(OutputCapture(self, null_device)) as capture,
            redirect_stderr(capture),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            np.printoptions(),
            chdir(self._working_directory),
            _use_empty_stdin(),
            _use_seeded_global_rngs(),
            self._use_fixed_entropy(),
            self._apply_patches(),
        ):
            yield

    def start_request(self) -> None:
        """Reset the state that must not depend on earlier requests."""
        self._request_output_length = 0
        self._entropy = itertools.count(1)

    def capture_output(self, text: str) -> None:
        """Forward `text` up to MAX_CAPTURED_CHARACTERS, and enforce MAX_OUTPUT_CHARACTERS."""
        remaining_length = MAX_CAPTURED_CHARACTERS - self._request_output_length
        if remaining_length > 0:
            self._on_output(text[:remaining_length])
        self._request_output_length += len(text)
        self._total_output_length += len(text)
        if self._total_output_length > MAX_OUTPUT_CHARACTERS and len(text) > remaining_length:
            raise OutputLimitExceeded

    def detect_global_rng_use(self) -> bool:
        """Return whether the global generators were used since the last check or `activate`."""
        draws = np.random.random(), random.random()  # noqa: NPY002
        if draws == (_NUMPY_REPLICA.random(), _PYTHON_REPLICA.random()):
            return False
        seed_global_rngs()
        return True

    @contextmanager
    def _apply_patches(self) -> Iterator[None]:
        snapshots = [(vars(module), vars(module).copy()) for module in PATCHABLE_MODULES]
        for namespace, name, value in self._patches:
            namespace[name] = value
        try:
            yield
        finally:
            changed = [pair for pair in snapshots if not _have_same_values(*pair)]
            self._patches = [
                (namespace, name, value)
                for namespace, snapshot in changed
                for name, value in namespace.items()
                if snapshot.get(name) is not value and value.__class__ is not ModuleType
            ]
            for namespace, name, _ in self._patches:
                del namespace[name]
            for namespace, snapshot in changed:
                namespace.update(snapshot)

    @contextmanager
    def _use_fixed_entropy(self) -> Iterator[None]:
        """Give unseeded generators the seeds 1, 2, 3…, so that a file always gets one verdict."""
        numpy_namespace: dict[str, Any] = vars(numpy.random.bit_generator)
        original_randbits, original_seed = numpy_namespace["randbits"], random.Random.seed

        def seed_from_counter(rng: random.Random, a: Any = None, version: int = 2) -> None:
            original_seed(rng, next(self._entropy) if a is None else a, version)

        numpy_namespace["randbits"] = lambda bit_count: next(self._entropy)
        random.Random.seed = seed_from_counter  # type: ignore[method-assign, assignment]
        try:
            yield
        finally:
            numpy_namespace["randbits"] = original_randbits
            random.Random.seed = original_seed  # type: ignore[method-assign]


def _have_same_values(namespace: dict[str, Any], snapshot: dict[str, Any]) -> bool:
    are_identical = map(operator.is_, namespace.values(), snapshot.values(), strict=False)
    return len(namespace) == len(snapshot) and all(are_identical)


def seed_global_rngs() -> None:
    """Seed the global generators of NumPy and Python with GLOBAL_SEED."""
    for rng in (np.random, random, _NUMPY_REPLICA, _PYTHON_REPLICA):
        rng.seed(GLOBAL_SEED)


@contextmanager
def _use_seeded_global_rngs() -> Iterator[None]:
    numpy_state, python_state = np.random.get_state(), random.getstate()  # noqa: NPY002
    seed_global_rngs()
    try:
        yield
    finally:
        np.random.set_state(numpy_state)  # noqa: NPY002
        random.setstate(python_state)


@contextmanager
def _use_empty_stdin() -> Iterator[None]:
    original_stdin, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    finally:
        sys.stdin = original_stdin
