"""Time `kmlearn grade` against bare pytest: `python -m tests.benchmarks.grader`.

Each exercise is answered with its first right sample answer. A time is the median of several runs
of a whole process, taken in turn with pytest's so that both meet the same machine. pytest runs one
trivial NumPy test with no plugins. Memory is the peak of the sum over the command and its workers,
read from `ps`, so it is not measured on Windows.
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import kmlearn
from kmlearn.course import EXERCISE_NAMES, get_filename
from tests.support.commands import KMLEARN, get_correct_answer

TRIVIAL_TEST = "import numpy as np\n\ndef test_sum():\n    assert np.arange(3).sum() == 3\n"
PYTEST = [sys.executable, "-m", "pytest", "-q", "test_trivial.py"]
ENVIRONMENT = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
SAVE_INTERVAL_SECONDS = 0.3


def measure_seconds(command, directory):
    start = time.perf_counter()
    subprocess.run(command, cwd=directory, env=ENVIRONMENT, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def measure_cold_times(directory, repeat_count):
    """Return the time of bare pytest, and that of `kmlearn grade NAME` for each name."""
    pytest_seconds, cold_seconds = [], {}
    for name in EXERCISE_NAMES:
        runs = []
        for _ in range(repeat_count):
            pytest_seconds.append(measure_seconds(PYTEST, directory))
            runs.append(measure_seconds([*KMLEARN, "grade", name], directory))
        cold_seconds[name] = median(runs)
    return median(pytest_seconds), cold_seconds


def measure_watch_times(directory, repeat_count):
    """Return the time from saving each file to its verdict, under `grade --watch`."""
    command = [*KMLEARN, "grade", "--watch"]
    environment = ENVIRONMENT | {"PYTHONUTF8": "1"}
    with subprocess.Popen(
        command, cwd=directory, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
    ) as watcher:

        def measure_save(name, version):
            time.sleep(SAVE_INTERVAL_SECONDS)
            text = f"{get_correct_answer(name)}# {version}\n"
            start = time.perf_counter()
            (directory / "exercises" / get_filename(name)).write_text(text, encoding="utf-8")
            next(line for line in watcher.stdout if f"{name}: passed" in line)
            return time.perf_counter() - start

        try:
            next(line for line in watcher.stdout if "Ctrl-C" in line)
            return {
                name: median(measure_save(name, i) for i in range(repeat_count))
                for name in EXERCISE_NAMES
            }
        finally:
            watcher.terminate()


def measure_peak_megabytes(command, directory):
    peak = 0
    with subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
            rows = [tuple(map(int, line.split())) for line in listing.splitlines()]
            peak = max(peak, sum(kb for pid, parent, kb in rows if process.pid in (pid, parent)))
    return peak / 1024


def print_times(title, times, pytest_seconds, target):
    median_seconds, slowest = median(times.values()), max(times, key=times.get)
    speedup = pytest_seconds / median_seconds
    print(
        f"{title:22}{median_seconds:6.3f} s  {speedup:4.1f}x pytest (target {target}x), the median "
        f"exercise; assign {times['assign']:.3f} s; slowest: {slowest} {times[slowest]:.3f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeat_count = parser.parse_args().repeats
    compileall.compile_dir(Path(kmlearn.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory)
        (directory / "test_trivial.py").write_text(TRIVIAL_TEST, encoding="utf-8")
        (directory / "exercises").mkdir()
        for name in EXERCISE_NAMES:
            (directory / "exercises" / get_filename(name)).write_text(
                get_correct_answer(name), encoding="utf-8"
            )
        pytest_seconds, cold_seconds = measure_cold_times(directory, repeat_count)
        print(f"{'bare pytest':22}{pytest_seconds:6.3f} s")
        print_times("kmlearn grade NAME", cold_seconds, pytest_seconds, 1.2)
        print_times(
            "save to verdict", measure_watch_times(directory, repeat_count), pytest_seconds, 2.5
        )
        grade_all = [*KMLEARN, "grade"]
        total_seconds = median(measure_seconds(grade_all, directory) for _ in range(repeat_count))
        print(f"{'all, solved':22}{total_seconds:6.3f} s  (target 5 s)")
        if sys.platform != "win32":
            megabytes = measure_peak_megabytes(grade_all, directory)
            print(f"{'peak memory':22}{megabytes:6.0f} MB (target 300 MB)")


if __name__ == "__main__":
    main()
