"""Time calls, and print the results as Markdown tables."""

import time
from collections.abc import Callable
from statistics import geometric_mean
from typing import NamedTuple

IDLE_SECONDS = 0.15  # the threads of OpenBLAS and OpenMP keep spinning for a while after a call
MIN_TOTAL_SECONDS = 0.1


class Comparison(NamedTuple):
    """A row of a table: kmlearn's call, the peers' calls by name, and a check of two results."""

    name: str
    call: Callable
    peers: dict[str, Callable]
    results_agree: Callable


def time_call(call, repeat_count=3):
    """Return the least time of `repeat_count` calls, or of more if they are quick, and a result."""
    time.sleep(IDLE_SECONDS)
    durations = []
    while len(durations) < repeat_count or (
        repeat_count > 1 and sum(durations) < MIN_TOTAL_SECONDS
    ):
        start = time.perf_counter()
        result = call()
        durations.append(time.perf_counter() - start)
    return min(durations), result


def print_header(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def format_milliseconds(seconds):
    return f"{seconds * 1e3:,.{2 if seconds < 0.01 else 0}f}"


def print_comparisons(title, comparisons, repeat_count=3):
    """Time each of `comparisons`, check its results, and print its ratio to the fastest peer."""
    print_header(title, "kmlearn, ms", "Peer, ms", "Fastest peer", "Ratio")
    ratios = []
    for name, call, peers, results_agree in comparisons:
        seconds, actual = time_call(call, repeat_count)
        peer_seconds = {}
        for peer, peer_call in peers.items():
            peer_seconds[peer], expected = time_call(peer_call, repeat_count)
            assert results_agree(actual, expected), f"{name}: kmlearn and {peer} disagree"
        peer = min(peer_seconds, key=peer_seconds.get)
        ratios.append(peer_seconds[peer] / seconds)
        durations = map(format_milliseconds, [seconds, peer_seconds[peer]])
        print_row(name, *durations, peer, f"{ratios[-1]:.1f}×")
    print_row("**Geometric mean**", "", "", "", f"**{geometric_mean(ratios):.1f}×**")
