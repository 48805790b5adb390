"""Kernels compile once, with one notice, also where the installation is read-only."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest
from numba.extending import is_jitted

import kmlearn as km
from kmlearn.kernels.compiled import hamerly, nearest_centers, running_sums, seeding, split_merge
from kmlearn.kernels.compiled.compiler import COMPILATION_NOTICE

SCRIPT = """
import numpy as np
from kmlearn.kernels.compiled.tiles import create_tiles

assert create_tiles(np.ones((3, 2))).sum() == create_tiles(np.ones((3, 2), np.float32)).sum() == 6
"""
needs_xdg = pytest.mark.skipif(sys.platform != "linux", reason="it redirects XDG_CACHE_HOME")


@pytest.fixture
def installation(tmp_path):
    """Copy the package to where Numba cannot write beside the kernels, even as root."""
    for name in ["core", "kernels"]:
        source, ignore = Path(km.__file__).parent / name, shutil.ignore_patterns("__pycache__")
        shutil.copytree(source, tmp_path / "kmlearn" / name, ignore=ignore)
    (tmp_path / "kmlearn/__init__.py").touch()
    (tmp_path / "kmlearn/kernels/compiled/__pycache__").touch()  # a file blocks the directory
    return tmp_path


def get_error_lines(installation):
    """Run `SCRIPT` on `installation` in a new process, and return its standard error."""
    environment = os.environ | {"XDG_CACHE_HOME": str(installation / "cache")}
    environment.pop("NUMBA_CACHE_DIR", None)
    command = [sys.executable, "-c", SCRIPT]
    process = subprocess.run(
        command, cwd=installation, env=environment, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr
    return process.stderr.splitlines()


@needs_xdg
def test_a_read_only_installation_compiles_once_until_it_is_upgraded(installation):
    assert get_error_lines(installation) == [COMPILATION_NOTICE]
    assert get_error_lines(installation) == []
    with (installation / "kmlearn/kernels/threads.py").open("a", encoding="utf-8") as file:
        file.write("# A later release.\n")
    assert get_error_lines(installation) == [COMPILATION_NOTICE]


@needs_xdg
def test_kernels_run_where_no_cache_directory_is_writable(installation):
    (installation / "cache").touch()
    assert get_error_lines(installation) == [COMPILATION_NOTICE]


def test_the_users_own_numba_functions_compile_without_a_notice(capsys):
    namespace = {}
    exec("def add_one(x): return x + 1", namespace)  # its module is None
    assert numba.njit(namespace["add_one"])(1) == 2
    assert capsys.readouterr().err == ""


def test_read_only_inputs_and_steps_compile_no_further_kernel():
    def count_signatures():
        modules = [hamerly, nearest_centers, running_sums, seeding, split_merge]
        values = [value for module in modules for value in vars(module).values()]
        return sum(len(value.signatures) for value in values if is_jitted(value))

    X = np.random.default_rng(0).random((2000, 3))
    km.kmeans(X, 20, rng=0)
    expected = count_signatures()
    X.setflags(write=False)
    km.kmeans(X, 20, weights=X[:, 0], init="random-partition", tol=0.1, rng=0)
    km.assign(X, list(km.lloyd_steps(X, X[:4]))[-1].centers, backend="compiled")
    assert count_signatures() == expected
