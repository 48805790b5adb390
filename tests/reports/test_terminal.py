import re
from dataclasses import replace

import pytest

from kmlearn.course import EXERCISE_NAMES
from kmlearn.course.grader import create_unexecuted_verdict
from kmlearn.reports import summary, terminal

COLOR = re.compile(r"\x1b\[[\d;]*m")


def create_verdicts(**statuses):
    return [
        replace(create_unexecuted_verdict(name), status=statuses.get(name, "todo"))
        for name in EXERCISE_NAMES
    ]


def capture_report(text, capsys):
    terminal.print_report(text)
    return capsys.readouterr().out


def test_a_students_text_is_neither_markup_nor_escapes(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    verdict = create_unexecuted_verdict(
        "assign", "odd\x1b[2Jdirectory", "[/bold] x[i] :smile: [link=a]b \\["
    )
    output = capture_report(verdict.message, capsys)
    assert COLOR.search(output)
    assert COLOR.sub("", output) == verdict.message.replace("\x1b", "?") + "\n"


def test_no_color_is_respected(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("NO_COLOR", "1")
    verdicts = create_verdicts(assign="failed", update="passed")
    output = capture_report(summary.format_checklist(verdicts, 80), capsys)
    assert "\x1b" not in output
    assert "✗ 07 assign" in output
    assert "✓ 08 update" in output


@pytest.mark.parametrize("width", [30, 60, 80, 200])
def test_the_checklist_fits_the_window(width):
    text = summary.format_checklist(create_verdicts(), width)
    assert max(map(len, text.splitlines())) <= width
    assert sorted(re.findall(r"\d\d (\w+)", text)) == sorted(EXERCISE_NAMES)


def test_the_next_action_is_the_first_failure_and_then_the_first_stub():
    verdicts = create_verdicts(centroid="passed", assign="failed", update="failed")
    assert summary.find_next_verdict(verdicts).name == "assign"
    assert "write euclidean" in summary.format_next_action(summary.find_next_verdict(verdicts[:3]))
    assert "Nothing is left" in summary.format_next_action(summary.find_next_verdict(verdicts[:1]))
