"""Games' events, recorded in one array, and read from it a field at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from paletti_sim.engine.game import MAX_SEATS, Event, EventKind, Game, NoFloor, Phase
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.records import Records, layout_of
from paletti_sim.engine.machine.sets import has
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.tower import FLOORS
from paletti_sim.scenario.custom_rules import CustomRule, Then
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.pieces import PER_COLOUR

Array = np.ndarray[Any, Any]

WITH_A_PILLAR = (EventKind.MOVE, EventKind.ABORT, EventKind.REMOVE, EventKind.COLLAPSE)
WITH_A_RISK = (EventKind.MOVE, EventKind.ABORT, EventKind.FLOOR, EventKind.COLLAPSE)
# NOBODY, like NO_PILLAR, is an index from the end.
_SEATS = (*range(1, MAX_SEATS + 1), None)
_PHASES = [(Phase.PULL if phase is Phase.TOPPLE else phase).word for phase in Phase]


class LoggedEvent(Protocol):
    """An event, with what only the game knew at the time. A game's first is alone in turn 0."""

    event: Event
    turn: int
    points: int  # for moving a pillar of one's own
    cosine: float  # of a floor
    sine: float


LOGGED_EVENT = layout_of(LoggedEvent)


class Field(NamedTuple):
    """One field of many events. It has a value for each, which counts only where it applies."""

    applies: Array
    values: Array
    meanings: Sequence[object] | None = None  # if the values are indices
    lengths: Array | None = None  # if each event has a list of the values


@compiled
def record_turn(game: Game, log: Records, count: int) -> int:
    """Add a turn's events to the `count` so far. Those that do not fit are only counted."""
    for index in range(min(game.event_count, len(log) - count)):
        entry, event = log[count + index], game.events[index]
        entry.event, entry.turn, entry.points = event, game.turn, 0
        if event.kind == EventKind.MOVE and has(game.players[event.seat].pillars, event.pillar):
            entry.points = game.kit.points[event.pillar]
            entry.points += game.players[event.seat].handicap.pillar_bonus
        elif event.kind == EventKind.FLOOR:
            storey = game.tower.storeys[event.level - 1]
            entry.cosine, entry.sine = storey.cosine, storey.sine
    return count + game.event_count


def pillar_ids(game: Game) -> list[int]:
    """Number the pillars in play from 0, without the gaps that a smaller set leaves."""
    ranks = int(game.kit.ranks).bit_count()
    return [index // PER_COLOUR * ranks + index % PER_COLOUR for index in range(PILLARS)]


def event_fields(
    log: Records, game: Game, rules: dict[str, CustomRule], shapes: Records, world: Array | int = 0
) -> dict[str, Field]:
    """The fields that users see, of events from any games with the set of pillars of `game`.

    `shapes` has the floors of one world after another, and `world` is each event's place there.
    """
    event, every, ids = log["event"], np.ones(len(log), bool), pillar_ids(game)
    kind, during, level = (event[name].copy() for name in ("kind", "during", "level"))
    is_a = kind == np.arange(len(EventKind))[:, None]
    moves, floors, ruled = is_a[EventKind.MOVE], is_a[EventKind.FLOOR], is_a[EventKind.RULE]
    risky, falls = is_a[list(WITH_A_RISK)].any(axis=0), is_a[EventKind.COLLAPSE]
    topples = falls & (during == Phase.TOPPLE)
    shape = (world * FLOORS + level - 1) * floors
    reasons = [reason.word if reason else None for reason in NoFloor]
    return {
        "turn": Field(every, log["turn"]),
        "time": Field(every, event["time"]),
        "seat": Field(every, event["seat"], _SEATS),
        "kind": Field(every, kind, EventKind.words()),
        "pillar": Field(is_a[list(WITH_A_PILLAR)].any(axis=0), event["pillar"], [*ids, None]),
        "seen_risk": Field(risky, event["risk"]["seen"]),
        "true_risk": Field(risky, event["risk"]["true"]),
        "level": Field(moves | floors, level),
        "x": Field(moves, event["x"]),
        "y": Field(moves, event["y"]),
        "on": Field(moves, event["on"], [*ids, None]),
        "outline": _outlines(log, floors, shapes, shape[floors]),
        "mass": Field(floors, shapes["mass"][shape]),
        "during": Field(falls, during, _PHASES),
        "on_purpose": Field(is_a[EventKind.ABORT] | topples, event["on_purpose"] | topples),
        "second_try": Field(risky & event["is_second_try"], every),
        "no_floor": Field(is_a[EventKind.PROPOSE], event["no_floor"], reasons),
        "rule": Field(ruled, during, list(rules)),
        "then": Field(ruled, during, [rule.then.word for rule in rules.values()]),
        "amount": Field(ruled, during, [rule.amount for rule in rules.values()]),
        "barred": _barred(event["barred"] * ruled, ids),
    }


def standing_fields(log: Records, scenario: Scenario) -> dict[str, Field]:
    """The scores and the holder after each event of whole games, each in all its rotations."""
    kind, seat, starts = log["event"]["kind"].copy(), log["event"]["seat"].copy(), log["turn"] == 0
    rules, every = scenario.custom_rules.values(), np.ones(len(log), bool)
    rule = np.where(kind == EventKind.RULE, log["event"]["during"], len(rules))
    gains = log["points"] + np.array([*(each.amount for each in rules), 0])[rule]
    kept = np.array([*(each.amount * (each.then is Then.LASTING_POINTS) for each in rules), 0])
    start, floor, marker = (
        np.maximum.accumulate(np.arange(len(log)) * marks)
        for marks in (starts, kind == EventKind.FLOOR, starts | (kind == EventKind.MARKER))
    )
    handicaps = [scenario.handicaps_by_seat(rotation) for rotation in range(scenario.rotations)]
    rotation, fields = (np.cumsum(starts) - 1) % scenario.rotations, {}
    for each in range(scenario.players):
        gained, lasting = (np.cumsum(points * (seat == each)) for points in (gains, kept[rule]))
        bonus = np.array([own[each].bonus for own in handicaps])[rotation]
        score = bonus + lasting[floor] - lasting[start] + gained - gained[floor]
        fields[f"score_{each + 1}"] = Field(every, score)
    return fields | {"holder": Field(every, seat[marker], _SEATS)}


def _outlines(log: Records, floors: Array, shapes: Records, storey: Array) -> Field:
    laid, lengths = log[floors], np.zeros(len(log), int)
    lengths[floors] = corners = shapes["corners"][storey]
    is_corner = np.arange(shapes["edges"].shape[1]) < corners[:, None]
    x, y = (shapes["edges"][axis][storey][is_corner] for axis in "xy")
    pose = (laid["event"]["x"], laid["event"]["y"], laid["cosine"], laid["sine"])
    at_x, at_y, cosine, sine = (np.repeat(part, corners) for part in pose)
    points = np.column_stack((at_x + x * cosine - y * sine, at_y + x * sine + y * cosine))
    return Field(floors, points, lengths=lengths)


def _barred(sets: Array, ids: list[int]) -> Field:
    bans, lengths = sets != 0, np.zeros(len(sets), int)
    is_barred = sets[bans, None] >> np.arange(PILLARS) & 1
    lengths[bans] = is_barred.sum(axis=1)
    return Field(bans, np.array(ids)[is_barred.nonzero()[1]], lengths=lengths)
