"""Implement `km.check`, which grades a function that is defined in a notebook."""

import base64
import html
import io
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

lazy from matplotlib.figure import Figure

from kmlearn.course import get_filename, load_exercise
from kmlearn.course.grader import Answer, Grader, grade_function
from kmlearn.grading.diagnosis.localization.purity import extract_pure_program
from kmlearn.grading.execution.calibration import compute_in_process_timeout
from kmlearn.grading.verdict import Verdict
from kmlearn.reports.encoding import transliterate_for_stream
from kmlearn.reports.function_source import rebuild_source
from kmlearn.workspace.names import resolve_exercise
lazy from kmlearn.reports.picture import draw_verdict


@dataclass(frozen=True, repr=False)
class NotebookVerdict(Verdict):
    """A verdict that a notebook displays as a picture, with collapsed hints below it."""

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<{self.name}: {self.status}>"

    def _repr_html_(self) -> str:
        hints = () if self.status == "passed" else self.hints or load_exercise(self.name).hints
        return _render_picture(self) + "".join(
            f"<details><summary>Hint {number}</summary>"
            f'<pre style="white-space: pre-wrap">{html.escape(hint)}</pre></details>'
            for number, hint in enumerate(hints, start=1)
        )


def check(function: Callable[..., Any], seed: int = 0) -> NotebookVerdict:
    """Grade a function as the exercise of the same name, and print the verdict.

    On the last line of a notebook's cell, it also draws your result beside the expected one.

    Args:
        function: your answer, such as `assign`. Pass the function itself, without calling it.
        seed: the seed of the test cases.

    Returns:
        The verdict, with its `status` ("passed", "failed" or "todo"), `mistake`, `message`, and
        the faulty `lines` of the cell.

    Examples:
        >>> def centroid(X):
        ...     return sum(X) / len(X)
        >>> check(centroid).status
        ✓ 01 centroid: passed
        'passed'
    """
    if not callable(function) or not hasattr(function, "__name__"):
        raise TypeError(
            f"function must be the function itself, as in km.check(assign), "
            f"not a value of type {type(function).__name__}"
        )
    name = resolve_exercise(function.__name__)
    verdict = grade_function(
        name, function, seed, compute_in_process_timeout(), locate_faults=False
    )
    _print_text(verdict.heading)
    if verdict.status == "failed":
        verdict = _locate_in_worker(function, verdict)
    _print_text(verdict.message.removeprefix(verdict.heading).removeprefix("\n"))
    return NotebookVerdict(**vars(verdict))


def _print_text(text: str) -> None:
    if text:
        print(transliterate_for_stream(text, sys.stdout), flush=True)


def _locate_in_worker(function: Callable[..., Any], verdict: Verdict) -> Verdict:
    """Return `verdict` with its faulty lines, if a copy of `function` fails in the same way.

    Edited copies must not run in the notebook's process, which holds the student's work.
    """
    name, source = verdict.name, rebuild_source(function)
    if not source or not extract_pure_program(source, load_exercise(name)):
        return verdict
    try:
        with Grader() as grader:
            located = grader.grade(
                Answer(name, source, Path(get_filename(name)).absolute()), verdict.seed
            )
    except OSError:  # A notebook that runs in a browser cannot start a process.
        return verdict
    summaries = {
        (each.status, each.cause, each.body.partition("\n\n")[0]) for each in (verdict, located)
    }
    return located if len(summaries) == 1 else verdict


def _render_picture(verdict: Verdict) -> str:
    png = io.BytesIO()
    draw_verdict(verdict, Figure()).savefig(png, format="png")
    url = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    alt = f"Your result for {verdict.name}, beside the expected one"
    return f'<img src="{url}" alt="{alt}" style="max-width: 100%">'
