"""Define the resources that an answer may use. A correct answer needs a small fraction of each."""

from typing import NamedTuple

# CPU time on the reference machine of `calibration`. A slower device gets proportionally more.
CALL_TIMEOUT_SECONDS = 3.0
TOTAL_TIMEOUT_SECONDS = 60.0
# Wall time in which the answer uses almost no CPU, because it sleeps or is blocked.
IDLE_TIMEOUT_SECONDS = 30.0
# Wall time for a worker whose own watchdog cannot run.
UNRESPONSIVE_TIMEOUT_SECONDS = 600

MAX_SOURCE_BYTES = 1_000_000
MAX_MEMORY_BYTES = 2**30
MAX_STEPS = 200
MAX_CAPTURED_CHARACTERS = 1000  # per request
MAX_OUTPUT_CHARACTERS = 20_000_000  # per answer
MAX_REPLY_BYTES = 16_000_000


class WorkerLimits(NamedTuple):
    """The limits that a worker process enforces on itself."""

    call_timeout_seconds: float = CALL_TIMEOUT_SECONDS
    total_timeout_seconds: float = TOTAL_TIMEOUT_SECONDS
    idle_timeout_seconds: float = IDLE_TIMEOUT_SECONDS
    max_memory_bytes: int = MAX_MEMORY_BYTES
