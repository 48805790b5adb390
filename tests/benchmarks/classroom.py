"""Time `kmlearn class` on complete submissions: python -m tests.benchmarks.classroom [STUDENTS…].

Each student has a model-written sample answer to each exercise, and by default one in five is
wrong. `--wrong-fraction 1` times a class of failing answers. CPU time is the sum over all
processes, and memory is the peak of the largest, where the system reports them.

Each file has a statement of its own, so that every answer is graded. With `--duplicates` it has
only a comment of its own, and each of the few hundred samples is graded once for the whole class.
"""

import random
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from kmlearn.course import get_filename
from kmlearn.workspace.names import select_exercises
from tests.course.harness import load_answers
from tests.support.submissions import read_totals, write_directory


def write_class(directory, student_count, names, options):
    """Write the submissions into `directory`, and return the number of right answers in each."""
    rng = random.Random(0)
    expected_totals, wrong_fraction = {}, options.wrong_fraction
    for index in range(student_count):
        student = f"student {index:03}"
        first_line = f"# {student}" if options.duplicates else f"AUTHOR = {student!r}"
        kinds = {name: "wrong_" if rng.random() < wrong_fraction else "right_" for name in names}
        files = {
            get_filename(
                name
            ): f"{first_line}\n{rng.choice(list(load_answers(name, kind).values()))}"
            for name, kind in kinds.items()
        }
        write_directory(directory / student / "exercises", files)
        expected_totals[student] = str(list(kinds.values()).count("right_"))
    return expected_totals


def measure_children():
    """Return the CPU seconds and peak megabytes of the finished child processes."""
    if sys.platform != "linux":
        return float("nan"), float("nan")
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def time_class(student_count, names, options):
    """Grade a class of `student_count`, check its totals, and print the measurements."""
    with TemporaryDirectory() as directory:
        submissions, results = Path(directory, "submissions"), Path(directory, "results")
        expected_totals = write_class(submissions, student_count, names, options)
        command = [sys.executable, "-m", "kmlearn", "class", submissions, "--out", results]
        start_time, (start_cpu_seconds, _) = time.perf_counter(), measure_children()
        subprocess.run([*command, "--only", *names], check=True, stdout=subprocess.DEVNULL)
        seconds, (cpu_seconds, megabytes) = time.perf_counter() - start_time, measure_children()
        print(
            f"{student_count} students, {len(names)} exercises, {options.wrong_fraction:.0%} wrong"
            f"{', with duplicates' * options.duplicates}: "
            f"{seconds:.1f} s, CPU {cpu_seconds - start_cpu_seconds:.1f} s, "
            f"largest process {megabytes:.0f} MB"
        )
        assert read_totals(results) == expected_totals


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("student_counts", nargs="*", type=int, default=[20])
    parser.add_argument("--only", nargs="+", default=[], help="exercises, such as 1-24")
    parser.add_argument("--wrong-fraction", type=float, default=0.2)
    parser.add_argument("--duplicates", action="store_true")
    options = parser.parse_args()
    for student_count in sorted(options.student_counts):
        time_class(student_count, select_exercises(options.only), options)


if __name__ == "__main__":
    main()
