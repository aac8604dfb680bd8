"""How every measure is taken."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import TypeVar

SEED = 1
ROOT = Path(__file__).parents[1]

Name = TypeVar("Name")
Reading = TypeVar("Reading")


@dataclass(frozen=True)
class Figure:
    label: str
    samples: list[float]  # one from each repeat
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    is_shown: bool = False  # in the manual, which has every figure with a target anyway

    @property
    def value(self) -> float:
        return median(self.samples)


def interleaved(
    trials: Mapping[Name, Callable[[], Reading]], repeats: int
) -> dict[Name, list[Reading]]:
    """Each trial's readings. They take turns, so that a slow spell of the machine hits all."""
    readings: dict[Name, list[Reading]] = {name: [] for name in trials}
    order = list(trials)
    for _ in range(repeats):
        for name in order:
            readings[name].append(trials[name]())
        order.reverse()  # So that none gains by always coming first.
    return readings


def in_slices(
    trials: Mapping[Name, Callable[[], float]], repeats: int, slices: int
) -> dict[Name, list[float]]:
    """Each repeat's total over several short turns: a shared machine's speed is unsteady."""
    return {
        name: [sum(times[first : first + slices]) for first in range(0, len(times), slices)]
        for name, times in interleaved(trials, repeats * slices).items()
    }


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def wall_seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ratios(numerators: list[float], denominators: list[float]) -> list[float]:
    return [above / below for above, below in zip(numerators, denominators, strict=True)]


def rates(count: int, seconds: list[float]) -> list[float]:
    return [count / each for each in seconds]
