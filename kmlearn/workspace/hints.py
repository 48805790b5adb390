"""Count a student's requests for hints, in a file such as `{"assign": 2}`."""

import json
from pathlib import Path


def record_hint_request(directory: Path, name: str) -> int:
    """Increment the count for the exercise `name` in `directory`, and return the new count."""
    path = directory / ".kmlearn" / "hints.json"
    counts = read_hint_counts(path)
    counts[name] = counts.get(name, 0) + 1
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(counts, indent=2) + "\n", encoding="utf-8")
    return counts[name]


def read_hint_counts(path: Path) -> dict[str, int]:
    """Return the valid counts in the file at `path`. A missing or damaged file has none."""
    try:
        stored = json.loads(path.read_bytes())
    except FileNotFoundError, ValueError:
        return {}
    if not isinstance(stored, dict):
        return {}
    return {name: count for name, count in stored.items() if isinstance(count, int) and count > 0}
