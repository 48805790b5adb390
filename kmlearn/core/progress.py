"""Report the progress of a long run on one line of standard error."""

import sys
import time
from collections.abc import Callable, Iterator

UPDATE_INTERVAL_SECONDS = 0.25


def report_progress[Step](
    steps: Iterator[Step], is_enabled: bool, format_step: Callable[[int, Step], str]
) -> Iterator[Step]:
    """Pass `steps` through. If `is_enabled`, print `format_step(count, step)` at intervals."""
    return _print_steps(steps, format_step) if is_enabled else steps


def _print_steps[Step](
    steps: Iterator[Step], format_step: Callable[[int, Step], str]
) -> Iterator[Step]:
    count, next_update_time = 0, 0.0
    try:
        for count, step in enumerate(steps, start=1):
            if time.monotonic() >= next_update_time:
                print(f"\r{format_step(count, step):<60}", end="", file=sys.stderr, flush=True)
                next_update_time = time.monotonic() + UPDATE_INTERVAL_SECONDS
            yield step
    finally:
        if count:
            print(f"\r{format_step(count, step):<60}", file=sys.stderr)
