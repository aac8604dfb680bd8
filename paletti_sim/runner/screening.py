"""Drawing worlds, and keeping those in which the default table still looks like the real game.

The bands are the published playing time and players' anecdotes. Each world tries draws of its own
in turn, so it depends neither on a seed nor on how many worlds there are.
"""

import json
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from paletti_sim import __version__
from paletti_sim.engine.outcome import NULL, Ending
from paletti_sim.runner.progress import spinner
from paletti_sim.runner.workers import Chunk, load_engine, map_in_order, play_chunk, usable_cores
from paletti_sim.scenario.catalogue import Setting, list_settings
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Range
from paletti_sim.scenario.hands import HANDS, Hands
from paletti_sim.scenario.layout import fallback_layout
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.rules import Floor
from paletti_sim.scenario.world_recipe import (
    DEFAULT_WORLDS,
    HAND_MODEL,
    MAX_WORLDS,
    Worlds,
    value_at,
)
from paletti_sim.scenario.worlds import with_settings
from paletti_sim.store.columns import Rows

# World n tries the draws from n times this onwards.
DRAWS_A_WORLD = 10_000
# Which of its draws each world keeps when nothing is set, measured or fitted.
DEFAULT_TRIES: tuple[int, ...] = (
    0, 18, 3, 3, 44, 4, 7, 4, 1, 0, 24, 10, 28, 9, 36, 3,
    12, 2, 7, 0, 9, 29, 1, 0, 0, 20, 1, 2, 13, 10, 4, 6,
    50, 4, 14, 13, 0, 3, 27, 3, 8, 1, 4, 6, 13, 10, 2, 31,
    16, 27, 7, 4, 4, 3, 0, 10, 5, 32, 5, 14, 20, 21, 42, 19,
)  # fmt: skip
SCREEN_GAMES = 300
_OWN_TABLE_GAMES = 4_000
# Draws whose hands are out of order cost next to nothing, and do not count.
_MOST_TABLES_A_WORLD = 200


@dataclass(frozen=True)
class PlausibleBand:
    name: str
    low: float
    high: float
    measure: Callable[[Rows], Any]
    unit: str = ""

    def admits(self, rows: Rows) -> bool:
        return bool(self.low <= self.measure(rows) <= self.high)

    def around(self, rows: Rows) -> "PlausibleBand":
        """Centre the band on these games, as nearly as its unit allows."""
        width = self.high - self.low
        low: float = max(0, round(self.measure(rows) - width / 2))
        low = min(low, 100 - width) if self.unit == "%" else low
        return replace(self, low=low, high=low + width)


def _median(column: str, low: float, high: float) -> PlausibleBand:
    return PlausibleBand(column, low, high, lambda rows: np.median(rows[column]))


def _percent(name: str, low: float, high: float, column: str, value: int) -> PlausibleBand:
    return PlausibleBand(name, low, high, lambda rows: 100 * np.mean(rows[column] == value), "%")


BANDS = (
    _median("minutes", 20, 30),
    _median("turns", 30, 60),
    _percent("collapse", 70, 95, "ending", Ending.COLLAPSE.value),
    _percent("red_laid", 10, 50, "top_floor", Floor.RED.value),
    _percent("no_winner", 0, 20, "winner", NULL),
    _median("ground_pillars", 3, 5),
)


def draw_worlds(
    scenarios: Collection[Scenario],
    given: Collection[str],
    count: int = DEFAULT_WORLDS,
    *,
    progress: bool = False,
) -> Worlds:
    """Draw the worlds for these scenarios. `given` has the full keys that the user set."""
    if not 1 <= count <= MAX_WORLDS:
        raise BadInputError(f"The number of worlds must be from 1 to {MAX_WORLDS:,}, not {count}.")
    screen = Screen.of(scenarios, given)
    plain = replace(screen, own_hands={}, other_pieces=())
    draws = default_draws() if plain == Screen.of([Scenario()], ()) else []
    if screen != plain or len(draws) < count:
        draws = _remembered(screen, dict(enumerate(draws, 1)), count, progress)
    return screen.recipe.model_copy(update={"draws": tuple(draws[:count])})


def default_draws() -> list[int]:
    return [number * DRAWS_A_WORLD + tries for number, tries in enumerate(DEFAULT_TRIES, 1)]


@dataclass(frozen=True)
class Screen:
    """All that decides which draws are kept."""

    recipe: Worlds
    table: Scenario  # the default one, under the user's own assumptions
    own_hands: dict[str, Hands]  # the other kinds that have a seat
    other_pieces: tuple[Pieces, ...]  # that must be set up too

    @classmethod
    def of(cls, scenarios: Collection[Scenario], given: Collection[str]) -> "Screen":
        own_hands = {
            seat.hands: each.hands[seat.hands]
            for each in scenarios
            for seat in each.seats
            if seat.hands not in HANDS
        }
        versions = _assumptions(scenarios, {*HANDS, *own_hands})
        ranges = {key: span for key, own in versions.items() if (span := _range(own, given))}
        is_open = _is_open(versions[HAND_MODEL], given)
        recipe = Worlds(ranges=ranges, draws=(0,), draws_hand_model=is_open)
        usual = {key: _usual(own) for key, own in versions.items()}
        pieces = list(dict.fromkeys(each.pieces for each in scenarios))
        table = with_settings(Scenario(), usual)
        if not can_be_set_up(table.pieces):  # Each scenario's own can, but a mixture may not.
            table = table.model_copy(update={"pieces": pieces[0]})
        return cls(recipe, table, own_hands, tuple(p for p in pieces if p != table.pieces))

    @cached_property
    def bands(self) -> tuple[PlausibleBand, ...]:
        """Move each band that the user's own assumptions miss to them, as the better guess."""
        rows = play_chunk(Chunk(self.table, 0, 0, _OWN_TABLE_GAMES))
        return tuple(band if band.admits(rows) else band.around(rows) for band in BANDS)

    def search(self, number: int, in_bands: int | None = None) -> int:
        """Find the first draw that a world can keep. `in_bands` is the first inside the bands."""
        faults, disorders, tables = Counter[str](), Counter[str](), 0
        for draw in range(in_bands or number * DRAWS_A_WORLD, (number + 1) * DRAWS_A_WORLD):
            if disorder := self._disorder(draw):
                disorders[disorder] += 1
                continue
            table = with_settings(self.table, self.recipe.settings_at(draw))
            found = self._misfits(table.pieces)
            if not found and draw != in_bands:
                found = self._misses(table, number, draw)
            if not found:
                return draw
            faults.update(found)
            if (tables := tables + 1) == _MOST_TABLES_A_WORLD:
                break
        ((cause, _),) = (faults if tables == _MOST_TABLES_A_WORLD else disorders).most_common(1)
        raise BadInputError(
            f"Too few plausible worlds are left under these assumptions: {cause}. Check the "
            "assumptions that you set, measured or fitted, or set fewer of them."
        )

    def _disorder(self, draw: int) -> str:
        """Say in what respect the steadier of two kinds of hands would no longer be so."""
        kinds, ranges = self.table.hands | self.own_hands, self.recipe.ranges
        for name in Hands.model_fields:
            before = {f"hands.{kind}.{name}": getattr(each, name) for kind, each in kinds.items()}
            after = before | {k: value_at(k, ranges[k], draw) for k in before if k in ranges}
            for one, other in combinations(before, 2):
                if (before[one] - before[other]) * (after[one] - after[other]) < 0:
                    return f"{one} and {other} do not keep their order"
        return ""

    def _misfits(self, pieces: Pieces) -> list[str]:
        drawn = {name: value for name, value in pieces if f"pieces.{name}" in self.recipe.ranges}
        for each in (self.table.pieces, *self.other_pieces):
            if not can_be_set_up(each.model_copy(update=drawn)):
                keys = (f"pieces.{name}" for name in each.model_dump(exclude_defaults=True))
                return [f"the pieces cannot be set up with this {' and '.join(keys)}"]
        return []

    def _misses(self, table: Scenario, number: int, draw: int) -> list[str]:
        script, _ = self.recipe.players_in(number)
        table = table.model_copy(update={"seats": (Seat(policy=script),) * table.players})
        rows = play_chunk(Chunk(table, draw, 0, SCREEN_GAMES))
        return [
            f"the default table, played by {script}, misses the band '{band.name}' of "
            f"{band.low:g} to {band.high:g}{band.unit}"
            for band in self.bands
            if not band.admits(rows)
        ]


def _assumptions(
    scenarios: Collection[Scenario], kinds: Collection[str]
) -> dict[str, list[Setting]]:
    """Each assumption as every scenario has it."""
    versions: dict[str, list[Setting]] = {}
    for scenario in scenarios:
        hands = {name: each for name, each in scenario.hands.items() if name in kinds}
        bare = scenario.model_copy(update={"hands": hands, "policies": {}, "handicaps": {}})
        for setting in list_settings(bare):
            if setting.group == "assumptions":
                versions.setdefault(setting.key, []).append(setting)
    return versions


def _is_open(versions: Sequence[Setting], given: Collection[str]) -> bool:
    first = versions[0]
    is_set = first.key in given or first.value != first.default
    is_shared = all(setting.value == first.value for setting in versions)
    return is_shared and (first.origin in ("fitted", "measured") or not is_set)


def _range(versions: Sequence[Setting], given: Collection[str]) -> Range | None:
    span = versions[0].plausible
    return span if span and span[0] < span[1] and _is_open(versions, given) else None


def _usual(versions: Sequence[Setting]) -> Any:
    """The value that most scenarios have, or else the default."""
    values = [setting.value for setting in versions]
    usual = next((v for v in values if 2 * values.count(v) > len(values)), versions[0].default)
    return tuple(map(tuple, usual)) if isinstance(usual, list) else usual  # An outline's corners.


@lru_cache(maxsize=4096)
def can_be_set_up(pieces: Pieces) -> bool:
    try:
        fallback_layout(pieces)
    except ValueError:
        return False
    return True


def _remembered(screen: Screen, in_bands: dict[int, int], count: int, progress: bool) -> list[int]:
    """Search only for the worlds that the cache lacks."""
    from paletti_sim.engine.machine.keeping import keep, read_kept  # Numba is slow to load.

    recipe = repr([__version__, [(band.low, band.high) for band in BANDS], screen])
    draws: list[int] = json.loads(read_kept("worlds", recipe) or "[]")
    if missing := range(len(draws) + 1, count + 1):
        load_engine(progress=progress)
        found = map_in_order(lambda n: screen.search(n, in_bands.get(n)), missing, usable_cores())
        with spinner("Drawing worlds", shown=progress), closing(found):
            draws += found
        keep("worlds", recipe, json.dumps(draws).encode())
    return draws
