"""Test the course in an empty directory, after installation from a wheel or a git URL."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from kmlearn.course import EXERCISE_NAMES
from tests.support.answers import CORRECT_CENTROID

pytestmark = pytest.mark.release

ROOT = Path(__file__).parents[1]
COMMAND_TIMEOUT_SECONDS = 900
WAIT_TIMEOUT_SECONDS = 300


def run_command(*command, **options):
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=COMMAND_TIMEOUT_SECONDS, **options
    )


def wait_until(condition, description):
    deadline = time.monotonic() + WAIT_TIMEOUT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {description}"
        time.sleep(0.3)
    return result


@pytest.fixture(params=["wheel", "git"])
def scripts_directory(request, tmp_path):
    """Install kmlearn in a new virtual environment, and return its directory of executables."""
    if request.param == "wheel":
        run_command(
            sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, ROOT, check=True
        )
        (source,) = tmp_path.glob("kmlearn-*.whl")
    else:
        source = f"git+{ROOT.as_uri()}"
    run_command(sys.executable, "-m", "venv", tmp_path / "venv", check=True)
    directory = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    installation = run_command(directory / "python", "-m", "pip", "install", source)
    assert installation.returncode == 0, installation.stderr
    return directory


def test_learn_and_pytest_work_in_an_empty_directory(scripts_directory, tmp_path):
    working_directory, log_path = tmp_path / "mes études", tmp_path / "log.txt"
    working_directory.mkdir()
    environment = {**os.environ, "KMLEARN_CACHE": str(tmp_path / "cache"), "PYTHONUTF8": "1"}
    environment.pop("PYTHONPATH", None)

    def search_log(pattern):
        return re.search(pattern, log_path.read_text(encoding="utf-8", errors="replace"))

    def fetch_page(url):
        with build_opener(ProxyHandler({})).open(url) as response:
            return response.read().decode()

    command = [scripts_directory / "kmlearn", "learn", "--no-browser", "--port", "0"]
    with (
        log_path.open("wb") as log_file,
        subprocess.Popen(
            command, cwd=working_directory, env=environment, stdout=log_file, stderr=log_file
        ) as process,
    ):
        try:
            url = wait_until(lambda: search_log(r"http://127\.0\.0\.1:\d+/"), "the URL")[0]
            wait_until(
                lambda: "<km-player" in fetch_page(url + "chapters/04-lloyd/"), "the chapter"
            )
            (working_directory / "exercises" / "01_centroid.py").write_text(
                CORRECT_CENTROID, encoding="utf-8"
            )
            wait_until(lambda: search_log("✓ 01 centroid"), "the verdict")
        finally:
            process.terminate()

    pytest_result = run_command(
        scripts_directory / "pytest", "exercises", cwd=working_directory, env=environment
    )
    assert pytest_result.returncode == 1
    assert re.search(r"\b1 passed", pytest_result.stdout)
    assert len(list((working_directory / "exercises").glob("[0-9]*.py"))) == len(EXERCISE_NAMES)
