import io
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

import kmlearn as km
from kmlearn.course import EXERCISE_NAMES, load_exercise
from kmlearn.course.grader import create_unexecuted_verdict, grade_source
from kmlearn.grading.case import Case
from kmlearn.grading.verdict import Comparison, Verdict
from kmlearn.reports import picture
from kmlearn.reports.picture import draw_verdict
from kmlearn.reports.picture.panels import MARK_COLOR
from tests.course.harness import load_answers

pytestmark = pytest.mark.filterwarnings("error")

CRASHING_LLOYD = """
import kmlearn as km

def lloyd(X, centers):
    labels = km.assign(X, centers)
    yield labels, km.update(X, labels, centers)
    yield labels[len(X)]
"""


def is_mark(artist):
    getters = ("get_color", "get_edgecolor", "get_facecolor")
    colors = [getattr(artist, getter)() for getter in getters if hasattr(artist, getter)]
    is_drawn = not hasattr(artist, "get_offsets") or len(artist.get_offsets())
    return is_drawn and any(
        np.size(each) in (1, 4) and to_rgba(each) == to_rgba(MARK_COLOR) for each in colors
    )


def find_marks(ax):
    return [artist for artist in ax.get_children() if is_mark(artist)]


def create_failure(name, case, actual, expected):
    exercise, example = load_exercise(name), Comparison(case, np.array(actual), np.array(expected))
    return Verdict(name, exercise.number, "failed", exercise.chapter, example=example)


def draw_source(name, source):
    return draw_verdict(grade_source(name, source, locate_faults=False), Figure())


@pytest.mark.parametrize("name", EXERCISE_NAMES)
def test_a_wrong_answer_is_marked_in_the_actual_panel(name):
    sources = load_answers(name, "wrong_").values()
    verdicts = (grade_source(name, source, locate_faults=False) for source in sources)
    verdict = next(each for each in verdicts if each.example and each.example.actual is not None)
    actual, expected = draw_verdict(verdict, Figure()).axes
    assert actual.get_title().startswith("Yours")
    assert find_marks(actual)
    assert not find_marks(expected)
    assert (actual.get_xlim(), actual.get_ylim()) == (expected.get_xlim(), expected.get_ylim())


@pytest.mark.release
@pytest.mark.parametrize("name", EXERCISE_NAMES)
def test_every_sample_answer_and_the_stub_can_be_drawn(name):
    sources = load_answers(name).values()
    verdicts = [
        grade_source(name, source, timeout_seconds=3, locate_faults=False) for source in sources
    ]
    for verdict in [create_unexecuted_verdict(name), *verdicts]:
        figure = draw_verdict(verdict, Figure())
        figure.savefig(io.BytesIO(), dpi=30)
        assert verdict.status == "failed" or not find_marks(figure.axes[0])


def test_the_picture_shows_the_numbers_of_the_message():
    source = "def euclidean(X, Y):\n    return ((X[:, None] - Y) ** 2).sum(axis=2)\n"
    verdict = grade_source("euclidean", source, locate_faults=False)
    actual, expected = draw_verdict(verdict, Figure()).axes
    [actual_cell], [expected_cell] = actual.texts, expected.texts
    assert f"yours     [[{float(actual_cell.get_text())}]]" in verdict.body
    assert f"expected  [[{float(expected_cell.get_text()):.4}]]" in verdict.body


def test_a_generator_that_crashes_is_drawn_with_its_good_steps():
    actual, _ = draw_source("lloyd", CRASHING_LLOYD).axes
    assert actual.get_title() == "Yours: error after iteration 1"
    assert actual.collections


def test_an_exception_is_named_in_the_empty_panel():
    actual, _ = draw_source("centroid", "def centroid(X):\n    raise ValueError('$x^$')\n").axes
    actual.figure.savefig(io.BytesIO(), dpi=30)
    assert "ValueError: $x^$" in actual.texts[0].get_text()


def test_only_the_points_that_differ_are_ringed():
    case = Case(X=np.array([[0.0, 0], [4, 1], [5, 5]]), centers=np.array([[0.0, 1], [5, 4]]))
    figure = draw_verdict(create_failure("assign", case, [0, 0, 1], [0, 1, 1]), Figure())
    [rings] = find_marks(figure.axes[0])
    assert rings.get_offsets().tolist() == [[4, 1]]


def test_a_renumbering_of_the_clusters_is_not_marked():
    X = np.array([[0.0, 0], [1, 0], [2, 1], [8, 8], [9, 8]])
    verdict = create_failure(
        "cut", Case(X=X, Z=km.linkage(X), k=2), [7, 7, -3, -3, -3], [0, 0, 0, 1, 1]
    )
    [rings] = find_marks(draw_verdict(verdict, Figure()).axes[0])
    assert rings.get_offsets().tolist() == [[2, 1]]


def test_the_plain_picture_writes_out_any_result(monkeypatch):
    monkeypatch.setattr(
        picture, "load_exercise", lambda name: replace(load_exercise(name), picture="plain")
    )
    actual, expected = draw_verdict(create_failure("assign", Case(), [0, 0], [0, 1]), Figure()).axes
    assert [text.get_text() for text in find_marks(actual)] == ["[0, 0]"]
    assert expected.texts[0].get_text() == "[0, 1]"


def test_a_correct_answer_has_no_marks():
    source = next(iter(load_answers("assign", "right_").values()))
    assert not find_marks(draw_source("assign", source).axes[0])


def test_a_fault_with_a_correct_result_is_not_drawn_as_a_difference():
    source = "def centroid(X):\n    mean = X.mean(axis=0)\n    X[:] = 0\n    return mean\n"
    figure = draw_source("centroid", source)
    assert not find_marks(figure.axes[0])
    assert "does not show" in " ".join(figure.get_supxlabel().split())


def test_a_stub_shows_only_the_expected_result():
    figure = draw_verdict(create_unexecuted_verdict("assign"), Figure())
    figure.savefig(io.BytesIO())
    actual, expected = figure.axes
    assert "once you have written" in actual.texts[0].get_text()
    assert expected.collections
