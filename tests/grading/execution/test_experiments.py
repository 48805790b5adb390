import pytest

from kmlearn.grading.execution.experiments import run_variants
from kmlearn.grading.execution.runner import Runner

CALL = {"arguments": [3], "mode": "value", "max_steps": None}


@pytest.mark.parametrize(
    "first_lines",
    ["# A comment\n# of two lines", "import functools\n@functools.cache", "'''\ndef text(): '''"],
    ids=["comment", "decorator", "string"],
)
def test_an_edited_copy_with_several_functions_runs(first_lines):
    source = f"{first_lines}\ndef double(x):\n    return 2 * x\ndef run(x):\n    return double(x)\n"
    request = {"sources": [source], "name": "run", "calls": [(100, CALL)], "recording": None}
    runner = Runner(print)
    try:
        [reply] = run_variants(request, runner)["replies"]
    finally:
        runner.deactivate()
    assert reply["value"] == 6
