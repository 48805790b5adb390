"""Measure the speed of this device, so that a time limit allows the same work everywhere."""

import time

import numpy as np

from kmlearn.grading.execution.limits import CALL_TIMEOUT_SECONDS

# The CPU time of `run_workload` on the reference machine, one core of a cloud server.
REFERENCE_WORKLOAD_SECONDS = 0.0009
MEASUREMENT_SECONDS = 0.1
# In-process timeouts trace every loop, and WebAssembly slows some operations more than others.
IN_PROCESS_MARGIN = 2.0

# WebAssembly has no clock per thread.
get_cpu_time = getattr(time, "thread_time", time.process_time)


def run_workload() -> float:
    """Compute distances as a typical answer does, in plain loops and on small arrays."""
    points = np.arange(60.0).reshape(20, 3)
    total = 0.0
    for point in points:
        for center in points[:10]:
            total += np.sum((point - center) ** 2)
            total += sum((point[axis] - center[axis]) ** 2 for axis in range(3))
    return total


def measure_slowdown() -> float:
    """Return the ratio of this device's CPU time to the reference machine's, at least 1."""
    run_workload()  # The first run fills caches.
    start, run_count = get_cpu_time(), 0
    while (elapsed := get_cpu_time() - start) < MEASUREMENT_SECONDS:
        run_workload()
        run_count += 1
    return max(1.0, elapsed / max(run_count, 1) / REFERENCE_WORKLOAD_SECONDS)


def compute_in_process_timeout() -> float:
    """Return a timeout per call, in seconds, that allows at least what a worker allows."""
    return CALL_TIMEOUT_SECONDS * measure_slowdown() * IN_PROCESS_MARGIN
