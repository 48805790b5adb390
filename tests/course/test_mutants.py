import pytest

from kmlearn.course import EXERCISE_NAMES
from tests.course.mutation import find_survivors, load_equivalent_mutants


@pytest.mark.release
@pytest.mark.parametrize("name", EXERCISE_NAMES)
def test_only_mutants_listed_as_correct_survive(name):
    assert find_survivors(name) == load_equivalent_mutants(name).keys()
