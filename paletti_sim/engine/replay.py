"""Playing one game again, turn by turn, and keeping its events."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from paletti_sim.engine.batch import Outcomes, turn_by_turn
from paletti_sim.engine.game import MAX_SEATS, Game
from paletti_sim.engine.machine.sets import members
from paletti_sim.engine.outcome import NULL, OUTCOME
from paletti_sim.engine.recording import LOGGED_EVENT, event_fields, pillar_ids
from paletti_sim.engine.table import check_scoring
from paletti_sim.engine.worlds import tables_for
from paletti_sim.scenario.custom_rules import CustomRule
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.pieces import PER_COLOUR
from paletti_sim.scenario.worlds import of_game

Document = dict[str, Any]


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
    (_, tables), outcome = next(tables_for(scenario, [game])), np.zeros(1, OUTCOME)
    worlds, scenario = scenario.worlds, of_game(scenario, game)
    record: Game = tables[rotation]
    watcher, judged = None, dict[int, list[float]]()
    if judge:
        from paletti_sim.engine.learned.watching import Watcher

        watcher = Watcher(record, scenario, rotation, judge)
    with np.errstate(over="ignore"):
        turns = turn_by_turn(tables, rotation, seed, game, outcome, np.zeros((1, 1 + MAX_SEATS)))
        log = next(turns).tobytes()  # Bytes join far faster than records.
        pillars = _pillars(record)
        if watcher:
            watcher.forget()  # The set-up is judged once the colours are dealt.
        for entries in turns:
            for before, chances in watcher.judge_turn() if watcher else ():
                judged.setdefault(len(log) // LOGGED_EVENT.itemsize + before, chances)
            log += entries.tobytes()
    check_scoring(record, scenario, rotation)
    outcome["world"] = worlds.number_of(game) if worlds else NULL
    return Replay(pillars, event_documents(log, record, scenario.custom_rules), outcome, judged)


def event_documents(log: bytes, game: Game, rules: dict[str, CustomRule]) -> list[Document]:
    entries = np.frombuffer(log, LOGGED_EVENT)
    events: list[Document] = [{} for _ in range(len(entries))]
    fields = event_fields(entries, game, rules, np.asarray(game.tower.shapes))
    for name, (applies, values, meanings, lengths) in fields.items():
        if lengths is None:
            own = values[applies].tolist()
        else:
            own = [part.tolist() for part in np.split(values, lengths[applies].cumsum())[:-1]]
        for index, value in zip(applies.nonzero()[0].tolist(), own, strict=True):
            events[index][name] = value if meanings is None else meanings[value]
    return events


def _pillars(game: Game) -> list[Document]:
    owners = {
        index: seat
        for seat, player in enumerate(game.players, start=1)
        for index in members(player.pillars)
    }
    ids = pillar_ids(game)
    return [
        {
            "id": ids[index],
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
