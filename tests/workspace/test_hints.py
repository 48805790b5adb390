import json

import pytest

from kmlearn.workspace.hints import record_hint_request
from tests.support.commands import write_file


def test_requests_for_hints_are_counted_by_name(tmp_path):
    counts = [record_hint_request(tmp_path, name) for name in ("assign", "cut", "assign")]
    assert counts == [1, 1, 2]
    stored = (tmp_path / ".kmlearn" / "hints.json").read_bytes()
    assert json.loads(stored) == {"assign": 2, "cut": 1}


@pytest.mark.parametrize(
    "damaged", [b"", b'{"assign": ', b"[2]", b"\xff\xfe\x00", b'{"assign": "2"}', b'{"assign": -4}']
)
def test_a_corrupt_count_is_reset(tmp_path, damaged):
    write_file(tmp_path / ".kmlearn" / "hints.json", "").write_bytes(damaged)
    assert [record_hint_request(tmp_path, "assign") for _ in range(2)] == [1, 2]
