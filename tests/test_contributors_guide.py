"""The contributors' guide documents every field, and its example is a working exercise."""

import dataclasses
import re
from pathlib import Path

import numpy as np
import pytest

from kmlearn.grading.exercise import Exercise, Mistake

GUIDE = (Path(__file__).parents[1] / "docs/guides/contributors.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("record", [Exercise, Mistake])
def test_every_field_has_a_table_row(record):
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", GUIDE, re.MULTILINE))
    assert [f.name for f in dataclasses.fields(record) if f"`{f.name}`" not in first_cells] == []


def test_the_example_answers_match_the_example_exercise():
    namespace = {}
    for source in re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL):
        exec(source, namespace)
    exercise = namespace["EXERCISE"]
    for case in exercise.cases(np.random.default_rng(0)):
        expected = exercise.reference_solution(case.X)
        assert namespace["right_variances"](case.X) == pytest.approx(expected)
