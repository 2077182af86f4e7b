"""Time two things in turns, so that the machine's mood falls on both."""

import statistics
import time
import timeit
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    """One line of the report. `target` is the highest ratio that meets the goal."""

    name: str
    ours: str
    baseline: str
    ratio: float
    target: float | None = None


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def compare(
    name: str,
    ours: Callable[[], object],
    baseline: Callable[[], object],
    target: float | None,
    *,
    number: int,
    rounds: int = 41,
    each: int = 1,
    clock: Callable[[], float] = time.process_time,
) -> Row:
    """The median time of each side, and the median of the rounds' ratios.

    A round runs each side `number` times, and one run does the work `each` times. The `clock`
    is this process's CPU time, unless the work is another process's.
    """
    ours(), baseline()
    pairs = [
        tuple(timeit.timeit(side, timer=clock, number=number) for side in (ours, baseline))
        for _ in range(rounds)
    ]
    medians = (
        duration(statistics.median(side) / number / each) for side in zip(*pairs, strict=True)
    )
    return Row(
        name, next(medians), next(medians), statistics.median(a / b for a, b in pairs), target
    )
