"""Compile a Python function to machine code on its first call, and cache the result on disk."""

import os
import sys
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numpy.typing import NDArray

COMPILATION_NOTICE = "kmlearn: compiling kernels for large inputs (a few seconds, first use only)"


def compile_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Decorate `function` as a kernel, which releases the GIL while it runs.

    A kernel allocates no arrays: its caller passes the outputs and buffers. So it needs no
    reference counting, and compiles quickly. It may fuse a multiplication with an addition, but
    does not reorder a sum. A division by zero gives infinity or NaN, as in NumPy.
    """
    return _create_dispatcher(function, fastmath={"contract"})


def compile_reduction[Function: Callable[..., Any]](function: Function) -> Function:
    """Decorate `function` as a kernel that may reorder its sums, so that they use SIMD."""
    return _create_dispatcher(function, fastmath={"contract", "reassoc", "nsz"})


def compile_exact[Function: Callable[..., Any]](function: Function) -> Function:
    """Decorate `function` as a kernel that rounds every operation as NumPy does."""
    return _create_dispatcher(function, fastmath=set())


def compile_allocating_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Decorate `function` as a kernel that may create its buffers with `np.empty`."""
    return _create_dispatcher(function, fastmath={"contract"}, allocates=True)


def as_kernel_input(array: NDArray[Any]) -> NDArray[Any]:
    """Return a contiguous, read-only view of `array`.

    Numba compiles a kernel again for each memory layout, and for read-only and writable arrays.
    Passing a caller's array in this one form avoids that.
    """
    if array.flags.c_contiguous and not array.flags.writeable:
        return array
    view = np.ascontiguousarray(array).view()
    view.setflags(write=False)
    return view


def _create_dispatcher(
    function: Callable[..., Any], fastmath: set[str], allocates: bool = False
) -> Any:
    """Wrap `function` in a Numba dispatcher, with reference counting only if it `allocates`."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": fastmath}
    options |= {"_nrt": allocates, "no_cfunc_wrapper": True}
    name = function.__qualname__
    function.__qualname__ = f"{name}_{_hash_sources()}"  # Numba names the cache files after it
    try:
        # Numba caches beside the source or, if that is read-only, in the user's cache directory.
        dispatcher: Any = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # neither directory is writable
        dispatcher = numba.njit(**options)(function)
    function.__qualname__ = dispatcher.__qualname__ = name
    return dispatcher


@cache
def _hash_sources() -> str:
    """Compute a checksum of the source files of `kmlearn.kernels`.

    Numba invalidates a cache entry only when the kernel's own file changes. Without this checksum,
    an upgraded installation could run outdated copies of imported kernels and constants.
    """
    paths = sorted(Path(__file__).parents[1].rglob("*.py"))
    return f"{zlib.crc32(b''.join(path.read_bytes() for path in paths)):08x}"


class CompilationListener(event.Listener):
    """Print the notice when Numba compiles a kernel, but not when it loads one from the cache."""

    def on_start(self, compilation: event.Event) -> None:
        if str(compilation.data["dispatcher"].__module__).startswith("kmlearn."):
            _print_notice_once()

    def on_end(self, compilation: event.Event) -> None:
        """Do nothing: `event.Listener` requires this method."""


@cache
def _print_notice_once() -> None:
    print(COMPILATION_NOTICE, file=sys.stderr, flush=True)


event.register("numba:compile", CompilationListener())

if hasattr(os, "register_at_fork"):
    # A fork waits for any compilation in another thread: the child could never take that lock.
    os.register_at_fork(
        before=global_compiler_lock.acquire,
        after_in_parent=global_compiler_lock.release,
        after_in_child=global_compiler_lock.release,
    )
