"""Measure fault localisation on a file of marked answers.

Usage: python -m tests.benchmarks.localization FILE [--list] [--messages] [--only NAME...]

The format of FILE is described in tests/support/marked_answers.py.
"""

import argparse
import logging
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from kmlearn.course.grader import Answer, Grader
from kmlearn.course.registry import get_filename
from kmlearn.grading.verdict import Verdict
from tests.support.marked_answers import MarkedAnswer, read_answers


class Measurement(NamedTuple):
    answer: MarkedAnswer
    verdict: Verdict
    verdict_seconds: float
    total_seconds: float

    @property
    def is_misgraded(self):
        return (self.verdict.status == "passed") != self.answer.is_right

    @property
    def has_faulty_line(self):
        return bool(self.verdict.lines) and self.verdict.lines[0] in self.answer.faulty_lines

    @property
    def has_wrong_line(self):
        return bool(self.verdict.lines) and not self.has_faulty_line

    @property
    def has_unmarked_line(self):
        return not self.answer.faulty_lines.issuperset(self.verdict.lines)

    @property
    def has_only_unmarked_lines(self):
        return bool(self.verdict.lines) and self.answer.faulty_lines.isdisjoint(self.verdict.lines)

    @property
    def has_line_or_name(self):
        return self.has_faulty_line or bool(self.verdict.mistake)

    @property
    def category(self):
        if self.answer.has_two_mistakes:
            return "two mistakes"
        return "exception" if self.verdict.cause == "error" else "wrong value"


def measure_answer(grader, answer, directory):
    path = directory / get_filename(answer.name)
    failure_times = []
    start = time.perf_counter()
    verdict = grader.grade(
        Answer(answer.name, answer.source, path),
        on_failure=lambda _: failure_times.append(time.perf_counter()),
    )
    end = time.perf_counter()
    return Measurement(answer, verdict, min(failure_times, default=end) - start, end - start)


def format_rate(measurements, attribute):
    count = sum(getattr(each, attribute) for each in measurements)
    return f"{count:3} of {len(measurements):<3} {count / max(len(measurements), 1):6.1%}"


def print_figures(measurements):
    wrong = [each for each in measurements if not each.answer.is_right]
    print(f"faulty line (the first line is marked)    {format_rate(wrong, 'has_faulty_line')}")
    for category in ("wrong value", "exception", "two mistakes"):
        group = [each for each in wrong if each.category == category]
        print(f"  {category:40}{format_rate(group, 'has_faulty_line')}")
    print(f"faulty line or a name                     {format_rate(wrong, 'has_line_or_name')}")
    print(f"wrong line (the first line is unmarked)   {format_rate(wrong, 'has_wrong_line')}")
    print(
        f"  no reported line is marked              {format_rate(wrong, 'has_only_unmarked_lines')}"
    )
    print(f"  some reported line is unmarked          {format_rate(wrong, 'has_unmarked_line')}")
    print(f"unfair verdicts                           {format_rate(measurements, 'is_misgraded')}")
    durations = {
        "seconds to the verdict": [each.verdict_seconds for each in wrong],
        "further seconds to the line": [
            each.total_seconds - each.verdict_seconds for each in wrong
        ],
    }
    for label, seconds in durations.items():
        median, mean = statistics.median(seconds), statistics.mean(seconds)
        print(f"{label:42}median {median:.2f}, mean {mean:.2f}, max {max(seconds):.2f}")


def print_measurement(measurement):
    answer, verdict = measurement.answer, measurement.verdict
    outcomes = {
        "UNFAIR": measurement.is_misgraded,
        "WRONG": measurement.has_wrong_line,
        "ok": measurement.has_faulty_line or answer.is_right,
        "none": True,
    }
    outcome = next(label for label, applies in outcomes.items() if applies)
    print(
        f"{outcome:6} {measurement.total_seconds:4.1f} s  {answer.name}: {answer.description} | "
        f"marked {sorted(answer.faulty_lines)}, reported {list(verdict.lines)}, {verdict.mistake}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--list", action="store_true", help="print one line for each answer")
    parser.add_argument("--messages", action="store_true", help="print each message too")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="select exercises")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO)  # shows any internal error of the locator
    measurements = []
    with Grader() as grader, tempfile.TemporaryDirectory() as directory:
        for answer in read_answers(options.file):
            if not options.only or answer.name in options.only:
                measurements.append(measure_answer(grader, answer, Path(directory)))
                if options.list or options.messages:
                    print_measurement(measurements[-1])
                if options.messages:
                    print(f"\n{measurements[-1].verdict.body}\n")
    print_figures(measurements)


if __name__ == "__main__":
    main()
