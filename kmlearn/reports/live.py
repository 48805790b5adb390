"""Print verdicts while they are computed. A failure appears before its fault is located."""

import shutil
import time
from collections.abc import Callable, Sequence

from kmlearn.course import EXERCISE_NAMES
from kmlearn.grading.verdict import MESSAGE_WIDTH, Verdict
from kmlearn.reports import summary
from kmlearn.reports.terminal import print_report
from kmlearn.workspace.session import GradingSession

WATCH_NOTICE = "\nEach time you save an exercise, its verdict appears here. Ctrl-C stops."


class LiveReporter:
    """Grades the exercises of `session`, and passes each block of lines to `write`."""

    def __init__(
        self, session: GradingSession, write: Callable[[str], None] = print_report
    ) -> None:
        self._session = session
        self._write = write
        self._preliminary_text = ""
        self._previous_verdict: Verdict | None = None

    def report_all(self) -> None:
        """Report each selected exercise or, for the whole course, an overview and one action."""
        session = self._session
        if len(session.names) < len(EXERCISE_NAMES):
            self._report_verdicts(session.names)
            if len(session.names) > 1:
                self._write(f"\n{summary.format_progress(session.verdicts)}")
            return
        verdicts = list(session.grade(session.names, locate_faults=False))
        checklist = summary.format_checklist(verdicts, shutil.get_terminal_size().columns)
        self._write(f"{checklist}\n\n{summary.format_progress(verdicts)}\n")
        verdict = summary.find_next_verdict(verdicts)
        if verdict.status == "failed" and verdict.example:
            self._report_verdicts([verdict.name])  # Graded again, to locate its fault.
        else:
            self._write(summary.format_next_action(verdict))

    def report_saved(self, names: Sequence[str]) -> None:
        """Report each of the saved exercises `names` and, if they all pass, the next action."""
        width = min(shutil.get_terminal_size().columns, MESSAGE_WIDTH)
        self._write("\n" + time.strftime(" %H:%M:%S ").center(width, "─"))
        saved_verdicts = self._report_verdicts(names)
        verdicts = self._session.verdicts
        if len(verdicts) > 1:
            self._write(f"\n{summary.format_progress(verdicts)}")
            if all(verdict.status == "passed" for verdict in saved_verdicts):
                self._write(f"\n{summary.format_next_action(summary.find_next_verdict(verdicts))}")

    def report_each_save(self) -> None:
        """Report all exercises, and then those that each save affects, until interrupted."""
        saves = self._session.watch()
        next(saves)
        self.report_all()
        self._write(WATCH_NOTICE)
        for names in saves:
            self.report_saved(names)

    def _report_verdicts(self, names: Sequence[str]) -> list[Verdict]:
        verdicts = []
        self._previous_verdict = None
        for verdict in self._session.grade(names, on_failure=self._write_preliminary_verdict):
            self._write_final_verdict(verdict)
            verdicts.append(verdict)
        return verdicts

    def _write_preliminary_verdict(self, verdict: Verdict) -> None:
        self._preliminary_text = f"{verdict.heading}\n\n{verdict.body}".rstrip("\n")
        self._write_block(self._preliminary_text, verdict)

    def _write_final_verdict(self, verdict: Verdict) -> None:
        """Write the part of the message of `verdict` that has not been written yet."""
        if self._preliminary_text and verdict.message.startswith(self._preliminary_text):
            self._write(verdict.message.removeprefix(self._preliminary_text).removeprefix("\n"))
        else:
            self._write_block(verdict.message, verdict)
        self._preliminary_text = ""

    def _write_block(self, text: str, verdict: Verdict) -> None:
        """Write `text`, after a blank line unless it and the previous verdict are single lines."""
        needs_blank_line = self._previous_verdict is not None and bool(
            self._previous_verdict.body or verdict.body
        )
        self._write("\n" * needs_blank_line + text)
        self._previous_verdict = verdict
