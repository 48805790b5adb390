"""Provide `pytest exercises`: one test for each exercise, with the verdict of `kmlearn grade`.

The directory's conftest.py imports these hooks. pytest itself never imports an answer.
"""

import sys
from collections.abc import Generator, Iterator
from pathlib import Path, PurePosixPath
from textwrap import fill
from typing import Any

import pytest

from kmlearn.course import EXERCISE_NAMES, get_filename
from kmlearn.course.grader import Grader
from kmlearn.grading.verdict import MESSAGE_WIDTH
from kmlearn.reports.encoding import transliterate_for_stream
from kmlearn.workspace.code_file import CodeFile
from kmlearn.workspace.directory import CONFTEST_NAME, is_exercise_directory
from kmlearn.workspace.discovery import Discovery, discover_answers
from kmlearn.workspace.files import is_code_file
from kmlearn.workspace.verdicts import grade_answer

__all__ = ["pytest_collect_file", "pytest_report_teststatus", "pytest_terminal_summary"]

GRADER_KEY = pytest.StashKey[Grader]()
TODO_CATEGORY = "to do"


class ExerciseFile(pytest.File):
    """The file that holds the answer to `exercise_name`, which need not exist."""

    def __init__(self, *, discovery: Discovery, exercise_name: str, **options: Any) -> None:
        super().__init__(**options)
        self._discovery = discovery
        self._exercise_name = exercise_name

    def collect(self) -> Iterator[pytest.Item]:
        yield ExerciseTest.from_parent(self, name=self._exercise_name, discovery=self._discovery)


class ExerciseTest(pytest.Item):
    """The test of one exercise."""

    def __init__(self, *, discovery: Discovery, **options: Any) -> None:
        super().__init__(**options)
        self._discovery = discovery

    def runtest(self) -> None:
        verdict = grade_answer(get_grader(self.config), self._discovery, self.name)
        self.user_properties += [("status", verdict.status), ("mistake", verdict.mistake or "")]
        # pytest would escape the whole message, newlines too, for one unencodable character.
        message = transliterate_for_stream(verdict.message, sys.__stdout__)
        if verdict.status != "passed":
            raise ExerciseFailedError(message)
        if verdict.note:
            self.warn(pytest.PytestWarning(verdict.note))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, ExerciseFailedError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class ExerciseFailedError(Exception):
    """An exercise did not pass. The argument is the verdict's message."""


def get_grader(config: pytest.Config) -> Grader:
    """Return the grader of the session with `config`, which closes it at its end."""
    if GRADER_KEY not in config.stash:
        config.stash[GRADER_KEY] = grader = Grader()
        config.add_cleanup(grader.close)
    return config.stash[GRADER_KEY]


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    """Collect every exercise if `file_path` is conftest.py, so a missing file has a test too."""
    default_collectors = yield
    directory = file_path.parent
    if not is_code_file(file_path) or not is_exercise_directory(directory):
        return default_collectors
    if file_path.name == CONFTEST_NAME:
        # pytest has put the directory first, where a student's random.py would shadow Python's.
        sys.path.sort(key=lambda entry: entry == str(directory))
        return list(create_collectors(directory, parent))
    file = CodeFile(file_path, PurePosixPath(file_path.name))
    is_answer = not file.is_test_module and (file.exercise_name or file.declared_exercises)
    return [] if is_answer else default_collectors


def create_collectors(directory: Path, parent: pytest.Collector) -> Iterator[pytest.Collector]:
    """Yield a child of `parent` for each exercise in `directory`."""
    selected_paths = list(filter(parent.session.isinitpath, directory.iterdir()))
    discovery = discover_answers(directory, EXERCISE_NAMES, selected_paths=selected_paths)
    parent.config.add_cleanup(discovery.close)
    for name in EXERCISE_NAMES:
        file = next(iter(discovery.find_candidates(name)), None) or discovery.find_stub(name)
        path = directory / (file.relative_path.parts[0] if file else get_filename(name))
        yield ExerciseFile.from_parent(parent, path=path, discovery=discovery, exercise_name=name)


def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, str] | None:
    """Count the `report` of a stub apart from failures, so that it does not hide a real one."""
    if report.when == "call" and ("status", "todo") in report.user_properties:
        return TODO_CATEGORY, "-", TODO_CATEGORY.upper()
    return None


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """Write the exercises that are still to do to `terminalreporter`."""
    if names := [report.head_line for report in terminalreporter.stats.get(TODO_CATEGORY, [])]:
        line = fill(f"Still to do: {', '.join(names)}", MESSAGE_WIDTH)
        terminalreporter.write_line(line, yellow=True)
