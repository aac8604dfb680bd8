"""Changing a laid table from one world to the next.

A world may get only a few dozen games at a time, which take less than laying a table does. So all
that a world changes is worked out once, and then copied in as bytes.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple

import numpy as np

from paletti_sim.engine.machine.keeping import keep, read_kept
from paletti_sim.engine.machine.records import Records, fill
from paletti_sim.engine.table import GAME, Games, cut_pieces, lay_tables, seat_players
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.handicaps import HAND_FACTORS
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.world_recipe import Worlds
from paletti_sim.scenario.worlds import with_players_of, with_settings

_HANDS = GAME["players"].base["hands"]
# Threads come to a new world together, and only one of them need cut its pieces.
_CUTTING = Lock()


class _Drawn(NamedTuple):
    """A world's assumptions. The last three are bytes."""

    sections: dict[str, object]  # those that nets are told of
    pieces: Pieces
    effort: Records
    timing: Records
    hands: Records  # of each kind


def tables_for(scenario: Scenario, games: Iterable[int]) -> Iterator[tuple[Scenario, Games]]:
    """Give the tables for each game index in turn, with a scenario that says who sits at them.

    They are the same records every time, changed in place.
    """
    tables, worlds = lay_tables(scenario), scenario.worlds
    if worlds is None:
        _seat_nets(tables, scenario)
        yield from ((scenario, tables) for _ in games)
        return
    drawn_at, kinds = _drawing(scenario, worlds), list(scenario.hands)
    seatings = map(scenario.seating, range(scenario.rotations))
    kind_by_seat = np.array([[kinds.index(seat.hands) for seat in each] for each in seatings])
    has_factors = not scenario.seated_handicaps.isdisjoint(HAND_FACTORS)
    parts = tables["effort"], tables["timing"], tables["players"], tables["kit"]["points"]
    effort, timing, players, points = map(_bytes_of, parts)
    hands = _bytes_of(tables["players"]["hands"])[:, : scenario.players]
    pieces, own_points, has_nets = _parts_for_pieces(tables), points.copy(), bool(scenario.nets)
    seated: dict[tuple[str, str], tuple[Scenario, Records]] = {}
    for number in map(worlds.number_of, games):
        script, net = worlds.players_in(number)
        if (names := (script, net * has_nets)) not in seated:
            table, players[:] = with_players_of(scenario, number), 0
            seat_players(tables, table)
            _seat_nets(tables, table)
            seated[names] = table, players.copy()
        table, players[:] = seated[names]
        drawn = drawn_at(worlds.draws[number - 1])
        effort[:], timing[:], hands[:] = drawn.effort, drawn.timing, drawn.hands[kind_by_seat]
        for part, own in zip(pieces, _cut_once(drawn.pieces), strict=True):
            part[:] = own
        points[:] = own_points
        if has_factors:
            _handicap_hands(hands, table.model_copy(update=drawn.sections))
        if has_nets:
            _tell_nets(tables, table.model_copy(update=drawn.sections))
        yield table, tables


def _handicap_hands(hands: Records, scenario: Scenario) -> None:
    by_player = _as_bytes([*map(scenario.hands_of, scenario.seats)], _HANDS)
    hands[:] = by_player[np.arange(scenario.players) - np.arange(len(hands))[:, None]]


def _seat_nets(tables: Games, scenario: Scenario) -> None:
    if scenario.nets:
        from paletti_sim.engine.learned.seating import seat_policies

        seat_policies(tables, scenario)


def _tell_nets(tables: Games, scenario: Scenario) -> None:
    """A net is told the players in order from its own seat, which no rotation changes."""
    from paletti_sim.engine.learned.setting import setting_of

    settings, seats, setting = tables["players"]["setting"], scenario.seats, None
    for player, seat in enumerate(seats):
        if scenario.policies[seat.policy].weights:
            if setting is None or seats != seats[:1] * len(seats):
                setting = np.array(setting_of(scenario, seats, player), np.float32)
            for rotation in range(len(tables)):
                settings[rotation, (player + rotation) % len(seats)] = setting


def _drawing(scenario: Scenario, worlds: Worlds) -> Callable[[int], _Drawn]:
    sections = (
        ("pieces", scenario.pieces),
        ("effort", scenario.effort),
        ("timing", scenario.timing),
    )
    recipe = tuple(worlds.ranges.items()), worlds.draws_hand_model
    return _shared_drawing(sections, tuple(scenario.hands.items()), *recipe)


@lru_cache(maxsize=16)
def _shared_drawing(
    sections: tuple[tuple[str, Section], ...],
    hands: tuple[tuple[str, Section], ...],
    ranges: tuple[tuple[str, tuple[float, float]], ...],
    draws_hand_model: bool,
) -> Callable[[int], _Drawn]:
    """Scenarios that differ only in their rules and players share their worlds' assumptions."""
    start = Scenario().model_copy(update=dict(sections) | {"hands": dict(hands)})
    recipe = Worlds(ranges=dict(ranges), draws=(0,), draws_hand_model=draws_hand_model)

    @cache
    def drawn_at(draw: int) -> _Drawn:
        own = with_settings(start, recipe.settings_at(draw))
        return _Drawn(
            {"effort": own.effort, "hands": own.hands},
            own.pieces,
            _as_bytes([own.effort], GAME["effort"]),
            _as_bytes([own.timing], GAME["timing"]),
            _as_bytes([*own.hands.values()], _HANDS),
        )

    return drawn_at


@lru_cache(maxsize=512)  # 25 kB each
def _cut_once(pieces: Pieces) -> list[Records]:
    """Cutting takes as long as several hundred games, so the pieces are kept on disk too."""
    parts, recipe = _parts_for_pieces(np.zeros(1, GAME)), pieces.model_dump_json()
    with _CUTTING:
        if not (content := read_kept("pieces", recipe)):
            cut = _parts_for_pieces(cut_pieces(pieces).view(GAME))
            keep("pieces", recipe, content := b"".join(part.tobytes() for part in cut))
    ends = np.cumsum([part.size for part in parts])
    split = np.split(np.frombuffer(content, np.uint8), ends[:-1])
    return [own.reshape(part.shape) for own, part in zip(split, parts, strict=True)]


def _parts_for_pieces(tables: Games) -> list[Records]:
    in_tower = (tables["tower"][name] for name in ("pillars", "columns", "shapes"))
    return [_bytes_of(part) for part in (tables["kit"], *in_tower)]


def _as_bytes(sections: list[Section], layout: np.dtype[np.void]) -> Records:
    records = np.zeros(len(sections), layout)
    for record, section in zip(records, sections, strict=True):
        fill(record, section)
    return _bytes_of(records)


def _bytes_of(part: Records) -> Records:
    """A view with one more axis. NumPy copies bytes far faster than it does records."""
    return part[..., None].view(np.uint8)
