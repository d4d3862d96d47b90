"""Times two commands side by side, and writes the ratio as a row of a Markdown table."""

import subprocess
import time
from collections.abc import Callable
from typing import NamedTuple

LEAST_SECONDS = 5

Measure = Callable[[], float]


class Comparison(NamedTuple):
    work: str
    ours: Measure
    peer: str
    theirs: Measure


def execute(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True
    )


def clock(command: list[str]) -> tuple[float, str]:
    """The wall time of the whole process, and what it printed."""
    began = time.perf_counter()
    output = execute(command).stdout
    return time.perf_counter() - began, output


def timed(command: list[str]) -> Measure:
    return lambda: clock(command)[0]


def less(whole: Measure, start_up: Measure, shared_by: int = 1) -> Measure:
    return lambda: (whole() - start_up()) / shared_by


def written(seconds: float) -> str:
    units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)]
    unit, size = next((unit for unit in units if seconds >= unit[1]), units[-1])
    return f"{two_digits(seconds / size)} {unit}"


def two_digits(number: float) -> str:
    rounded = float(f"{number:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def report(comparison: Comparison, rounds: int) -> None:
    """The sides take turns, and the round with the median ratio counts."""
    pairs: list[tuple[float, float]] = []
    deadline = time.monotonic() + LEAST_SECONDS
    while len(pairs) < rounds or time.monotonic() < deadline:
        pairs.append((comparison.ours(), comparison.theirs()))
    ours, theirs = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
    if ours < theirs:
        ratio = f"{two_digits(theirs / ours)}× as fast"
    else:
        ratio = f"{two_digits(ours / theirs)}× the time"
    cells = [comparison.work, written(ours), comparison.peer, written(theirs), ratio]
    print("|", " | ".join(cells), "|", flush=True)
