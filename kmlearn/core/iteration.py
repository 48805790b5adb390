"""Consume step generators."""

from collections import deque
from collections.abc import Iterable


def get_last_step[Step](steps: Iterable[Step]) -> Step:
    """Exhaust `steps`, which must not be empty, and return the last one in constant memory."""
    return deque(steps, maxlen=1)[0]
