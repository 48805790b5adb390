"""Grade an answer for `web/worker.js`. This runs in Pyodide, where NumPy is the only library."""

import json
import re
import sys
from collections.abc import Callable
from functools import partial
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

import kmlearn
from kmlearn import course
from kmlearn.course.grader import create_unexecuted_verdict, grade_source
from kmlearn.grading.execution.calibration import compute_in_process_timeout
from kmlearn.grading.execution.call_tracer import FORBIDDEN_PACKAGES
from kmlearn.grading.execution.limits import CALL_TIMEOUT_SECONDS, TOTAL_TIMEOUT_SECONDS
from kmlearn.grading.execution.protocol import TerminationReason
from kmlearn.grading.feedback.messages import TERMINATION_MESSAGES, TERMINATION_NOTES
from kmlearn.grading.verdict import Verdict
from kmlearn.views.recording import create_recording

FIRST_ATTEMPT_TIMEOUT_SECONDS = 4.0
TIMEOUT_NOTES = {
    TERMINATION_NOTES[TerminationReason.CALL_TIMEOUT],
    TERMINATION_NOTES[TerminationReason.TOTAL_TIMEOUT],
}
PLAYABLE_EXERCISES = {course.load_exercise(name).name for name in ("lloyd", "agglomerate")}
PLACEHOLDER_PACKAGES = {*FORBIDDEN_PACKAGES, "matplotlib"}
MISSING_MODULE = re.compile(r"No\s+module\s+named\s+'(\w+)")
MISSING_MODULE_ADVICE = (
    "Python in the browser has only NumPy, the standard library and kmlearn's algorithms, so "
    "{name} cannot be used here. Remove the lines that use it, or download your work and "
    "continue in a terminal."
)


class FirstAttemptTimeout(Exception):
    """End the first attempt at grading. The message shows the call and lines that were running."""


class Placeholder(ModuleType):
    """Replace the missing module or function `name`. Calling it raises ModuleNotFoundError."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        # The call tracer identifies a forbidden function by these attributes.
        module_name, _, attribute_name = name.rpartition(".")
        vars(self).update(__module__=module_name, __qualname__=attribute_name)

    def __getattr__(self, name: str) -> Placeholder:
        if name.startswith("__"):
            raise AttributeError(name)
        return Placeholder(f"{self.__name__}.{name}")

    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise ModuleNotFoundError(f"No module named {self.__name__.partition('.')[0]!r}")


class PlaceholderImporter(Loader):
    """Import PLACEHOLDER_PACKAGES as placeholders, so that verdicts agree with the terminal's.

    An unused import then has no effect, and a call of SciPy or scikit-learn is still detected.
    """

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        is_placeholder = name.partition(".")[0] in PLACEHOLDER_PACKAGES
        return ModuleSpec(name, self, is_package=True) if is_placeholder else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return Placeholder(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Leave `module` empty."""


def initialize() -> None:
    """Install the placeholder importer, and do the slow imports before the first check."""
    sys.meta_path.append(PlaceholderImporter())
    for name in course.EXERCISE_NAMES:
        course.load_exercise(name)
    for function_name in ("assign", "kmeans", "kmedoids", "linkage"):
        getattr(kmlearn, function_name)


def check_answer(
    name: str, source: str, post_message: Callable[[str], None], heartbeat: Callable[[], None]
) -> None:
    """Grade `source` as exercise `name`, and pass each message to `post_message` as JSON.

    The messages are `started`, `slowCall` if a call is slow, `preliminaryVerdict` if the answer
    fails, and `verdict`. `heartbeat` is called before each call of the student's code.
    """

    def post_verdict(key: str, verdict: Verdict) -> None:
        data = _serialize_verdict(verdict) | {"recording": _record_steps(verdict, source)}
        post_message(json.dumps({key: data}))

    # Measured for each check, since a device slows down when it is hot or low on battery.
    timeout_seconds = compute_in_process_timeout()
    started = {
        "callTimeoutSeconds": timeout_seconds,
        "totalTimeoutSeconds": TOTAL_TIMEOUT_SECONDS * timeout_seconds / CALL_TIMEOUT_SECONDS,
        # The page shows one of these if it has to terminate the worker, or the worker crashes.
        "callTimeoutVerdict": _create_termination_verdict(name, TerminationReason.CALL_TIMEOUT),
        "totalTimeoutVerdict": _create_termination_verdict(name, TerminationReason.TOTAL_TIMEOUT),
        "crashVerdict": _create_termination_verdict(name, TerminationReason.CRASH),
    }
    post_message(json.dumps({"started": started}))
    grade = partial(grade_source, name, source, heartbeat=heartbeat)
    post_failure = partial(post_verdict, "preliminaryVerdict")

    def post_failure_unless_timeout(verdict: Verdict) -> None:
        if verdict.note in TIMEOUT_NOTES:
            raise FirstAttemptTimeout(verdict.body)
        post_failure(verdict)

    # The device's limit is tens of seconds. A first attempt with a short one shows where an
    # endless loop is running, without failing an answer that is only slow.
    try:
        verdict = grade(
            timeout_seconds=FIRST_ATTEMPT_TIMEOUT_SECONDS, on_failure=post_failure_unless_timeout
        )
        if verdict.note in TIMEOUT_NOTES:
            raise FirstAttemptTimeout(verdict.body)
    except FirstAttemptTimeout as timeout:
        post_message(json.dumps({"slowCall": str(timeout)}))
        verdict = grade(timeout_seconds=timeout_seconds, on_failure=post_failure)
    post_verdict("verdict", verdict)


def _create_termination_verdict(name: str, reason: TerminationReason) -> dict[str, Any]:
    return _serialize_verdict(create_unexecuted_verdict(name, reason=TERMINATION_MESSAGES[reason]))


def _serialize_verdict(verdict: Verdict) -> dict[str, Any]:
    chapter = verdict.chapter
    missing_module = MISSING_MODULE.search(verdict.body)
    return {
        "status": verdict.status,
        "mistake": verdict.mistake,
        "body": verdict.body,
        "lines": verdict.lines,
        "hints": verdict.hints,
        "advice": missing_module and MISSING_MODULE_ADVICE.format(name=missing_module[1]),
        "chapter": {"label": f"chapter {chapter.number}, “{chapter.title}”", "path": chapter.path},
    }


def _record_steps(verdict: Verdict, source: str) -> dict[str, Any] | None:
    """Return the player's recording of the example in `verdict`, or None if it has no steps."""
    example = verdict.example
    if verdict.name not in PLAYABLE_EXERCISES or not (example and example.actual):
        return None
    try:
        return create_recording(
            example.case.X,
            example.actual,
            title=f"Your {verdict.name}, step by step",
            source=source,
            wrong=example.step,
            start=example.step or 0,
            expected=example.expected if verdict.status == "failed" else None,
            error=example.error,
            error_line=example.error_line,
        )
    except ValueError:  # The steps cannot be drawn, as when they contain NaN.
        return None
