import itertools

import pytest

import kmlearn as km
from kmlearn.views.recording import create_recording
from tests.support.runs import RUNS, X

POINTS = [0, 2, 3, 10]
EXPECTED = [([0, 1, 1, 1], [0, 5]), ([0, 0, 1, 1], [1, 6.5]), ([0, 0, 0, 1], [5 / 3, 10])]


def iterate_until_error():
    yield EXPECTED[0]
    yield EXPECTED[3]


def test_the_wrong_step_names_and_rings_the_differences():
    steps = [EXPECTED[0], ([0, 1, 1, 1], [1, 6])]
    recording = create_recording(POINTS, steps, expected=EXPECTED, wrong=1)
    for frame in recording["frames"][1], recording["expected"]["frames"][1]:
        assert (frame["ringedRows"], frame["ringedCenters"]) == ([1], [1])
    assert recording["frames"][1]["sentence"].endswith(
        "The labels differ in row 1 (ringed). Centre 1 (ringed) is at 6, and is expected at 6.5."
    )


def test_an_exception_becomes_a_frame_after_the_valid_steps():
    recording = create_recording(POINTS, iterate_until_error(), expected=EXPECTED)
    first, last = recording["frames"]
    assert (first["phase"], last["phase"], recording["wrongIndex"]) == ("iteration", "error", 1)
    assert "after 1 step. IndexError: list index out of range" in last["sentence"]
    assert dict(recording["source"]["lines"])[last["currentLines"][0]] == "    yield EXPECTED[3]"


def test_an_exception_propagates_without_expected():
    with pytest.raises(IndexError):
        km.play(POINTS, iterate_until_error())


@pytest.mark.parametrize("step_count", [0, 2])
def test_a_list_of_steps_takes_its_error_as_an_argument(step_count):
    options = {"source": "a = 1\nb = c", "error": "NameError: c", "error_line": 2, "start": -1}
    recording = create_recording(POINTS, EXPECTED[:step_count], expected=EXPECTED, **options)
    assert recording["wrongIndex"] == recording["startIndex"] == step_count
    assert recording["frames"][-1]["currentLines"] == [2]
    assert (
        "NameError: c" in km.play(POINTS, EXPECTED[:step_count], expected=EXPECTED, **options).html
    )


def test_a_run_that_stops_early_gets_a_frame_for_the_missing_step():
    recording = create_recording(POINTS, EXPECTED[:2], expected=EXPECTED, wrong=2)
    assert recording["frames"][2]["sentence"] == (
        "Your code stops after 2 steps. The expected run goes on for 1 more."
    )


def test_a_malformed_step_ends_the_run():
    recording = create_recording(POINTS, [EXPECTED[0], ([0, 9, 1, 1], [0, 5])], expected=EXPECTED)
    assert "labels[1] is 9" in recording["frames"][1]["sentence"]


def test_library_steps_are_converted_to_iterations():
    recording = create_recording(POINTS, EXPECTED, expected=km.lloyd_steps(POINTS, [0, 2]))
    centers = [frame["centers"] for frame in recording["frames"]]
    assert [frame["centers"] for frame in recording["expected"]["frames"]] == centers


def test_a_wrong_merge_names_the_expected_merge():
    recording = create_recording(POINTS, [([0], [1], 2)], expected=km.linkage(POINTS), wrong=0)
    assert (
        "expected step merges row 1 with row 2, at height 1." in recording["frames"][0]["sentence"]
    )


def test_steps_of_different_algorithms_cannot_be_compared():
    with pytest.raises(ValueError, match="same algorithm"):
        create_recording(X, RUNS["user lloyd"](X), expected=km.linkage(X))


def test_an_infinite_generator_is_truncated():
    recording = create_recording(POINTS, itertools.repeat(EXPECTED[0]), expected=EXPECTED)
    assert recording["frames"][-1]["sentence"].endswith("The generator does not stop.")
