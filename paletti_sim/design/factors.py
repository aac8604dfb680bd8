"""A design: some scenarios, and as its *factors* the settings in which they differ."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

from paletti_sim.scenario.catalogue import differences
from paletti_sim.scenario.model import Scenario

PLAYERS = "players"
_FEWEST_STEPS, _MOST_LINES = 3, 4


@dataclass(frozen=True, eq=False)
class Design:
    scenarios: Mapping[str, Scenario]

    @cached_property
    def factors(self) -> dict[str, dict[str, Any]]:
        """Give each setting that differs, under its full key, with its value in each scenario.

        A scenario that lacks the setting, such as another's custom rule, has None.
        """
        first = next(iter(self.scenarios.values()))
        changes = {name: differences(first, each) for name, each in self.scenarios.items()}
        usual = {key: own[key][0] for own in changes.values() for key in own}
        return {
            key: {
                name: _fixed(own[key][1] if key in own else value) for name, own in changes.items()
            }
            for key, value in usual.items()
        }

    @cached_property
    def axes(self) -> list[str]:
        """List the factors, less each that only moves with an earlier one."""
        found: dict[tuple[int, ...], str] = {}
        for key, column in self.factors.items():
            values = list(column.values())
            found.setdefault(tuple(map(values.index, values)), key)
        return list(found.values())

    def values(self, key: str) -> list[Any]:
        return list(dict.fromkeys(self.factors[key].values()))

    def is_numeric(self, key: str) -> bool:
        return all(type(value) in (int, float) for value in self.values(key))

    @property
    def is_crossed(self) -> bool:
        """Whether every combination of the axes' values is played."""
        return prod(len(self.values(key)) for key in self.axes) == len(self.scenarios)

    @property
    def grid(self) -> tuple[str, str] | None:
        """The two numbers that are crossed, if nothing else varies."""
        is_grid = len(self.axes) == 2 and self.is_crossed and all(map(self.is_numeric, self.axes))
        return (self.axes[0], self.axes[1]) if is_grid else None

    @property
    def sweep(self) -> tuple[str, str] | None:
        """The number that is stepped through, and any one factor that is crossed with it."""
        # Numbers of players are different games, and no steps along one line.
        numbers = [key for key in self.axes if key != PLAYERS and self.is_numeric(key)]
        swept = max(numbers, key=lambda key: len(self.values(key)), default="")
        if not swept or len(self.values(swept)) < _FEWEST_STEPS or not self.is_crossed:
            return None
        other, *more = [key for key in self.axes if key != swept] or [""]
        is_readable = not more and (not other or len(self.values(other)) <= _MOST_LINES)
        return (swept, other) if is_readable else None


def _fixed(value: object) -> object:
    """Make lists tuples, so that every value can be a key."""
    return tuple(map(_fixed, value)) if isinstance(value, list) else value
