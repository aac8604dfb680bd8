"""Worlds: plausible states of all that had to be guessed, as a recipe that a manifest can hold.

Stored games replay from the recipe alone, so how a value follows from a draw must never change.
"""

import hashlib
import math
from dataclasses import dataclass
from typing import Self

from pydantic import Field

from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.fields import Range, Section
from paletti_sim.scenario.weights import SHIPPED

HAND_MODEL = "effort.hand_model"
DEFAULT_WORLDS, MAX_WORLDS = 64, 2_000
_CONSTANT_SHARE = 0.25
# Few enough that no machine's last digit of a logarithm shows.
_DIGITS = 5


@dataclass(frozen=True)
class World:
    """`careful` and `strong` name policies, or are empty if the scenario keeps its own."""

    number: int
    careful: str
    strong: str
    settings: dict[str, float | str]


class Worlds(Section):
    """The first of `careful` and of `strong` stand for all of them: where a scenario seats one,
    each world seats its own.
    """

    ranges: dict[str, Range] = Field(description="Of each open assumption, by its full key")
    draws: tuple[int, ...] = Field(min_length=1, max_length=MAX_WORLDS)
    draws_hand_model: bool = True
    careful: tuple[str, ...] = ("tactician", "greedy", "tuned")
    strong: tuple[str, ...] = SHIPPED

    @property
    def count(self) -> int:
        return len(self.draws)

    def first(self, count: int) -> Self:
        return self.model_copy(update={"draws": self.draws[:count]})

    def number_of(self, game: int) -> int:
        """The world in which a game index is played."""
        return game % self.count + 1

    def world(self, number: int) -> World:
        if not 1 <= number <= self.count:
            raise IndexError(f"There is no world {number} among {self.count}.")
        return World(number, *self.players_in(number), self.settings_at(self.draws[number - 1]))

    def players_in(self, number: int) -> tuple[str, str]:
        """The script and the net. They take turns, so that any first worlds are balanced."""
        scripts, nets = self.careful or ("",), self.strong or ("",)
        return scripts[(number - 1) % len(scripts)], nets[(number - 1) // 3 % len(nets)]

    def settings_at(self, draw: int) -> dict[str, float | str]:
        settings: dict[str, float | str] = {
            key: value_at(key, own, draw) for key, own in self.ranges.items()
        }
        if self.draws_hand_model:
            is_constant = _place(HAND_MODEL, draw) < _CONSTANT_SHARE
            settings[HAND_MODEL] = (HandModel.CONSTANT if is_constant else HandModel.RESERVE).word
        return settings


def value_at(key: str, plausible: Range, draw: int) -> float:
    """Cover a range evenly in ratio, so that the middle of 1 to 4 is 2, as ranges are declared."""
    (low, high), place = plausible, _place(key, draw)
    value = low * math.pow(high / low, place) if low > 0 else low + place * (high - low)
    return float(min(max(float(f"{value:.{_DIGITS}g}"), low), high))


def _place(key: str, draw: int) -> float:
    """A number from 0 to 1. Each key has its own, whichever others are drawn."""
    return int.from_bytes(hashlib.sha256(f"{key} {draw}".encode()).digest()[:6]) / (1 << 48)
