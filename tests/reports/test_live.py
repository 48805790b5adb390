import pytest

from kmlearn.course import EXERCISE_NAMES
from kmlearn.course.grader import Grader
from kmlearn.reports.live import LiveReporter
from kmlearn.workspace.session import GradingSession
from tests.support.answers import CORRECT_CENTROID, FARTHEST_ASSIGN
from tests.support.commands import write_file


@pytest.fixture(scope="module")
def grader():
    with Grader() as shared_grader:
        yield shared_grader


@pytest.fixture
def session(grader, tmp_path):
    write_file(tmp_path / "01_centroid.py", CORRECT_CENTROID)
    write_file(tmp_path / "07_assign.py", FARTHEST_ASSIGN)
    write_file(tmp_path / "08_update.py", "def update(:\n")
    with GradingSession(grader, tmp_path, EXERCISE_NAMES) as new_session:
        list(new_session.grade(EXERCISE_NAMES, locate_faults=False))
        yield new_session


def capture_save_report(session, names):
    blocks = []
    LiveReporter(session, blocks.append).report_saved(names)
    return blocks


def test_saving_several_files_prints_each_verdict_once(session):
    names = ["centroid", "assign", "update"]
    text = "\n".join(capture_save_report(session, names))
    assert "\n\n".join(v.message for v in session.verdicts if v.name in names) in text
    assert text.count("07 assign") == 1


def test_a_failure_is_printed_before_its_fault_is_located(session):
    _, first_block, *later_blocks = capture_save_report(session, ["assign"])
    assert "expected  [1]" in first_block
    assert "line 4:" not in first_block
    assert "line 4:" in later_blocks[0]


def test_a_save_that_passes_is_followed_by_the_next_action(session):
    text = "\n".join(capture_save_report(session, ["centroid"]))
    assert text.index("centroid: passed") < text.index("2 to fix") < text.index("07 assign")
    assert "08 update" not in text


def test_a_failure_without_an_example_has_no_double_blank_line(grader, tmp_path):
    write_file(tmp_path / "07_assign.py", "from kmlearn import assign\n")
    with GradingSession(grader, tmp_path, ["assign"]) as session:
        text = "\n".join(capture_save_report(session, ["assign"]))
    assert "hands the work" in text
    assert "\n\n\n" not in text
