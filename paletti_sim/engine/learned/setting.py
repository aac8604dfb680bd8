"""What a net is told before play: the rules, the pieces, and everybody's hands and handicap.

Each input is 0 under the standard rules with casual hands, so that it costs nothing there, and so
that a net which never met a switch ignores it.
"""

from collections.abc import Sequence

from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.handicaps import Handicap
from paletti_sim.scenario.hands import Hands
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.net_shape import AIDS, HINTS, HOUSE, SETTING, STAKES
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.rules import (
    AbortLock,
    FailedChallenge,
    FirstHolderTopples,
    Floor,
    Lifting,
    MarkerTies,
    Neutral,
    NeutralInterrupt,
    Rules,
    SupportRule,
    TwoPlayer,
    WinRule,
)

_RULES, _HANDS, _PIECES = Rules(), Hands(), Pieces()
_SWITCHES: tuple[tuple[str, object], ...] = (
    ("upper_supports", 2),
    ("support_rule", SupportRule.ALWAYS),
    ("floor_overhang", False),
    ("lifting", Lifting.HOOK),
    ("lifting", Lifting.NONE),
    ("abort_lock", AbortLock.UNTIL_NEXT_FLOOR),
    ("red_stacking", False),
    ("challenges", False),
    ("failed_challenge", FailedChallenge.FORFEIT_AND_FLOOR),
    ("first_holder_topples", FirstHolderTopples.WINS),
    ("marker_from", Floor.BLUE),
)
# Switches that only one number of players reads. A net is not told of them at other tables.
_BY_PLAYERS: tuple[tuple[int, str, object], ...] = (
    (3, "neutral", Neutral.EACH_TURN),
    (3, "neutral", Neutral.ALL_FIRST),
    (3, "neutral", Neutral.NEVER),
    (3, "neutral_interrupt", NeutralInterrupt.SKIP_TURN),
    (3, "neutral_interrupt", NeutralInterrupt.OFF),
    (2, "two_player", TwoPlayer.ONE_COLOUR),
)


def setting_of(scenario: Scenario, seating: Sequence[Seat], seat: int) -> list[float]:
    """List the inputs after the position for one seat. Players are in order of play from it."""
    seats = (*seating[seat:], *seating[:seat])
    blocks = (
        (_printed_inputs(scenario, seats), SETTING),
        (_house_inputs(scenario, seats), HOUSE + STAKES),
        (_aids(scenario, seats), AIDS),
        (_hints(scenario, seats), HINTS),
    )
    return [float(each) for own, size in blocks for each in (*own, *[0] * (size - len(own)))]


def _printed_inputs(scenario: Scenario, seats: Sequence[Seat]) -> list[float]:
    rules = _as_printed(scenario.rules, scenario.handicaps[seats[0].handicap])
    if _lacks_lifting(scenario, seats[0]):
        rules = rules.model_copy(update={"lifting": Lifting.NONE})
    is_constant = scenario.effort.hand_model is HandModel.CONSTANT
    inputs: list[float] = [getattr(rules, name) == value for name, value in _SWITCHES]
    inputs += [scenario.players == n and getattr(rules, name) == v for n, name, v in _BY_PLAYERS]
    inputs += [max(rules.marker_from - Floor.GREEN, 0) / 2, is_constant]
    numerator, denominator = scenario.point_unit.as_integer_ratio()
    points = (each * denominator / numerator for each in rules.points)
    inputs += map(_contrast, points, _RULES.points)
    usual, table = _HANDS, [*map(scenario.hands_of, seats)]
    inputs.append(_contrast(table[0].eye_mm, usual.eye_mm))
    for hands in table:
        shake = (hands.slip, usual.slip) if is_constant else (hands.jolt, usual.jolt)
        inputs += [_contrast(*shake), 4 * (hands.reaction - usual.reaction)]
    return inputs


def _house_inputs(scenario: Scenario, seats: Sequence[Seat]) -> list[float]:
    """Bonuses and who may topple are left to the stakes, which the rules work out in play."""
    rules, pieces, usual = scenario.rules, scenario.pieces, _PIECES
    inputs: list[float] = [
        rules.win_rule is WinRule.LAST_BUILDER,
        rules.win_rule is WinRule.MOST_POINTS,
        rules.first_holder_topples is FirstHolderTopples.RUNNER_UP,
        *map(_contrast, pieces.pillars, usual.pillars),
        pieces.floors == usual.floors - 1,
        pieces.floors == usual.floors - 2,
    ]
    for each in seats:
        handicap = scenario.handicaps[each.handicap]
        may_tie = handicap.wins_ties + (rules.marker_ties is MarkerTies.BUILDER) / 2
        inputs += [may_tie, handicap.unchallenged]
    return inputs


def _aids(scenario: Scenario, seats: Sequence[Seat]) -> list[float]:
    """List the later handicaps. The block's last input is set in play, during a second try."""
    inputs: list[float] = []
    for each in seats:
        own = scenario.handicaps[each.handicap]
        bonus = own.pillar_bonus and min(float(own.pillar_bonus / scenario.point_unit), 5.0) / 2
        inputs += [bonus, own.second_try, _lacks_lifting(scenario, each)]
        inputs += [own.steadied, own.weak_hand]
    return inputs


def _lacks_lifting(scenario: Scenario, seat: Seat) -> bool:
    """Whether a player may not lift floors where that would have helped."""
    return (
        scenario.handicaps[seat.handicap].no_lifting
        and scenario.rules.lifting is not Lifting.NONE
        and scenario.effort.hand_model is HandModel.RESERVE
    )


def _hints(scenario: Scenario, seats: Sequence[Seat]) -> list[float]:
    """Tell the critic alone who plays how: by a script or not, and carelessly or boldly."""
    hints: list[float] = []
    for each in seats:
        policy = scenario.policies[each.policy]
        hints += [float(not policy.weights), min(policy.whim, 1) - (policy == POLICIES["tuned"])]
    return hints


def _as_printed(rules: Rules, handicap: Handicap) -> Rules:
    """Find the printed rules that are most like these, for a player with this handicap."""
    changes: dict[str, object] = {}
    if rules.win_rule is not WinRule.MARKER:
        changes |= {"marker_from": Floor.BLUE, "first_holder_topples": FirstHolderTopples.NO_WINNER}
    if handicap.wins_toppling:
        changes["first_holder_topples"] = FirstHolderTopples.WINS
    return rules.model_copy(update=changes) if changes else rules


def _contrast(value: float, usual: float) -> float:
    """Compare two sizes much as their logarithms would, but exactly and within bounds."""
    return 2 * (value - usual) / (value + usual)
