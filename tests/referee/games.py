"""Games from the simulator, for the referee to read."""

import json
import re
from itertools import accumulate, groupby

from paletti_sim.engine.batch import play_games
from paletti_sim.engine.replay import replay_game
from paletti_sim.replays.stored import StoredGame
from paletti_sim.store.parquet import stored_rows
from tests.referee.room import has_any_room
from tests.referee.tower import Tower

TURNS = {
    "knock-out": "object move remove",
    "forfeit": "object abort move remove",
    "aborted forfeit": "object abort abort",
    "floor after a challenge": "object .*floor",
    "stolen turn": "interrupt move .",
    "skipped turn": "interrupt move$",
    "aborted interrupt": "interrupt abort",
}


def documents(scenario, seed, first, count):
    """As `paletti replay --json` prints them: the row from a batch, the events from a replay."""
    for row in stored_rows("run", play_games(scenario, seed, first, count)):
        replay = replay_game(scenario, seed, row["game"], row["rotation"])
        document = StoredGame(scenario, seed, row, replay.pillars, replay.events).to_json()
        yield json.loads(json.dumps(document, allow_nan=False))


def moments(game):
    """Each event, with its index and the tower before it."""
    towers = accumulate(game["events"], Tower.after, initial=Tower.as_set_up(game))
    return zip(range(len(game["events"])), game["events"], towers, strict=False)


def sights(game):
    """The uncommon things that happen in a game."""
    row, events = game["result"], game["events"]
    seen = {row["ending"], f"floor {row['top_floor']}"}
    if row["ending"] == "collapse":
        seen |= {f"collapse in {row['collapse_during']}", f"failed {events[-1]['during']}"}
    if row["two_pillar_floors"]:
        seen.add("two-pillar floor")
    if row["holder"] and row["holder"] == row["culprit"]:
        seen.add("holder topples" if row["previous_holder"] else "first holder topples")
    if any(event.get("on") is not None for event in events):
        seen.add("stack")
    *_, (_, _, tower) = moments(game)
    if not has_any_room(tower, max(tower.pillars.values(), key=lambda pillar: pillar.radius)):
        seen.add("no room")
    for _, turn in groupby(events, key=lambda event: event["turn"]):
        kinds = " ".join(event["kind"] for event in turn)
        seen |= {name for name, pattern in TURNS.items() if re.search(pattern, kinds)}
    return seen
