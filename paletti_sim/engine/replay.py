"""Playing one game again, turn by turn, and keeping its events."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from paletti_sim.engine.batch import Outcomes, seated_tables, write_outcome
from paletti_sim.engine.game import NOBODY, Event, EventKind, Game, NoFloor, Stage
from paletti_sim.engine.lookahead.turns import play_any_turn
from paletti_sim.engine.machine.sets import members
from paletti_sim.engine.outcome import OUTCOME
from paletti_sim.engine.play.set_up import set_up
from paletti_sim.engine.statics.shape import Pose, to_table
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.engine.table import check_scoring
from paletti_sim.scenario.custom_rules import CustomRule
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.pieces import PER_COLOUR

Document = dict[str, Any]

WITH_A_PILLAR = (EventKind.MOVE, EventKind.ABORT, EventKind.REMOVE, EventKind.COLLAPSE)
WITH_A_RISK = (EventKind.MOVE, EventKind.ABORT, EventKind.FLOOR, EventKind.COLLAPSE)


@dataclass(frozen=True)
class Replay:
    """Seats and colours count from 1 here, as they do in results."""

    pillars: list[Document]
    events: list[Document]
    outcome: Outcomes
    judged: dict[int, list[float]]  # each seat's chance to win, by the number of events so far


def replay_game(
    scenario: Scenario, seed: int, game: int, rotation: int = 0, judge: str = ""
) -> Replay:
    """Play a game again. `judge` is the id of weights that are to give the chances to win."""
    record: Game = seated_tables(scenario)[rotation]
    watcher, judged = None, dict[int, list[float]]()
    if judge:
        from paletti_sim.engine.learned.watching import Watcher

        watcher = Watcher(record, scenario, rotation, judge)
    with np.errstate(over="ignore"):
        set_up(record, seed, game)
        pillars, events = _pillars(record), turn_events(record, scenario)
        if watcher:
            watcher.forget()  # The set-up is judged once the colours are dealt.
        while not record.is_over:
            play_any_turn(record)
            for before, chances in watcher.judge_turn() if watcher else ():
                judged.setdefault(len(events) + before, chances)
            events += turn_events(record, scenario)
    check_scoring(record, scenario, rotation)
    outcome = np.zeros(1, OUTCOME)
    write_outcome(record, rotation, outcome, 0)
    return Replay(pillars, events, outcome, judged)


def turn_events(game: Game, scenario: Scenario | None = None) -> list[Document]:
    """`scenario` names the custom rules, if the game has any."""
    rules = list(scenario.custom_rules.items()) if scenario else []
    return [
        _event(game, event)
        | (_rule(game, event, *rules[event.during]) if event.kind == EventKind.RULE else {})
        for event in game.events[: game.event_count]
    ]


def _rule(game: Game, event: Event, name: str, rule: CustomRule) -> Document:
    barred = [_id_of(game, index) for index in members(event.barred)]
    own = {"rule": name, "then": rule.then.word, "amount": rule.amount}
    return own | ({"barred": barred} if barred else {})


def _pillars(game: Game) -> list[Document]:
    owners = {
        index: seat
        for seat, player in enumerate(game.players, start=1)
        for index in members(player.pillars)
    }
    return [
        {
            "id": _id_of(game, index),
            "colour": index // PER_COLOUR + 1,
            "owner": owners.get(index),
            "points": int(game.kit.points[index]),
            "radius": float(pillar.radius),
            "mass": float(pillar.mass),
            "x": float(pillar.x),
            "y": float(pillar.y),
        }
        for index, pillar in enumerate(game.tower.pillars)
        if game.kit.ranks >> index % PER_COLOUR & 1
    ]


def _event(game: Game, event: Event) -> Document:
    kind = EventKind(event.kind)
    document: Document = {
        "turn": int(game.turn),
        "time": float(event.time),
        "seat": None if event.seat == NOBODY else int(event.seat) + 1,
        "kind": kind.word,
    }
    if kind in WITH_A_PILLAR:
        document["pillar"] = _id_of(game, event.pillar)
    if kind in WITH_A_RISK:
        document |= {"seen_risk": float(event.risk.seen), "true_risk": float(event.risk.true)}
    if kind == EventKind.MOVE:
        document |= {"level": int(event.level), "x": float(event.x), "y": float(event.y)}
        document["on"] = _id_of(game, event.on)
    elif kind == EventKind.ABORT:
        document["on_purpose"] = bool(event.on_purpose)
    elif kind == EventKind.PROPOSE:
        document["no_floor"] = NoFloor(event.no_floor).word if event.no_floor else None
    elif kind == EventKind.FLOOR:
        document |= _floor(game, int(event.level))
    elif kind == EventKind.COLLAPSE:
        document["during"] = Stage(event.during).word
        if event.during == Stage.TOPPLE:
            document |= {"during": Stage.PULL.word, "on_purpose": True}
    return document


def _floor(game: Game, level: int) -> Document:
    shape, storey = game.tower.shapes[level - 1], game.tower.storeys[level - 1]
    pose = Pose(storey.x, storey.y, storey.cosine, storey.sine)
    outline = [list(to_table(pose, edge.x, edge.y)) for edge in shape.edges[: shape.corners]]
    return {"level": level, "outline": outline, "mass": float(shape.mass)}


def _id_of(game: Game, index: int) -> int | None:
    """Number the pillars in play from 0, without the gaps that a smaller set leaves."""
    colour, rank = divmod(int(index), PER_COLOUR)
    return None if index == NO_PILLAR else colour * int(game.kit.ranks).bit_count() + rank
