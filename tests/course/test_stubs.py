from pathlib import Path

import pytest

from kmlearn.course import EXERCISE_NAMES, get_filename, render_stub
from kmlearn.course.grader import grade_source

STUB_DIRECTORY = Path(__file__).parents[2] / "exercises"

EARLIER_RELEASE_STUB = '''\
"""Exercise 7: assign.

Read   chapter 4, "Lloyd's algorithm"
       http://127.0.0.1:8421/chapters/04-lloyd/
"""

import numpy as np


def assign(X, centers):
    """Return, for each point, the number of its nearest centre.
    """
    raise NotImplementedError  # Replace this line with your code.
'''


@pytest.mark.parametrize("name", EXERCISE_NAMES)
def test_committed_stub_is_current_and_counts_as_to_do(name):
    source = (STUB_DIRECTORY / get_filename(name)).read_text(encoding="utf-8")
    assert source == render_stub(name)
    verdict = grade_source(name, source)
    assert (verdict.status, verdict.score) == ("todo", 0)
    assert "\n" not in verdict.message


def test_stub_with_earlier_wording_counts_as_to_do():
    assert grade_source("assign", EARLIER_RELEASE_STUB).status == "todo"


def test_stub_links_to_the_given_site():
    stub = render_stub("assign", "http://127.0.0.1:9000/")
    assert "http://127.0.0.1:9000/chapters/04-lloyd/\n" in stub


def test_stub_names_no_port_without_a_site():
    stub = render_stub("assign")
    assert "chapters/04-lloyd/" in stub
    assert "http" not in stub


def test_header_can_be_omitted():
    assert "kmlearn hint" in render_stub("assign")
    assert "kmlearn hint" not in render_stub("assign", header=False)
