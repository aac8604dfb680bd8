"""Paired games are the same game until the changed rule first matters.

Players who weigh a rule before it applies would hide a fault in the pairing, so the tables here
leave out those weights, or seat players who choose by whim.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

import numpy as np
import pytest
import shapely

from paletti_sim.engine.batch import play_games
from paletti_sim.engine.replay import replay_game
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.fields import Choice
from paletti_sim.scenario.rules import Floor, Rules

SEED = 1
BATCH = 50
MOST_GAMES = 2000
REPLAYED = 12
RISKS = {"seen_risk": None, "true_risk": None}  # these may differ while the events do not
REASONS = {"on_purpose": None, "no_floor": None}  # and so may these


@dataclass
class Parting:
    """Two games, up to their first differing event. A game that has ended has an empty one."""

    pillars: list
    other_pillars: list
    past: list
    next: dict
    other_next: dict

    @property
    def kinds(self):
        return [event["kind"] for event in self.past]

    @property
    def top(self):
        return self.kinds.count("floor")

    def is_neutral(self, event):
        return event.get("pillar") is not None and self.pillars[event["pillar"]]["owner"] is None


def parting_of(first, second):
    for index, (one, other) in enumerate(zip_longest(first.events, second.events, fillvalue={})):
        if one | RISKS | REASONS != other | RISKS | REASONS:
            return Parting(first.pillars, second.pillars, first.events[:index], one, other)
    return None


def orange_is_next_or_laid(parting):
    return parting.top >= Floor.YELLOW


def a_floor_has_no_support_to_spare(parting):
    places = {pillar["id"]: (0, pillar["x"], pillar["y"]) for pillar in parting.pillars}
    for event in parting.past:
        if event["kind"] == "move":
            places[event["pillar"]] = event["level"], event["x"], event["y"]
        elif event["kind"] == "remove":
            del places[event["pillar"]]
    level, x, y = np.array(list(places.values())).T
    supports = (
        shapely.contains_xy(shapely.Polygon(floor["outline"]), x, y) & (level == floor["level"] - 1)
        for floor in parting.past
        if floor["kind"] == "floor"
    )
    return any(under.sum() <= 3 for under in supports)


def a_floor_is_being_laid(parting):
    return parting.kinds[-1] == "propose" and parting.next.get("kind") != "object"


def the_same_pull_slips_in_one_game(parting):
    one, other = parting.next, parting.other_next
    same_pull = all(one[key] == other[key] for key in ("turn", "seat", "pillar"))
    other_risk = any(one[key] != other[key] for key in RISKS)
    return same_pull and other_risk and {one["kind"], other["kind"]} != {"move"}


def a_floor_has_followed_an_abort(parting):
    kinds = parting.kinds
    return "abort" in kinds and "floor" in kinds[kinds.index("abort") :]


def a_pillar_is_on_red(parting):
    return any(event["kind"] == "move" and event["level"] == Floor.RED for event in parting.past)


def somebody_objects(parting):
    return parting.next["kind"] == "object"


def an_objector_has_just_aborted(parting):
    turn = parting.past[-1]["turn"]
    return ("object", "abort") in pairwise(e["kind"] for e in parting.past if e["turn"] == turn)


def a_neutral_is_on_top(parting):
    return any(parting.is_neutral(e) and e.get("level") == parting.top for e in parting.past)


def a_duty_has_been_tried(parting):
    return any(map(parting.is_neutral, parting.past))


def a_duty_arises(parting):
    return parting.is_neutral(parting.next)


def an_interrupt_has_just_worked(parting):
    return parting.kinds[-2:] == ["interrupt", "move"]


def somebody_interrupts(parting):
    return parting.next["kind"] == "interrupt"


def the_colours_are_dealt_differently(parting):
    return parting.pillars != parting.other_pillars


def the_marker_moves_in_one_game(parting):
    return "marker" in (parting.next.get("kind"), parting.other_next.get("kind"))


def green_is_laid(parting):
    return parting.top >= Floor.GREEN


@dataclass
class Switch:
    key: str
    value: object
    can_matter: Callable[[Parting], bool]
    table: dict = field(default_factory=dict)
    spares_some_games: bool = True


THREE = {"players": 3}
# An abort on purpose would pick its pillar by points and risk.
BY_WHIM = {"seats": ["random"], "policies.random.abort": -10}
INTERRUPTING = THREE | {"seats": ["random"]}
NO_TRAPS = {"policies.tactician.trap": 0, "policies.tactician.keep_free": 0}
SWITCHES = [
    Switch("upper_supports", 2, orange_is_next_or_laid),
    Switch("support_rule", "always", a_floor_has_no_support_to_spare, NO_TRAPS),
    Switch("floor_overhang", False, a_floor_is_being_laid),
    Switch("lifting", "hook", the_same_pull_slips_in_one_game, BY_WHIM),
    Switch("lifting", "none", the_same_pull_slips_in_one_game, BY_WHIM),
    Switch("abort_lock", "until-next-floor", a_floor_has_followed_an_abort),
    Switch("red_stacking", False, a_pillar_is_on_red),
    Switch("challenges", False, somebody_objects, {"policies.tactician.exposure": 0}),
    Switch("failed_challenge", "forfeit-and-floor", an_objector_has_just_aborted),
    Switch("neutral", "each-turn", a_neutral_is_on_top, THREE, spares_some_games=False),
    Switch("neutral", "all-first", a_duty_has_been_tried, THREE, spares_some_games=False),
    Switch("neutral", "never", a_duty_arises, THREE, spares_some_games=False),
    Switch("neutral_interrupt", "skip-turn", an_interrupt_has_just_worked, INTERRUPTING),
    Switch("neutral_interrupt", "off", somebody_interrupts, INTERRUPTING),
    Switch("two_player", "one-colour", the_colours_are_dealt_differently, {"players": 2}, False),
    Switch("colour_choice", "random", the_colours_are_dealt_differently),
    Switch("points", [1, 1, 1], the_marker_moves_in_one_game, BY_WHIM),
    Switch("marker_from", "blue", the_marker_moves_in_one_game, BY_WHIM, spares_some_games=False),
    Switch("marker_ties", "builder", the_marker_moves_in_one_game, BY_WHIM),
    Switch("seat_bonus", [0, 1], the_marker_moves_in_one_game, BY_WHIM),
    Switch("marker_from", "yellow", green_is_laid, spares_some_games=False),
    Switch("marker_from", "orange", green_is_laid, spares_some_games=False),
    Switch("marker_from", "red", green_is_laid, spares_some_games=False),
]


def layout(replay):
    return [(pillar["x"], pillar["y"]) for pillar in replay.pillars], replay.events[0]


@pytest.mark.parametrize("switch", SWITCHES, ids=lambda switch: f"{switch.key}={switch.value}")
def test_paired_games_part_no_earlier_than_the_rule_can_matter(switch):
    scenarios = [build_scenario(switch.table | rule) for rule in ({}, {switch.key: switch.value})]
    changed, same = [], []
    for first in range(0, MOST_GAMES, BATCH):
        before, after = (play_games(scenario, SEED, first, BATCH) for scenario in scenarios)
        changed += before["game"][before["trace"] != after["trace"]].tolist()
        same += before["game"][before == after].tolist()
        if len(changed) >= REPLAYED and (same or not switch.spares_some_games):
            break
    else:
        pytest.fail(f"{len(changed)} games changed and {len(same)} stayed the same")
    for game in changed[:REPLAYED]:
        one, other = (replay_game(scenario, SEED, game) for scenario in scenarios)
        assert layout(one) == layout(other)
        assert switch.can_matter(parting_of(one, other)), f"game {game}"
    for game in same[:2]:
        assert parting_of(*(replay_game(scenario, SEED, game) for scenario in scenarios)) is None


def test_a_first_holder_who_wins_by_toppling_changes_only_that_result():
    before, after = (
        play_games(build_scenario({"first_holder_topples": value}), SEED, 0, 1000)
        for value in ("no-winner", "wins")
    )
    toppled = (before["marker_changes"] == 1) & (before["culprit"] == before["holder"])
    assert toppled.any()
    assert (before["trace"] == after["trace"]).all()
    assert ((before != after) == toppled).all()


ENDINGS = [
    ("first_holder_topples", "runner-up"),
    ("win_rule", "last-builder"),
    ("win_rule", "most-points"),
]


@pytest.mark.parametrize(("key", "value"), ENDINGS)
def test_another_way_to_win_changes_only_the_winner_among_players_who_ignore_it(key, value):
    before, after = (
        play_games(build_scenario(BY_WHIM, rule), SEED, 0, 200) for rule in ({}, {key: value})
    )
    assert (before["trace"] == after["trace"]).all()
    assert (before["winner"] != after["winner"]).any()


@pytest.mark.parametrize(
    "rule", [{"neutral": "all-first"}, {"neutral_interrupt": "off"}, {"two_player": "one-colour"}]
)
def test_a_rule_for_another_player_count_changes_no_game(rule):
    before, after = (play_games(build_scenario(each), SEED, 0, BATCH) for each in ({}, rule))
    assert (before == after).all()


def test_every_value_of_every_switch_is_paired_here():
    paired = {(switch.key, str(switch.value)) for switch in SWITCHES}
    paired |= {("first_holder_topples", "wins"), *ENDINGS}
    assert {key for key, _ in paired} == set(Rules.model_fields)
    for key, default in Rules():
        if isinstance(default, Choice):
            assert {(key, value.word) for value in type(default) if value != default} <= paired
