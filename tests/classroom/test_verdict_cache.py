from pathlib import Path

from kmlearn.classroom.verdict_cache import CachingGrader
from kmlearn.course.grader import Answer, Grader
from tests.support.answers import CRASHING_ASSIGN, FARTHEST_ASSIGN


def create_answer(directory, source, location="07_assign.py"):
    return Answer("assign", source, Path(directory, "07_assign.py"), location)


def test_cached_verdict_has_the_same_message_as_an_uncached_one(tmp_path):
    cache = {}
    second = create_answer(tmp_path, f"# Bo\n{FARTHEST_ASSIGN}", "work/07_assign.py")
    with CachingGrader(cache) as grader, Grader() as uncached_grader:
        grader.grade(create_answer(tmp_path, f"# Ana\n{FARTHEST_ASSIGN}"))
        assert grader.grade(second).message == uncached_grader.grade(second).message
    assert len(cache) == 1


def test_other_lines_inline_comments_and_seeds_are_graded_again(tmp_path):
    sources = [FARTHEST_ASSIGN, f"\n{FARTHEST_ASSIGN}", f"{FARTHEST_ASSIGN.rstrip()}  # Ana\n"]
    cache = {}
    with CachingGrader(cache) as grader:
        for source, seed in [*((source, 0) for source in sources), (FARTHEST_ASSIGN, 1)]:
            grader.grade(create_answer(tmp_path, source), seed, locate_faults=False)
    assert len(cache) == 4


def test_answer_with_side_effects_is_not_cached(tmp_path):
    cache = {}
    with CachingGrader(cache) as grader:
        assert grader.grade(create_answer(tmp_path, CRASHING_ASSIGN)).status == "failed"
    assert cache == {}
