"""The tables at which a net practises: who else sits there, and with which rules, pieces and hands.

Nothing here looks at who wins from which seat. `greedy`, `cautious` and `saboteur` are never
seated, so that they stay a fair test.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.fields import Choice, Section
from paletti_sim.scenario.handicaps import HAND_FACTORS, HANDICAPS, Handicap
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.learned import LEARNER, Exercise
from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario, Seat
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import (
    HOUSE_RULES,
    PRESETS,
    FirstHolderTopples,
    Floor,
    MarkerTies,
    Rules,
    WinRule,
)

Item = TypeVar("Item")
Part = TypeVar("Part", bound=Section)

_LEARNER = Policy(weights=LEARNER)
# Shares of the tables. Among themselves alone, four players drift to a style that scripts beat.
# But a net that has met the scripts needs more of itself, or a best reply finds it out.
_SELF_PLAY, _SELF_PLAY_TO_ADAPT, _WATCHED = 0.5, 0.8, 0.08
# Each game against itself teaches a net in every seat, so larger tables need fewer.
_SELF_PLAY_TO_FINISH = {2: 0.5, 3: 0.35, 4: 0.2}
_SCRIPTS = [POLICIES[name] for name in ("tactician",) * 3 + ("tuned",) * 5 + ("random",)]
_EARLIER_SELVES, _WHIMS = 0.25, (0.0, 0.0, 0.0, 0.5, 1.0)
# Shares of the tables of a net that is to know every rule.
_AT_HOME = 0.2
# Of the others. Each is drawn by itself, so most tables differ in more than one way.
_OTHER_RULES, _OTHER_HANDS, _OTHER_ASSUMPTIONS = 0.35, 0.15, 0.2
_WIN_RULES = [WinRule.LAST_BUILDER] * 4 + [WinRule.MOST_POINTS] * 3 + [WinRule.MARKER] * 9
_WIN_RULES_TO_FINISH = [WinRule.LAST_BUILDER] * 3 + _WIN_RULES
_RUNNER_UP, _TIES, _SEAT_BONUS, _OTHER_PIECES = 0.15, 0.15, 0.1, 0.25
_FAMILY, _HANDICAP_IN_FAMILY, _HANDICAP_ELSEWHERE, _EACH_HELP = 0.2, 0.6, 0.04, 0.3
# The shipped nets have met only these, and a bonus.
_HELPS = ("wins_ties", "wins_toppling", "unchallenged")
_BONUSES = (0, 1, 1, 2, 2, 3, 4, 6, 10, 20)
_SEAT_BONUSES = (0, 0, 0, 1, 1, 2, 3)
_PILLARS = (
    *[(1, 1, 1)] * 5, *[(1, 1, 2), (1, 1, 3)] * 3, (1, 2, 2), (0, 2, 3), (2, 1, 2), (1, 0, 3),
    (0, 0, 5), (0, 1, 2), (2, 2, 1), (2, 2, 0), (3, 1, 1), (0, 4, 0),
)  # fmt: skip
_FLOORS = (5, 5, 4, 4, 3)
_EACH_SWITCH, _TWO_PILLARS, _CONSTANT_HANDS = 0.12, 0.3, 0.2
_POINTS = ((1, 1, 1), (2, 2, 1), (2, 1, 1), (4, 2, 1), (5, 3, 1), (1, 2, 3))
_UNMET = {f"effort.{name}" for name in HAND_FACTORS}
_RANGES = {s.key: s.plausible for s in list_settings() if s.plausible and s.key not in _UNMET}


def is_practised(table: Scenario) -> bool:
    """Whether the shipped nets have met each of these rules, if not all of them together."""
    return (
        not table.live_rules
        and table.seated_handicaps <= {"bonus", *_HELPS}
        and table.rules.points in (Rules().points, *_POINTS)
        and table.pieces.pillars in _PILLARS
        and max(table.rules.seat_bonus[: table.players]) <= max(_SEAT_BONUSES)
    )


def against(table: Scenario, rival: Policy, place: int) -> Exercise:
    """Seat the learner as player 1 among rivals, `place` seats on."""
    own = place % table.players
    policies = [_LEARNER if seat == own else rival for seat in range(table.players)]
    return Exercise(_seated(table, table.seating(place), policies))


def at_large(
    table: Scenario, selves: Sequence[str], dice: Random, *, is_general: bool, is_adapted: bool
) -> Exercise:
    """Draw a table of the learner, scripts and earlier selves. A general one has any rules."""
    players, kind = table.players, dice.random()
    is_watched = is_general and kind > 1 - _WATCHED
    other = _one_of(_SCRIPTS, dice)
    later = _SELF_PLAY_TO_FINISH[players] if is_general else _SELF_PLAY_TO_ADAPT
    if kind < (later if is_adapted else _SELF_PLAY):
        learners = players
    elif is_watched:
        learners = _one_of([0] * players + [*range(players)], dice)
    else:
        learners = _one_of([1, *range(1, players)], dice)
        if dice.random() < _EARLIER_SELVES:
            other = Policy(weights=_one_of(selves, dice), whim=_one_of(_WHIMS, dice))
    order = sorted(range(players), key=lambda _: dice.random())
    if is_general and dice.random() >= _AT_HOME:
        table = _anywhere(table, _WIN_RULES_TO_FINISH if is_adapted else _WIN_RULES, dice)
    # Scripts play the other ways to win so badly that beating them teaches bad habits.
    if is_general and is_adapted and table.rules.win_rule is not WinRule.MARKER:
        learners = players
    seats = table.seating(_one_of(range(players), dice))
    policies = [_LEARNER if place < learners else other for place in order]
    return Exercise(_seated(table, seats, policies), is_watched)


def _seated(table: Scenario, seats: Sequence[Seat], policies: Sequence[Policy]) -> Scenario:
    """Keep these seats' hands and handicaps, and give them these policies."""
    named = {str(place): policy for place, policy in enumerate(policies)}
    own = tuple(s.model_copy(update={"policy": name}) for name, s in zip(named, seats, strict=True))
    return table.model_copy(update={"seats": own, "policies": named, "rotate": False})


def _anywhere(table: Scenario, win_rules: Sequence[WinRule], dice: Random) -> Scenario:
    pieces = table.pieces
    if dice.random() < _OTHER_PIECES:
        pieces = Pieces(pillars=_one_of(_PILLARS, dice), floors=_one_of(_FLOORS, dice))
    rules = _any_rules(dice) if dice.random() < _OTHER_RULES else table.rules
    rules = _with_house_rules(rules, pieces, _one_of(win_rules, dice), dice)
    changes: dict[str, Any] = {"pieces": pieces, "rules": rules}
    changes |= _any_players(table.players, dice)
    if dice.random() < _OTHER_ASSUMPTIONS:
        model = HandModel.CONSTANT if dice.random() < _CONSTANT_HANDS else HandModel.RESERVE
        effort = _plausible("effort", table.effort, dice)
        changes["effort"] = effort.model_copy(update={"hand_model": model})
        changes["hands"] = {n: _plausible(f"hands.{n}", each, dice) for n, each in HANDS.items()}
    return table.model_copy(update=changes)


def _any_rules(dice: Random) -> Rules:
    rules = _one_of([PRESETS["standard"], *PRESETS.values()], dice)
    changes: dict[str, Any] = {"upper_supports": 2 if dice.random() < _TWO_PILLARS else 3}
    for name, value in rules:
        if name in HOUSE_RULES or dice.random() >= _EACH_SWITCH:
            continue
        if isinstance(value, bool):
            changes[name] = not value
        elif isinstance(value, Floor):
            changes[name] = _one_of([Floor.BLUE, *Floor], dice)
        elif isinstance(value, Choice):
            printed = (each for each in type(value) if each is not FirstHolderTopples.RUNNER_UP)
            changes[name] = _one_of([each for each in printed if each != value], dice)
        elif name == "points":
            changes[name] = _one_of(_POINTS, dice)
    return rules.model_copy(update=changes)


def _with_house_rules(rules: Rules, pieces: Pieces, win_rule: WinRule, dice: Random) -> Rules:
    changes: dict[str, Any] = {
        "win_rule": win_rule,
        "marker_from": min(rules.marker_from, Floor(pieces.floors)),
    }
    if win_rule is WinRule.MARKER and dice.random() < _RUNNER_UP:
        changes["first_holder_topples"] = FirstHolderTopples.RUNNER_UP
    if dice.random() < _TIES:
        changes["marker_ties"] = MarkerTies.BUILDER
    if dice.random() < _SEAT_BONUS:
        changes["seat_bonus"] = tuple(_one_of(_SEAT_BONUSES, dice) for _ in range(4))
    return rules.model_copy(update=changes)


def _any_players(players: int, dice: Random) -> dict[str, Any]:
    """Draw everybody's hands, and perhaps a handicap for the first: a family's child."""
    is_family = dice.random() < _FAMILY
    kinds = ["child" if is_family else DEFAULT_HANDS, *[DEFAULT_HANDS] * (players - 1)]
    if not is_family and dice.random() < _OTHER_HANDS:
        drawn = [_one_of([*HANDS], dice) for _ in kinds]
        kinds = _one_of([drawn, drawn[:1] * players], dice)
    seats, handicaps = [Seat(hands=kind) for kind in kinds], dict(HANDICAPS)
    if dice.random() < (_HANDICAP_IN_FAMILY if is_family else _HANDICAP_ELSEWHERE):
        helps = {name: dice.random() < _EACH_HELP for name in _HELPS}
        handicaps["help"] = Handicap(bonus=_one_of(_BONUSES, dice), **helps)
        seats[0] = Seat(hands=kinds[0], handicap="help")
    return {"seats": tuple(seats), "handicaps": handicaps}


def _plausible(prefix: str, part: Part, dice: Random) -> Part:
    ranges = {name: _RANGES[key] for name, _ in part if (key := f"{prefix}.{name}") in _RANGES}
    values = {name: low + dice.random() * (high - low) for name, (low, high) in ranges.items()}
    return part.model_copy(update=values)


def _one_of(items: Sequence[Item], dice: Random) -> Item:
    """Python promises the same sequence in every version only for `random()`."""
    return items[int(dice.random() * len(items))]
