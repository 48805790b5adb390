import sys

import numpy as np
import pytest

import kmlearn as km
from kmlearn.views.frames.builders import FRAME_BUILDERS
from kmlearn.views.recording import create_recording
from tests.support.runs import RUNS, X

LIBRARY_RUNS = [run for run in RUNS if "user" not in run]


def get_line_texts(recording, field):
    texts = dict(recording["source"]["lines"])
    return [[texts[line].strip() for line in frame[field]] for frame in recording["frames"]]


def monitor_lines(run):
    """Return the lines of each step of `run` from sys.monitoring, which the player never uses."""
    monitoring, tool_id, lines, lines_by_step = sys.monitoring, 4, [], []
    code = FRAME_BUILDERS[type(next(RUNS[run](X)))].generator_function.__code__
    steps = RUNS[run](X)
    monitoring.use_tool_id(tool_id, "test")
    try:
        monitoring.register_callback(tool_id, monitoring.events.LINE, lambda _, n: lines.append(n))
        monitoring.set_local_events(tool_id, code, monitoring.events.LINE)
        for _ in steps:
            lines_by_step.append(lines.copy())
            lines.clear()
    finally:
        monitoring.free_tool_id(tool_id)
    return lines_by_step


@pytest.mark.parametrize("run", LIBRARY_RUNS)
def test_a_generator_highlights_exactly_the_lines_that_ran(run):
    recording = create_recording(X, RUNS[run](X))
    texts = dict(recording["source"]["lines"])
    for frame, lines in zip(recording["frames"], monitor_lines(run), strict=True):
        assert lines[-1] in frame["currentLines"]
        highlighted = {*frame["executedLines"], *frame["currentLines"]}
        # A closing bracket has no instruction of its own.
        assert {line for line in highlighted if texts[line].strip(" )]:")} <= set(lines)
        assert set(lines[1:]) <= highlighted


@pytest.mark.parametrize("run", LIBRARY_RUNS)
def test_a_list_highlights_the_same_yield_and_no_line_that_did_not_run(run):
    traced = create_recording(X, RUNS[run](X))["frames"]
    inferred = create_recording(X, list(RUNS[run](X)))["frames"]
    for actual, expected in zip(inferred, traced, strict=True):
        assert actual["currentLines"] == expected["currentLines"]
        assert set(actual["executedLines"]) <= set(expected["executedLines"])


@pytest.mark.parametrize("convert", [iter, list])
def test_an_update_step_tints_the_convergence_test_but_not_its_return(convert):
    lines = get_line_texts(create_recording(X, convert(RUNS["lloyd"](X))), "executedLines")[1]
    assert any(line.startswith("if ") for line in lines)
    assert any(line.startswith("centers = update(") for line in lines)
    assert "return" not in lines


def test_a_user_generator_is_listed_without_its_docstring():
    recording = create_recording(X, RUNS["user lloyd"](X))
    assert recording["source"]["filename"] == "Your code"
    assert get_line_texts(recording, "currentLines") == [["yield labels, centers"]] * 3
    assert "docstring" not in str(recording["source"]["lines"])


@pytest.mark.parametrize(("run", "filename"), [("lloyd", "lloyd.py"), ("single", "linkage.py")])
def test_a_reference_generator_is_listed_under_its_filename(run, filename):
    assert create_recording(X, RUNS[run](X))["source"]["filename"] == filename


def test_an_ambiguous_yield_is_not_highlighted():
    source = "def f():\n    for _ in X:\n        yield 1\n    yield 2\n"
    recording = create_recording(X, RUNS["user lloyd"](X), source=source)
    assert get_line_texts(recording, "currentLines") == [["yield 1"], ["yield 1"], []]


def test_source_text_may_have_a_bom_crlf_tabs_or_a_syntax_error():
    source = "\ufeffdef f():\r\n\twhile True:\r\n\t\tyield 1\r\n"
    recording = create_recording(X, RUNS["lloyd"](X), source=source)
    assert recording["source"]["lines"][2] == (3, "        yield 1")
    assert recording["frames"][0]["currentLines"] == [3]
    invalid = create_recording(X, RUNS["lloyd"](X), source="def (")
    assert (invalid["source"]["lines"], invalid["frames"][0]["currentLines"]) == (
        [(1, "def (")],
        [],
    )


def test_tracing_restores_the_previous_trace_function():
    previous = sys.gettrace()
    km.play(X, RUNS["lloyd"](X))
    assert sys.gettrace() is previous


@pytest.mark.parametrize("convert", [iter, list])
def test_merges_from_a_kernel_highlight_nothing(convert):
    points = np.random.default_rng(0).random((200, 2))
    recording = create_recording(points, convert(km.linkage_steps(points)))
    assert not any(frame["currentLines"] or frame["executedLines"] for frame in recording["frames"])
    assert 'backend="reference"' in recording["view"]["note"]
    reference = create_recording(points, km.linkage_steps(points, backend="reference"))
    assert all(frame["currentLines"] for frame in reference["frames"])
