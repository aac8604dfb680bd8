"""Towers from played games, each with one more pillar pulled at random."""

import random
from collections.abc import Iterator
from itertools import count, product
from typing import Any

from paletti_sim.engine.replay import Replay, replay_game
from paletti_sim.scenario.building import build_scenario
from validation.bodies import Tower

POLICIES = ("tactician", "cautious", "greedy", "saboteur", "random")
HANDS = ("casual", "expert")
PLAYERS = (2, 3, 4)


def pulled_towers(seed: int) -> Iterator[Tower]:
    """Without end, one tower a game, and none passed over."""
    chance = random.Random(seed)
    scenarios = [
        build_scenario({"players": players, "seats": [f"{policy}:{hands}"]})
        for players, hands, policy in product(PLAYERS, HANDS, POLICIES)
    ]
    for game in count():
        positions = list(standing_towers(replay_game(chance.choice(scenarios), seed, game)))
        # Games spend most of their time low down, so every other one gives its last position.
        tower = positions[-1] if game % 2 else chance.choice(positions)
        top = len(tower["floors"])
        below = [index for index, pillar in enumerate(tower["pillars"]) if pillar["level"] < top]
        yield _tower(tower["floors"], dict(enumerate(tower["pillars"])), chance.choice(below))


def standing_towers(replay: Replay) -> Iterator[Tower]:
    """The tower after each event that changed it."""
    floors: list[dict[str, Any]] = []
    pillars = {pillar["id"]: pillar | {"level": 0, "on": None} for pillar in replay.pillars}
    for event in replay.events:
        if event["kind"] == "floor":
            floors.append({"outline": event["outline"], "mass": event["mass"]})
        elif event["kind"] == "move":
            pillars[event["pillar"]] |= {key: event[key] for key in ("level", "x", "y", "on")}
        elif event["kind"] == "remove":
            del pillars[event["pillar"]]
        else:
            continue
        yield _tower(floors, pillars)


def _tower(
    floors: list[dict[str, Any]], pillars: dict[int, dict[str, Any]], without: int | None = None
) -> Tower:
    """A copy in which `on` is a place in the list, rather than a key of `pillars`."""
    kept = [key for key in pillars if key != without]
    places = {key: place for place, key in enumerate(kept)}
    return {
        "floors": list(floors),
        "pillars": [pillars[key] | {"on": places.get(pillars[key]["on"])} for key in kept],
    }
