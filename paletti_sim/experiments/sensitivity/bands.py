"""What the default table should look like: the published playing time, and players' anecdotes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from paletti_sim.engine.outcome import NULL, Ending
from paletti_sim.scenario.rules import Floor
from paletti_sim.store.parquet import Rows


@dataclass(frozen=True)
class Band:
    key: str
    label: str
    low: float
    high: float
    measure: Callable[[Rows], Any]
    unit: str = ""

    def admits(self, figure: float) -> bool:
        return self.low <= figure <= self.high

    def around(self, figure: float) -> "Band":
        """As wide as this one, and centred on the figure as nearly as its unit allows."""
        width = self.high - self.low
        low: float = max(0, round(figure - width / 2))
        low = min(low, 100 - width) if self.unit == "%" else low
        return replace(self, low=low, high=low + width)

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}{self.unit}"


def _median(column: str, label: str, low: float, high: float) -> Band:
    return Band(column, label, low, high, lambda rows: np.median(rows[column]))


def _percent(key: str, label: str, low: float, high: float, column: str, value: int) -> Band:
    return Band(key, label, low, high, lambda rows: 100 * np.mean(rows[column] == value), "%")


BANDS = (
    _median("minutes", "Median minutes", 20, 30),
    _median("turns", "Median turns", 30, 60),
    _percent("collapse", "Ends in collapse", 70, 95, "ending", Ending.COLLAPSE.value),
    _percent("red_laid", "Red is laid", 10, 50, "top_floor", Floor.RED.value),
    _percent("no_winner", "Nobody wins", 0, 20, "winner", NULL),
    _median("ground_pillars", "Median pillars left on the base", 3, 5),
)


def band_figures(rows: Rows) -> dict[str, float]:
    return {band.key: round(float(band.measure(rows)), 3) for band in BANDS}


def bands_for(own: Mapping[str, float]) -> tuple[Band, ...]:
    """A band that the study's own table misses moves to it: that table is the better guess."""
    return tuple(b if b.admits(own[b.key]) else b.around(own[b.key]) for b in BANDS)
