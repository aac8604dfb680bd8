"""Playing a scenario across worlds, and the plain scenario that it is in each of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.handicaps import HAND_FACTORS
from paletti_sim.scenario.learned import with_shipped
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.world_recipe import HAND_MODEL, Worlds


def with_worlds(scenario: Scenario, worlds: Worlds) -> Scenario:
    """Have a scenario played across worlds, and define the shipped nets that they seat."""
    scenario = scenario.model_copy(update={"worlds": worlds})
    return with_shipped(scenario, scenario.seated_policies)


def idle_factors(tables: Iterable[Scenario]) -> set[str]:
    """Give the keys of the guesses about handicaps that nobody at these tables has."""
    seated = {key for table in tables for key in table.seated_handicaps}
    return {f"effort.{key}" for key in HAND_FACTORS if key not in seated}


def without_idle_factors(worlds: Worlds, tables: Iterable[Scenario]) -> Worlds:
    idle = idle_factors(tables)
    ranges = {key: own for key, own in worlds.ranges.items() if key not in idle}
    return worlds.model_copy(update={"ranges": ranges})


def in_world(scenario: Scenario, number: int) -> Scenario:
    """Give the plain scenario that plays one world's games."""
    settings = _worlds_of(scenario).world(number).settings
    return with_settings(with_players_of(scenario, number), settings)


def with_players_of(scenario: Scenario, number: int) -> Scenario:
    """Seat a world's script and net. A script with a trick keeps its name and that trick."""
    worlds = _worlds_of(scenario)
    script, net = worlds.players_in(number)
    swaps = dict.fromkeys(worlds.careful[:1], script) | dict.fromkeys(worlds.strong[:1], net)
    seats, policies = [], dict(scenario.policies)
    for seat in scenario.seats:
        name = seat.policy
        if script and (trick := scenario.policies[name].trick):
            policies[name] = scenario.policies[script].model_copy(update={"trick": trick})
        else:
            name = swaps.get(name, name)
        seats.append(seat.model_copy(update={"policy": name}))
    return scenario.model_copy(update={"seats": tuple(seats), "policies": policies, "worlds": None})


def _worlds_of(scenario: Scenario) -> Worlds:
    if scenario.worlds is None:
        raise ValueError("This scenario is not played across worlds.")
    return scenario.worlds


def of_game(scenario: Scenario, game: int) -> Scenario:
    """Give the plain scenario that plays a game index, with worlds or without."""
    return in_world(scenario, scenario.worlds.number_of(game)) if scenario.worlds else scenario


def with_settings(scenario: Scenario, settings: Mapping[str, Any]) -> Scenario:
    """Put assumptions, by their full keys, in place of the scenario's own. Nothing is checked."""
    changes = defaultdict[str, dict[str, Any]](dict)
    for key, value in settings.items():
        section, _, name = key.rpartition(".")
        changes[section][name] = HandModel.parse(value) if key == HAND_MODEL else value
    parts: dict[str, Any] = {
        section: getattr(scenario, section).model_copy(update=changes[section])
        for section in ("pieces", "effort", "timing")
    }
    parts["hands"] = {
        name: hands.model_copy(update=changes[f"hands.{name}"])
        for name, hands in scenario.hands.items()
    }
    return scenario.model_copy(update=parts)
