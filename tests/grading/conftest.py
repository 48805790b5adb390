from textwrap import dedent

import pytest

from kmlearn.course import get_filename
from kmlearn.course.grader import Grader
from kmlearn.workspace.discovery import discover_answers
from kmlearn.workspace.verdicts import grade_answer


@pytest.fixture(scope="session")
def grader():
    with Grader() as shared_grader:
        yield shared_grader


@pytest.fixture
def grade_file(grader, tmp_path):
    """Return a function that grades text or bytes as a student's file, in a worker process."""

    def grade(content, name="assign", seed=0, grader=grader, **options):
        path = tmp_path / get_filename(name)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        discovery = discover_answers(tmp_path, [name], is_submission=True)
        return grade_answer(grader, discovery, name, seed, **options)

    return grade
