"""How every measure is taken and reported."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median

# Does a fixed piece of work, and says how many of each thing it got through.
Workload = Callable[[], Mapping[str, int]]


@dataclass(frozen=True)
class Figure:
    label: str
    samples: list[float]  # one from each repeat
    unit: str
    at_least: float | None = None  # the target, if there is one

    @property
    def value(self) -> float:
        return median(self.samples)


def interleaved_rates(workloads: list[Workload], repeats: int) -> dict[str, list[float]]:
    """Each thing's count per second of CPU time, in each repeat.

    The workloads take turns, so that a slow spell of the machine hits them alike.
    """
    for workload in workloads:
        workload()  # Loading and warming up are not what is measured.
    rates: dict[str, list[float]] = {}
    for _ in range(repeats):
        for workload in workloads:
            start = time.process_time()
            counts = workload()
            seconds = time.process_time() - start
            for thing, count in counts.items():
                rates.setdefault(thing, []).append(count / seconds)
    return rates


def ratios(numerators: list[float], denominators: list[float]) -> list[float]:
    return [above / below for above, below in zip(numerators, denominators, strict=True)]
